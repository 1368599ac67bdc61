#include "material/material_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/report.h"
#include "base/text.h"
#include "material/keys.h"
#include "material/values.h"
#include "model/material_reader.h"

namespace matc {
namespace {

constexpr std::array<std::string_view, 8> kOgreWords{
    "texture_unit", "lighting",      "scene_blend",     "depth_write",
    "depth_check",  "cull_hardware", "receive_shadows", "tex_address_mode"};

bool holdsBlockOfType(const Document& document, BlockIndex block, std::string_view type) {
    return std::ranges::any_of(document.children(block),
                               [&](BlockIndex child) { return document.type(child) == type; });
}

bool isMaterialBlock(const Document& document, BlockIndex block) {
    const std::string_view type = document.type(block);
    if (const BlockSpec* spec = findBlockSpec(type)) return spec->kind == BlockKind::Material;
    const std::array wanted{specOf(BlockKind::Material).name};
    return nearest(type, wanted) ||
           (!type.empty() && holdsBlockOfType(document, block, specOf(BlockKind::Technique).name));
}

std::unordered_set<BlockIndex> topLevelParents(const Document& document) {
    std::unordered_set<BlockIndex> parents;
    for (const BlockIndex block : document.children(kRootBlock)) {
        parents.insert(document.block(block).parent);
    }
    return parents;
}

void checkTopLevel(const Document& document, Diagnostics& out) {
    const SyntaxTree& syntax = document.syntax();
    for (const NodeIndex pair : document.pairs(kRootBlock)) {
        const Span key = syntax.span(syntax.nodes[pair].name);
        out.push_back(strayTextWarning(key).value_or(makeDiagnostic(
            rules::kMisplacedKey, key, quote(key.text()) + " has no effect outside a material",
            "move it into one, or start the line with '//' if it is a comment")));
    }
    const auto parents = topLevelParents(document);
    for (const BlockIndex block : document.children(kRootBlock)) {
        const std::string_view type = document.type(block);
        if (type.empty() || isMaterialBlock(document, block) || parents.contains(block)) continue;
        report(out, findBlockSpec(type) ? rules::kMisplacedBlock : rules::kUnknownBlock,
               syntax.span(syntax.nodes[document.block(block).node].name),
               fmt::format("a {} block has no effect outside a material", quote(type)),
               "the top level of a file holds only 'material' blocks");
    }
}

template <class Element>
std::string elementKey(const Element& element) {
    return element.index ? fmt::format("{}[{}]", element.name, *element.index) : element.name;
}

}  // namespace

ForeignFormat foreignFormatOf(const Document& document) {
    const SyntaxTree& syntax = document.syntax();
    bool hasOgreWord = false;
    bool hasFilamentKey = false;
    for (const SyntaxNode& node : syntax.nodes) {
        const std::string_view name = syntax.text(node.name);
        if (name == "vertexShader" || name == "fragmentShader") return ForeignFormat::None;
        if (node.kind == NodeKind::Pair && node.separator != kAbsent) continue;
        hasOgreWord |= std::ranges::find(kOgreWords, name) != kOgreWords.end();
        hasFilamentKey |= name.starts_with("shadingModel") ||
                          (node.kind == NodeKind::Block && name == "fragment");
    }
    if (hasFilamentKey) return ForeignFormat::Filament;
    return hasOgreWord ? ForeignFormat::Particle3D : ForeignFormat::None;
}

std::vector<BlockIndex> materialBlocks(const Document& document) {
    std::vector<BlockIndex> blocks;
    if (foreignFormatOf(document) != ForeignFormat::None) return blocks;
    for (const BlockIndex block : document.children(kRootBlock)) {
        if (isMaterialBlock(document, block)) blocks.push_back(block);
    }
    return blocks;
}

Diagnostics fileDiagnostics(const Document& document) {
    const Span start = document.header(kRootBlock);
    switch (foreignFormatOf(document)) {
        case ForeignFormat::Particle3D:
            return {makeDiagnostic(rules::kNotAMaterial, start,
                                   "this is a cocos2d-x Particle3D script, another language with "
                                   "the same extension")};
        case ForeignFormat::Filament:
            return {makeDiagnostic(rules::kNotAMaterial, start,
                                   "this is a Google Filament material",
                                   "Filament's own compiler is also called matc; use that one")};
        case ForeignFormat::None: break;
    }
    Diagnostics found = document.syntax().diagnostics;
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        if (diagnostic.rule == rules::kLimit.name) found.push_back(diagnostic);
    }
    sortAndMerge(found);
    if (hasErrors(found)) return found;

    const auto blocks = document.children(kRootBlock);
    if (std::ranges::none_of(blocks, [&](BlockIndex b) { return isMaterialBlock(document, b); })) {
        report(found, rules::kNotAMaterial,
               blocks.empty() ? start : document.header(blocks.front()),
               "this file holds no material", "a material starts with 'material NAME' and a '{'");
    } else {
        checkTopLevel(document, found);
    }
    sortAndMerge(found);
    return found;
}

MaterialFile readMaterialFile(const Assets& assets, DocumentPtr document) {
    MaterialFile file{std::move(document), {}, {}};
    file.diagnostics = fileDiagnostics(*file.document);
    DialectInference inference(assets, *file.document);
    const auto parents = topLevelParents(*file.document);
    for (const BlockIndex block : materialBlocks(*file.document)) {
        file.materials.push_back(readMaterialBlock(*file.document, block, inference.of(block)));
        file.materials.back().isBase = parents.contains(block);
    }
    return file;
}

MaterialEntry readMaterial(const Assets& assets, const Document& document, BlockIndex block) {
    return readMaterialBlock(document, block, DialectInference(assets, document).of(block));
}

Checked<Material> completeMaterial(MaterialEntry entry, Diagnostics ofFile) {
    if (!hasErrors(ofFile)) append(ofFile, entry.gaps);
    append(ofFile, entry.diagnostics);
    sortAndMerge(ofFile);
    return unlessErrors(std::move(entry.material), std::move(ofFile));
}

std::string describePass(const Material& material, const Technique& technique, const Pass& pass) {
    std::string text = pass.id.empty() ? "the pass" : "pass " + quote(pass.id);
    if (!technique.id.empty()) text += " of technique " + quote(technique.id);
    if (!material.id.empty()) text += " of material " + quote(material.id);
    return text;
}

std::string keyOf(const Uniform& uniform) { return elementKey(uniform); }

std::string keyOf(const Sampler& sampler) { return elementKey(sampler); }

}  // namespace matc
