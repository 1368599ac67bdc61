#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "game.h"

namespace matc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kTinted =
    "varying vec4 v_fragmentColor;\nvoid main() { gl_FragColor = v_fragmentColor; }\n";
constexpr const char* kBrokenOnLine2 = "void main() {\n    gl_FragColor = vec4(1.0) +;\n}\n";
constexpr const char* kPlainVertex =
    "attribute vec4 a_position;\nvoid main() { gl_Position = a_position; }\n";

/// A cocos2d-x 3 game without materials.
class LooseShaders : public testing::Test {
protected:
    LooseShaders() {
        scratch.write(".cocos-project.json", R"({"engine_version": "cocos2d-x-3.17.2"})");
    }

    [[nodiscard]] nlohmann::json json(std::vector<std::string> arguments) const {
        arguments.insert(arguments.end(), {"--format", "json"});
        return nlohmann::json::parse(scratch.matc(arguments).out);
    }

    /// `file:line:severity` for each diagnostic.
    [[nodiscard]] std::vector<std::string> verdicts(std::vector<std::string> arguments = {
                                                        "."}) const {
        arguments.insert(arguments.begin(), "validate");
        const nlohmann::json report = json(arguments);
        std::vector<std::string> places;
        for (const auto& found : report.at("diagnostics")) {
            places.push_back(fmt::format("{}:{}:{}", found.at("file").get<std::string>(),
                                         found.at("line").get<int>(),
                                         found.at("severity").get<std::string>()));
        }
        return places;
    }

    Scratch scratch;
};

TEST_F(LooseShaders, BrokenOneIsAnErrorOnlyIfNamedOrLoaded) {
    scratch.write("Resources/glow.fsh", kBrokenOnLine2);
    EXPECT_THAT(verdicts(), ElementsAre("Resources/glow.fsh:2:warning"));
    EXPECT_THAT(scratch.matc({"validate", "."}).out,
                AllOf(HasSubstr("nothing seems to load"), Not(HasSubstr("pass"))));
    EXPECT_THAT(verdicts({"Resources/glow.fsh"}), ElementsAre("Resources/glow.fsh:2:error"));
    scratch.write("Classes/Hero.cpp", "void f() { shade(\"glow.fsh\"); }\n");
    EXPECT_THAT(verdicts(), ElementsAre("Resources/glow.fsh:2:error"));
}

TEST_F(LooseShaders, GuessedPairNeverCausesAnError) {
    scratch.write("Resources/a.fsh", kTinted);
    scratch.write("Resources/a.vsh", kPlainVertex);
    EXPECT_THAT(verdicts({"Resources/a.fsh"}), ElementsAre("Resources/a.fsh:1:warning"));
    EXPECT_THAT(verdicts({"Resources/a.fsh", "--vertex", "Resources/a.vsh"}),
                ElementsAre("Resources/a.fsh:1:error"));
    EXPECT_THAT(verdicts({"Resources/a.fsh", "--vertex", "ccPositionColor_vert"}), IsEmpty());
    scratch.write("Resources/a.vsh", "void main() {\n    gl_Position = absent;\n}\n");
    EXPECT_THAT(verdicts({"Resources/a.fsh"}), ElementsAre("Resources/a.vsh:2:warning"));
}

TEST_F(LooseShaders, StageWordsAreNoPartOfAStem) {
    scratch.write("Resources/GlowFragmentShader.fs", kTinted);
    scratch.write("Resources/GlowVertexShader.vs", kPlainVertex);
    scratch.write("Resources/ice_fp.glsl", kTinted);
    scratch.write("Resources/ice_vp.glsl", kPlainVertex);
    EXPECT_THAT(verdicts(), ElementsAre("Resources/GlowFragmentShader.fs:1:warning",
                                        "Resources/ice_fp.glsl:1:warning"));
}

