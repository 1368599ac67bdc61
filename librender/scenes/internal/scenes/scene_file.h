#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"
#include "matc/material/material.h"
#include "matc/render/renderer.h"

// Scene files: telling, examining and loading them. Only loading needs OpenGL.
// Each `name` is a name in Assets::files().
namespace matc {

/// Whether a file that the user named is taken as a scene: `.yaml`, `.yml` or `.json`.
[[nodiscard]] bool isScenePath(std::string_view path);

/// Whether a file that was merely met in a folder is a scene, and not some other YAML or JSON.
[[nodiscard]] bool looksLikeScene(const Assets& assets, const std::string& name);

/// The project's assets, with the scene's folder as the first root.
[[nodiscard]] Assets assetsForScene(const Assets& project, const std::string& name);

/// A material as a scene asks for it.
struct MaterialUse {
    Material material{};
    MaterialOptions options{};
    Span mention{};
    bool isOnSprite = false;
};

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
    enum class Projection : std::uint8_t { Pixels, Orthographic, Perspective };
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
};

/// What a scene file says of the picture as a whole.
struct SceneView {
    glm::ivec2 size{512, 512};
    glm::vec4 clearColor{0, 0, 0, 1};
    int samples = 1;
    bool depthTest2d = false;
    std::vector<SceneCamera> cameras{};  ///< At least one.
};

/// A scene file with all that it names loaded.
struct LoadedScene {
    Scene scene{SceneOptions{}};
    SceneView view{};
    bool hasDrawables = false;
    std::map<std::string, Node, std::less<>> named{};

    /// Clears `options.target`, which has a depth and a stencil buffer, and draws with each camera.
    /// A target of another size than the view's shows the same scene, scaled.
    void draw(Renderer& renderer, DrawOptions options) const;
};

using MaterialObserver = std::function<void(const Material&)>;

/// `assets` come from assetsForScene, and are the renderer's.
Checked<LoadedScene> loadSceneFile(Renderer& renderer, const Assets& assets,
                                   const std::string& name,
                                   const MaterialObserver& beforeLoading = {});

}  // namespace matc
