#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/config.h"

namespace matc::tool {

struct PortOptions {
    std::vector<std::string> paths{};
    ProjectOptions project{};  ///< Of the inputs.
    std::optional<Dialect> engine{};
    std::string output{};
    bool force = false;
};

int runPort(const PortOptions& options);
/// The same, for a program that cannot draw. It says that no pictures were compared.
int runPortWithoutOpenGl(const PortOptions& options);

}  // namespace matc::tool
