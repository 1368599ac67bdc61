#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

const std::string kMark = "\xEF\xBB\xBF";

TEST(EngineLines, ACleanMaterialDrawsNothingInAnyDialect) {
    for (const Dialect target : {GamePlay, Cocos3, Cocos4, Axmol, Native}) {
        const TestProject game(target);
        EXPECT_EQ(game.saidOf({.shader = "u_gain = 0.5\nu_offset = .5, 1f\n" + game.sampler("")}),
                  Said{});
    }
}

TEST(EngineLines, AByteOrderMarkIsReportedOnlyWhereItDoesHarm) {
    const TestProject gamePlay(GamePlay);
    const std::string text = gamePlay.material();
    EXPECT_EQ(gamePlay.said(kMark + text), Said{"byte-order-mark: material"});
    EXPECT_EQ(gamePlay.fixed(kMark + text), text);
    EXPECT_EQ(gamePlay.said(kMark + "// stone\n" + text), Said{});
    EXPECT_EQ(gamePlay.said(kMark + "\n" + text), Said{});

    const TestProject cocos(Cocos3);
    EXPECT_EQ(cocos.said(kMark + cocos.material()), Said{});
    EXPECT_EQ(cocos.said(kMark + "${g} = 1\n" + cocos.material({.shader = "u_gain = ${g}"})),
              Said{"byte-order-mark: ${g}"});
}

TEST(EngineLines, LoneReturnsGiveOneWarningAndCrlfNone) {
    const TestProject game(Cocos3);
    const std::string text = game.material({.shader = "// note\nu_gain = 1"});
    std::string returns = text;
    std::ranges::replace(returns, '\n', '\r');
    EXPECT_EQ(game.said(returns), Said{"line-break: \r"});
    EXPECT_EQ(game.fixed(returns + "\n"), text.substr(0, text.size() - 1) + "\r\n");

    std::string crlf;
    for (const char c : text) crlf += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(game.said(crlf), Said{});
}

TEST(EngineLines, TheLongestSafeLineHas2046Bytes) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.saidOf({.shader = "    //" + std::string(2044, 'x')}), Said{});
    EXPECT_EQ(game.saidOf({.shader = "//" + std::string(2045, 'x')}), Said{"line-break: /"});
}

TEST(EngineLines, OneLineBlocksAreSplit) {
    const TestProject game(GamePlay);
    const std::string text = game.material({.pass = "  renderState { depthTest = true }"});
    EXPECT_EQ(game.said(text), Said{"one-line-block: renderState { depthTest = true }"});
    EXPECT_EQ(game.fixed(text),
              game.material({.pass = "  renderState {\n      depthTest = true\n  }"}));
    EXPECT_EQ(game.saidOf({.pass = "renderState\n{ depthTest = true\n}"}), Said{});
    EXPECT_THAT(game.wording(game.material({.pass = "renderState\n{ depthTest = true }"})),
                HasSubstr("the block stays open"));
    const TestProject native(Native);
    EXPECT_EQ(native.saidOf({.pass = "renderState { depthTest = true }"}), Said{});
}

TEST(EngineLines, AnEmptyBlockCostsGamePlayTheNextByte) {
    const std::string heirs = "material b : wall {}\nmaterial c : wall {}\n";
    const TestProject gamePlay(GamePlay);
    EXPECT_EQ(gamePlay.said(gamePlay.material() + heirs),
              Said{"one-line-block: material b : wall {}"});
    const TestProject cocos(Cocos3);
    EXPECT_EQ(cocos.said(cocos.material() + heirs), Said{});
}

TEST(EngineLines, CocosRejectsALineThatEndsAtItsEquals) {
    const TestProject cocos(Cocos4);
    EXPECT_EQ(cocos.saidOf({.shader = "defines ="}), Said{"empty-value: defines ="});
    EXPECT_EQ(cocos.fixed(cocos.material({.shader = "defines ="})), cocos.material());
    EXPECT_EQ(cocos.saidOf({.shader = "defines = "}), Said{});
    EXPECT_EQ(cocos.saidOf({.shader = "defines =\r"}), Said{});
    EXPECT_EQ(TestProject(GamePlay).saidOf({.shader = "defines ="}), Said{});
}

TEST(EngineLines, APairNeedsItsEqualsOnlySometimes) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.saidOf({.shader = "u_gain 0.5"}), Said{});
    EXPECT_EQ(game.fixed(game.material({.shader = "${g} = 1\nu_gain ${g}"})),
              game.material({.shader = "${g} = 1\nu_gain = ${g}"}));
}

