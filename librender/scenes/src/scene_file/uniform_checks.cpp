#include "scene_file/uniform_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/report.h"
#include "base/text.h"
#include "levels/declared.h"
#include "material/values.h"

namespace matc {
namespace {

using Declarations = std::multimap<std::string, Declaration, std::less<>>;

/// Nothing if a shader cannot be read, which is reported elsewhere.
std::optional<Declarations> uniformsOf(const Assets& assets, const MaterialUse& use) {
    const Technique& technique = techniqueOf(use);
    Declarations declared;
    for (const Pass& pass : technique.passes) {
        const auto program = interfaceOfPass(assets, use, cascade(use.material, technique, pass));
        if (!program) return std::nullopt;
        for (const Declaration& uniform : program->uniforms)
            declared.emplace(uniform.name, uniform);
    }
    return declared;
}

/// Of all that its files give it. Nothing if one of them cannot be read.
std::optional<Declarations> uniformsOf(const Assets& assets, const Level& level) {
    Declarations all;
    for (const WornMaterial& worn : level.materials) {
        auto declared = worn.use ? uniformsOf(assets, *worn.use) : std::nullopt;
        if (!declared) return std::nullopt;
        all.merge(*declared);
    }
    return all;
}

bool fits(const UniformEntry& uniform, const Declaration& declared) {
    const std::size_t count = uniform.numbers.size();
    if (declared.typeName.starts_with("sampler")) return count == 0;
    const UniformType& type = declared.type;
    if (type.base == BaseType::Other) return true;
    const auto components = static_cast<std::size_t>(type.components());
    if (count == 0) return !uniform.texture;  // Without either, the value was reported already.
    if (uniform.isColor) return components == 3 || components == 4;
    return type.arraySize > 0 ? count % components == 0 : count == components;
}

void fitColor(UniformEntry& uniform, const Declarations& declared) {
    const auto found = declared.find(splitElementName(uniform.key).name);
    const int components = found == declared.end() ? 0 : found->second.type.components();
    if (components == 3 || components == 4) uniform.numbers.resize(components, 1);
}

void checkUniform(const UniformEntry& uniform, const Declarations& declared, Diagnostics& out) {
    const std::string_view name = splitElementName(uniform.key).name;
    const auto [first, last] = declared.equal_range(name);
    if (first == last) {
        std::vector<std::string_view> names;
        for (const auto& entry : declared) names.emplace_back(entry.first);
        suggestNearest(
            report(out, rules::kIgnoredSceneKey, uniform.keySpan,
                   fmt::format("the material's shaders have no uniform {}", quote(name))),
            uniform.keySpan, names);
    } else if (std::none_of(first, last,
                            [&](const auto& entry) { return fits(uniform, entry.second); })) {
        const std::size_t count = uniform.numbers.size();
        report(out, rules::kInvalidScene, uniform.valueSpan,
               fmt::format("{} is declared as {}, but is given {}", quote(name),
                           splitElementName(first->second.typeName).name,
                           count == 0   ? "a texture"
                           : count == 1 ? "one number"
                                        : fmt::format("{} numbers", count)));
    }
}

}  // namespace

void fitSceneUniforms(const Assets& assets, SceneDesc& scene, Diagnostics& out) {
    // By the material, or by the level.
    std::map<const void*, std::optional<Declarations>> declared;
    // Aliases make many nodes of one line.
    std::set<std::pair<const void*, std::uint32_t>> checked;
    const auto fit = [&](AppearanceEntry& appearance, const Level* level) {
        const SceneIndex material = appearance.material;
        if ((!material && level == nullptr) || appearance.uniforms.empty()) return;
        const auto [entry, isNew] = declared.try_emplace(
            material ? static_cast<const void*>(&scene.materials[*material]) : level);
        if (isNew) {
            entry->second = material ? uniformsOf(assets, scene.materials[*material])
                                     : uniformsOf(assets, *level);
        }
        if (!entry->second) return;
        for (UniformEntry& uniform : appearance.uniforms) {
            if (uniform.isColor) fitColor(uniform, *entry->second);
            if (checked.emplace(entry->first, uniform.keySpan.begin).second) {
                checkUniform(uniform, *entry->second, out);
            }
        }
    };
    for (NodeEntry& node : scene.nodes) {
        const auto* model = std::get_if<ModelContent>(&node.content);
        fit(node.appearance, model != nullptr ? model->level.get() : nullptr);
        for (AppearanceEntry& filter : node.filters) fit(filter, nullptr);
    }
}

}  // namespace matc
