#include "validate/file_set.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "check/tool_support.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/log.h"
#include "common/progress.h"
#include "material/level_file.h"
#include "material/locate.h"
#include "material/material_file.h"
#include "project/config.h"
#include "scenes/scene_file.h"
#include "validate/scene_check.h"

namespace matc::tool {
namespace {

/// Takes what the other commands take, `FILE#ID` and `stock:NAME`, though a file is checked whole.
std::string fileOfArgument(const std::string& argument, const Projects& projects) {
    if (isFolder(argument)) return absolutePath(argument);
    const auto [url, project] = openInput(projects, argument);
    return std::string(splitUrl(project->assets, url).path);
}

bool isParticleScript(const Assets& assets, const std::string& path, const Diagnostics& found) {
    if (std::ranges::count(found, rules::kNotAMaterial.name, &Diagnostic::rule) == 0) return false;
    const auto document = loadDocument(assets, path);
    return document && foreignFormatOf(*document.value()) == ForeignFormat::Particle3D;
}

}  // namespace

FileSet::FileSet(const ValidateOptions& options, const std::shared_ptr<const FileSystem>& files)
    : showsNotes_(options.notes), projects_(options.project, files), shaders_(projects_) {
    std::vector<std::string> paths;
    for (const std::string& argument : options.paths) {
        std::string path =
            argument == "-" ? absolutePath(options.stdinName) : fileOfArgument(argument, projects_);
        if (isFolder(path)) append(setupProblems_, projects_.configOf(path).diagnostics);
        if (argument == "-" || isStockPath(path)) {
            add(path, true);
        } else {
            paths.push_back(std::move(path));
        }
    }
    const std::set<std::string> named(paths.begin(), paths.end());

    requireExisting(paths);
    const Walk walk = projects_.collectCheckable(paths);
    append(setupProblems_, walk.problems);
    // Only what is asked of `files` can be watched, and a new file shows in its folder's names.
    if (options.watch) {
        for (const std::string& folder : walk.folders) (void)files->list(folder);
    }
    const Assets anywhere({.files = files});
    for (const std::string& path : walk.files) {
        const bool isNamed = named.contains(path);
        if (!isNamed && isScenePath(path) && !looksLikeScene(anywhere, path)) continue;
        if (!isNamed && isGlsl(path)) continue;
        if (!options.forceExclude || !projects_.excludes(path)) add(path, isNamed);
    }
    for (const std::string& path : paths) {
        if (isFolder(path)) shaders_.addFolder(path, walk);
    }
}

void FileSet::add(const std::string& path, bool named) {
    if (named && holdsShaders(path)) return shaders_.addFile(path);
    entries_.push_back({path, named, projects_.of(path)});
    checkers_.add(entries_.back().project);
}

FileSet::Outcome FileSet::check(const Entry& entry) const {
    const Project& project = *entry.project;
    logDebug("checking " + displayPath(entry.path));
    if (entry.path == project.config.file || isMisnamedConfig(entry.path)) return {};
    const Checker& checker = checkers_.of(entry.project);
    Diagnostics found = isScenePath(entry.path) ? checkSceneFile(project.assets, entry.path)
                        : isLevelFile(entry.path)
                            ? checkLevel(checker, project.assets, project.checkOptions, entry.path)
                            : checker.check(entry.path);
    if (!entry.named && isParticleScript(project.assets, entry.path, found)) {
        return {.diagnostics = {}, .skipped = true};
    }
    excuseAbsentEngines(found);
    const bool lacksEngine =
        std::ranges::count(found, rules::kEngineNotFound.name, &Diagnostic::rule) != 0;
    project.config.applySeverities(found);
    return {.diagnostics = std::move(found), .lacksEngine = lacksEngine};
}

Findings FileSet::check() {
    std::vector<Outcome> outcomes(entries_.size());
    {
        Progress progress("checking file", entries_.size());
        parallelFor(entries_.size(), [&](std::size_t index) {
            outcomes[index] = check(entries_[index]);
            progress.advance();
        });
    }

    Findings findings;
    Diagnostics& all = findings.diagnostics = setupProblems_;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        if (outcomes[index].skipped) findings.skipped.push_back(entries_[index].path);
        findings.filesPartlyChecked += outcomes[index].lacksEngine ? 1 : 0;
        std::ranges::move(std::exchange(outcomes[index].diagnostics, {}), std::back_inserter(all));
    }
    std::set<std::string> materialFiles;
    for (const Entry& entry : entries_) materialFiles.insert(entry.path);
    shaders_.check(materialFiles, checkers_, findings);
    append(all, checkers_.configProblems());
    sortAndMerge(all);
    dropRepeatsOfAbsentEngines(all);
    if (!entries_.empty()) findings.firstFile = entries_.front().path;
    if (!showsNotes_) {
        findings.notesHidden =
            std::erase_if(all, [](const Diagnostic& d) { return d.severity == Severity::Note; });
    }
    // A game.config comes along with the materials, as their shaders and images do.
    const auto configs = std::ranges::count_if(
        entries_, [](const Entry& entry) { return !entry.named && isGameConfig(entry.path); });
    findings.filesChecked +=
        entries_.size() - findings.skipped.size() - static_cast<std::size_t>(configs);
    return findings;
}

}  // namespace matc::tool
