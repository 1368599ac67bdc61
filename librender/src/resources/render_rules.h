#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kGlContext{"gl-context", Severity::Error};
inline constexpr Rule kBadMesh{"bad-mesh", Severity::Error};
inline constexpr Rule kMissingAttribute{"missing-attribute", Severity::Warning};
inline constexpr Rule kUnusedJoints{"unused-joints", Severity::Warning};
inline constexpr Rule kIgnoredValue{"ignored-value", Severity::Warning};

}  // namespace matc::rules
