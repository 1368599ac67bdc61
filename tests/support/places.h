#pragma once

#include <optional>
#include <string>

namespace matc::test {

/// A path in the checkout.
std::string sourcePath(const std::string& relative);
/// A path in the build folder.
std::string buildPath(const std::string& relative);
/// A path in the `shared` folder beside the checkout; nothing when it is absent.
std::optional<std::string> sharedPath(const std::string& relative);

}  // namespace matc::test
