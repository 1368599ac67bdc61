#pragma once

#include "material/level_file.h"
#include "reporter.h"

namespace matc {

/// Reports each link to a material that leads to none that can be drawn, and each model, image or
/// other file that is absent.
void checkLinks(const Assets& assets, const LevelFile& level, Reporter& out);

}  // namespace matc
