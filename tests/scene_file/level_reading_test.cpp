#include <gmock/gmock.h>

#include "content/placing.h"
#include "image/image.h"
#include "level_samples.h"
#include "scenes/level.h"
#include "validate/scene_check.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class LevelReading : public testing::Test {
protected:
    LevelReading() {
        game["town.gpb"] = bundleOfNodes({{"house", {1, 0, 0}, true, {{"door", {0, 2, 0}}}},
                                          {"tree1", {5, 0, 0}},
                                          {"park", {}, false, {{"tree2", {6, 0, 0}}, {"door2"}}}});
        game["props.gpb"] = bundleOfNodes(
            {{"shelf", {9, 9, 9}, false, {{"cup", {0, 1, 0}}}}, {"square"}, {"cupboard"}});
    }

    [[nodiscard]] Level read(const std::string& name) const {
        const Assets assets = assetsOf(game);
        return readLevel(assets, assets.find(name).value()).value();
    }
    Level town(const std::string& lines) {
        game["a.scene"] = levelBlock("scene", "path = town.gpb\n" + lines);
        return read("a.scene");
    }
    /// `rule:line` for what `matc validate` says.
    std::vector<std::string> said(const std::string& name = "a.scene") {
        const Assets assets = assetsOf(game, {.target = Dialect::GamePlay});
        found = tool::checkLevel(Checker(assets), assets, {}, assets.find(name).value());
        std::erase_if(found,
                      [](const Diagnostic& each) { return each.severity == Severity::Note; });
        return rulesAndLines(found);
    }

    /// `node:material` for each first part, in order.
    static std::vector<std::string> walkOf(const Level& level) {
        std::vector<std::string> nodes;
        for (const LevelPart& part : level.parts) {
            if (part.index.part == 0)
                nodes.push_back(level.nodeOf(part) + ":" + wornBy(level, part));
        }
        return nodes;
    }
    static std::string wornBy(const Level& level, const LevelPart& part) {
        return part.material ? level.materials[*part.material].use.value().material.id : "";
    }
    static void expectAt(const Level& level, const std::string& node, const glm::vec3& local,
                         const glm::vec3& expected) {
        const glm::vec3 at =
            poseOf(level.model)[level.model.findNode(node).value()] * glm::vec4(local, 1);
        EXPECT_LT(glm::distance(at, expected), 1e-5F)
            << node << " " << at.x << " " << at.y << " " << at.z;
    }

    FileMap game = levelFiles();
    Diagnostics found;
};

TEST_F(LevelReading, MovesAddToTheBundlesInTheOrderWritten) {
    const Level level = town(levelBlock("node house",
                                        "translate = 0, 0, 3\nrotate = 0, 0, 2, 90\nrotate = 1, 0, "
                                        "0, 90\nscale = 2, 1, 1\nscale = 2, 1, 1"));
    // x is scaled by 4, and turned to y. y is turned to z, where the first rotation leaves it.
    expectAt(level, "house", {1, 0, 0}, {1, 4, 3});
    expectAt(level, "door", {}, {1, 0, 5});
    EXPECT_THAT(said(), IsEmpty());
}

TEST_F(LevelReading, AWildcardRenamesDirectChildrenFirstAndBlocksSeeNewNames) {
    const Level level =
        town(levelBlock("node oak", "url = tree*\nmaterial = paint.material#green") +
             levelBlock("node oak2", "material = paint.material#blue") +
             levelBlock("node park", levelBlock("node gate", "url = door*")));
    EXPECT_THAT(walkOf(level), ElementsAre("house:", "door:", "oak1:green", "oak2:blue", "gate2:"));
    EXPECT_EQ(level.parts[4].nodeInFile, "tree1");
    const auto wearers =
        level.wearersOf(level.materials[*level.parts[4].material].use->material.span);
    EXPECT_THAT(wearers, ElementsAre(&level.parts[4], &level.parts[5]));
}

