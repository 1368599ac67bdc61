#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "game.h"
#include "support/places.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

class GameProject : public Game {
protected:
    static std::string withShader(std::string_view fragment) {
        return replacedEverywhere(material(), "res/fx.frag", fragment);
    }

    void writeEngine(const std::string& checkout) const {
        scratch.write(checkout + "/gameplay/src/gameplay.h", "");
        scratch.write(checkout + "/gameplay/res/shaders/colored.frag", scratch.read("res/fx.frag"));
        scratch.write(checkout + "/gameplay/res/shaders/lighting.frag", "");
    }

    [[nodiscard]] bool has(const std::string& path) const {
        return std::filesystem::exists(scratch.path(path));
    }
};

TEST_F(GameProject, AnAbsentEngineIsSaidOnceAndDoesNotFail) {
    scratch.write("res/a.material", withShader("res/shaders/colored.frag"));
    scratch.write("res/b.material", withShader("res/shaders/textured.frag"));
    scratch.write("res/c.material", withShader("res/shaders/own.frag"));
    scratch.write("res/shaders/own.frag",
                  "#include \"lighting.frag\"\n" + scratch.read("res/fx.frag"));
    EXPECT_THAT(found(), ElementsAre("res/a.material:8:engine-not-found"));
    const RunResult run = scratch.matc({"validate", "."});
    EXPECT_EQ(run.exitCode, 0);
    EXPECT_THAT(run.out, HasSubstr("3 files could be checked only in part"));
    EXPECT_THAT(scratch.matc({"preview", "res/a.material", "-o", "a.png"}).err,
                HasSubstr("[engine-not-found]"));

    writeEngine("elsewhere");
    EXPECT_THAT(found({"res", "--root", "elsewhere"}),
                ElementsAre("res/b.material:8:missing-file"));

    scratch.write("matc.yaml", "rules: {engine-not-found: off}");
    EXPECT_THAT(scratch.matc({"validate", "res"}).out, Not(HasSubstr("no problems")));
}

TEST_F(GameProject, WithoutTheEngineOtherAbsentShadersAreErrors) {
    scratch.write("res/a.material", withShader("res/shaders/colord.frag"));
    scratch.write("res/b.material", withShader("res/shaders/mine.frag"));
    EXPECT_THAT(found(),
                ElementsAre("res/a.material:8:missing-file", "res/b.material:8:missing-file"));
}

TEST_F(GameProject, TheEngineIsWhereTheBuildFilesPoint) {
    scratch.write("res/a.material", withShader("res/shaders/colored.frag"));
    writeEngine("third party/gp");
    for (const auto& [file, text] : std::initializer_list<std::pair<const char*, const char*>>{
             {"CMakeLists.txt", "set(GAMEPLAY_SRC_PATH \"third party/gp\") \r\n"},
             {"CMakeLists.txt", "SET( GAMEPLAY_SRC_PATH\t\"${CMAKE_SOURCE_DIR}/third party/gp\" )"},
             {"a.vcxproj", R"(<Dirs>C:\java;third party\gp\gameplay\src;x</Dirs>)"},
             {"a.pro", "INCLUDEPATH += $$PWD/third party/gp/gameplay/src"},
             {"android/build.xml", R"(<fileset dir="../third party/gp/gameplay/src/org"/>)"}}) {
        scratch.write(file, text);
        EXPECT_THAT(found({"res"}), IsEmpty()) << text;
        scratch.write(file, "");
    }
}

TEST(AxmolProject, BuiltInShadersAndIncludesNeedNoEngine) {
    const Scratch scratch;
    ASSERT_EQ(scratch.matc({"new", "a", "--target", "axmol"}).exitCode, 0);
    const std::string text = scratch.read("Content/a.material");
    scratch.write("Content/b.material",
                  replacedEverywhere(text, "custom/a_vs", "positionTexture_vs"));
    scratch.write("Source/shaders/a.frag", "#version 310 es\n#include \"base.glsl\"\n");
    setVariable("AX_ROOT", "");
    const RunResult run = scratch.matc({"validate", "."});
    EXPECT_EQ(run.exitCode, 0) << run.out;
    EXPECT_THAT(run.out, HasSubstr("Checked 2 files: 1 warning"));
    EXPECT_THAT(run.out, HasSubstr("2 files could be checked only in part"));
    scratch.write("Content/b.material",
                  replacedEverywhere(text, "custom/a_vs", "positonTexture_vs"));
    EXPECT_EQ(scratch.matc({"validate", "."}).exitCode, 1);
}

