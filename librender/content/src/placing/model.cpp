#include "matc/content/model.h"

#include <fmt/format.h>

#include <map>

#include "base/text.h"
#include "placing/model_data.h"

namespace matc {
namespace {

using detail::ContentAccess;

Diagnostics cutClip(ModelDesc& model, const ClipRange& range) {
    const auto refusal = [&](std::string_view reason) -> Diagnostics {
        return {
            makeDiagnostic(rules::kInvalidModel, spanOfFile(model.file),
                           fmt::format("cannot make the clip {}: {}", quote(range.name), reason))};
    };
    const ModelIndex source = range.of.empty() ? 0 : model.findClip(range.of);
    if (model.clips.empty()) return refusal("the model has no animation");
    if (!source) return refusal("the model has no clip " + quote(range.of));
    ClipDesc clip = model.clips[*source];
    const double length = clip.end - clip.start;
    const bool fits = range.start >= 0 && range.start <= range.end && range.start <= length;
    if (!fits) {
        return refusal(fmt::format("{} to {} seconds is no part of {}, which lasts {:.3f}",
                                   range.start, range.end, quote(clip.name), length));
    }
    clip.name = range.name;
    clip.end = std::min(clip.start + range.end, clip.end);
    clip.start += range.start;
    model.clips.push_back(std::move(clip));
    return {};
}

Checked<std::string> findModelFile(const Assets& assets, std::string_view path) {
    if (auto name = assets.find(path)) return std::move(*name);
    return makeDiagnostic(rules::kMissingFile, spanOfFile(std::string(path)),
                          "cannot find " + quote(path));
}

}  // namespace

Checked<Model> makeModel(Renderer& renderer, const Assets& assets, ModelDesc desc,
                         const ModelRecipe& recipe) {
    auto data = std::make_shared<detail::ModelData>(std::move(desc));
    const ModelDesc& model = data->desc;
    data->parts = model.parts();
    data->placesLights = recipe.lights;

    std::map<const PartGeometry*, detail::PartMeshes> made;
    data->meshes.reserve(data->parts.size());
    for (const auto [node, part] : data->parts) {
        const PartGeometry& geometry = *model.nodes[node].parts[part].geometry;
        const auto [entry, isNew] = made.try_emplace(&geometry);
        if (isNew) {
            auto meshes = detail::makePartMeshes(renderer, geometry, recipe.meshes);
            if (!meshes) return {std::nullopt, std::move(meshes).diagnostics()};
            entry->second = std::move(meshes).value();
        }
        data->meshes.push_back(entry->second);
    }

    std::vector matrices(model.nodes.size(), glm::mat4(1));
    data->rig.accumulate(data->rig.rest(), matrices);
    data->bounds = boundsOf(model, matrices);

    Diagnostics diagnostics;
    data->looks = detail::loadPartLooks(renderer, assets, model, recipe, diagnostics);
    sortAndMerge(diagnostics);
    return unlessErrors(ContentAccess::wrap<Model>(std::move(data)), std::move(diagnostics));
}

const ModelDesc& descOf(const Model& model) { return ContentAccess::dataOf(model).desc; }

Checked<Model> loadModel(Renderer& renderer, const Assets& assets, std::string_view path,
                         const ModelOptions& options) {
    Checked<std::string> name = findModelFile(assets, path);
    if (!name) return {std::nullopt, std::move(name).diagnostics()};
    Checked<ModelDesc> desc = readModel(assets.files(), name.value());
    Diagnostics diagnostics = desc.diagnostics();
    if (!desc) return {std::nullopt, std::move(diagnostics)};

    append(diagnostics, readBundleMaterials(assets, desc.value()));
    for (const std::string& file : options.clipFiles) {
        const Checked<std::string> found = findModelFile(assets, file);
        append(diagnostics,
               found ? readClips(assets, found.value(), desc.value()) : found.diagnostics());
    }
    for (const ClipRange& range : options.clips) append(diagnostics, cutClip(desc.value(), range));
    if (hasErrors(diagnostics)) return {std::nullopt, std::move(diagnostics)};

    const Checked<Model> model =
        makeModel(renderer, assets, std::move(desc).value(), {.lights = options.lights});
    append(diagnostics, model.diagnostics());
    return unlessErrors(model ? model.value() : Model(), std::move(diagnostics));
}

std::vector<ModelClip> Model::clips() const {
    const std::vector<ClipDesc>& all = descOf(*this).clips;
    std::vector<ModelClip> clips;
    clips.reserve(all.size());
    for (const ClipDesc& clip : all) clips.push_back({clip.name, clip.end - clip.start});
    return clips;
}

std::vector<ModelNode> Model::nodes() const {
    const ModelDesc& model = descOf(*this);
    std::vector<ModelNode> nodes;
    nodes.reserve(model.nodes.size());
    std::vector<std::size_t> places(model.nodes.size());
    for (const std::size_t index : model.walk()) {
        const NodeDesc& node = model.nodes[index];
        places[index] = nodes.size();
        nodes.push_back({.name = node.name,
                         .parent = node.parent ? places[*node.parent] : ModelIndex(),
                         .transform = node.transform.matrix(),
                         .isJoint = node.isJoint,
                         .hasCamera = node.camera.has_value()});
    }
    return nodes;
}

ModelBounds Model::bounds() const { return ContentAccess::dataOf(*this).bounds; }

glm::vec3 Model::ambientColor() const { return descOf(*this).ambientColor; }

}  // namespace matc
