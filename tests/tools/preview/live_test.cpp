// The live gallery, with its viewer run natively. tools/viewer/test has what needs a browser.
#include <yaml-cpp/binary.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/paths.h"
#include "headless/context.h"
#include "preview/live/image_budget.h"
#include "preview/live/private_paths.h"
#include "preview_fixture.h"
#include "scene_file/level_samples.h"
#include "support/places.h"
#include "viewer/requests.h"

namespace matc::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Image noisyImage(int width, int height) {
    Image image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    std::mt19937 random(1);
    for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(random());
    return image;
}

class Live : public PreviewFixture {
protected:
    Live() {
        const std::string runtime = "// matc viewer " MATC_VERSION " sha256-abc\nstart()";
        setVariable("MATC_VIEWER", scratch.write("viewer.js", runtime));
    }
    ~Live() override { setVariable("MATC_VIEWER", ""); }

    /// Writes the page, and starts a viewer on its bundle.
    void load(std::vector<std::string> arguments, const std::string& from = "") {
        arguments.insert(arguments.begin(),
                         {"preview", "--size", "40x40", "--live", "-o", scratch.path("live.html")});
        ASSERT_THAT(scratch.matcIn(from, arguments), ExitsWith(0, ""));
        html = scratch.read("live.html");
        const std::vector<unsigned char> bytes =
            YAML::DecodeBase64(textsAfter("id=\"bundle\">", '<').at(0));
        packed.assign(bytes.begin(), bytes.end());
        viewer.emplace(tool::decodeBundle(packed), RendererOptions{.loadGl = context.loader()});
    }

    [[nodiscard]] std::vector<std::string> textsAfter(const std::string& start, char end) const {
        std::vector<std::string> texts;
        for (auto at = html.find(start); at != std::string::npos; at = html.find(start, at)) {
            at += start.size();
            texts.push_back(html.substr(at, html.find(end, at) - at));
        }
        return texts;
    }

    [[nodiscard]] std::vector<std::string> packedFiles() const {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : tool::decodeBundle(packed).files) {
            if (!bytes.empty()) names.emplace_back(fileNameOf(name));
        }
        return names;
    }

    Image livePicture() {
        const tool::Bundle& bundle = viewer->fittings().bundle();
        viewer->draw(bundle.view, bundle.size);
        Pixels pixels = viewer->readPicture();
        return {pixels.width, pixels.height, std::move(pixels.rgba)};
    }

    void expectLiveLikeStills(std::size_t count) {
        const std::vector<std::string> stills = textsAfter("data:image/png;base64,", '"');
        ASSERT_EQ(stills.size(), count);
        for (std::size_t tile = 0; tile < count; ++tile) {
            const std::vector<unsigned char> png = YAML::DecodeBase64(stills[tile]);
            viewer->open(tile);
            EXPECT_THAT(viewer->problems(), ElementsAre());
            EXPECT_TRUE(looksLike(
                livePicture(), decodeImage(std::string(png.begin(), png.end()), "")->surfaces[0]))
                << "tile " << tile;
        }
    }

    nlohmann::json ask(std::string_view request) {
        return nlohmann::json::parse(tool::answerPage(*viewer, request));
    }

    nlohmann::json setFirst(std::string_view group, std::string_view value) {
        return ask(fmt::format(
            R"({{"verb": "set", "place": {{"pass": 0, "group": "{}", "index": 0}}, "value": {}}})",
            group, value));
    }

    void writeTextured(const std::string& image) const {
        scratch.write("res/lib/look.glsl",
                      "#define LOOK texture2D(u_image, gl_FragCoord.xy / 40.)\n");
        scratch.write("res/picture.frag",
                      "#include \"lib/look.glsl\"\nuniform sampler2D u_image;\n"
                      "void main() { gl_FragColor = LOOK; }\n");
        scratch.write(
            "res/picture.material",
            material("picture", technique("", "sampler u_image\n{\npath = " + image + "\n}",
                                          "res/picture.frag")));
    }

    tool::HeadlessContext context;
    std::string html;
    std::string packed;
    std::optional<tool::Viewer> viewer;
};

