#pragma once

#include <optional>

#include "scene_file/staged_scene.h"
#include "window/exhibit.h"

namespace matc::tool {

/// A scene file, through its own cameras and lights.
class SceneExhibit final : public Exhibit {
public:
    SceneExhibit(const std::string& path, const Project& project, const RendererOptions& gl);

    /// Any of its materials may be, so that is left to the pause button.
    [[nodiscard]] bool isAnimated() const override { return staged_.has_value(); }

private:
    void reload() override;
    Statistics draw(const RenderTarget& target, const View& view) override;
    [[nodiscard]] glm::ivec2 fit(glm::ivec2 room) const override;

    std::optional<StagedScene> staged_;
};

}  // namespace matc::tool
