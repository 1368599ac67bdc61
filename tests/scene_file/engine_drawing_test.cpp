// What --as-engine draws of materials, shaders and scene files, engine by engine.
#include <gmock/gmock.h>

#include "gl_support/pictures.h"
#include "level_samples.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Rgba kAsBackdrop{255, 255, 255, 255};
constexpr Rgba kAsBlack{0, 0, 0, 255};
constexpr Rgba kAsRed{255, 0, 0, 255};
constexpr Rgba kAsGreen{0, 255, 0, 255};
constexpr Rgba kAsBlue{0, 0, 255, 255};
/// glass.frag is (0.4, 0, 0) with an alpha of 0.6, and the backdrop is white.
constexpr Rgba kGlassUnblended{102, 0, 0, 255};
constexpr Rgba kGlassBlended{163, 102, 102, 255};

const std::string kAllSamplerKeys =
    "wrapS = REPEAT\nwrapT = REPEAT\nmagFilter = NEAREST\nminFilter = NEAREST";

std::string stateOf(const std::string& lines) { return levelBlock("renderState", lines); }

std::string imageOf(const std::string& name, const std::string& file, const std::string& lines) {
    return levelBlock("sampler " + name, "path = " + file + "\n" + lines);
}

/// The lines of a material, by where they stand.
struct QuirkyLines {
    std::string values{};  ///< Beside the shaders.
    std::string pass{};
    std::string technique{};
    std::string material{};
};

class AsEngine : public testing::Test {
protected:
    void aimAt(const std::string& engine, const std::string& matrix) {
        target = engine;
        const std::string declared = engine == "cocos3" ? "" : "uniform mat4 " + matrix + ";\n";
        scratch.write("matc.yaml", "target: " + engine + "\n");
        scratch.write("fx.vert", "attribute vec4 a_position;\n" + declared +
                                     "void main() { gl_Position = " + matrix + " * a_position; }");
        paint("paint", "uniform vec2 u_paint;\nuniform float u_gain;", "u_paint, u_gain, 1.0");
        paint("glass", "", "0.4, 0.0, 0.0, 0.6");
        paint("taps", "uniform int u_taps;", "u_taps == 5, u_taps == 1084227584, 0.0, 1.0");
        paint("macro", "#ifdef ON\n#define K 1.0\n#else\n#define K 0.0\n#endif",
              "0.0, K, 0.0, 1.0");
        // Past the right edge: the first texel if it repeats, and else the last.
        paint("image", "uniform sampler2D u_image;", "texture2D(u_image, vec2(1.1, 0.5))");
        scratch.write("two.png", encodePng({2, 1, {255, 0, 0, 255, 0, 255, 0, 255}}));
        scratch.write("odd.png", encodePng({3, 1, {255, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 255}}));
        scratch.write("own.png", encodePng({1, 1, {0, 0, 255, 255}}));
    }

    void paint(const std::string& name, const std::string& head, const std::string& color) const {
        scratch.write(name + ".frag",
                      head + "\nvoid main() { gl_FragColor = vec4(" + color + "); }");
    }

    void add(const std::string& id, const std::string& shader, const QuirkyLines& lines) {
        std::string pass =
            "vertexShader = fx.vert\nfragmentShader = " + shader + ".frag\n" + lines.values;
        pass = target == "gameplay" ? pass + "\nu_mvp = WORLD_VIEW_PROJECTION_MATRIX"
                                    : levelBlock("shader", pass);
        text += levelBlock(
            "material " + id,
            lines.material + "\n" +
                levelBlock("technique",
                           lines.technique + "\n" + levelBlock("pass", pass + "\n" + lines.pass)));
        scratch.write("fx.material", text);
    }

    void preview(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"preview", "--size", "32x32", "--backdrop", "white",
                                             "--image", "own.png"});
        run = scratch.matc(arguments);
    }
    void drawAll() { preview({"fx.material", "--as-engine", "--mesh", "plane", "-o", "out/"}); }

    [[nodiscard]] Rgba middleOf(const std::string& file) const {
        const Image picture = readImage(scratch.path(file));
        return pixelAt(picture, picture.width / 2, picture.height / 2);
    }
    [[nodiscard]] Rgba colorOf(const std::string& id) const {
        return middleOf("out/fx--" + id + ".png");
    }

    Scratch scratch;
    std::string target;
    std::string text;
    RunResult run;
};

