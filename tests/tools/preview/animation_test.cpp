#include <cstdlib>

#include "preview_fixture.h"

namespace matc::test {
namespace {

/// ImageMagick reads the GIFs.
class Animating : public PreviewFixture {
protected:
    void SetUp() override {
        if (onWindows() || lacksProgram("convert")) GTEST_SKIP() << "there is no ImageMagick";
    }

    /// Writes `frame0.png` and so on, and gives each frame's hundredths of a second.
    std::string unpack(const std::string& gif) const {
        return scratch
            .run({"convert", gif, "-coalesce", "-write", "PNG24:frame%d.png", "-format", "%T ",
                  "info:"})
            .out;
    }
};

TEST_F(Animating, SweepsAUniformInALoopAtTheRightSpeed) {
    EXPECT_THAT(preview({"res/red.material", "--sweep", "u_tint=#ff0000..#0000ff", "--frames", "6",
                         "-o", "a.gif"}),
                ExitsWith(0, "wrote a.gif"));
    EXPECT_EQ(unpack("a.gif"), "3 4 3 3 4 3 ");
    EXPECT_EQ(middleOf("frame0.png"), kRed);
    EXPECT_EQ(middleOf("frame1.png"), (Rgba{204, 0, 51, 255}));
    EXPECT_EQ(middleOf("frame5.png"), kBlue);
    EXPECT_THAT(scratch.read("a.gif"), testing::HasSubstr(std::string("NETSCAPE2.0\3\1\0\0", 15)));
}

TEST_F(Animating, SweepsASceneThereAndBack) {
    scratch.write("scene.yaml",
                  "size: [16, 16]\ncamera: {}\nnodes:\n  - {type: mesh, mesh: sphere, material: "
                  "res/red.material}\n");
    EXPECT_THAT(
        scratch.matc({"preview", "scene.yaml", "--sweep", "u_tint=0,0,0,1..0,0.8,0,1..0,0,0,1",
                      "--frames", "4", "--fps", "10", "-o", "a.gif"}),
        ExitsWith(0, ""));
    EXPECT_EQ(unpack("a.gif"), "10 10 10 10 ");
    EXPECT_EQ(middleOf("frame2.png"), (Rgba{0, 204, 0, 255}));
    EXPECT_EQ(middleOf("frame3.png"), (Rgba{0, 102, 0, 255}));
}

TEST_F(Animating, SweepsAFilter) {
    scratch.write(
        "scene.yaml",
        "size: [16, 16]\nnodes:\n  - {type: sprite, contentSize: [40, 40], color: [0, 0, 0], "
        "filters: [stock:grey, stock:flash]}\n");
    EXPECT_THAT(scratch.matc({"preview", "scene.yaml", "--sweep", "u_flash=0..0.8", "--frames", "2",
                              "-o", "a.gif"}),
                ExitsWith(0, ""));
    (void)unpack("a.gif");
    EXPECT_EQ(middleOf("frame0.png"), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(middleOf("frame1.png"), (Rgba{204, 204, 204, 255}));
}

TEST_F(Animating, KeepsThousandsOfColoursCloseOnAverage) {
    scratch.write("res/ramp.frag",
                  "uniform float u_time; uniform vec2 u_resolution;\n"
                  "void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time * 0.4, "
                  "1.0); }\n");
    for (const char* output : {"a.gif", "true%d.png"})
        scratch.matc({"preview", "res/ramp.frag", "--size", "128", "--frames", "2", "--fps", "1",
                      "-o", output});
    unpack("a.gif");
    const Image actual = readImage(scratch.path("frame1.png"));
    const Image wanted = readImage(scratch.path("true1.png"));
    // 127 colours for a square of 256 levels are 23 levels apart. Without dithering, the mean of
    // 4 by 4 pixels, which span 8 levels, errs by about 4.
    std::vector<int> sums(std::size_t{32} * 32 * 2);
    for (int at = 0; at < 128 * 128 * 2; ++at) {
        const int x = at / 2 % 128;
        const int y = at / 2 / 128;
        sums[(y / 4 * 32 + x / 4) * 2 + at % 2] +=
            pixelAt(actual, x, y)[at % 2] - pixelAt(wanted, x, y)[at % 2];
    }
    double error = 0;
    for (const int sum : sums) error += std::abs(sum) / 16.0 / static_cast<double>(sums.size());
    EXPECT_LT(error, 3);
    EXPECT_EQ(middleOf("frame1.png")[2], 204);
}

TEST_F(Animating, RefusesWhatCannotBeAnimated) {
    const auto with = [&](const std::string& option, const std::string& value) {
        return preview({"res/red.material", "-o", "a.gif", option, value});
    };
    EXPECT_THAT(with("--sweep", "u_tnit=0..1"), ExitsWith(2, "did you mean 'u_tint'"));
    EXPECT_THAT(with("--sweep", "u_tint=0..1"), ExitsWith(2, "vec4"));
    EXPECT_THAT(with("--sweep", "u_tint"), ExitsWith(2, "NAME=FROM..TO"));
    EXPECT_THAT(with("--fps", "60"), ExitsWith(2, "50 frames a second"));
    EXPECT_THAT(preview({"res", "-o", "a.gif"}), ExitsWith(2, "one material"));
    EXPECT_THAT(preview({"res/red.material", "--sweep", "u_tint=0..1", "-o", "a.png"}),
                ExitsWith(2, "requires --frames"));
    EXPECT_FALSE(exists("a.gif"));
}

}  // namespace
}  // namespace matc::test
