#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "base/paths.h"
#include "rename/all_or_none.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using Tree = std::map<std::string, std::string>;

/// In the files of a test, `@@` marks each place that is to change.
std::string filledIn(std::string text, const std::string& name) {
    for (std::size_t at = 0; (at = text.find("@@", at)) != std::string::npos; at += name.size())
        text.replace(at, 2, name);
    return text;
}

class Rename : public testing::Test {
protected:
    void write(const Tree& files, const std::string& name = "") const {
        for (const auto& [path, text] : files)
            scratch.write(filledIn(path, name), filledIn(text, name));
    }

    [[nodiscard]] Tree tree() const {
        Tree files;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(toNativePath(scratch.path()))) {
            const std::string path = fromNativePath(entry.path());
            files[relativePath(path, scratch.path())] = entry.is_directory() ? "" : readFile(path);
        }
        return files;
    }

    void expectFiles(const Tree& files, const std::string& name) const {
        for (const auto& [path, text] : files)
            EXPECT_EQ(scratch.read(filledIn(path, name)), filledIn(text, name)) << path;
    }

    /// There and back. `spelling` is the argument, with `@@` for the name. Returns the messages.
    std::string expectRenames(const Tree& files, const std::string& spelling,
                              const std::string& old, const std::string& name) const {
        write(files, old);
        const RunResult result =
            scratch.matc({"rename", filledIn(spelling, old), filledIn(spelling, name)});
        EXPECT_EQ(result.exitCode, 0) << result.err;
        expectFiles(files, name);
        EXPECT_EQ(
            scratch.matc({"rename", filledIn(spelling, name), filledIn(spelling, old)}).exitCode,
            0);
        expectFiles(files, old);
        return result.err;
    }

    void expectRefusal(const std::string& old, const std::string& name,
                       const std::string& reason) const {
        const Tree before = tree();
        const RunResult result = scratch.matc({"rename", old, name});
        EXPECT_EQ(result.exitCode, 2) << old << " " << name;
        EXPECT_THAT(result.err, HasSubstr(reason));
        EXPECT_EQ(tree(), before);
    }

    static std::string pass(const std::string& vertex, const std::string& fragment) {
        return " technique {\n pass {\n vertexShader = " + vertex +
               "\n fragmentShader = " + fragment + "\n }\n }\n";
    }

    Scratch scratch;
};

TEST_F(Rename, TellsAUniformFromLocalsMembersAndComments) {
    const Tree files{
        {"fx/light.glsl", "float lit() { return @@; }\n"},
        {"fx/a.frag", R"(// glow stays in a comment
#ifdef SOFT
uniform lowp float other, @@;
#else
uniform float @@;
#endif
#include "light.glsl"
#define TWICE (@@ * 2.0)
#define HALF(glow) (glow * 0.5)
struct Lamp { float size, glow; };
float early(float glow);
float byParameter(in float glow) { return glow; }
float byBranch() {
#ifdef FIXED
    float @@ = 1.0;
#endif
    return @@;
}
void main() {
    Lamp lamp = Lamp(@@, @@);
    for (int glow = 0; glow < 2; ++glow) lamp.glow += float(glow);
    { float a = 1.0, glow = @@ * a; lamp.size = glow; }
    gl_FragColor = vec4(@@, lamp . glow, TWICE, HALF(@@));
})"},
        {"fx/b.frag", "const float glow = 1.0;\nvoid main() { gl_FragColor = vec4(glow); }"},
        {"fx/c.frag",
         "#version 310 es\nlayout(std140) uniform ub { vec4 a; float @@; } u;\n"
         "layout(location = 0) out vec4 c;\nvoid main() { c = u.a * u.@@; }"}};
    EXPECT_THAT(expectRenames(files, "@@", "glow", "u_shine"),
                HasSubstr("'glow' is the uniform glow"));
}

