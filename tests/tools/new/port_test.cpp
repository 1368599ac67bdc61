#include <gmock/gmock.h>

#include <filesystem>

#include "base/reading.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSpriteVertex = R"(attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
varying vec2 v_texCoord;
varying vec4 v_fragmentColor;
void main() {
    gl_Position = CC_PMatrix * a_position;
    v_texCoord = a_texCoord;
    v_fragmentColor = a_color;
}
)";

std::string cocosMaterial(const std::string& header, const std::string& shader) {
    return "material " + header +
           "\n{\n  technique main\n  {\n    pass 0\n    {\n      shader\n      {\n" + shader +
           "      }\n    }\n  }\n}\n";
}

/// A cocos2d-x 3 game, whose ports go to `out`.
class Port : public testing::Test {
protected:
    Port() {
        game.write("game/matc.yaml", "target: cocos3\nroots: [Resources]\n");
        put("fx/sprite.vsh", kSpriteVertex);
    }

    void put(const std::string& path, const std::string& bytes) const {
        game.write("game/Resources/" + path, bytes);
    }
    void putNoise(const std::string& path) const {
        put(path,
            Assets().files().read("stock:materials/textures/noise.png", kMaxTextBytes).value());
    }
    RunResult port(const std::string& path, const std::string& engine) const {
        return game.matc({"port", "game/Resources/" + path, "--to", engine, "-o", "out"});
    }
    std::string axmolShader(const std::string& name) const {
        return game.read("out/Source/shaders/" + name);
    }

    /// As Axmol's build does: to SPIR-V, and from there to each language that it ships.
    void expectAxmolBuilds(const std::string& name) const {
        const std::string stage =
            name.ends_with(".vsh") || name.ends_with(".vert") ? "vert" : "frag";
        std::string text = axmolShader(name);
        game.write(
            "in." + stage,
            text.insert(text.find('\n') + 1, "#extension GL_GOOGLE_include_directive : require\n"));
        const auto expectRuns = [&](const std::vector<std::string>& command) {
            const RunResult result = game.run(command);
            EXPECT_EQ(result.exitCode, 0) << name << ": " << command[0] << "\n"
                                          << result.out << result.err;
        };
        const auto toSpirv = [&](const std::string& platform) {
            std::vector<std::string> command{"glslangValidator",
                                             "-V",
                                             "--amb",
                                             "-Iout/Source/shaders",
                                             "-D" + platform,
                                             "-DSV_Target0=0",
                                             "-DPOSITION=0",
                                             "-DNORMAL=1",
                                             "-o",
                                             "in.spv",
                                             "in." + stage};
            for (int n = 0; n < 12; ++n) {
                const std::string macro =
                    n < 8 ? "TEXCOORD" + std::to_string(n) : "COLOR" + std::to_string(n - 8);
                command.push_back("-D" + macro + "=" + std::to_string(n + 2));
            }
            expectRuns(command);
        };
        const auto toGlsl = [&](const std::string& profile, const std::string& version) {
            expectRuns({"spirv-cross", "in.spv", profile, "--version", version, "--output",
                        "out." + stage});
            expectRuns({"glslangValidator", "out." + stage});
        };
        toSpirv("METAL");
        expectRuns({"spirv-cross", "in.spv", "--msl"});
        toGlsl("--no-es", "330");
        toGlsl("--es", "300");
        toSpirv("GLES2");
        toGlsl("--es", "100");
    }

    Scratch game;
};