TEST_F(LooseShaders, ManyBareNamesOfFilesInASubfolderAreOneWarning) {
    std::string calls;
    const auto load = [&](const char* name, const char* text) {
        scratch.write(fmt::format("Resources/fx/{}.fsh", name), text);
        calls += fmt::format(
            "auto {0} = GLProgram::createWithByteArrays(ccPositionColor_vert, "
            "files->getStringFromFile(\"{0}.fsh\").c_str());\n",
            name);
        scratch.write("Classes/Fx.cpp", calls);
    };
    load("a", kTinted);
    EXPECT_THAT(verdicts(), ElementsAre("Classes/Fx.cpp:1:error"));
    for (const char* name : {"b", "c", "d"}) load(name, kTinted);
    // It is still held against the vertex shader of its call.
    load("e", "varying vec2 v_texCoord;\nvoid main() { gl_FragColor = v_texCoord.xyxy; }\n");
    EXPECT_THAT(verdicts(), ElementsAre("Classes/Fx.cpp:1:warning", "Resources/fx/e.fsh:1:error"));
}

TEST_F(LooseShaders, UnknownLoaderMayGiveAStringItsMacros) {
    const auto write = [&](const char* qualifier, const char* call) {
        scratch.write("Classes/Fx.cpp",
                      fmt::format("const char* kFlat = R\"({} vec4 a_position;\n"
                                  "void main() {{ gl_Position = a_position; }})\";\n"
                                  "void f() {{ {}(kFlat, other()); }}\n",
                                  qualifier, call));
    };
    write("INPUT", "compileWithHeader");
    EXPECT_THAT(verdicts(), IsEmpty());
    write("atribute", "compileWithHeader");
    EXPECT_THAT(verdicts(), ElementsAre("Classes/Fx.cpp:1:error"));
    write("INPUT", "GLProgram::createWithByteArrays");
    EXPECT_THAT(verdicts(), ElementsAre("Classes/Fx.cpp:1:error"));
}

TEST_F(LooseShaders, OnlyCocos30LeavesTheSamplerToTheShader) {
    scratch.write("Resources/own.fsh",
                  "uniform sampler2D CC_Texture0;\n"
                  "void main() { gl_FragColor = texture2D(CC_Texture0, vec2(0.5)); }\n");
    EXPECT_THAT(verdicts(), ElementsAre("Resources/own.fsh:1:warning"));
    scratch.write("cocos2d/cocos/2d/cocos2d.h", "#define COCOS2D_VERSION 0x00030000\n");
    EXPECT_THAT(verdicts(), IsEmpty());
}

TEST_F(LooseShaders, ConfigNamesTheVertexShader) {
    scratch.write("Resources/a.fsh", kTinted);
    scratch.write("matc.yaml", "vertex:\n  \"*.fsh\": ccPositionTexture_vert\n");
    EXPECT_THAT(verdicts(), ElementsAre("Resources/a.fsh:1:error"));
    EXPECT_THAT(scratch.matc({"inspect", "Resources/a.fsh"}).out, HasSubstr("matc.yaml says so"));
    EXPECT_THAT(scratch.matc({"validate", ".", "--vertex", "ccPositionColour_vert"}).out,
                AllOf(HasSubstr("cannot find"), HasSubstr("ccPositionColor_vert")));
}

TEST_F(LooseShaders, InspectSaysWhereThePartnerComesFrom) {
    scratch.write("Resources/sprite.fsh", kTinted);
    scratch.write("Resources/own.fsh",
                  "varying vec4 v_own;\nvoid main() { gl_FragColor = v_own; }");
    scratch.write("Resources/wave_fs.glsl", "void main() { gl_FragColor = vec4(1.0); }");
    scratch.write("Resources/wave_vs.glsl", kPlainVertex);
    const auto shown = [&](const char* file) { return scratch.matc({"inspect", file}).out; };
    EXPECT_THAT(shown("Resources/sprite.fsh"), HasSubstr("ccPositionTextureColor_noMVP_vert fits"));
    EXPECT_THAT(shown("Resources/own.fsh"), HasSubstr("made to fit"));
    EXPECT_THAT(shown("Resources/wave_fs.glsl"),
                HasSubstr("vertexShader = Resources/wave_vs.glsl"));
}

