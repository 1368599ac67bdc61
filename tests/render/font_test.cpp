// Reading fonts, and choosing and placing glyphs.
#include <gmock/gmock.h>

#include <random>

#include "fonts.h"
#include "support/fixtures.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Typesetting : public Fonts {
protected:
    text::Typesetter typesetterOf(const std::vector<std::string>& paths) {
        std::vector<text::FacePtr> faces;
        faces.reserve(paths.size());
        for (const std::string& path : paths) faces.push_back(text::loadFace(assets, path).value());
        return text::Typesetter{faces};
    }

    std::vector<std::uint32_t> glyphsOf(const std::string& text) {
        std::vector<std::uint32_t> ids;
        for (const text::ShapedGlyph& glyph : dejaVu.layOut(text, {}).glyphs)
            ids.push_back(glyph.id);
        return ids;
    }

    /// The characters from left to right, by their places in the text.
    std::vector<std::uint32_t> orderOf(const std::string& text) {
        std::vector<std::uint32_t> order;
        for (const text::ShapedGlyph& glyph : dejaVu.layOut(text, {}).glyphs)
            order.push_back(glyph.character);
        return order;
    }

    /// How many glyphs each line has.
    std::vector<std::size_t> linesOf(const std::string& text, float width) {
        std::vector<std::size_t> counts;
        for (std::size_t before = 0; const auto& line : blocks.layOut(text, {.width = width}).lines)
            counts.push_back(line.end - std::exchange(before, line.end));
        return counts;
    }

    std::string faultOf(const std::string& bytes, const std::string& suffix = "") {
        files->write("bad.font", bytes);
        const Checked<Font> font = loadFont(renderer, assets, "bad.font" + suffix);
        EXPECT_FALSE(font);
        EXPECT_EQ(font.diagnostics().size(), 1U);
        return describe(font.diagnostics());
    }

    Image sampleOf(const std::string& bytes) {
        files->write("other.fnt", bytes);
        Scene scene;
        addText(scene, fontOf("other.fnt"), "ab a", {0, 12});
        return pictureOf(scene, {24, 12});
    }

    std::string dejaVuBytes = files->read(MATC_FONT_FILE, text::kMaxFontBytes).value();
    text::Typesetter dejaVu = typesetterOf({MATC_FONT_FILE});
    text::Typesetter blocks = typesetterOf({"blocks.fnt"});
};

TEST_F(Typesetting, MeasuresByTheFontsTables) {
    const Font font = fontOf(MATC_FONT_FILE);
    EXPECT_EQ(font.measure("2024", {.size = kDejaVuEm}), glm::vec2(4 * 1303, kDejaVuLine));
    EXPECT_EQ(font.measure("AV", {.size = kDejaVuEm}).x, 2 * 1401 - 131);
    EXPECT_EQ(font.measure("1\r\n12\n", {.size = kDejaVuEm, .lineSpacing = 2}),
              glm::vec2(2 * 1303, 5 * kDejaVuLine));
    EXPECT_EQ(font.measure(""), glm::vec2(0, kDejaVuLine * 16 / kDejaVuEm));
    EXPECT_EQ(font.measure("\xEF\xBB\xBF\t1\x07"), font.measure("    1"));
    EXPECT_EQ(fontOf("blocks.fnt").measure("ab a", {.size = 20}),
              glm::vec2(2 * (5 + 4 + 3 + 6), 24));
}

TEST_F(Typesetting, ShapesLigaturesMarksAndArabic) {
    EXPECT_EQ(glyphsOf("fi"), glyphsOf("\uFB01"));
    EXPECT_EQ(glyphsOf("e\u0301"), glyphsOf("\u00E9"));
    // Three times beh: from the left, its final, medial and initial forms.
    EXPECT_THAT(glyphsOf("\u0628\u0628\u0628"),
                ElementsAre(glyphsOf("\uFE90")[0], glyphsOf("\uFE92")[0], glyphsOf("\uFE91")[0]));
}