TEST_F(LevelReading, ANodeOfAnotherBundleKeepsOnlyItsOwnTransformUnlessTheSceneHasIt) {
    const Level level =
        town(levelBlock("node house", levelBlock("node mug", "url = props.gpb#cup")) +
             levelBlock("node flap", "url = props.gpb#door") +
             levelBlock("node x", "url = props.gpb#cup*"));
    EXPECT_THAT(
        walkOf(level),
        ElementsAre("house:", "mug:", "tree1:", "tree2:", "door2:", "flap:", "x:", "xboard:"));
    expectAt(level, "mug", {}, {1, 1, 0});
    expectAt(level, "flap", {}, {0, 2, 0});
}

TEST_F(LevelReading, AChildThatTheSceneHasIsTakenFromItsPlace) {
    const Level level = town(levelBlock("node one", "url = props.gpb#shelf") +
                             levelBlock("node two", "url = props.gpb#shelf\ntranslate = 1, 0, 0"));
    EXPECT_EQ(std::ranges::count(walkOf(level), "cup:"), 1);
    expectAt(level, "cup", {}, {10, 10, 9});
}

TEST_F(LevelReading, APartsOwnMaterialWinsInEitherOrder) {
    game["town.gpb"] = bundleOfNodes({{.id = "house", .materials = {"nobody", "own"}}, {"shed"}});
    game["town.material"] = flatMaterial("own", "u_paint = 1, 1, 1, 1");
    const Level level =
        town(levelBlock("node house", "material = paint.material") +
             levelBlock("node shed",
                        "material[1] = paint.material#blue\nmaterial = paint.material#green\n" +
                            flatMaterial("inline", "u_paint = 1, 1, 1, 1")));
    std::vector<std::string> worn;
    worn.reserve(level.parts.size());
    for (const LevelPart& part : level.parts) worn.push_back(wornBy(level, part));
    EXPECT_THAT(worn, ElementsAre("red", "own", "green", "blue"));
}

TEST_F(LevelReading, TheWalkAndSearchesEnterJointsFromTheirSkin) {
    game["town.gpb"] =
        bundleOfNodes({{"joint1", {}, false, {{"sword"}}},
                       {"wall"},
                       {.id = "knight", .children = {{"cape"}}, .joints = {"joint1"}}});
    const Level level =
        town(levelBlock("node knight", levelBlock("node sword", "material = paint.material")));
    EXPECT_THAT(walkOf(level), ElementsAre("wall:", "knight:", "sword:red", "cape:"));
}

TEST_F(LevelReading, WhatMatchesNothingEndsTheGame) {
    town(levelBlock("node a", "url = hose") +                       // line 6
         levelBlock("node b", "url = props.gpb#jug") +              // 10
         levelBlock("node c", "url = props.gpb#square*") +          // 14
         levelBlock("node hous", "material = paint.material") +     // 16
         levelBlock("node park", "material = paint.material") +     // 22
         levelBlock("node door", "material[2] = paint.material") +  // 26
         "activeCamera = house");
    EXPECT_THAT(said(), ElementsAre("missing-node:6", "missing-node:10", "missing-node:14",
                                    "missing-node:16", "missing-node:22", "ignored-level-key:26",
                                    "ignored-level-key:28"));
    EXPECT_THAT(found[0].help, HasSubstr("'house'"));
    EXPECT_THAT(found[2].message,
                HasSubstr("'square_Mesh', which is not a node; that ends the game"));
    EXPECT_THAT(found[3].help, HasSubstr("'house'"));
}

TEST_F(LevelReading, AnAbsentOrDamagedBundleIsOneMistake) {
    town(levelBlock("node house", "material = paint.material") +
         levelBlock("node a", "url = tree*"));
    game["town.gpb"].resize(200);
    EXPECT_THAT(said(), ElementsAre("invalid-model:3"));
    game.erase("town.gpb");
    EXPECT_THAT(said(), ElementsAre("missing-file:3"));
}

