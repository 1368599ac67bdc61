#include <gmock/gmock.h>

#include <algorithm>

#include "gl_support/drawing_test.h"
#include "level_samples.h"
#include "material/dialects.h"
#include "scenes/scene_file.h"
#include "support/scratch.h"
#include "validate/scene_check.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Rgba kLevelBlack{0, 0, 0, 255};
constexpr Rgba kLevelRed{255, 0, 0, 255};
constexpr Rgba kLevelGreen{0, 255, 0, 255};
constexpr Rgba kLevelBlue{0, 0, 255, 255};
constexpr Rgba kLevelWhite{255, 255, 255, 255};

/// The squares `a`, `b` and `c` at x = -3, 0 and 3, seen from 10 units wide.
FileMap threeSquares(const std::string& lines) {
    FileMap game = levelFiles();
    game["three.gpb"] = bundleOfNodes({{"a", {-3, 0, 0}}, {"b"}, {"c", {3, 0, 0}}}, "b");
    const std::string lens = levelBlock("camera", "type = ORTHOGRAPHIC\nzoomX = 10\nzoomY = 10");
    game["three.scene"] =
        levelBlock("scene", "path = three.gpb\nactiveCamera = eye\n" +
                                levelBlock("node eye", lens + "translate = 0, 0, 5") + lines);
    return game;
}

std::string squareIn(const std::string& node, const std::string& material,
                     const std::string& lines = "") {
    return levelBlock("node " + node, "material = " + material + "\n" + lines);
}

Rgba colorAtX(const Image& picture, float x) {
    return pixelAt(picture, static_cast<int>((x + 5) / 10 * static_cast<float>(picture.width)),
                   picture.height / 2);
}

class LevelDrawing : public DrawingTest {
protected:
    void stage(const std::string& lines, const std::string& materials = "") {
        for (const auto& [name, bytes] : threeSquares(lines)) files->write(name, bytes);
        files->write("my.material", materials);
        files->write("green.png", encodePng({2, 1, {0, 255, 0, 255, 0, 255, 0, 255}}));
    }

    Image drawLevel(const std::string& keys = "", double seconds = 0) {
        files->write("s.yaml",
                     "clearColor: [0.2, 0.2, 0.2]\ncamera: {type: model}\n"
                     "nodes: [{type: model, file: three.scene, " +
                         keys + "}]");
        const auto loadedScene = loadSceneFile(renderer, assets, "s.yaml", loading);
        said = loadedScene.diagnostics();
        const RenderTarget target = renderer.makeTarget({40, 40}).value();
        loadedScene->draw(renderer, {.target = target, .time = seconds});
        (void)renderer.takeDiagnostics();
        return pictureOf(target);
    }
    std::vector<Rgba> squares(const std::string& keys = "") {
        const Image picture = drawLevel(keys);
        return {colorAtX(picture, -3), colorAtX(picture, 0), colorAtX(picture, 3)};
    }
    void asEngine() { loading.engine = engineOf(Dialect::GamePlay); }

    static constexpr Rgba kEmpty{51, 51, 51, 255};
    SceneLoading loading;
    Diagnostics said;
};

TEST_F(LevelDrawing, TaggedNodesComeLastAndPartsWithoutAMaterialNotAtAll) {
    stage(squareIn("a", "paint.material#red",
                   "translate = 3, 0, -1\n" + levelBlock("tags", "transparent")) +
          squareIn("b", "paint.material#green", "scale = 3.5, 1, 1"));
    EXPECT_THAT(squares(), ElementsAre(kLevelGreen, kLevelRed, kLevelGreen));
    EXPECT_EQ(colorAtX(drawLevel(), 3.8F), kEmpty);
    EXPECT_EQ(colorAtX(drawLevel("visible: false"), 0), kEmpty);
}

TEST_F(LevelDrawing, OnlyTheEngineLeavesWhatBlendsInItsPlace) {
    stage(
        squareIn("a", "my.material", "translate = 3, 0, 0") + squareIn("b", "paint.material#green"),
        flatMaterial("glass",
                     "u_paint = 0, 0, 1, 1\n" + levelBlock("renderState", "blend = true")));
    EXPECT_EQ(squares()[1], kLevelBlue);
    asEngine();
    EXPECT_EQ(squares()[1], kLevelGreen);
}