TEST_F(AsEngine, GamePlayReadsValuesStateAndSamplersInItsOwnWay) {
    aimAt("gameplay", "u_mvp");
    add("comment", "paint", {"u_paint = 1, 0 // fine\nu_gain = 1 // lost"});
    add("form", "paint", {.values = "u_paint = 0, 1\nu_gain = .8", .material = "u_gain = 0.2"});
    add("type", "paint", {"u_paint = 1, 1, 1\nu_gain = 1"});
    add("last", "paint", {"u_paint = 1, 0\nu_paint = 0, 1\nu_gain = 0"});
    add("taps", "taps", {"u_taps = 5"});
    add("level", "macro", {.technique = "defines = ON"});
    const std::string factors = "\nblendSrc = SRC_ALPHA\nblendDst = ONE_MINUS_SRC_ALPHA";
    add("false", "glass", {.pass = stateOf("blend = true // soft" + factors)});
    add("stays", "glass",
        {.pass = stateOf("blend = false"), .material = stateOf("blend = true" + factors)});
    add("mips", "image", {imageOf("u_image", "two.png", kAllSamplerKeys + "_MIPMAP_NEAREST")});
    add("bare", "image", {});
    drawAll();
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_EQ(colorOf("comment"), kAsRed);
    EXPECT_EQ(colorOf("form"), (Rgba{0, 255, 51, 255}));
    EXPECT_EQ(colorOf("type"), kAsBlue);
    EXPECT_EQ(colorOf("last"), kAsGreen);
    EXPECT_EQ(colorOf("taps"), kAsBlack);
    EXPECT_EQ(colorOf("level"), kAsBlack);
    EXPECT_EQ(colorOf("false"), kGlassUnblended);
    EXPECT_EQ(colorOf("stays"), kGlassBlended);
    EXPECT_EQ(colorOf("mips"), kAsBlack);
    EXPECT_EQ(colorOf("bare"), kAsBlack);
    EXPECT_THAT(run.err, HasSubstr("seen to set 'u_gain', so it is 0"));
}

TEST_F(AsEngine, Cocos3ReadsValuesStateAndSamplersInItsOwnWay) {
    aimAt("cocos3", "CC_MVPMatrix");
    add("level", "paint", {.values = "u_paint = 1, 0", .pass = "u_gain = 1"});
    add("scan", "paint", {"u_paint = 1f, 1\nu_gain = 1"});
    add("block", "paint", {"u_paint = 0, 1\n/* dim */\nu_gain = 1\n// */"});
    add("culled", "glass", {.pass = stateOf("cullFace = false\nfrontFace = CW")});
    add("mesh", "glass", {.technique = stateOf("blend = false")});
    add("case", "glass", {.pass = stateOf("blend = True")});
    add("factors", "glass",
        {.pass = stateOf("blend = false\nblendSrc = ZERO\nblendDst = SRC_ALPHA")});
    add("fallback", "glass", {.pass = stateOf("blendSrc = ZERO\nblendDst = NONSENSE")});
    add("clamp", "image",
        {imageOf("u_image", "two.png", "wrapS = GL_REPEAT\nmagFilter = NEAREST")});
    add("mips", "image", {imageOf("u_image", "two.png", "minFilter = LINEAR_MIPMAP_LINEAR")});
    add("shared", "image",
        {imageOf("u_image", "two.png", "") + imageOf("u_other", "two.png", kAllSamplerKeys)});
    add("bare", "image", {});
    drawAll();
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_EQ(colorOf("level"), kAsRed);
    EXPECT_EQ(colorOf("scan"), kAsBlue);
    EXPECT_EQ(colorOf("block"), kAsGreen);
    EXPECT_EQ(colorOf("culled"), kAsBackdrop);
    EXPECT_EQ(colorOf("mesh"), kGlassBlended);
    EXPECT_EQ(colorOf("case"), kGlassUnblended);
    EXPECT_EQ(colorOf("factors"), (Rgba{153, 153, 153, 255}));
    EXPECT_EQ(colorOf("fallback"), kAsBackdrop);
    EXPECT_EQ(colorOf("clamp"), kAsGreen);
    EXPECT_EQ(colorOf("mips"), kAsBlack);
    EXPECT_EQ(colorOf("shared"), kAsRed);
    EXPECT_EQ(colorOf("bare"), kAsBlue);
}

