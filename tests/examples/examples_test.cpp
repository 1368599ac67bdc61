#include <gtest/gtest.h>

#include <array>

#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using Rgb = std::array<int, 3>;

/// The picture that one of the manual's examples leaves in its window.
class ExamplePicture {
public:
    explicit ExamplePicture(const std::string& program) {
        const Scratch scratch;
        std::vector<std::string> command{buildPath(program), "out.ppm"};
        if (!lacksProgram("xvfb-run"))
            command.insert(command.begin(), {"xvfb-run", "-a", "-s", "-screen 0 1024x768x24"});
        const RunResult run = scratch.run(command);
        EXPECT_EQ(run.exitCode, 0);
        EXPECT_EQ(run.out + run.err, "");
        bytes_ = scratch.read("out.ppm");
        EXPECT_TRUE(bytes_.starts_with(kHeader));
    }

    /// `y` counts from the top.
    [[nodiscard]] Rgb at(int x, int y) const {
        const auto byte = [&](int channel) {
            return static_cast<unsigned char>(
                bytes_.at(kHeader.size() + (y * 800 + x) * 3 + channel));
        };
        return {byte(0), byte(1), byte(2)};
    }

    [[nodiscard]] int count(const Rgb& color) const {
        int found = 0;
        for (int i = 0; i < 800 * 500; ++i) found += at(i % 800, i / 800) == color ? 1 : 0;
        return found;
    }

private:
    static constexpr std::string_view kHeader = "P6\n800 500\n255\n";
    std::string bytes_;
};

/// The parameter is the folder of the programs: the manual's, or those of the first release.
class Examples : public testing::TestWithParam<std::string> {};

TEST_P(Examples, ThePondHasSkySunBunniesAndWater) {
    const ExamplePicture picture(GetParam() + "/pond");
    EXPECT_EQ(picture.at(10, 10), (Rgb{153, 204, 255}));
    EXPECT_EQ(picture.at(660, 90), (Rgb{255, 216, 76}));
    EXPECT_GT(picture.count({255, 255, 255}), 300);
    const Rgb water = picture.at(400, 490);
    EXPECT_GT(water[2], water[0] + 100);
}

TEST_P(Examples, BunniesCoverPartOfTheGrass) {
    const int grass = ExamplePicture(GetParam() + "/bunnymark").count({51, 102, 51});
    EXPECT_GT(grass, 800 * 500 / 10);
    EXPECT_LT(grass, 800 * 500 * 7 / 10);
}

TEST(ReleasedExamples, TheBloomSpreadsBeyondTheRingOnBothAxes) {
    const ExamplePicture picture("released_examples/post_processing");
    EXPECT_EQ(picture.at(400 + 190, 250)[2], 255);
    EXPECT_GT(picture.at(400 + 202, 250)[2], 30);
    EXPECT_GT(picture.at(400, 250 - 202)[2], 30);
    EXPECT_EQ(picture.at(10, 10), (Rgb{0, 0, 0}));
}

// tests/examples/check plays it. Here it also starts under the sanitizers, and on other systems.
TEST(Game, StartsWithItsList) {
    const ExamplePicture picture("examples/game");
    const Rgb row{58, 66, 96};
    EXPECT_EQ(picture.at(776, 60), row);
    EXPECT_NE(picture.at(776, 196), row);
}

INSTANTIATE_TEST_SUITE_P(NowAndAsReleased, Examples,
                         testing::Values("examples", "released_examples"));

}  // namespace
}  // namespace matc::test