TEST_F(Port, ChangesOnlyWhatTheEngineNeeds) {
    put("fx/wave.vsh",
        "// Ripples \xE6\xB0\xB4\r\n\r\nattribute vec4 a_position;  // where\r\nattribute vec2 "
        "a_texCoord;\r\n"
        "varying vec2 uv;\r\nvoid main()\r\n{\r\n\tuv = a_texCoord;\r\n\tgl_Position = CC_PMatrix  "
        " * a_position;\r\n}");
    put("fx/wave.fsh",
        "varying vec2 uv;\nvoid main() { gl_FragColor = texture2D(CC_Texture0, uv + CC_SinTime.w); "
        "}\n");
    const RunResult result = port("fx/wave.fsh", "cocos4");
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_EQ(game.read("out/fx/wave.vsh"),
              "// Ripples \xE6\xB0\xB4\r\n\r\nuniform mat4 u_MVPMatrix;\r\n\r\nattribute vec4 "
              "a_position;  // where\r\n"
              "attribute vec2 a_texCoord;\r\nvarying vec2 uv;\r\nvoid main()\r\n{\r\n\tuv = "
              "a_texCoord;\r\n"
              "\tgl_Position = u_MVPMatrix   * a_position;\r\n}");
    EXPECT_THAT(result.out, AllOf(HasSubstr("the same picture"),
                                  HasSubstr("{t / 8, t / 4, t / 2, std::sin(t)}"),
                                  HasSubstr("getUniformLocation(\"u_SinTime\")")));
    EXPECT_EQ(game.matc({"validate", "--strict", "out"}).exitCode, 0);
}

TEST_F(Port, WritesDesktopGlslThatAxmolsBuildTakes) {
    put("fx/odd.vsh", R"(attribute vec4 a_position;
attribute vec2 a_texCoord;
uniform float u_gain, u_idle;
varying vec2 v_taps[3], v_last;
void main() {
    for (int i = 0; i < 3; ++i) v_taps[i] = a_texCoord + u_gain * i / 50;
    v_last = a_texCoord;
    gl_Position = CC_PMatrix * CC_MVMatrix * a_position;
}
)");
    put("fx/odd.fsh", R"(#define NORMAL 2
#define HALF(x) ((x) / 2)
varying vec2 v_taps[3], v_last;
// How much of each tap. \
uniform float u_weights[3];  // @range(0, 1)
#ifdef TINT
uniform vec3 u_tints[2], u_other;
#endif
uniform float u_gain;
float gain() { return u_gain; }
#define SHIFTS 2
uniform vec2 u_shifts[SHIFTS];
uniform float u_lift = 0.15;
uniform float u_idle;
uniform sampler2D texture, u_tex0;
float pulse = 0.5 + 0.1 * CC_Time.y;
float mod(int a, int b) { return float(a - a / b * b); }
void main() {
    vec4 sample = vec4(0);
    for (int i = 0; i < 3; ++i) sample += texture2D(CC_Texture0, v_taps[i]) * u_weights[i];
#if MISSING
    sample = vec4(0);
#endif
    sample.rg += HALF(texture2D(texture, v_last + u_shifts[1]).rg) * texture2D(u_tex0, v_last).b * mod(3, NORMAL);
    sample.rgb *= u_tints[1] + u_other * fract(gain() * 0.3f) + pulse + u_idle + u_lift;
    gl_FragColor = sample;
}
)");
    put("odd.material", cocosMaterial("odd",
                                      "vertexShader = fx/odd.vsh\nfragmentShader = fx/odd.fsh\n"
                                      "defines = TINT;UNUSED 2\nu_gain = 0.7\n"));
    const RunResult result = port("odd.material", "axmol");
    ASSERT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(axmolShader("odd.fsh"),
                AllOf(HasSubstr("#define TINT\n"), Not(HasSubstr("UNUSED")),
                      HasSubstr("    FLOAT_ARRAY(u_weights, 3);  // @range(0, 1)\n")));
    // Axmol has one place for a name, whichever stage reads it.
    EXPECT_THAT(
        game.read("out/Content/odd.material"),
        AllOf(HasSubstr("u_gain = 0.7"), HasSubstr("u_gain_fs = 0.7"), Not(HasSubstr("defines"))));
    EXPECT_THAT(axmolShader("odd.vsh"), Not(HasSubstr("u_idle")));
    EXPECT_THAT(result.out, HasSubstr("u_lift[] = {0.15f};"));
    expectAxmolBuilds("odd.vsh");
    expectAxmolBuilds("odd.fsh");
}