TEST_F(AsEngine, Cocos4ReadsValuesStateAndSamplersInItsOwnWay) {
    aimAt("cocos4", "u_MVPMatrix");
    paint("both", "uniform sampler2D u_texture, u_image;",
          "0.8 * texture2D(u_texture, vec2(0.0)) + 0.2 * texture2D(u_image, vec2(0.0))");
    paint("tint", "uniform vec4 u_color;", "u_color.a, 0.0, 0.0, 1.0");
    // 5.0 has the bits 0x40A00000.
    add("taps", "taps", {"u_taps = 5"});
    add("short", "paint", {"u_paint = 1\nu_gain = 0, 1"});
    add("tint", "tint", {"u_color = 0, 0, 0, 0"});
    add("open", "glass", {.pass = stateOf("cullFace = false\nfrontFace = CW")});
    add("side", "glass", {.pass = stateOf("cullFace = false\ncullFaceSide = FRONT")});
    add("mips", "image", {imageOf("u_image", "two.png", kAllSamplerKeys + "_MIPMAP_NEAREST")});
    add("odd", "image", {imageOf("u_image", "odd.png", kAllSamplerKeys)});
    // A TIFF, which only cocos2d-x 3 reads.
    scratch.write("old.tif", std::string("II*\0\x08\0\0\0\0\0\0\0\0\0", 14));
    add("format", "image", {imageOf("u_image", "old.tif", "")});
    add("clash", "both", {imageOf("u_image", "two.png", "")});
    drawAll();
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_EQ(colorOf("taps"), kAsGreen);
    EXPECT_EQ(colorOf("short"), kAsRed);
    EXPECT_EQ(colorOf("tint"), kAsRed);
    EXPECT_EQ(colorOf("open"), kGlassUnblended);
    EXPECT_EQ(colorOf("side"), kAsBackdrop);
    EXPECT_EQ(colorOf("mips"), kAsRed);
    EXPECT_EQ(colorOf("odd"), kAsGreen);
    EXPECT_EQ(colorOf("format"), kAsBlue);
    EXPECT_EQ(colorOf("clash"), kAsRed);
}

TEST_F(AsEngine, AxmolIgnoresDefinesOnThePhoneToo) {
    scratch.write("matc.yaml", "target: axmol\nroots: [Content]\n");
    scratch.write("Source/shaders/fx.vert",
                  "#version 310 es\nlayout(location = POSITION) in vec4 a_position;\n"
                  "layout(std140) uniform vs_ub { mat4 u_MVPMatrix; };\n"
                  "void main() { gl_Position = u_MVPMatrix * a_position; }");
    scratch.write("Source/shaders/fx.frag",
                  "#version 310 es\nprecision highp float;\n"
                  "layout(std140) uniform fs_ub { float u_gain; float u_unset; };\n"
                  "layout(location = SV_Target0) out vec4 color;\n"
                  "void main() {\ncolor = vec4(0.0, u_unset, u_gain, 1.0);\n"
                  "#ifdef ON\ncolor.r = 1.0;\n#endif\n}");
    scratch.write("Content/fx.material",
                  "material\n{\ntechnique\n{\npass\n{\nshader\n{\nvertexShader = custom/fx_vs\n"
                  "fragmentShader = custom/fx_fs\ndefines = ON\nu_gain = 1\n}\n}\n}\n}\n");
    run = scratch.matc({"preview", "Content/fx.material", "--as-engine", "--as-phone", "--mesh",
                        "sphere", "--size", "32x32", "-o", "out.png"});
    ASSERT_EQ(run.exitCode, 0) << run.err;
    const Image both = readImage(scratch.path("out.png"));
    EXPECT_EQ(pixelAt(both, 16, 16), kAsBlue);
    EXPECT_EQ(pixelAt(both, 48, 16), kAsBlue);
}

TEST_F(AsEngine, WhereTheGameEndsThereIsTheReasonAndNoPicture) {
    aimAt("gameplay", "u_mvp");
    add("sound", "glass", {});
    add("wrap", "image", {imageOf("u_image", "two.png", "wrapS = REPEAT")});
    add("stray", "macro", {"defines = ON;"});
    add("word", "glass", {.pass = stateOf("depthFunc = NONSENSE")});
    preview({"fx.material", "--as-engine", "-o", "all.html"});
    EXPECT_EQ(run.exitCode, 1);
    EXPECT_THAT(run.err, HasSubstr("1 picture, and 3 that cannot be drawn"));
    EXPECT_THAT(run.err,
                HasSubstr("does not know 'NONSENSE' as a 'depthFunc'; that ends the game"));
    EXPECT_THAT(scratch.read("all.html"), HasSubstr("The game ends here."));
    preview({"fx.material", "--as-engine", "--live", "-o", "live.html"});
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("leave out --live"));
}

