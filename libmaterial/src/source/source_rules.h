#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kMissingFile{"missing-file", Severity::Error};
inline constexpr Rule kUnreadableFile{"unreadable-file", Severity::Error};
inline constexpr Rule kEncoding{"encoding", Severity::Error};
inline constexpr Rule kLimit{"limit", Severity::Error};

}  // namespace matc::rules