TEST_F(Live, HoldsJustTheFilesThatAreReadAndDrawsTheStillPicture) {
    writeTextured("@bark");
    scratch.write("game.config", "aliases\n{\nbark = res/BARK.png\n}\n");
    scratch.write("res/bark.png", encodePng(noisyImage(8, 8)));
    scratch.write("res/unused.png", encodePng(noisyImage(8, 8)));
    scratch.write("res/shape.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    load({"res/picture.material", "--mesh", "res/shape.obj", "--yaw", "10", "--backdrop", "sky"});
    EXPECT_THAT(packedFiles(), ElementsAre("game.config", "bark.png", "flat.vert", "look.glsl",
                                           "picture.frag", "picture.material", "shape.obj"));
    EXPECT_THAT(html, HasSubstr("script-src 'sha256-abc' 'wasm-unsafe-eval'"));
    EXPECT_THAT(html, HasSubstr("<script>start()</script>"));
    expectLiveLikeStills(1);
}

TEST_F(Live, HoldsTheLevelOfAMaterialsOwnObjectAndNoOther) {
    for (const std::string name : {"town", "wood"}) {
        scratch.write("res/" + name + ".gpb", bundleOfNodes({{.id = "sign"}}));
        const std::string lines = name == "town" ? "material = res/red.material" : "";
        scratch.write(
            "res/" + name + ".scene",
            levelBlock("scene", "path = res/" + name + ".gpb\n" + levelBlock("node sign", lines)));
    }
    load({"res/red.material"});
    EXPECT_THAT(packedFiles(), Contains("town.gpb"));
    EXPECT_THAT(packedFiles(), Not(Contains("wood.gpb")));
    expectLiveLikeStills(1);
    const std::string own = viewer->mesh();
    EXPECT_EQ(own, tool::kOwnObject);
    viewer->chooseMesh("cube");
    viewer->chooseMesh(own);
    EXPECT_EQ(viewer->mesh(), own);
}

TEST_F(Live, DrawsLooseShadersAndThoseInStringsWithoutTheGamesCode) {
    const std::string shader =
        "varying vec2 v_texCoord; uniform float amount; "
        "void main() { gl_FragColor = vec4(v_texCoord, amount, 1.0); }";
    std::filesystem::remove(scratch.path("game.config"));
    scratch.write("cocos/.cocos-project.json", "{}");
    scratch.write("cocos/Resources/fade.fsh", shader);
    scratch.write(
        "cocos/Classes/Glow.cpp",
        "const char* glow = \"" + shader + "\";\nvoid secret() {\n" +
            "auto* p = GLProgram::createWithByteArrays(ccPositionTextureColor_noMVP_vert, "
            "glow);\nGLProgramState::create(p)->setUniformFloat(\"amount\", 0.9f);\n}\n");
    load({"cocos"});
    expectLiveLikeStills(2);
    EXPECT_THAT(packed, Not(HasSubstr("secret")));

    EXPECT_EQ(setFirst("standIns", "[0.25]")["lines"],
              "// In the game's code, for Resources/fade.fsh\n"
              "state->setUniformFloat(\"amount\", 0.25f);\n");
}

TEST_F(Live, AShaderOfAMaterialShowsThatPassAlone) {
    scratch.write("res/blue.frag", "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }\n");
    std::string two = technique("two", "", "res/blue.frag");
    two.insert(two.size() - 2,
               "pass over\n{\nvertexShader = res/flat.vert\nfragmentShader = "
               "res/flat.frag\nu_wvp = WORLD_VIEW_PROJECTION_MATRIX\n}\n");
    scratch.write("res/red.material", material("red", technique("one", "") + two));
    load({"res/blue.frag"});
    expectLiveLikeStills(1);
    EXPECT_EQ(pixelAt(livePicture(), 20, 20), kBlue);
}

TEST_F(Live, AChangeIsDrawnAndCanBeCopiedAndOutlastsTheContext) {
    load({"res/red.material"});
    ask(R"({"verb": "open", "tile": 0})");
    const nlohmann::json panel = setFirst("values", "[0, 1, 0, 1]");
    EXPECT_EQ(panel["lines"], "// res/red.material, line 10\nu_tint = 0, 1, 0, 1\n");
    EXPECT_THAT(panel["patch"].get<std::string>(),
                HasSubstr("\n-u_tint = 1, 0, 0, 1\n+u_tint = 0, 1, 0, 1\n"));
    EXPECT_EQ(panel["passes"][0]["values"][0]["widget"], "color");
    EXPECT_TRUE(setFirst("values", R"("}")").contains("error"));

    viewer->dropContext();
    context.recreate();
    viewer->open(0);
    EXPECT_EQ(pixelAt(livePicture(), 20, 20), kGreen);
    EXPECT_EQ(ask(R"({"verb": "revertAll"})")["lines"], "");
    EXPECT_EQ(pixelAt(livePicture(), 20, 20), kRed);
}

