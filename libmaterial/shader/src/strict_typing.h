#pragma once

#include <map>
#include <optional>

#include "shader/stage.h"
#include "typed_value.h"

namespace matc::glsl {

/// What each global variable is initialised with, as its own type.
using GlobalInitializers = std::map<std::string_view, TypedValue>;

/// Writes out the conversions that a desktop's compiler makes by itself, and renames the shader's
/// overloads of built-in functions. What it does not understand stays as it is.
GlobalInitializers makeTypingStrict(PreprocessedStage& stage);

/// The error that a phone has for the first such conversion.
[[nodiscard]] std::optional<Diagnostic> findImplicitConversion(const PreprocessedStage& stage);

}  // namespace matc::glsl
