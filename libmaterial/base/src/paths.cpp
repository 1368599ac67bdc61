#include "base/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/reading.h"
#include "base/text.h"

namespace matc {
namespace {

bool isSlash(char c) { return c == '/' || c == '\\'; }

/// The length of `stock:`, `C:/`, a network path's `//`, or `/`; 0 for a relative path.
std::size_t rootLength(std::string_view path) {
    if (isStockPath(path)) return kStockPrefix.size();
    if (path.size() > 2 && path[1] == ':' && isSlash(path[2])) return 3;
    if (path.size() > 2 && isSlash(path[0]) && isSlash(path[1]) && !isSlash(path[2])) return 2;
    return !path.empty() && isSlash(path[0]) ? 1 : 0;
}

std::string workingFolder() {
    std::error_code ignored;
    return normalizePath(fromNativePath(std::filesystem::current_path(ignored)));
}

}  // namespace

bool isStockPath(std::string_view path) { return path.starts_with(kStockPrefix); }

bool isAbsolutePath(std::string_view path) { return rootLength(path) > 0; }

// Not std::filesystem::path::lexically_normal, whose answer for `\`, `C:` and `stock:` varies by
// system.
std::string normalizePath(std::string_view path) {
    const std::size_t root = rootLength(path);
    std::string normal(path.substr(0, root));
    std::ranges::replace(normal, '\\', '/');
    // Editors and shells disagree on the case of a drive's letter.
    if (root == 3 && normal[0] >= 'a' && normal[0] <= 'z')
        normal[0] = static_cast<char>(normal[0] - 'a' + 'A');
    std::size_t removable = 0;
    for (std::string_view rest = path.substr(root); !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find_first_of("/\\"));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (part.empty() || part == "." || (part == ".." && removable == 0 && root > 0)) continue;
        if (part == ".." && removable > 0) {
            const std::size_t slash = normal.rfind('/');
            normal.resize(slash == std::string::npos ? root : std::max(slash, root));
            --removable;
            continue;
        }
        if (normal.size() > root) normal += '/';
        normal += part;
        if (part != "..") ++removable;
    }
    return normal.empty() ? "." : normal;
}

std::string joinPath(std::string_view folder, std::string_view path) {
    if (folder.empty() || isAbsolutePath(path)) return normalizePath(path);
    return normalizePath(
        std::string(folder).append(isSlash(folder.back()) ? "" : "/").append(path));
}

bool isInside(std::string_view path, std::string_view folder) {
    if (folder == ".") return !isAbsolutePath(path) && path != ".." && !path.starts_with("../");
    return path.starts_with(folder) &&
           (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string folderOf(std::string_view path) {
    return normalizePath(path.substr(0, path.size() - fileNameOf(path).size()));
}

std::vector<std::string> ancestorsOf(std::string folder) {
    std::vector<std::string> chain;
    while (chain.empty() || chain.back() != folder) {
        chain.push_back(folder);
        folder = folderOf(folder);
    }
    return chain;
}

std::string_view fileNameOf(std::string_view path) {
    return path.substr(std::max(path.find_last_of("/\\") + 1, rootLength(path)));
}

std::string extensionOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return toLower(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string_view withoutExtension(std::string_view path) {
    return path.substr(0, path.size() - extensionOf(path).size());
}

std::string_view stemOf(std::string_view path) { return withoutExtension(fileNameOf(path)); }

std::string percentEncoded(std::string_view path) {
    std::string encoded;
    for (const char c : path) {
        if (isWordCharacter(c) || std::string_view("-.~/").find(c) != std::string_view::npos) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
        }
    }
    return encoded;
}

std::string percentDecoded(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escaped ? static_cast<char>(byte) : text[i];
        if (escaped) i += 2;
    }
    return bytes;
}

std::string uriOfPath(std::string_view path) {
    const bool hasDrive = path.size() > 1 && path[1] == ':';
    if (hasDrive) return fmt::format("file:///{}:{}", path[0], percentEncoded(path.substr(2)));
    return (path.starts_with("//") ? "file:" : "file://") + percentEncoded(path);
}

std::string absolutePath(std::string_view path, std::string_view folder) {
    const bool needsWorkingFolder = folder.empty() && !isAbsolutePath(path);
    return resolvePath(*diskFiles(), needsWorkingFolder ? workingFolder() : folder, path);
}

std::string relativePath(std::string_view path, std::string_view folder) {
    // No way leads to another drive.
    if (rootLength(path) == 3 && !folder.starts_with(path.substr(0, 2))) return normalizePath(path);
    const auto from = [&](const std::filesystem::path& start) {
        return normalizePath(fromNativePath(toNativePath(path).lexically_proximate(start)));
    };
    std::string way = from(toNativePath(folder));
    if (!way.starts_with("..") || absolutePath(way, folder) == joinPath(folder, way)) return way;
    std::error_code ignored;
    return from(std::filesystem::weakly_canonical(toNativePath(folder), ignored));
}

std::string displayPath(std::string_view path) {
    const std::string here = workingFolder();
    return isInside(path, here) ? relativePath(path, here) : std::string(path);
}

bool isFolder(std::string_view path) {
    std::error_code ignored;
    return std::filesystem::is_directory(toNativePath(path), ignored);
}

}  // namespace matc