TEST_F(LevelReading, AMaterialIsHeldAgainstItsMesh) {
    game["town.gpb"] = bundleOfNodes({{"joint1", {}, false, {{"joint2", {}, false}}},
                                      {.id = "knight", .joints = {"joint1", "joint2"}},
                                      {"wall1"},
                                      {"wall2"}});
    const std::string palette = "u_paint = 1, 1, 1, 1\nu_matrixPalette = MATRIX_PALETTE";
    game["fit.material"] = flatMaterial("bumped", "", "TANGENTS") +
                           flatMaterial("one", palette, "SKINNING_JOINT_COUNT 1") +
                           flatMaterial("two", palette, "SKINNING_JOINT_COUNT 2");
    const auto messageOf = [&](const std::string& url, const std::string& material) {
        town(levelBlock("node a", "url = " + url + "\nmaterial = " + material));
        return said() == std::vector<std::string>{"mesh-mismatch:7"} ? found[0].message
                                                                     : describe(found);
    };
    EXPECT_THAT(messageOf("wall*", "fit.material#bumped"), HasSubstr("'a1' has no tangents"));
    EXPECT_THAT(messageOf("wall1", "fit.material#two"), HasSubstr("has no skin"));
    EXPECT_THAT(messageOf("knight", "fit.material#one"),
                HasSubstr("2 joints, and the shader has room for 1"));
    EXPECT_THAT(messageOf("knight", "paint.material"), HasSubstr("the shader reads none"));
    EXPECT_EQ(messageOf("knight", "fit.material#two"), "");
}

class TerrainReading : public LevelReading {
protected:
    Level terrain(const std::string& lines) {
        game["a.terrain"] = levelBlock("terrain", "material = paint.material\n" + lines);
        return read("a.terrain");
    }
    static std::string raw(const std::string& size) {
        return levelBlock("heightmap", "path = hills.raw\nsize = " + size);
    }
    static std::vector<glm::vec4> valuesOf(const Level& level, std::size_t part,
                                           AttributeSlot slot) {
        const VertexTable& table = *level.model.nodes[0].parts[part].geometry->vertices;
        std::vector<glm::vec4> values(table.count());
        for (std::size_t at = 0; at < values.size(); ++at) values[at] = table.column(slot)[at];
        return values;
    }
};

TEST_F(TerrainReading, HeightsComeFromEachKindOfFileTopRowFirst) {
    const auto corners = [&](const std::string& heightmap) {
        return valuesOf(terrain(heightmap + "\nsize = 8, 10, 4"), 0, AttributeSlot::Position);
    };
    game["hills.raw"] = std::string("\x00\xFF\x33\x00", 4);
    EXPECT_THAT(corners(raw("2, 2")), ElementsAre(glm::vec4(-4, 0, -2, 1), glm::vec4(4, 10, -2, 1),
                                                  glm::vec4(-4, 2, 2, 1), glm::vec4(4, 0, 2, 1)));
    game["hills.raw"] = std::string("\0\0\xFF\0\0\x80\0\0", 8);
    EXPECT_FLOAT_EQ(corners(raw("2, 2"))[1].y, 10 * 255 / 65535.0F);
    EXPECT_FLOAT_EQ(corners(raw("2, 2"))[2].y, 10 * 32768 / 65535.0F);
    game["hills.png"] =
        encodePng({2, 2, {0, 0, 0, 255, 64, 128, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}});
    EXPECT_FLOAT_EQ(corners("heightmap = hills.png")[1].y, 10 * (64 / 256.0F + 128 / 65536.0F));
    // Without a size it is as wide as it has columns, and 0.3 of that high.
    EXPECT_EQ(valuesOf(terrain("heightmap = hills.png"), 0, AttributeSlot::Position)[0],
              glm::vec4(-1, 0, -1, 1));
    EXPECT_FLOAT_EQ(valuesOf(read("a.terrain"), 0, AttributeSlot::Position)[1].y,
                    0.6F * (0.25F + 1 / 512.0F));
}

