#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>

#include "gl_support/pictures.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

constexpr int kSide = 64;
constexpr Rgba kBlack{0, 0, 0, 255};
constexpr Rgba kWhite{255, 255, 255, 255};
constexpr Rgba kRed{255, 0, 0, 255};
constexpr Rgba kBackground{0, 0, 102, 255};

class Stock : public testing::Test {
protected:
    void paint(const std::string& name, const std::function<Rgba(int x, int y)>& colorAt) {
        Image image{kSide, kSide};
        for (int i = 0; i < kSide * kSide; ++i) {
            for (const int channel : colorAt(i % kSide, i / kSide))
                image.pixels.push_back(static_cast<std::uint8_t>(channel));
        }
        scratch.write(name, encodePng(image));
    }

    Image draw(const std::string& scene) {
        scratch.write("scene.yaml", "size: [64, 64]\nclearColor: \"#000066\"\n" + scene);
        const RunResult result = scratch.matc({"preview", "-q", "scene.yaml", "-o", "out.png"});
        EXPECT_EQ(result.err.substr(0, result.err.find(':')), expectedWarning);
        return readImage(scratch.path("out.png"));
    }

    /// A red square from 16 to 48, pixel for pixel.
    Image drawSquare(const std::string& look) {
        paint("square.png",
              [](int x, int y) { return x >= 16 && x < 48 && y >= 16 && y < 48 ? kRed : Rgba{}; });
        return draw("nodes: [{type: sprite, texture: square.png, anchor: [0, 0], " + look + "}]");
    }

    /// A sphere whose radius is 24 pixels, seen from far away, under one white light.
    Image drawSphere(const std::string& look, const std::string& lightDirection = "[0, 0, -1]") {
        return draw(fmt::format(
            "camera: {{type: orthographic, height: 2.6667, position: [0, 0, 50], far: 100}}\n"
            "lights: [{{type: directional, direction: {}}}]\nnodes: [{{type: mesh, mesh: sphere, "
            "{}}}]",
            lightDirection, look));
    }

    Scratch scratch;
    std::string expectedWarning;
};

TEST_F(Stock, IsValidAndFormatted) {
    const RunResult checked = scratch.matc({"validate", "--strict", sourcePath("materials")});
    EXPECT_EQ(checked.exitCode, 0) << checked.out << checked.err;
    EXPECT_EQ(scratch.matc({"fmt", "--check", sourcePath("materials")}).exitCode, 0);
}

TEST_F(Stock, EveryTechniqueAndSceneDrawsWithoutAWarning) {
    for (const char* input : {"materials", "materials/scenes/pond.yaml"}) {
        const RunResult drawn =
            scratch.matc({"preview", "-q", sourcePath(input), "--size", "64x64", "-o", "out.png"});
        EXPECT_EQ(drawn.exitCode, 0);
        EXPECT_EQ(drawn.err, "");
    }
}

TEST_F(Stock, AMisspeltNameIsAnsweredWithTheRightOne) {
    const RunResult result = scratch.matc({"preview", "stock:blom", "-o", "out.png"});
    EXPECT_NE(result.err.find("did you mean 'stock:bloom'?"), std::string::npos) << result.err;
}

TEST_F(Stock, LitFollowsLambertsLaw) {
    // At 60 degrees half of the light arrives: 255 * 0.5^(1 / 2.2) is 186.
    const Image image = drawSphere(
        "material: 'stock:lit', uniforms: {u_diffuseColor: [1, 1, 1, 1], u_specularColor: [0, 0, "
        "0]}",
        "[0.866, 0, -0.5]");
    EXPECT_NEAR((pixelAt(image, 31, 32)[0] + pixelAt(image, 32, 32)[0]) / 2.0, 186, 2);
    EXPECT_EQ(pixelAt(image, 52, 32), kBlack);
}

