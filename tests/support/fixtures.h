#pragma once

#include <map>
#include <string>
#include <vector>

#include "matc/material/assets.h"

namespace matc::test {

using FileMap = std::map<std::string, std::string>;

/// Assets over these files alone.
Assets assetsOf(const FileMap& files, AssetsOptions options = {});

/// `rule:line` for each diagnostic.
std::vector<std::string> rulesAndLines(const std::vector<Diagnostic>& diagnostics);

/// One diagnostic a line, for a failed test to print.
std::string describe(const std::vector<Diagnostic>& diagnostics);

}  // namespace matc::test