TEST(EngineComments, ATrailingCommentIsReportedWhereTheValueIsLost) {
    const TestProject game(GamePlay);
    const auto wording = [&](const std::string& lines) {
        return game.wording(game.material({.shader = lines}));
    };
    EXPECT_THAT(wording(block("renderState", "depthTest = true // a")),
                HasSubstr("'depthTest' is false"));
    EXPECT_THAT(wording(block("renderState", "frontFace = CW // a")), HasSubstr("ends the game"));
    EXPECT_THAT(wording("u_gain = 0.5 // a"), HasSubstr("'u_gain' is never set"));
    EXPECT_THAT(wording("u_offset = 1, 2 // wide, tall"), HasSubstr("counts its commas"));
    EXPECT_THAT(wording("u_offset = 1, /* a */ 2"), HasSubstr("part of the pair"));
    EXPECT_THAT(wording(game.sampler("path = wall.png // a")), HasSubstr("no such file"));
    EXPECT_THAT(wording("defines = A // or; B"), HasSubstr("breaks the defines"));
}

TEST(EngineComments, AHarmlessTrailingCommentIsLeftAlone) {
    const TestProject game(GamePlay);
    for (const char* lines :
         {"u_offset = 1, 2 // size", "defines = A // fog",
          "renderState // state\n{ // opens\ndepthTest = false // off\n} // done",
          "renderState {\nstencilTest = true\nstencilFuncRef = 1 // one\n}"}) {
        EXPECT_EQ(game.saidOf({.shader = lines}), Said{}) << lines;
    }
}

TEST(EngineComments, ACommentJoinsAHeaderOrSpoilsABrace) {
    const TestProject game(Cocos3);
    EXPECT_THAT(game.wording(game.material() + block("material b : wall // wet", "")),
                HasSubstr("inherits nothing"));
    EXPECT_THAT(game.wording(game.material({}, "material wall // stone")), HasSubstr("block's id"));
    EXPECT_EQ(game.said(game.material() + "material b : wall { // wet\n}\n"), Said{});
    EXPECT_EQ(game.saidOf({.pass = "renderState\n{\n} // a = b"}),
              Said{"trailing-comment: // a = b"});
}

TEST(EngineComments, TheFixMovesACommentAbove) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.fixed(game.material({.shader = "\tu_offset = 1 /* x */, 2  // y, z"})),
              game.material({.shader = "\t// x\n\t// y, z\n\tu_offset = 1, 2"}));
}

TEST(EngineComments, ABlockCommentDropsWhatFollowsIt) {
    const TestProject game(Cocos3);
    const std::string text = game.material({.shader = "/* half */\nu_gain = 0.5"});
    EXPECT_THAT(game.wording(text), HasSubstr("drops the rest of the file"));
    EXPECT_EQ(game.fixed(text), game.material({.shader = "// half\nu_gain = 0.5"}));
    EXPECT_EQ(game.fixed(game.material({.shader = "/* a\nb */ u_gain = 0.5"})),
              game.material({.shader = "/* a\nb */\nu_gain = 0.5"}));

    EXPECT_EQ(game.saidOf({.shader = "/*\n a\n*/\nu_gain = 0.5"}), Said{});
    EXPECT_EQ(game.saidOf({.shader = "/* a */\n/* b */\nu_gain = 0.5"}), Said{});
    EXPECT_EQ(game.said(game.material() + "/* end */\n"), Said{});
}

TEST(EngineComments, ACommentMayNotPartAHeaderFromItsBrace) {
    const TestProject game(GamePlay);
    const std::string text = game.material({.pass = "renderState\n// a\n{\ndepthTest = true\n}"});
    EXPECT_EQ(game.said(text), Said{"comment-before-brace: // a"});
    EXPECT_EQ(game.fixed(text),
              game.material({.pass = "renderState\n{\n// a\ndepthTest = true\n}"}));
}

TEST(EngineLines, AHabitFromAnotherLanguageIsOneMistakeWithOneFix) {
    const TestProject game(Dialect::GamePlay);
    const auto with = [&](const std::string& lines) { return game.material({.material = lines}); };
    EXPECT_EQ(game.said(with("# TODO: tune")), Said{"unknown-key: #"});
    EXPECT_EQ(game.fixed(with("# TODO: tune")), with("// TODO: tune"));
    EXPECT_EQ(game.said(with("renderState\n{\n};")), Said{"unknown-key: ;"});
    EXPECT_EQ(game.fixed(with("renderState\n{\n};")), with("renderState\n{\n}"));
    EXPECT_EQ(game.fixed(with("") + ";\n"), with("") + "\n");
    EXPECT_NE(game.wording(with("<<<<<<< HEAD\nu_gain = 1\n=======\nu_gain = 2\n>>>>>>> art"))
                  .find("merge conflict"),
              std::string::npos);
}

}  // namespace
}  // namespace matc::test