TEST_F(Stock, AMeshAmongSpritesIsSeenFromStraightAhead) {
    // The camera of a 2D scene sits in its corner. A highlight still faces a light from the front.
    for (const std::string look :
         {"stock:lit, uniforms: {u_diffuseColor: [0, 0, 0, 1], u_specularColor: [1, 1, 1]}",
          "stock:pbr, uniforms: {u_baseColor: [1, 1, 1, 1], u_metallic: 1, u_environment: 0}",
          "stock:toon, uniforms: {u_lightColor: [0, 0, 0], u_shadowColor: [0, 0, 0]}"}) {
        const Image image = draw(
            "camera: {type: pixels}\nlights: [{type: directional, direction: [0, 0, -1]}]\n"
            "nodes: [{type: mesh, mesh: sphere, position: [32, 32, 0], scale: 24, material: " +
            look + "}]");
        EXPECT_GT(pixelAt(image, 32, 32)[0], 200) << look;
    }
}

TEST_F(Stock, GreenInANormalMapFacesUpAndRedRight) {
    paint("white.png", [](int, int) { return kWhite; });
    const auto middleOf = [&](Rgba normal, const std::string& lightDirection) {
        paint("normal.png", [&](int, int) { return normal; });
        return pixelAt(
            drawSphere("material: 'stock:normal-mapped', uniforms: {u_colorMap: white.png, "
                       "u_normalMap: normal.png, u_relief: 1, u_specularColor: [0, 0, 0]}",
                       lightDirection),
            32, 32)[0];
    };
    // Both are tilted by 45 degrees, which gives 255 * cos(45)^(1 / 2.2), or 218.
    EXPECT_NEAR(middleOf({128, 218, 218, 255}, "[0, -1, 0]"), 218, 8);
    EXPECT_NEAR(middleOf({218, 128, 218, 255}, "[-1, 0, 0]"), 218, 8);
}

TEST_F(Stock, AMetalHasNoMattColour) {
    const auto greenOf = [&](const std::string& values) {
        return pixelAt(drawSphere("material: 'stock:pbr', uniforms: {u_baseColor: [1, 1, 1, 1], "
                                  "u_environment: 0, u_roughness: 0.1, " +
                                  values + "}"),
                       44, 32)[1];
    };
    EXPECT_LT(greenOf("u_metallic: 1"), 20);
    EXPECT_GT(greenOf("u_metallic: 0"), 200);
}

TEST_F(Stock, ToonHasInkOutsideItsEdge) {
    const Image image = drawSphere(
        "material: 'stock:toon', uniforms: {u_outlineWidth: 0.2, u_outlineColor: [0, 0, 0], "
        "u_lightColor: [1, 0, 0]}");
    EXPECT_EQ(pixelAt(image, 42, 32), kRed);
    EXPECT_EQ(pixelAt(image, 58, 32), kBlack);
    EXPECT_EQ(pixelAt(image, 62, 32), kBackground);
}

TEST_F(Stock, ClearGlassShowsWhatIsBehindIt) {
    EXPECT_EQ(
        pixelAt(drawSphere("material: 'stock:glass', uniforms: {u_density: 0, u_reflection: 0}"),
                32, 32),
        kBackground);
    EXPECT_GT(pixelAt(drawSphere("material: 'stock:glass', uniforms: {u_density: 1}"), 32, 32)[1],
              100);
}

TEST_F(Stock, TheStencilKeepsTheShellOutOfTheWindow) {
    const Image image = drawSphere(
        "material: 'stock:stencil-mask', uniforms: {u_scale: 0.5, u_nightColor: [0, 1, 0], "
        "u_cloudColor: [0, 1, 0], u_diffuseColor: [1, 0, 0, 1], u_specularColor: [0, 0, 0]}");
    EXPECT_EQ(pixelAt(image, 40, 32)[1], 255);
    EXPECT_EQ(pixelAt(image, 48, 32)[1], 0);
    EXPECT_GT(pixelAt(image, 48, 32)[0], 200);
}

TEST_F(Stock, GreyIsLuminance) {
    EXPECT_EQ(pixelAt(drawSquare("material: 'stock:grey'"), 32, 32), (Rgba{54, 54, 54, 255}));
}

TEST_F(Stock, TheOutlineIsAsWideAsAsked) {
    const Image image = drawSquare("material: 'stock:outline', uniforms: {u_outlineWidth: 4}");
    EXPECT_EQ(pixelAt(image, 16, 32), kRed);
    EXPECT_EQ(pixelAt(image, 12, 32), kWhite);
    EXPECT_EQ(pixelAt(image, 11, 32), kBackground);
}

