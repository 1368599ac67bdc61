#pragma once

#include <optional>

#include "preview/watched_scene.h"
#include "window/exhibit.h"

namespace matc::tool {

/// A scene file, a level or a model, through its own cameras and lights.
class SceneExhibit final : public Exhibit {
public:
    SceneExhibit(const std::string& path, const Project& project, const PreviewOptions& options,
                 const RendererOptions& gl, Watchdog& watchdog);

    [[nodiscard]] bool isAnimated() const override { return animated_; }

private:
    void reload(const std::vector<std::string>& /*changed*/) override { load(); }
    void load();
    Statistics draw(const RenderTarget& target, const View& view) override;
    Diagnostics showOn(PhoneTwin& phone) override { return phone.show(loader_, watchdog()); }
    [[nodiscard]] Suspect suspect() const override { return suspect_; }
    [[nodiscard]] glm::ivec2 fit(glm::ivec2 room) const override;

    [[nodiscard]] bool changesWithTime();

    SceneLoader loader_;
    std::optional<WatchedScene> scene_;  // The last that loaded.
    Suspect suspect_;
    bool animated_ = false;
};

}  // namespace matc::tool
