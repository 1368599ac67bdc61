#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kConfig{"config", Severity::Error};

}  // namespace matc::rules
