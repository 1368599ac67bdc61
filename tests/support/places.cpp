#include "support/places.h"

#include <filesystem>

namespace matc::test {

std::string sourcePath(const std::string& relative) { return MATC_SOURCE_DIR "/" + relative; }

std::string buildPath(const std::string& relative) { return MATC_BINARY_DIR "/" + relative; }

std::optional<std::string> sharedPath(const std::string& relative) {
    std::string path = sourcePath("../shared/" + relative);
    if (!std::filesystem::exists(path)) return std::nullopt;
    return path;
}

}  // namespace matc::test
