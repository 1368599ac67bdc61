#include "preview_fixture.h"

namespace matc::test {
namespace {

class Comparing : public PreviewFixture {
protected:
    void setRed(const std::string& level) {
        scratch.write("res/red.material",
                      material("red", technique("main", "u_tint = " + level + ", 0, 0, 1")));
    }
};

TEST_F(Comparing, FailsOnAChangeUntilItIsAccepted) {
    const std::vector<std::string> compare{"res/red.material", "--compare", "ref.png"};
    const std::vector<std::string> accept{"res/red.material", "--compare", "ref.png", "--accept"};
    EXPECT_THAT(preview(compare), ExitsWith(1, "no such reference"));
    EXPECT_THAT(preview(accept), ExitsWith(0, "accepted ref.png"));
    EXPECT_THAT(preview(compare), ExitsWith(0, "no change"));

    setRed("0.8");
    EXPECT_THAT(preview(compare), ExitsWith(1, "by up to 51 of 255"));
    EXPECT_EQ(middleOf("ref.png"), kRed);
    const Rgba changed = middleOf("ref.diff.png");
    const Rgba same = pixelAt(readImage(scratch.path("ref.diff.png")), 0, 0);
    EXPECT_GT(changed[0], changed[1] + 100);
    EXPECT_EQ(same[0], same[1]);

    EXPECT_THAT(preview(accept), ExitsWith(0, ""));
    EXPECT_EQ(middleOf("ref.png"), (Rgba{204, 0, 0, 255}));
    EXPECT_FALSE(exists("ref.diff.png"));
}

TEST_F(Comparing, AllowsJustTheTolerance) {
    preview({"res/red.material", "-o", "ref.png"});
    setRed("0.8");
    const auto exitWith = [&](const std::string& option, const std::string& value) {
        return preview({"res/red.material", "--compare", "ref.png", option, value}).exitCode;
    };
    EXPECT_EQ(exitWith("--tolerance", "50"), 1);
    EXPECT_EQ(exitWith("--tolerance", "51"), 0);
    // The sphere covers a little over half of the picture.
    EXPECT_EQ(exitWith("--max-changed", "40"), 1);
    EXPECT_EQ(exitWith("--max-changed", "70"), 0);
}

TEST_F(Comparing, FailsOnAReferenceOfAnotherSizeOrNoImage) {
    scratch.write("ref.png", encodePng({1, 1, {0, 0, 0, 255}}));
    EXPECT_THAT(preview({"res/red.material", "--compare", "ref.png", "--max-changed", "100"}),
                ExitsWith(1, "40x40 and the reference 1x1"));
    scratch.write("ref.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
    EXPECT_THAT(preview({"res/red.material", "--compare", "ref.png"}), ExitsWith(1, "LFS"));
}

TEST_F(Comparing, NamesWhatChangedInAFolder) {
    scratch.write("res/blue.material", material("blue", technique("", "u_tint = 0, 0, 1, 1")));
    EXPECT_THAT(preview({"res", "--compare", "refs", "--accept"}), ExitsWith(0, ""));
    setRed("0.5");
    scratch.write("refs/gone.png", scratch.read("refs/blue--blue.png"));
    const RunResult run = preview({"res", "--compare", "refs", "-o", "new/"});
    EXPECT_THAT(run, ExitsWith(1, "compared 2 pictures: 1 changed"));
    EXPECT_THAT(run.err, testing::HasSubstr("gone.png"));
    EXPECT_TRUE(exists("new/red--red--main.diff.png"));
    EXPECT_FALSE(exists("new/blue--blue.diff.png"));
}

}  // namespace
}  // namespace matc::test
