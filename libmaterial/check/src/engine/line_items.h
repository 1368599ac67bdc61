#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "examined_material.h"
#include "material/dialects.h"
#include "material/engine_reading.h"

// The engines read a file line by line, so their rules need to know what shares a line.
namespace matc {

/// The items that start on one line.
struct ItemLine {
    std::span<const LineItem> items;
    /// Those that an engine takes as a line: after a `{` that starts one, it begins afresh.
    [[nodiscard]] std::span<const LineItem> read() const {
        return items.subspan(items.front().kind == LineItem::Kind::Open ? 1 : 0);
    }
    /// read() without its comments.
    [[nodiscard]] std::vector<LineItem> code() const;
    /// Whether read() holds more than an engine takes from one line.
    [[nodiscard]] bool isCrowded() const;
};

/// The lines that have items, except those that are too long or hold text that the parser refused.
[[nodiscard]] std::vector<ItemLine> linesOf(const SyntaxTree& tree,
                                            std::span<const LineItem> items);

/// The offset of the LF that ends the line at `offset`, or the file's size.
[[nodiscard]] std::uint32_t endOfLine(const SyntaxTree& tree, std::uint32_t offset);

/// Whether a block still does its job when an engine gets its id wrong.
[[nodiscard]] bool idIsUnused(std::string_view type, bool fileInherits);

/// What the rules of lines and those of comments both read.
class TextRules {
public:
    TextRules(const SyntaxTree& tree, const Engine& engine, Reporter& out)
        : tree_(tree), engine_(engine), out_(out) {}

protected:
    using Kind = LineItem::Kind;

    const SyntaxTree& tree_;
    const Engine& engine_;
    Reporter& out_;
    std::string_view text_ = tree_.file->text();
    bool inherits_ = usesInheritance(tree_);
};

}  // namespace matc