TEST_F(Port, PutsDeclarationsInTheOrderThatAxmolNeeds) {
    put("fx/late.fsh", R"(varying vec2 v_texCoord;
precision mediump float;
uniform float u_gain;
float gain() { return u_gain; }
#ifdef MANY
#define PAIRS 4
#else
#define PAIRS 1
#endif
const int kCount = PAIRS * 2;
struct Lamp { vec4 tints[kCount]; };
uniform Lamp u_lamp;
#define NOW CC_Time.y
float now = NOW;
#ifdef MANY
vec2 place = vec2(0.0);
#else
vec2 place = gl_FragCoord.xy;
#endif
void main() { gl_FragColor = vec4(fract(place / 90.0 + now), v_texCoord.x * gain(), 1.0) + u_lamp.tints[1] * 0.1; }
)");
    const RunResult result = port("fx/late.fsh", "axmol");
    ASSERT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(axmolShader("late.fsh"), HasSubstr("highp vec4 u_Time;"));
    expectAxmolBuilds("late.fsh");
}

TEST_F(Port, KeepsLooseShadersFitForAnyPartner) {
    put("fx/tint.fsh",
        "varying vec4 v_fragmentColor;\nvarying vec4 a_position;\n"
        "void main() { gl_FragColor = v_fragmentColor; }\n");
    const RunResult result = port("fx", "axmol");
    ASSERT_EQ(result.exitCode, 0) << result.out << result.err;
    // As in Axmol's positionTextureColor.vert.
    EXPECT_THAT(axmolShader("tint.fsh"), HasSubstr("COLOR0) in vec4 v_color;"));
    EXPECT_THAT(axmolShader("sprite.vsh"), HasSubstr("COLOR0) out vec4 v_color;"));
}

TEST_F(Port, DoesNotTakeASamplersNameForALaterEngine) {
    game.write("game/matc.yaml", "roots: [Resources]\n");
    put("fx/dim.fsh",
        "varying vec2 v_texCoord;\nuniform sampler2D u_texture;\nuniform float u_dim;\n"
        "void main() { gl_FragColor = texture2D(u_texture, v_texCoord) * u_dim; }\n");
    EXPECT_THAT(port("fx/dim.fsh", "cocos4").out,
                AllOf(HasSubstr("Ported 1 of 1"), HasSubstr("getUniformLocation(\"u_dim\")")));
}

TEST_F(Port, LeavesTheMatrixToTheEngineInAGameThatHasMoved) {
    game.write("game/matc.yaml", "target: cocos4\nroots: [Resources]\n");
    put("fx/old.fsh",
        "varying vec2 v_texCoord;\nvoid main() { gl_FragColor = texture2D(CC_Texture0, "
        "v_texCoord); }\n");
    EXPECT_THAT(port("fx/old.fsh", "cocos4").out,
                AllOf(HasSubstr("Ported 1 of 1"), Not(HasSubstr("u_MVPMatrix"))));
}

TEST_F(Port, ProvesAnEffectThatTheGameStartsAtZero) {
    put("fx/fade.fsh",
        "varying vec2 v_texCoord;\nuniform float u_fade;\nuniform sampler2D u_ramp;\n"
        "void main() { gl_FragColor = texture2D(u_ramp, v_texCoord) * u_fade; }\n");
    game.write("game/Classes/Hero.cpp", R"(void Hero::fade() {
    auto program = GLProgram::createWithFilenames("fx/sprite.vsh", "fx/fade.fsh");
    GLProgramState::create(program)->setUniformFloat("u_fade", 0);
    glUniform1i(program->getUniformLocation("u_ramp"), 1);
})");
    const RunResult result = port("fx/fade.fsh", "cocos4");
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    // Unit 1 does not hold the node's texture.
    EXPECT_THAT(result.out, AllOf(HasSubstr("u_fade[] = {0.0f};"), HasSubstr("Give u_ramp"),
                                  Not(HasSubstr("node->getTexture()"))));
}

