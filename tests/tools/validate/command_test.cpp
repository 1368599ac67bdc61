#include <filesystem>

#include "game.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Command = Game;

TEST_F(Command, ExitCodeTellsWarningsFromErrors) {
    scratch.write("res/fine.material", material());
    scratch.write("res/warning.material", material(kFixableState));
    scratch.write("res/error.material", material("u_tint = 1, 2\n"));
    EXPECT_EQ(scratch.matc({"validate", "--strict", "--notes", "res/fine.material"}).exitCode, 0);
    EXPECT_EQ(scratch.matc({"validate", "res/warning.material"}).exitCode, 0);
    EXPECT_EQ(scratch.matc({"validate", "--strict", "res/warning.material"}).exitCode, 1);
    EXPECT_EQ(scratch.matc({"validate", "res/error.material"}).exitCode, 1);
    EXPECT_THAT(scratch.matc({"validate", "."}).out,
                HasSubstr("Checked 3 files: 1 error, 1 warning"));
}

TEST_F(Command, WrongCallsExitWithTwoAndSayWhatToDo) {
    scratch.write("res/a.material", material());
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
        {{}, "validate"},
        {{"validate"}, "PATH"},
        {{"valdate", "."}, "did you mean 'validate'?"},
        {{"res/a.material"}, "did you mean 'matc validate res/a.material'?"},
        {{"-o", "lit.filamat", "lit.mat"}, "Filament"},
        {{"validate", "absent.material"}, "cannot open 'absent.material'"},
        {{"validate", ".", "--root", "absent"}, "no folder 'absent'"},
        {{"validate", ".", "--target", "unity"}, "cocos3"},
        {{"validate", ".", "--watch", "--fix"}, "--watch cannot"},
        {{"validate", "-", "--watch"}, "standard input"}};
    for (const auto& [arguments, advice] : calls) {
        const RunResult run = scratch.matc(arguments);
        EXPECT_EQ(run.exitCode, 2) << advice;
        EXPECT_THAT(run.err, HasSubstr(advice));
    }
}

TEST_F(Command, HelpAndVersionSayWhichMatcThisIs) {
    for (const char* flag : {"--help", "--version"}) {
        const RunResult run = scratch.matc({flag});
        EXPECT_EQ(run.exitCode, 0);
        EXPECT_THAT(run.out, HasSubstr("not Google Filament's"));
    }
}

TEST_F(Command, PrintsInferredRootsOnceUnlessQuiet) {
    scratch.write("res/a.material", material());
    scratch.write("res/more/b.material", material());
    EXPECT_EQ(scratch.matc({"validate", "."}).err,
              "matc: roots: . (from game.config)\nmatc: target: gameplay (from game.config)\n");
    const RunResult quiet = scratch.matc({"validate", "-q", "."});
    EXPECT_EQ(quiet.out + quiet.err, "");
}

TEST_F(Command, NotesShowOnRequest) {
    scratch.write("res/a.material", material());
    EXPECT_THAT(found(), IsEmpty());
    EXPECT_THAT(scratch.matc({"validate", "--notes", "."}).out, HasSubstr("u_tint"));
    scratch.write("matc.yaml", "uniforms: [u_tint]");
    EXPECT_THAT(found({"--notes", "."}), IsEmpty());
}

TEST_F(Command, OneMistakeIsOneDiagnosticInAStableOrder) {
    const std::string heirs = "material a : wall\n{\n}\nmaterial b : wall\n{\n}\n";
    scratch.write("res/z.material", material(kFixableState) + heirs);
    scratch.write("res/a.material", material(kFixableState));
    scratch.write("res/fx.vert", "void main()\n{\n    gl_Position = nothing;\n}\n");
    const auto expected =
        ElementsAre("res/a.material:12:gl-spelling", "res/fx.vert:3:shader-compile",
                    "res/z.material:12:gl-spelling");
    EXPECT_THAT(found(), expected);
    EXPECT_THAT(found({"res/z.material", "res", "./res/a.material"}), expected);
}

TEST_F(Command, TakesTheUrlsThatOtherCommandsTake) {
    scratch.write("res/a.material", material(kFixableState));
    scratch.write("res/#1.material", material(kFixableState));
    EXPECT_THAT(found({"res/a.material#wall", "res/#1.material"}),
                ElementsAre("res/#1.material:12:gl-spelling", "res/a.material:12:gl-spelling"));
    EXPECT_THAT(scratch.matc({"validate", "stock:unlit"}).out,
                HasSubstr("Checked 1 file: no problems"));
}

