#include "material_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "material/edits.h"

namespace matc::port {
namespace {

/// kAbsent if it has no such one.
BlockIndex childOfType(const Document& document, BlockIndex block, std::string_view type,
                       std::size_t index) {
    for (const BlockIndex child : document.children(block)) {
        if (document.type(child) == type && index-- == 0) return child;
    }
    return kAbsent;
}

}  // namespace

MaterialText::MaterialText(const Assets& assets, SourcePtr file)
    : assets_(assets), file_(readMaterialFile(assets, Document::parse(std::move(file)))) {}

void MaterialText::apply(const std::vector<Edit>& edits) {
    std::vector<Edit> kept;
    for (const Edit& edit : edits) {
        const auto clashes = [&](const Edit& other) {
            return overlap(edit, other) ||
                   (edit.span.begin == other.span.begin && edit.replacement == other.replacement);
        };
        if (edit.span.text() != edit.replacement && std::ranges::none_of(kept, clashes))
            kept.push_back(edit);
    }
    if (kept.empty()) return;
    auto edited = std::make_shared<const SourceFile>(tree().file->name(), applyEdits(text(), kept));
    file_ = readMaterialFile(assets_, Document::parse(std::move(edited)));
}

void MaterialText::set(const PortedPass& pass, std::string_view blockType, std::string_view key,
                       std::string_view value, std::string_view comment) {
    const Document& document = *file_.document;
    std::vector<std::pair<std::string_view, std::size_t>> way{{"technique", pass.technique},
                                                              {"pass", pass.pass}};
    if (!blockType.empty()) way.emplace_back(blockType, 0);

    // Blocks that are only inherited have to be opened again, by their names.
    BlockIndex block = file_.materials[pass.material].block;
    NodeIndex written = document.block(block).node;
    std::vector<std::string> lines;
    std::string indentation;
    for (const auto& [type, index] : way) {
        if (block != kAbsent) block = childOfType(document, block, type, index);
        const NodeIndex node = block == kAbsent ? kAbsent : document.block(block).node;
        if (lines.empty() && std::ranges::count(tree().children(written), node) != 0) {
            written = node;
            continue;
        }
        const std::string_view id = block == kAbsent ? "" : document.id(block);
        lines.push_back(fmt::format("{}{}{}{}", indentation, type, id.empty() ? "" : " ", id));
        lines.push_back(indentation + "{");
        indentation += '\t';
    }
    for (const NodeIndex child : tree().children(written)) {
        if (lines.empty() && tree().nodes[child].kind == NodeKind::Pair &&
            document.nameOf(child) == key)
            return apply({replaceValue(tree(), child, value)});
    }
    if (!comment.empty()) lines.push_back(fmt::format("{}// {}", indentation, comment));
    lines.push_back(fmt::format("{}{} = {}", indentation, key, value));
    while (!indentation.empty()) {
        indentation.pop_back();
        lines.push_back(indentation + "}");
    }
    if (lines.size() > 1 && !tree().children(written).empty()) lines.emplace(lines.begin());
    apply({appendLines(tree(), written, lines)});
}

}  // namespace matc::port
