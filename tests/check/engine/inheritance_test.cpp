#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

std::string heirOfWall(const std::string& body, const std::string& id = "wet") {
    return block("material " + id + " : wall", body);
}

TEST(EngineParents, AChildWithoutAnIdNeedsTwoSpaces) {
    const TestProject game(GamePlay);
    const auto withHeader = [&](const std::string& header) {
        return block("material",
                     block("technique lit", block("pass", game.shaderKeys())) + block(header, ""));
    };
    EXPECT_THAT(game.wording(withHeader("technique : lit")), HasSubstr("names the block 'lit'"));
    EXPECT_THAT(game.wording(withHeader("technique: lit")), HasSubstr("part of the type"));
    EXPECT_EQ(game.fixed(withHeader("technique : lit")), withHeader("technique  : lit"));
    EXPECT_EQ(game.said(withHeader("technique dim:lit")), Said{});
}

TEST(EngineParents, ANestedBlockHidesALaterParent) {
    const TestProject game(GamePlay);
    const std::string other =
        block("material a", block("technique wall", block("pass", game.shaderKeys())));
    EXPECT_EQ(game.said(other + game.material() + heirOfWall("")), Said{"parent-lookup: wall"});
    EXPECT_EQ(game.said(game.material() + other + heirOfWall("")), Said{});
}

TEST(EngineOverrides, AMissedOverrideReplacesTheGapsThatItLeaves) {
    const TestProject game(GamePlay);
    const std::string base =
        block("material wall", block("technique", block("pass 0", game.shaderKeys())));
    const std::string text = base + heirOfWall(block("technique", block("pass", "u_gain = 1"))) +
                             block("material soaked : wet", "");
    const auto found = game.check(text);
    ASSERT_EQ(game.said(text), Said{"missed-override: pass"});
    EXPECT_EQ(found[0].severity, Severity::Error);
    EXPECT_EQ(found[0].fix->edits[0].replacement, "pass 0");
    EXPECT_FALSE(found[0].fix->safe);
    EXPECT_EQ(game.said(base + heirOfWall(block("technique lit", block("pass 0", "u_gain = 1")))),
              Said{"missed-override: technique lit"});
}

TEST(EngineOverrides, AWholeNewPassIsMeantIfItHasAName) {
    const TestProject game(GamePlay);
    const auto adding = [&](const std::string& header) {
        return game.said(game.material() +
                         heirOfWall(block("technique", block(header, game.shaderKeys()))));
    };
    EXPECT_EQ(adding("pass rim"), Said{});
    EXPECT_EQ(adding("pass"), Said{});
    EXPECT_EQ(adding("pass 0"), Said{"missed-override: pass 0"});
}

TEST(EngineIds, RepeatsAreReportedAtTheSecond) {
    const TestProject game(Native);
    const auto found = game.check(game.material() + game.material());
    ASSERT_EQ(rulesAndLines(found), Said{"repeated-id:12"});
    EXPECT_EQ(found[0].related.at(0).span.position().line, 1);
    EXPECT_EQ(game.saidOf({.technique = block("pass", game.shaderKeys())}), Said{});
    EXPECT_THAT(game.wording(game.material() +
                             heirOfWall(block("technique", block("pass", "") + block("pass", "")))),
                HasSubstr("the two become one"));
    const TestProject cocos(Cocos3);
    EXPECT_EQ(cocos.saidOf({.pass = block("shader", "u_gain = 1")}), Said{"repeated-id: shader"});
}

TEST(EngineVariables, OnlyTheFirstMaterialKeepsThem) {
    const TestProject game(Cocos3);
    const Levels uses{.shader = "u_gain = ${g}"};
    EXPECT_EQ(game.said("${g} = 1\n" + game.material(uses)), Said{});
    EXPECT_THAT(game.wording("${g} = 1\n" + game.material() + game.material(uses, "material b")),
                HasSubstr("'file#id'"));
}

