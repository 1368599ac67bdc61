#include <set>

#include "preview/font.h"
#include "preview/output/lettering.h"
#include "preview_fixture.h"

namespace matc::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class WhyIsItBlack : public PreviewFixture, public testing::WithParamInterface<const char*> {
protected:
    WhyIsItBlack() {
        // `back` covers the picture, and `front` its left half at an opacity of 0.2.
        scratch.write("two.yaml",
                      "size: [40, 40]\nnodes:\n"
                      "- {type: sprite, name: back, contentSize: [40, 40], position: [20, 20], "
                      "color: [0, 0, 255]}\n"
                      "- {type: sprite, contentSize: [20, 40], position: [10, 20], "
                      "color: [255, 0, 0], opacity: 51}\n");
        scratch.write("res/flat.vert",
                      "attribute vec4 a_position; varying vec2 v_unread; varying float v_k[2];\n"
                      "void main() { gl_Position = a_position; v_unread = vec2(0.2, -3.0);\n"
                      "v_k[0] = 0.0; v_k[1] = 0.4; }\n");
    }

    RunResult look(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"preview", "--size", "40x40", "--api", GetParam()});
        return scratch.matc(arguments);
    }

    Image picture(const std::string& input, const std::string& view) const {
        EXPECT_THAT(look({input, "--view", view, "-o", "out.png"}), ExitsWith(0, ""));
        return readImage(scratch.path("out.png"));
    }

    void paint(const std::string& body) const {
        scratch.write("res/flat.frag", "uniform vec4 u_tint; void main() { " + body + " }\n");
    }
};

TEST_P(WhyIsItBlack, NamesThePassThatWritesBlackAndNotOneThatDiscards) {
    paint("if (u_tint.a == 0.0) discard; gl_FragColor = u_tint;");
    const auto pass = [](const std::string& id, const std::string& tint) {
        return fmt::format(
            "pass {}\n{{\nvertexShader = res/flat.vert\nfragmentShader = res/flat.frag\n"
            "u_tint = {}\n}}\n",
            id, tint);
    };
    scratch.write("res/m.material", material("m", "technique t\n{\n" + pass("lit", "1, 1, 1, 1") +
                                                      pass("dark", "-2.5, 0, 0.001, 7") +
                                                      pass("gone", "1, 1, 1, 0") + "}\n"));
    EXPECT_EQ(look({"res/m.material", "--pixel", "3,4"}).out,
              "pixel 3,4 is 0, 0, 0 (#000000)\n"
              "  written by pass 'dark' of technique 't' of material 'm' (res/m.material:11)\n"
              "    output: -2.5, 0, 0.001, 7\n");
}

TEST_P(WhyIsItBlack, ListsWhatBlendsDownToWhatCovers) {
    const std::string said = look({"two.yaml", "--pixel", "5,5"}).out;
    EXPECT_THAT(said,
                AllOf(HasSubstr("is 51, 0, 204 (#3300cc)\n  written by a built-in material on "
                                "node #2\n    output: 0.2, 0, 0, 0.2\n"),
                      HasSubstr("over a built-in material on node 'back'")));
    EXPECT_THAT(look({"two.yaml", "--pixel", "20,5"}).out, Not(HasSubstr("#2")));
    EXPECT_THAT(look({"two.yaml", "--pixel", "40,5"}), ExitsWith(2, "outside the picture"));
    EXPECT_THAT(look({"two.yaml", "--pixel", "4"}), ExitsWith(2, "is not X,Y"));
    EXPECT_THAT(look({"res", "--pixel", "4,4", "--sheet"}), ExitsWith(2, "one material"));
}

TEST_P(WhyIsItBlack, CountsRowsFromTheTop) {
    paint("if (gl_FragCoord.y < 39.0) discard; gl_FragColor = u_tint;");
    const std::string said = look({"res/red.material", "--pixel", "0,0", "--pixel", "0,1"}).out;
    EXPECT_THAT(said, AllOf(HasSubstr("0,0 is 255, 0, 0 (#ff0000)\n  written by"),
                            testing::EndsWith("no pass wrote it\n")));
}

TEST_P(WhyIsItBlack, FollowsAShaderOntoTheScreenThatItAssumes) {
    scratch.write("cocos/matc.yaml", "target: cocos3\n");
    scratch.write("cocos/fade.fsh",
                  "void main() { vec2 at = gl_FragCoord.xy / vec2(400.0, 320.0);\n"
                  "gl_FragColor = vec4(floor(at * 4.0) - 0.7, 0.0, 1.0); }");
    EXPECT_THAT(look({"cocos/fade.fsh", "--pixel", "35,25"}).out,
                HasSubstr("written by the shader 'fade.fsh'\n    output: 2.3, 0.3, 0, 1\n"));
}

