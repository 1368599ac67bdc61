#pragma once

#include "shader/stage.h"

// Rewritten code has no precision qualifiers, so that no rewrite need mind them. Its types keep
// them, in Token::precision.
namespace matc::glsl {

/// Unstated for any word but the three.
[[nodiscard]] Precision precisionNamed(std::string_view word);

/// Takes every qualifier and `precision` statement out of the code.
void movePrecisionToTypes(Tokens& code);

/// Puts them back. Where a uniform's two stages differ, which does not link, both get `highp`.
/// So does everything in a Core330 stage, which stands for a desktop.
void writePrecisions(PreprocessedStage& vertex, PreprocessedStage& fragment);

}  // namespace matc::glsl
