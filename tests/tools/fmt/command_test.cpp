#include <gmock/gmock.h>

#include <filesystem>

#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

const std::string kUntidy = "material a\n{\nu_k=1\n}";
const std::string kTidy = "material a\n{\n    u_k = 1\n}\n";

TEST(FmtCommand, RewritesTheMaterialsOfAFolder) {
    const Scratch scratch;
    scratch.write("res/水 a.material", kUntidy);
    scratch.write("res/notes.txt", kUntidy);
    scratch.write("res/vendor/b.material", kUntidy);
    scratch.write("matc.yaml", "exclude: [res/vendor]\n");
    const auto tidy = scratch.write("res/tidy.material", kTidy);
    const auto written = std::filesystem::last_write_time(tidy);

    EXPECT_EQ(scratch.matc({"fmt", "res"}).exitCode, 0);
    EXPECT_EQ(scratch.read("res/水 a.material"), kTidy);
    EXPECT_EQ(scratch.read("res/notes.txt"), kUntidy);
    EXPECT_EQ(scratch.read("res/vendor/b.material"), kUntidy);
    EXPECT_EQ(std::filesystem::last_write_time(tidy), written);
}

TEST(FmtCommand, CheckAndDiffWriteNothing) {
    const Scratch scratch;
    scratch.write("a.material", kUntidy);
    scratch.write("b.material", kTidy);
    const RunResult check = scratch.matc({"fmt", "--check", "."});
    EXPECT_EQ(check.exitCode, 1);
    EXPECT_EQ(check.out, "a.material\n");
    EXPECT_EQ(scratch.matc({"fmt", "--check", "b.material"}).exitCode, 0);
    EXPECT_THAT(scratch.matc({"fmt", "--diff", "."}).out, HasSubstr("+    u_k = 1\n"));
    EXPECT_EQ(scratch.read("a.material"), kUntidy);
}

TEST(FmtCommand, FiltersStandardInput) {
    const Scratch scratch;
    EXPECT_EQ(scratch.matc({"fmt", "-"}, kUntidy).out, kTidy);
    EXPECT_EQ(scratch.matc({"fmt"}, kTidy).out, kTidy);
    const RunResult broken = scratch.matc({"fmt", "-"}, "material a {");
    EXPECT_EQ(broken.exitCode, 1);
    EXPECT_EQ(broken.out, "material a {");
}

TEST(FmtCommand, LeavesABrokenFileAndGoesOn) {
    const Scratch scratch;
    const std::string broken = "material a\n{\nu_k=1\n";
    scratch.write("a.material", broken);
    scratch.write("b.material", kUntidy);
    const RunResult result = scratch.matc({"fmt", "."});
    EXPECT_EQ(result.exitCode, 1);
    EXPECT_THAT(result.err, HasSubstr("never closed"));
    EXPECT_EQ(scratch.read("a.material"), broken);
    EXPECT_EQ(scratch.read("b.material"), kTidy);
}

TEST(FmtCommand, LeavesAReadOnlyFileAndGoesOn) {
    const Scratch scratch;
    std::filesystem::permissions(scratch.write("a.material", kUntidy),
                                 std::filesystem::perms::owner_read);
    scratch.write("b.material", kUntidy);
    EXPECT_EQ(scratch.matc({"fmt", "."}).exitCode, 2);
    EXPECT_EQ(scratch.read("a.material"), kUntidy);
    EXPECT_EQ(scratch.read("b.material"), kTidy);
}

TEST(FmtCommand, LeavesOtherLanguages) {
    const Scratch scratch;
    const std::string shader = "void main() { gl_FragColor = vec4(1.0); }\n";
    scratch.write("a.frag", shader);
    EXPECT_EQ(scratch.matc({"fmt", "a.frag"}).exitCode, 0);
    EXPECT_EQ(scratch.read("a.frag"), shader);
}

TEST(FmtCommand, SaysWhenTheEngineWillReadSomethingNew) {
    const Scratch scratch;
    const auto said = [&](const std::string& line, const std::string& target) {
        return scratch.matc({"fmt", "--target", target}, "material a\n{\n" + line + "\n}\n").err;
    };
    EXPECT_THAT(said("renderState { blend = true }", "cocos3"), HasSubstr("stdin.material:3"));
    EXPECT_THAT(said("renderState\n{\ndepthTest = true // on\n}", "gameplay"),
                HasSubstr("stdin.material:5"));
    EXPECT_EQ(said("renderState { blend = true }", "native"), "");
    EXPECT_EQ(said("renderState {\nblend=true\n}", "cocos3"), "");
}

}  // namespace
}  // namespace matc::test
