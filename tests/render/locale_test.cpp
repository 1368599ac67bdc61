#include <clocale>
#include <locale>

#include "matc/render/sprite_sheet.h"
#include "render/render_test.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

struct DecimalComma : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
};

/// An application in Turkish, which has a decimal comma, and where the capital of i is not I.
class TurkishHost : public RenderTest {
protected:
    void SetUp() override {
#ifdef __linux__
        const char* turkish = "tr";
        const RunResult made =
            scratch_.run({"localedef", "-i", "tr_TR", "-f", "ISO-8859-9", scratch_.path("tr")});
        ASSERT_EQ(made.exitCode, 0) << made.err;
        setVariable("LOCPATH", scratch_.path());
#else
        const char* turkish = onWindows() ? "Turkish_Turkey.1254" : "tr_TR.ISO8859-9";
#endif
        // Not std::locale("tr"), for which glibc leaks a copy of LOCPATH.
        std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
        std::setlocale(LC_ALL, turkish);
        ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    }

    void TearDown() override {
        std::locale::global(std::locale::classic());
        setVariable("LOCPATH", "");
    }

private:
    Scratch scratch_;
};

TEST_F(TurkishHost, ReadsNumbersAndWordsOfMaterialsAsAnyOtherDoes) {
    const LoadedMaterial material =
        materialWith({.color = "vec4(u_pair, BLUE, 1.0)",
                      .declarations = "uniform vec2 u_pair;",
                      .keys = "u_pair = 0.2, 0.4\ndefines = BLUE 0.6\nrenderState {\nblendDst = "
                              "one_minus_src_alpha\n}"});
    addCover(scene, {0, 0, 8, 8}, {.material = material});
    EXPECT_THAT(middle(), isNear({51, 102, 153, 255}));
}

TEST_F(TurkishHost, ReadsNumbersOfSpriteSheetsAsAnyOtherDoes) {
    const Assets sheets = assetsOf({
        {"a.plist", R"(<plist><dict><key>frames</key><dict><key>a</key><dict>
            <key>frame</key><string>{{0.5,0},{2,2}}</string><key>offset</key><string>{0,0}</string>
            <key>sourceSize</key><string>{2,2}</string></dict></dict></dict></plist>)"},
        {"a.json", R"({"frames": {"a": {"frame": {"x": 0.5, "y": 0, "w": 2, "h": 2}}}})"},
        {"a.png", ""},
    });
    for (const char* name : {"a.plist", "a.json"}) {
        EXPECT_EQ(loadSpriteSheet(sheets, name).value().sprites.at("a").frame.rect,
                  (Rect{0.5f, 0, 2, 2}));
    }
}

}  // namespace
}  // namespace matc::test
