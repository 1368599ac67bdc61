#include <array>

#include "glsl_fixture.h"
#include "shader/batching.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const auto kBoundInTests = std::to_array<BoundUniform>({{"w", Builtin::World},
                                                        {"v", Builtin::View},
                                                        {"p", Builtin::Projection},
                                                        {"vp", Builtin::ViewProjection},
                                                        {"wvp", Builtin::WorldViewProjection},
                                                        {"n", Builtin::InverseTransposeWorld},
                                                        {"tint", Builtin::NodeColor},
                                                        {"joints", Builtin::MatrixPalette}});

ProgramSource programAround(const std::string& vertex, std::string fragment = "void main() {}") {
    return buildGlsl({.vertex = "attribute vec4 a_position; attribute vec4 a_normal;\n"
                                "uniform mat4 w, v, p, vp, wvp, other;\n" +
                                vertex,
                      .fragment = std::move(fragment)})
        .value();
}

PositionTransform proofOf(const std::string& body, const std::string& functions = "") {
    return provePosition(programAround(functions + "void main() {" + body + "}"), Dialect::GamePlay,
                         kBoundInTests);
}

InstancedProgram instanced(const std::string& vertex, std::string fragment = "void main() {}") {
    return instanceProgram(programAround(vertex, std::move(fragment)), Dialect::GamePlay,
                           kBoundInTests);
}

TEST(GlslPosition, ProvesTheStandardTransformInAnyGrouping) {
    for (const char* body : {
             "gl_Position = wvp * a_position;",
             "gl_Position = p * v * w * a_position;",
             "gl_Position = vp * (w * vec4(a_position.xyz, 1.0));",
             "vec4 world = w * a_position; vec3 x = world.xyz; gl_Position = vp * world;",
             "mat4 m = vp * w; if (true) { float y = 1.0; } gl_Position = m * a_position;",
         }) {
        EXPECT_EQ(proofOf(body), PositionTransform::WorldViewProjection) << body;
    }
    EXPECT_EQ(
        proofOf("vec4 at = get(); gl_Position = wvp * at;", "vec4 get() { return a_position; }"),
        PositionTransform::WorldViewProjection);
    EXPECT_EQ(proofOf("gl_Position = vp * a_position;"), PositionTransform::ViewProjection);
}

TEST(GlslPosition, ProvesNothingOfAShaderThatMayMoveVertices) {
    const std::string functions =
        "void bend(inout vec4 x) { x.y += 1.0; } void nudge() { gl_Position.x += 1.0; }";
    EXPECT_EQ(proofOf("gl_Position = wvp * a_position; nudge();", functions),
              PositionTransform::Unknown);
    for (const char* body : {
             "gl_Position = a_position;",
             "gl_Position = a_position * wvp;",
             "gl_Position = w * vp * a_position;",
             "gl_Position = other * a_position;",
             "gl_Position = wvp * a_normal;",
             "gl_Position = wvp * (a_position + a_normal);",
             "gl_Position = wvp * a_position + a_normal;",
             "gl_Position = wvp * a_position * 2.0;",
             "gl_Position = wvp * a_position.yxzw;",
             "gl_Position = wvp * vec4(a_position.xyz, 0.0);",
             "gl_Position = wvp * a_position; gl_Position.z = 0.0;",
             "if (a_normal.x > 0.0) gl_Position = wvp * a_position;",
             "if (a_normal.x > 0.0) return; gl_Position = wvp * a_position;",
             "vec4 at = a_position; at.x += 1.0; gl_Position = wvp * at;",
             "vec4 at = a_position; ++at[0]; gl_Position = wvp * at;",
             "vec4 at = a_position; bend(at); gl_Position = wvp * at;",
             "mat4 wvp = other; gl_Position = wvp * a_position;",
             "mat4 x, wvp; gl_Position = wvp * a_position;",
         }) {
        EXPECT_EQ(proofOf(body, "void bend(inout vec4 x) { x.y += 1.0; }"),
                  PositionTransform::Unknown)
            << body;
    }
}

TEST(GlslInstancing, ComputesPerObjectUniformsFromAttributes) {
    const InstancedProgram program =
        instanced("uniform mat3 n; void main() { gl_Position = wvp * v * a_position; n; }");
    ASSERT_TRUE(program.source) << program.whyNot;
    const std::string text = spaced(program.source->vertex.text);
    EXPECT_THAT(text, Not(HasSubstr("uniform mat4 wvp")));
    EXPECT_THAT(text, HasSubstr("uniform mat4 v ;"));
    EXPECT_THAT(text, HasSubstr(spaced("wvp = matc_viewProjection * matc_world;"
                                       "n = transpose(inverse(mat3(matc_world))); matc_main();")));
}

TEST(GlslInstancing, HandsTheFragmentStageItsValuesUninterpolated) {
    const InstancedProgram program =
        instanced("void main() {}", "uniform vec4 tint; void main() { gl_FragColor = tint; }");
    ASSERT_TRUE(program.source) << program.whyNot;
    EXPECT_THAT(spaced(program.source->vertex.text), HasSubstr("flat out vec4 matc_flattint ;"));
    EXPECT_THAT(spaced(program.source->fragment.text), HasSubstr("tint = matc_flattint ;"));
}

TEST(GlslInstancing, SaysWhyItCannot) {
    const auto whyNot = [](const std::string& vertex) {
        const InstancedProgram program = instanced(vertex);
        return program.source ? "" : program.whyNot;
    };
    EXPECT_THAT(whyNot("uniform vec4 joints[6]; void main() { joints[0]; }"), HasSubstr("joints"));
    EXPECT_THAT(whyNot("void main() { gl_InstanceID; }"), HasSubstr("gl_InstanceID"));
    EXPECT_THAT(whyNot("attribute vec2 a_texCoord7; void main() {}"), HasSubstr("locations"));
}

}  // namespace
}  // namespace matc::test
