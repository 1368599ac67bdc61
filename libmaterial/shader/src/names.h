#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <unordered_set>

#include <optional>
#include <vector>
#include "shader/tokens.h"

// Which names code reads, and where it writes them.
namespace matc::glsl {

using NameSet = std::unordered_set<std::string_view>;

/// The names among the candidates that the shader gives to something of its own.
[[nodiscard]] NameSet ownNames(TokenView code,
                               const std::function<bool(std::string_view)>& isCandidate);

/// The global names that `main`, the functions that it reaches, or an initialiser use.
[[nodiscard]] NameSet liveNames(std::span<const Global> globals);

/// In order, where one declaration or function uses any of these global names.
[[nodiscard]] std::vector<const Token*> globalUses(TokenView global,
                                                   std::span<const std::string_view> names);

/// `main`, and the functions that it reaches, in the order in which they are written.
[[nodiscard]] std::vector<Global> liveFunctions(std::span<const Global> globals);

/// The functions with `out` parameters: the shader's own, and those of GLSL.
[[nodiscard]] NameSet functionsThatWrite(std::span<const Global> globals);

/// A place at which a variable, or a part of it, may be written. Both are indices into the code.
struct Write {
    std::size_t name = 0;
    std::optional<std::size_t> operation{};  ///< Such as `+=` or `++`; none for an argument.
};

/// Never fewer than there are: every argument of one of `writers` counts.
[[nodiscard]] std::vector<Write> findWrites(TokenView code, std::string_view name,
                                            const NameSet& writers);

}  // namespace matc::glsl
