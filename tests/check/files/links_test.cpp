#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

class SceneLinks : public testing::Test {
protected:
    SceneLinks() {
        game.files["res/set.material"] =
            game.material({.material = block("sampler u_image", "")}, "material base") +
            block("material stone : base", game.sampler(""));
    }
    [[nodiscard]] static std::string sceneWith(const std::string& lines) {
        return block("scene", block("node house", block("node door", lines)));
    }
    [[nodiscard]] Said saidOfLink(const std::string& url) const {
        return game.said(sceneWith("material[1] = " + url), "a.scene");
    }

    TestProject game{GamePlay};
};

TEST_F(SceneLinks, AGoodLinkAndOtherKeysDrawNothing) {
    EXPECT_EQ(saidOfLink("res/set.material#stone"), Said{});
    EXPECT_EQ(
        game.said(sceneWith("url = door.001\n" + block("tags", "material = wood")), "a.scene"),
        Said{});
}

TEST_F(SceneLinks, ModelsAndImagesMustBeThere) {
    EXPECT_EQ(game.said(block("scene", "path = gone.gpb"), "a.scene"),
              Said{"missing-file: gone.gpb"});
    EXPECT_EQ(game.said(sceneWith("url = res/gone.gpb#x"), "a.scene"),
              Said{"missing-file: res/gone.gpb"});
    const std::string layer = block("layer a", block("texture", "path = gone2.png"));
    EXPECT_EQ(game.said(block("terrain", "heightmap = gone.png\n" + layer), "a.terrain"),
              (Said{"missing-file: gone.png", "missing-file: gone2.png"}));
    game.files["res/hills.png"] = pngOf(4, 4);
    EXPECT_EQ(game.said(block("terrain", "heightmap = hills.png"), "res/a.terrain"), Said{});
}

TEST_F(SceneLinks, LoseTheirQuotesAndSemicolon) {
    EXPECT_EQ(game.fixed(sceneWith("material = \"res/set.material#stone\";"), "a.scene"),
              sceneWith("material = res/set.material#stone"));
}

TEST_F(SceneLinks, TheFileMustBeThereInItsOwnLetterCase) {
    EXPECT_EQ(saidOfLink("res/sett.material#stone"), Said{"missing-file: res/sett.material"});
    EXPECT_EQ(game.fixed(sceneWith("material = Res/set.material#stone"), "a.scene"),
              sceneWith("material = res/set.material#stone"));
}

TEST_F(SceneLinks, TheIdMustNameAWholeMaterial) {
    EXPECT_EQ(saidOfLink("res/set.material#stnoe"), Said{"missing-id: stnoe"});
    EXPECT_THAT(game.wording(sceneWith("material = res/set.material#stnoe"), "a.scene"),
                HasSubstr("did you mean 'stone'?"));
    EXPECT_THAT(game.wording(sceneWith("material = res/set.material"), "a.scene"),
                HasSubstr("cannot be drawn by itself"));
    EXPECT_THAT(game.wording(sceneWith("material = res/set.material#stone/u_image"), "a.scene"),
                HasSubstr("a 'sampler' block"));
}

TEST_F(SceneLinks, TheEngineWalksOnlyToAFirstChild) {
    game.files["g.material"] =
        block("group g", game.material({}, "material a") + game.material({}, "material b"));
    EXPECT_EQ(saidOfLink("g.material#g/a"), Said{});
    EXPECT_EQ(saidOfLink("g.material#g/b"), Said{"unreachable-id: g.material#g/b"});
}

TEST_F(SceneLinks, ACommentSpoilsALink) {
    EXPECT_EQ(saidOfLink("res/set.material#stone // old"), Said{"trailing-comment: // old"});
}

TEST_F(SceneLinks, AKeyThatTheEngineEndsOnIsAnErrorAndOneThatItIgnoresAWarning) {
    EXPECT_EQ(game.said(sceneWith("translat = 1, 2, 3\n" + block("lamp", "")), "a.scene"),
              (Said{"invalid-level: translat", "invalid-level: lamp"}));
    EXPECT_THAT(game.wording(sceneWith("translat = 1, 2, 3"), "a.scene"),
                HasSubstr("did you mean 'translate'?"));
    EXPECT_EQ(game.said(sceneWith("scale = 1.0f, 2, 3\nrotate = 0,1,0, 90 degrees"), "a.scene"),
              Said{"ignored-level-key: 1.0f, 2, 3"});
    EXPECT_EQ(game.said(sceneWith(block("camera", "type = perspective\nfov = 40")), "a.scene"),
              (Said{"invalid-level: perspective", "ignored-level-key: fov"}));
    EXPECT_EQ(game.said(sceneWith(block("light", "type = POINT\ncolor = 1, 1, 1")), "a.scene"),
              Said{"invalid-level: light"});
    EXPECT_EQ(game.said(block("scen", ""), "a.scene"), Said{"invalid-level: scen"});
    EXPECT_EQ(game.said("[{\"__type__\": \"cc.SceneAsset\"}]", "a.scene"), Said{});
}

TEST_F(SceneLinks, AreFollowedIntoTerrainsAndLights) {
    game.files["hill.terrain"] = block("terrain", "heightmap = gone.raw");
    game.files["lights.light"] = block("light sun", "type = DIRECTIONAL\ncolor = 1, 1, 1");
    EXPECT_EQ(game.said(sceneWith("terrain = hill.terrain\nlight = lights.light#sun"), "a.scene"),
              (Said{"invalid-level: gone.raw", "missing-file: gone.raw"}));
    EXPECT_EQ(game.said(sceneWith("light = lights.light#moon"), "a.scene"),
              Said{"invalid-level: lights.light#moon"});
}

TEST_F(SceneLinks, AnAnimationNeedsItsFrames) {
    const std::string clip = block("clip run", "begin = 2\nend = 12\nrepeatCount = INDEFINITE");
    const auto saidOf = [&](const std::string& lines) {
        return game.said(block("animation a", lines), "a.animation");
    };
    EXPECT_EQ(saidOf("frameCount = 12\n" + clip), Said{});
    EXPECT_EQ(saidOf(clip), Said{"invalid-level: animation a"});
    EXPECT_EQ(saidOf("frameCount = 10\n" + clip), Said{"ignored-level-key: 12"});
    EXPECT_EQ(saidOf("frameCount = 12\n" + block("clp", "") + clip),
              Said{"ignored-level-key: clp"});
}

TEST_F(SceneLinks, TerrainsAndMaterialsWrittenInPlaceAreChecked) {
    EXPECT_EQ(game.said(block("terrain", "material = res/set.material#x"), "a.terrain"),
              (Said{"invalid-level: terrain", "missing-id: x"}));
    EXPECT_EQ(game.said(sceneWith(game.material({.shader = "u_gain = .5"}, "material")), "a.scene"),
              Said{"number-form: .5"});
}

}  // namespace
}  // namespace matc::test
