#include <nlohmann/json.hpp>

#include "preview_fixture.h"
#include "support/places.h"

namespace matc::test {
namespace {

using OnePicture = PreviewFixture;

TEST_F(OnePicture, HasTheSizeAskedForAndListsItsStandIns) {
    scratch.write("res/open.material", material("open", technique("", "")));
    EXPECT_THAT(scratch.matc({"preview", "res/open.material", "-o", "out.png", "--size", "60x34"}),
                ExitsWith(0, "u_tint: "));
    const Image image = readImage(scratch.path("out.png"));
    EXPECT_EQ(image.width, 60);
    EXPECT_EQ(image.height, 34);
    EXPECT_NE(middleOf("out.png"), pixelAt(image, 0, 0));
}

TEST_F(OnePicture, IsOfTheMaterialAndTechniqueNamed) {
    scratch.write("res/two.material",
                  material("a", technique("", "u_tint = 1, 0, 0, 1")) +
                      material("b b", technique("x", "u_tint = 0, 1, 0, 1") +
                                          technique("y", "u_tint = 0, 0, 1, 1")));
    EXPECT_THAT(preview({"res/two.material#b b", "-o", "x.png"}),
                ExitsWith(0, "first of 2 techniques"));
    EXPECT_EQ(middleOf("x.png"), kGreen);
    EXPECT_THAT(preview({"res/two.material#b b", "--technique", "y", "-o", "y.png"}),
                ExitsWith(0, ""));
    EXPECT_EQ(middleOf("y.png"), kBlue);
    EXPECT_THAT(preview({"res/two.material#c", "-o", "c.png"}), ExitsWith(1, "'c'"));
}

TEST_F(OnePicture, TakesValuesImagesAndStateFromSet) {
    scratch.write("blue.png", encodePng({1, 1, {0, 0, 255, 255}}));
    scratch.write("res/flat.frag",
                  "uniform vec4 u_tint; uniform sampler2D u_image;\n"
                  "void main() { gl_FragColor = u_tint + texture2D(u_image, vec2(0.5)); }");
    EXPECT_THAT(preview({"--set", "u_tint=0,1,0,1", "--set", "u_image=blue.png", "res/red.material",
                         "-o", "out.png"}),
                ExitsWith(0, ""));
    EXPECT_EQ(middleOf("out.png"), (Rgba{0, 255, 255, 255}));
    EXPECT_THAT(preview({"res/red.material", "--set", "cullFace=true", "--set",
                         "cullFaceSide=FRONT_AND_BACK", "-o", "out.png"}),
                ExitsWith(0, "changes no pixel"));
}

TEST_F(OnePicture, IsNotWrittenForAMaterialThatCannotBeDrawn) {
    scratch.write("res/flat.frag", "void main() {\n  gl_FragColor = oops;\n}\n");
    EXPECT_THAT(preview({"res/red.material", "-o", "out.png"}), ExitsWith(1, "res/flat.frag:2"));
    scratch.write("res/base.material", material("base", "u_tint = 1, 1, 1, 1\n") +
                                           material("heir : base", technique("", "")));
    EXPECT_THAT(preview({"res/base.material#base", "-o", "out.png"}),
                ExitsWith(1, "incomplete-material"));
    scratch.write("res/empty.material", "");
    EXPECT_THAT(preview({"res/empty.material", "-o", "out.png"}), ExitsWith(1, "not-a-material"));
    EXPECT_FALSE(exists("out.png"));
}

TEST_F(OnePicture, RefusesAWrongCallAndSaysWhy) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
        {{"-o", "out.png", "--size", "0x5"}, "from 1 to 8192"},
        {{"-o", "out.png", "--size", "100000x100000"}, "from 1 to 8192"},
        {{"-o", "out.png", "--time", "nan"}, "not a number"},
        {{"-o", "out.png", "--mesh", "teapot"}, "sphere"},
        {{"-o", "out.png", "--technique", "mian"}, "did you mean 'main'"},
        {{"-o", "out.png", "--set", "u_tint"}, "NAME=VALUE"},
        {{"-o", "out.png", "--set", "u_tnit=1,1,1,1"}, "did you mean 'u_tint'"},
        {{"-o", "out.png", "--set", "u_tint=1,1"}, "vec4"},
        {{"-o", "out.png", "--set", "u_tint=red"}, "vec4"},
        {{"-o", "out.png", "--set", "u_tint[2]=1,1,1,1"}, "no array"},
        {{"-o", "out.png", "--compare", "out.png"}, "--accept"},
        {{"-o", "out.jpg"}, ".png"},
        {{"-o", "absent/out.png"}, "cannot write"},
        {{"--frames", "3"}, "-o"},
        {{"--frames", "3", "-o", "out.html"}, "a gallery has none"},
        {{"--stats", "res/flat.frag"}, "would write over"},
        {{"-o", "out.png", "--stats", "out.png"}, "would write over"},
    };
    for (auto [arguments, message] : calls) {
        arguments.insert(arguments.begin(), {"preview", "res/red.material"});
        EXPECT_THAT(scratch.matc(arguments), ExitsWith(2, message));
    }
    EXPECT_FALSE(exists("out.png"));
}

