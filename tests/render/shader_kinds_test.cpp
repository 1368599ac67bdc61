#include <fmt/format.h>

#include "render/render_test.h"

// What a desktop's GLSL allows and GLSL ES 3.00 does not. Every context must draw it alike.
namespace matc::test {
namespace {

using testing::HasSubstr;

class ShaderKinds : public RenderTest {
protected:
    /// The fragment shader is the body of a legacy one, whose `grey()` gives a fraction of white.
    int greyOf(const std::string& fragment, const std::string& vertex = "") {
        files->write("k.vert", vertex +
                                   "\nattribute vec4 a_position; uniform mat4 u_mvp;\n"
                                   "void main() { gl_Position = u_mvp * a_position; }");
        files->write("k.frag",
                     fragment + "\nvoid main() { gl_FragColor = vec4(vec3(grey()), 1); }");
        const auto material = renderer.loadMaterial(Material{
            .techniques = {{.passes = {{.settings = {.vertexShader = Text{"k.vert"},
                                                     .fragmentShader = Text{"k.frag"}}}}}}});
        EXPECT_TRUE(material) << describe(material.diagnostics());
        if (!material) return -1;
        Scene one;
        addCover(one, {0, 0, 1, 1}, {.material = material.value()})
            .setUniform("u_mvp", Camera::pixels(1, 1).projection);
        return pixelAt(pictureOf(one, {1, 1}), 0, 0)[0];
    }
};

TEST_F(ShaderKinds, ConvertIntegersWhereADesktopDoes) {
    EXPECT_EQ(greyOf(R"(#version 120
        struct Part { float size; int count; };
        float half_(float x) { return x / 2; }
        float grey() {
            float sum = 1, parts[2] = float[](3, 4.0);
            for (int sum = 0; sum < 2; ++sum) parts[sum] *= 2;     // 6, 8
            Part part = Part(7 / 2, 5);                            // 3, 5
            sum += parts[0] + parts[1] * part.count - part.size;   // 44
            if (sum > 50) sum = 0; else if (sum == 44) sum += half_(12); else sum = 1;  // 50
            vec2 v = ivec2(1, 2) + vec2(0);
            sum += max(v, 0).y + pow(2, 3) + clamp(9, 0, 4) / 3 + (sum < 0 ? 0.5 : 41);  // 102
            return sum / 255;
        })"),
              102);
}

TEST_F(ShaderKinds, OverloadBuiltInFunctions) {
    const std::string own = "int mod(int a, int b) { return a - a / b * b + 100; }\n";
    EXPECT_EQ(greyOf(own + "float grey() { return float(mod(7, 4)) / 255.0; }"), 103);
    if (!testsEs()) return;  // On a desktop it hides the built-in one.
    EXPECT_EQ(greyOf(own + "float grey() { return (float(mod(7, 4)) + mod(7.0, 5.0)) / 255.0; }"),
              105);
}

TEST_F(ShaderKinds, InitializeUniformsAndGlobalsWithAnything) {
    EXPECT_EQ(greyOf(R"(#version 120
        const float kBase = 2 * 5;
        struct Lamp { vec2 at; float power; };
        uniform float u_one = kBase + sqrt(16.0), u_none;                        // 14
        uniform vec3 u_way = normalize(vec3(0, 3, 4)) * 10;                      // 0, 6, 8
        uniform mat2 u_turn = mat2(1, 2, 3, 4) * mat2(2);                        // 2, 4, 6, 8
        uniform int u_list[] = int[](1, 0x10, -3);
        uniform Lamp u_lamp = Lamp(vec2(5), 20.0);
        float twice = u_one * 2.0, more = twice + u_none + 1.0;                  // 28, 29
        float grey() { return (more + u_way.z + u_turn[1].x + u_list[1] + u_list[2] + u_lamp.power) / 255.0; })"),
              29 + 8 + 6 + 16 - 3 + 20);
}

TEST_F(ShaderKinds, UseWordsThatEsKeeps) {
    EXPECT_EQ(greyOf("uniform sampler3D u_unused; const float patch = 0.2;\n"
                     "float grey() { float sample = patch; return sample; }"),
              51);
}

TEST_F(ShaderKinds, RedeclareFragCoord) {
    const std::string grey = "in vec4 gl_FragCoord; float grey() { return gl_FragCoord.x * 0.4; }";
    EXPECT_EQ(greyOf("#version 150\n" + grey), 51);
    EXPECT_EQ(greyOf("#version 150\nlayout(pixel_center_integer) " + grey), 0);
}

TEST_F(ShaderKinds, GiveOneUniformTwoPrecisions) {
    EXPECT_EQ(greyOf("precision mediump float; uniform mat4 u_mvp;\n"
                     "float grey() { return u_mvp[3].w * 0.2; }"),
              51);
}

TEST_F(ShaderKinds, FallBackToTheFirstTechniqueThatTheContextTakes) {
    writeMaterial("broken", {.color = "noSuchFunction()"});
    writeMaterial("plain", {.color = "vec4(0, 1, 0, 1)"});
    const auto write = [&](std::string_view first) {
        constexpr auto kTechnique =
            "technique {0}\n{{\npass\n{{\nvertexShader = plain.vert\nfragmentShader = "
            "{0}.frag\n}}\n}}\n";
        files->write("t.material", "material t\n{\nu_mvp = WORLD_VIEW_PROJECTION_MATRIX\n" +
                                       fmt::format(kTechnique, first) +
                                       fmt::format(kTechnique, "plain") + "}\n");
    };
    write("broken");
    EXPECT_FALSE(renderer.loadMaterial("t.material"));
    {
        const auto material = renderer.loadMaterial("t.material", {.firstSupported = true});
        ASSERT_TRUE(material);
        EXPECT_EQ(material->technique(), "plain");
        ASSERT_EQ(material.diagnostics().size(), 1U);
        EXPECT_EQ(material.diagnostics()[0].rule, "skipped-technique");
        EXPECT_THAT(material.diagnostics()[0].message, HasSubstr("noSuchFunction"));
        addCover(scene, {0, 0, 8, 8}, {.material = material.value()});
        EXPECT_EQ(middle(), kGreen);

        writeMaterial("broken", {.color = "vec4(1, 0, 0, 1)"});
        EXPECT_EQ(renderer.reloadChanged(), 1);
        EXPECT_EQ(material->technique(), "broken");
        EXPECT_EQ(middle(), kRed);
    }
    // A file that is missing is no limit of the context.
    write("absent");
    EXPECT_FALSE(renderer.loadMaterial(loadMaterial(assets, "t.material").value(),
                                       {.firstSupported = true}));
}

}  // namespace
}  // namespace matc::test
