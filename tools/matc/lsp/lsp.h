#pragma once

#include "project/project_options.h"

namespace matc::tool {

struct LspOptions {
    ProjectOptions project;
};

/// Serves until `exit` or the end of input. The exit code is 0 only after a `shutdown`.
int runLsp(const LspOptions& options);

}  // namespace matc::tool
