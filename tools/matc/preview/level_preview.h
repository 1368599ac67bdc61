#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "preview/feeding.h"
#include "preview/game_values.h"
#include "preview/options.h"
#include "preview/painter.h"
#include "scenes/scene_file.h"

namespace matc::tool {

/// Stands in for the game's code around a level or a model that is previewed by itself: for its
/// uniforms, and for the lights and the camera that it lacks.
class LevelPreview {
public:
    /// The renderer and the project outlive it.
    LevelPreview(Renderer& renderer, const Project& project, PreviewOptions options,
                 GameValues game);

    /// Its hooks lead here. Call adopt() with what they have loaded. It returns the mistakes in
    /// matc-preview.yaml.
    [[nodiscard]] Diagnostics prepare(SceneLoading& loading);
    void adopt(LoadedScene& scene);

    void draw(const LoadedScene& scene, const RenderTarget& target, const View& view);
    [[nodiscard]] Camera cameraFor(const LoadedScene& scene, glm::vec2 size, const View& view);
    [[nodiscard]] float radius() const { return bounds_.radius; }

    /// Also the parts that are left out.
    [[nodiscard]] const std::vector<StandIn>& standIns() const { return feeding_.standIns; }
    /// Whether View::orbit moves its camera from the start.
    [[nodiscard]] bool isFramed() const { return isFramed_; }

private:
    [[nodiscard]] std::string techniqueFor(const Material& material);
    Checked<LoadedMaterial> load(const MaterialUse& use, const Choices& remembered);
    void addLights(LoadedScene& scene);
    [[nodiscard]] bool showsAnything(const LoadedScene& scene);
    void aim(const LoadedScene& scene, glm::vec2 size, const View& view);
    void light(const View& view);

    Renderer& renderer_;
    const Project& project_;
    PreviewOptions options_;
    GameValues game_;
    Painter painter_;
    std::shared_ptr<Shot> shot_ = std::make_shared<Shot>();
    Feeding feeding_;
    NameSet unsupplied_;
    float writtenAmbient_ = 0;  // The brightest that a material gives itself.

    Bounds bounds_;
    bool isFramed_ = false;
    LampKinds read_{};
    /// The first of each kind, in the order of Shot::lamps, and then the ambient one.
    std::array<LightNode, 4> lights_{};
    std::array<bool, 4> isStandIn_{};
};

}  // namespace matc::tool
