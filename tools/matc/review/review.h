#pragma once

#include <string>

#include "preview/options.h"

namespace matc::tool {

/// The command line of `matc review`.
struct ReviewOptions {
    /// One driver draws both sides, so every pixel that differs counts.
    PreviewOptions preview{.input = ".", .tolerance = {.percent = 0}};
    std::string against{};
};

/// Returns the exit code, and throws ToolError for a wrong call.
int runReview(const ReviewOptions& options);

}  // namespace matc::tool
