#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kMissingParent{"missing-parent", Severity::Error};
inline constexpr Rule kCircularInheritance{"circular-inheritance", Severity::Error};
inline constexpr Rule kIgnoredParent{"ignored-parent", Severity::Warning};
inline constexpr Rule kUndefinedVariable{"undefined-variable", Severity::Error};
inline constexpr Rule kMissingId{"missing-id", Severity::Error};
inline constexpr Rule kMissingKey{"missing-key", Severity::Error};
inline constexpr Rule kInvalidValue{"invalid-value", Severity::Error};

}  // namespace matc::rules
