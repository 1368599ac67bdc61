#pragma once

#include <span>
#include <string>
#include <string_view>

#include "matc/material/dialect.h"
#include "preview/inputs.h"

namespace matc::tool {

/// The call that gives a uniform these components, as numbers or as the game's own expressions.
[[nodiscard]] std::string uniformLine(const std::string& name, const UniformType& type,
                                      std::span<const double> numbers, Dialect engine,
                                      std::string_view codeFile);
[[nodiscard]] std::string uniformLine(const std::string& name, const UniformType& type,
                                      std::span<const std::string> terms, Dialect engine,
                                      std::string_view codeFile);

/// The calls by which a game gives the constants among `inputs` that are neither a file's nor the
/// engine's. They are in the language of `codeFile` if the engine has that, and else in C++.
[[nodiscard]] std::string uniformLines(std::span<const ShaderInput> inputs, Dialect engine,
                                       std::string_view codeFile);

}  // namespace matc::tool
