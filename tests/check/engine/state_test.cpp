#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

std::string stateOf(const std::string& lines) { return block("renderState", lines); }

TEST(EngineState, BlendFactorsAreOneState) {
    const TestProject game(GamePlay);
    const std::string outer = stateOf("blend = true\nblendSrc = SRC_ALPHA");
    const std::string text = game.material({.material = outer, .pass = stateOf("blendDst = ONE")});
    EXPECT_THAT(game.wording(text), HasSubstr("draws with 'blendSrc = ONE, blendDst = ONE'"));
    EXPECT_EQ(game.fixed(text),
              game.material(
                  {.material = outer, .pass = stateOf("blendSrc = SRC_ALPHA\nblendDst = ONE")}));
    EXPECT_EQ(game.saidOf({.material = stateOf("blend = true"), .pass = stateOf("blendDst = ONE")}),
              Said{});
}

TEST(EngineState, SoAreTheStencilKeys) {
    EXPECT_EQ(TestProject(GamePlay).saidOf(
                  {.material = stateOf("stencilTest = true\nstencilFunc = EQUAL"),
                   .pass = stateOf("stencilFuncRef = 2")}),
              Said{"split-state: 2"});
}

TEST(EngineState, AnInnerLevelCannotReturnToTheDefaultExceptByInheritance) {
    const TestProject game(GamePlay);
    const std::string on = stateOf("cullFace = true");
    const std::string off = stateOf("cullFace = false");
    EXPECT_THAT(game.wording(game.material({.material = on, .pass = off})),
                HasSubstr("the outer 'cullFace = true' stands"));
    EXPECT_EQ(game.saidOf({.material = off, .pass = on}), Said{});
    EXPECT_EQ(game.said(game.material({.material = on}) + block("material b : wall", off)), Said{});
    EXPECT_EQ(TestProject(Native).saidOf({.material = on, .pass = off}), Said{});
}

TEST(EngineState, ACocos3MeshKeepsItsCullingAndDepthWrite) {
    const Levels levels{.pass = stateOf("cullFace = false\ndepthWrite = false")};
    EXPECT_EQ(TestProject(Cocos3).saidOf(levels),
              (Said{"state-not-reset: false", "state-not-reset: false"}));
    EXPECT_EQ(TestProject(Cocos4).saidOf(levels), Said{});
    EXPECT_EQ(TestProject(Cocos3).saidOf({.pass = stateOf("blend = true\ndepthTest = true")}),
              Said{});
}

TEST(EngineState, AMeshOverwritesTheMaterialLevelWhereItDiffers) {
    const auto faults = [](Dialect target, const std::string& lines) {
        return TestProject(target).saidOf({.material = stateOf(lines)});
    };
    EXPECT_EQ(faults(Cocos4, "blend = true"), Said{"mesh-overwrites: true"});
    EXPECT_EQ(faults(Axmol, "blend = true"), Said{});
    EXPECT_EQ(faults(Cocos3, "blendSrc = ONE\nblendDst = ONE"), Said{"mesh-overwrites: ONE"});
    EXPECT_EQ(faults(Cocos3, "depthTest = true\ncullFaceSide = FRONT"), Said{});
}

TEST(EngineState, Cocos3FilesATechniquesStateUnderTheMaterial) {
    const TestProject game(Cocos3);
    EXPECT_EQ(game.saidOf({.technique = stateOf("depthTest = false")}),
              Said{"technique-state: false"});
    EXPECT_EQ(TestProject(Cocos4).saidOf({.technique = stateOf("depthTest = false")}), Said{});
    const std::string side = stateOf("cullFaceSide = FRONT");
    EXPECT_EQ(game.saidOf({.technique = side}), Said{});
    const std::string other =
        block("technique plain", block("pass", block("shader", game.shaderKeys())));
    EXPECT_THAT(game.wording(game.material({.material = other, .technique = side})),
                HasSubstr("also applies to technique 'plain'"));
}

TEST(EngineState, OneKeyCanTurnOnWhatAnotherTurnsOff) {
    EXPECT_EQ(TestProject(Cocos3).saidOf(
                  {.pass = stateOf("blend = false\nblendSrc = ONE\nblendDst = ONE")}),
              Said{"conflicting-state: ONE"});
    const TestProject game(Cocos4);
    EXPECT_EQ(game.saidOf({.pass = stateOf("cullFace = false\ncullFaceSide = FRONT")}),
              Said{"conflicting-state: FRONT"});
    EXPECT_EQ(game.saidOf({.technique = stateOf("cullFaceSide = BACK"),
                           .pass = stateOf("cullFace = false")}),
              Said{});
    EXPECT_EQ(
        game.saidOf({.technique = stateOf("cullFace = false"), .pass = stateOf("cullFace = true")}),
        Said{"state-not-reset: true"});
}

TEST(EngineState, NoStateReachesASprite) {
    TestProject game(Cocos3);
    game.files["fx.vert"] =
        "attribute vec4 a_position;\nvoid main() { gl_Position = CC_PMatrix * a_position; }";
    EXPECT_EQ(game.saidOf({.pass = stateOf("blendDst = ONE\ncullFace = false"),
                           .shader = "u_color = 1, 1, 1, 1"}),
              Said{"sprite-state: ONE"});
}

TEST(IdleStateRule, KeysThatLackTheirSwitchAreOneMistake) {
    const TestProject game(GamePlay);
    const auto faults = [&](const std::string& lines) {
        return game.saidOf({.pass = stateOf(lines)});
    };
    EXPECT_EQ(faults("blendSrc = SRC_ALPHA\nblendDst = ONE"), Said{"no-effect: SRC_ALPHA"});
    EXPECT_EQ(faults("blend = true"), Said{"no-effect: true"});
    EXPECT_EQ(faults("cullFaceSide = FRONT"), Said{"no-effect: FRONT"});
    EXPECT_EQ(faults("depthWrite = true"), Said{"no-effect: true"});
    EXPECT_EQ(faults("stencilFunc = EQUAL\nstencilFuncRef = 1"), Said{"no-effect: EQUAL"});
    EXPECT_EQ(faults("blend = false\nblendSrc = ONE\ndepthWrite = false\ncullFaceSide = BACK"),
              Said{});
}

TEST(IdleStateRule, AKeyThatOneHeirNeedsIsNotIdle) {
    const TestProject game(GamePlay);
    EXPECT_EQ(
        game.said(game.material({.material = stateOf("blendSrc = SRC_ALPHA\nblendDst = ONE")}) +
                  block("material solid : wall", "") +
                  block("material glow : wall", stateOf("blend = true"))),
        Said{});
    EXPECT_EQ(TestProject(Cocos4).saidOf({.pass = stateOf("blendSrc = ONE\nblendDst = ONE")}),
              Said{});
}

}  // namespace
}  // namespace matc::test