TEST_F(Rename, FollowsAUniformThroughMaterialsLevelsSettingsAndCode) {
    const Tree files{
        {"game.config", ""},
        {"matc.yaml", "uniforms: [u_other, @@]\n"},
        {"matc-preview.yaml", "res/a.material#b:\n  standIns: {\"@@[1]\": 2}\n"},
        {"res/a.vert", "uniform float @@[2];\nvoid main() { gl_Position = vec4(@@[0]); }"},
        {"res/a.frag",
         "\xEF\xBB\xBF// \xB5\xC6\r\nuniform float @@[2];\r\nvoid main() { gl_FragColor = "
         "vec4(@@[1]); }"},
        {"res/a.material",
         "material base {\n @@[0] = 1\n u_tint_2 = 1\n}\nmaterial b : base {\n @@[0] = 2\n" +
             pass("res/a.vert", "res/a.frag") + "}"},
        {"res/a.scene", "scene {\n node u_tint {\n material {\n @@[1] = 3\n" +
                            pass("res/a.vert", "res/a.frag") + "}\n}\n}"},
        {"res/s.yaml",
         "nodes:\n- {type: mesh, material: a.material#b, uniforms: {\"@@[0]\": 1}}\n"
         "- {type: mesh, name: u_tint, material: stock:lit, uniforms: {u_tint: 1}}\n"},
        {"src/a.cpp", R"(const char* kName = "@@";
            const char* kFrag = "uniform float @@;\n" "void main() { gl_FragColor = vec4(@@); }";
            void f(Material* m) {
                m->getParameter(kName)->setValue(1);
                sprintf(buffer, "@@[%d]", 1);
                int u_tint = label("u_tint");
            })"}};
    EXPECT_THAT(expectRenames(files, "@@", "u_tint", "u_hue"),
                HasSubstr("left as it is: src/a.cpp:6"));
}

TEST_F(Rename, TakesAMeshsColourForTheGamesOwnWhereItsCodeSetsIt) {
    write({{"matc.yaml", "target: cocos3\n"},
           {"a.fsh", "uniform vec4 u_color;\nvoid main() { gl_FragColor = u_color; }"}});
    expectRefusal("u_color", "u_hue", "cocos2d-x 3 sets it by this name");
    expectRenames({{"a.fsh", "uniform vec4 @@;\nvoid main() { gl_FragColor = @@; }"},
                   {"a.lua", "state:setUniformVec4('@@', hue)"}},
                  "@@", "u_color", "u_hue");
}

TEST_F(Rename, KeepsUtf16) {
    const auto wide = [](const std::string& text) {
        std::string bytes("\xFF\xFE/\0/\0\x34\x6C\n\0",
                          10);  // A comment with one Chinese character.
        for (const char c : text) bytes += {c, '\0'};
        return bytes;
    };
    write({{"a.fsh", "uniform float u_a;\nvoid main() { gl_FragColor = vec4(u_a); }"}});
    scratch.write("a.cpp", wide("void f() { state->setUniformFloat(\"u_a\", 1); }\r\n"));
    EXPECT_EQ(scratch.matc({"rename", "u_a", "u_long"}).exitCode, 0);
    EXPECT_EQ(scratch.read("a.cpp"),
              wide("void f() { state->setUniformFloat(\"u_long\", 1); }\r\n"));
}

TEST_F(Rename, TakesOnlyTheUniformThatANamedFileIsTiedTo) {
    const std::string shader = "uniform float @@;\nvoid main() { gl_FragColor = vec4(@@); }";
    expectRenames(
        {{"a.vert", "void main() { gl_Position = vec4(0.0); }"},
         {"a.frag", shader},
         {"b.frag", filledIn(shader, "u_time")},
         {"a.material", "material a {\n @@ = 1\n" + pass("a.vert", "a.frag") +
                            "}\nmaterial b {\n u_time = 1\n" + pass("a.vert", "b.frag") + "}"}},
        "a.frag#@@", "u_time", "u_clock");
}

TEST_F(Rename, RefusesAUniformsNameThatIsInvalidTakenOrNotTheGames) {
    write({{"matc.yaml", "target: native\n"},
           {"a.vert", "uniform float u_sway;\nvoid main() { gl_Position = vec4(u_sway); }"},
           {"a.frag",
            "uniform float u_a;\nuniform sampler2D u_texture;\nfloat helper() { float free = 1.0; "
            "return free; }\n"
            "void main() { float local = 2.0; gl_FragColor = vec4(u_a * local); }"},
           {"a.material", "material a {\n u_a = 1\n u_dead = 1\n" + pass("a.vert", "a.frag") +
                              "}\nmaterial lit {\n u_diffuseColor = 1, 1, 1, 1\n" +
                              pass("stock:shaders/surface.vert", "stock:shaders/lit.frag") + "}"}});
    for (const char* name : {"2x", "a-b", "", "vec3", "mix", "gl_a", "in", "defines"})
        expectRefusal("u_a", name, "not a valid name");
    for (const char* name : {"u_sway", "helper", "u_dead"}) expectRefusal("u_a", name, "already");
    expectRefusal("u_a", "local", "would hide it");
    expectRefusal("u_texture", "u_b", "sets it by this name");
    expectRefusal("u_diffuseColor", "u_b", "is not the game's own");
    expectRefusal("u_absent", "u_b", "there is no file, material or uniform");
    EXPECT_EQ(scratch.matc({"rename", "u_a", "free"}).exitCode, 0);
}

TEST_F(Rename, FollowsAMaterialToItsHeirsAndItsUrls) {
    expectRenames(
        {{"game.config", "aliases {\n m = res/a.material\n}"},
         {"matc.yaml",
          "supplied:\n- {materials: [\"res/a*#@@\", \"res/b.material#rock\"], uniforms: [u_a]}\n"},
         {"matc-preview.yaml", "res/a.material#@@:\n  mesh: cube\n"},
         {"res/a.material",
          "material @@ {\r\n technique rock {\r\n }\r\n}\r\nmaterial rocky:@@ {\r\n}"},
         {"res/a.scene",
          "scene {\n node rock {\n material = res/a.material#@@\n material[1] = @m#@@\n}\n}"},
         {"src/a.lua",
          "f('res/a.material#@@', 'res/a.material#rocky', 'res/b.material#rock', 'rock')"}},
        "res/a.material#@@", "rock", "stone");
    expectRefusal("rock", "rocky", "already");
    expectRefusal("rock", "a b", "not a valid id");
    write({{"res/b.material", "material rock {\n}"}});
    expectRefusal("rock", "stone",
                  "write 'material:res/a.material#rock' or 'material:res/b.material#rock'");
}

TEST_F(Rename, FollowsAFileInEachSpellingWithItsVariants) {
    expectRenames(
        {{"Resources/img/@@.png", "1"},
         {"Resources/hd/img/@@.png", "2"},
         {"Resources/img/@@@2x.png", "3"},
         {"Resources/other/hero.png", "4"},
         {"Resources/a.material",
          "${a} = img/@@.png\nmaterial a {\n sampler u_a {\n path = ${a}\n }\n // img/hero.png\n}"},
         {"Resources/maps/a.tmx", "<image source=\"../img/@@.png\"/>"},
         {"Resources/img/a.plist", "<key>hero.png</key><string>@@.png</string>"},
         {"Classes/a.cpp",
          R"(f("img\\@@.png", "other/hero.png", "no img/hero.png!", createWithSpriteFrameName("hero.png"));)"}},
        "Resources/img/@@.png", "hero", "水 2");
}

TEST_F(Rename, RewritesTheNameThatAxmolsBuildGivesAShader) {
    expectRenames(
        {{".axproj", ""},
         {"Source/shaders/@@.frag", "#version 310 es\nvoid main() {}"},
         {"Content/a.material",
          "material a {\n technique {\n pass {\n shader {\n fragmentShader = "
          "custom/@@_fs\n}\n}\n}\n}"},
         {"Source/a.cpp", R"(auto p = manager->loadProgram("custom/wave_vs", "custom/@@_fs"sv);)"}},
        "Source/shaders/@@.frag", "wave", "ripple");
}

TEST_F(Rename, MovesAShaderWithItsOwnIncludes) {
    write({{"game.config", ""},
           {"res/lib.glsl", ""},
           {"res/a.frag", "#include \"lib.glsl\"\n"},
           {"res/b.frag", "#include \"a.frag\"\n"},
           {"res/a.material", "material a {\n" + pass("a.vert", "res\\a.frag") + "}"}});
    const Tree before = tree();
    const RunResult diff = scratch.matc({"rename", "res/a.frag", "res/fx/", "--diff"});
    EXPECT_THAT(diff.out, HasSubstr("+#include \"fx/a.frag\"\n"));
    EXPECT_THAT(diff.out, HasSubstr("rename from res/a.frag\nrename to res/fx/a.frag\n--- "
                                    "a/res/a.frag\t\n+++ b/res/fx/a.frag\t\n@@"));
    EXPECT_EQ(tree(), before);
    EXPECT_EQ(scratch.matc({"rename", "res/a.frag", "res/fx/"}).exitCode, 0);
    expectFiles({{"res/fx/a.frag", "#include \"../lib.glsl\"\n"},
                 {"res/a.material", "material a {\n" + pass("a.vert", "res\\fx\\a.frag") + "}"}},
                "");
}

TEST_F(Rename, RefusesAFilesNameThatIsTakenOrWouldBreakAUse) {
    write({{"Resources/a.png", ""},
           {"Resources/b.png", ""},
           {"Resources/run1.png", ""},
           {"Resources/skin.png", ""},
           {"Resources/m.c3b", std::string("\0skin.png\0", 10)},
           {"Classes/a.cpp", R"(f("a.png", "skin.png", format("run%d.png", n));)"}});
    expectRefusal("Resources/a.png", "B.png", "is taken by 'Resources/b.png'");
    expectRefusal("Resources/a.png", "c.jpg", "must end in '.png'");
    expectRefusal("Resources/a.png", "c#.png", "not a valid name");
    expectRefusal("Resources/a.png", "./c.png", "lies outside");
    expectRefusal("Resources/skin.png", "c.png", "Resources/m.c3b: a binary file names it");
    EXPECT_EQ(scratch.matc({"rename", "Resources/skin.png", "c.png", "--force"}).exitCode, 0);
    EXPECT_THAT(scratch.read("Classes/a.cpp"), HasSubstr("\"c.png\""));
    EXPECT_THAT(scratch.matc({"rename", "run1.png", "go.png"}).err,
                HasSubstr("it fits 'run*.png'"));
}

TEST_F(Rename, FollowsAUniformsConstantIntoAHeaderUnlessOtherCallsTakeIt) {
    const std::string messages = expectRenames(
        {{"Resources/a.fsh", "uniform float @@;\nvoid main() { gl_FragColor = vec4(@@); }"},
         {"Classes/names.h",
          "#define GLOW \"@@\"\nconst char kGlow[] = \"@@\";\nconst char* kTitle = \"glow\";"},
         {"Classes/a.cpp",
          "void f() { s->setUniformFloat(GLOW, 1); m->getParameter(Names::kGlow); show(kTitle); }"},
         // In Shift JIS, the second byte of this character is that of a backslash.
         {"Classes/b.cpp", "void g() { show(\"\x95\x5C\"); s->setUniformFloat(\"@@\", 1); }"}},
        "@@", "glow", "shine");
    EXPECT_THAT(messages, HasSubstr("left as it is: Classes/names.h:3"));
}

TEST_F(Rename, MindsTheCallsThatSetAUniformsNewName) {
    write({{"Resources/a.fsh", "uniform float u_a;\nvoid main() { gl_FragColor = vec4(u_a); }"},
           {"Resources/a.vsh", "void main() { gl_Position = vec4(0.0); }"},
           {"Classes/a.cpp", R"(void f() {
                auto s = GLProgramState::create(GLProgram::createWithFilenames("a.vsh", "a.fsh"));
                s->setUniformFloat("u_b", 1);
            })"},
           {"Classes/b.lua", "function f(s) s:setUniformFloat('u_c', 1) end"}});
    expectRefusal("u_a", "u_b", "a.cpp:3:37: this call sets 'u_b'");
    EXPECT_THAT(scratch.matc({"rename", "u_a", "u_c"}).err,
                HasSubstr("b.lua:1:34: this call sets the new name"));
}

