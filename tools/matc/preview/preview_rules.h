#pragma once

#include "source/report.h"

namespace matc::rules {

inline constexpr Rule kIdlePass{"idle-pass", Severity::Warning};
inline constexpr Rule kInvalidPreviewSetting{"invalid-preview-setting", Severity::Error};

}  // namespace matc::rules
