#include "support/places.h"

#include <filesystem>

#include "base/paths.h"

namespace matc::test {
namespace {

/// Under Wine, a folder of the machine that built the tests gains a drive's letter.
std::string withDrive(const char* folder) {
    return fromNativePath(std::filesystem::absolute(toNativePath(folder)));
}

}  // namespace

std::string sourcePath(const std::string& relative) {
    return withDrive(MATC_SOURCE_DIR) + "/" + relative;
}

std::string buildPath(const std::string& relative) {
    return withDrive(MATC_BINARY_DIR) + "/" + relative;
}

std::optional<std::string> sharedPath(const std::string& relative) {
    std::string path = sourcePath("../shared/" + relative);
    if (!std::filesystem::exists(path)) return std::nullopt;
    return path;
}

}  // namespace matc::test
