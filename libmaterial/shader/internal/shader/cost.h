#pragma once

#include <map>
#include <string_view>

#include "shader/stage.h"

namespace matc::glsl {

/// The turns of a loop whose number cannot be worked out.
inline constexpr double kAssumedTurns = 8;

/// What one run of `main` takes at most: calls are followed, a loop counts for all its turns, and
/// an `if` for its dearer side.
struct Cost {
    /// An operator is 1, whatever its type; a root, an angle or a texture read is 4.
    double operations = 0;
    double textureReads = 0;
    bool guessesLoops = false;  ///< Some loop counts for kAssumedTurns.

    void add(const Cost& more, double times = 1);
};

using KnownNumbers = std::map<std::string_view, double>;

/// `uniforms` are those whose values are known, for the loops that they bound.
[[nodiscard]] Cost estimateCost(const PreprocessedStage& stage, const KnownNumbers& uniforms = {});

}  // namespace matc::glsl