TEST_F(Command, NamesAFilamentMaterialAsSuch) {
    scratch.write("lit.mat",
                  "material {\n    name : Lit,\n    shadingModel : lit\n}\nfragment {\n}\n");
    const RunResult run = scratch.matc({"validate", "lit.mat"});
    EXPECT_EQ(run.exitCode, 1);
    EXPECT_THAT(run.out, HasSubstr("Filament"));
}

TEST_F(Command, ReadsStandardInputAsAFileOfTheProject) {
    scratch.write("res/a.material", material());
    const RunResult run =
        scratch.matc({"validate", "-", "--stdin-filename", "res/a.material", "--format", "gcc"},
                     material(kFixableState));
    EXPECT_THAT(run.out, testing::StartsWith("res/a.material:12:13: warning: "));
    EXPECT_EQ(scratch.matc({"validate", "--strict", "-"}, material()).exitCode, 0);
}

TEST_F(Command, CommentAndConfigSilenceARule) {
    scratch.write("res/a.material",
                  material(replacedEverywhere(std::string(kFixableState), "depthTest",
                                              "// matc-ignore: gl-spelling\ndepthTest")));
    EXPECT_THAT(found(), IsEmpty());
    scratch.write("res/a.material", material(kFixableState));
    scratch.write("matc.yaml", "rules: {gl-spelling: error}");
    EXPECT_EQ(scratch.matc({"validate", "."}).exitCode, 1);
    scratch.write("matc.yaml", "rules: {gl-spelling: off}\ntraget: x");
    EXPECT_THAT(found(), ElementsAre("matc.yaml:2:config"));
}

TEST_F(Command, ExcludesApplyToWalksAndOnRequestToNamedFiles) {
    scratch.write("old/a.material", material(kFixableState));
    scratch.write("matc.yaml", "exclude: [old]");
    EXPECT_THAT(found(), IsEmpty());
    EXPECT_THAT(found({"old/a.material"}), ElementsAre("old/a.material:12:gl-spelling"));
    EXPECT_THAT(found({"--force-exclude", "old/a.material"}), IsEmpty());
}

TEST_F(Command, WalkNamesAndSkipsParticleScripts) {
    scratch.write(
        "res/sparks.material",
        "material Sparks\n{\n technique\n {\n  pass\n  {\n   lighting off\n"
        "   scene_blend add\n   texture_unit\n   {\n    texture a.png\n   }\n  }\n }\n}\n");
    const RunResult walk = scratch.matc({"validate", "."});
    EXPECT_EQ(walk.exitCode, 0);
    EXPECT_THAT(walk.err, HasSubstr("skipped res/sparks.material"));
    EXPECT_THAT(scratch.matc({"validate", "res/sparks.material"}).out, HasSubstr("Particle3D"));
}

TEST_F(Command, ChecksScenesButNoOtherYamlOrJson) {
    scratch.write("res/a.material", material());
    scratch.write("res/level.scene", "scene\n{\nnode n\n{\nmaterial = res/a.material#wal\n}\n}\n");
    scratch.write("show.yaml", "size: [8, 8]\nnodes:\n  - type: sprite\n  - type: spirte\n");
    scratch.write("package.json", R"({"name": "game"})");
    scratch.write("broken.yml", "a: [");
    EXPECT_THAT(found(), ElementsAre("res/level.scene:3:missing-node",
                                     "res/level.scene:5:missing-id", "show.yaml:4:invalid-scene"));
}

TEST_F(Command, FilesAsPeopleSaveThemGiveTheSameResult) {
    const std::string clean = material(kFixableState);
    const std::vector<std::string> forms{
        replacedEverywhere(clean, "\n", "\r\n"),    replacedEverywhere(clean, "\n", " \t\n\t"),
        clean.substr(0, clean.size() - 1),          clean + "// \xB2\xC4\xD6\xCA \x95\x5C\n",
        replacedEverywhere(clean, "wall", "石 墙"), "\xEF\xBB\xBF" + clean,
        replacedEverywhere(clean, "res/", "res\\")};
    for (const std::string& form : forms) {
        scratch.write("res/ma térial.material", form);
        EXPECT_THAT(found({".", "--target", "native"}),
                    ElementsAre("res/ma térial.material:12:gl-spelling"))
            << form;
    }
    if (onWindows()) return;  // The environment chooses no locale there.
    EXPECT_EQ(shell(R"(LC_ALL=de_DE.UTF-8 "$0" validate .)").out,
              scratch.matc({"validate", "."}).out);
}