TEST_F(Stock, DissolveGoesFromWholeToGone) {
    EXPECT_EQ(drawSquare("material: 'stock:dissolve', uniforms: {u_amount: 0}"),
              drawSquare("visible: true"));
    expectedWarning = "warning[idle-pass]";
    EXPECT_EQ(drawSquare("material: 'stock:dissolve', uniforms: {u_amount: 1}"),
              drawSquare("visible: false"));
}

TEST_F(Stock, GlowAddsLightWithinItsRadius) {
    const Image image =
        drawSquare("material: 'stock:glow', uniforms: {u_glowRadius: 8, u_glowColor: [0, 1, 0]}");
    EXPECT_EQ(pixelAt(image, 32, 32), kRed);
    EXPECT_GT(pixelAt(image, 15, 32)[1], 128);
    EXPECT_EQ(pixelAt(image, 15, 32)[2], kBackground[2]);
    EXPECT_EQ(pixelAt(image, 4, 32), kBackground);
}

TEST_F(Stock, BlurSpreadsAnEdgeAlongItsAxis) {
    const auto acrossEdge = [](const Image& image) {
        return (pixelAt(image, 15, 32)[0] + pixelAt(image, 16, 32)[0]) / 2.0;
    };
    const Image across =
        drawSquare("material: 'stock:blur', technique: horizontal, uniforms: {u_radius: 8}");
    EXPECT_NEAR(acrossEdge(across), 127.5, 1);
    EXPECT_GT(pixelAt(across, 13, 32)[0], 30);
    EXPECT_EQ(pixelAt(across, 32, 15), kBackground);
    EXPECT_GT(pixelAt(drawSquare("material: 'stock:blur', uniforms: {u_radius: 8}"), 32, 13)[0],
              30);
}

TEST_F(Stock, TwoBlursAsFiltersSpreadACornerAlongBothAxes) {
    const Image image = drawSquare(
        "filters: [{material: stock:blur#horizontal, uniforms: {u_radius: 8}}, "
        "{material: stock:blur#vertical, uniforms: {u_radius: 8}}]");
    const auto redAt = [&](int x, int y) { return pixelAt(image, x, y)[0]; };
    // A quarter of the weight is inside the square at its corner.
    EXPECT_NEAR((redAt(15, 15) + redAt(16, 15) + redAt(15, 16) + redAt(16, 16)) / 4.0, 63.75, 1);
    EXPECT_EQ(pixelAt(image, 32, 32), kRed);
    EXPECT_EQ(pixelAt(image, 6, 32), kBackground);
}

TEST_F(Stock, FlashFillsThePictureAndNoMore) {
    EXPECT_EQ(drawSquare("material: 'stock:flash'"), drawSquare("visible: true"));
    const Image image = drawSquare("material: 'stock:flash', uniforms: {u_flash: 0.4}");
    EXPECT_EQ(pixelAt(image, 16, 32), (Rgba{255, 102, 102, 255}));
    EXPECT_EQ(pixelAt(image, 15, 32), kBackground);
}

TEST_F(Stock, BloomAddsLightAroundWhatIsBrightAlone) {
    const Image image = drawSquare("filters: [{material: stock:bloom, uniforms: {u_radius: 12}}]");
    EXPECT_EQ(pixelAt(image, 16, 32), kRed);
    EXPECT_GT(pixelAt(image, 14, 32)[0], pixelAt(image, 10, 32)[0]);
    EXPECT_GT(pixelAt(image, 10, 32)[0], 0);
    EXPECT_EQ(pixelAt(image, 14, 32)[2], kBackground[2]);
    EXPECT_EQ(pixelAt(image, 0, 32), kBackground);
    EXPECT_EQ(drawSquare("color: [100, 0, 0], filters: [stock:bloom]"),
              drawSquare("color: [100, 0, 0]"));
}

TEST_F(Stock, VignetteSparesTheMiddle) {
    const Image image = drawSquare(
        "material: 'stock:vignette', uniforms: {u_radius: 0.1, u_softness: 0.3, u_edgeColor: [0, "
        "0, 0, 1]}");
    EXPECT_EQ(pixelAt(image, 32, 32), kRed);
    EXPECT_EQ(pixelAt(image, 16, 16), kBlack);
}

}  // namespace
}  // namespace matc::test
