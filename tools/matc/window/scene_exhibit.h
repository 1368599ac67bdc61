#pragma once

#include <optional>

#include "scenes/scene_file.h"
#include "window/exhibit.h"

namespace matc::tool {

/// A scene file, through its own cameras and lights.
class SceneExhibit final : public Exhibit {
public:
    SceneExhibit(const std::string& path, const Project& project, const RendererOptions& gl,
                 Watchdog& watchdog);

    [[nodiscard]] bool isAnimated() const override { return animated_; }

private:
    void reload(const std::vector<std::string>& /*changed*/) override { load(); }
    void load();
    Statistics draw(const RenderTarget& target, const View& view) override;
    [[nodiscard]] Suspect suspect() const override { return suspect_; }
    [[nodiscard]] glm::ivec2 fit(glm::ivec2 room) const override;

    [[nodiscard]] bool changesWithTime();

    std::optional<LoadedScene> loadedScene_;
    Suspect suspect_;
    bool animated_ = false;
};

}  // namespace matc::tool
