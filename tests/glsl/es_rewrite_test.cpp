#include "glsl_fixture.h"
#include "shader/es_program.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Checked<EsProgram> lowered(GlslCase given, GlslFlavor flavor = GlslFlavor::Es300) {
    given.options.flavor = flavor;
    return lowerToEs(buildGlsl(std::move(given)).value(), 320);
}

std::string esFragmentOf(GlslCase given, GlslFlavor flavor = GlslFlavor::Es300) {
    return spaced(lowered(std::move(given), flavor)->source.fragment.text);
}

TEST(EsRewrite, KeepsEachPrecisionWhereItHolds) {
    const GlslCase given{
        .fragment =
            "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
            "varying lowp vec2 v; uniform highp float t; uniform sampler2D s;"
            "vec2 f(float x) { { precision highp float; float y; } int i; return vec2(x); }"};
    EXPECT_EQ(esFragmentOf(given),
              spaced("#version 300 es\nprecision highp float; precision highp int; precision highp "
                     "sampler2D;"
                     "in lowp vec2 v; uniform float t; uniform sampler2D s;"
                     "mediump vec2 f(mediump float x) { { float y; } int i; return vec2(x); }"));
    EXPECT_THAT(esFragmentOf(given, GlslFlavor::Core330), Not(HasSubstr("lowp")));
}

TEST(EsRewrite, TakesThePreambleOfTheLeastPrecisePhone) {
    const GlslCase given{.fragment = "vec4 f() { return CC_Time; }", .dialect = Dialect::Cocos3};
    EXPECT_THAT(esFragmentOf(given, GlslFlavor::Phone), HasSubstr("uniform mediump vec4 CC_Time"));
    EXPECT_THAT(esFragmentOf(given), HasSubstr("uniform vec4 CC_Time"));
}

TEST(EsRewrite, NumbersOutputsAndAsksForALaterVersionOnlyAtNeed) {
    EXPECT_THAT(
        esFragmentOf({.fragment = "#version 330\nout vec4 a; out vec4 b;"}),
        HasSubstr(spaced("layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;")));
    EXPECT_THAT(lowered({.fragment = "#version 330\nuniform samplerBuffer b;"})->source.vertex.text,
                StartsWith("#version 320 es"));
}

TEST(EsRewrite, SaysWhatItCannotDo) {
    EXPECT_THAT(
        describe(lowered({.fragment = "uniform mat2 u = inverse(mat2(2.0));"}).diagnostics()),
        HasSubstr("cannot be computed"));
    EXPECT_THAT(
        describe(
            lowered({.fragment = "layout(origin_upper_left) in vec4 gl_FragCoord;"}).diagnostics()),
        HasSubstr("origin_upper_left"));
}

TEST(EsRewrite, EndsOnCodeThatIsCutOffOrNestedTooDeep) {
    const std::string code =
        "struct S { float a[2]; } s = S(float[](1, 2)); uniform vec2 u[] = vec2[](vec2(1).yx);"
        "float f(in float x[2]) { for (int i = 0; i < 2; ++i) if (i > 0) return x[i] * 2; else do "
        "{} while (false); }";
    for (std::size_t size = 0; size < code.size(); ++size) {
        const auto program = lowered({.fragment = code.substr(0, size)});
        EXPECT_NE(static_cast<bool>(program), hasErrors(program.diagnostics())) << size;
    }
    EXPECT_TRUE(lowered({.fragment = "float x = " + std::string(20'000, '(')}));
}

}  // namespace
}  // namespace matc::test
