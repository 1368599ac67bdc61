#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/image.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Deps : public testing::Test {
protected:
    Deps() {
        scratch.write("matc.yaml", "target: cocos3\nexclude: [Resources/Particle3D]\n");
        scratch.write("Classes/AppDelegate.cpp", "");
        scratch.write("Resources/a.vsh", "void main() { gl_Position = vec4(0.0); }");
    }

    json deps(std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"deps", "--format", "json"});
        const RunResult result = scratch.matc(arguments);
        EXPECT_EQ(result.exitCode, 0) << result.err;
        return json::parse(result.out);
    }

    static std::vector<std::string> filesOf(const json& list) {
        std::vector<std::string> files;
        for (const json& each : list) files.push_back(each["file"]);
        return files;
    }

    void writeImages(std::initializer_list<std::string> names) const {
        for (const std::string& name : names) scratch.write("Resources/" + name, "");
    }

    static std::string material(const std::string& header, const std::string& keys) {
        return fmt::format(
            "material {} {{\n technique {{\n pass {{\n shader {{\n vertexShader = a.vsh\n"
            " fragmentShader = a.fsh\n {}\n }}\n }}\n }}\n}}\n",
            header, keys);
    }

    json costOf(const std::string& shader, const std::string& keys = "") const {
        scratch.write("Resources/a.fsh", shader);
        scratch.write("Resources/a.material", material("a", keys));
        return deps()["materials"][0]["fragment"];
    }

    Scratch scratch;
};

TEST_F(Deps, CountsLoopsAndCallsButNoDeadBranch) {
    // A turn: `<`, `++` and `+=`, a `*`, a sine and a read.
    const std::string shader = R"(
        uniform sampler2D u_map; uniform int u_turns;
        float wave(float x) { return sin(x) * texture2D(u_map, vec2(x)).r; }
        float unused() { return pow(2.0, 3.0); }
        float sum(int count) {
            float all = 0.0;
            for (int i = 0; i < count; ++i) all += wave(all);
            return all;
        }
        void main() {
        #ifdef TURNS
            gl_FragColor = vec4(sum(TURNS));
        #endif
        })";
    constexpr int kTurn = 3 + 1 + 4 + 4;
    EXPECT_EQ(costOf(shader)["operations"], 0);
    EXPECT_EQ(costOf(shader, "defines = TURNS 10"),
              (json{{"operations", 10 * kTurn}, {"textureReads", 10}, {"guessesLoops", false}}));
    EXPECT_EQ(costOf(shader, "defines = TURNS u_turns\n u_turns = 3")["textureReads"], 3);
    EXPECT_EQ(costOf(shader, "defines = TURNS u_turns"),
              (json{{"operations", 8 * kTurn}, {"textureReads", 8}, {"guessesLoops", true}}));
}

TEST_F(Deps, CountsTheTurnsOfEachFormOfLoopAndTheDearerSideOfAnIf) {
    const std::vector<std::pair<std::string, int>> cases{
        {"for (int x = -2; x <= 2; x++) for (int y = 0; y < 3; y++) READ", 15},
        {"for (float x = 0.0; x < 1.0; x += 0.25) { READ }", 4},
        {"const int n = 6; for (int i = n * 2; 0 < i && c.r < 1.0; i -= 2) READ", 6},
        {"int n = 7; int i = 0; while (i < n) { READ i = i + 1; }", 7},
        {"do { READ } while (false);", 1},
        {"if (c.r > 0.0) READ else if (c.g > 0.0) { READ READ } else READ", 2}};
    for (const auto& [code, reads] : cases) {
        const json cost = costOf(
            "#define READ c += texture2D(CC_Texture0, c.xy);\n"
            "void main() { vec4 c = vec4(0.0); " +
            code + " gl_FragColor = c; }");
        EXPECT_EQ(cost["textureReads"], reads) << code;
        EXPECT_EQ(cost["guessesLoops"], false) << code;
    }
}

