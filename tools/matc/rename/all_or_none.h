#pragma once

#include <optional>
#include <span>
#include <string>

#include "project/renaming.h"

namespace matc::tool {

struct Rewrite {
    std::string path;
    std::string before;
    std::string after;
};

/// Saves each file as saveFile() does, and then makes the moves, with their folders. If a step
/// fails, those before it are taken back, and the failure is returned.
[[nodiscard]] std::optional<std::string> changeAllOrNone(std::span<const Rewrite> rewrites,
                                                         std::span<const FileMove> moves);

}  // namespace matc::tool