TEST_F(GameProject, AMisnamedConfigIsReported) {
    scratch.write("res/a.material", material());
    scratch.write("matc.yml", "target: cocos3");
    EXPECT_THAT(found(), ElementsAre("matc.yml:1:unused-config"));
    EXPECT_THAT(found({"res/a.material"}), ElementsAre("matc.yml:1:unused-config"));
}

TEST_F(GameProject, APatternIsHeldAgainstEveryMaterialOfTheProject) {
    scratch.write("res/a.material", material());
    scratch.write("res/sea/b.material", replacedEverywhere(material(), "wall", "ocean"));
    scratch.write("matc.yaml",
                  "supplied:\n- materials:\n  - res/sea/*\n  - '#oce*'\n  - sea/*.material\n  - "
                  "a.material#ocean\n");
    EXPECT_THAT(found({"res/a.material"}),
                ElementsAre("matc.yaml:5:unused-config", "matc.yaml:6:unused-config"));
}

TEST_F(GameProject, SarifPathsStartAtTheRepository) {
    scratch.write(".git", "gitdir: elsewhere");
    scratch.write("res/my fx/a.material", material(kFixableState));
    scratch.write("src/main.cpp", "");
    const std::map<std::string, std::string> paths{
        {"res", "."}, {"src", "../res"}, {"..", scratch.path()}};
    for (const auto& [place, path] : paths) {
        const RunResult result = scratch.matcIn(place, {"validate", path, "--format", "sarif"});
        const auto run = nlohmann::json::parse(result.out)["runs"][0];
        EXPECT_EQ(run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                  "res/my%20fx/a.material")
            << place;
        EXPECT_EQ(run["originalUriBaseIds"]["%SRCROOT%"]["uri"],
                  (onWindows() ? "file:///" : "file://") + scratch.path() + "/");
    }
}

TEST_F(GameProject, InitTakesNoSubfolderForAGame) {
    scratch.write("res/a.material", material());
    for (const std::string copy : {"build/bin/", "tools/viewer/"}) {
        for (const char* file : {"res/a.material", "res/fx.vert", "res/fx.frag"})
            scratch.write(copy + file, scratch.read(file));
    }
    scratch.write("build/bin/game.config", "");
    ASSERT_EQ(scratch.matc({"init"}).exitCode, 0);
    EXPECT_FALSE(has("build/bin/matc.yaml") || has("tools/viewer/matc.yaml"));
    EXPECT_THAT(scratch.read("matc.yaml"), HasSubstr("  - build/bin\n"));

    std::filesystem::remove(scratch.path("matc.yaml"));
    ASSERT_EQ(scratch.matc({"init", "res"}).exitCode, 0);
    EXPECT_TRUE(has("matc.yaml") && !has("res/matc.yaml"));
}

TEST(UnmarkedProject, InitWritesOneFileForFoldersWithTheirOwnShaders) {
    const Scratch scratch;
    for (const char* name : {"fx/a", "ui/b"}) ASSERT_EQ(scratch.matc({"new", name}).exitCode, 0);
    EXPECT_EQ(scratch.matc({"init"}).err, "matc: wrote matc.yaml, for 2 material files\n");
    EXPECT_EQ(scratch.matc({"validate", "--strict", "."}).exitCode, 0);
}

TEST(NewInAGame, WritesAmongTheResourcesFromAnyFolder) {
    struct Layout {
        std::string mark, text, code, resources;
    };
    for (const Layout& game : {Layout{"game.config", "", "src", "res"},
                               Layout{"cocos2d/cocos/cocos2d.h",
                                      "#define COCOS2D_VERSION 0x00031702", "Classes", "Resources"},
                               Layout{".axproj", "", "Source/shaders", "Content"},
                               Layout{"matc.yaml", "roots: [data]", "code", "data"}}) {
        SCOPED_TRACE(game.mark);
        const Scratch scratch;
        scratch.write(game.mark, game.text);
        scratch.write(game.code + "/main.cpp", "");
        scratch.write(game.resources + "/maps/readme", "");
        const auto writes = [&](const std::string& from, const std::string& name,
                                const std::string& file) {
            const RunResult run = scratch.matcIn(from, {"new", name});
            EXPECT_TRUE(std::filesystem::exists(scratch.path(game.resources + file)))
                << run.out << run.err;
        };
        writes(".", "a", "/a.material");
        writes(game.code, "fx/b", "/fx/b.material");
        writes(game.code, game.resources + "/c", "/c.material");
        writes(game.resources + "/maps", "d", "/maps/d.material");
        EXPECT_THAT(scratch.matc({"validate", "--strict", "."}).out,
                    StartsWith("Checked 4 files: no problems"));
    }
}

}  // namespace
}  // namespace matc::test
