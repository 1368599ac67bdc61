#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kShaderCompile{"shader-compile", Severity::Error};
inline constexpr Rule kShaderLink{"shader-link", Severity::Error};
inline constexpr Rule kIncludeCycle{"include-cycle", Severity::Error};

}  // namespace matc::rules
