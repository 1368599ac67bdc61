#include "preview/watched_scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>
#include <vector>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "check/context.h"
#include "material/level_file.h"
#include "validate/scene_check.h"

namespace matc::tool {
namespace {

constexpr int kLevelSamples = 4;

std::string describeSceneWith(const std::set<std::string>& materials) {
    constexpr std::size_t kMostNamed = 12;
    if (materials.empty()) return "the scene";
    std::vector<std::string> names(materials.begin(), materials.end());
    if (names.size() > kMostNamed) {
        names.resize(kMostNamed);
        names.push_back(fmt::format("and {} more", materials.size() - kMostNamed));
    }
    return fmt::format("the scene, with the material{} {},", names.size() == 1 ? "" : "s",
                       fmt::join(names, ", "));
}

}  // namespace

bool isSceneOrLevel(std::string_view path) { return isScenePath(path) || isLevelPath(path); }

Project projectOfScene(Project project, const std::string& path) {
    if (isScenePath(path)) project.assets = assetsForScene(project.assets, path);
    return project;
}

void WatchedScene::draw(Renderer& renderer, const RenderTarget& target, const View& view) const {
    if (level) return level->draw(loadedScene.value(), target, view);
    loadedScene->draw(renderer,
                      {.target = target, .time = view.seconds, .batching = view.batching});
}

SceneLoader::SceneLoader(const Project& project, std::string name, PreviewOptions options)
    : project_(project), name_(std::move(name)), options_(std::move(options)) {
    if (isLevelFile(name_) || extensionOf(name_) == ".gpb")
        game_ = gameValuesFor(options_.project, project, name_);
}

WatchedScene SceneLoader::load(Watchdog& watchdog, Renderer& renderer) const {
    SceneLoading loading{.level = levelOptionsOf(project_.checkOptions), .clip = options_.clip};
    if (options_.asEngine)
        loading.engine = releaseOf(project_.assets, project_.checkOptions, levelDialect().dialect);
    std::unique_ptr<LevelPreview> level;
    if (isLevelPath(name_)) {
        level = std::make_unique<LevelPreview>(renderer, project_, options_, game_);
        Diagnostics found = level->prepare(loading);
        if (hasErrors(found))
            return {{std::nullopt, std::move(found)}, {spanOfFile(name_), "the scene"}, nullptr};
    }
    std::set<std::string> materials;
    loading.beforeLoading = [&](const Material& material) {
        watchdog.blame(suspectOf(material));
        const std::string_view file =
            material.span.file ? fileNameOf(material.span.file->name()) : "";
        materials.insert(quote(material.id.empty() ? file : std::string_view(material.id)));
    };
    Checked<LoadedScene> loadedScene = watchdog.watch({spanOfFile(name_), "the scene"}, [&] {
        return loadSceneFile(renderer, project_.assets, name_, loading);
    });
    Suspect suspect{spanOfFile(name_), describeSceneWith(materials)};
    if (loadedScene && level) {
        SceneView& view = loadedScene.value().view;
        view.size = options_.size.value_or(view.size);
        if (!options_.asEngine) view.samples = kLevelSamples;
        watchdog.watch(suspect, [&] { level->adopt(loadedScene.value()); });
    }
    return {std::move(loadedScene), std::move(suspect), std::move(level)};
}

}  // namespace matc::tool
