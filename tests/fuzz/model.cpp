// Model files. Each input is tried as every format, and what loads is posed.

#include "content/model.h"

#include "content/placing.h"
#include "fuzzing.h"

namespace {

using namespace matc;

void poseModel(const ModelDesc& model) {
    constexpr std::size_t kMostClips = 3;
    std::vector<glm::mat4> pose = poseOf(model);
    for (std::size_t clip = 0; clip < std::min(model.clips.size(), kMostClips); ++clip) {
        for (const double rounds : {0.0, 0.37, 2.9})
            pose = poseOf(model, ClipTime{clip, rounds * model.clips[clip].end});
    }
    fuzz::require(!(boundsOf(model, pose).radius < 0), "a model has a size");

    const ModelDesc still = withoutSkins(model, pose);
    fuzz::require(still.parts().size() == model.parts().size(), "posing keeps every part");
    ModelDesc copy;
    copy.graft(model, model.roots.back());
    fuzz::require(poseOf(copy).size() <= model.nodes.size(), "a graft copies a node once at most");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    MemoryFiles files;
    for (const std::string_view extension : modelExtensions()) {
        const std::string name = "model" + std::string(extension);
        files.write(name, std::string(fuzz::bytesOf(data, size)));
        const auto model = readModel(files, name);
        if (!fuzz::requireExplained(model)) continue;
        fuzz::require(model->walk().size() == model->nodes.size(), "the nodes are one forest");
        for (const auto [node, part] : model->parts()) {
            const PartGeometry& geometry = *model->nodes[node].parts[part].geometry;
            fuzz::require(!faultOfGeometry(geometry), "every part can be drawn");
            std::vector<std::uint32_t> indices = geometry.indices;
            VertexTable vertices = usedVertices(*geometry.vertices, indices);
            completeFrames(vertices, indices);
        }
        poseModel(model.value());
    }
    return 0;
}
