#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "game_layout.h"
#include "inference.h"
#include "project/uses.h"
#include "uses/exact_uses.h"
#include "uses/guesses.h"
#include "uses/written_paths.h"

namespace matc {
namespace {

// A folder that was taken for a project may be a home folder, which must not be read whole.
constexpr std::size_t kMaxIndexedEntries = 200'000;

bool liesInEngine(const Projects& projects, const std::string& folder) {
    return isGamePlayEngine(projects.files(), folder) ||
           std::ranges::any_of(ancestorsOf(folder), [&](const std::string& above) {
               return projects.layout().kindOf(above) == GameLayout::Kind::Engine;
           });
}

/// All the files of a scope, with those under its roots and sources elsewhere. What matc.yaml
/// excludes among the resources is there too, since the game still loads it.
std::optional<std::vector<std::string>> filesOfScope(const Projects& projects,
                                                     const ShaderScope& scope,
                                                     std::vector<RelatedPlace>& unread) {
    const ProjectPtr project = projects.of(scope.folder);
    const std::vector<std::string>& roots = project->assets.options().roots;
    std::vector<std::string> folders = project->config.sources;
    folders.push_back(scope.folder);
    for (const std::string& root : roots) {
        if (!isInside(scope.folder, root) && !liesInEngine(projects, root)) folders.push_back(root);
    }
    std::erase_if(folders, [](const std::string& folder) { return !isFolder(folder); });
    const auto skip = [&](const std::string& path) {
        const bool isResource = std::ranges::any_of(roots, [&](const std::string& root) {
            return isInside(path, root == scope.folder ? joinPath(root, "res") : root);
        });
        return scope.isShallow || !projects.layout().isGamesOwn(path) ||
               (!isResource && projects.excludes(path)) ||
               projects.layout().kindOf(path) == GameLayout::Kind::Game;
    };
    const Walk walk = walkPaths(folders, {.skip = skip, .maxEntries = kMaxIndexedEntries});
    for (const Diagnostic& problem : walk.problems)
        unread.push_back({problem.span, problem.message});
    std::vector<std::string> files;
    std::size_t entries = 0;
    for (const std::string& folder : walk.folders) {
        for (const std::string& name : projects.files().list(folder)) {
            if (++entries > kMaxIndexedEntries) return std::nullopt;
            if (!name.ends_with('/') && !name.starts_with('.'))
                files.push_back(joinPath(folder, name));
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> rootsOfIndexed(const Projects& projects, const IndexedGame& game) {
    std::vector<std::string> roots = projects.of(game.scope.folder)->assets.options().roots;
    for (const IndexedMaterials& materials : game.materials)
        addNewRoots(roots, materials.project->assets.options().roots);
    // A script project runs from the folder that holds `res` and `src`.
    for (const std::string& root : std::vector(roots)) {
        if (fileNameOf(root) == "res") addNewRoots(roots, {folderOf(root)});
    }
    return roots;
}

/// Icons, launch screens, screenshots and artwork are named by systems and people.
bool isShippedImage(const Projects& projects, const IndexedGame& game, const std::string& image) {
    const std::string way = '/' + toLower(relativePath(image, game.scope.folder));
    if (way.find("/proj.") != std::string::npos || way.find(".xcassets/") != std::string::npos)
        return false;
    for (const std::string& above : ancestorsOf(folderOf(image))) {
        if (fileNameOf(above) == "res" &&
            hasFile(projects.files(), folderOf(above), "AndroidManifest.xml"))
            return false;
    }
    if (!projects.layout().gameOf(game.scope.folder)) return true;
    const AssetsOptions& options = projects.of(game.scope.folder)->assets.options();
    const std::string_view shipped = infoOf(options.target.value_or(Dialect::Native)).shippedFolder;
    return std::ranges::any_of(options.roots, [&](const std::string& root) {
        return isInside(image, joinPath(root, shipped));
    });
}

FileFindings surveyIndexed(const Projects& projects, const IndexedGame& game) {
    const FileTable table(game.files, game.roots);
    std::vector<FileFindings> each(game.files.size());
    parallelFor(each.size(), [&](std::size_t index) {
        each[index] = findNamesIn(projects.files(), game.files[index], table);
    });
    FileFindings all;
    for (FileFindings& found : each) {
        std::ranges::move(found.uses, std::back_inserter(all.uses));
        std::ranges::move(found.clues, std::back_inserter(all.clues));
        std::ranges::move(found.unread, std::back_inserter(all.unread));
        std::ranges::move(found.blindSpots, std::back_inserter(all.blindSpots));
    }
    const bool hasCode = std::ranges::count(game.files, FileRole::Code, roleOf) != 0;
    if (!hasCode) {
        all.blindSpots.push_back({spanOfFile(game.scope.folder),
                                  "no code is here, so what the game loads itself is not known; "
                                  "list its folders under 'sources' in matc.yaml"});
    }
    addExactUses(projects, game, table, all);
    addGuesses(table, game.scope.folder, hasCode, all);
    return all;
}

auto orderOfUse(const FileUse& use) {
    return std::tie(use.file, use.way, use.user(), use.span.begin, use.material);
}

}  // namespace

Checked<UseIndex> UseIndex::make(const Projects& projects, const std::string& path,
                                 const std::string& top) {
    UseIndex index(projects);
    const ShaderScope outer = scopeOf(projects, path, top);
    index.folder_ = outer.folder;
    const auto skip = [&](const std::string& folder) {
        return outer.isShallow || projects.skipsInWalks(folder);
    };
    std::set<ShaderScope> scopes = scopesIn(
        projects, walkFolder(outer.folder, {.skip = skip, .maxEntries = kMaxIndexedEntries}),
        outer.folder);
    std::erase_if(scopes,
                  [&](const ShaderScope& scope) { return isInside(outer.folder, scope.folder); });
    scopes.insert(outer);

    for (const ShaderScope& scope : scopes) {
        auto files = filesOfScope(projects, scope, index.unread_);
        if (!files) {
            return makeDiagnostic(
                rules::kLimit, spanOfFile(scope.folder),
                fmt::format("{} has more than {} files; run matc in the game's own folder",
                            quote(displayPath(scope.folder)), kMaxIndexedEntries));
        }
        IndexedGame& game =
            index.games_.emplace_back(IndexedGame{scope, std::move(*files), {}, {projects, scope}});
        for (const std::string& file : game.files) {
            if (auto materials = readIndexedMaterials(projects, file))
                game.materials.push_back(std::move(*materials));
            const FileRole role = roleOf(file);
            if ((role == FileRole::Shader ||
                 (role == FileRole::Image && isShippedImage(projects, game, file))) &&
                !projects.excludes(file))
                index.judged_.push_back(file);
        }
        game.roots = rootsOfIndexed(projects, game);
        FileFindings found = surveyIndexed(projects, game);
        std::ranges::move(found.unread, std::back_inserter(index.unread_));
        std::ranges::move(found.uses, std::back_inserter(index.uses_));
        std::ranges::move(found.blindSpots, std::back_inserter(index.blindSpots_));
    }
    index.blindSpots_.insert(index.blindSpots_.begin(), index.unread_.begin(), index.unread_.end());
    std::ranges::sort(index.judged_);
    index.judged_.erase(std::unique(index.judged_.begin(), index.judged_.end()),
                        index.judged_.end());
    std::ranges::stable_sort(index.uses_, {}, orderOfUse);
    const auto repeats = std::ranges::unique(index.uses_, {}, orderOfUse);
    index.uses_.erase(repeats.begin(), repeats.end());
    return index;
}

bool UseIndex::owns(const std::string& file) const {
    return std::ranges::any_of(games_, [&](const IndexedGame& game) {
        return std::ranges::binary_search(game.files, file);
    });
}

std::span<const FileUse> UseIndex::usesOf(const std::string& file) const {
    const auto found = std::ranges::equal_range(uses_, file, {}, &FileUse::file);
    return {found.begin(), found.end()};
}

std::vector<UnnamedFile> UseIndex::unnamed() const {
    std::map<std::string, UnnamedFile> found;
    // Each round may find the includes of the shaders that the last one found.
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (const std::string& file : judged_) {
            const auto uses = usesOf(file);
            const auto live = std::ranges::find_if(uses, [&](const FileUse& use) {
                const auto user = found.find(use.user());
                return !use.isSure() || user == found.end() || user->second.mayBeUsed();
            });
            if (live != uses.end() && live->isSure()) continue;
            const FileUse* hint = live != uses.end() ? &*live
                                  : uses.empty()     ? nullptr
                                                     : uses.data();
            hasGrown |= found.try_emplace(file, UnnamedFile{file, hint}).second;
        }
    }
    std::vector<UnnamedFile> all;
    all.reserve(found.size());
    for (auto& [file, unnamed] : found) all.push_back(std::move(unnamed));
    return all;
}

}  // namespace matc
