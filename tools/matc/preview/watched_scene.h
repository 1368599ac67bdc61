#pragma once

#include <memory>
#include <optional>
#include <string>

#include "preview/level_preview.h"
#include "preview/views.h"
#include "preview/watchdog.h"
#include "scenes/scene_file.h"

namespace matc::tool {

/// A scene file, a level or a model.
[[nodiscard]] bool isSceneOrLevel(std::string_view path);

/// The same project, with the assets that such a file is read by.
[[nodiscard]] Project projectOfScene(Project project, const std::string& path);

struct WatchedScene {
    /// It may have errors too: those on which the game ends, under --as-engine.
    Checked<LoadedScene> loadedScene;
    /// For its pictures. Materials are drawn together, so it names them all.
    Suspect suspect;
    std::unique_ptr<LevelPreview> level;  ///< Null for a scene file.
    float reach = 1;                      ///< Roughly, the radius of what there is to see.

    // The rest are for one that has loaded.

    Statistics draw(Renderer& renderer, const RenderTarget& target, const View& view) const;
    /// Every model that has the clip plays it. An empty name stops them all.
    void play(const std::string& clip);
    /// It lasts while this stays where it is.
    [[nodiscard]] Subject subject(Renderer& renderer) const;
    /// The one that a flight moves, for a picture of this size.
    [[nodiscard]] Camera camera(glm::vec2 size, const View& view) const;
};

/// Loads one file of a project from projectOfScene(), again and again.
class SceneLoader {
public:
    /// The project outlives it, and all that it loads.
    SceneLoader(const Project& project, std::string name, PreviewOptions options);

    /// loadSceneFile(), with each material blamed while it is compiled.
    [[nodiscard]] WatchedScene load(Watchdog& watchdog, Renderer& renderer) const;

private:
    const Project& project_;
    std::string name_;
    PreviewOptions options_;
    GameValues game_;
};

}  // namespace matc::tool
