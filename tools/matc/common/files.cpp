#include "common/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "common/exit_code.h"
#include "source/paths.h"

namespace matc::tool {
namespace {

namespace fs = std::filesystem;

const std::string& workingFolder() {
    static const std::string folder = normalizePath(fromNativePath(fs::current_path()));
    return folder;
}

void writeBytes(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category());
}

/// Renaming over a file needs no right to write it, so that is checked here.
void requireReplaceable(const fs::file_status& status) {
    if (fs::is_directory(status))
        throw std::system_error(make_error_code(std::errc::is_a_directory));
    if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw std::system_error(make_error_code(std::errc::permission_denied));
    }
}

}  // namespace

std::string absolutePath(std::string_view path) { return joinPath(workingFolder(), path); }

bool isInside(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string relativePath(std::string_view path, std::string_view folder) {
    return normalizePath(
        fromNativePath(toNativePath(path).lexically_proximate(toNativePath(folder))));
}

std::string displayPath(std::string_view path) {
    return isInside(path, workingFolder()) ? relativePath(path, workingFolder())
                                           : std::string(path);
}

bool isFolder(std::string_view path) {
    std::error_code ignored;
    return fs::is_directory(toNativePath(path), ignored);
}

void replaceFile(std::string_view path, std::string_view bytes) {
    fs::path temporary;
    try {
        const fs::file_status status = fs::status(toNativePath(path));
        // A device or a pipe, such as /dev/stdout, is written to, never replaced.
        if (fs::is_other(status)) return writeBytes(toNativePath(path), bytes);
        if (fs::exists(status)) requireReplaceable(status);

        const fs::path target = fs::weakly_canonical(toNativePath(path));
        temporary = target.parent_path() / fmt::format(".matc-{:08x}.tmp", std::random_device()());
        writeBytes(temporary, bytes);
        if (fs::exists(status)) fs::permissions(temporary, status.permissions());
        fs::rename(temporary, target);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw ToolError(
            fmt::format("cannot write '{}': {}", displayPath(path), error.code().message()));
    }
}

}  // namespace matc::tool
