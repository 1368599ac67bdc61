#include "preview_fixture.h"
#include "support/places.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

class AsPhone : public PreviewFixture {
protected:
    /// The middles of the desktop's picture and of the phone's.
    std::array<Rgba, 2> halvesOf(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--as-phone", "-o", "out.png"});
        last = preview(std::move(arguments));
        const Image image = readImage(scratch.path("out.png"));
        EXPECT_EQ(image.width, 2 * image.height);
        return {pixelAt(image, 20, 20), pixelAt(image, 60, 20)};
    }

    static Image green(int side) {
        Image image{side, side};
        for (int i = 0; i < side * side; ++i)
            image.pixels.insert(image.pixels.end(), {0, 255, 0, 255});
        return image;
    }

    static constexpr Rgba kUnlit{0, 0, 0, 255};
    RunResult last;
};

TEST_F(AsPhone, LosesTheFractionOfALateClockOrSaysThatItCannot) {
    // The shader names no precision, and cocos2d-x 3 gives it mediump on iOS.
    scratch.write("cocos/matc.yaml", "target: cocos3\n");
    scratch.write(
        "cocos/clock.fsh",
        "void main() { gl_FragColor = vec4(fract(CC_Time.y) * 0.8 + 0.2, 0.0, 0.0, 1.0); }");
    for (const char* api : {"gl", "gles"}) {
        const auto [desktop, phone] =
            halvesOf({"cocos/clock.fsh", "--time", "5000.5", "--api", api});
        EXPECT_EQ(desktop[0], 153) << api;
        const bool warns = last.err.find("computes mediump in 32 bits") != std::string::npos;
        EXPECT_EQ(phone[0], warns ? 153 : 51) << api;
    }
}

TEST_F(AsPhone, HasTheEnginesMacrosAndRefusesWhatAPhoneDoes) {
    scratch.write("res/flat.frag",
                  "#ifdef OPENGL_ES\nprecision mediump float;\n#define C "
                  "u_tint.bgra\n#else\n#define C u_tint\n#endif\n"
                  "uniform vec4 u_tint; void main() { gl_FragColor = C; }\n");
    EXPECT_EQ(halvesOf({"res/red.material"}), (std::array{kRed, kBlue}));
    scratch.write("res/flat.frag",
                  "uniform vec4 u_tint; void main() { gl_FragColor = u_tint * 2; }\n");
    EXPECT_EQ(halvesOf({"res/red.material"}), (std::array{kRed, kUnlit}));
    EXPECT_THAT(last, ExitsWith(1, "a phone does not compile this"));
}

TEST_F(AsPhone, SamplesBlackWhereOpenGlEs2Does) {
    scratch.write("res/odd.png", encodePng(green(3)));
    scratch.write("res/even.png", encodePng(green(4)));
    scratch.write(
        "res/flat.frag",
        "uniform sampler2D u_map; void main() { gl_FragColor = texture2D(u_map, vec2(0.5)); }");
    const std::string clamp = "wrapS = CLAMP\nwrapT = CLAMP\n";
    const std::array<std::array<std::string, 2>, 6> cases{{
        {"path = res/odd.png\n" + clamp, ""},
        {"path = res/even.png\nmipmap = true\n", ""},
        {"path = res/odd.png\n", "can repeat only"},
        {"path = res/odd.png\nwrapS = CLAMP\n", "can repeat only"},
        {"path = res/odd.png\nmipmap = true\n" + clamp, "can mipmap only"},
        {"path = res/even.png\nminFilter = LINEAR_MIPMAP_LINEAR\n", "it has none"},
    }};
    for (const auto& [keys, reason] : cases) {
        scratch.write("res/m.material",
                      material("m", technique("", "sampler u_map\n{\n" + keys + "}")));
        EXPECT_EQ(halvesOf({"res/m.material"}),
                  (std::array{kGreen, reason.empty() ? kGreen : kUnlit}))
            << keys;
        EXPECT_THAT(last.err, HasSubstr(reason));
    }
}

TEST_F(AsPhone, LeavesTheStockMaterialsAsTheyAre) {
    ASSERT_THAT(preview({sourcePath("materials"), "--as-phone", "-o", "all/"}), ExitsWith(0, ""));
    int pictures = 0;
    for (const auto& file : std::filesystem::directory_iterator(scratch.path("all"))) {
        const Image both = readImage(file.path().string());
        std::array<Image, 2> halves{Image{40, 40}, Image{40, 40}};
        for (std::size_t i = 0; i < both.pixels.size(); ++i)
            halves[i / 160 % 2].pixels.push_back(both.pixels[i]);
        EXPECT_TRUE(looksLike(halves[1], halves[0])) << file.path();
        ++pictures;
    }
    EXPECT_GE(pictures, 20);
}

TEST_F(AsPhone, IsNotWhatTheApiAloneAsksFor) {
    scratch.write("res/flat.frag",
                  "#if defined(GL_ES) && !defined(OPENGL_ES)\n#define C u_tint.bgra * "
                  "1\n#else\n#define C u_tint\n#endif\n"
                  "uniform vec4 u_tint; void main() { gl_FragColor = C; }\n");
    EXPECT_THAT(preview({"res/red.material", "--api", "gles", "-o", "es.png"}), ExitsWith(0, ""));
    EXPECT_EQ(middleOf("es.png"), kBlue);
}

}  // namespace
}  // namespace matc::test