TEST_F(TerrainReading, PatchesHaveLevelsOfDetailSkirtsAndNormals) {
    for (int row = 0; row < 5; ++row)
        game["hills.raw"] += std::string("\x00\x33\x66\x99\xCC\xFF", 6);
    const Level level =
        terrain(raw("6, 5") + "size = 5, 5, 4\npatchSize = 4\ndetailLevels = 2\nskirtScale = 0.5");
    // Patches of 4 by 4 and 1 by 4 cells, each with a skirt on every side.
    std::vector<std::size_t> counts;
    counts.reserve(level.parts.size());
    for (std::size_t part = 0; part < level.parts.size(); ++part)
        counts.push_back(valuesOf(level, part, AttributeSlot::Position).size());
    EXPECT_THAT(counts, ElementsAre(7 * 7, 5 * 5, 4 * 7, 4 * 5));
    EXPECT_EQ(valuesOf(level, 0, AttributeSlot::Position)[0], glm::vec4(-2.5F, -2.5F, -2, 1));
    EXPECT_EQ(valuesOf(level, 0, AttributeSlot::TexCoord0)[8], glm::vec4(0, 1, 0, 1));
    // It rises by one for each unit of x.
    for (const glm::vec4& normal : valuesOf(level, 1, AttributeSlot::Normal))
        EXPECT_LT(glm::distance(glm::vec3(normal), glm::normalize(glm::vec3(-1, 1, 0))), 1e-5F);
    EXPECT_EQ(level.parts[2].detail.value().high, glm::vec3(2.5F, 5, 2));
}

TEST_F(TerrainReading, LayersBecomeDefinesForThePatchesThatHaveThem) {
    game["hills.raw"] = std::string(6, '\0');
    game["a.png"] = game["b.png"] = encodePng({1, 1, {0, 0, 0, 255}});
    const Level level = terrain(
        raw("3, 2") + "patchSize = 1\n" +
        levelBlock("layer", "index = 5\ncolumn = 1\n" + levelBlock("texture", "path = b.png") +
                                levelBlock("blend", "path = a.png\nchannel = B")) +
        levelBlock("layer",
                   "index = 2\n" + levelBlock("texture", "path = a.png\nrepeat = 3, 0.5")));
    const auto definesOf = [&](std::size_t part) {
        return level.materials[level.parts[part].material.value()].use.value().options.defines;
    };
    EXPECT_THAT(definesOf(0), ElementsAre("LAYER_COUNT 1", "TEXTURE_INDEX_0 0",
                                          "TEXTURE_REPEAT_0 vec2(3,0.5)", "SAMPLER_COUNT 1"));
    EXPECT_THAT(definesOf(1),
                testing::IsSupersetOf({"LAYER_COUNT 2", "TEXTURE_INDEX_1 1", "BLEND_INDEX_1 0",
                                       "BLEND_CHANNEL_1 2", "SAMPLER_COUNT 2"}));
}

TEST_F(TerrainReading, AWrongSizeAndALayerWithoutABlendMapAreErrors) {
    game["hills.raw"] = std::string(16, '\0');
    game["a.png"] = encodePng({1, 1, {0, 0, 0, 255}});
    terrain(raw("5, 5"));
    EXPECT_THAT(said("a.terrain"), ElementsAre("invalid-level:6"));
    EXPECT_THAT(found[0].message, HasSubstr("25 or 50 bytes, and the file has 16"));
    const std::string layer = levelBlock("layer", levelBlock("texture", "path = a.png"));
    terrain(raw("4, 4") + layer + layer);
    EXPECT_THAT(said("a.terrain"), ElementsAre("invalid-level:17"));
}

}  // namespace
}  // namespace matc::test
