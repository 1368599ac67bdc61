#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

/// Whether the safe fixes turn `before` into `after`, beside the shader keys, and leave no warning.
void expectMended(const TestProject& game, const std::string& before, const std::string& after) {
    EXPECT_EQ(game.check(game.material({.shader = before})).size(), 1U) << before;
    EXPECT_EQ(game.fixed(game.material({.shader = before})), game.material({.shader = after}));
    EXPECT_EQ(game.saidOf({.shader = after}), Said{});
}

TEST(EngineValues, NumbersAreRespeltForTheEngine) {
    const TestProject game(Cocos3);
    expectMended(game, "u_gain = .5", "u_gain = 0.5");
    expectMended(game, "u_gain = +1", "u_gain = 1");
    expectMended(game, "u_gain = 1e-3", "u_gain = 0.001");
    expectMended(game, "u_gain = 1.5f", "u_gain = 1.5");
    expectMended(game, "u_offset = 1f, 2", "u_offset = 1, 2");
    expectMended(game, "u_offset = 1 , 2", "u_offset = 1, 2");
    for (const char* fine : {"u_gain = -3.", "u_offset = .5,+1e3", "u_offset = 1, 2f"}) {
        EXPECT_EQ(game.saidOf({.shader = fine}), Said{}) << fine;
    }
}

TEST(EngineValues, AColourBecomesAsManyNumbersAsTheShaderDeclares) {
    const TestProject game(GamePlay);
    expectMended(game, "u_rgb = #ff3300", "u_rgb = 1, 0.2, 0");
    expectMended(game, "u_tint = #ff3300", "u_tint = 1, 0.2, 0, 1");
    expectMended(game, "u_tint = #00000080", "u_tint = 0, 0, 0, 0.502");
}

TEST(EngineValues, BooleansAndLongListsAreNamesToTheEngine) {
    TestProject game(GamePlay);
    game.files["fx.frag"] =
        "uniform bool u_on;\nuniform mat3 u_turn;\n"
        "void main() { gl_FragColor = vec4(u_turn[0], float(u_on)); }";
    EXPECT_EQ(game.saidOf({.shader = "u_on = true\nu_turn = 1,0,0,0,1,0,0,0,1"}),
              (Said{"unsupported-value: true", "unsupported-value: 1,0,0,0,1,0,0,0,1"}));
}

TEST(EngineValues, StencilMasksAreDecimal) {
    const TestProject game(GamePlay);
    const auto mask = [](const std::string& value) {
        return block("renderState", "stencilTest = true\nstencilWrite = " + value);
    };
    expectMended(game, mask("0xFF"), mask("255"));
    expectMended(game, mask("0xFFFFFFFF"), mask("4294967295"));
}

TEST(EngineValues, EachEngineHasItsOwnLetterCaseAndClampWord) {
    const TestProject gamePlay(GamePlay);
    expectMended(gamePlay, gamePlay.sampler("wrapS = CLAMP_TO_EDGE"),
                 gamePlay.sampler("wrapS = CLAMP"));
    expectMended(gamePlay, gamePlay.sampler("wrapS = GL_CLAMP_TO_EDGE"),
                 gamePlay.sampler("wrapS = CLAMP"));
    expectMended(gamePlay, gamePlay.sampler("magFilter = Nearest"),
                 gamePlay.sampler("magFilter = NEAREST"));
    EXPECT_EQ(
        gamePlay.saidOf({.pass = block("renderState", "depthTest = True\ndepthFunc = lequal")}),
        Said{});

    const TestProject cocos(Axmol);
    expectMended(cocos, cocos.sampler("wrapS = CLAMP"), cocos.sampler("wrapS = CLAMP_TO_EDGE"));
    EXPECT_EQ(cocos.saidOf({.shader = cocos.sampler("wrapS = repeat")}), Said{});
    EXPECT_EQ(cocos.saidOf({.pass = block("renderState", "blend = True")}),
              Said{"value-spelling: True"});
    EXPECT_EQ(cocos.saidOf({.pass = block("renderState", "blend = False")}), Said{});
}

TEST(EngineKeys, CocosLacksSomeOfGamePlaysKeys) {
    const TestProject game(Cocos4);
    const auto state = [&](const std::string& lines) {
        return game.material({.pass = block("renderState", lines)});
    };
    EXPECT_EQ(game.fixed(state("srcBlend = ONE\ndstBlend = ONE")),
              state("blendSrc = ONE\nblendDst = ONE"));
    EXPECT_EQ(game.said(state("stencilFunc = EQUAL")), Said{"unsupported-key: stencilFunc"});
    EXPECT_EQ(game.said(state("cullFaceSide = FRONT_AND_BACK")),
              Said{"unsupported-value: FRONT_AND_BACK"});
    EXPECT_EQ(game.saidOf({.shader = game.sampler("wrapR = REPEAT")}),
              Said{"unsupported-key: wrapR"});
    EXPECT_EQ(game.saidOf({.shader = "u_weights[1] = 1"}), Said{"unsupported-key: u_weights[1]"});
    expectMended(game, "u_weights[0] = 1", "u_weights = 1");
}

TEST(EngineKeys, GamePlayTakesAnElementOnlyAsOpenGlSpellsIt) {
    expectMended(TestProject(GamePlay), "u_weights[ 1 ] = 1", "u_weights[1] = 1");
}

