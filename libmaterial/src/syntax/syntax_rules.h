#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kSyntax{"syntax", Severity::Error};
inline constexpr Rule kUnbalancedBrace{"unbalanced-brace", Severity::Error};
inline constexpr Rule kLookalikeCharacter{"lookalike-character", Severity::Error};

}  // namespace matc::rules
