#pragma once

#include <string>

#include "project/config.h"

namespace matc::tool {

struct RenameOptions {
    std::string oldName;
    std::string newName;
    bool diff = false;
    bool force = false;
    ProjectOptions project;
};

int runRename(const RenameOptions& options);

}  // namespace matc::tool
