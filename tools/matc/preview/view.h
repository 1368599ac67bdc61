#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace matc::tool {

/// The camera, relative to whatever is shown, so the defaults frame a model of any size.
/// A sprite uses only `zoom` and `pan`; a full-screen effect uses none.
struct Orbit {
    float yaw = 30;    ///< Degrees; more moves the camera to its right.
    float pitch = 22;  ///< Degrees above the horizon, from -89 to 89.
    float zoom = 1;    ///< More is closer.
    /// Moves what is shown right and up in the picture, in half picture heights at zoom 1.
    glm::vec2 pan{0, 0};

    bool operator==(const Orbit&) const = default;
};

/// One key light, given to shaders as a directional, a point and a spot light. It moves with the
/// camera.
struct Lighting {
    float azimuth = -38;   ///< Degrees to the right of the camera.
    float elevation = 32;  ///< Degrees above it.
    glm::vec3 color{1.0F, 0.96F, 0.9F};
    float intensity = 0.9F;
    glm::vec3 ambient{0.2F, 0.21F, 0.25F};

    bool operator==(const Lighting&) const = default;
};

/// A camera that has left the place that its level or scene gave it.
struct Flight {
    glm::vec3 position{0};
    float yaw = 0;    ///< Degrees to the left of -z.
    float pitch = 0;  ///< Degrees above the horizon.
    float zoom = 1;   ///< Of a camera without perspective.

    bool operator==(const Flight&) const = default;
};

/// What is remembered of how a level or a scene is seen.
struct Viewpoint {
    std::optional<Flight> flight{};
    Lighting lighting{};

    bool operator==(const Viewpoint&) const = default;
};

/// What the pixels of a picture stand for.
enum class ViewMode : std::uint8_t {
    Color,
    Red,
    Green,
    Blue,
    Alpha,
    Nan,
    Overdraw,
    Wireframe,
    Varying
};
/// In the order of ViewMode. A varying goes by its own name.
inline constexpr std::array<std::string_view, 8> kViewModeNames{
    "color", "red", "green", "blue", "alpha", "nan", "overdraw", "wireframe"};

enum class Backdrop : std::uint8_t { Studio, Sky, Checker, Black, Grey, White };
/// In the order of Backdrop.
inline constexpr std::array<std::string_view, 6> kBackdropNames{"studio", "sky",  "checker",
                                                                "black",  "grey", "white"};

/// A value that each node gets, over that of its material.
struct SweptValue {
    std::string key{};  ///< `name` or `name[index]`.
    std::vector<double> numbers{};

    bool operator==(const SweptValue&) const = default;
};

/// What may change from frame to frame at no cost. Equal views give equal pictures.
struct View {
    Orbit orbit{};
    Lighting lighting{};
    Backdrop backdrop = Backdrop::Studio;
    double seconds = 0;
    bool batching = true;
    std::optional<Flight> flight{};  ///< In a level or a scene. It beats `orbit`.
    ViewMode mode = ViewMode::Color;
    std::string varying{};  ///< Of ViewMode::Varying.
    std::optional<SweptValue> swept{};

    bool operator==(const View&) const = default;
};

}  // namespace matc::tool
