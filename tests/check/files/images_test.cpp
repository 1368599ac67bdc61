#include <gmock/gmock.h>

#include "test_project.h"

namespace matc::test {
namespace {

using testing::HasSubstr;
using enum Dialect;

std::string onePkmBlock() {
    return std::string("PKM 10\0\0\0\4\0\4\0\4\0\4", 16) + std::string(8, '\0');
}

TEST(FileImages, AnUnreadableImageIsReportedAtItsFirstUse) {
    TestProject game(Cocos3);
    const std::string text =
        game.material({.shader = game.sampler("") + game.sampler("", "u_other")});
    const std::string whole = pngOf(64, 64);
    game.files["wall.png"] = whole.substr(0, whole.size() / 2);
    EXPECT_EQ(game.said(text), Said{"bad-image: wall.png"});
    game.files["wall.png"] = "version https://git-lfs.github.com/spec/v1\n";
    EXPECT_THAT(game.wording(text), HasSubstr("git lfs pull"));
}

TEST(FileImages, GamePlayGoesByTheExtension) {
    for (const Dialect target : {GamePlay, Cocos3}) {
        TestProject game(target);
        game.files["wall.jpg"] = pngOf(2, 2);
        game.files["wall.pkm"] = onePkmBlock();
        for (const std::string name : {"wall.jpg", "wall.pkm"}) {
            EXPECT_EQ(game.saidOf({.shader = game.sampler("path = " + name)}),
                      target == GamePlay ? Said{"image-format: " + name} : Said{});
        }
    }
}

TEST(FileImages, PowersOfTwoAreNeededAsEachEngineNeedsThem) {
    const auto faults = [](Dialect target, const std::string& lines) {
        TestProject game(target);
        game.files["wall.png"] = pngOf(4, 3);
        return game.saidOf({.shader = game.sampler(lines)});
    };
    EXPECT_EQ(faults(Cocos3, ""), Said{});
    EXPECT_EQ(faults(Cocos3, "wrapS = REPEAT"), Said{});
    EXPECT_EQ(faults(Cocos3, "wrapT = REPEAT"), Said{"image-size: REPEAT"});
    EXPECT_EQ(faults(Cocos4, "wrapS = REPEAT"), Said{"image-size: REPEAT"});
    EXPECT_EQ(faults(Cocos4, "mipmap = true"), Said{"image-size: true"});
    EXPECT_EQ(faults(GamePlay, "wrapT = REPEAT"), Said{});
    EXPECT_EQ(faults(Native, "wrapT = REPEAT\nmipmap = true"), Said{});
}

TEST(FileImages, AMipmapFilterNeedsMipmapsFromSomeSampler) {
    const TestProject game(GamePlay);
    const std::string filter = "minFilter = LINEAR_MIPMAP_LINEAR\n";
    const std::string text = game.material({.shader = game.sampler(filter)});
    EXPECT_THAT(game.wording(text), HasSubstr("draws the image black"));
    EXPECT_EQ(game.said(text + game.material({.shader = game.sampler(filter + "mipmap = true")},
                                             "material b")),
              Said{});
    const TestProject native(Native);
    EXPECT_EQ(native.saidOf({.shader = native.sampler(filter)}), Said{});
}

TEST(FileImages, MipmapsThatNothingReadsAreWaste) {
    const TestProject cocos3(Cocos3);
    EXPECT_EQ(cocos3.saidOf({.shader = cocos3.sampler("mipmap = true")}), Said{});
    EXPECT_EQ(cocos3.saidOf({.shader = cocos3.sampler("mipmap = true\nminFilter = LINEAR")}),
              Said{"unused-mipmaps: LINEAR"});
    const TestProject cocos4(Cocos4);
    EXPECT_EQ(cocos4.saidOf({.shader = cocos4.sampler("mipmap = true")}),
              Said{"unused-mipmaps: true"});
}

TEST(FileImages, SamplersOfOneImageShareTheirSettings) {
    for (const Dialect target : {GamePlay, Cocos3, Native}) {
        const TestProject game(target);
        const std::string first = game.sampler("");
        const std::string second = game.sampler("magFilter = NEAREST", "u_other");
        const Said shared{"shared-texture: NEAREST"};
        EXPECT_EQ(game.saidOf({.shader = first + second}), target == Native ? Said{} : shared);
        EXPECT_EQ(game.said(game.material({.shader = first}) +
                            game.material({.shader = second}, "material b")),
                  target == Cocos3 ? shared : Said{});
    }
}

TEST(FileImages, ATranslucentPngIsNotMultipliedByAlphaTwice) {
    const auto faults = [](Dialect target, std::uint8_t alpha, const std::string& state) {
        TestProject game(target);
        game.files["wall.png"] = pngOf(4, 4, alpha);
        return game.saidOf({.pass = block("renderState", state), .shader = game.sampler("")});
    };
    const std::string straight =
        "blend = true\nblendSrc = SRC_ALPHA\nblendDst = ONE_MINUS_SRC_ALPHA";
    EXPECT_EQ(faults(Cocos4, 128, straight), Said{"double-alpha: SRC_ALPHA"});
    EXPECT_EQ(faults(Cocos3, 128, ""), Said{"double-alpha: wall.png"});
    EXPECT_EQ(faults(Cocos4, 128, ""), Said{});
    EXPECT_EQ(faults(Cocos3, 255, straight), Said{});
    EXPECT_EQ(faults(Cocos3, 128, "blendSrc = ONE\nblendDst = ONE_MINUS_SRC_ALPHA"), Said{});
    EXPECT_EQ(faults(GamePlay, 128, straight), Said{});
}

TEST(ImageOnPhone, OfAnOddSizeIsNeitherRepeatedNorMipmapped) {
    const auto saidOf = [](Dialect engine, bool mobile, const std::string& lines) {
        TestProject game(engine);
        game.options.mobile = mobile;
        game.files["odd.png"] = pngOf(4, 3);
        Said said = game.saidOf({.shader = game.sampler("path = odd.png\n" + lines)});
        std::erase_if(said, [](const std::string& one) { return one.starts_with("mobile-glsl"); });
        return said;
    };
    const Said black{"phone-texture: sampler u_image"};
    const std::string clamped = "wrapS = CLAMP\nwrapT = CLAMP\n";
    EXPECT_EQ(saidOf(Dialect::GamePlay, true, "wrapS = REPEAT"), black);
    EXPECT_EQ(saidOf(Dialect::GamePlay, false, "wrapS = REPEAT"), Said{});
    EXPECT_EQ(saidOf(Dialect::GamePlay, true, clamped), Said{});
    EXPECT_EQ(saidOf(Dialect::GamePlay, true,
                     clamped + "mipmap = true\nminFilter = LINEAR_MIPMAP_LINEAR"),
              black);
    // Its width is a power of two, so the engine does not assert.
    EXPECT_EQ(saidOf(Dialect::Cocos3, true, "wrapS = REPEAT"), black);
}

TEST(ImageOnPhone, InEtc1NeedsASamplerForItsAlpha) {
    TestProject game(Dialect::Cocos3);
    game.options.mobile = true;
    game.files["a.pkm"] = onePkmBlock();
    const std::string color = game.sampler("path = a.pkm");
    EXPECT_EQ(game.saidOf({.shader = color}), Said{});
    game.files["a.pkm@alpha"] = game.files["a.pkm"];
    EXPECT_EQ(game.saidOf({.shader = color}), Said{"split-alpha: a.pkm"});
    EXPECT_EQ(game.saidOf({.shader = color + game.sampler("path = a.pkm@alpha", "u_other")}),
              Said{});
}

}  // namespace
}  // namespace matc::test
