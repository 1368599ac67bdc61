#include "preview/watched_scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <set>
#include <utility>
#include <vector>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "check/context.h"
#include "material/as_engine.h"
#include "material/level_file.h"
#include "preview/flight.h"
#include "preview/origin.h"
#include "render/lens.h"
#include "validate/scene_check.h"

namespace matc::tool {
namespace {

constexpr int kLevelSamples = 4;

void chooseEngine(const Project& project, const std::string& name, SceneLoading& loading) {
    const Dialect target = project.assets.options().target.value_or(Dialect::Native);
    const bool isProjects = !isLevelPath(name) && infoOf(target).isEngine();
    loading.engine = releaseOf(project.assets, project.checkOptions,
                               isProjects ? target : levelDialect().dialect);
    loading.engineIsTarget = isProjects || isLevelPath(name);
}

/// Where the engine takes the lines of a level's own file otherwise than they are drawn.
Diagnostics misreadingsOfLevel(const Project& project, const std::string& name) {
    Diagnostics found = Checker(project.assets, project.checkOptions).check(name);
    std::erase_if(found, [](const Diagnostic& one) {
        return std::ranges::count(rules::kEngineRules, one.rule, &Rule::name) == 0;
    });
    for (Diagnostic& one : found) {
        if (one.endsGame) sayThatGameEnds(one);
    }
    return found;
}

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

PassOrigin originInScene(const LoadedScene& scene, const Node& node, std::size_t pass) {
    const auto wearer = std::ranges::find_if(scene.wearers, [&](const Wearer& one) {
        return node == static_cast<const Node&>(one.node);
    });
    PassOrigin origin{.description = "a built-in material"};
    if (wearer == scene.wearers.end()) return origin;
    if (const MaterialUse* use = wearer->use) {
        const std::vector<Technique>& techniques = use->material.techniques;
        const Technique* named = use->options.technique.empty()
                                     ? nullptr
                                     : use->material.findTechnique(use->options.technique);
        const std::size_t technique = named != nullptr ? named - techniques.data() : 0;
        if (technique < techniques.size() && pass < techniques[technique].passes.size())
            origin = originOfPass(use->material, technique, pass);
        origin.isOnSprite = use->isOnSprite;
    }
    origin.description += wearer->name.empty() ? fmt::format(" on node #{}", wearer->number + 1)
                                               : " on node " + quote(wearer->name);
    return origin;
}

/// Sprites are left out: beside a model, they are measured in pixels.
float reachOfScene(const LoadedScene& scene) {
    float reach = 1;
    for (const SceneCamera& camera : scene.view.cameras) {
        if (camera.projection != SceneCamera::Projection::Pixels)
            reach = std::max(reach, glm::distance(camera.position, camera.target));
    }
    for (const PlacedLevel& placed : scene.levels) {
        const float scale = glm::length(glm::vec3(placed.instance.root().nodeToWorld()[0]));
        reach = std::max(reach, placed.instance.bounds().radius * scale);
    }
    return reach;
}

}  // namespace

bool isSceneOrLevel(std::string_view path) { return isScenePath(path) || isLevelPath(path); }

Project projectOfScene(Project project, const std::string& path) {
    if (isScenePath(path)) project.assets = assetsForScene(project.assets, path);
    return project;
}

Statistics WatchedScene::draw(Renderer& renderer, const RenderTarget& target,
                              const View& view) const {
    return drawInView(subject(renderer), target, view);
}

void WatchedScene::play(const std::string& clip) {
    for (PlacedLevel& placed : loadedScene.value().levels) {
        if (!clip.empty() && !placed.level->model.findClip(clip)) continue;
        placed.clip = clip;
        placed.clipSeconds = 0;
        clip.empty() ? placed.instance.stop() : placed.instance.play(clip);
    }
}

Subject WatchedScene::subject(Renderer& renderer) const {
    const auto drawInColor = [this, &renderer](const RenderTarget& target, const View& view) {
        (void)renderer.takeStatistics();
        if (view.swept) {
            const UniformValue value(std::span(view.swept->numbers));
            for (const Wearer& wearer : loadedScene->wearers)
                wearer.node.setUniform(view.swept->key, value);
            for (const SceneFilter& filter : loadedScene->filters)
                filter.node.setFilterUniform(filter.index, view.swept->key, value);
        }
        if (level) {
            level->draw(loadedScene.value(), target, view);
        } else {
            const glm::vec2 size{target.width(), target.height()};
            loadedScene->draw(renderer,
                              {.target = target, .time = view.seconds, .batching = view.batching},
                              view.flight ? std::optional(camera(size, view)) : std::nullopt);
        }
        return renderer.takeStatistics();
    };
    return {renderer, drawInColor, [this](std::uint32_t node, std::size_t pass) {
                return originInScene(loadedScene.value(), nodeOfDraw(loadedScene->scene, node),
                                     pass);
            }};
}

Camera WatchedScene::camera(glm::vec2 size, const View& view) const {
    if (level) return level->cameraFor(loadedScene.value(), size, view);
    const Camera own = loadedScene->mainCamera(size, view.seconds);
    return view.flight ? flown(own, *view.flight, reach) : own;
}

SceneLoader::SceneLoader(const Project& project, std::string name, PreviewOptions options)
    : project_(project), name_(std::move(name)), options_(std::move(options)) {
    if (isLevelFile(name_) || extensionOf(name_) == ".gpb")
        game_ = GameScans(options_.project).ofLevel(project, name_);
}

WatchedScene SceneLoader::load(Watchdog& watchdog, Renderer& renderer) const {
    SceneLoading loading{.level = levelOptionsOf(project_.checkOptions), .clip = options_.clip};
    if (options_.asEngine) chooseEngine(project_, name_, loading);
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
        const std::string file(fileNameOf(originOf(material)));
        materials.insert(quote(material.id.empty() ? file : material.id));
    };
    Checked<LoadedScene> loadedScene = watchdog.watch({spanOfFile(name_), "the scene"}, [&] {
        return loadSceneFile(renderer, project_.assets, name_, loading);
    });
    if (loadedScene && options_.asEngine && isLevelFile(name_)) {
        Diagnostics found = misreadingsOfLevel(project_, name_);
        append(found, loadedScene.diagnostics());
        loadedScene = {std::move(loadedScene).value(), std::move(found)};
    }
    Suspect suspect{spanOfFile(name_), describeSceneWith(materials)};
    if (loadedScene && level) {
        SceneView& view = loadedScene.value().view;
        view.size = options_.size.value_or(view.size);
        if (!options_.asEngine) view.samples = kLevelSamples;
        watchdog.watch(suspect, [&] { level->adopt(loadedScene.value()); });
    }
    float reach = 1;
    if (loadedScene) reach = level ? level->radius() : reachOfScene(loadedScene.value());
    return {std::move(loadedScene), std::move(suspect), std::move(level), reach};
}

}  // namespace matc::tool
