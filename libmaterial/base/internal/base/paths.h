#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8 strings with `/`. Inside a project every path is absolute; displayPath() shortens
// one on its way out.
namespace matc {

inline constexpr std::string_view kStockPrefix = "stock:";

// As text: these touch no file.

[[nodiscard]] bool isStockPath(std::string_view path);
/// True for `/a`, `C:/a` and `stock:a`.
[[nodiscard]] bool isAbsolutePath(std::string_view path);
/// Turns `\` into `/`, and drops `.`, `a/..` and doubled or trailing slashes. Empty becomes `.`.
[[nodiscard]] std::string normalizePath(std::string_view path);
/// Normalised. An absolute `path` stands alone. A path that a user wrote needs resolvePath().
[[nodiscard]] std::string joinPath(std::string_view folder, std::string_view path);
/// Whether `path` is `folder` or lies below it. Both are normalised.
[[nodiscard]] bool isInside(std::string_view path, std::string_view folder);
/// `.` for a bare name.
[[nodiscard]] std::string folderOf(std::string_view path);
/// A folder, then each one above it.
[[nodiscard]] std::vector<std::string> ancestorsOf(std::string folder);
[[nodiscard]] std::string_view fileNameOf(std::string_view path);
/// Lower case, with its dot; empty when there is none.
[[nodiscard]] std::string extensionOf(std::string_view path);
[[nodiscard]] std::string_view withoutExtension(std::string_view path);
/// A file's name without its folder and extension.
[[nodiscard]] std::string_view stemOf(std::string_view path);

[[nodiscard]] std::filesystem::path toNativePath(std::string_view path);
[[nodiscard]] std::string fromNativePath(const std::filesystem::path& path);

/// A path as part of a URI: all but letters, digits and `-._~/` becomes `%XX`.
[[nodiscard]] std::string percentEncoded(std::string_view path);
/// Each `%XX` becomes its byte.
[[nodiscard]] std::string percentDecoded(std::string_view text);
/// The `file:` URI of an absolute path.
[[nodiscard]] std::string uriOfPath(std::string_view path);

// On the disk.

/// Normalised, from `folder` or else the working folder. Symbolic links stay as they are, unless a
/// `..` follows them.
[[nodiscard]] std::string absolutePath(std::string_view path, std::string_view folder = {});
/// The way from `folder` to `path`, with `..` where needed. absolutePath() leads back.
[[nodiscard]] std::string relativePath(std::string_view path, std::string_view folder);
/// Relative to the working folder when it lies below that; otherwise unchanged.
[[nodiscard]] std::string displayPath(std::string_view path);
[[nodiscard]] bool isFolder(std::string_view path);

}  // namespace matc
