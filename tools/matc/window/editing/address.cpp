#include "window/editing/address.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/report.h"
#include "material/keys.h"
#include "material/level_file.h"
#include "material/material_file.h"
#include "material/uniform_type.h"

namespace matc::tool {
namespace {

template <class State>
std::optional<WrittenValue> stateValue(const KeySpec<State>* spec, const State& state,
                                       const Origins& origins) {
    const auto text = spec ? spec->show(state) : std::nullopt;
    if (!text) return std::nullopt;
    const auto origin = origins.find(spec->name);
    return WrittenValue{*text, origin == origins.end() ? Span{} : origin->second};
}

std::optional<WrittenValue> textValue(const std::optional<Text>& text) {
    if (!text) return std::nullopt;
    return WrittenValue{text->text, text->span};
}

void addMaterialsInside(const Document& document, BlockIndex outer, const std::string& prefix,
                        std::vector<NamedMaterial>& found) {
    for (const BlockIndex child : document.children(outer)) {
        // A level's own materials need no URL, and so often have no id.
        if (document.id(child).empty() && !isLevelFile(document.syntax().file->name())) continue;
        const std::string path = prefix + std::string(document.id(child));
        if (document.type(child) != specOf(BlockKind::Material).name) {
            addMaterialsInside(document, child, path + "/", found);
        } else if (outer != kRootBlock) {
            found.push_back({{path}, child});
        }
    }
}

}  // namespace

std::vector<BlockIndex> childrenOfKind(const Document& document, BlockIndex parent,
                                       BlockKind kind) {
    std::vector<BlockIndex> found;
    for (const BlockIndex child : document.children(parent)) {
        if (document.type(child) == specOf(kind).name) found.push_back(child);
    }
    return found;
}

std::vector<NamedMaterial> namedMaterials(const Document& document) {
    std::vector<NamedMaterial> found;
    for (const BlockIndex block : materialBlocks(document))
        found.push_back({{std::string(document.id(block))}, block});
    addMaterialsInside(document, kRootBlock, "", found);
    std::map<std::string, std::size_t> uses;
    for (NamedMaterial& material : found) material.name.repeat = uses[material.name.id]++;
    return found;
}

Diagnostics editingDiagnostics(const Document& document) {
    Diagnostics found = fileDiagnostics(document);
    std::erase_if(found, [&](const Diagnostic& diagnostic) {
        return diagnostic.rule == rules::kNotAMaterial.name && !namedMaterials(document).empty();
    });
    return found;
}

Level levelAtPath(const Document& document, std::string_view path) {
    const Checked<BlockIndex> end = document.findPath(kRootBlock, path);
    if (!end) return {};
    const std::vector<NamedMaterial> materials = namedMaterials(document);
    BlockIndex inner = kAbsent;
    for (BlockIndex block = end.value(); block != kRootBlock;
         inner = std::exchange(block, document.block(block).owner)) {
        const auto material = std::ranges::find(materials, block, &NamedMaterial::block);
        if (material == materials.end()) continue;
        if (std::ranges::count(childrenOfKind(document, block, BlockKind::Technique), inner) == 0)
            return {material->name};
        return {material->name, BlockName{std::string(document.id(inner))}};
    }
    return {};
}

std::vector<BlockIndex> blocksOf(const Document& document, const Level& level) {
    const std::vector<NamedMaterial> materials = namedMaterials(document);
    const auto material = std::ranges::find(materials, level.at(0), &NamedMaterial::name);
    if (material == materials.end()) return {};
    std::vector<BlockIndex> blocks{material->block};
    for (const BlockName& name : std::span(level).subspan(1)) {
        const BlockKind kind = blocks.size() == 1 ? BlockKind::Technique : BlockKind::Pass;
        const std::vector<BlockIndex> siblings = childrenOfKind(document, blocks.back(), kind);
        const auto index =
            indexOf(siblings, name, [&](BlockIndex block) { return document.id(block); });
        if (!index) return {};
        blocks.push_back(siblings[*index]);
    }
    return blocks;
}

std::vector<const Settings*> settingsOf(const Material& material, const Level& level) {
    if (level.size() == 1) return {&material.settings};
    const auto techniqueIndex = indexOf(material.techniques, level.at(1), &Technique::id);
    if (!techniqueIndex) return {};
    const Technique& technique = material.techniques[*techniqueIndex];
    if (level.size() == 2) return {&material.settings, &technique.settings};
    const auto passIndex = indexOf(technique.passes, level[2], &Pass::id);
    if (!passIndex) return {};
    return {&material.settings, &technique.settings, &technique.passes[*passIndex].settings};
}

std::optional<WrittenValue> valueIn(const Settings& settings, const ValueAddress& address) {
    switch (address.kind) {
        case ValueKind::Uniform:
            for (const Uniform& uniform : settings.uniforms) {
                if (keyOf(uniform) == address.key) {
                    return WrittenValue{toString(uniform.value), uniform.value.span};
                }
            }
            break;
        case ValueKind::Defines: return textValue(settings.defines);
        case ValueKind::State:
            return stateValue(findRenderStateKey(address.key), settings.state,
                              settings.stateOrigins);
        case ValueKind::Sampler:
            for (const Sampler& sampler : settings.samplers) {
                if (keyOf(sampler) != address.sampler) continue;
                if (address.key == samplerPathKey().name) return textValue(sampler.path);
                return stateValue(findSamplerKey(address.key), sampler.state, sampler.stateOrigins);
            }
            break;
        case ValueKind::StandIn: break;
    }
    return std::nullopt;
}

std::vector<std::string> stateGroupOf(const std::string& key) {
    const std::vector<std::vector<std::string>> groups{
        {"blendSrc", "blendDst"},
        {"stencilFunc", "stencilFuncRef", "stencilFuncMask"},
        {"stencilOpSfail", "stencilOpDpfail", "stencilOpDppass"}};
    for (const auto& group : groups) {
        if (std::ranges::count(group, key) != 0) return group;
    }
    return {key};
}

std::string describe(const ValueAddress& address) {
    std::string text = address.sampler.empty() ? address.key : address.sampler + " " + address.key;
    const char* join = " of ";
    for (const BlockName& name : address.level) {
        if (!name.id.empty()) text += std::exchange(join, "/") + name.id;
    }
    return text;
}

}  // namespace matc::tool
