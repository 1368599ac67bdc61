#include <gmock/gmock.h>

#include <filesystem>

#include "base/paths.h"
#include "base/reading.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

/// Valid, already formatted, and drawn without a warning.
void expectSound(const Scratch& scratch, const std::string& file, const std::string& target) {
    const RunResult checked = scratch.matc({"validate", "--strict", "--target", target, file});
    EXPECT_EQ(checked.exitCode, 0) << checked.out << checked.err;
    EXPECT_EQ(scratch.matc({"fmt", "--check", file}).exitCode, 0);
    const RunResult drawn =
        scratch.matc({"preview", "-q", file, "--size", "64x64", "-o", "out.png"});
    EXPECT_EQ(drawn.exitCode, 0);
    EXPECT_EQ(drawn.err, "");
}

TEST(New, CopiesEveryStockMaterialIntoOneFolder) {
    const Scratch scratch;
    for (const StockFile& file : stockFiles()) {
        if (folderOf(file.path) != "materials") continue;
        const std::string name(fileNameOf(file.path));
        const RunResult result = scratch.matc(
            {"new", "-q", "fx/我的 " + name, "--from", name.substr(0, name.rfind('.'))});
        EXPECT_EQ(result.exitCode, 0);
        EXPECT_EQ(result.err, "");
    }
    EXPECT_THAT(scratch.read("fx/我的 toon.material"), HasSubstr("\nmaterial 我的 toon\n"));
    EXPECT_THAT(scratch.read("fx/我的 toon.material"),
                HasSubstr("= shaders/我的 toon-hull.vert\n"));
    const RunResult checked = scratch.matc({"validate", "--strict", "fx"});
    EXPECT_EQ(checked.exitCode, 0) << checked.out << checked.err;
}

TEST(New, PutsAChosenVariantBeforeItsParent) {
    const Scratch scratch;
    ASSERT_EQ(scratch.matc({"new", "pan", "--from", "pbr#copper"}).exitCode, 0);
    const std::string text = scratch.read("pan.material");
    EXPECT_LT(text.find("\nmaterial pan : pbr\n"), text.find("\nmaterial pbr\n"));
    EXPECT_THAT(text, testing::Not(HasSubstr("ceramic")));
    expectSound(scratch, "pan.material", "native");
}

TEST(New, WritesStartersAndStockEffectsThatAreValidForEachEngine) {
    for (const std::string target : {"gameplay", "cocos3", "cocos4", "axmol", "native"}) {
        SCOPED_TRACE(target);
        const Scratch scratch;
        for (const auto& [name, flag] : {std::pair("lamp", "-q"), std::pair("hit", "--sprite"),
                                         std::pair("burn", "--from=dissolve")}) {
            const RunResult result = scratch.matc({"new", name, flag, "--target", target});
            ASSERT_EQ(result.exitCode, 0) << result.err;
            expectSound(scratch, result.out.substr(0, result.out.find('\n')), target);
        }
    }
}

TEST(New, FollowsTheProjectsEngineAndRoot) {
    const Scratch scratch;
    scratch.write("matc.yaml", "target: cocos3\nroots: [Resources]\n");
    scratch.write("Resources/readme.txt", "");
    EXPECT_EQ(scratch.matc({"new", "Resources/fx/lamp"}).out,
              "Resources/fx/lamp.material\nResources/fx/shaders/lamp.frag\nResources/fx/shaders/"
              "lamp.vert\n");
    EXPECT_THAT(scratch.read("Resources/fx/lamp.material"), HasSubstr("= fx/shaders/lamp.vert\n"));
    EXPECT_THAT(scratch.matc({"new", "torch"}).out,
                testing::StartsWith("Resources/torch.material\n"));
}

TEST(New, ReplacesNothing) {
    const Scratch scratch;
    scratch.write("shaders/lamp.frag", "mine");
    scratch.write("shaders/include/color.glsl", "mine");
    EXPECT_EQ(scratch.matc({"new", "lamp"}).exitCode, 2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("lamp.material")));
    EXPECT_THAT(scratch.matc({"new", "torch"}).err,
                HasSubstr("kept your 'shaders/include/color.glsl'"));
    EXPECT_EQ(scratch.read("shaders/lamp.frag") + scratch.read("shaders/include/color.glsl"),
              "minemine");
}

TEST(New, LeavesNothingBehindWhenItFails) {
    const Scratch scratch;
    scratch.write("shaders", "a file where the folder would go");
    EXPECT_EQ(scratch.matc({"new", "lamp"}).exitCode, 2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("lamp.material")));
}

TEST(New, RefusesAWrongCall) {
    const Scratch scratch;
    EXPECT_THAT(scratch.matc({"new", "a", "--from", "tone"}).err, HasSubstr("toon"));
    EXPECT_THAT(scratch.matc({"new", "a", "--from", "pbr#tin"}).err, HasSubstr("copper"));
    EXPECT_EQ(scratch.matc({"new", "a", "--from", "stencil-mask", "--target", "cocos3"}).exitCode,
              2);
    EXPECT_EQ(scratch.matc({"new", "a : b"}).exitCode, 2);
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace matc::test
