#include "preview_fixture.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A cocos2d-x 3 game.
class ShaderPreview : public PreviewFixture {
protected:
    static constexpr Rgba kBlack{0, 0, 0, 255};
    static constexpr Rgba kMagenta{255, 0, 255, 255};

    ShaderPreview() {
        std::filesystem::remove(scratch.path("game.config"));
        std::filesystem::remove_all(scratch.path("res"));
        scratch.write("matc.yaml", "target: cocos3\nroots: [res]\n");
        scratch.write(
            "res/sprite.vsh",
            "attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 v_texCoord;\n"
            "void main() { gl_Position = CC_PMatrix * a_position; v_texCoord = a_texCoord; }\n");
    }

    static std::string fragmentOf(const std::string& uniforms, const std::string& color) {
        return fmt::format("varying vec2 v_texCoord; {} void main() {{ gl_FragColor = {}; }}",
                           uniforms, color);
    }

    static std::string passOf(const std::string& fragment, const std::string& values = "") {
        return fmt::format(
            "pass\n{{\nshader\n{{\nvertexShader = sprite.vsh\nfragmentShader = {}\n{}\n}}\n}}\n",
            fragment, values);
    }

    void writeMaterial(const std::string& passes) const {
        scratch.write("res/m.material", material("m", "technique\n{\n" + passes + "}\n"));
    }

    [[nodiscard]] Rgba pixelOfOutput(int x, int y) const {
        return pixelAt(readImage(scratch.path("out.png")), x, y);
    }
};

TEST_F(ShaderPreview, DrawsASecondPassOnTheScreen) {
    scratch.write("res/red.fsh", fragmentOf("", "vec4(1.0, 0.0, 0.0, 1.0)"));
    scratch.write("res/blue.fsh", fragmentOf("", "vec4(0.0, 0.0, 1.0, 1.0)"));
    writeMaterial(passOf("red.fsh") + passOf("blue.fsh"));
    EXPECT_THAT(preview({"res/m.material", "--mesh", "screen", "-o", "out.png"}).err,
                Not(HasSubstr("idle-pass")));
    EXPECT_EQ(middleOf("out.png"), kBlue);
}

TEST_F(ShaderPreview, PaintsAColorThatIsNanEverywhere) {
    scratch.write("res/a.fsh", fragmentOf("uniform vec3 u_dir;", "vec4(normalize(u_dir), 1.0)"));
    writeMaterial(passOf("a.fsh", "u_dir = 0, 0, 0"));
    EXPECT_THAT(preview({"res/m.material", "-o", "out.png"}), ExitsWith(0, "[nan-color]"));
    EXPECT_EQ(middleOf("out.png"), kMagenta);
    EXPECT_THAT(preview({"res/m.material", "--set", "u_dir=0,0,1", "-o", "out.png"}).err,
                Not(HasSubstr("nan-color")));
    EXPECT_EQ(middleOf("out.png"), kBlue);
}

TEST_F(ShaderPreview, AnAlphaThatIsNeverSetIsNoNan) {
    scratch.write("res/a.fsh", "vec4 c; void main() { c.rgb = vec3(1.0); gl_FragColor = c; }");
    writeMaterial(passOf("a.fsh"));
    EXPECT_THAT(preview({"res/m.material", "-o", "out.png"}).err, Not(HasSubstr("nan-color")));
}

TEST_F(ShaderPreview, PaintsSomeNanPixelsWhenAsked) {
    scratch.write("res/a.fsh",
                  fragmentOf("", "vec4(0.0, 9.0 * sqrt(v_texCoord.x - 0.25), 0.0, 1.0)"));
    writeMaterial(passOf("a.fsh"));
    EXPECT_THAT(preview({"res/m.material", "--mesh", "screen", "-o", "out.png"}),
                ExitsWith(0, "NaN in 25% of the pixels"));
    EXPECT_NE(pixelOfOutput(5, 20), kMagenta);
    preview({"res/m.material", "--mesh", "screen", "--mark-nan", "-o", "out.png"});
    EXPECT_EQ(pixelOfOutput(5, 20), kMagenta);
    EXPECT_EQ(pixelOfOutput(30, 20), kGreen);
}

