#include "image/image.h"
#include "shader_fixture.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

constexpr const char* kSwitchedFragment = R"(uniform float u_gain; uniform float u_spare;
#ifdef RIM
#include "rim.glsl"
#endif
#ifndef COUNT
#define COUNT 1
#endif
uniform float u_k[COUNT];
void main() { gl_FragColor = vec4(u_gain * u_k[0]); })";

ShaderCase switchedCase(std::string material) {
    return {.fragment = kSwitchedFragment,
            .files = {{"m.material", std::move(material)}, {"rim.glsl", "uniform float u_rim;"}}};
}

std::string valueFindings(const std::string& declaration, const std::string& use,
                          const std::string& line) {
    return shaderFindings({.pass = line, .fragment = fragmentUsing(declaration, use)});
}

/// A DDS cube map of six uncompressed faces of one pixel.
std::string tinyCubeMap() {
    std::string bytes = "DDS " + std::string(124 + 6 * 4, '\0');
    const auto put = [&](std::size_t at, std::uint32_t value) {
        for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(value >> (8 * i));
    };
    for (const auto& [at, value] :
         std::initializer_list<std::pair<std::size_t, std::uint32_t>>{{4, 124},
                                                                      {8, 0x1007},
                                                                      {12, 1},
                                                                      {16, 1},
                                                                      {76, 32},
                                                                      {80, 0x41},
                                                                      {88, 32},
                                                                      {92, 0xFF0000},
                                                                      {96, 0xFF00},
                                                                      {100, 0xFF},
                                                                      {104, 0xFF000000},
                                                                      {108, 0x1008},
                                                                      {112, 0xFE00}}) {
        put(at, value);
    }
    return bytes;
}

TEST(ShaderUniforms, SuggestsTheNameAndShowsItsDeclaration) {
    const Diagnostics found =
        checkShaders({.pass = "u_wieghts[1] = 1",
                      .fragment = fragmentUsing("float u_weights[2]", "u_weights[1]")});
    ASSERT_EQ(placesOf(found), "unknown-uniform m.material:2");
    ASSERT_TRUE(found[0].fix);
    EXPECT_FALSE(found[0].fix->safe);
    EXPECT_EQ(found[0].fix->edits.at(0).span.text(), "u_wieghts");
    EXPECT_EQ(found[0].fix->edits.at(0).replacement, "u_weights");
    EXPECT_EQ(found[0].related.at(0).span.file->name(), "a.frag");
}

TEST(ShaderUniforms, TellsMisspeltFromUnusedAndSwitchedOff) {
    ShaderCase given = switchedCase(
        materialWith("m", "u_gain = 1\nu_k = 1\nu_spare = 1\nu_rim = 1\nu_nowhere = 1"));
    EXPECT_EQ(shaderFindings(given), "unknown-uniform m.material:6");
    given.withNotes = true;
    EXPECT_EQ(shaderFindings(given),
              "unused-uniform m.material:4, inactive-uniform m.material:5, "
              "unknown-uniform m.material:6");
}

TEST(ShaderUniforms, AValueThatOneHeirNeedsIsNoMistakeInAnother) {
    const std::string base = materialWith("base", "u_k[2] = 1\nu_other = 1");
    ShaderCase given = switchedCase(base + materialWith("few : base", ""));
    EXPECT_EQ(shaderFindings(given), "uniform-index m.material:2, unknown-uniform m.material:3");
    given.files["b.frag"] = fragmentUsing("float u_other", "u_other");
    given.files["m.material"] += materialWith("many : base", "defines = COUNT 3") +
                                 "material b : base { technique t { pass p {\n"
                                 "fragmentShader = b.frag\n} } }\n";
    EXPECT_EQ(shaderFindings(given), "");
}

TEST(ShaderUniforms, HoldsValuesAgainstTheDeclaredType) {
    const std::string wrong = "uniform-type m.material:2";
    EXPECT_EQ(valueFindings("vec4 u", "u", "u = 1, 2, 3"), wrong);
    EXPECT_EQ(valueFindings("vec4 u", "u", "u = #ff8800"), "");
    EXPECT_EQ(valueFindings("int u", "u", "u = 1.5"), wrong);
    EXPECT_EQ(valueFindings("bool u", "u", "u = true"), "");
    EXPECT_EQ(valueFindings("mat2 u", "u[0], u[1]", "u = 1, 0, 0, 1"), "");
    EXPECT_EQ(valueFindings("sampler2D u", "texture2D(u, vec2(0.0))", "u = 0"), wrong);
    EXPECT_EQ(valueFindings("float u", "u", "sampler u { path = x.png }"), wrong);
    EXPECT_EQ(valueFindings("float texture", "texture", "texture = 1, 2"), wrong);
}

TEST(ShaderUniforms, DecimalCommasAreOneMistake) {
    const Assets assets = assetsOf({{"m.material", materialWith("m", "u = 1, 0,75, 0,35")},
                                    {"a.vert", kPlainVertexShader},
                                    {"a.frag", fragmentUsing("vec3 u", "u, 1.0")}},
                                   {.target = Dialect::GamePlay});
    Diagnostics found = Checker(assets, {.mobile = false}).check("m.material");
    std::erase_if(found, [](const Diagnostic& each) { return each.span.position().line != 2; });
    ASSERT_EQ(placesOf(found), "uniform-type m.material:2");
    EXPECT_THAT(found[0].help, testing::HasSubstr("'1, 0.75, 0.35'"));
}

