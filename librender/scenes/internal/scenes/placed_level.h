#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "matc/content/model.h"
#include "scenes/level.h"

namespace matc {

/// A level or a model in a scene.
struct PlacedLevel {
    std::shared_ptr<const Level> level{};
    ModelInstance instance{};
    std::vector<MeshNode> meshes{};    ///< Beside Level::parts.
    std::vector<ModelLight> lights{};  ///< Those of the instance, and its ambient one.
    bool showsOwnLooks = false;        ///< Some part is drawn with a stock material.
    std::string clip{};                ///< The one that plays, if any does.
    double clipSeconds = 0;            ///< How far into it the scene's time 0 is.

    /// At a time of the scene.
    void pose(double seconds) const;

    /// Its active camera where that is now. An orthographic one without a size has `windowSize`.
    [[nodiscard]] std::optional<Camera> camera(float aspect, glm::vec2 windowSize) const;

    /// Shows one mesh of each patch of its terrains: a coarser one, the less of the view it covers.
    void chooseDetail(const Camera& camera) const;
};

}  // namespace matc
