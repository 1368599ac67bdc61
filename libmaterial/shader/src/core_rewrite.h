#pragma once

#include "shader/stage.h"

namespace matc::glsl {

/// Put before a user's name that GLSL 3.30 has taken for itself.
inline constexpr std::string_view kRenamedPrefix = "matc_user_";

/// Makes a stage of any version of GLSL into one for a core context: 3.30, or its own if later.
/// Uniform blocks become plain uniforms, and the locations of the dialect's attributes are left to
/// whoever links the program. Precision is left only in Token::precision.
void rewriteToCore(PreprocessedStage& stage, Dialect dialect);

}  // namespace matc::glsl
