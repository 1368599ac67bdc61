// Frames that GamePlay3D itself drew of its samples. MATC_GAMEPLAY names a clone of that engine,
// and MATC_RACER_GPB the export of the racer's level that only its history has.
#include <gtest/gtest.h>

#include <cstdlib>

#include "base/paths.h"
#include "base/text.h"
#include "gl_support/pictures.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

double percentDiffering(const Image& actual, const Image& expected) {
    int count = 0;
    for (std::size_t at = 0; at < expected.pixels.size(); at += 4) {
        bool differs = false;
        for (std::size_t channel = at; channel < at + 3; ++channel)
            differs |= std::abs(actual.pixels.at(channel) - expected.pixels[channel]) > 3;
        count += differs ? 1 : 0;
    }
    return 100.0 * count / (expected.width * expected.height);
}

class EngineFrames : public testing::TestWithParam<std::string> {};

TEST_P(EngineFrames, IsMet) {
    const auto frames = sharedPath("levels");
    const char* engine = std::getenv("MATC_GAMEPLAY");
    if (!frames || engine == nullptr)
        GTEST_SKIP()
            << "it needs ../shared/levels, and MATC_GAMEPLAY set to a clone of gameplay3d/gameplay";
    const Scratch scratch;
    const std::string table = readFile(joinPath(*frames, "roots.tsv"));
    const std::string_view row =
        split(std::string_view(table).substr(table.find(GetParam())), '\n').front();
    const std::vector<std::string_view> cells = split(row, '\t');
    const std::string stem = joinPath(*frames, GetParam());
    std::vector<std::string> call{
        "preview", stem + ".scene.json", "--as-engine", "--target", "gameplay", "-o", "out.png"};
    for (const std::string_view root : std::span(cells).subspan(1)) {
        std::string folder = root.starts_with("extra/")
                                 ? joinPath(*frames, root)
                                 : joinPath(engine, root.substr(root.find('/') + 1));
        if (root == "extra/racer") {
            const char* racer = std::getenv("MATC_RACER_GPB");
            if (racer == nullptr)
                GTEST_SKIP() << "it needs MATC_RACER_GPB; see ../shared/levels/README.md";
            scratch.write("racer/res/common/racer.gpb", readFile(racer));
            folder = scratch.path("racer");
        }
        call.insert(call.end(), {"--root", folder});
    }
    const RunResult run = scratch.matc(call);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_LE(percentDiffering(readImage(scratch.path("out.png")), readImage(stem + ".png")),
              GetParam() == "browser-terrain" ? 3 : 0.5);
}

INSTANTIATE_TEST_SUITE_P(Samples, EngineFrames,
                         testing::Values("browser-physics", "browser-sample", "browser-terrain",
                                         "character-room", "loader-rules", "racer-start",
                                         "skin-boy-idle-blend", "skin-boy-kick", "spaceship"));

}  // namespace
}  // namespace matc::test