TEST_F(Command, ExpandsWildcardsThatNoShellHas) {
    scratch.write("res/水.material", material(kFixableState));
    scratch.write("other.material", "}");
    EXPECT_THAT(found({"res/*.material"}), ElementsAre("res/水.material:12:gl-spelling"));
}

TEST_F(Command, PipesAndLinkLoopsGetAMessage) {
    if (onWindows()) GTEST_SKIP() << "needs named pipes among files";
    ASSERT_EQ(shell("mkfifo res/pipe.material res/pipe.json").exitCode, 0);
    std::filesystem::create_symlink("loop.material", scratch.path("res/loop.material"));
    std::filesystem::create_directory_symlink(".", scratch.path("res/again"));
    EXPECT_THAT(found(), ElementsAre("res/loop.material:1:unreadable-file",
                                     "res/pipe.material:1:unreadable-file"));
}

TEST_F(Command, UnreadableFilesAndFoldersGetAMessage) {
    if (!canDropPrivileges()) GTEST_SKIP() << "no mode keeps this user from reading";
    std::filesystem::permissions(scratch.write("res/a.material", material()), {});
    scratch.write("closed/b.material", material());
    std::filesystem::permissions(scratch.path("closed"), {});
    EXPECT_THAT(unprivilegedShell(R"("$0" validate . --format gcc)").out,
                testing::MatchesRegex("closed:1:1: error: .*Permission denied.*\n"
                                      "res/a.material:1:1: error: .*Permission denied.*\n"));
    std::filesystem::permissions(scratch.path("closed"), std::filesystem::perms::owner_all);
}

TEST_F(Command, FullDiskForTheReportIsAFailure) {
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
    scratch.write("res/a.material", material());
    const RunResult run = shell(R"("$0" validate . --format json > /dev/full)");
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot write to standard output"));
}

TEST_F(Command, WatchChecksAgainWhenAShaderChangesOrAFileComes) {
    if (onWindows()) GTEST_SKIP() << "needs a POSIX shell";
    scratch.write("res/a.material", material());
    scratch.write("new.txt", material(kFixableState));
    const RunResult run = shell(R"sh(
        : > .log
        "$0" validate . --watch >> .log 2>&1 &
        runs() {
            for _ in $(seq 1200); do
                [ "$(grep -c watching .log)" -ge "$1" ] && return
                sleep 0.05
            done
        }
        runs 1; echo broken >> res/fx.frag
        runs 2; mv new.txt res/b.material
        runs 3; kill $!
        grep -o 'Checked [^(.]*[a-z]' .log)sh");
    EXPECT_EQ(run.out,
              "Checked 1 file: no problems\nChecked 1 file: 1 error\n"
              "Checked 2 files: 1 error, 1 warning\n");
}

TEST_F(Command, InitWritesWhatWasInferredAndKeepsAnExistingFile) {
    scratch.write("res/a.material", material(kFixableState));
    const auto before = found();
    ASSERT_EQ(scratch.matc({"init"}).exitCode, 0);
    EXPECT_THAT(scratch.read("matc.yaml"), HasSubstr("roots:\n  - .\n"));
    EXPECT_THAT(scratch.read("matc.yaml"), HasSubstr("\ntarget: gameplay\n"));
    EXPECT_EQ(found(), before);
    EXPECT_EQ(scratch.matc({"validate", "."}).err, "");

    scratch.write("matc.yaml", "# mine");
    EXPECT_EQ(scratch.matc({"init"}).exitCode, 2);
    EXPECT_EQ(scratch.read("matc.yaml"), "# mine");
    EXPECT_EQ(scratch.matc({"init", "--force"}).exitCode, 0);
    EXPECT_THAT(scratch.read("matc.yaml"), Not(HasSubstr("mine")));
}

TEST_F(Command, InitGivesEachGameItsOwnFile) {
    for (const std::string game : {"games/a b", "games/c"}) {
        scratch.write(game + "/Resources/x.material", material());
    }
    ASSERT_EQ(scratch.matc({"init", "games"}).exitCode, 0);
    EXPECT_THAT(scratch.read("games/a b/matc.yaml"), HasSubstr("  - Resources\n"));
    EXPECT_THAT(scratch.read("games/c/matc.yaml"), HasSubstr("  - Resources\n"));
}

}  // namespace
}  // namespace matc::test
