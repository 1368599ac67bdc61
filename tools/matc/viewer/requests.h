#pragma once

#include <string>
#include <string_view>

#include "viewer/viewer.h"

namespace matc::tool {

/// Does what the page asks. Both texts are JSON, with the types of tools/viewer/src/protocol.ts. A
/// failure is answered with `{"error": MESSAGE}`.
[[nodiscard]] std::string answerPage(Viewer& viewer, std::string_view request);

/// That answer.
[[nodiscard]] std::string failureForPage(std::string_view message);

}  // namespace matc::tool