TEST_F(LooseShaders, OtherLanguagesAreNotCheckedNorCalledFine) {
    scratch.write("tools/Program.fs", "module Program\nlet main = vec3 1\n");
    scratch.write("Resources/sky.frag", "float4 main() : SV_Target0 { return 1; }\n");
    const RunResult run = scratch.matc({"validate", "."});
    EXPECT_THAT(run.out, HasSubstr("Checked 0 files: nothing to report"));
    EXPECT_THAT(run.err, HasSubstr("skipped 2 files"));
    EXPECT_THAT(verdicts({"tools/Program.fs"}), ElementsAre("tools/Program.fs:1:warning"));
}

TEST_F(LooseShaders, WalksLeaveOutWhatIsNotTheGames) {
    scratch.write("engine-3.17/cocos/cocos2d.h", "");
    scratch.write("mine/CMakeCache.txt", "");
    for (const char* folder :
         {"engine-3.17/tests", "Classes/third_party", "mine/Resources", "proj.android/app/assets",
          "proj.win32/Debug.win32", "build", "Resources/external"}) {
        scratch.write(fmt::format("{}/a.fsh", folder), kBrokenOnLine2);
    }
    EXPECT_THAT(verdicts(), ElementsAre("Resources/external/a.fsh:2:warning"));
    EXPECT_THAT(verdicts({"build"}), ElementsAre("build/a.fsh:2:warning"));
}

TEST_F(LooseShaders, SummaryCountsShaders) {
    scratch.write("Resources/a.fsh", kTinted);
    scratch.write("Resources/reversed.frag", kPlainVertex);
    EXPECT_THAT(scratch.matc({"validate", "."}).out, HasSubstr("Checked 2 shaders: no problems"));
    const nlohmann::json summary = json({"validate", "."}).at("summary");
    EXPECT_EQ(summary.at("files"), 2);
    EXPECT_EQ(summary.at("shaders"), 2);
}

using ShadersOfGame = Game;

TEST_F(ShadersOfGame, NamedOneIsCompiledAsItsMaterialSays) {
    scratch.write("res/fx.frag",
                  "#ifdef OPENGL_ES\nprecision mediump float;\n#endif\nvoid main() {\n"
                  "#ifdef FOG\ngl_FragColor = 1.0;\n#else\ngl_FragColor = vec4(1.0);\n#endif\n}\n");
    EXPECT_THAT(found({"res/fx.frag"}), IsEmpty());
    scratch.write("res/a.material", material("defines = FOG\n"));
    EXPECT_THAT(found({"res/fx.frag"}), ElementsAre("res/fx.frag:6:shader-compile"));
    EXPECT_THAT(scratch.matc({"validate", "."}).out, HasSubstr("Checked 1 file: 1 error"));
}

TEST_F(ShadersOfGame, IncludeBehindAnUnknownDefineIsStillChecked) {
    scratch.write("res/fx.vert",
                  "#ifdef WIND\n#include \"wind.vert\"\n#endif\n"
                  "void main() { gl_Position = vec4(1.0); }\n");
    scratch.write("res/wind.vert", "vec4 wind() {\n    return 1.0;\n}\n");
    EXPECT_THAT(found(), ElementsAre("res/wind.vert:2:shader-compile"));
    EXPECT_EQ(scratch.matc({"validate", "."}).exitCode, 0);
}

TEST_F(ShadersOfGame, StandardInputNeedsNoName) {
    const RunResult run = scratch.matc({"validate", "-", "--format", "gcc"}, kBrokenOnLine2);
    EXPECT_EQ(run.exitCode, 1);
    EXPECT_THAT(run.out, AllOf(HasSubstr("<stdin>.glsl:2:"), HasSubstr("[shader-compile]")));
}

}  // namespace
}  // namespace matc::test
