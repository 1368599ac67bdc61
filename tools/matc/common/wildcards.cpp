#include "common/wildcards.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "matc/material/file_system.h"
#include "project/glob.h"

namespace matc::tool {
namespace {

bool hasWildcard(std::string_view text) { return text.find_first_of("*?") != text.npos; }

/// Adds what exists of `path`, whose first `known` bytes hold no pattern.
void addMatches(const FileSystem& files, const std::string& path, std::size_t known,
                std::vector<std::string>& matches) {
    const std::size_t wildcard = path.find_first_of("*?", known);
    if (wildcard == std::string::npos) {
        if (files.revision(path) || isFolder(path)) matches.push_back(path);
        return;
    }
    const std::size_t start = path.find_last_of("/\\", wildcard) + 1;
    const std::size_t end = std::min(path.find_first_of("/\\", wildcard), path.size());
    const std::string folder = path.substr(0, start);
    const std::string pattern = toLower(path.substr(start, end - start));
    for (std::string name : files.list(folder.empty() ? "." : folder)) {
        if (name.ends_with('/')) name.pop_back();
        if (name.starts_with('.') && !pattern.starts_with('.')) continue;
        if (!matchesWildcards(pattern, toLower(name))) continue;
        name.insert(0, folder);
        addMatches(files, name + path.substr(end), name.size(), matches);
    }
}

}  // namespace

std::vector<std::string> expandWildcards(const std::vector<std::string>& arguments) {
    const auto files = diskFiles();
    std::vector<std::string> paths;
    for (const std::string& argument : arguments) {
        const std::size_t before = paths.size();
        if (hasWildcard(argument)) {
            addMatches(*files, argument, argument.size(), paths);
            if (paths.size() == before) addMatches(*files, argument, 0, paths);
        }
        if (paths.size() == before) paths.push_back(argument);
    }
    return paths;
}

std::string expandWildcardsToOne(const std::string& argument) {
    std::vector<std::string> paths = expandWildcards({argument});
    if (paths.size() > 1) {
        throw ToolError(fmt::format("{} matches {} names, and this command takes one",
                                    quote(argument), paths.size()));
    }
    return std::move(paths.front());
}

}  // namespace matc::tool
