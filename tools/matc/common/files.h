#pragma once

#include <string>
#include <string_view>

// Inside the tools every path is absolute; displayPath() shortens one on its way out.
namespace matc::tool {

/// Normalised, from the working folder. Symbolic links stay as they are.
[[nodiscard]] std::string absolutePath(std::string_view path);

/// Whether `path` is `folder` or lies below it. Both are normalised.
[[nodiscard]] bool isInside(std::string_view path, std::string_view folder);

/// The way from `folder` to `path`, with `..` where needed.
[[nodiscard]] std::string relativePath(std::string_view path, std::string_view folder);

/// Relative to the working folder when it lies below that; otherwise unchanged.
[[nodiscard]] std::string displayPath(std::string_view path);

[[nodiscard]] bool isFolder(std::string_view path);

/// Gives a file these bytes, whole or not at all, and makes it if it is absent. It keeps its
/// permissions, and a symbolic link is written through. Throws ToolError, with the file untouched,
/// when it or its folder is read-only or the disk is full.
void replaceFile(std::string_view path, std::string_view bytes);

}  // namespace matc::tool
