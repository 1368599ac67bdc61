#include "preview/objects/mesh_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "material/level_file.h"
#include "preview/words.h"

namespace matc::tool {
namespace {

template <class Named>
Diagnostic lacksName(const std::string& file, std::string_view kind, std::string_view name,
                     const std::vector<Named>& all) {
    constexpr std::size_t kMostNamesListed = 12;
    std::vector<std::string_view> names;
    for (const Named& each : all) {
        if (!each.name.empty()) names.emplace_back(each.name);
    }
    std::string help;
    if (const auto close = nearest(name, names)) {
        help = "did you mean " + quote(*close) + "?";
    } else if (names.size() <= kMostNamesListed) {
        help = "it has " + (names.empty() ? "none" : listOf(names, "and"));
    }
    return makeDiagnostic(rules::kInvalidModel, spanOfFile(file),
                          fmt::format("there is no {} {} in this file", kind, quote(name)), help);
}

void turnModel(ModelDesc& model, const std::array<float, 3>& degrees) {
    const std::vector<std::size_t> roots = model.roots;
    // cocos2d-x turns clockwise about z.
    const glm::quat turn(glm::radians(glm::vec3(degrees[0], degrees[1], -degrees[2])));
    const std::size_t top = model.addNode({.transform = {.rotation = turn}});
    for (const std::size_t root : roots) model.moveNode(root, top);
}

}  // namespace

std::optional<MeshUrl> splitMeshUrl(std::string_view url) {
    for (auto mark = url.find('#'); mark != std::string_view::npos;
         mark = url.find('#', mark + 1)) {
        if (isLevelPath(url.substr(0, mark)))
            return MeshUrl{std::string(url.substr(0, mark)), std::string(url.substr(mark + 1))};
    }
    return isLevelPath(url) ? std::optional(MeshUrl{std::string(url), ""}) : std::nullopt;
}

Checked<matc::Level> readMeshFile(const Assets& assets, const std::string& file,
                                  std::string_view clip, bool wholeTerrains) {
    matc::Level level{.isEngines = extensionOf(file) == ".gpb"};
    Diagnostics diagnostics;
    if (isLevelFile(file)) {
        auto read =
            readLevel(assets, file, {.wholeTerrains = wholeTerrains, .checksMeshes = false});
        if (!read) return read;
        level = std::move(read).value();
    } else {
        auto read = readVisibleModel(assets.files(), file);
        diagnostics = read.diagnostics();
        if (!read) return {std::nullopt, std::move(diagnostics)};
        level.model = std::move(read).value();
    }
    addClipsBeside(assets, file, clip, level);
    return {std::move(level), std::move(diagnostics)};
}

Checked<ModelDesc> partsToShow(const matc::Level& level, const Prop& object) {
    const auto [file, name] = splitMeshUrl(object.mesh).value_or(MeshUrl{object.mesh, ""});
    ModelDesc model = level.model;
    if (!object.clip.empty() && !model.findClip(object.clip))
        return lacksName(file, "clip", object.clip, model.clips);

    std::set<PartOfNode> kept(object.parts.begin(), object.parts.end());
    if (kept.empty()) {
        const ModelIndex top = name.empty() ? std::nullopt : model.findNode(name);
        if (!name.empty() && !top) return lacksName(file, "node", name, model.nodes);
        for (const std::size_t node : model.walk(top)) {
            for (std::size_t part = 0; part < model.nodes[node].parts.size(); ++part)
                kept.insert({node, part});
        }
    }
    // All of a terrain in one picture has no need of its finest patches.
    for (const LevelPart& part : level.parts) {
        if (part.detail && part.detail->level != std::min(part.detail->coarsest, 1))
            kept.erase({part.index.node, part.index.part});
    }
    for (NodeDesc& node : model.nodes) node.parts.clear();
    for (const auto& [node, part] : kept) {
        if (node < model.nodes.size() && part < level.model.nodes[node].parts.size())
            model.nodes[node].parts.push_back(level.model.nodes[node].parts[part]);
    }
    if (model.parts().empty()) {
        return makeDiagnostic(
            rules::kInvalidModel, spanOfFile(file),
            fmt::format("{} holds no triangles", name.empty() ? "this file" : quote(name)));
    }
    if (object.degrees != std::array<float, 3>{}) turnModel(model, object.degrees);
    return model;
}

std::string usualClipOf(const ModelDesc& model) {
    std::set<std::size_t> joints;
    for (const auto [node, part] : model.parts()) {
        if (const ModelIndex skin = model.nodes[node].parts[part].skin)
            joints.insert(model.skins[*skin].joints.begin(), model.skins[*skin].joints.end());
    }
    const auto movesJoint = [&](const ChannelDesc& each) { return joints.contains(each.node); };
    std::string first;
    for (const ClipDesc& clip : model.clips) {
        if (std::ranges::none_of(model.animations[clip.animation].channels, movesJoint)) continue;
        if (Words(clip.name).match("idle|stand*")) return clip.name;
        if (first.empty()) first = clip.name;
    }
    return first;
}

}  // namespace matc::tool
