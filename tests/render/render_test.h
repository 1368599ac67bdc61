#pragma once

#include <gmock/gmock.h>

#include <string>

#include "gl_support/drawing_test.h"
#include "support/fixtures.h"

namespace matc::test {

inline constexpr Rgba kBlack{0, 0, 0, 255};
inline constexpr Rgba kWhite{255, 255, 255, 255};
inline constexpr Rgba kRed{255, 0, 0, 255};
inline constexpr Rgba kGreen{0, 255, 0, 255};
inline constexpr Rgba kBlue{0, 0, 255, 255};

/// Within 1 in each channel.
[[nodiscard]] testing::Matcher<Rgba> isNear(const Rgba& color);

[[nodiscard]] Color colorOf(const Rgba& color);
/// Red and green over blue and white, each `side` texels square.
[[nodiscard]] Pixels quarters(int side = 1);
[[nodiscard]] std::string pngOf(const Pixels& pixels);
[[nodiscard]] std::string pngOf(const Rgba& color, int side = 1);
/// The middles of the top left, top right, bottom left and bottom right quarters.
[[nodiscard]] std::array<Rgba, 4> quartersOf(const Image& image);
inline constexpr std::array<Rgba, 4> kUprightQuarters{kRed, kGreen, kBlue, kWhite};

inline constexpr TextureOptions kNearest{
    .sampler = {.minFilter = Filter::Nearest, .magFilter = Filter::Nearest}};

/// A sprite that covers `area`, from the bottom left.
Sprite addCover(Scene& scene, const Rect& area, const SpriteDesc& desc = {});
Sprite addCover(Scene& scene, const Rect& area, const Rgba& color, const Node& parent = {});

/// A native material with one pass.
struct TestShader {
    /// An expression, which can use `v_uv` and `v_color`.
    std::string color = "v_color";
    std::string declarations{};
    /// Lines of the pass.
    std::string keys{};
    std::string position = "u_mvp * a_position";
};

class RenderTest : public DrawingTest {
protected:
    explicit RenderTest(RendererOptions options = {}) : DrawingTest(std::move(options)) {}

    /// Writes NAME.material, NAME.vert and NAME.frag.
    void writeMaterial(const std::string& name, const TestShader& shader);
    LoadedMaterial materialWith(const TestShader& shader);
    /// A square from (0, 0) to (side, side) that faces +z, and leans so that it is not flat.
    Mesh square(float side);
    Texture quartersTexture(int side = 1);

    Image picture(int side = 8, const DrawOptions& options = {});
    /// Of the middle of picture().
    Rgba middle(const DrawOptions& options = {});
    /// The rule of each diagnostic that the renderer has.
    std::vector<std::string> takeRules();

    Scene scene;

private:
    int materials_ = 0;
};

}  // namespace matc::test