TEST_F(LevelDrawing, WhatIsSuppliedYieldsToTheFile) {
    stage(squareIn("a", "paint.material#red") + squareIn("b", "my.material#none") +
              squareIn("c", "my.material#word"),
          flatMaterial("none", "") + flatMaterial("word", "u_paint = OF_THE_GAME"));
    EXPECT_THAT(squares("supplied: {u_paint: '#0000ff'}"),
                ElementsAre(kLevelRed, kLevelBlue, kLevelBlue));
    (void)drawLevel("supplied: {u_pain: 1}");
    EXPECT_THAT(describe(said), HasSubstr("no uniform 'u_pain'"));
}

TEST_F(LevelDrawing, ItsOwnLightsShineExceptInTheEngine) {
    const std::string sun = levelBlock("light", "type = DIRECTIONAL\ncolor = 0, 0.8, 0");
    stage(squareIn("b", "my.material") + levelBlock("node sun", sun + "rotate = 0, 1, 0, 60") +
              "ambientColor = 0.2, 0, 0",
          flatMaterial("lit", "", "LIT"));
    // 0.8 cos 60 = 0.4.
    EXPECT_EQ(squares()[1], (Rgba{51, 102, 0, 255}));
    asEngine();
    EXPECT_EQ(squares()[1], kLevelBlack);
}

TEST_F(LevelDrawing, InTheEngineAnUnsetUniformIsZeroOrLeftOverInItsProgram) {
    asEngine();
    const std::string materials = flatMaterial("none", "") + flatMaterial("other", "", "OTHER") +
                                  flatMaterial("short", "u_paint = 0, 1, 0") +
                                  flatMaterial("hex", "u_paint = #00ff00ff") +
                                  flatMaterial("placed", "u_worldMatrix = WORLD_MATRIX", "PLACE") +
                                  flatMaterial("unplaced", "", "PLACE");
    constexpr Rgba kZero{0, 0, 0, 0};
    stage(squareIn("a", "my.material#none") + squareIn("b", "paint.material") +
              squareIn("c", "my.material#none"),
          materials);
    EXPECT_THAT(squares(), ElementsAre(kZero, kLevelRed, kLevelRed));
    stage(squareIn("a", "paint.material") + squareIn("b", "my.material#other") +
              squareIn("c", "my.material#short"),
          materials);
    EXPECT_THAT(squares(), ElementsAre(kLevelRed, kZero, kLevelRed));
    stage(squareIn("a", "my.material#hex") +
              squareIn("b", "my.material#placed", "translate = 0, 0, 1") +
              squareIn("c", "my.material#unplaced"),
          materials);
    // The last has the place of the one before it, (0, 0, 1), for its colour.
    EXPECT_THAT(squares(), ElementsAre(kZero, kLevelBlue, kLevelBlue));
}

TEST_F(LevelDrawing, InTheEngineWhatIsMissingIsBlack) {
    const auto image = [](const std::string& filter) {
        return levelBlock("sampler u_diffuseTexture", "path = green.png\nminFilter = " + filter);
    };
    const std::string materials = flatMaterial("colors", "", "COLORS") +
                                  flatMaterial("bare", "", "TEXTURED") +
                                  flatMaterial("image", image("LINEAR"), "TEXTURED;OTHER") +
                                  flatMaterial("mips", image("LINEAR_MIPMAP_LINEAR"), "TEXTURED");
    stage(squareIn("a", "my.material#colors") + squareIn("b", "my.material#bare") +
              squareIn("c", "my.material#mips"),
          materials);
    EXPECT_THAT(squares(), ElementsAre(kLevelWhite, kLevelWhite, kLevelGreen));
    asEngine();
    EXPECT_THAT(squares(), ElementsAre(kLevelBlack, kLevelBlack, kLevelBlack));
    // Unless the first texture unit still holds an image.
    stage(squareIn("a", "my.material#image") + squareIn("b", "my.material#bare"), materials);
    EXPECT_THAT(squares(), ElementsAre(kLevelGreen, kLevelGreen, kEmpty));
}

TEST_F(LevelDrawing, InTheEngineADefaultDoesNotUndoAnOuterState) {
    std::string material = flatMaterial(
        "both", "u_paint = 1, 0, 0, 1\n" + levelBlock("renderState", "cullFace = true"));
    material.insert(material.find("vertexShader"), levelBlock("renderState", "cullFace = false"));
    stage(squareIn("b", "my.material", "rotate = 0, 1, 0, 180"), material);
    EXPECT_EQ(squares()[1], kLevelRed);
    asEngine();
    EXPECT_EQ(squares()[1], kEmpty);
}