TEST(ShaderUniforms, AWrongValueForAnUnusedUniformIsOnlyAWarning) {
    const Diagnostics found =
        checkShaders({.pass = "u = 1, 2", .fragment = fragmentUsing("float u", "1.0")});
    ASSERT_EQ(placesOf(found), "uniform-type m.material:2");
    EXPECT_EQ(found[0].severity, Severity::Warning);
}

TEST(ShaderUniforms, KnowsTheDeclaredSizeOfAnArray) {
    const std::string fragment =
        "const int kHalf = 1 + 1;\n" + fragmentUsing("float a, u[kHalf * 2], b", "u[0]");
    EXPECT_EQ(shaderFindings({.pass = "u[3] = 1", .fragment = fragment}), "");
    EXPECT_EQ(shaderFindings({.pass = "u[4] = 1", .fragment = fragment}),
              "uniform-index m.material:2");
    EXPECT_EQ(valueFindings("float u[int(4.5)]", "u[0]", "u[3] = 1"), "");
    EXPECT_EQ(valueFindings("float[2] u", "u[0]", "u[2] = 1"), "uniform-index m.material:2");
    EXPECT_EQ(valueFindings("float u", "u", "u[1] = 1"), "uniform-index m.material:2");
}

TEST(ShaderUniforms, NamesTheFieldsOfAStructAsOpenGlDoes) {
    const std::string fragment = "struct Lamp { vec3 color; float range; };\n" +
                                 fragmentUsing("Lamp u_lamps[2]", "u_lamps[1].range");
    EXPECT_EQ(shaderFindings({.pass = "u_lamps[1].color = 1, 1, 1", .fragment = fragment}), "");
    EXPECT_EQ(shaderFindings({.pass = "u_lamps[1].range = 1, 1", .fragment = fragment}),
              "uniform-type m.material:2");
}

TEST(ShaderUniforms, NotesWhatNothingSets) {
    ShaderCase given{.fragment = fragmentUsing("vec4 u_color, u_wind, u_spare, u_own = vec4(1.0)",
                                               "u_color + u_wind + u_own + CC_Time"),
                     .dialect = Dialect::Cocos3,
                     .withNotes = true};
    ASSERT_EQ(shaderFindings(given), "unset-uniform m.material:1");
    EXPECT_THAT(checkShaders(given)[0].message, HasSubstr("'u_wind'"));
    given.options.supplied = [](auto&&...) { return Supplied{.uniforms = {"u_wind"}}; };
    EXPECT_EQ(shaderFindings(given), "");
}

TEST(ShaderUniforms, JudgesAutoBindings) {
    const auto bound = [](const std::string& word, Dialect dialect = Dialect::GamePlay) {
        return shaderFindings({.pass = "u = " + word,
                               .fragment = fragmentUsing("mat4 u", "u[0]"),
                               .dialect = dialect,
                               .withNotes = true});
    };
    EXPECT_EQ(bound("WORLD_MATRIX"), "");
    EXPECT_EQ(bound("WORLD_MATRX"), "unknown-binding m.material:2");
    EXPECT_EQ(bound("world_matrix"), "unknown-binding m.material:2");
    EXPECT_EQ(bound("WORLD_MATRIX", Dialect::Cocos3), "unknown-binding m.material:2");
    EXPECT_EQ(bound("SCENE_LIGHT_COLOR"), "removed-binding m.material:2");
    EXPECT_EQ(bound("CAMERA_WORLD_POSITION"), "uniform-type m.material:2");
    EXPECT_EQ(bound("SHADOW_PROJECTOR"), "game-binding m.material:2");
}

TEST(ShaderUniforms, AcceptsTheGamesOwnBindingAndNeverFixesOneUnasked) {
    ShaderCase given{.pass = "u = WORLD_MATRIX2", .fragment = fragmentUsing("mat4 u", "u[0]")};
    EXPECT_FALSE(checkShaders(given).at(0).fix.value().safe);
    given.options.mentionedInSource = [](std::string_view name) { return name == "WORLD_MATRIX2"; };
    EXPECT_EQ(shaderFindings(given), "");
    given.options = {.supplied = [](auto&&...) { return Supplied{.bindings = {"WORLD_MATRIX2"}}; }};
    EXPECT_EQ(shaderFindings(given), "");
}

TEST(ShaderUniforms, HoldsAnImageAgainstItsSamplersKind) {
    const auto sampled = [](bool asCube, const std::string& path, Dialect dialect) {
        return shaderFindings(
            {.pass = "sampler u {\npath = " + path + "\n}",
             .fragment = asCube ? fragmentUsing("samplerCube u", "textureCube(u, vec3(1.0))")
                                : fragmentUsing("sampler2D u", "texture2D(u, vec2(1.0))"),
             .dialect = dialect,
             .withNotes = true,
             .files = {{"flat.png", encodePng({1, 1, {0, 0, 0, 255}})},
                       {"sky.dds", tinyCubeMap()}}});
    };
    EXPECT_EQ(sampled(true, "sky.dds", Dialect::GamePlay), "");
    EXPECT_EQ(sampled(false, "flat.png", Dialect::GamePlay), "");
    EXPECT_EQ(sampled(true, "flat.png", Dialect::GamePlay), "sampler-kind m.material:3");
    EXPECT_EQ(sampled(false, "sky.dds", Dialect::GamePlay), "sampler-kind m.material:3");
    EXPECT_EQ(sampled(true, "flat.png", Dialect::Cocos3), "cube-placeholder m.material:3");
}

}  // namespace
}  // namespace matc::test