TEST_F(OnePicture, IsNotWrittenOverAnImageThatItShows) {
    const std::string image = encodePng({1, 1, {0, 255, 0, 255}});
    scratch.write("res/a.png", image);
    scratch.write(
        "res/flat.frag",
        "uniform sampler2D u_a; void main() { gl_FragColor = texture2D(u_a, vec2(0.0)); }");
    scratch.write("res/red.material",
                  material("red", technique("main", "sampler u_a\n{\npath = res/a.png\n}")));
    EXPECT_THAT(preview({"res/red.material", "-o", "res/a.png"}), ExitsWith(2, "would write over"));
    EXPECT_EQ(scratch.read("res/a.png"), image);
}

TEST_F(OnePicture, IsWhatAStockNameGivesAlthoughItHasVariants) {
    EXPECT_THAT(preview({"stock:grey", "--frames", "2", "-o", "f.png"}),
                ExitsWith(0, "2 pictures"));
    EXPECT_EQ(readImage(scratch.path("f_0001.png")).width, 40);
}

TEST_F(OnePicture, OfASceneWarnsWhenItIsBlank) {
    const auto withNode = [&](const std::string& keys) {
        scratch.write("a.yaml",
                      "size: [16, 16]\nnodes: [{type: sprite, contentSize: [8, 8]" + keys + "}]");
        return scratch.matc({"preview", "a.yaml", "-o", "out.png"});
    };
    EXPECT_THAT(withNode(", opacity: 0"), ExitsWith(0, "idle-pass"));
    EXPECT_THAT(withNode("").err, testing::Not(testing::HasSubstr("idle-pass")));
}

TEST_F(OnePicture, BecomesNumberedFramesThatFollowTheTime) {
    scratch.write("res/flat.frag",
                  "uniform float u_time; void main() { gl_FragColor = vec4(u_time, 0, 0, 1); }");
    EXPECT_THAT(preview({"res/red.material", "--frames", "3", "--fps", "5", "--time", "0.2", "-o",
                         "f.png"}),
                ExitsWith(0, "3 pictures"));
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_NEAR(middleOf(fmt::format("f_000{}.png", frame))[0], 51 * (frame + 1), 1);
    }
}

TEST_F(OnePicture, BecomesATurntableWhenNothingElseMoves) {
    EXPECT_THAT(preview({"res/red.material", "--mesh", "cube", "--frames", "8", "-o", "t%02d.png"}),
                ExitsWith(0, ""));
    const Image first = readImage(scratch.path("t00.png"));
    EXPECT_FALSE(looksLike(readImage(scratch.path("t01.png")), first));
    EXPECT_EQ(
        preview({"res/red.material", "--mesh", "cube", "--yaw", "75", "-o", "still.png"}).exitCode,
        0);
    EXPECT_EQ(scratch.read("t01.png"), scratch.read("still.png"));
}

TEST_F(OnePicture, IsTheSameEveryTimeDespiteRandomUniforms) {
    scratch.write(
        "v3/r.vert",
        "attribute vec4 a_position; void main() { gl_Position = CC_MVPMatrix * a_position; }");
    scratch.write("v3/r.frag", "void main() { gl_FragColor = vec4(CC_Random01.rgb, 1.0); }");
    scratch.write("v3/r.material",
                  material("r",
                           "technique\n{\npass\n{\nshader\n{\nvertexShader = r.vert\n"
                           "fragmentShader = r.frag\n}\n}\n}\n"));
    for (const char* name : {"a.png", "b.png"}) {
        EXPECT_THAT(preview({"v3/r.material", "--frames", "2", "-o", name}), ExitsWith(0, ""));
    }
    EXPECT_EQ(scratch.read("a_0001.png"), scratch.read("b_0001.png"));
    EXPECT_NE(middleOf("a_0000.png"), middleOf("a_0001.png"));
}

