// MinGW's std::filesystem knows neither links nor fractions of a second.

#include <fmt/format.h>
#include <windows.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <system_error>
#include <thread>

#include "base/paths.h"
#include "native_file.h"

namespace matc {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE handleOf(std::intptr_t descriptor) { return reinterpret_cast<HANDLE>(descriptor); }

/// In the words of every other system, where they have some for it.
[[noreturn]] void throwLastError() {
    const auto meaning =
        std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    throw std::system_error(meaning.value(), meaning.category());
}

void require(BOOL succeeded) {
    if (succeeded == FALSE) throwLastError();
}

/// A file or a folder, behind any links, opened only to be asked about. Null if it is not there.
std::shared_ptr<void> openForQuestions(const fs::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return nullptr;
    return {file, CloseHandle};
}

std::optional<BY_HANDLE_FILE_INFORMATION> informationOf(const fs::path& path) {
    const auto file = openForQuestions(path);
    BY_HANDLE_FILE_INFORMATION info{};
    if (!file || GetFileInformationByHandle(file.get(), &info) == FALSE) return std::nullopt;
    return info;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

NativeFile::NativeFile(const fs::path& path, Mode mode) {
    const bool reads = mode == Mode::Reading;
    const DWORD creation = reads || mode == Mode::Existing ? OPEN_EXISTING : CREATE_NEW;
    // A writer keeps everyone out, and a reader lets an editor save.
    const DWORD sharing = reads ? kShareAll : 0;
    // Editors, indexers and virus scanners keep others out of a file for a moment.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    for (;;) {
        descriptor_ = reinterpret_cast<std::intptr_t>(
            CreateFileW(path.c_str(), reads ? GENERIC_READ : GENERIC_WRITE, sharing, nullptr,
                        creation, FILE_ATTRIBUTE_NORMAL, nullptr));
        if (descriptor_ != -1) return;
        if (GetLastError() != ERROR_SHARING_VIOLATION) throwLastError();
        if (std::chrono::steady_clock::now() > deadline)
            throw std::system_error(make_error_code(std::errc::device_or_resource_busy));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

NativeFile::~NativeFile() {
    if (descriptor_ != -1) CloseHandle(handleOf(descriptor_));
}

std::size_t NativeFile::readSome(std::span<char> room) {
    DWORD count = 0;
    const auto most = static_cast<DWORD>(std::min(room.size(), kMostAtOnce));
    require(ReadFile(handleOf(descriptor_), room.data(), most, &count, nullptr));
    return count;
}

void NativeFile::write(std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto most = static_cast<DWORD>(std::min(bytes.size(), kMostAtOnce));
        require(WriteFile(handleOf(descriptor_), bytes.data(), most, &count, nullptr));
    }
}

void NativeFile::truncate(std::size_t size) {
    LARGE_INTEGER end{};
    end.QuadPart = static_cast<LONGLONG>(size);
    require(SetFilePointerEx(handleOf(descriptor_), end, nullptr, FILE_BEGIN));
    require(SetEndOfFile(handleOf(descriptor_)));
}

void NativeFile::flush() { require(FlushFileBuffers(handleOf(descriptor_))); }

void NativeFile::close() { require(CloseHandle(handleOf(std::exchange(descriptor_, -1)))); }

// So a file is always overwritten in place. ReplaceFileW would carry them over, but leaves a moment
// in which readers find no file.
bool NativeFile::takeAttributesOf(const fs::path& /*other*/) { return false; }

// A writer keeps others out by the way in which it opens the file.
FileLock::FileLock(const std::string& /*path*/, Kind /*kind*/) : descriptor_(-1) {}
FileLock::~FileLock() { (void)descriptor_; }

std::optional<std::uint64_t> revisionOfFile(const fs::path& path) {
    // Windows would drop these, and find a file that no other system finds.
    if (path.native().ends_with(L'.') || path.native().ends_with(L' ')) return std::nullopt;
    const auto info = informationOf(path);
    if (!info || (info->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return std::nullopt;
    const FILETIME written = info->ftLastWriteTime;
    return joined(written.dwHighDateTime, written.dwLowDateTime) * 31 +
           joined(info->nFileSizeHigh, info->nFileSizeLow);
}

std::optional<std::string> fileNumberOf(const fs::path& path) {
    const auto info = informationOf(path);
    if (!info) return std::nullopt;
    return fmt::format("{}:{}", info->dwVolumeSerialNumber,
                       joined(info->nFileIndexHigh, info->nFileIndexLow));
}

bool hasOtherNames(const fs::path& path) {
    const auto info = informationOf(path);
    return info && info->nNumberOfLinks > 1;
}

bool isLink(const fs::directory_entry& entry) {
    const DWORD attributes = GetFileAttributesW(entry.path().c_str());
    return attributes != INVALID_FILE_ATTRIBUTES &&
           (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

std::optional<fs::path> realPathOf(const fs::path& path) {
    const auto file = openForQuestions(path);
    if (!file) return std::nullopt;
    std::wstring real(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
    real.resize(
        GetFinalPathNameByHandleW(file.get(), real.data(), static_cast<DWORD>(real.size()), 0));
    if (real.starts_with(LR"(\\?\UNC\)")) return real.erase(2, 6);
    if (real.starts_with(LR"(\\?\)")) return real.erase(0, 4);
    return std::nullopt;
}

// The standard library's conversions throw on what is not Unicode, such as a path in a material
// that was saved as GBK, and MinGW's drops a slash of `//server`.

fs::path toNativePath(std::string_view path) {
    std::wstring wide(path.size(), L'\0');
    const auto size = static_cast<int>(path.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), size, wide.data(), size));
    std::ranges::replace(wide, L'/', L'\\');
    return wide;
}

std::string fromNativePath(const fs::path& path) {
    constexpr int kMostBytesPerUnit = 3;
    const auto units = static_cast<int>(path.native().size());
    std::string text(path.native().size() * kMostBytesPerUnit, '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, path.c_str(), units, text.data(),
                                    units * kMostBytesPerUnit, nullptr, nullptr));
    std::ranges::replace(text, '\\', '/');
    return text;
}

}  // namespace matc