TEST_F(Typesetting, OrdersTextOfBothDirections) {
    EXPECT_THAT(orderOf("a \u05D0\u05D1 c"), ElementsAre(0, 1, 3, 2, 4, 5));
    EXPECT_THAT(orderOf("\u05D0 1.5 ab!"), ElementsAre(8, 6, 7, 5, 2, 3, 4, 1, 0));
    EXPECT_THAT(orderOf("\u05D0 a(b)"), ElementsAre(2, 3, 4, 5, 1, 0));
    EXPECT_THAT(orderOf("a \u05D0 12"), ElementsAre(0, 1, 4, 5, 3, 2));
}

TEST_F(Typesetting, GivesTheSameForAsciiOnceItKnowsThePairs) {
    std::mt19937 random(1);
    constexpr std::string_view kOften = "AVTYoye.,fil 17";
    for (int round = 0; round < 600; ++round) {
        std::string text;
        for (int i = 0; i < 6; ++i)
            text += random() % 3 == 0 ? static_cast<char>(' ' + random() % 95)
                                      : kOften[random() % kOften.size()];
        // What is not ASCII always goes through HarfBuzz, which drops this.
        const text::Layout whole = dejaVu.layOut(text + "\u200B", {});
        const text::Layout& quick = dejaVu.layOut(text, {});
        ASSERT_TRUE(std::ranges::equal(quick.glyphs, whole.glyphs,
                                       [](const auto& a, const auto& b) {
                                           return a.id == b.id && a.advance == b.advance &&
                                                  a.offset == b.offset;
                                       }))
            << text;
    }
}

TEST_F(Typesetting, WrapsAtSpacesAndCutsWhatHasNone) {
    EXPECT_THAT(linesOf("aa aa aa", 27), ElementsAre(5, 2));
    EXPECT_THAT(linesOf("aa aa aa", 26), ElementsAre(2, 2, 2));
    EXPECT_THAT(linesOf("aa    aa  ", 13), ElementsAre(2, 2));
    EXPECT_THAT(linesOf("b aaaaa", 13), ElementsAre(1, 2, 2, 1));
    EXPECT_THAT(linesOf("aa\n\na", 1), ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(linesOf("a a\u00A0a", 16), ElementsAre(1, 3));
}

TEST_F(Typesetting, KeepsJapanesePunctuationWithItsWord) {
    EXPECT_THAT(linesOf("水火木水火", 30), ElementsAre(3, 2));
    EXPECT_THAT(linesOf("水火木。火", 30), ElementsAre(2, 3));
    EXPECT_THAT(linesOf("水火「木」", 30), ElementsAre(2, 3));
    EXPECT_THAT(linesOf("水火木ょ", 30), ElementsAre(2, 2));
    EXPECT_THAT(linesOf("水火aaa", 30), ElementsAre(2, 3));
}

TEST_F(Typesetting, AlignsWithinTheWidthOrTheWidestLine) {
    const auto startOf = [&](const TextStyle& style) {
        return blocks.layOut("aaa\na", style).lines[1].start;
    };
    EXPECT_EQ(startOf({}), glm::vec2(0, 12 + 9));
    EXPECT_FLOAT_EQ(startOf({.align = TextAlign::Center}).x, 6);
    EXPECT_FLOAT_EQ(startOf({.width = 40, .align = TextAlign::Right}).x, 34);
}

TEST_F(Typesetting, TakesEachCharacterFromTheFirstFontThatHasIt) {
    const Font font = fontOf(MATC_FONT_FILE, {.fallbacks = {"blocks.fnt"}});
    EXPECT_EQ(font.measure("1水a", {.size = kDejaVuEm}).x, 1303 + kDejaVuEm + 1255);
    EXPECT_EQ(describe(renderer.takeDiagnostics()), "");
}

TEST_F(Typesetting, WarnsOnceOfAMissingGlyphAndOfBadBytes) {
    const Font font = fontOf(MATC_FONT_FILE);
    for (int round = 0; round < 2; ++round) {
        EXPECT_GT(font.measure("水火\n水").x, 0);
        EXPECT_EQ(font.measure("\xFFx\xE6\xB0"), font.measure("\uFFFDx\uFFFD"));
        const Diagnostics warnings = renderer.takeDiagnostics();
        ASSERT_EQ(warnings.size(), round == 0 ? 2U : 0U);
        if (round == 0) {
            EXPECT_THAT(describe(warnings),
                        testing::AllOf(HasSubstr("for '水' (U+6C34), '火' (U+706B) ["),
                                       HasSubstr("not UTF-8")));
        }
    }
}

TEST_F(Typesetting, TakesAnyBytes) {
    constexpr std::array kPieces{"a",        " ",      "\n",     "\r", "\u05D0", "\u0628",
                                 "\u0301",   "水",     "(",      ")",  "1",      "\xFF",
                                 "\xF0\x9F", "\u200D", "\u200F", "-",  "。"};
    std::mt19937 random(2);
    text::Typesetter both = typesetterOf({"blocks.fnt", MATC_FONT_FILE});
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (int i = 0; i < 12; ++i) text += kPieces[random() % kPieces.size()];
        const text::Layout& layout = both.layOut(text, {.width = 25});
        ASSERT_EQ(layout.lines.back().end, layout.glyphs.size());
        // A letter may be wider at the end of a line than it was where it joined the next.
        for (const auto& line : layout.lines) ASSERT_LT(line.width, 25 + layout.em) << text;
    }
}

