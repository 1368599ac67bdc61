#pragma once

#include <optional>
#include <string>
#include <string_view>

// Writing that loses nothing. A failure is returned, as a message that names the file.
namespace matc {

/// Gives a file `bytes` if it still holds `earlier`, the bytes that were read from it; without
/// those, only if there is no such file. One that holds `bytes` already is left, and is no failure.
///
/// It keeps its owner, group, mode, extended attributes and hard links, and a symbolic link is
/// written through. It fails, with the file as it was, when that has changed, it or its folder is
/// read-only, or the disk is full.
[[nodiscard]] std::optional<std::string> saveFile(std::string_view path,
                                                  std::optional<std::string_view> earlier,
                                                  std::string_view bytes);

/// Like saveFile(), but whatever the file holds. For an output, which can be made again.
[[nodiscard]] std::optional<std::string> replaceFile(std::string_view path, std::string_view bytes);

/// The same for every name of one file, and of no other. A file that is not there goes by its real
/// folder and its name. It does not throw.
[[nodiscard]] std::string identityOf(const std::string& path);

/// An absolute path without links, as the disk spells it. What is not there stays as it is.
[[nodiscard]] std::string realNameOf(const std::string& path);

}  // namespace matc