TEST(EngineVariables, InheritanceDoesNotCarryThem) {
    const TestProject game(GamePlay);
    const auto wording = [&](const Levels& base, const std::string& heir) {
        return game.wording(game.material(base) + heirOfWall(heir));
    };
    EXPECT_THAT(wording({}, "${g} = 1\nu_gain = ${g}"), HasSubstr("only variables from outside"));
    EXPECT_THAT(wording({.material = "${g} = 1\nu_gain = ${g}"}, ""),
                HasSubstr("does not pass a variable on"));
    EXPECT_THAT(wording({.material = "${g} = 1", .shader = "u_gain = ${g}"}, "${g} = 2"),
                HasSubstr("never sees the heir's value"));
    EXPECT_EQ(game.said("${g} = 1\n" + game.material() + heirOfWall("u_gain = ${g}")), Said{});
}

TEST(CheckerJoining, OneMistakeGivesOneDiagnosticHoweverManyInheritIt) {
    const TestProject game(GamePlay);
    std::string text = game.material({.shader = "u_gain = .5\n" + game.sampler("path = gone.png") +
                                                block("renderState", "blendDst = ONE")});
    for (const char* id : {"a", "b", "c"}) text += heirOfWall("", id);
    EXPECT_EQ(game.said(text),
              (Said{"number-form: .5", "missing-file: gone.png", "no-effect: ONE"}));
}

TEST(CheckerJoining, ABaseMayLeaveGapsAndItsHeirsMayNot) {
    const TestProject game(GamePlay);
    const std::string base =
        block("material wall", block("technique", block("pass", "vertexShader = fx.vert")));
    const std::string whole =
        heirOfWall(block("technique", block("pass", "fragmentShader = fx.frag")));
    EXPECT_EQ(game.said(base + whole), Said{});
    EXPECT_EQ(game.said(base + whole + heirOfWall("", "a") + heirOfWall("", "b")),
              Said{"incomplete-material: pass"});
}

TEST(CheckerJoining, AMisspeltKeyIsNotAlsoFaultedForItsAbsence) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.saidOf({.pass = block("renderState", "blnd = true\nblendDst = ONE")}),
              Said{"unknown-key: blnd"});
    EXPECT_EQ(game.saidOf({.pass = game.sampler("wrapSS = CLAMP")}), Said{"unknown-key: wrapSS"});
}

TEST(CheckerJoining, ALookalikeCharacterExplainsItsWholeLine) {
    const TestProject game(GamePlay);
    EXPECT_EQ(game.said(game.material() + block("material b :\u00A0wall", "")),
              Said{"lookalike-character: \u00A0"});
}

TEST(IgnoreComments, CoverTheirLineOrTheNextStatement) {
    const TestProject game(GamePlay);
    EXPECT_EQ(
        game.saidOf({.shader = "// matc-ignore: number-form\nu_gain = .5\nu_weights[0] = .25"}),
        Said{"number-form: .25"});
    EXPECT_EQ(
        game.saidOf({.shader = "u_gain = .5 // matc-ignore: number-form, trailing-comment (why)\n"
                               "u_weights[0] = .25"}),
        Said{"number-form: .25"});
    EXPECT_EQ(game.saidOf({.shader = "// matc-ignore: no-effect\nu_gain = .5"}),
              Said{"number-form: .5"});
}

TEST(IgnoreComments, CoverAWholeBlockOrFile) {
    const TestProject game(GamePlay);
    const std::string first = game.material({.shader = "u_gain = .5"});
    const std::string second = game.material({.shader = "u_gain = .25"}, "material b");
    EXPECT_EQ(game.said("// matc-ignore: number-form\n// why\n" + first + second),
              Said{"number-form: .25"});
    EXPECT_EQ(game.said(first + second + "// matc-ignore-file: number-form"), Said{});
}

TEST(IgnoreComments, SilenceAShaderFromItselfOrFromThePass) {
    TestProject game(Native);
    const std::string shader = "#version 330\nout vec4 o;\nvoid main() {\no = oops;\n}\n";
    game.files["fx.frag"] = shader;
    EXPECT_THAT(game.saidOf({}), testing::ElementsAre(HasSubstr("shader-compile")));
    EXPECT_EQ(game.said("// matc-ignore: shader-compile\n" + game.material()), Said{});
    game.files["fx.frag"].insert(shader.find("o = oops"), "// matc-ignore: shader-compile\n");
    EXPECT_EQ(game.saidOf({}), Said{});
}

}  // namespace
}  // namespace matc::test
