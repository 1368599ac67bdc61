#include "preview/output/destination.h"

#include <fmt/format.h>

#include <filesystem>

#include "base/paths.h"
#include "base/text.h"
#include "common/exit_code.h"

namespace matc::tool {
namespace {

std::string withFrameNumber(std::string name, int frame) {
    for (auto at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::string_view rest = std::string_view(name).substr(at + 1);
        if (rest.starts_with('d')) return name.replace(at, 2, std::to_string(frame));
        if (rest.size() >= 3 && rest[0] == '0' && isDigit(rest[1]) && rest[2] == 'd') {
            return name.replace(at, 4, fmt::format("{:0{}}", frame, rest[1] - '0'));
        }
    }
    return name.insert(name.size() - extensionOf(name).size(), fmt::format("_{:04}", frame));
}

[[noreturn]] void refuseDestination(const std::string& path, const std::error_code& error) {
    throw ToolError(fmt::format("cannot write '{}': {}", displayPath(path), error.message()));
}

}  // namespace

Destination::Destination(std::string_view argument) {
    if (argument.empty()) return;
    path_ = absolutePath(argument);
    std::error_code ignored;
    const bool isNew = !std::filesystem::exists(toNativePath(path_), ignored);
    isFolder_ = matc::isFolder(path_) || argument.ends_with('/') || argument.ends_with('\\') ||
                (isNew && extensionOf(path_).empty());
}

bool Destination::isWebPage() const {
    return isFile() && (extensionOf(path_) == ".html" || extensionOf(path_) == ".htm");
}

bool Destination::isAnimation() const { return isFile() && extensionOf(path_) == ".gif"; }

std::string Destination::pathOf(const PictureName& name) const {
    std::string file = isFolder_ ? name.stem + ".png" : std::string(fileNameOf(path_));
    if (name.frame) file = withFrameNumber(std::move(file), *name.frame);
    return joinPath(isFolder_ ? path_ : folderOf(path_), file);
}

void Destination::prepare() const {
    if (isFile()) requireFolderFor(path_);
    std::error_code error;
    if (isFolder_) std::filesystem::create_directories(toNativePath(path_), error);
    if (error) refuseDestination(path_, error);
}

void requireFolderFor(const std::string& path) {
    if (!isFolder(folderOf(path)))
        refuseDestination(path, make_error_code(std::errc::no_such_file_or_directory));
}

}  // namespace matc::tool
