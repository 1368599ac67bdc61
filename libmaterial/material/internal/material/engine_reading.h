#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "material/document.h"
#include "material/engine.h"

namespace matc {

inline constexpr std::size_t kLongestEngineLine = 2046;

/// The blocks and pairs that an engine takes from a text, line by line, whatever was meant.
struct EngineReading {
    /// Views into the text that was read.
    struct Statement {
        std::uint32_t offset = 0;
        std::string_view key{};
        std::string_view value{};
    };

    /// One statement to a line, with odd characters replaced so that this library's parser and its
    /// inheritance give the engine's blocks. Values are in `statements`.
    DocumentPtr document;
    std::vector<Statement> statements;
    /// Where the engine's parser exits, overruns its buffer or starts to loop for ever.
    std::vector<std::uint32_t> breakdowns;

    /// The statement of a span in `document`.
    [[nodiscard]] const Statement& at(const Span& span) const {
        return statements.at(span.position().line - 1);
    }
};

[[nodiscard]] EngineReading readAsEngine(std::string_view text, const Engine& engine);

}  // namespace matc