TEST_F(ShaderPreview, GivesACenterPixelsOnlyWhereItMeetsThem) {
    for (const char* offset :
         {"(gl_FragCoord.xy - center) / resolution", "gl_FragCoord.xy / resolution - center"}) {
        scratch.write(
            "res/a.fsh",
            fragmentOf("uniform vec2 center; uniform vec2 resolution;",
                       fmt::format("vec4(step(length({}), 0.25), 0.0, 0.0, 1.0)", offset)));
        writeMaterial(passOf("a.fsh"));
        EXPECT_THAT(preview({"res/m.material", "-o", "out.png"}), ExitsWith(0, "on the screen"));
        EXPECT_EQ(pixelOfOutput(11, 20), kRed) << offset;
        EXPECT_EQ(pixelOfOutput(28, 20), kRed) << offset;
        EXPECT_EQ(pixelOfOutput(8, 20), kBlack) << offset;
    }
}

TEST_F(ShaderPreview, DrawsAPictureOnASpriteAndAPatternOnTheScreen) {
    scratch.write("res/a.fsh", fragmentOf("", "texture2D(CC_Texture0, v_texCoord).bgra"));
    scratch.write("res/b.fsh", fragmentOf("", "vec4(step(0.5, v_texCoord.x), 0.0, 0.0, 1.0)"));
    EXPECT_THAT(preview({"res/a.fsh", "-o", "out.png"}), ExitsWith(0, "on the sprite"));
    EXPECT_THAT(preview({"res/b.fsh", "-o", "out.png"}), ExitsWith(0, "on the screen"));
    EXPECT_EQ(pixelOfOutput(39, 0), kRed);
    EXPECT_EQ(pixelOfOutput(0, 0), kBlack);
    EXPECT_THAT(preview({"res/b.fsh", "--vertex", "res/sprite.vsh", "-o", "out.png"}),
                ExitsWith(0, "partner: sprite.vsh"));
}

TEST_F(ShaderPreview, TakesRememberedValuesOverThoseOfTheCode) {
    scratch.write("src/fx.lua", R"(
local tint = [[ uniform vec4 u_tint; void main() { gl_FragColor = u_tint; } ]]
local vertex = [[ attribute vec4 a_position; void main() { gl_Position = CC_PMatrix * a_position; } ]]
local program = cc.GLProgram:createWithByteArrays(vertex, tint)
local state = cc.GLProgramState:getOrCreateWithGLProgram(program)
state:setUniformVec4("u_tint", cc.vec4(0, 1, 0, 1))
)");
    EXPECT_THAT(preview({"src/fx.lua#tint", "-o", "out.png"}),
                ExitsWith(0, "u_tint: 0, 1, 0, 1, from the game's code"));
    EXPECT_EQ(middleOf("out.png"), kGreen);
    scratch.write("matc-preview.yaml", "src/fx.lua#tint: {standIns: {u_tint: [0, 0, 1, 1]}}");
    preview({"src/fx.lua#tint", "-o", "out.png"});
    EXPECT_EQ(middleOf("out.png"), kBlue);
}

TEST_F(ShaderPreview, AFolderAddsTheShadersThatNoMaterialShows) {
    scratch.write("res/red.fsh", fragmentOf("", "vec4(1.0, 0.0, 0.0, 1.0)"));
    scratch.write("res/m.fsh", fragmentOf("", "vec4(0.0, 0.0, 1.0, 1.0)"));
    scratch.write("res/unused.fsh", fragmentOf("", "oops"));
    writeMaterial(passOf("red.fsh"));
    EXPECT_THAT(preview({"res", "-o", "out/"}),
                ExitsWith(0, "1 material in 1 file, and 2 shaders"));
    EXPECT_EQ(middleOf("out/m--m.png"), kRed);
    EXPECT_EQ(middleOf("out/m_fsh.png"), kBlue);
    std::filesystem::remove(scratch.path("out/m_fsh.png"));
    EXPECT_THAT(preview({"res", "--compare", "out"}), ExitsWith(0, "left out 2 shaders"));
    EXPECT_EQ(preview({"res/unused.fsh", "-o", "out.png"}).exitCode, 1);
}

