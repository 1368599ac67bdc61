#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kBadImage{"bad-image", Severity::Error};
inline constexpr Rule kImageStandIn{"image-stand-in", Severity::Note};

}  // namespace matc::rules
