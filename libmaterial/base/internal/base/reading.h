#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "matc/material/assets.h"

namespace matc {

inline constexpr std::size_t kMaxTextBytes = std::size_t{32} << 20;

using SourcePtr = std::shared_ptr<const SourceFile>;

[[nodiscard]] Diagnostic unreadableFile(const std::string& path, std::string_view reason);
[[nodiscard]] Diagnostic fileTooLarge(const std::string& path, std::size_t maxBytes);

/// Whether Git LFS has left its pointer in place of the file.
[[nodiscard]] constexpr bool isLfsPointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs");
}

/// Assets::find, or a missing-file error at `mention`.
Checked<std::string> findFile(const Assets& assets, std::string_view path,
                              const Span& mention = {});

/// Reads a text file by its name in Assets::files(). UTF-16 and binary files are errors.
Checked<SourcePtr> readSource(const Assets& assets, const std::string& name);

/// Like readSource, but kept until the file changes. For shaders, which many materials share.
Checked<SourcePtr> readSharedSource(const Assets& assets, const std::string& name);

/// Takes bytes as a text file, with the checks of readSource.
Checked<SourcePtr> makeSource(std::string name, std::string text);

/// Like joinPath(), but a `..` after a symbolic link leads where the system takes it: to the folder
/// above the link's target. Other links stay in the name as they are.
[[nodiscard]] std::string resolvePath(const FileSystem& files, std::string_view folder,
                                      std::string_view path);

/// `folder/path` as it is spelt in `files`, found by listing folders and ignoring letter case.
[[nodiscard]] std::optional<std::string> findIgnoringCase(const FileSystem& files,
                                                          const std::string& folder,
                                                          std::string_view path);

/// `folder/path`, if `files` has it by that name. A disk that ignores letter case has it by many,
/// so this gives the one that it is saved by: a file has the same name on every system.
[[nodiscard]] std::optional<std::string> findAsSaved(const FileSystem& files,
                                                     const std::string& folder,
                                                     std::string_view path);

/// findAsSaved(), or else findIgnoringCase().
[[nodiscard]] std::optional<std::string> findInAnyCase(const FileSystem& files,
                                                       const std::string& folder,
                                                       std::string_view path);

struct StockFile {
    std::string_view path;  ///< `materials/...` or `shaders/...`, without the `stock:` prefix.
    std::string_view bytes;
};

/// The folders materials/ and shaders/, embedded at build time and sorted by path.
[[nodiscard]] std::span<const StockFile> stockFiles();
/// What may follow `stock:` in place of a path.
[[nodiscard]] std::vector<std::string_view> stockMaterialNames();

/// The thread-safe cache behind an Assets.
struct AssetsAccess {
    using Maker = std::function<std::shared_ptr<const void>()>;
    static std::shared_ptr<const void> derive(const Assets& assets, std::type_index type,
                                              const std::string& name, const Maker& make);
};

/// The result of `make()`, remembered by type and `name` until the file of that name changes.
template <class T, class Make>
std::shared_ptr<const T> derivedFromFile(const Assets& assets, const std::string& name, Make make) {
    return std::static_pointer_cast<const T>(AssetsAccess::derive(
        assets, typeid(T), name, [&] { return std::make_shared<const T>(make()); }));
}

}  // namespace matc
