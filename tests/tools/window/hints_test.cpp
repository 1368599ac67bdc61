#include "window/editing/hints.h"

#include <gtest/gtest.h>

namespace matc::test {
namespace {

tool::Hints hintsOf(const std::string& text) {
    tool::Hints hints;
    tool::gatherHints(SourceFile("a", text), hints);
    return hints;
}

TEST(ControlHints, ComeFromTheLineAndTheCommentsAboveIt) {
    tool::Hints hints = hintsOf(
        "uniform float u_a, u_b[2];  // Size. @range(-1, 2.5)\r\n"
        "// The paint.\n// @color\n"
        "layout(location = 1) uniform lowp vec3 u_c;\n"
        "uniform float u_d;\n"
        "uniform fs_ub {\n  vec4 u_e; /* @color */\n};\n"
        "// @range(0, 9)\nu_f[1] = 1, 2\n"
        "float x = mix(u_d, u_a, 1.0);  // @range(3, 4)\n");
    EXPECT_EQ(hints["u_a"].range, (tool::ValueRange{-1, 2.5}));
    EXPECT_EQ(hints["u_b"].description, "Size.");
    EXPECT_TRUE(hints["u_c"].color);
    EXPECT_EQ(hints["u_c"].description, "The paint.");
    EXPECT_FALSE(hints["u_d"].color || hints["u_d"].range);
    EXPECT_TRUE(hints["u_e"].color);
    EXPECT_EQ(hints["u_f"].range, (tool::ValueRange{0, 9}));
}

TEST(ControlHints, ARangeThatMakesNoSenseIsNone) {
    for (const std::string range :
         {"(2, 1)", "(1, 1)", "(1)", "(a, b)", "(0, 1", "", "(0, 1e999)"}) {
        EXPECT_FALSE(hintsOf("uniform float u_a; // @range" + range)["u_a"].range) << range;
    }
}

TEST(ControlHints, AGuessedRangeHoldsTheValue) {
    EXPECT_EQ(tool::guessRange(0.3, false), (tool::ValueRange{0, 1}));
    EXPECT_EQ(tool::guessRange(64, false), (tool::ValueRange{0, 200}));
    EXPECT_EQ(tool::guessRange(-2, false), (tool::ValueRange{-5, 5}));
    EXPECT_EQ(tool::guessRange(3, true), (tool::ValueRange{0, 10}));
    EXPECT_DOUBLE_EQ(tool::guessRange(0.002, false).high, 0.005);
}

}  // namespace
}  // namespace matc::test
