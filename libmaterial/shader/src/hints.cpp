#include "shader/hints.h"

#include <algorithm>

#include "base/text.h"
#include "material/values.h"

namespace matc {
namespace {

constexpr int kMaxCommentLines = 12;

struct CommentedLine {
    std::string_view code;
    std::string_view comment;
};

CommentedLine splitComment(std::string_view line) {
    const std::size_t start = std::min(line.find("//"), line.find("/*"));
    if (start == std::string_view::npos) return {trim(line), {}};
    const std::string_view comment = line.substr(start + 2);
    return {trim(line.substr(0, start)), trim(comment.substr(0, comment.find("*/")))};
}

/// Removes it from the text, and returns whether it was there.
bool takeHintWord(std::string& text, std::string_view word) {
    const std::size_t at = text.find(word);
    if (at != std::string::npos) text.erase(at, word.size());
    return at != std::string::npos;
}

/// Removes `word(argument)` from the text if `accept` takes the argument.
template <class Accept>
void takeHint(std::string& text, std::string_view word, Accept accept) {
    const std::size_t at = text.find(word);
    const std::size_t open = text.find('(', at);
    const std::size_t close = text.find(')', open);
    if (close != std::string::npos &&
        accept(trim(std::string_view(text).substr(open + 1, close - open - 1)))) {
        text.erase(at, close + 1 - at);
    }
}

void gatherHints(const Document& document, NodeIndex block, Hints& hints) {
    const SyntaxTree& tree = document.syntax();
    for (const NodeIndex node : tree.children(block)) {
        const bool isBlock = tree.nodes[node].kind == NodeKind::Block;
        if (isBlock && document.nameOf(node) != "sampler") {
            gatherHints(document, node, hints);
        } else if (isBlock || tree.nodes[node].kind == NodeKind::Pair) {
            const std::string_view key = isBlock ? document.valueOf(node) : document.nameOf(node);
            hints[std::string(splitElementName(key).name)].complete(
                hintAt(tree.span(tree.nodes[node].name)));
        }
    }
}

}  // namespace

void Hint::complete(const Hint& other) {
    if (!range) range = other.range;
    color = color || other.color;
    padding = padding || other.padding;
    if (mesh.empty()) mesh = other.mesh;
    if (description.empty()) description = other.description;
}

Hint parseHint(std::string comment) {
    Hint hint;
    for (const std::string_view word : {"@colour", "@color"}) {
        hint.color = takeHintWord(comment, word) || hint.color;
    }
    hint.padding = takeHintWord(comment, "@padding");
    takeHint(comment, "@range", [&](std::string_view argument) {
        const auto ends = parseNumbers(argument);
        if (ends && ends->size() == 2 && ends->front() < ends->back()) {
            hint.range = {ends->front(), ends->back()};
        }
        return hint.range.has_value();
    });
    takeHint(comment, "@mesh(", [&](std::string_view argument) {
        hint.mesh = argument;
        return true;
    });
    hint.description = trim(comment);
    return hint;
}

Hint hintAt(const Span& name) {
    if (!name.file) return {};
    const int line = name.position().line;
    Hint hint = parseHint(std::string(splitComment(name.file->line(line)).comment));
    std::string text;
    for (int above = line - 1; above >= std::max(1, line - kMaxCommentLines); --above) {
        const auto [code, comment] = splitComment(name.file->line(above));
        if (!code.empty() || comment.empty()) break;
        text.insert(0, std::string(comment) + " ");
    }
    hint.complete(parseHint(text));
    return hint;
}

Hints hintsOfMaterial(const Document& document, BlockIndex material) {
    Hints hints;
    for (const BlockIndex block : document.lineage(material)) {
        gatherHints(document, document.block(block).node, hints);
    }
    return hints;
}

}  // namespace matc
