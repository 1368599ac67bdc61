#pragma once

#include <string>
#include <string_view>

#include "base/paths.h"
#include "matc/material/file_system.h"

namespace matc::tool {

/// `STEM.EXT`, `STEM-2.EXT` and so on: the first that names no file in `folder`.
[[nodiscard]] inline std::string freshPath(const std::string& folder, const std::string& stem,
                                           const std::string& extension) {
    std::string path = joinPath(folder, stem + extension);
    for (int number = 2; diskFiles()->revision(path); ++number) {
        path = joinPath(folder, stem + "-" + std::to_string(number) + extension);
    }
    return path;
}

}  // namespace matc::tool