TEST_F(Rename, RefusesANameByWhichAPathWouldFindAnotherFile) {
    write({{"Resources/ui/a.png", ""},
           {"Resources/b.png", ""},
           {"Resources/lib.glsl", ""},
           {"Resources/fx/util.glsl", ""},
           {"Resources/fx/a.frag", "#include \"lib.glsl\"\n"},
           {"Classes/a.cpp", R"(void g() { files->addSearchPath("ui"); f("a.png", "b.png"); })"}});
    expectRefusal("Resources/ui/a.png", "b.png", "'b.png' could then mean 'Resources/b.png'");
    expectRefusal("Resources/b.png", "a.png", "in place of 'Resources/ui/a.png'");
    expectRefusal("Resources/lib.glsl", "util.glsl", "could then mean 'Resources/fx/util.glsl'");
    expectRefusal("Resources/b.png", "Resources/UI/b.png", "is spelt 'ui/'");
}

TEST_F(Rename, LeavesLongerNamesAndWarnsOfWhatItCannotTell) {
    const std::string messages =
        expectRenames({{"Resources/@@.png", "1"},
                       {"Resources/@@@2x.png", "2"},
                       {"Resources/hero.pkm", "3"},
                       {"Resources/big_hero.png", ""},
                       {"Resources/en/old hero.png", ""},
                       {"Resources/fr/old hero.png", ""},
                       {"Resources/a.json", R"(["old hero.png", "@@.png"])"},
                       {"Classes/a.cpp", R"(f(start + "@@.png", "big_" "hero.png");)"},
                       {"Classes/b.luac", "\x1BLua"}},
                      "Resources/@@.png", "hero", "foe.v2");
    EXPECT_THAT(messages, HasSubstr("big_hero.png: 'hero.png' in 'Classes/a.cpp' is rewritten"));
    EXPECT_THAT(messages, HasSubstr("hero.pkm: it may be a variant"));
    EXPECT_THAT(messages, HasSubstr("b.luac: what this names cannot be seen"));
}

