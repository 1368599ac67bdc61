#include "project/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <utility>

#include "base/paths.h"
#include "base/report.h"
#include "code/source_questions.h"
#include "game_layout.h"
#include "inference.h"
#include "material/locate.h"
#include "project/glob.h"
#include "project/shaders.h"
#include "shader/loose.h"
#include "unused_config.h"

namespace matc {
namespace {

constexpr std::size_t kMaxSampledFiles = 16;

template <class T>
std::optional<T> firstSet(const std::optional<T>& first, const std::optional<T>& second) {
    return first ? first : second;
}

/// The marks of cocos2d-js, whose games have their resources in `res`.
bool isWebGame(const Project& project) {
    const FileSystem& files = project.assets.files();
    const auto hasMarks = [&](const std::string& folder) {
        return hasFile(files, folder, "index.html") && hasFile(files, folder, "project.json");
    };
    return hasMarks(project.folder) || hasMarks(folderOf(project.folder));
}

CheckOptions checkOptionsOf(const Project& project, bool mobile) {
    CheckOptions options{.mobile = mobile};
    options.web = project.config.web.value_or(isWebGame(project));
    if (!project.config.file.empty()) {
        options.supplied = [config = project.config](const auto& file, const auto& materialId) {
            return config.suppliedTo(file, materialId);
        };
    }
    return options;
}

}  // namespace

std::optional<Project::GivenShader> Project::vertexShaderFor(const std::string& shader) const {
    const auto found = [&](const std::string& name, const std::string& folder) {
        if (isBuiltInVertexShader(name) && !assets.find(name)) return name;
        const std::string path = absolutePath(name, folder);
        return assets.files().revision(path) ? path : assets.find(name).value_or(path);
    };
    if (!givenVertexShader.empty()) return {{found(givenVertexShader, {}), "--vertex says so"}};
    for (const auto& [pattern, vertex] : config.vertexShaders) {
        const std::string top = folderOf(config.file);
        if (matchesGlob(pattern, relativePath(shader, top))) {
            return {{found(vertex, top), displayPath(config.file) + " says so"}};
        }
    }
    return std::nullopt;
}

struct Projects::State {
    State(ProjectOptions givenOptions, std::shared_ptr<const FileSystem> givenFiles, Walks walks)
        : options(std::move(givenOptions)),
          files(std::move(givenFiles)),
          walked(walks == Walks::OfFiles ? files.get() : nullptr),
          layout(*files) {}

    ProjectOptions options;
    std::shared_ptr<const FileSystem> files;
    const FileSystem* walked;  ///< For WalkOptions::files.
    GameLayout layout;
    std::mutex mutex;
    const Config noConfig{};
    std::map<std::string, Config> configs;
    std::map<std::string, const Config*> configsByFolder;
    /// By folder; by file where the folder has no materials to go by.
    std::map<std::string, ProjectPtr> byPlace;
    std::map<std::pair<const Config*, std::vector<std::string>>, ProjectPtr> byConfigAndRoots;

    const Config& configOf(const std::string& folder) {
        const Config*& known = configsByFolder[folder];
        if (known != nullptr) return *known;
        const std::string path = joinPath(folder, kConfigName);
        if (files->revision(path)) {
            known = &(configs[path] = readConfig(*files, path));
        } else {
            known = folderOf(folder) == folder ? &noConfig : &configOf(folderOf(folder));
        }
        if (Diagnostics misnamed = findMisnamedConfigs(*files, folder); !misnamed.empty()) {
            Config& config = configs[path] = Config(*known);
            config.applySeverities(misnamed);
            append(config.diagnostics, misnamed);
            known = &config;
        }
        return *known;
    }

    ProjectPtr projectOf(const std::string& path) {
        const std::string folder = isFolderIn(walked, path) ? path : folderOf(path);
        for (const std::string& place : {folder, path}) {
            if (const auto known = byPlace.find(place); known != byPlace.end())
                return known->second;
        }
        std::vector<std::string> samples = materialsIn(folder);
        ProjectPtr& project = byPlace[samples.empty() ? path : folder];
        if (samples.empty()) samples = {path};

        const Config& config = configOf(folder);
        InferredRoots roots = rootsOf(config, folder, samples);
        ProjectPtr& shared = byConfigAndRoots[{&config, roots.roots}];
        if (!shared) shared = makeProject(config, std::move(roots));
        return project = shared;
    }

    [[nodiscard]] std::vector<std::string> materialsIn(const std::string& folder) const {
        std::vector<std::string> materials;
        for (const std::string& name : files->list(folder)) {
            if (materials.size() == kMaxSampledFiles) break;
            if (extensionOf(name) == ".material") materials.push_back(joinPath(folder, name));
        }
        return materials;
    }

    /// Shaders and code name no paths that would show a root.
    [[nodiscard]] InferredRoots inferredRootsOf(const std::string& folder,
                                                const std::vector<std::string>& samples) const {
        const std::string& sample = samples.front();
        if (sample != folder && !holdsShaders(sample)) {
            return inferRoots(*files, folder, samples);
        }
        const auto game = layout.gameOf(folder);
        return game ? rootsOfGame(*files, *game) : inferRoots(*files, folder, {});
    }

