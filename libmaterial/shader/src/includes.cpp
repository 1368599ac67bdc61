#include "includes.h"

#include <fmt/format.h>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "material/locate.h"
#include "shader/outline.h"

namespace matc::glsl {
namespace {

/// The file of an engine's that its build copies to where an include leads, if there is one.
std::optional<std::string_view> copiedInAt(const Assets& assets, const std::string& includer,
                                           std::string_view path) {
    const std::string place = joinPath(folderOf(includer), path);
    for (const std::string_view file : dialectThat(&DialectInfo::copiesOwnFiles)->ownFiles) {
        if (!place.ends_with(file)) continue;
        for (const std::string& root : assets.options().roots) {
            if (joinPath(root, file) == place) return file;
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string_view> includePathAt(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('<')) return std::nullopt;
    const std::size_t close = text.find_first_of(text.front() == '"' ? "\"\r\n" : ">\r\n", 1);
    if (close == std::string_view::npos || close == 1 || isLineEnd(text[close]))
        return std::nullopt;
    return text.substr(1, close - 1);
}

std::optional<std::string> findInclude(const Assets& assets, const std::string& includer,
                                       std::string_view path, bool searchesShaderFolders,
                                       std::vector<std::string>& tried) {
    const auto exists = [&](const std::string& folder) {
        const auto name = findAsSaved(assets.files(), folder, path);
        tried.push_back(name ? *name : resolvePath(assets.files(), folder, path));
        return name.has_value();
    };
    std::vector<std::string> folders{folderOf(includer)};
    if (exists(folders.front())) return tried.back();
    if (searchesShaderFolders) {
        for (const std::string& folder : shaderFolders(assets)) {
            if (exists(folders.emplace_back(folder))) return tried.back();
        }
    }
    if (const auto copied = copiedInAt(assets, includer, path)) {
        for (const std::string& root : assets.options().roots) {
            if (assets.files().revision(tried.emplace_back(joinPath(root, *copied))))
                return tried.back();
        }
    }
    for (const std::string& folder : folders) {
        if (auto name = findIgnoringCase(assets.files(), folder, path)) {
            return tried.emplace_back(std::move(*name));
        }
    }
    return std::nullopt;
}

Diagnostic missingInclude(const Assets& assets, const Span& path, bool searchesShaderFolders) {
    const auto absent =
        searchesShaderFolders
            ? absentEngine(assets, *dialectThat(&DialectInfo::namesCompiledShaders), path.text(),
                           path)
            : absentEngine(assets, *dialectThat(&DialectInfo::copiesOwnFiles),
                           copiedInAt(assets, path.file->name(), path.text()).value_or(""), path);
    if (absent) return *absent;
    Diagnostic error =
        makeDiagnostic(rules::kMissingFile, path,
                       fmt::format("cannot find the included file {}", quote(path.text())),
                       "an include is relative to the file that has it");
    const std::vector<std::string> neighbours = assets.files().list(
        folderOf(resolvePath(assets.files(), folderOf(path.file->name()), path.text())));
    const std::vector<std::string_view> names{neighbours.begin(), neighbours.end()};
    suggestNearest(error, spanOf(path.file, fileNameOf(path.text())), names);
    return error;
}

}  // namespace matc::glsl
