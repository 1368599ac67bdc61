#include <fmt/format.h>

#include "glsl_fixture.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string expanded(std::string code) { return fragmentOf({.fragment = std::move(code)}); }

TEST(GlslPreprocessor, ExpandsMacrosAsCDoes) {
    EXPECT_EQ(expanded("#define A B\n#define B 2\nA"), "2");
    EXPECT_EQ(expanded("#define F(x, y) x * y\nF((1, 2), F(3, 4))"), "( 1 , 2 ) * 3 * 4");
    EXPECT_EQ(expanded("#define F (x)\nF"), "( x )");
    EXPECT_EQ(expanded("#define F(x) x\nF + F\n(1)"), "F + 1");
    EXPECT_EQ(expanded("#define A A + B\n#define B A\nA"), "A + A");
    EXPECT_EQ(expanded("#define N 2\n#define J(a, b) a ## b\nJ(u_, N) J(, N)"), "u_N 2");
    EXPECT_EQ(expanded("#define A 1\nA\n#undef A\nA"), "1 A");
    EXPECT_EQ(expanded("#define A 1 + \\\n 2\nA __LINE__"), "1 + 2 3");
}

TEST(GlslPreprocessor, KeepsTokensOfAnExpansionApart) {
    EXPECT_EQ(expanded("#define NEG -1\n-NEG"), "- - 1");
}

TEST(GlslPreprocessor, EvaluatesConditions) {
    for (const char* truth :
         {"1 + 2 * 3 == 7", "(1 << 4) == 0x10", "010 == 8", "-7 / 2 == -3", "!defined X", "X == 0",
          "defined(N) && N > 2", "1 || 1 / 0", "~0 == -1", "7 - 2 - 1 == 4"}) {
        EXPECT_EQ(expanded(fmt::format("#define N 3\n#if {}\nyes\n#else\nno\n#endif", truth)),
                  "yes")
            << truth;
    }
    EXPECT_EQ(expanded("#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1\nd\n#endif"), "c");
    EXPECT_EQ(expanded("#if 0\n#bogus ' \"\n#endif\nx"), "x");
}

TEST(GlslPreprocessor, TakesDefinesFromThePassTheProjectAndTheGame) {
    EXPECT_EQ(
        fragmentOf({.fragment = "TAPS QUALITY EXTRA",
                    .defines = ";TAPS 5;;#define FOG;",
                    .options = {.extraDefines = {"TAPS 9", "EXTRA 1"}},
                    .files = {{"game.config", "graphics\n{\nshaderDefines = QUALITY 2\n}\n"}}}),
        "5 2 1");
}

TEST(GlslPreprocessor, ReportsBadDirectivesAtTheirLine) {
    for (const char* line : {"#if", "#if 1 +", "#if 1 / 0", "#if 1.5", "#ifdef", "#else", "#endif",
                             "#define", "#define F(1)", "#error no", "#inclde \"a\"", "#include a",
                             "#version 111", "#extension X", "/* open", "x = \"text\";", "#if 1"}) {
        EXPECT_EQ(errorOf({.fragment = fmt::format("\n\n{}\n", line)}), "shader-compile:a.frag:3")
            << line;
    }
}

TEST(GlslPreprocessor, IncludesRelativeToTheIncludingFile) {
    const GlslCase given{
        .fragment = "#include \"lib\\One.glsl\"\nc",
        .files = {{"lib/one.glsl", "a\n#include \"../lib/two.glsl\""}, {"lib/two.glsl", "b"}}};
    EXPECT_EQ(fragmentOf(given), "a b c");
    EXPECT_THAT(buildGlsl(given)->files,
                ElementsAre("a.vert", "a.frag", "lib/one.glsl", "lib/two.glsl"));
}

TEST(GlslPreprocessor, SuggestsTheNeighbourOfAMissingInclude) {
    const auto program =
        buildGlsl({.fragment = "\n#include \"lihgts.glsl\"", .files = {{"lights.glsl", ""}}});
    ASSERT_THAT(rulesAndLines(program.diagnostics()), ElementsAre("missing-file:2"));
    EXPECT_THAT(program.diagnostics()[0].help, HasSubstr("lights.glsl"));
}

TEST(GlslPreprocessor, EndsAnIncludeCycleOnlyIfNoGuardDoes) {
    const std::string fragment = "#include \"x.glsl\"";
    EXPECT_THAT(fragmentOf({.fragment = fragment,
                            .files = {{"x.glsl", "#include \"y.glsl\""}, {"y.glsl", fragment}}}),
                HasSubstr("x.glsl -> y.glsl -> x.glsl"));
    EXPECT_EQ(
        fragmentOf({.fragment = fragment,
                    .files = {{"x.glsl", "#ifndef X\n#define X\nx\n" + fragment + "\n#endif"}}}),
        "x");
    EXPECT_EQ(
        fragmentOf({.fragment = fragment, .files = {{"x.glsl", "#pragma once\nx\n" + fragment}}}),
        "x");
}

TEST(GlslPreprocessor, ReadsFilesAsPeopleSaveThem) {
    // In Shift-JIS the second byte of the comment's last character is a backslash.
    EXPECT_EQ(expanded("\xEF\xBB\xBF#define A 1\r\n// \x95\x5C\r\nA\r/* \xD6\xD0 */\tb  "), "1 b");
    EXPECT_THAT(expanded("a\xEF\xBC\x9B"), HasSubstr("full-width"));
    EXPECT_THAT(expanded("a\xC2\xA0= b;"), HasSubstr("no-break space"));
    EXPECT_THAT(expanded(std::string("\xFF\xFEv\0o\0", 6)), HasSubstr("UTF-16"));
}

TEST(GlslPreprocessor, RefusesWhatDoublesAtEachLevel) {
    std::string macros = "#define M0 x\n";
    FileMap files{{"0.glsl", ""}};
    for (int i = 1; i <= 30; ++i) {
        macros += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
        files[fmt::format("{}.glsl", i)] =
            fmt::format("#include \"{0}.glsl\"\n#include \"{0}.glsl\"\n", i - 1);
    }
    EXPECT_THAT(errorOf({.fragment = macros + "M30"}), StartsWith("limit:a.frag"));
    EXPECT_THAT(errorOf({.fragment = "#include \"30.glsl\"", .files = files}),
                StartsWith("limit:"));
}

TEST(GlslPreprocessor, RefusesDeepNesting) {
    std::string calls = "#define F(x) x\n";
    for (int i = 0; i < 200; ++i) calls += "F(";
    EXPECT_EQ(errorOf({.fragment = calls + std::string(200, ')')}), "limit:a.frag:2");
    EXPECT_EQ(errorOf({.fragment = "#if " + std::string(50'000, '(')}), "limit:a.frag:1");
}

}  // namespace
}  // namespace matc::test