TEST_F(Deps, CountsEachImageOnceWithItsLevelsAndItsCompression) {
    scratch.write("Resources/a.fsh", "void main() {}");
    scratch.write("Resources/a.png", encodePng({4, 2, std::vector<std::uint8_t>(32)}));
    // ETC1, 8 by 8: four blocks of eight bytes.
    scratch.write("Resources/b.pkm",
                  std::string("PKM 10\0\0\0\x08\0\x08\0\x08\0\x08", 16) + std::string(32, '\0'));
    scratch.write(
        "Resources/a.material",
        material("a",
                 "sampler u_a {\n path = a.png\n mipmap = true\n }\n"
                 "sampler u_again {\n path = a.png\n }\n sampler u_b {\n path = b.pkm\n }"));
    EXPECT_EQ(deps()["materials"][0]["textureBytes"], (4 * 2 + 2 * 1 + 1) * 4 + 4 * 8);
}

TEST_F(Deps, FollowsUsersThroughOthersAndByTheMaterialThatTheyAskFor) {
    scratch.write("Resources/a.fsh", "#include \"lib/noise.glsl\"\nvoid main() {}");
    scratch.write("Resources/lib/noise.glsl", "");
    writeImages({"rock.png"});
    scratch.write("Resources/a.material",
                  material("sea", "") + material("rock", "sampler u_a {\n path = rock.png\n }"));
    scratch.write("Classes/Sea.cpp", R"(auto m = load("a.material#sea");)");
    scratch.write("Classes/rock.lua", R"(m = load('a.material#rock'))");
    EXPECT_THAT(filesOf(deps({"--users", "rock.png"})["users"]),
                ElementsAre("Resources/a.material", "Classes/rock.lua"));
    const json users = deps({"--users", "Resources/lib/noise.glsl"})["users"];
    EXPECT_THAT(filesOf(users),
                ElementsAre("Resources/a.fsh", "Resources/a.material", "Classes/Sea.cpp",
                            "Resources/a.material", "Classes/rock.lua"));
    EXPECT_EQ(users[2]["depth"], 2);
    EXPECT_EQ(scratch.matc({"deps", "--users", "absent.png"}).exitCode, 2);
}

TEST_F(Deps, ListsWhatOnlyCommentsBuildFilesAndUnusedShadersName) {
    writeImages({"kept.png", "old/kept.png", "commented.png", "listed.png", "alone.png"});
    scratch.write("proj.ios/Icon.png", "");
    scratch.write("screenshot.png", "");
    scratch.write("Resources/dead.fsh", "#include \"dead.glsl\"\nvoid main() {}");
    scratch.write("Resources/dead.glsl", "");
    scratch.write("CMakeLists.txt", "Resources/listed.png");
    scratch.write("Classes/a.cpp",
                  "f(\"kept.png\", \"a.vsh\", \"alone\"); // f(\"commented.png\");\n");
    const json found = deps({"--unused"});
    EXPECT_THAT(filesOf(found["unused"]),
                UnorderedElementsAre("Resources/old/kept.png", "Resources/commented.png",
                                     "Resources/listed.png", "Resources/alone.png",
                                     "Resources/dead.fsh", "Resources/dead.glsl"));
    EXPECT_THAT(filesOf(deps({"--unused", "Resources/old"})["unused"]),
                ElementsAre("Resources/old/kept.png"));
}

TEST_F(Deps, FindsTheNamesInEveryKindOfFile) {
    writeImages({"ui/sheet.png", "f/my font.png", "maps/tiles.png", "spark.png", "m/skin.png",
                 "m/a b.png", "wide.png", "Particle3D/t/fire.png", "deep/down.png", "sub/win.png",
                 "水.png"});
    scratch.write("Resources/ui/s.plist", "<key>textureFileName</key><string>sheet.png</string>");
    scratch.write("Resources/f/a.fnt", "page id=0 file=\"my font.png\"");
    scratch.write("Resources/maps/1/a.tmx", "<image source=\"../tiles.png\"/>");
    scratch.write("Resources/a.particle", "sprite {\n path = SPARK.PNG\n}");
    scratch.write("Resources/m/a.c3b", std::string("C3B\0\x08\0\0\0skin.pngXY", 18));
    scratch.write("Resources/m/a.gltf", R"({"uri": "a%20b.png"})");
    scratch.write("Resources/Particle3D/a.material",
                  "material a { texture_unit { texture fire.png } }");
    std::string wide = "\xFF\xFE";
    for (const char c : std::string("f(\"wide.png\");")) wide += {c, '\0'};
    scratch.write("Classes/wide.cpp", wide);
    scratch.write("Classes/a.js", R"(f('down.png', "sub\\win.png", `水.png`, 'a.vsh'))");
    const json found = deps({"--unused"});
    EXPECT_THAT(filesOf(found["unused"]), IsEmpty());
    EXPECT_THAT(filesOf(found["uncertain"]), IsEmpty());
}

TEST_F(Deps, CallsNothingUnusedThatTheGameMayFindAndSaysWherePathsAreBuilt) {
    writeImages({"run_01.png", "cards/ace.png", "hero.png", "a.png", "hd/a.png", "a@2x.png",
                 "a.pkm", "a.pkm@alpha", "sheet.png", "frame.png", "walk3.png", "boss.png",
                 "été.png", "run_fast.png"});
    scratch.write("Resources/sheet.plist", "<key>frame.png</key>");
    scratch.write("Resources/wave.frag", "");
    scratch.write("Classes/b.js", "load(`custom/${effect}_fs`)");
    scratch.write("Resources/foes.json", R"({"picture": "boss"})");
    scratch.write("Classes/a.cpp",
                  "f(format(\"run_%02d.png\", n), \"a.png\", \"a.vsh\", \"\xE9t\xE9.png\");");
    scratch.write("Classes/a.lua",
                  "f('cards/' .. card.name .. '.png')\nf(name .. '.png')\ng('hero', 'walk')");
    const json found = deps({"--unused"});
    EXPECT_THAT(filesOf(found["unused"]), ElementsAre("Resources/run_fast.png"));
    EXPECT_EQ(found["uncertain"].size(), 13U);
    EXPECT_THAT(filesOf(found["notFollowed"]),
                ElementsAre("Classes/a.cpp", "Classes/a.lua", "Classes/a.lua", "Classes/b.js"));
    EXPECT_THAT(scratch.matc({"deps", "--unused"}).err,
                HasSubstr("a.lua:2:12: the code builds the path '*.png'"));
}

TEST_F(Deps, CallsNothingUnusedThatDataOrASearchPathMayLeadTo) {
    writeImages({"a.png", "data/a.png", "r&d.png", "wave1.png", "cards/ace.png", "e\xCC\x81t.png",
                 "title.png", "fr/title.png", "help.png", "en/old title.png", "de/old title.png",
                 "spare.png"});
    scratch.write("Resources/data/a.json", R"(["a.png", "wave%d.png", "cards/", "old title.png"])");
    scratch.write("Resources/a.tmx", "<image source=\"r&amp;d.png\"/>");
    scratch.write("Classes/ReadMeScene.cpp",
                  "f(\"help.png\", \"\xC3\xA9t.png\", \"title.png\", \"a.vsh\");");
    EXPECT_THAT(filesOf(deps({"--unused"})["unused"]),
                ElementsAre("Resources/fr/title.png", "Resources/spare.png"));
    scratch.write("Classes/a.cpp", "files->addSearchPath(language(), true);");
    EXPECT_THAT(filesOf(deps({"--unused"})["unused"]), ElementsAre("Resources/spare.png"));
}

}  // namespace
}  // namespace matc::test