TEST_F(Port, LetsADesktopCompileWhatWasWrittenForPhonesAlone) {
    put("fx/plain.fsh",
        "precision mediump float;\nprecision lowp int;\n\nvarying lowp vec2 v_texCoord;\n"
        "void main() { gl_FragColor = texture2D(CC_Texture0, v_texCoord); }\n");
    const RunResult result = port("fx/plain.fsh", "cocos4");
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(
        game.read("out/fx/plain.fsh"),
        AllOf(HasSubstr("#ifdef GL_ES\nprecision mediump float;\nprecision lowp int;\n#endif\n"),
              HasSubstr("#ifndef GL_ES\n#define lowp\n#endif\n"), Not(HasSubstr("#define mediump")),
              HasSubstr("varying lowp vec2 v_texCoord;")));
}

TEST_F(Port, GivesAnHeirWithOtherDefinesItsOwnShader) {
    put("fx/tone.fsh",
        "varying vec2 v_texCoord;\nvoid main() { gl_FragColor = vec4(v_texCoord, LEVEL, 1.0); }\n");
    put("tone.material",
        cocosMaterial(
            "dark",
            "vertexShader = fx/sprite.vsh\nfragmentShader = fx/tone.fsh\ndefines = LEVEL 0.1\n") +
            cocosMaterial("light : dark", "defines = LEVEL 0.9\n") +
            "material same : dark\n{\n}\n");
    const RunResult result = port("tone.material", "axmol");
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(result.out, HasSubstr("the same picture in 3 techniques"));
    EXPECT_THAT(axmolShader("tone.fsh"), HasSubstr("#define LEVEL 0.1"));
    EXPECT_THAT(axmolShader("tone_2.fsh"), HasSubstr("#define LEVEL 0.9"));
}

TEST_F(Port, KeepsAFilesSamplerOffTheNodesTextureUnit) {
    putNoise("art/noise.png");
    put("fx/mask.fsh",
        "varying vec2 v_texCoord;\nuniform sampler2D u_mask;\nvoid main() { gl_FragColor = "
        "texture2D(CC_Texture0, v_texCoord) * texture2D(u_mask, v_texCoord); }\n");
    put("mask.material",
        cocosMaterial("mask",
                      "vertexShader = fx/sprite.vsh\nfragmentShader = fx/mask.fsh\n"
                      "sampler u_mask\n{\npath = art/noise.png\n}\n"));
    ASSERT_EQ(port("mask.material", "cocos4").exitCode, 0);
    const std::string text = game.read("out/mask.material");
    EXPECT_LT(text.find("sampler u_texture"), text.find("sampler u_mask"));
    EXPECT_EQ(game.matc({"validate", "--strict", "out"}).exitCode, 0);

    ASSERT_EQ(
        game.matc({"preview", "game/Resources/mask.material", "--size", "64x64", "-o", "was.png"})
            .exitCode,
        0);
    std::filesystem::remove_all(game.path("game"));
    const RunResult drawn = game.matc(
        {"preview", "out/mask.material", "--as-engine", "--size", "64x64", "--compare", "was.png"});
    EXPECT_EQ(drawn.exitCode, 0) << drawn.out << drawn.err;
}