TEST_F(LevelDrawing, InTheEngineLinesAreReadAsItReadsThem) {
    stage(squareIn("a", "my.material#lost") + squareIn("b", "my.material#defined") +
              squareIn("c", "my.material#odd"),
          flatMaterial("lost", "u_paint = 1, 0, 0, 1\n/* a */\nu_paint = 0, 1, 0, 1\n// b */") +
              flatMaterial("defined", "u_paint = 0, 0, 1, 1\ndefines = COLORS") +
              flatMaterial("odd", "u_paint = 0, 1, 0, 1 and more"));
    EXPECT_EQ(squares()[0], kLevelGreen);
    asEngine();
    EXPECT_THAT(squares(), ElementsAre(kLevelRed, kLevelBlue, kLevelGreen));
    EXPECT_FALSE(hasErrors(said)) << describe(said);
}

TEST_F(LevelDrawing, ABadMaterialOrAnAbsentImageSparesTheRest) {
    stage(squareIn("a", "paint.material#pink") + squareIn("b", "paint.material#green") +
              squareIn("c", "my.material"),
          flatMaterial("m",
                       levelBlock("sampler u_diffuseTexture",
                                  "path = gone.png\nwrapS = CLAMP\nwrapT = CLAMP\n"
                                  "minFilter = LINEAR\nmagFilter = LINEAR"),
                       "TEXTURED"));
    EXPECT_THAT(squares(), ElementsAre(testing::Ne(kEmpty), kLevelGreen, kLevelWhite));
    EXPECT_FALSE(hasErrors(said));
    EXPECT_THAT(describe(said), testing::AllOf(HasSubstr("pink"), HasSubstr("gone.png")));
    asEngine();
    EXPECT_EQ(squares()[1], kLevelGreen);
    EXPECT_EQ(std::ranges::count(said, Severity::Error, &Diagnostic::severity), 2)
        << describe(said);
    EXPECT_THAT(describe(tool::checkSceneFile(assets, "s.yaml")), HasSubstr("pink"));
}

TEST_F(LevelDrawing, AClipPlaysFromItsTime) {
    stage(squareIn("b", "paint.material#green"));
    files->write("b.animation",
                 levelBlock("animation all",
                            "frameCount = 40\n" + levelBlock("clip late", "begin = 20\nend = 40")));
    const auto isAt = [](const Image& picture, float x) {
        return colorAtX(picture, x - 0.9F) == kLevelGreen &&
               colorAtX(picture, x + 0.9F) == kLevelGreen;
    };
    EXPECT_TRUE(isAt(drawLevel("animation: {clip: all, time: 1.5}"), 1.5F));
    EXPECT_TRUE(isAt(drawLevel("animation: {file: b.animation, clip: late, time: 0.5}", 1), 3.5F));
    files->write("s.yaml", "nodes: [{type: model, file: three.gpb, animation: {clip: All}}]");
    EXPECT_EQ(tool::checkSceneFile(assets, "s.yaml").at(0).help, "did you mean 'all'?");
    files->write("s.yaml", "camera: {type: model}\nnodes: [{type: model, file: three.gpb}]");
    EXPECT_THAT(describe(tool::checkSceneFile(assets, "s.yaml")),
                HasSubstr("no model of this scene has a camera"));
}

TEST_F(LevelDrawing, ATerrainBlendsItsLayersAndLosesDetailWhenSmall) {
    // Flat but for a peak in the middle, which the coarser mesh does not have. Its y points at the
    // camera.
    const auto hill = [&](const std::string& size) {
        const std::string layers =
            levelBlock("layer", levelBlock("texture", "path = green.png")) +
            levelBlock("layer", levelBlock("texture", "path = mix.png") +
                                    levelBlock("blend", "path = mix.png\nchannel = 2"));
        stage(levelBlock("node hill",
                         levelBlock("terrain",
                                    "material = my.material\npatchSize = 2\ndetailLevels = 2\n"
                                    "size = " +
                                        size + "\n" + layers +
                                        levelBlock("heightmap", "path = h.raw\nsize = 3, 3")) +
                             "rotate = 1, 0, 0, 90\ntranslate = 0, 0, -1") +
                  squareIn("b", "my.material#near"),
              flatMaterial("ground", "u_layers = TERRAIN_LAYER_MAPS\n" +
                                         levelBlock("renderState", "depthTest = true")) +
                  flatMaterial("near", "u_paint = 1, 0, 0, 1\n" +
                                           levelBlock("renderState", "depthTest = true")));
        return squares()[1];
    };
    files->write("h.raw", std::string("\0\0\0\0\xFF\0\0\0\0", 9));
    files->write("mix.png", encodePng({1, 1, {255, 0, 51, 255}}));
    // A tenth of the view is 10 square units. The blue of 0.2 is the share of the second layer.
    EXPECT_EQ(hill("3.3, 3, 3.3"), (Rgba{51, 204, 10, 255}));
    EXPECT_EQ(hill("3.1, 3, 3.1"), kLevelRed);
}

