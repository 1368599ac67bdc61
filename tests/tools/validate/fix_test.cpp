#include <filesystem>

#include "game.h"
#include "matc/material/file_system.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

class Fixing : public Game {
protected:
    const std::string broken = material(kFixableState);
    const std::string mended = replacedEverywhere(broken, "GL_TRUE", "true");
    const std::string path = scratch.write("res/a.material", broken);
};

TEST_F(Fixing, KeepsEveryOtherByteAndChangesNothingTheSecondTime) {
    const auto asSaved = [](const std::string& text) {
        return "\xEF\xBB\xBF" + replacedEverywhere(text, "\n", " \r\n\t") + "// \xB2\xC4\xD6\xCA";
    };
    scratch.write("res/a.material", asSaved(broken));
    EXPECT_EQ(scratch.matc({"validate", "--fix", "--strict", "--target", "native", "."}).exitCode,
              0);
    EXPECT_EQ(scratch.read("res/a.material"), asSaved(mended));

    const auto written = std::filesystem::last_write_time(path);
    EXPECT_EQ(scratch.matc({"validate", "--fix", "--target", "native", "."}).exitCode, 0);
    EXPECT_EQ(std::filesystem::last_write_time(path), written);
}

TEST_F(Fixing, GoesOnWhenOneFixUncoversTheNext) {
    scratch.write("res/a.material", replacedEverywhere(broken, "depthTest =", "depthTest ＝"));
    EXPECT_EQ(scratch.matc({"validate", "--fix", "--strict", "."}).exitCode, 0);
    EXPECT_EQ(scratch.read("res/a.material"), mended);
}

TEST_F(Fixing, LeavesGuessesToTheUser) {
    const std::string misspelt = material("u_tnit = 1, 1, 1, 1\n");
    scratch.write("res/a.material", misspelt);
    EXPECT_THAT(scratch.matc({"validate", "--fix", "."}).out, HasSubstr("'u_tint'"));
    EXPECT_EQ(scratch.read("res/a.material"), misspelt);
}

TEST_F(Fixing, DiffChangesNothingAndGitCanApplyIt) {
    if (lacksProgram("git")) GTEST_SKIP() << "needs git";
    const RunResult diff = scratch.matc({"validate", "--diff", "."});
    EXPECT_EQ(diff.exitCode, 1);
    EXPECT_EQ(scratch.read("res/a.material"), broken);
    ASSERT_EQ(scratch.run({"git", "apply"}, diff.out).exitCode, 0);
    EXPECT_EQ(scratch.read("res/a.material"), mended);
    EXPECT_EQ(scratch.matc({"validate", "--diff", "."}).exitCode, 0);
}

TEST_F(Fixing, StandardInputGoesToStandardOutput) {
    const RunResult run =
        scratch.matc({"validate", "--fix", "-", "--stdin-filename", "res/a.material"}, broken);
    EXPECT_EQ(run.out, mended);
    EXPECT_EQ(scratch.read("res/a.material"), broken);
}

TEST_F(Fixing, ReadOnlyFileIsReportedAndTheOthersAreFixed) {
    std::filesystem::permissions(path, std::filesystem::perms::owner_read);
    scratch.write("res/b.material", broken);
    const RunResult run = scratch.matc({"validate", "--fix", "."});
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot write 'res/a.material'"));
    EXPECT_THAT(run.out, HasSubstr("res/a.material:12"));
    EXPECT_EQ(scratch.read("res/a.material"), broken);
    EXPECT_EQ(scratch.read("res/b.material"), mended);
}

TEST_F(Fixing, ReadOnlyFolderLeavesTheFileAsItWas) {
    if (!canDropPrivileges()) GTEST_SKIP() << "no mode keeps this user from writing";
    const RunResult run =
        unprivilegedShell(R"(chmod a-w res; "$0" validate --fix .; echo $?; chmod u+w res)");
    EXPECT_THAT(run.out, testing::EndsWith("2\n"));
    EXPECT_THAT(run.err, HasSubstr("cannot write 'res/a.material'"));
    EXPECT_EQ(scratch.read("res/a.material"), broken);
}

TEST_F(Fixing, WriteThatFailsHalfWayLeavesTheFileAsItWas) {
    if (onWindows()) GTEST_SKIP() << "needs ulimit";
    const std::string large = broken + std::string(100'000, '\n');
    scratch.write("res/a.material", large);
    const RunResult run = shell(R"(ulimit -f 16; "$0" validate --fix .)");
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot write 'res/a.material'"));
    EXPECT_TRUE(scratch.read("res/a.material") == large);
    EXPECT_THAT(diskFiles()->list(scratch.path("res")),
                testing::ElementsAre("a.material", "fx.frag", "fx.vert"));
}

}  // namespace
}  // namespace matc::test