TEST_F(OnePicture, OfAnAxmolMaterialComesFromItsSources) {
    scratch.write("ax/Source/shaders/tint.vert",
                  "#version 310 es\nlayout(location = POSITION) in vec4 a_position;\n"
                  "layout(std140) uniform vs_ub { mat4 u_MVPMatrix; };\n"
                  "void main() { gl_Position = u_MVPMatrix * a_position; }\n");
    scratch.write(
        "ax/Source/shaders/tint.frag",
        "#version 310 es\nprecision highp float;\nlayout(std140) uniform fs_ub { vec4 u_tint; };\n"
        "layout(location = SV_Target0) out vec4 FragColor;\nvoid main() { FragColor = u_tint; }\n");
    scratch.write("ax/Content/tint.material",
                  material("tint",
                           "technique\n{\npass\n{\nshader\n{\nvertexShader = custom/tint_vs\n"
                           "fragmentShader = custom/tint_fs\nu_tint = 0, 1, 0, 1\n}\n}\n}\n"));
    EXPECT_THAT(preview({"ax/Content/tint.material", "-o", "out.png"}), ExitsWith(0, ""));
    EXPECT_EQ(middleOf("out.png"), kGreen);
}

TEST_F(OnePicture, OfASceneReportsWhyBatchesBroke) {
    scratch.write("dot.png", encodePng({1, 1, {0, 255, 0, 255}}));
    scratch.write("scene.yaml",
                  "size: [16, 16]\ntextures:\n  dot: {file: dot.png}\nnodes:\n"
                  "  - {type: sprite, texture: dot, position: [8, 8], scaleX: 4, scaleY: 4}\n"
                  "  - {type: sprite, texture: dot, position: [2, 2]}\n"
                  "  - {type: sprite, texture: dot, position: [14, 2]}\n");
    EXPECT_THAT(scratch.matc({"preview", "scene.yaml", "-o", "out.png", "--stats", "on.json"}),
                ExitsWith(0, "librender"));
    EXPECT_EQ(middleOf("out.png"), kGreen);
    EXPECT_EQ(nlohmann::json::parse(scratch.read("on.json"))["drawCalls"], 1);

    const auto off = nlohmann::json::parse(
        scratch.matc({"preview", "scene.yaml", "--no-batching", "--stats", "-"}).out);
    EXPECT_EQ(off["drawCalls"], 3);
    EXPECT_EQ(off["vertices"], 18);
    EXPECT_EQ(off["batchBreaks"]["unbatched"], 2);
    EXPECT_THAT(scratch.matc({"preview", "scene.yaml", "--mesh", "cube", "-o", "out.png"}),
                ExitsWith(2, "--mesh"));
}

// Mesa's softpipe has an EGL 1.4 display.
TEST_F(OnePicture, DrawsOnAnOlderEglWithoutADisplay) {
    if (onWindows()) GTEST_SKIP() << "needs EGL";
    EXPECT_THAT(
        scratch.run({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "GALLIUM_DRIVER=softpipe",
                     "LIBGL_ALWAYS_SOFTWARE=1", buildPath("matc"), "preview", "res/red.material",
                     "--size", "16x16", "-o", "out.png"}),
        ExitsWith(0, "wrote"));
    EXPECT_EQ(middleOf("out.png"), kRed);
}

TEST_F(OnePicture, DrawsAMaterialInsideAnotherBlock) {
    scratch.write("res/set.material",
                  "group a\n{\n" + material("b", technique("main", "u_tint = 0, 0, 1, 1")) + "}\n");
    EXPECT_THAT(preview({"res/set.material#a/b", "-o", "out.png"}), ExitsWith(0, "wrote"));
    EXPECT_EQ(middleOf("out.png"), kBlue);
}

}  // namespace
}  // namespace matc::test
