#include "project/config.h"

#include <algorithm>

#include "base/paths.h"
#include "project/glob.h"

namespace matc {
namespace {

void appendNames(std::vector<std::string>& names, const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
}

}  // namespace

bool Config::excludes(std::string_view path) const {
    if (exclude.empty() || !isInside(path, folderOf(file))) return false;
    const std::string relative = relativePath(path, folderOf(file));
    return std::ranges::any_of(exclude,
                               [&](const auto& glob) { return matchesGlob(glob, relative); });
}

Supplied Config::suppliedTo(std::string_view path, std::string_view materialId) const {
    Supplied all;
    const std::string relative = relativePath(path, folderOf(file));
    const auto namesIt = [&](const auto& glob) {
        return matchesMaterial(glob, relative, materialId);
    };
    for (const auto& [materials, given] : supplied) {
        if (!materials.empty() && std::ranges::none_of(materials, namesIt)) continue;
        appendNames(all.defines, given.defines);
        appendNames(all.uniforms, given.uniforms);
        appendNames(all.bindings, given.bindings);
    }
    return all;
}

void Config::applySeverities(Diagnostics& found) const {
    std::erase_if(found, [this](const Diagnostic& diagnostic) {
        const auto set = severities.find(diagnostic.rule);
        return set != severities.end() && !set->second;
    });
    for (Diagnostic& diagnostic : found) {
        const auto set = severities.find(diagnostic.rule);
        if (set != severities.end()) diagnostic.severity = *set->second;
    }
}

}  // namespace matc