TEST_F(Typesetting, ReadsOneFontOfACollection) {
    constexpr std::size_t kHeader = 16;
    std::string bytes = std::string{"ttcf\0\1\0\0\0\0\0\1\0\0\0\x10", kHeader} + dejaVuBytes;
    for (std::size_t table = 0; table < static_cast<std::size_t>(dejaVuBytes[5]); ++table) {
        // Adds the header to the table's big-endian offset.
        for (std::size_t at = kHeader + 12 + 16 * table + 11, carry = kHeader; carry != 0; --at) {
            carry += static_cast<unsigned char>(bytes[at]);
            bytes[at] = static_cast<char>(carry % 256);
            carry /= 256;
        }
    }
    files->write("fonts.ttc", bytes);
    EXPECT_EQ(fontOf("fonts.ttc#0").measure("1", {.size = kDejaVuEm}).x, 1303);
    EXPECT_THAT(faultOf(bytes, "#1"), HasSubstr("numbered from 0 to 0"));
}

TEST_F(Typesetting, ReadsEveryFormOfBmFontAlike) {
    const Image expected = sampleOf(kBlocks);
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : std::string_view{kBlocks})
        windows += c == '\n' ? std::string{"\r\n"} : std::string{c};
    EXPECT_EQ(sampleOf(windows), expected);
    EXPECT_EQ(
        sampleOf(R"(<?xml version="1.0"?><font><info size="10"/><common lineHeight="12" base="9"/>
        <pages><page id="0" file="C:\art\RED PAGE.png"/><page id="1" file="green.png"/></pages><chars>
        <char id="97" x="1" y="1" width="4" height="6" xoffset="1" yoffset="3" xadvance="6"/>
        <char id="98" x="2" width="2" height="4" yoffset="5" xadvance="4" page="1"/>
        <char id="32" xadvance="3"/></chars>
        <kernings><kerning first="97" second="98" amount="-1"/></kernings></font>)"),
        expected);

    const auto shorts = [](std::initializer_list<int> numbers) {
        std::string bytes;
        for (const int number : numbers)
            bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
        return bytes;
    };
    const auto block = [&](char type, const std::string& body) {
        return type + shorts({static_cast<int>(body.size()), 0}) + body;
    };
    const std::string binary =
        "BMF\3" + block(1, shorts({-10, 0, 100, 0, 0, 0, 0, 0})) +
        block(2, shorts({12, 9, 8, 8, 2, 0, 0, 0})) + block(3, {"red page.png\0green.png\0", 23}) +
        block(4, shorts({97, 0, 1, 1, 4,      6,  1, 3, 6, 0x0F00, 98, 0, 2, 0, 2,
                         4,  0, 5, 4, 0x0F01, 32, 0, 0, 0, 0,      0,  0, 0, 3, 0x0F00})) +
        block(5, shorts({97, 0, 98, 0, -1}));
    EXPECT_EQ(sampleOf(binary), expected);
    EXPECT_THAT(faultOf(binary.substr(0, binary.size() - 1)), HasSubstr("cut short"));
}

