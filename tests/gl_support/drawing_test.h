#pragma once

#include <memory>
#include <string>

#include "gl_support/gl_test.h"
#include "gl_support/pictures.h"
#include "matc/render/renderer.h"

namespace matc::test {

/// A Renderer over files in memory. The test fails on a diagnostic that it does not take itself.
class DrawingTest : public GlTest {
protected:
    explicit DrawingTest(RendererOptions options = {});
    ~DrawingTest() override;

    /// Writes the file, and loads its first material or throws.
    LoadedMaterial materialOf(const std::string& name, const std::string& text);
    Texture plainTexture(int width, int height, Color color);

    /// Draws on black, on a new target.
    Image pictureOf(const Scene& scene, const Camera& camera, glm::ivec2 size,
                    DrawOptions options = {});
    /// The same at a unit to a pixel.
    Image pictureOf(const Scene& scene, glm::ivec2 size, const DrawOptions& options = {});
    Image pictureOf(const RenderTarget& target);

    std::shared_ptr<MemoryFiles> files = std::make_shared<MemoryFiles>(diskFiles());
    Assets assets{{.files = files}};
    Renderer renderer;
    /// Of the last scene that pictureOf() drew.
    Statistics statistics;
};

}  // namespace matc::test