TEST_F(Live, NamesNoFolderOfItsMaker) {
    writeTextured("../common/bark.png");
    scratch.write("res/broken.frag", "#include \"absent.glsl\"\n");
    scratch.write("anna/studio/common/bark.png", encodePng(noisyImage(8, 8)));
    for (const char* file : {"game.config", "res/flat.vert", "res/picture.frag", "res/broken.frag",
                             "res/lib/look.glsl", "res/picture.material"}) {
        scratch.write(std::string("anna/studio/unannounced/") + file, scratch.read(file));
    }
    const std::string photo = scratch.write("anna/holiday/photo.png", encodePng(noisyImage(4, 4)));
    const std::string game = scratch.path("anna/studio/unannounced/res");
    for (const std::string& option : {std::string("--yaw=30"), "--set=u_image=" + photo}) {
        load({game, option}, "res");
        expectLiveLikeStills(1);
        for (const char* folder : {"anna/", "studio/", "unannounced/", "holiday/"})
            EXPECT_THAT(html + packed, Not(HasSubstr(folder)));
    }
}

TEST(PrivatePaths, StartFromTheProjectInMessages) {
    EXPECT_EQ(tool::withoutFolders("'/home/a b/game/res/x.png', /home/a b/lib/y and res/home/z",
                                   {"/home/a b/game"}),
              "'res/x.png', …/lib/y and res/home/z");
    EXPECT_EQ(tool::withoutFolders("C:/Users/a/game/x", {"C:/Users/a/game"}), "x");
}

TEST_F(Live, UsersTextReachesThePageOnlyEscapedOrEncoded) {
    const std::string markup = "</script><img/src/onerror>";
    scratch.write("res/red.material",
                  material(markup, technique(markup, "// " + markup + "\nu_tint = 1, 0, 0, 1")));
    load({"res/red.material"});
    EXPECT_THAT(html, Not(HasSubstr("onerror>")));
    EXPECT_EQ(ask(R"({"verb": "open", "tile": 0})")["passes"][0]["values"][0]["help"], markup);
}

TEST_F(Live, AnImagePastTheLimitIsScaledAndThePageSaysSo) {
    writeTextured("res/wide.png");
    scratch.write("res/wide.png", encodePng(noisyImage(4098, 2)));
    load({"res/picture.material"});
    EXPECT_THAT(html, HasSubstr("1 texture is scaled down, to at most 2049 pixels"));
    viewer->open(0);
    EXPECT_TRUE(viewer->hasPicture());
}

