#include "window/scene_exhibit.h"

#include <algorithm>

#include "preview/watched_scene.h"
#include "scenes/scene_file.h"
#include "validate/scene_check.h"

namespace matc::tool {

SceneExhibit::SceneExhibit(const std::string& path, const Project& project,
                           const PreviewOptions& options, const RendererOptions& gl,
                           Watchdog& watchdog)
    : Exhibit(path, projectOfScene(project, path), gl, watchdog),
      loader_(this->project(), path, options),
      suspect_{spanOfFile(path), "the scene"} {
    load();
}

void SceneExhibit::load() {
    watched([this] { renderer().reloadChanged(); });
    WatchedScene scene = loader_.load(watchdog(), renderer());
    Diagnostics found = scene.loadedScene.diagnostics();
    // A level's materials are loaded anew, and report for themselves.
    const Diagnostics ofReloading = renderer().takeDiagnostics();
    const bool isLevel = isLevelPath(path());
    if (!isLevel) append(found, ofReloading);
    const bool isFresh = static_cast<bool>(scene.loadedScene);
    if (isFresh) {
        suspect_ = scene.suspect;
        scene_.emplace(std::move(scene));
        animated_ = changesWithTime();
    }
    // The renderer reports a file that has been spoilt only once.
    if (!isLevel && !hasErrors(found) && isStale()) append(found, checkSceneFile(assets(), path()));
    const bool stale = scene_ && (isLevel ? !isFresh : hasErrors(found));
    setDiagnostics(std::move(found), stale);
    redraw();
}

/// By trying, so that a still scene costs nothing to look at.
bool SceneExhibit::changesWithTime() {
    const RenderTarget target = renderer().makeTarget({.width = 256, .height = 256}).value();
    const auto pictureAt = [&](double seconds) {
        return watched([&] {
            scene_->draw(renderer(), target, {.seconds = seconds});
            return renderer().readPixels(target);
        });
    };
    const Pixels first = pictureAt(0);
    return pictureAt(0.37) != first || pictureAt(2.9) != first;
}

Statistics SceneExhibit::draw(const RenderTarget& target, const View& view) {
    (void)renderer().takeStatistics();
    if (scene_) scene_->draw(renderer(), target, view);
    return renderer().takeStatistics();
}

glm::ivec2 SceneExhibit::fit(glm::ivec2 room) const {
    if (!scene_ || scene_->level) return room;
    const glm::vec2 size = scene_->loadedScene->view.size;
    const glm::vec2 scales = glm::vec2(room) / size;
    return size * std::min(scales.x, scales.y);
}

}  // namespace matc::tool
