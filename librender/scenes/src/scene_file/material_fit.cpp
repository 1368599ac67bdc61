#include "scene_file/material_fit.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "levels/declared.h"

namespace matc {
namespace {

struct MaterialHabits {
    bool readsField = false;
    bool drawsAround = false;
    /// Anyone else's shader may read a field in its own way.
    bool isStock = false;
};

MaterialHabits habitsOf(const Assets& assets, const MaterialUse& use) {
    const Material& material = use.material;
    MaterialHabits habits{.isStock = material.span.file && isStockPath(material.span.file->name())};
    const Technique& technique = techniqueOf(use);
    for (const Pass& pass : technique.passes) {
        const auto source = buildProgramSource(assets, material, cascade(material, technique, pass),
                                               {.extraDefines = use.options.defines});
        if (!source) continue;
        habits.readsField |= std::ranges::count(source->files, text::kFieldInclude, fileNameOf) > 0;
        habits.drawsAround |=
            std::ranges::any_of(describeProgram(source->vertex, source->fragment).uniforms,
                                [](const Declaration& uniform) { return uniform.hint().padding; });
    }
    return habits;
}

struct Misfit {
    std::string_view what{};  ///< Empty if the material fits.
    std::string_view help = "give it under 'filters' instead";
};

Misfit misfitOnLabel(const MaterialHabits& habits, bool isField) {
    if (habits.readsField && !isField)
        return {"this material needs a distance field", "give the label distanceField: true"};
    if (habits.drawsAround) return {"this material has no room to draw around a label's glyphs"};
    if (isField && habits.isStock && !habits.readsField)
        return {"this material does not read a distance field, so the text is blurred"};
    return {};
}

}  // namespace

void checkMaterialFit(const Assets& assets, const SceneDesc& scene, Diagnostics& out) {
    std::map<std::size_t, MaterialHabits> known;
    // Aliases make many nodes of one line.
    std::set<std::uint32_t> reported;
    for (const NodeEntry& node : scene.nodes) {
        const auto* label = std::get_if<LabelContent>(&node.content);
        const auto* sprite = std::get_if<SpriteContent>(&node.content);
        const bool isLabel = label != nullptr && label->font;
        const bool isPolygon =
            sprite != nullptr && !sprite->triangles.indices.empty() && sprite->slice == Borders{};
        if (!node.appearance.material || (!isLabel && !isPolygon)) continue;
        const auto [habits, isNew] = known.try_emplace(*node.appearance.material);
        if (isNew) habits->second = habitsOf(assets, scene.materials[habits->first]);

        Misfit misfit;
        if (isLabel) {
            misfit = misfitOnLabel(habits->second, scene.fonts[*label->font].options.distanceField);
        } else if (habits->second.drawsAround || sprite->padding > 0) {
            misfit.what = "this material has no room to draw around a frame that is a polygon";
        }
        const Span& span = node.appearance.materialSpan;
        if (!misfit.what.empty() && reported.insert(span.begin).second)
            report(out, rules::kIgnoredSceneKey, span, std::string(misfit.what),
                   std::string(misfit.help));
    }
}

}  // namespace matc
