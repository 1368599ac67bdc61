#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "matc/material/diagnostic.h"

// How LSP names files and places in them.
namespace matc::tool::lsp {

/// Both count from 0, and `character` in UTF-16 units. A byte order mark is none, as in editors.
struct TextPosition {
    std::int64_t line = 0;
    std::int64_t character = 0;
    bool operator==(const TextPosition&) const = default;
};

[[nodiscard]] TextPosition positionOf(const SourceFile& file, std::uint32_t offset);
/// A position past the end of its line, or of the file, stands for that end.
[[nodiscard]] std::uint32_t offsetOf(const SourceFile& file, TextPosition position);

/// Nothing for a scheme other than `file`.
[[nodiscard]] std::optional<std::string> pathOfUri(std::string_view uri);

}  // namespace matc::tool::lsp
