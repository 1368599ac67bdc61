#pragma once

#include <cstdio>
#include <cstdlib>

#include "matc/render/renderer.h"

namespace matc::test {

inline constexpr int kHostSide = 32;

inline void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "expected that %s\n", what);
    std::_Exit(1);
}

/// Draws a green sprite on the left half of the application's framebuffer.
inline void drawLeftHalf(Renderer& renderer) {
    Scene scene;
    const Sprite sprite =
        scene.addSprite({.texture = renderer.makeTexture({1, 1, {0, 255, 0, 255}}).value()});
    sprite.setAnchor({0, 0});
    sprite.setContentSize({kHostSide / 2, kHostSide});
    renderer.draw(scene, Camera::pixels(kHostSide, kHostSide));
    require(renderer.takeDiagnostics().empty(), "drawing gives no diagnostic");
}

}  // namespace matc::test