TEST(ImageBudget, HalvesTheLargestUntilAllFit) {
    // Noise takes four bytes to a pixel: 256, 64 and 16 KiB.
    std::map<std::string, std::string> files{{"a", encodePng(noisyImage(256, 256))},
                                             {"b", encodePng(noisyImage(128, 128))},
                                             {"c", encodePng(noisyImage(64, 64))},
                                             {"d", "void main() {}"}};
    const auto before = files;
    EXPECT_EQ(tool::fitImages(files, {.bytes = 400'000}).count, 0U);
    EXPECT_EQ(files, before);
    EXPECT_EQ(tool::fitImages(files, {.bytes = 200'000}).count, 1U);
    EXPECT_EQ(probeImage(files["a"], "a")->width, 128);
    EXPECT_EQ(files["b"], before.at("b"));
    const tool::ScaledImages least = tool::fitImages(files, {.bytes = 1});
    EXPECT_EQ(std::pair(least.count, least.side), std::pair(std::size_t{2}, 64));
}

TEST(ImageBudget, AScaledFileKeepsItsKindAndWhatIsClearDoesNotTintIt) {
    // Opaque red and clear green, side by side.
    const std::string rgba("\xFF\0\0\xFF\0\xFF\0\0", 8);
    const std::string tga = std::string("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x28", 18) +
                            std::string("\0\0\xFF\xFF\0\xFF\0\0", 8);
    std::string dds = "DDS " + std::string(124, '\0');
    for (const auto& [at, byte] : std::map<int, int>{{12, 1},
                                                     {16, 2},
                                                     {80, 0x41},
                                                     {88, 32},
                                                     {92, 255},
                                                     {97, 255},
                                                     {102, 255},
                                                     {107, 255}}) {
        dds[at] = static_cast<char>(byte);
    }
    const std::string png = encodePng({2, 1, {rgba.begin(), rgba.end()}});
    for (const std::string& file : {png, tga, dds + rgba}) {
        const ImageFile half = decodeImage(scaleImageFile(file, "a", 1).value(), "a").value();
        EXPECT_EQ(half.info.kind, probeImage(file, "a")->kind);
        EXPECT_THAT(half.surfaces.at(0).pixels, ElementsAre(254, 1, 0, 128));
    }
}

TEST_F(Live, WithoutOpenGlThePageHasNoStillsAndErrorsStillCount) {
    if (onWindows()) GTEST_SKIP() << "OpenGL cannot be taken away here";
    scratch.write("res/lost.material", material("lost", technique("", "", "res/absent.frag")));
    const RunResult run = scratch.run({"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none",
                                       "DISPLAY=", "WAYLAND_DISPLAY=", buildPath("matc"), "preview",
                                       "res", "-o", "live.html", "--live"});
    EXPECT_THAT(run, ExitsWith(1, "cannot find the shader 'res/absent.frag'"));
    html = scratch.read("live.html");
    EXPECT_THAT(html, Not(HasSubstr("<img")));
    EXPECT_THAT(textsAfter("data-tile=\"", '"'), ElementsAre("0"));
    EXPECT_THAT(textsAfter("<p class=\"empty error\">", '<'), Contains("It cannot be drawn."));
}

TEST_F(Live, AWrongCallWritesNothing) {
    EXPECT_THAT(preview({"res", "--live"}), ExitsWith(2, "-o FILE.html"));
    EXPECT_THAT(preview({"res", "--live", "-o", "a.png"}), ExitsWith(2, "-o FILE.html"));
    scratch.write("viewer.js", "// matc viewer 0.0.0 sha256-abc\n");
    EXPECT_THAT(preview({"res", "--live", "-o", "a.html"}), ExitsWith(2, "tools/release builds"));
    EXPECT_FALSE(exists("a.png") || exists("a.html"));

    setVariable("MATC_VIEWER", "");
    const RunResult embedded = preview({"res", "--live", "-o", "a.html"});
    if (!exists("a.html")) {
        EXPECT_THAT(embedded, ExitsWith(2, "'tools/release DIR viewer' makes"));
    }
}

}  // namespace
}  // namespace matc::test