TEST_F(Port, RewritesTheGamesOwnCalls) {
    put("fx/fade.fsh",
        "varying vec2 v_texCoord;\nuniform float u_fade;\nuniform vec2 u_shift;\nvoid main() { "
        "gl_FragColor = texture2D(CC_Texture0, v_texCoord + u_shift) * u_fade; }\n");
    game.write("game/Classes/Hero.cpp", R"(void Hero::fade() {
    auto state = GLProgramState::create(GLProgram::createWithFilenames("fx/sprite.vsh", "fx/fade.fsh"));
    state->setUniformFloat("u_fade", 0.75f);
    state->setUniformVec2("u_shift", Vec2(dx(1, 2), 0));
})");
    const RunResult result = port("fx/fade.fsh", "axmol");
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(result.out, AllOf(HasSubstr("Hero.cpp:2"),
                                  HasSubstr(R"(loadProgram("custom/sprite_vs", "custom/fade_fs"))"),
                                  HasSubstr("u_fade[] = {0.75f};"),
                                  HasSubstr("const Vec2 u_shiftValue = Vec2(dx(1, 2), 0);")));
    EXPECT_THAT(game.matc({"inspect", "out/Source/shaders/fade.fsh"}).out, HasSubstr("sprite.vsh"));
}

TEST_F(Port, TakesAShaderOutOfItsStringWithItsComments) {
    game.write("game/Classes/dim.frag",
               "const char* dim = STRINGIFY(\n  \\n#ifdef GL_ES\\n\n  precision lowp float;\n  "
               "\\n#endif\\n\n"
               "  // Half as bright.\n  void main() { gl_FragColor = vec4(0.5); }\n);\n");
    EXPECT_EQ(game.matc({"port", "game/Classes/dim.frag", "--to", "cocos4", "-o", "out"}).exitCode,
              0);
    EXPECT_EQ(game.read("out/shaders/dim.frag"),
              "#ifdef GL_ES\nprecision lowp float;\n#endif\n// Half as bright.\n"
              "void main() { gl_FragColor = vec4(0.5); }\n");
}

TEST_F(Port, ReportsAPictureThatDiffers) {
    // Axmol's shaders are GLSL ES on a desktop too.
    put("fx/split.fsh",
        "void main() {\n#ifdef GL_ES\ngl_FragColor = vec4(1.0, 0.0, 0.0, 1.0);\n#else\n"
        "gl_FragColor = vec4(1.0);\n#endif\n}\n");
    const RunResult result = port("fx/split.fsh", "axmol");
    EXPECT_EQ(result.exitCode, 1);
    EXPECT_THAT(result.out, HasSubstr("of the pixels differ, by up to 255"));
}

TEST_F(Port, ProvesNothingWithTwoBlankPictures) {
    put("fx/none.fsh", "void main() { discard; }\n");
    put("fx/black.fsh", "void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0); }\n");
    for (const char* shader : {"fx/none.fsh", "fx/black.fsh"}) {
        const RunResult result = port(shader, "cocos4");
        EXPECT_EQ(result.exitCode, 1);
        EXPECT_THAT(result.out, HasSubstr("no picture to compare"));
    }
}

TEST_F(Port, NamesWhatItCannotConvertAndDoesTheRest) {
    put("fx/broken.fsh", "void main() { gl_FragColor = colour; }\n");
    const RunResult result = port("fx", "cocos4");
    EXPECT_EQ(result.exitCode, 1);
    EXPECT_THAT(result.out,
                AllOf(HasSubstr("broken.fsh: not ported"), HasSubstr("'colour' is not declared"),
                      HasSubstr("Ported 1 of 2")));
    EXPECT_FALSE(std::filesystem::exists(game.path("out/fx/broken.fsh")));
}

TEST_F(Port, RefusesAPairOfEnginesWithoutAWay) {
    const RunResult result = port("fx/sprite.vsh", "gameplay");
    EXPECT_EQ(result.exitCode, 1);
    EXPECT_THAT(result.out, HasSubstr("there is no port from cocos2d-x 3 to GamePlay3D: "));
    EXPECT_FALSE(std::filesystem::exists(game.path("out")));
}