TEST_F(ShaderPreview, AColorThatIsOnlyAddedDoesNotWashThePictureOut) {
    scratch.write("res/a.fsh",
                  fragmentOf("uniform vec3 u_color;", "vec4(vec3(0.0) + u_color, 1.0)"));
    EXPECT_THAT(preview({"res/a.fsh", "-o", "out.png"}), ExitsWith(0, "u_color: 0.25, 0.1, 0"));
}

TEST_F(ShaderPreview, ShowsTheWholeScreenThatAShaderAssumes) {
    for (const char* place : {"gl_FragCoord.xy / size", "gl_FragCoord.xy / vec2(400.0, 300.0)",
                              "vec2(gl_FragCoord.x / 400.0, gl_FragCoord.y / 300.0)",
                              "(gl_FragCoord.xy - center) / center + 0.5"}) {
        scratch.write(
            "res/a.fsh",
            fragmentOf("vec2 size = vec2(400.0, 300.0); vec2 center = vec2(400.0 / 2.0, 150.0);",
                       fmt::format("vec4(step(0.5, {}), 0.0, 1.0)", place)));
        EXPECT_THAT(preview({"res/a.fsh", "-o", "out.png"}), ExitsWith(0, "screen: 400x300"));
        EXPECT_EQ(pixelOfOutput(22, 22), kRed) << place;
        EXPECT_EQ(pixelOfOutput(17, 17), kGreen) << place;
        EXPECT_EQ(pixelOfOutput(17, 2), kBlack) << place;
    }
    scratch.write("res/a.fsh", fragmentOf("", "fract(gl_FragCoord.xy / vec2(8.0, 4.0)).xyxy"));
    EXPECT_THAT(preview({"res/a.fsh", "-o", "out.png"}).err, Not(HasSubstr("assumes")));
}

TEST_F(ShaderPreview, JudgesATextureSizeByItsUse) {
    for (const auto& [shift, meaning] :
         {std::pair{"u_textureSize * 2.0", "the inverse of the size"},
          std::pair{"2.0 / u_textureSize", "the size"}}) {
        scratch.write("res/a.fsh",
                      fragmentOf("uniform vec2 u_textureSize;",
                                 fmt::format("texture2D(CC_Texture0, v_texCoord + {})", shift)));
        EXPECT_THAT(preview({"res/a.fsh", "-o", "out.png"}),
                    ExitsWith(0, fmt::format("u_textureSize: {}", meaning)));
    }
}

TEST_F(ShaderPreview, ReplacesOnlyAStandInAtWhichTheEffectVanishes) {
    const auto standInsOf = [&](const std::string& color, const std::string& set = "u_tint=1") {
        scratch.write("res/a.fsh", fragmentOf("uniform float u_gain; uniform float u_tint;\n"
                                              "#define PLAIN texture2D(CC_Texture0, v_texCoord)\n",
                                              color + " * u_tint"));
        return preview({"res/a.fsh", "--set", set, "-o", "out.png"}).err;
    };
    EXPECT_THAT(standInsOf("PLAIN * u_gain"), HasSubstr("u_gain: 0.5, at which"));
    EXPECT_THAT(standInsOf("PLAIN * (1.0 - u_gain)"), HasSubstr("u_gain: 0.5, at which"));
    EXPECT_THAT(standInsOf("(u_gain < 1.1 ? vec4(1.0) : PLAIN.bgra)"),
                HasSubstr("u_gain: 1.25, at which"));
    EXPECT_THAT(standInsOf("PLAIN.bgra * u_gain"), HasSubstr("u_gain: 1 (nothing in the game"));
    EXPECT_THAT(standInsOf("PLAIN * u_gain", "u_gain=1"), Not(HasSubstr("u_gain: 0.5")));
}

TEST_F(ShaderPreview, NeverWritesOverAShaderOrItsPartner) {
    scratch.write("res/sprite.fsh", fragmentOf("", "vec4(1.0)"));
    std::filesystem::create_hard_link(scratch.path("res/sprite.vsh"), scratch.path("out.png"));
    EXPECT_THAT(preview({"res/sprite.fsh", "-o", "out.png"}), ExitsWith(2, "would write over"));
}

}  // namespace
}  // namespace matc::test