    /// Roots that are only there for their shaders add to the next source of roots.
    [[nodiscard]] InferredRoots rootsOf(const Config& config, const std::string& folder,
                                        const std::vector<std::string>& samples) const {
        const auto onlyShaders = [&](const std::vector<std::string>& roots) {
            return std::ranges::all_of(roots, [&](const std::string& root) {
                return root != folder && isShaderRoot(*files, root);
            });
        };
        InferredRoots found;
        if (onlyShaders(options.roots)) {
            if (onlyShaders(config.options.roots)) found = inferredRootsOf(folder, samples);
            // An engine that the user names beats one that was found.
            const auto isEngine = [&](const std::string& root) {
                return isGamePlayEngine(*files, root);
            };
            if (found.roots.size() > 1 && (std::ranges::any_of(options.roots, isEngine) ||
                                           std::ranges::any_of(config.options.roots, isEngine))) {
                found.roots.erase(
                    std::remove_if(found.roots.begin() + 1, found.roots.end(), isEngine),
                    found.roots.end());
            }
            addNewRoots(found.roots, config.options.roots);
        }
        addNewRoots(found.roots, options.roots);
        addNewRoots(found.roots, shaderRootsBeside(*files, found.roots.front()));
        addNewRoots(found.roots, gamePlayRootsFor(*files, found.roots));
        return found;
    }

    [[nodiscard]] ProjectPtr makeProject(const Config& config, InferredRoots roots) const {
        auto project = std::make_shared<Project>();
        project->config = config;
        project->folder =
            config.file.empty() ? gameFolderOf(roots.roots[0]) : folderOf(config.file);
        project->rootsReason = std::move(roots.reason);
        // Nobody has said what the game ships, so nothing is known to lie outside it.
        if (roots.isGuess)
            project->config.severities.emplace(rules::kOutsideRoot.name, std::nullopt);

        auto target = firstSet(options.target, config.options.target);
        if (const auto inferred = target ? std::nullopt : inferTarget(*files, roots.roots[0])) {
            target = inferred->target;
            project->targetReason = "from " + displayPath(inferred->evidence);
        }
        project->assets = Assets({.roots = std::move(roots.roots),
                                  .files = files,
                                  .dialect = firstSet(options.dialect, config.options.dialect),
                                  .target = target});
        project->checkOptions = checkOptionsOf(
            *project, firstSet(options.mobile, config.options.mobile).value_or(true));
        project->givenVertexShader = options.vertex;
        code::answerFromSource(*project, walked);
        if (target) findVersion(*target, *project);
        return project;
    }

    /// The engine's checkout is around the game, or around a further root.
    void findVersion(Dialect target, Project& project) const {
        std::string& version = project.checkOptions.engineVersion;
        if (project.config.options.target.value_or(target) == target) {
            version = project.config.engineVersion;
        }
        for (const std::string& root : project.assets.options().roots) {
            if (!version.empty()) return;
            if (const auto inferred = inferVersion(*files, root, target)) {
                version = inferred->version;
                project.versionReason = "from " + displayPath(inferred->evidence);
            }
        }
    }
};

Projects::Projects(ProjectOptions options, std::shared_ptr<const FileSystem> files, Walks walks) {
    for (std::string& root : options.roots) root = absolutePath(root);
    state_ =
        std::make_shared<State>(std::move(options), withStringShaders(std::move(files)), walks);
}

ProjectPtr Projects::of(std::string_view path) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->projectOf(absolutePath(isStockPath(path) ? "." : path));
}

const FileSystem& Projects::files() const { return *state_->files; }

bool Projects::isFolder(const std::string& path) const { return isFolderIn(state_->walked, path); }

Walk Projects::walk(const std::vector<std::string>& paths, WalkOptions options) const {
    options.files = state_->walked;
    return walkPaths(paths, options);
}

const GameLayout& Projects::layout() const { return state_->layout; }

const Config& Projects::configOf(const std::string& folder) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->configOf(folder);
}

bool Projects::excludes(const std::string& path) const {
    return configOf(folderOf(path)).excludes(path);
}

bool Projects::skipsInWalks(const std::string& path) const {
    return excludes(path) || (isFolder(path) && !layout().isGamesOwn(path));
}

Walk Projects::collectMaterials(const std::vector<std::string>& paths) const {
    return walk(paths, {.extensions = {".material"},
                        .skip = [this](const std::string& path) { return skipsInWalks(path); }});
}

Walk Projects::collectCheckable(const std::vector<std::string>& paths) const {
    const auto skip = [this](const std::string& path) {
        if (extensionOf(path) == ".config" && !isGameConfig(path) && !isFolder(path)) return true;
        return skipsInWalks(path);
    };
    WalkOptions options{.extensions = {".material", ".scene", ".terrain", ".animation", ".config",
                                       ".yaml", ".yml", ".json"},
                        .skip = skip};
    options.extensions.insert(options.extensions.end(), kGlslExtensions.begin(),
                              kGlslExtensions.end());
    return walk(paths, std::move(options));
}

std::optional<Projects::Input> Projects::find(std::string_view url) const {
    if (isStockPath(url)) return Input{std::string(url), of(url)};
    // A name that holds a `#` itself wins over the split.
    const std::array ends{url.size(), std::min(url.rfind('#'), url.size())};
    for (const std::size_t end : ends) {
        const std::string path = absolutePath(url.substr(0, end));
        if (end > 0 && (state_->files->revision(path) || isFolder(path))) {
            return Input{path + std::string(url.substr(end)), of(path)};
        }
    }
    for (const std::size_t end : ends) {
        if (const auto path = of(".")->assets.find(url.substr(0, end))) {
            return Input{*path + std::string(url.substr(end)), of(*path)};
        }
    }
    return std::nullopt;
}

}  // namespace matc
