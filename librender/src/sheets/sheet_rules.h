#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kInvalidSpriteSheet{"invalid-sprite-sheet", Severity::Error};

}  // namespace matc::rules
