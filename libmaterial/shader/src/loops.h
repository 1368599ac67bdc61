#pragma once

#include <vector>

#include "shader/tokens.h"

namespace matc::glsl {

/// A `for`, `while` or `do` loop, as views into its function.
struct Loop {
    const Token* keyword = nullptr;
    /// What runs just before: a `for`'s first clause, or else the previous plain statement.
    TokenView start{};
    TokenView condition{};
    TokenView step{};
    TokenView body{};
    /// The body has a `return`, a `discard`, or a `break` that is this loop's.
    bool hasExit = false;
};

/// The index after the statement that starts at `at`.
[[nodiscard]] std::size_t endOfStatement(TokenView code, std::size_t at);

/// Those of a function that compiles, outer before inner; no more than a real one has.
[[nodiscard]] std::vector<Loop> readLoops(TokenView function);

}  // namespace matc::glsl
