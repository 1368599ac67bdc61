#include "native_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <limits>
#include <map>
#include <optional>
#include <system_error>
#include <thread>

#include "base/paths.h"

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <copyfile.h>
#endif

namespace matc {
namespace {

namespace fs = std::filesystem;

template <class Result>
Result orThrowErrno(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

int openDescriptor(const fs::path& path, NativeFile::Mode mode) {
    if (mode == NativeFile::Mode::Reading) return ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int creation = mode == NativeFile::Mode::Existing ? 0 : O_CREAT | O_EXCL;
    return ::open(path.c_str(), O_WRONLY | O_CLOEXEC | creation,
                  mode == NativeFile::Mode::NewPrivate ? 0600 : 0666);
}

#ifdef __linux__

/// By name. An ACL is one of them.
std::map<std::string, std::string> extendedAttributesOf(int file) {
    std::map<std::string, std::string> attributes;
    std::string names(std::max<ssize_t>(::flistxattr(file, nullptr, 0), 0), '\0');
    if (names.empty()) return attributes;
    names.resize(std::max<ssize_t>(::flistxattr(file, names.data(), names.size()), 0));
    for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
        std::string value(XATTR_SIZE_MAX, '\0');
        value.resize(
            std::max<ssize_t>(::fgetxattr(file, &names[at], value.data(), value.size()), 0));
        attributes.emplace(&names[at], std::move(value));
    }
    return attributes;
}

bool copyExtendedAttributes(int from, int to) {
    const auto wanted = extendedAttributesOf(from);
    // A new file inherits some from its folder.
    for (const auto& [name, value] : extendedAttributesOf(to)) {
        if (!wanted.contains(name)) ::fremovexattr(to, name.c_str());
    }
    for (const auto& [name, value] : wanted)
        ::fsetxattr(to, name.c_str(), value.data(), value.size(), 0);
    return extendedAttributesOf(to) == wanted;
}

#elif defined(__APPLE__)

bool copyExtendedAttributes(int from, int to) {
    return ::fcopyfile(from, to, nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}

#else

/// They cannot be read here, as under Node, so only overwriting is sure to keep them.
bool copyExtendedAttributes(int /*from*/, int /*to*/) { return false; }

#endif

}  // namespace

NativeFile::NativeFile(const fs::path& path, Mode mode)
    : descriptor_(orThrowErrno(openDescriptor(path, mode))) {}

NativeFile::~NativeFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::size_t NativeFile::readSome(std::span<char> room) {
    return orThrowErrno(::read(descriptor_, room.data(), std::min(room.size(), kMostAtOnce)));
}

void NativeFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        bytes.remove_prefix(
            orThrowErrno(::write(descriptor_, bytes.data(), std::min(bytes.size(), kMostAtOnce))));
    }
}

void NativeFile::truncate(std::size_t size) {
    orThrowErrno(::ftruncate(descriptor_, static_cast<off_t>(size)));
}

void NativeFile::flush() { orThrowErrno(::fsync(descriptor_)); }

void NativeFile::close() { orThrowErrno(::close(std::exchange(descriptor_, -1))); }

bool NativeFile::takeAttributesOf(const fs::path& other) {
    const NativeFile source(other, Mode::Reading);
    struct stat status{};
    // The mode is last, since the other two change it.
    return ::fstat(source.descriptor_, &status) == 0 &&
           ::fchown(descriptor_, status.st_uid, status.st_gid) == 0 &&
           copyExtendedAttributes(source.descriptor_, descriptor_) &&
           ::fchmod(descriptor_, status.st_mode & 07777) == 0;
}

#ifdef F_OFD_SETLK

FileLock::FileLock(const std::string& path, Kind kind)
    : descriptor_(::open(path.c_str(),
                         (kind == Kind::Writing ? O_WRONLY : O_RDONLY) | O_CLOEXEC | O_NONBLOCK)) {
    // One byte beyond any file, since on a network drive a lock bars the bytes that it covers.
    struct flock range{};
    range.l_type = kind == Kind::Writing ? F_WRLCK : F_RDLCK;
    range.l_start = std::numeric_limits<off_t>::max() / 2;
    range.l_len = 1;
    constexpr std::chrono::seconds kPatience{5};
    const auto deadline = std::chrono::steady_clock::now() + kPatience;
    while (::fcntl(descriptor_, F_OFD_SETLK, &range) != 0 && errno == EAGAIN &&
           std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

FileLock::~FileLock() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

#else

FileLock::FileLock(const std::string& /*path*/, Kind /*kind*/) : descriptor_(-1) {}
FileLock::~FileLock() { (void)descriptor_; }

#endif

std::optional<std::uint64_t> revisionOfFile(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    // A pipe or a link loop counts as there, so that reading gets to say what is wrong with it.
    if (error && error != std::errc::not_supported &&
        error != std::errc::too_many_symbolic_link_levels) {
        return std::nullopt;
    }
    const auto ticks = fs::last_write_time(path, error).time_since_epoch().count();
    return static_cast<std::uint64_t>(ticks) * 31 + size;
}

std::optional<std::string> fileNumberOf(const fs::path& path) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

bool hasOtherNames(const fs::path& path) {
    std::error_code error;
    return fs::hard_link_count(path, error) > 1 && !error;
}

bool isLink(const fs::directory_entry& entry) {
    std::error_code ignored;
    return entry.is_symlink(ignored);
}

std::optional<fs::path> realPathOf(const fs::path& path) {
    std::error_code error;
    fs::path real = fs::canonical(path, error);
    if (error) return std::nullopt;
    return real;
}

#ifdef __EMSCRIPTEN__

// Node may be on Windows, while std::filesystem takes only `/...` for absolute. So it is given
// `/C:/a`, which tools/npm/src/paths.js turns back.

fs::path toNativePath(std::string_view path) {
    const bool hasDrive = isAbsolutePath(path) && path.find(':') == 1 && path[0] != '/';
    return std::string(hasDrive ? "/" : "").append(path);
}

std::string fromNativePath(const fs::path& path) {
    const std::string& text = path.native();
    if (!text.starts_with('/') || text.find(':') != 2) return text;
    if (text.size() == 3) return text.substr(1) + '/';
    return text[3] == '/' ? text.substr(1) : text;
}

#else

fs::path toNativePath(std::string_view path) { return path; }

std::string fromNativePath(const fs::path& path) { return path.native(); }

#endif

}  // namespace matc
