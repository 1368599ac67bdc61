#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kInvalidScene{"invalid-scene", Severity::Error};
inline constexpr Rule kIgnoredSceneKey{"ignored-scene-key", Severity::Warning};

}  // namespace matc::rules
