#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "base/report.h"
#include "matc/material/file_system.h"

namespace matc {

struct WalkOptions {
    /// The files to take, such as `.material`, in lower case.
    std::vector<std::string> extensions{};
    /// Asked of each file and folder; may be empty.
    std::function<bool(const std::string& path)> skip{};
    /// The walk stops after looking at this many names.
    std::size_t maxEntries = std::numeric_limits<std::size_t>::max();
    /// If set, these say what each folder holds, in place of the disk.
    const FileSystem* files = nullptr;
};

struct Walk {
    std::vector<std::string> files;    ///< Absolute and sorted.
    std::vector<std::string> folders;  ///< Every folder entered.
    Diagnostics problems;              ///< Folders that could not be read.
};

/// Whether a walk with WalkOptions::files takes a path for a folder.
[[nodiscard]] bool isFolderIn(const FileSystem* files, const std::string& path);

/// The files below a folder, hidden ones apart. Symbolic links are followed, and what can be
/// reached in several ways is taken once, by its real name if the walk meets that.
[[nodiscard]] Walk walkFolder(const std::string& folder, const WalkOptions& options);

/// Each folder walked, and each other path taken whatever its extension, none twice.
[[nodiscard]] Walk walkPaths(const std::vector<std::string>& paths, const WalkOptions& options);

}  // namespace matc
