#pragma once

#include <array>

#include "shader/stage.h"

namespace matc::glsl {

/// Put before a user's name that GLSL 3.30 has taken for itself.
inline constexpr std::string_view kRenamedPrefix = "matc_user_";
/// Put before the name of a uniform whose name went to a variable.
inline constexpr std::string_view kSharedPrefix = "matc_shared_";

/// Free in GLSL 3.30, and kept by some version of GLSL ES.
inline constexpr auto kNamesTakenByEs = std::to_array<std::string_view>(
    {"atomic_uint", "buffer", "coherent", "patch", "precise", "readonly", "resource", "restrict",
     "sample", "shared", "subroutine", "writeonly"});

/// The extension under which an array of samplers takes a variable index, as in GLSL ES 3.20.
inline constexpr std::string_view kIndexedSamplers = "GL_ARB_gpu_shader5";

/// Makes a stage of any version of GLSL into one for a core context: 3.30, or its own if later.
/// Uniform blocks become plain uniforms, and the locations of the dialect's attributes are left to
/// whoever links the program. Precision is left only in Token::precision.
void rewriteToCore(PreprocessedStage& stage, Dialect dialect);

}  // namespace matc::glsl
