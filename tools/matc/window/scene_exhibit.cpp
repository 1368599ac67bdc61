#include "window/scene_exhibit.h"

#include <algorithm>

#include "preview/watched_scene.h"
#include "scenes/scene_file.h"
#include "validate/scene_check.h"

namespace matc::tool {
namespace {

Project projectOfScene(Project project, const std::string& path) {
    project.assets = assetsForScene(project.assets, path);
    return project;
}

}  // namespace

SceneExhibit::SceneExhibit(const std::string& path, const Project& project,
                           const RendererOptions& gl, Watchdog& watchdog)
    : Exhibit(path, projectOfScene(project, path), gl, watchdog),
      suspect_{spanOfFile(path), "the scene"} {
    load();
}

void SceneExhibit::load() {
    watched([this] { renderer().reloadChanged(); });
    WatchedScene scene = loadWatchedScene(watchdog(), renderer(), assets(), path());
    Diagnostics found = scene.loadedScene.diagnostics();
    append(found, renderer().takeDiagnostics());
    if (scene.loadedScene) {
        loadedScene_ = std::move(scene.loadedScene.value());
        suspect_ = std::move(scene.suspect);
        animated_ = changesWithTime();
    }
    // The renderer reports a file that has been spoilt only once.
    if (!hasErrors(found) && isStale()) append(found, checkSceneFile(assets(), path()));
    const bool stale = loadedScene_ && hasErrors(found);
    setDiagnostics(std::move(found), stale);
    redraw();
}

/// By trying, so that a still scene costs nothing to look at.
bool SceneExhibit::changesWithTime() {
    const RenderTarget target = renderer().makeTarget({.width = 256, .height = 256}).value();
    const auto pictureAt = [&](double seconds) {
        return watched([&] {
            loadedScene_->draw(renderer(), {.target = target, .time = seconds});
            return renderer().readPixels(target);
        });
    };
    const Pixels first = pictureAt(0);
    return pictureAt(0.37) != first || pictureAt(2.9) != first;
}

Statistics SceneExhibit::draw(const RenderTarget& target, const View& view) {
    (void)renderer().takeStatistics();
    if (loadedScene_)
        loadedScene_->draw(renderer(),
                           {.target = target, .time = view.seconds, .batching = view.batching});
    return renderer().takeStatistics();
}

glm::ivec2 SceneExhibit::fit(glm::ivec2 room) const {
    if (!loadedScene_) return room;
    const glm::vec2 size = loadedScene_->view.size;
    const glm::vec2 scales = glm::vec2(room) / size;
    return size * std::min(scales.x, scales.y);
}

}  // namespace matc::tool
