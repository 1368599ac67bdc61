#include "gl_support/drawing_test.h"

#include "support/fixtures.h"

namespace matc::test {
namespace {

RendererOptions withLoader(RendererOptions options, tool::HeadlessContext::Loader loader) {
    options.loadGl = loader;
    return options;
}

}  // namespace

DrawingTest::DrawingTest(RendererOptions options)
    : renderer(Renderer::create(assets, withLoader(std::move(options), loader())).value()) {}

DrawingTest::~DrawingTest() { EXPECT_EQ(describe(renderer.takeDiagnostics()), ""); }

LoadedMaterial DrawingTest::materialOf(const std::string& name, const std::string& text) {
    files->write(name, text);
    return renderer.loadMaterial(name).value();
}

Texture DrawingTest::plainTexture(int width, int height, Color color) {
    Pixels pixels{width, height};
    for (int i = 0; i < width * height; ++i) {
        pixels.rgba.insert(pixels.rgba.end(), {color.r, color.g, color.b, color.a});
    }
    return renderer.makeTexture(std::move(pixels)).value();
}

Image DrawingTest::pictureOf(const Scene& scene, const Camera& camera, glm::ivec2 size,
                             DrawOptions options) {
    options.target = renderer.makeTarget({.width = size.x, .height = size.y}).value();
    options.clear = Clear{.color = glm::vec4(0, 0, 0, 1)};
    renderer.takeStatistics();
    renderer.draw(scene, camera, options);
    statistics = renderer.takeStatistics();
    return pictureOf(options.target);
}

Image DrawingTest::pictureOf(const Scene& scene, glm::ivec2 size, const DrawOptions& options) {
    const glm::vec2 extent = size;
    return pictureOf(scene, Camera::pixels(extent.x, extent.y), size, options);
}

Image DrawingTest::pictureOf(const RenderTarget& target) {
    Pixels pixels = renderer.readPixels(target);
    return {pixels.width, pixels.height, std::move(pixels.rgba)};
}

}  // namespace matc::test
