#pragma once

#include <map>
#include <string>
#include <utility>

#include "matc/render/renderer.h"
#include "matc/render/scene.h"
#include "preview/guesses.h"
#include "preview/shot.h"

namespace matc::tool {

/// Paints the backdrops and the test pictures, with the shaders in shaders/preview.
class Painter {
public:
    explicit Painter(Renderer& renderer);

    /// Leaves depth and stencil alone. `hasFloor` is for a model.
    void paintBackdrop(const RenderTarget& target, Backdrop backdrop, const Shot& shot,
                       bool hasFloor);

    /// Painted at its first use. `aspect` is that of the photo, and `picture` is not Own.
    [[nodiscard]] Texture picture(TestPicture picture, bool premultiplied, float aspect = 1);

    /// Whether `mediump` comes out in 16 bits.
    [[nodiscard]] bool losesPrecision();

private:
    void use(const std::string& shader, const std::string& define);
    void fill(const RenderTarget& target);
    [[nodiscard]] Pixels paint(int width, int height);
    [[nodiscard]] Texture paintPicture(TestPicture picture, bool premultiplied, float aspect);
    [[nodiscard]] Texture paintSky();

    Renderer& renderer_;
    Scene scene_;
    MeshNode canvas_;
    std::map<std::string, LoadedMaterial> materials_;
    std::map<std::pair<TestPicture, bool>, Texture> pictures_;
    float photoAspect_ = 1;
};

}  // namespace matc::tool
