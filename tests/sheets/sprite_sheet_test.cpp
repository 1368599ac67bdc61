#include "matc/render/sprite_sheet.h"

#include <gtest/gtest.h>

#include "support/fixtures.h"

namespace matc::test {
namespace {

Checked<SpriteSheet> sheetOf(const std::string& text) {
    const FileMap files{{"art/hero.sheet", text}, {"art/hero.png", ""}, {"art/packed.png", ""}};
    return loadSpriteSheet(assetsOf(files), "art/hero.sheet");
}

std::string plistOf(const std::string& frame, const std::string& metadata = "") {
    return R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple Computer//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">
<plist version="1.0"><dict><key>frames</key><dict><!-- packed -->
<key>run &amp; jump.png</key><dict>
)" + frame +
           "</dict></dict>\n<key>metadata</key><dict>" + metadata + "</dict></dict></plist>";
}

std::string plistText(const std::string& key, const std::string& text) {
    return "<key>" + key + "</key><string>" + text + "</string>\n";
}

// A picture of 20x16, trimmed to the 12x8 that start 7 from its left and 6 from its top.
constexpr SpriteFrame kTrimmedFrame{.rect = Rect{18, 2, 12, 8},
                                    .rotated = true,
                                    .untrimmedSize = glm::vec2{20, 16},
                                    .offset = {3, -2}};
constexpr const char* kJsonFrame = R"("frame": {"x": 18, "y": 2, "w": 12, "h": 8}, "rotated": true,
    "spriteSourceSize": {"x": 7, "y": 6, "w": 12, "h": 8}, "sourceSize": {"w": 20, "h": 16})";

std::string format3Frame() {
    return plistText("textureRect", "{{18,2},{12,8}}") + plistText("spriteSize", "{12,8}") +
           plistText("spriteOffset", "{3,-2}") + plistText("spriteSourceSize", "{20,16}") +
           "<key>textureRotated</key><true/>";
}

SpriteFrame onlyFrameOf(const std::string& text) {
    return sheetOf(text).value().sprites.at("run & jump.png").frame;
}

TEST(SpriteSheets, EveryFormatGivesTheSameFrame) {
    EXPECT_EQ(onlyFrameOf(plistOf(format3Frame())), kTrimmedFrame);
    EXPECT_EQ(onlyFrameOf("\xEF\xBB\xBF" + plistOf(plistText("frame", "{{18, 2}, {12, 8}}") +
                                                   plistText("offset", "{3, -2}") +
                                                   plistText("sourceSize", "{20, 16}") +
                                                   "<key>rotated</key><true/>")),
              kTrimmedFrame);
    EXPECT_EQ(onlyFrameOf(std::string("\xEF\xBB\xBF") + R"({"frames": {"run & jump.png": {)" +
                          kJsonFrame + "}}}"),
              kTrimmedFrame);
    EXPECT_EQ(onlyFrameOf(std::string(R"({"frames": [{"filename": "run & jump.png",)") +
                          kJsonFrame + "}]}"),
              kTrimmedFrame);

    SpriteFrame upright = kTrimmedFrame;
    upright.rotated = false;
    EXPECT_EQ(
        onlyFrameOf(plistOf(R"(<key>x</key><integer>18</integer><key>y</key><integer>2</integer>
        <key>width</key><integer>12</integer><key>height</key><integer>8</integer>
        <key>offsetX</key><real>3</real><key>offsetY</key><real>-2.0</real>
        <key>originalWidth</key><integer>20</integer><key>originalHeight</key><integer>16</integer>)")),
        upright);
}

TEST(SpriteSheets, TheImageIsBesideTheSheet) {
    EXPECT_EQ(sheetOf(plistOf(format3Frame()))->image, "art/hero.png");
    EXPECT_EQ(sheetOf(R"({"frames": {}, "meta": {"image": "packed.png"}})")->image,
              "art/packed.png");
    const auto named = sheetOf(plistOf(format3Frame(), plistText("textureFileName", "packed.png") +
                                                           "<key>premultiplyAlpha</key><true/>"));
    EXPECT_EQ(named->image, "art/packed.png");
    EXPECT_TRUE(named->premultiplied);
    EXPECT_EQ(rulesAndLines(
                  sheetOf("{\"frames\": {},\n\"meta\": {\"image\": \"gone.png\"}}").diagnostics()),
              std::vector<std::string>{"missing-file:2"});
}

TEST(SpriteSheets, PolygonsPivotsAndAliases) {
    const auto plist =
        sheetOf(plistOf(format3Frame() + plistText("vertices", "7 6 19 6 7 14") +
                            plistText("verticesUV", "26 2 26 14 18 2") +
                            plistText("triangles", "0 2 1") + plistText("anchor", "{0.5,0.25}") +
                            "<key>aliases</key><array><string>a</string></array>",
                        plistText("size", "{32,16}")));
    const auto json = sheetOf(std::string(R"({"frames": {"a": {)") + kJsonFrame + R"(,
        "vertices": [[7, 6], [19, 6], [7, 14]], "verticesUV": [[26, 2], [26, 14], [18, 2]],
        "triangles": [[0, 2, 1]], "pivot": {"x": 0.5, "y": 0.75}}}, "meta": {"size": {"w": 32, "h": 16}}})");
    for (const PackedSprite& sprite : {plist->sprites.at("a"), json->sprites.at("a")}) {
        EXPECT_EQ(sprite.anchor, glm::vec2(0.5, 0.25));
        EXPECT_EQ(sprite.triangles.indices, (std::vector<std::uint32_t>{0, 2, 1}));
        EXPECT_EQ(sprite.triangles.vertices.at(1).position, glm::vec3(19, 10, 0));
        EXPECT_EQ(sprite.triangles.vertices.at(1).uv, glm::vec2(26.0 / 32, 14.0 / 16));
    }
}

TEST(SpriteSheets, AMistakeIsAnErrorAtItsLine) {
    const std::vector<std::pair<std::string, int>> cases{
        {"hero.png\nsize: 4, 4", 1},
        {"<plist>\n<dict>\n</plist>", 3},
        {"<plist><dict/></plist>", 1},
        {plistOf(plistText("frame", "{{1,2},{3}}")), 5},
        {plistOf(plistText("frame", "{{1,2},{3,wide}}")), 5},
        {plistOf(plistText("frame", "{{1,2},{3,-4}}")), 4},
        {plistOf(format3Frame() + plistText("triangles", "0 1 2")), 4},
        {"{\n\"frames\": {,\n}", 2},
        {"{\"frames\": {\n\"a\": {\"frame\": {\"x\": 1}}}}", 2},
        {"{\"frames\": [1]}", 1},
        {"{\"frames\": " + std::string(100'000, '[') + std::string(100'000, ']') + "}", 1},
    };
    for (const auto& [text, line] : cases) {
        EXPECT_EQ(rulesAndLines(sheetOf(text).diagnostics()),
                  std::vector{"invalid-sprite-sheet:" + std::to_string(line)})
            << text.substr(0, 400);
    }
}

TEST(SpriteSheets, NoPartOfAFilePassesForTheWhole) {
    for (const std::string& whole :
         {plistOf(format3Frame()), std::string(R"({"frames": {"a": {)") + kJsonFrame + "}}}"}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            ASSERT_FALSE(sheetOf(whole.substr(0, size))) << size;
        }
    }
}

}  // namespace
}  // namespace matc::test