TEST_P(WhyIsItBlack, ShowsChannelsAndOverdraw) {
    EXPECT_EQ(pixelAt(picture("two.yaml", "red"), 5, 5), (Rgba{51, 51, 51, 255}));
    EXPECT_EQ(pixelAt(picture("two.yaml", "blue"), 5, 5), (Rgba{204, 204, 204, 255}));
    const Image layers = picture("two.yaml", "overdraw");
    EXPECT_EQ(pixelAt(layers, 30, 5), (Rgba{0, 0, 160, 255}));
    EXPECT_EQ(pixelAt(layers, 5, 5), (Rgba{0, 160, 160, 255}));
    paint("gl_FragColor = vec4(u_tint.rgb, 0.4);");
    EXPECT_EQ(pixelAt(picture("res/red.material", "alpha"), 5, 5), (Rgba{102, 102, 102, 255}));
}

TEST_P(WhyIsItBlack, TellsNanFromInfinity) {
    paint("gl_FragColor = vec4(max(gl_FragCoord.x - 20.0, 0.0) / u_tint.g, 0.0, 0.0, 1.0);");
    const Image faults = picture("res/red.material", "nan");
    EXPECT_EQ(pixelAt(faults, 5, 5), (Rgba{255, 0, 255, 255}));
    EXPECT_EQ(pixelAt(faults, 30, 5), (Rgba{0, 255, 255, 255}));
    EXPECT_THAT(look({"res/red.material", "--pixel", "5,5", "--pixel", "30,5"}).out,
                AllOf(HasSubstr("output: NaN, 0, 0, 1"), HasSubstr("output: inf, 0, 0, 1")));
}

TEST_P(WhyIsItBlack, DrawsEdgesOverThePicture) {
    scratch.write("one.yaml",
                  "size: [40, 40]\nnodes:\n- {type: sprite, contentSize: [20, 20], position: "
                  "[20.5, 20.5], color: [0, 0, 255]}\n");
    const Image wires = picture("one.yaml", "wireframe");
    constexpr Rgba kEdge{51, 255, 102, 255};
    EXPECT_EQ(pixelAt(wires, 10, 20), kEdge);
    EXPECT_EQ(pixelAt(wires, 30, 20), kEdge);
    EXPECT_EQ(pixelAt(wires, 14, 19), kBlue);
}

TEST_P(WhyIsItBlack, ShowsVaryingsThatTheFragmentShaderDoesNotTake) {
    EXPECT_EQ(pixelAt(picture("res/red.material", "v_unread"), 5, 5), (Rgba{51, 0, 0, 255}));
    EXPECT_EQ(pixelAt(picture("res/red.material", "v_k[1]"), 5, 5), (Rgba{102, 102, 102, 255}));
    EXPECT_THAT(look({"res/red.material", "--view", "v_unread", "--pixel", "5,5"}).out,
                HasSubstr("v_unread: 0.2, -3, 0, 1"));
    EXPECT_THAT(look({"res/red.material", "--view", "v_none", "-o", "none.png"}),
                ExitsWith(2, "v_k[0], v_k[1] and v_unread"));
    EXPECT_FALSE(exists("none.png"));
}

TEST_P(WhyIsItBlack, APictureTakesTheRememberedCamera) {
    scratch.write("matc-preview.yaml", "two.yaml:\n  camera: {position: [20, 0, 0]}\n");
    const Image moved = picture("two.yaml", "color");
    EXPECT_EQ(pixelAt(moved, 5, 5), kBlue);
    EXPECT_EQ(pixelAt(moved, 30, 5), (Rgba{0, 0, 0, 255}));
    scratch.write("matc-preview.yaml", "two.yaml:\n  camera: {position: [20, 0]}\n");
    EXPECT_THAT(look({"two.yaml", "-o", "out.png"}), ExitsWith(1, "'position' needs 3 numbers"));
}

INSTANTIATE_TEST_SUITE_P(On, WhyIsItBlack, testing::Values("gl", "gles"),
                         [](const auto& api) { return std::string(api.param); });

TEST(SystemFont, GivesEachIdeographKanaAndSyllableItsOwnGlyph) {
    EXPECT_EQ(&tool::fontFor(U'Ж'), &tool::embeddedFont());
    std::set<std::vector<unsigned char>> shapes;
    for (const auto& [character, bytes] :
         {std::pair{U'水', "水"}, {U'火', "火"}, {U'あ', "あ"}, {U'한', "한"}}) {
        if (&tool::fontFor(character) == &tool::embeddedFont())
            GTEST_SKIP() << "the system has no font for Chinese, Japanese and Korean";
        Image image{24, 24, std::vector<std::uint8_t>(std::size_t{24} * 24 * 4)};
        tool::Lettering{20}.write(image, {0, 0}, 24, bytes, {255, 255, 255});
        shapes.insert(image.pixels);
    }
    EXPECT_EQ(shapes.size(), 4U);
}

}  // namespace
}  // namespace matc::test