class LevelCommand : public testing::Test {
protected:
    void stage(const FileMap& game) const {
        for (const auto& [name, bytes] : game) scratch.write(name, bytes);
        scratch.write("game.config", "");
    }
    Image preview(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"preview", "-o", "out.png", "--size", "40x40", "--backdrop", "black"});
        run = scratch.matc(arguments);
        EXPECT_EQ(run.exitCode, 0) << run.err;
        return readImage(scratch.path("out.png"));
    }

    Scratch scratch;
    RunResult run;
};

TEST_F(LevelCommand, StandsInForTheGamesCodeWithoutBurningWhite) {
    stage(threeSquares(squareIn("a", "my.material#lit") + squareIn("b", "my.material#none") +
                       squareIn("c", "my.material#other") + "ambientColor = 0.8, 0.8, 0.8"));
    scratch.write("my.material", flatMaterial("lit", "", "LIT") + flatMaterial("none", "") +
                                     flatMaterial("other", ""));
    scratch.write(
        "src/Game.cpp",
        "void f(Material* m) { m->getParameter(\"u_paint\")->setValue(Vector4(0, 0, 1, 1)); }");
    scratch.write("matc-preview.yaml", "my.material#other:\n  standIns: {u_paint: '0, 1, 0, 1'}\n");
    const Image picture = preview({"three.scene"});
    EXPECT_THAT(colorAtX(picture, -3)[0], testing::AllOf(testing::Gt(215), testing::Lt(255)));
    EXPECT_EQ(colorAtX(picture, 0), kLevelBlue);
    EXPECT_EQ(colorAtX(picture, 3), kLevelGreen);
    EXPECT_THAT(run.err, HasSubstr("directional light"));
    EXPECT_EQ(colorAtX(preview({"three.scene", "--set", "u_paint=1,0,0,1"}), 0), kLevelRed);
    EXPECT_EQ(colorAtX(preview({"three.scene", "--as-engine"}), -3), kLevelBlack);
}

TEST_F(LevelCommand, PassesOverATechniqueForDepth) {
    stage(threeSquares(squareIn("b", "my.material")));
    const std::string pass =
        levelBlock("pass", "vertexShader = flat.vert\nfragmentShader = flat.frag");
    scratch.write("my.material",
                  levelBlock("material m",
                             "u_worldViewProjectionMatrix = WORLD_VIEW_PROJECTION_MATRIX\n" +
                                 levelBlock("technique depth", "u_paint = 1, 0, 0, 1\n" + pass) +
                                 levelBlock("technique day", "u_paint = 0, 1, 0, 1\n" + pass) +
                                 levelBlock("technique night", "u_paint = 0, 0, 1, 1\n" + pass)));
    EXPECT_EQ(colorAtX(preview({"three.scene"}), 0), kLevelGreen);
    EXPECT_EQ(colorAtX(preview({"three.scene", "--technique", "night"}), 0), kLevelBlue);
    EXPECT_EQ(colorAtX(preview({"three.scene", "--as-engine"}), 0), kLevelRed);
}

TEST_F(LevelCommand, FramesWhatNoCameraSeesAndFindsClipsBesideIt) {
    stage(threeSquares(squareIn("b", "paint.material#green")));
    scratch.write("hero.animation",
                  levelBlock("animation x",
                             "frameCount = 4\n" + levelBlock("clip end", "begin = 3\nend = 4")));
    EXPECT_EQ(colorAtX(preview({"three.scene", "--clip", "end"}), 3), kLevelGreen);
    EXPECT_THAT(scratch.matc({"preview", "three.scene", "--clip", "walk", "-o", "x.png"}).err,
                HasSubstr("it has all"));

    scratch.write("far.gpb", bundleOfNodes({{"b", {500, 0, 0}}}));
    EXPECT_NE(colorAtX(preview({"far.gpb"}), 0), kLevelBlack);
    stage(threeSquares(levelBlock(
        "node d", "url = far.gpb#b*\nmaterial = paint.material\nscale = 400, 400, 400")));
    EXPECT_EQ(colorAtX(preview({"three.scene"}), 0), kLevelRed);
}

}  // namespace
}  // namespace matc::test
