#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"
#include "matc/material/material.h"
#include "matc/render/renderer.h"
#include "material/engine.h"
#include "scenes/placed_level.h"

// Scene files: telling, examining and loading them. Only loading needs OpenGL.
// Each `name` is a name in Assets::files().
namespace matc {

/// Whether a file that the user named is taken as a scene: `.yaml`, `.yml` or `.json`.
[[nodiscard]] bool isScenePath(std::string_view path);

/// Whether a file that was merely met in a folder is a scene, and not some other YAML or JSON.
[[nodiscard]] bool looksLikeScene(const Assets& assets, const std::string& name);

/// The project's assets, with the scene's folder as the first root.
[[nodiscard]] Assets assetsForScene(const Assets& project, const std::string& name);

struct SceneFindings {
    /// The mistakes in the scene, and the errors of the images, sheets and models that it names.
    Diagnostics diagnostics;
    /// They load. Whether their shaders compile is for a checker to say.
    std::vector<MaterialUse> materials;
};
/// `assets` come from assetsForScene.
[[nodiscard]] SceneFindings examineSceneFile(const Assets& assets, const std::string& name);

/// Adds the errors among `found`, which are about a file that a scene names at `mention`,
/// and the warnings that hold only for its use there.
void keepErrors(Diagnostics found, const Span& mention, Diagnostics& out);

/// A camera of a scene file, before the size of the picture is known.
struct SceneCamera {
    enum class Projection : std::uint8_t {
        Pixels,
        Orthographic,
        Perspective,
        Model,  ///< That of the first model that has one.
    };
    Projection projection = Projection::Pixels;
    glm::vec3 position{0};
    glm::vec3 target{0, 0, -1};
    glm::vec3 up{0, 1, 0};
    float fieldOfView = 45;
    float height = 2;  ///< Of an orthographic view.
    float nearPlane = 0.1F;
    float farPlane = 1000;
    std::uint32_t mask = 1;
    /// x, y, width and height, as fractions of the picture from its bottom left.
    glm::vec4 viewport{0, 0, 1, 1};
    /// Makes one of Pixels a Camera::design, of `designSize` or else of the scene's size.
    std::optional<Scaling> scaling{};
    std::optional<glm::vec2> designSize{};
};

/// What a scene file says of the picture as a whole.
struct SceneView {
    glm::ivec2 size{512, 512};
    glm::vec4 clearColor{0, 0, 0, 1};
    int samples = 1;
    bool depthTest2d = false;
    std::vector<SceneCamera> cameras{};  ///< At least one.
};

/// A node that draws.
struct Wearer {
    Drawable node{};
    std::string name{};  ///< Empty if it has none.
    /// Its place among the scene file's nodes, depth first.
    std::size_t number = 0;
    const MaterialUse* use = nullptr;  ///< Null for a built-in look, or a model's own.
};

struct SceneFilter {
    Node node{};
    std::size_t index = 0;  ///< Among its node's filters.
    const MaterialUse* use = nullptr;
};

/// A scene file with all that it names loaded.
struct LoadedScene {
    Scene scene{SceneOptions{}};
    SceneView view{};
    bool hasDrawables = false;
    std::map<std::string, Node, std::less<>> named{};
    std::vector<PlacedLevel> levels{};  ///< Of its nodes of type `model`.

    std::vector<Wearer> wearers{};
    std::vector<SceneFilter> filters{};
    std::shared_ptr<const std::vector<MaterialUse>> materials{};  ///< Those that are no level's.

    /// The first that is not in pixels, or else the first, for a picture of this size at this time.
    [[nodiscard]] Camera mainCamera(glm::vec2 picture, double seconds) const;

    /// Clears `options.target`, which has a depth and a stencil buffer, to the view's colour unless
    /// the options say otherwise. It then draws with each camera, and `instead` for the main one.
    /// A target of another size than the view's shows the same scene, scaled.
    void draw(Renderer& renderer, DrawOptions options,
              const std::optional<Camera>& instead = {}) const;
};

struct SceneLoading {
    /// With one, each material is drawn as its engine draws it, and errors on which the game ends
    /// stay errors, though a level loads. Otherwise a level's errors are warnings.
    const Engine* engine = nullptr;
    /// Whether it gets the materials of other dialects too, in place of their own engines.
    bool engineIsTarget = false;
    /// Under `engine`, whether a uniform or a binding is left to the renderer and to `loadWorn`.
    std::function<bool(std::string_view name)> gameSets = [](std::string_view) { return false; };
    LevelOptions level{};
    std::string clip{};  ///< What a level or a model that is loaded by itself plays.
    std::function<void(const Material&)> beforeLoading{};
    /// In place of Renderer::loadMaterial for the materials of levels. Each has one technique,
    /// whose passes hold all their settings.
    std::function<Checked<LoadedMaterial>(const MaterialUse&)> loadWorn{};
};

/// `assets` are the renderer's, and for a scene file come from assetsForScene. A level or a model
/// is taken as a scene of one node, seen by its own camera.
Checked<LoadedScene> loadSceneFile(Renderer& renderer, const Assets& assets,
                                   const std::string& name, const SceneLoading& loading = {});

}  // namespace matc