TEST(EngineKeys, WhatTheLoaderDoesNotKnowGetsTheEnginesAnswer) {
    const TestProject gamePlay(GamePlay);
    EXPECT_THAT(gamePlay.wording(gamePlay.material({.pass = block("renderState", "blnd = true")}) +
                                 block("material b : wall", "")),
                HasSubstr("'blnd'; GamePlay3D ends the game\n"));
    const TestProject cocos(Cocos3);
    EXPECT_THAT(cocos.wording(cocos.material({.pass = block("renderstate", "")})),
                HasSubstr("skips the rest of the pass"));
}

TEST(EngineKeys, NoEngineHasTheNativeKeys) {
    const Levels levels{.pass = block("renderState", "polygonOffsetUnits = 1")};
    const TestProject game(GamePlay);
    EXPECT_THAT(game.wording(game.material(levels)), HasSubstr("ends the game"));
    EXPECT_EQ(TestProject(Native).saidOf(levels), Said{});
}

TEST(EngineKeys, CocosSetsSomeUniformsItself) {
    TestProject game(Cocos3);
    EXPECT_EQ(game.saidOf({.shader = "u_color = 1, 1, 1, 1"}), Said{"mesh-overwrites: u_color"});
    EXPECT_EQ(TestProject(GamePlay).saidOf({.shader = "u_color = 1, 1, 1, 1"}), Said{});
    game.files["fx.frag"] = "void main() { gl_FragColor = texture2D(CC_Texture0, vec2(0.0)); }";
    EXPECT_EQ(game.saidOf({.shader = game.sampler("", "CC_Texture0")}),
              Said{"unsupported-key: sampler CC_Texture0"});
}

TEST(EngineDefines, StraySemicolonsBreakSomeEngines) {
    const auto faults = [](Dialect target, const std::string& defines) {
        return TestProject(target).saidOf({.shader = "defines = " + defines}).size();
    };
    EXPECT_EQ(faults(GamePlay, "A;"), 1U);
    EXPECT_EQ(faults(Cocos3, ";A;;B;"), 0U);
    EXPECT_EQ(faults(Cocos4, "A;"), 0U);
    EXPECT_EQ(faults(Cocos4, "A;;B"), 1U);
    expectMended(TestProject(GamePlay), "defines = ;A;;B 2;", "defines = A;B 2");
    expectMended(TestProject(Native), "defines = A=1;B (x==1)", "defines = A 1;B (x==1)");
    EXPECT_EQ(TestProject(Axmol).saidOf({.shader = "defines = A;"}), Said{"defines-ignored: A;"});
}

TEST(EnginePlacement, CocosReadsSettingsOnlyInAShaderBlock) {
    const TestProject game(Cocos3);
    EXPECT_EQ(game.saidOf({.material = "u_gain = 1", .technique = game.sampler("")}),
              (Said{"wrong-level: u_gain", "wrong-level: sampler u_image"}));
    EXPECT_THAT(game.wording(game.material({.pass = game.sampler("")})),
                HasSubstr("skips the rest of the pass"));
    EXPECT_EQ(game.fixed(game.material({.pass = "u_gain = 1"})),
              game.material({.shader = "u_gain = 1"}));
}

TEST(EnginePlacement, GamePlayReadsShaderKeysOnlyInAPass) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.saidOf({.material = "u_gain = 1", .technique = "defines = A"}),
              Said{"wrong-level: defines"});
}

TEST(EngineDialects, AForeignMaterialGetsOneWarning) {
    const TestProject game(GamePlay);
    const std::string text =
        TestProject(Cocos3).material({.shader = "u_gain = .5"}) + block("material b : wall", "");
    EXPECT_EQ(game.said(text), Said{"wrong-dialect: material wall"});
    EXPECT_THAT(game.wording(text), HasSubstr("ignores 'shader' blocks"));
}

TEST(EngineSamplers, GamePlayDemandsFourKeysAndTheFixWritesTheDefaults) {
    const TestProject game(GamePlay);
    const std::string text =
        game.material({.shader = block("sampler u_image", "path = wall.png\nwrapS = CLAMP")});
    EXPECT_THAT(game.wording(text), HasSubstr("no wrapT, minFilter or magFilter"));
    EXPECT_THAT(game.fixed(text),
                HasSubstr("wrapT = REPEAT\nminFilter = LINEAR\nmagFilter = LINEAR\n}"));
}

TEST(EngineSamplers, WhatEveryHeirLacksIsReportedOnceInTheBase) {
    const TestProject game(GamePlay);
    std::string text = game.material({.material = block("sampler u_image", "wrapS = CLAMP")});
    for (const std::string id : {"a", "b"}) {
        text += block("material " + id + " : wall", block("sampler u_image", "path = wall.png"));
    }
    EXPECT_EQ(rulesAndLines(game.check(text)), Said{"incomplete-sampler:3"});
    EXPECT_EQ(game.said(game.fixed(text)), Said{});
}

TEST(EngineSamplers, AnOuterLevelDoesNotCompleteOne) {
    const TestProject game(GamePlay);
    const std::string text = game.material({.material = game.sampler("magFilter = NEAREST"),
                                            .shader = block("sampler u_image", "wrapS = REPEAT")});
    EXPECT_THAT(
        game.wording(text),
        HasSubstr(
            "add path = wall.png, wrapT = CLAMP, minFilter = LINEAR and magFilter = NEAREST"));
}

TEST(EngineValues, AColourThatTwoSizesShareIsNotRewritten) {
    const TestProject game(Dialect::GamePlay);
    const std::string text =
        "${c} = #ff8800\n" + game.material({.shader = "u_tint = ${c}\nu_rgb = ${c}"});
    EXPECT_EQ(game.said(text), Said{"number-form: #ff8800"});
    EXPECT_EQ(game.fixed(text), text);
}

}  // namespace
}  // namespace matc::test