TEST_F(AsEngine, OnlyWhatTheGameSuppliesIsGivenAndTheRestIsMarked) {
    aimAt("gameplay", "u_mvp");
    add("fx", "paint", {});
    scratch.write("game.config", "");
    scratch.write("src/Game.cpp",
                  "void f(Material* m) { m->getParameter(\"u_paint\")->setValue(Vector2(1, 0)); }");
    scratch.write("matc-preview.yaml", "fx.material#fx:\n  standIns: {u_gain: 0.2}\n");
    preview({"fx.material", "--mesh", "plane", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png")[2], 51);
    EXPECT_THAT(run.err, HasSubstr("u_gain: 0.2 (chosen) (nothing in the game is seen to set it)"));
    preview({"fx.material", "-o", "all.html"});
    EXPECT_THAT(scratch.read("all.html"), HasSubstr("Nothing in the game is seen to set u_gain,"));
    preview({"fx.material", "--as-engine", "--mesh", "plane", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), kAsRed);

    scratch.write("matc.yaml", "target: gameplay\nuniforms: [u_gain]\n");
    preview({"fx.material", "--as-engine", "--mesh", "plane", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), (Rgba{255, 0, 51, 255}));
    EXPECT_THAT(run.err, Not(HasSubstr("seen to set")));
}

TEST_F(AsEngine, ALooseShaderGetsZeroAndASpriteNoState) {
    aimAt("cocos3", "CC_PMatrix");
    preview(
        {"paint.frag", "--vertex", "fx.vert", "--as-engine", "--mesh", "sprite", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), kAsBlack) << run.err;
    add("fx", "paint", {"u_paint = 1, 0\nu_gain = 0", stateOf("blendSrc = ZERO\nblendDst = ONE")});
    preview({"fx.material", "--as-engine", "--mesh", "sprite", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), kAsRed) << run.err;
}

TEST_F(AsEngine, ASpriteOfASceneIsMovedTwice) {
    aimAt("cocos3", "CC_MVPMatrix");
    add("fx", "paint", {"u_paint = 1, 0\nu_gain = 1 // lost"});
    scratch.write(
        "s.yaml",
        "size: [32, 32]\nnodes:\n- {type: sprite, texture: own.png, material: fx.material,"
        " position: [4, 4], anchor: [0, 0], scale: 3, uniforms: {u_paint: [0, 1]}}");
    const auto colorAt = [this](int place) {
        return pixelAt(readImage(scratch.path("out.png")), place, 31 - place);
    };
    run = scratch.matc({"preview", "s.yaml", "-o", "out.png"});
    EXPECT_EQ(colorAt(5), (Rgba{0, 255, 255, 255})) << run.err;
    // From 4..7 to 4 + 3 (4..7), which is 16..25.
    run = scratch.matc({"preview", "s.yaml", "--as-engine", "-o", "out.png"});
    EXPECT_EQ(colorAt(5), kAsBlack) << run.err;
    EXPECT_EQ(colorAt(15), kAsBlack);
    EXPECT_EQ(colorAt(16), kAsGreen);
    EXPECT_EQ(colorAt(24), kAsGreen);
    EXPECT_EQ(colorAt(25), kAsBlack);
}

TEST_F(AsEngine, AnAttributeThatAModelLacksIsOpaqueBlack) {
    aimAt("gameplay", "u_mvp");
    scratch.write(
        "fx.vert",
        "attribute vec4 a_position, a_color;\nuniform mat4 u_mvp;\nvarying vec4 v_color;\n"
        "void main() { v_color = a_color; gl_Position = u_mvp * a_position; }");
    paint("colors", "varying vec4 v_color;", "v_color.r, v_color.a, 0.0, 1.0");
    add("fx", "colors", {});
    scratch.write("square.gpb", bundleOfNodes({{"a"}}));
    preview({"fx.material", "--as-engine", "--mesh", "square.gpb", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), kAsGreen) << run.err;
}

}  // namespace
}  // namespace matc::test
