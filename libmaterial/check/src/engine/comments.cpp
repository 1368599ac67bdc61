#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "base/text.h"
#include "engine/engine_checks.h"
#include "engine/line_items.h"
#include "material/edits.h"
#include "material/layout.h"
#include "material/level_file.h"
#include "material/locate.h"
#include "material/values.h"

namespace matc {
namespace {

bool holdsAny(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

class CommentRules : TextRules {
public:
    using TextRules::TextRules;

    void run() {
        for (const ItemLine& line : linesOf(tree_, items_)) {
            for (const LineItem& item : line.items) {
                if (item.kind == Kind::Open) checkBrace(item);
            }
            if (const auto read = line.read(); !read.empty() && isComment(read.front())) {
                checkLeading(read.front());
            } else if (std::ranges::any_of(read, isComment) && !line.isCrowded()) {
                checkTrailing(line);
            }
            for (const LineItem& item : line.items) {
                if (item.kind == Kind::Open) openTypes_.push_back(nameOf(item));
                if (item.kind == Kind::Close && !openTypes_.empty()) openTypes_.pop_back();
            }
        }
    }

private:
    static bool isComment(const LineItem& item) { return item.kind == Kind::Comment; }
    [[nodiscard]] std::string_view nameOf(const LineItem& item) const {
        return tree_.text(tree_.nodes[item.node].name);
    }
    [[nodiscard]] bool spansLines(const LineItem& item) const {
        return holdsAny(tree_.text(item.range), "\n");
    }
    [[nodiscard]] Span firstLineOf(const LineItem& item) const {
        const std::string_view text = tree_.text(item.range);
        return spanOf(tree_.file, trim(text.substr(0, text.find('\n'))));
    }
    [[nodiscard]] std::string newLine(std::uint32_t indentedLike) const {
        return std::string(lineEndOf(text_)).append(indentationAt(tree_, indentedLike));
    }

    /// The end of the first line after `from`'s that starts or ends with `*/`.
    std::uint32_t engineCommentEnd(std::uint32_t from) {
        std::uint32_t end = endOfLine(tree_, from);
        if (end < knownEnd_) return knownEnd_;
        while (end < text_.size()) {
            const std::uint32_t begin = end + 1;
            end = endOfLine(tree_, begin);
            const std::string_view line = trim(tree_.text({begin, end}));
            if (line.starts_with("*/") || line.ends_with("*/")) break;
        }
        return knownEnd_ = end;
    }

    void checkLeading(const LineItem& comment) {
        const std::string_view text = tree_.text(comment.range);
        const bool afterMark =
            text_.starts_with(kByteOrderMark) && comment.range.begin == kByteOrderMark.size();
        if (!text.starts_with("/*") || !text.substr(2).ends_with("*/") || afterMark ||
            comment.range.begin < harmlessUntil_) {
            return;
        }
        const std::uint32_t end = engineCommentEnd(comment.range.begin);
        const LineItem* const last = items_.data() + items_.size();
        const LineItem* const next = &comment + 1;
        // Blocks that are open at the end of the file close by themselves.
        const LineItem* lost = std::find_if(next, last, [&](const LineItem& item) {
            return item.range.begin >= end ||
                   (!isComment(item) && (item.kind != Kind::Close || end < text_.size()));
        });
        if (lost == last || lost->range.begin >= end) {
            harmlessUntil_ = end;
            return;
        }

        const bool oneLine = !spansLines(comment);
        const std::string extent = end == text_.size()
                                       ? "the rest of the file"
                                       : fmt::format("everything up to the end of line {}",
                                                     tree_.file->position(end).line);
        Diagnostic& diagnostic = out_.add(
            rules::kBlockComment,
            tree_.span(oneLine ? comment.range : Range{comment.range.end - 2, comment.range.end}),
            fmt::format("{} {}, so it drops {}", engine_.name(),
                        oneLine ? "never closes a comment on the line that opens it"
                                : "reads nothing after '*/' on the same line",
                        extent),
            oneLine ? "write a '//' comment on a line of its own" : "end the line after '*/'");
        diagnostic.related.push_back({tree_.span(lost->range), "this is the first thing lost"});
        const bool followed = next->range.begin < endOfLine(tree_, comment.range.end);
        const Range replaced{oneLine ? comment.range.begin : comment.range.end,
                             followed ? next->range.begin : comment.range.end};
        diagnostic.fix = safeFix(
            oneLine ? "Write a '//' comment" : "End the line after the comment",
            tree_.span(replaced),
            (oneLine ? asLineComment(text) : "") + (followed ? newLine(comment.range.begin) : ""));
    }

    /// An engine takes a line for a header only if the next thing in the file is its `{`.
    void checkBrace(const LineItem& brace) {
        const LineItem& before = (&brace)[-1];
        if (!isComment(before)) return;
        const Range header = tree_.head(brace.node);
        std::uint32_t headerEnd = endOfLine(tree_, header.begin);
        if (before.range.begin < headerEnd) return;
        if (text_[headerEnd - 1] == '\r') --headerEnd;

        Diagnostic& diagnostic =
            out_.add(rules::kCommentBeforeBrace, firstLineOf(before),
                     fmt::format("a comment parts {} from its '{{'; that is a syntax error to {}, "
                                 "which {}",
                                 quote(tree_.text(header)), engine_.name(), engine_.onBadSyntax),
                     "move the comment above the header, or after the '{'");
        for (const LineItem* item = &before; isComment(*item); --item) {
            if (item->range.begin < headerEnd && item->range.end > headerEnd) return;
        }
        const Range rest{brace.range.end, endOfLine(tree_, brace.range.end)};
        diagnostic.fix = Fix{"Move the '{' above the comment",
                             {{tree_.span({headerEnd, headerEnd}), newLine(header.begin) + "{"},
                              {tree_.span({before.range.end, brace.range.end}),
                               trim(tree_.text(rest)).empty() ? "" : newLine(header.begin)}},
                             true};
    }

    void checkTrailing(const ItemLine& line) {
        const std::vector<LineItem> code = line.code();
        const LineItem& comment = *std::ranges::find_if(line.read(), isComment);
        const bool inside = comment.range.begin < code.back().range.end;
        const std::string_view tail =
            tree_.text({code.back().range.end, endOfLine(tree_, code.back().range.end)});

        std::string effect;
        if (spansLines(line.items.back())) {
            effect = "opens a comment only at the start of a line, so it reads this one as text";
        } else if (code.front().kind == Kind::Pair) {
            effect = inside ? "reads this comment as part of the pair"
                            : effectOnValue(tree_.nodes[code.front().node], tail);
        } else if (holdsAny(tail, "=")) {
            effect =
                "takes a line that holds '=' for a pair, even in a comment, so the block's "
                "braces no longer match";
        } else if (code.front().kind == Kind::Header) {
            effect =
                inside ? "reads this comment as part of the header" : effectOnHeader(code, tail);
        }
        if (effect.empty()) return;
        out_.add(rules::kTrailingComment, firstLineOf(comment),
                 fmt::format("{} {}", engine_.name(), effect),
                 "move the comment to a line of its own")
            .fix = Fix{"Move the comment to its own line", moveComments(line), true};
    }

    /// Nothing where the value survives the comment.
    [[nodiscard]] std::string effectOnValue(const SyntaxNode& pair, std::string_view tail) const {
        const std::string_view key = tree_.text(pair.name);
        const std::string_view value = tree_.text(pair.value);
        const std::string_view type = openTypes_.empty() ? "" : openTypes_.back();
        const auto reads = [](std::string_view result) {
            return fmt::format("reads this comment as part of the value, {}", result);
        };
        if (isVariable(key)) return reads("wherever the variable is used");
        if (isVariable(value)) return reads("so it does not replace the variable");
        if (type == "aliases") {
            return reads("so a use of the alias finds no file, and ends the game");
        }
        if (key == "defines" || key == "shaderDefines") {
            const bool survives = !value.empty() && !value.ends_with(';') && !holdsAny(tail, ";");
            return survives || !engine_.readsDefines ? "" : reads("which breaks the defines");
        }
        if (key == "path" || key.ends_with("Shader")) return reads("so it finds no such file");
        const bool inMaterial = holdsMaterials_ || std::ranges::count(openTypes_, "material") != 0;
        if (!inMaterial || type == "renderState" || type == "sampler") {
            if (const auto flag = parseBoolean(value)) {
                return *flag ? reads(fmt::format("so {} is false", quote(key))) : "";
            }
            if (!inMaterial)
                return parseNumbers(value)
                           ? ""
                           : reads(fmt::format("so {} is not {}", quote(key), quote(value)));
            return parseNumber(value) ? "" : reads(fmt::format("and {}", engine_.onBadValue));
        }
        if (holdsAny(value, ",")) {
            return holdsAny(tail, ",") ? reads("counts its commas, and cannot read the numbers")
                                       : "";
        }
        return openTypes_.empty() ? "" : reads(fmt::format("so {} is never set", quote(key)));
    }

    [[nodiscard]] std::string effectOnHeader(std::span<const LineItem> code,
                                             std::string_view tail) const {
        const NodeIndex node = code.front().node;
        const bool hasParent = !tree_.blockOf(node).parent.empty();
        const bool hasBrace = code.size() == 2;
        if (holdsAny(tail, hasBrace ? "}" : "{") && (!hasBrace || trim(tail).ends_with('}'))) {
            return "takes the brace in this comment for the block's own";
        }
        if (hasBrace && (hasParent || !tree_.nodes[node].value.empty())) return "";
        if (hasParent) {
            return "reads this comment as part of the parent's name, so the block inherits nothing";
        }
        const bool typeEnds =
            code.back().range.end > tree_.nodes[node].name.end || isBlank(tail[0]);
        if (typeEnds && idIsUnused(nameOf(code.front()), inherits_)) return "";
        return typeEnds ? "reads this comment as part of the block's id"
                        : "reads this comment as part of the block's type";
    }

    [[nodiscard]] std::vector<Edit> moveComments(const ItemLine& line) const {
        const std::uint32_t start = line.read().front().range.begin;
        std::vector<Edit> edits;
        std::string above;
        std::uint32_t keptUntil = start;
        for (const LineItem& item : line.read()) {
            if (!isComment(item)) continue;
            Range range = item.range;
            while (range.begin > keptUntil && isBlank(text_[range.begin - 1])) --range.begin;
            if (spansLines(item)) {
                edits.push_back({tree_.span({range.begin, item.range.begin}), newLine(start)});
                continue;
            }
            above += asLineComment(tree_.text(item.range)) + newLine(start);
            const bool partsWords = range.end < text_.size() && !isSpace(text_[range.end]) &&
                                    text_[range.end] != ',' && text_[range.end] != '/';
            edits.push_back({tree_.span(range), partsWords ? " " : ""});
            keptUntil = range.end;
        }
        if (!above.empty()) edits.insert(edits.begin(), {tree_.span({start, start}), above});
        return edits;
    }

    bool holdsMaterials_ = !isLevelFile(tree_.file->name()) && !isGameConfig(tree_.file->name());
    std::vector<LineItem> items_ = itemsOf(tree_);
    std::vector<std::string_view> openTypes_;
    std::uint32_t knownEnd_ = 0;
    std::uint32_t harmlessUntil_ = 0;  // The end of an engine's comment that loses nothing.
};

}  // namespace

void checkComments(const SyntaxTree& tree, const Engine& engine, Reporter& out) {
    const auto isComment = [](const SyntaxNode& node) { return node.kind == NodeKind::Comment; };
    // Lone CRs have their own warning, and until they are mended the lines mean nothing.
    if (std::ranges::none_of(tree.nodes, isComment) || lineEndOf(tree.file->text()) == "\r") return;
    CommentRules(tree, engine, out).run();
}

}  // namespace matc
