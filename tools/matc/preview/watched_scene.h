#pragma once

#include <string>

#include "preview/watchdog.h"
#include "scenes/scene_file.h"

namespace matc::tool {

struct WatchedScene {
    Checked<LoadedScene> loadedScene;
    /// For its pictures. Materials are drawn together, so it names them all.
    Suspect suspect;
};

/// loadSceneFile(), with each material blamed while it is compiled.
[[nodiscard]] WatchedScene loadWatchedScene(Watchdog& watchdog, Renderer& renderer,
                                            const Assets& assets, const std::string& name);

}  // namespace matc::tool