TEST_F(Port, ReplacesNoInputAndOtherFilesOnlyByForce) {
    const auto portTo = [&](const std::string& folder, const std::string& flag) {
        return game.matc({"port", "game/Resources/fx", "--to", "cocos4", "-o", folder, flag})
            .exitCode;
    };
    EXPECT_EQ(portTo("game/Resources", "--force"), 2);
    EXPECT_EQ(game.read("game/Resources/fx/sprite.vsh"), kSpriteVertex);
    game.write("out/fx/sprite.vsh", "mine");
    EXPECT_EQ(portTo("out", "-q"), 2);
    EXPECT_EQ(game.read("out/fx/sprite.vsh"), "mine");
    EXPECT_EQ(portTo("out", "--force"), 0);
    EXPECT_EQ(portTo("out", "-q"), 0);
}

TEST_F(Port, TakesStockEffectsToEachEngine) {
    for (const std::string engine : {"cocos3", "cocos4", "gameplay", "axmol"}) {
        std::filesystem::remove_all(game.path("out"));
        const RunResult result = game.matc(
            {"port", "stock:dissolve", "stock:outline", "stock:toon", "--to", engine, "-o", "out"});
        EXPECT_EQ(result.exitCode, 0) << engine << result.out << result.err;
        const RunResult checked = game.matc({"validate", "--strict", "out"});
        EXPECT_EQ(checked.exitCode, 0) << engine << checked.out;
    }
    expectAxmolBuilds("dissolve.frag");
    expectAxmolBuilds("surface.vert");
    EXPECT_THAT(game.matc({"port", "stock:stencil-mask", "--to", "cocos4", "-o", "other"}).out,
                HasSubstr("cannot set 'stencilTest'"));
}

TEST_F(Port, PastesAGuardedIncludeOnce) {
    game.write("own/matc.yaml", "target: native\nroots: [.]\n");
    ASSERT_EQ(game.matc({"new", "own/hero", "--sprite"}).exitCode, 0);
    game.write("own/shaders/level.glsl", "#pragma once\nuniform float u_gain;\n");
    game.write("own/shaders/gain.glsl",
               "#ifndef GAIN\n#define GAIN\n#include \"level.glsl\"\n"
               "float gain() { return u_gain; }\n#endif\n");
    game.write("own/shaders/hero.frag",
               "#version 330 core\n#include \"gain.glsl\"\n#include \"gain.glsl\"\n#include "
               "\"level.glsl\"\n"
               "out vec4 color;\nvoid main() { color = vec4(0.5 + 0.5 * gain()); }\n");
    const RunResult result = game.matc({"port", "own/hero.material", "--to", "axmol", "-o", "out"});
    EXPECT_EQ(result.exitCode, 0) << result.out << result.err;
    EXPECT_THAT(axmolShader("hero.frag"), Not(HasSubstr("#if")));
}

TEST_F(Port, WrongDialectPointsAtTheNameAndGivesItsReplacement) {
    put("fx/plain.fsh", "void main() { gl_FragColor = CC_Time; }\n");
    put("plain.material",
        cocosMaterial("plain", "vertexShader = fx/sprite.vsh\nfragmentShader = fx/plain.fsh\n"));
    const auto said = [&](const std::string& file) {
        return game
            .matc({"validate", "--target", "cocos4", "--format", "gcc", "game/Resources/" + file})
            .out;
    };
    EXPECT_THAT(said("plain.material"),
                AllOf(testing::ContainsRegex(
                          "sprite.vsh:7:19: warning: .*write 'u_MVPMatrix'.*wrong-dialect"),
                      testing::ContainsRegex(
                          "plain.fsh:1:30: warning: .*write 'u_Time'.*from the game's code")));
    put("fx/loose.fsh", "void main() { gl_FragColor = texture2D(CC_Texture0, vec2(0.0)); }\n");
    EXPECT_THAT(said("fx/loose.fsh"),
                HasSubstr("write 'u_texture', declared as 'uniform sampler2D u_texture;'"));
}

}  // namespace
}  // namespace matc::test