TEST_F(Typesetting, TakesCoverageFromAPackedOrAnOpaquePage) {
    files->write("texel.png", encodePng({1, 1, {100, 200, 0, 255}}));
    const auto greyOf = [&](const std::string& packed, const std::string& channel) {
        return pixelAt(sampleOf("common lineHeight=12 base=9 packed=" + packed +
                                "\npage id=0 file=texel.png\nchar id=98\nchar id=97 width=1 "
                                "height=1 xadvance=9 chnl=" +
                                channel),
                       0, 0);
    };
    EXPECT_EQ(greyOf("0", "15"), (Rgba{100, 100, 100, 255}));
    EXPECT_EQ(greyOf("1", "2"), (Rgba{200, 200, 200, 255}));
}

TEST_F(Typesetting, PremultipliesAColouredGlyphOfAPackedPage) {
    files->write("icon.png", encodePng({1, 1, {255, 0, 0, 51}}));
    files->write(
        "icon.fnt",
        "common lineHeight=1 packed=1\npage file=icon.png\nchar id=97 width=1 height=1 chnl=15");
    const text::FacePtr face = text::loadFace(assets, "icon.fnt").value();
    const std::uint32_t glyph = text::Typesetter{{face}}.layOut("a", {}).glyphs.at(0).id;
    EXPECT_THAT(face->draw(glyph, {}).image.pixels, ElementsAre(51, 0, 0, 51));
}

TEST_F(Typesetting, FindsTheBaselineOfAFontWhoseBaseIsHierosConstant) {
    const auto baselineWith = [&](const std::string& base) {
        files->write("old.fnt", "common lineHeight=16 base=" + base +
                                    "\npage file=green.png\nchar id=72 width=4 height=8 yoffset=3");
        return typesetterOf({"old.fnt"}).layOut("H", {}).lines.at(0).start.y;
    };
    EXPECT_EQ(baselineWith("26"), 3 + 8);
    EXPECT_EQ(baselineWith("12"), 12);
}

TEST_F(Typesetting, SaysWhyAFontIsBad) {
    const std::string start = "common lineHeight=9\npage id=0 file=green.png\n";
    EXPECT_THAT(faultOf(""), HasSubstr("empty"));
    EXPECT_THAT(faultOf("wOF2 and so on"), HasSubstr("WOFF"));
    EXPECT_THAT(faultOf("some words"), HasSubstr("not a TrueType, OpenType or BMFont file"));
    EXPECT_THAT(faultOf(dejaVuBytes.substr(0, 5000)), HasSubstr("cut short"));
    EXPECT_THAT(faultOf(start), HasSubstr("no characters"));
    EXPECT_THAT(faultOf(start + "char id=1 x=7 width=2 height=1"),
                HasSubstr("outside 'green.png', which is 8x8"));
    EXPECT_THAT(faultOf(start + "char id=1 width=1 height=1 page=3"), HasSubstr("page 3"));
    EXPECT_THAT(faultOf(start + "char id=x"), HasSubstr("the 'id' of a 'char' is 'x'"));
    EXPECT_THAT(faultOf(start + "page id=1 file=gone.png\nchar id=1"), HasSubstr("'gone.png'"));
    EXPECT_THAT(faultOf("<font><info"), HasSubstr("XML"));
    EXPECT_THAT(faultOf("<?xml version='1.0'?><plist/>"), HasSubstr("not a TrueType"));
    EXPECT_THAT(loadFont(renderer, assets, "Arial").diagnostics().at(0).help, HasSubstr("file"));
    EXPECT_FALSE(loadFont(renderer, assets, "blocks.fnt", {.fallbacks = {"gone.ttf"}}));
    EXPECT_FALSE(loadFont(renderer, assets, "blocks.fnt", {.distanceField = true}));
}

}  // namespace
}  // namespace matc::test