TEST_F(Rename, MovesAFileWithTheOwnPathsOfItsVariantsButNotThoseFromARoot) {
    write({{"Classes/a.lua", "f('img/' .. 'a.png', '100%.png')"},
           {"Resources/100%.png", ""},
           {"Resources/img/a.png", ""},
           {"Resources/old/a.png", ""},
           {"Resources/s 1.png", ""},
           {"Resources/t.png", ""},
           {"Resources/s.plist", "<string>s 1.png</string>"},
           {"Resources/s-hd.plist", "<string>t.png</string>"},
           {"Resources/m.gltf", R"({"uri": "s%201.png"})"},
           {"Resources/level.json", R"({"image": "t.png"})"}});
    EXPECT_THAT(scratch.matc({"rename", "level.json", "Resources/to/"}).err,
                HasSubstr("its own paths are taken to start from the root"));
    for (const char* file : {"s.plist", "m.gltf"})
        EXPECT_EQ(scratch.matc({"rename", file, "Resources/to/"}).exitCode, 0);
    EXPECT_EQ(scratch.matc({"rename", "100%.png", "all full.png"}).exitCode, 0);
    EXPECT_THAT(scratch.matc({"rename", "img/a.png", "b.png"}).err,
                testing::Not(HasSubstr("warning")));
    expectFiles({{"Classes/a.lua", "f('img/' .. 'b.png', 'all full.png')"},
                 {"Resources/to/s.plist", "<string>../s 1.png</string>"},
                 {"Resources/to/s-hd.plist", "<string>../t.png</string>"},
                 {"Resources/to/m.gltf", R"({"uri": "../s%201.png"})"},
                 {"Resources/to/level.json", R"({"image": "t.png"})"}},
                "");
}

TEST_F(Rename, TakesAllBackWhenAStepFails) {
    write({{"a.fsh", "uniform float u_a;"}, {"z.fsh", "uniform float u_a;"}, {"taken", "x"}});
    const Tree before = tree();
    const auto failure = tool::changeAllOrNone(
        std::vector<tool::Rewrite>{{scratch.path("a.fsh"), "uniform float u_a;", "new"}},
        std::vector<FileMove>{{scratch.path("a.fsh"), scratch.path("new/folder/a.fsh")},
                              {scratch.path("z.fsh"), scratch.path("taken")}});
    EXPECT_THAT(failure.value_or(""), HasSubstr("no file has changed"));
    EXPECT_EQ(tree(), before);

    namespace fs = std::filesystem;
    fs::permissions(toNativePath(scratch.path("z.fsh")), fs::perms::owner_read);
    expectRefusal("u_a", "u_b", "cannot write 'z.fsh'");
    fs::permissions(toNativePath(scratch.path("z.fsh")), fs::perms::owner_all);
}

}  // namespace
}  // namespace matc::test
