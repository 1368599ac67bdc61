#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "matc/material/checked.h"

// What files need of the system, and std::filesystem lacks. NativeFile throws
// std::system_error.
namespace matc {

/// A file that is open for reading or for writing, from its start.
class NativeFile {
public:
    /// A new file must not exist, and a private one is its owner's alone. None is emptied.
    enum class Mode : std::uint8_t { New, NewPrivate, Existing, Reading };

    NativeFile(const std::filesystem::path& path, Mode mode);
    NativeFile(NativeFile&& from) noexcept : descriptor_(std::exchange(from.descriptor_, -1)) {}
    ~NativeFile();

    /// How many bytes it put there: none at the end of the file.
    [[nodiscard]] std::size_t readSome(std::span<char> room);
    void write(std::string_view bytes);
    void truncate(std::size_t size);
    /// Waits until the disk has the bytes.
    void flush();
    /// A network drive may say only now that it is full.
    void close();

    /// Whether it now has the owner, group, mode and extended attributes of `other`.
    [[nodiscard]] bool takeAttributesOf(const std::filesystem::path& other);

private:
    static constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;

#ifdef _WIN32
    std::intptr_t descriptor_ = -1;
#else
    int descriptor_;
#endif
};

/// FileSystem::revision() on the disk.
[[nodiscard]] std::optional<std::uint64_t> revisionOfFile(const std::filesystem::path& path);
/// The same for every name of one file, and of no other.
[[nodiscard]] std::optional<std::string> fileNumberOf(const std::filesystem::path& path);
/// Whether it has hard links.
[[nodiscard]] bool hasOtherNames(const std::filesystem::path& path);
/// Whether it is a symbolic link, or on Windows a junction.
[[nodiscard]] bool isLink(const std::filesystem::directory_entry& entry);
/// Absolute, with every link followed. Nothing if it is not there.
[[nodiscard]] std::optional<std::filesystem::path> realPathOf(const std::filesystem::path& path);

/// Reads one file to its end, even if another takes its name meanwhile. It takes no lock.
Checked<std::string> readWholeFile(const std::string& path, std::size_t maxBytes);

/// Makes processes take turns at a file. It is advisory, and does without the lock where there is
/// none to be had or another program keeps it for seconds: a writer must still compare the bytes.
class FileLock {
public:
    enum class Kind : std::uint8_t { Reading, Writing };

    FileLock(const std::string& path, Kind kind);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    int descriptor_;
};

}  // namespace matc
