#include <functional>

#include "render/render_test.h"

namespace matc::test {
namespace {

class Clips : public RenderTest {
protected:
    using Region = std::function<bool(glm::vec2)>;
    static constexpr int kSide = 16;

    static Region within(const Rect& rect) {
        return [rect](glm::vec2 at) {
            return at.x > rect.x && at.x < rect.x + rect.width && at.y > rect.y &&
                   at.y < rect.y + rect.height;
        };
    }

    /// Whether the pixels whose middles are in the region, y up, are `inside`, and the rest not.
    static testing::AssertionResult covers(const Image& image, const Region& region,
                                           const Rgba& inside = kRed, const Rgba& rest = kBlack) {
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                const Rgba found = pixelAt(image, x, image.height - 1 - y);
                if (found == (region(glm::vec2{x, y} + 0.5f) ? inside : rest)) continue;
                return testing::AssertionFailure()
                       << x << ", " << y << " is " << testing::PrintToString(found);
            }
        }
        return testing::AssertionSuccess();
    }

    /// A rectangle that no scissor stands in for.
    Sprite maskOver(const Rect& rect) {
        return addCover(scene, rect, {.texture = plainTexture(1, 1, Color{255})});
    }

    Node panel = scene.addNode();
    Sprite content = addCover(scene, {-32, -32, 96, 96}, kRed, panel);
};

TEST_F(Clips, AnUprightRectangleCostsNoDrawAndGivesThePixelsOfAMask) {
    const DrawNode drawn = scene.addDrawNode();
    for (const Rect& rect : {Rect{2, 3, 8, 5}, Rect{2.4f, 3.6f, 8.2f, 4.8f}, Rect{-9, 4, 99, 1},
                             Rect{2.5f, 3.5f, 8, 5}}) {
        const auto pictureWith = [&](const Node& shape) {
            panel.setClip(shape);
            const Image image = picture(kSide);
            shape.setVisible(false);
            return image;
        };
        drawn.setVisible(false);
        const Image masked = pictureWith(maskOver(rect));
        EXPECT_EQ(statistics.drawCalls, 2U);
        if (rect.x != 2.5f) {  // A middle that is on an edge is the driver's to decide.
            EXPECT_TRUE(covers(masked, within(rect)));
        }
        EXPECT_EQ(pictureWith(addCover(scene, rect)), masked);
        EXPECT_EQ(statistics.drawCalls, 1U);
        drawn.clear();
        drawn.drawRect(rect, {});
        drawn.setVisible(true);
        EXPECT_EQ(pictureWith(drawn), masked);
        EXPECT_EQ(statistics.drawCalls, 1U);
    }
}

TEST_F(Clips, FollowTheirNodeAndTheirShape) {
    const Sprite shape = addCover(scene, {0, 0, 4, 2});
    panel.setClip(shape);
    EXPECT_TRUE(covers(picture(kSide), within({0, 0, 4, 2})));
    panel.setPosition({8, 8});
    panel.setRotation(90);
    EXPECT_TRUE(covers(picture(kSide), within({8, 4, 2, 4})));
    EXPECT_EQ(statistics.drawCalls, 1U);
    shape.setContentSize({6, 6});
    EXPECT_TRUE(covers(picture(kSide), within({8, 2, 6, 6})));
    shape.setAnchor({0.5f, 0.5f});
    shape.setRotation(45);
    EXPECT_TRUE(covers(picture(kSide), [](glm::vec2 at) {
        return std::abs(at.x - 8) + std::abs(at.y - 8) < 3 * std::sqrt(2.0f);
    }));
}

TEST_F(Clips, ShowWhereTheShapeIsMoreThanHalfOpaque) {
    const Pixels ramp{4, 1, {9, 9, 9, 0, 9, 9, 9, 127, 9, 9, 9, 128, 9, 9, 9, 255}};
    for (const bool premultiply : {true, false}) {
        const Sprite shape =
            addCover(scene, {0, 0, kSide, kSide},
                     {renderer.makeTexture(ramp, {premultiply, false, kNearest.sampler}).value()});
        panel.setClip(shape);
        EXPECT_TRUE(covers(picture(kSide), within({8, 0, 8, kSide})));
        panel.setClip(shape, true);
        EXPECT_TRUE(covers(picture(kSide), within({0, 0, 8, kSide})));
        shape.remove();
    }
    // Two layers of 100 make 161.
    const Node pair = scene.addNode();
    addCover(scene, {0, 0, 10, kSide}, {255, 255, 255, 100}, pair);
    addCover(scene, {6, 0, 10, kSide}, {255, 255, 255, 100}, pair);
    panel.setClip(pair);
    EXPECT_TRUE(covers(picture(kSide), within({6, 0, 4, kSide})));
}

TEST_F(Clips, NestInEveryWay) {
    const std::array<Rect, 3> rects{{{1, 1, 11, 11}, {4, 3, 11, 11}, {6, 0, 3, 16}}};
    for (int ways = 0; ways < 64; ++ways) {
        const Node top = scene.addNode();
        Node inner = top;
        for (int level = 0; level < 3; ++level) {
            inner = scene.addNode(inner);
            inner.setClip(
                (ways >> level & 1) != 0 ? maskOver(rects[level]) : addCover(scene, rects[level]),
                (ways >> level & 8) != 0);
        }
        content.setParent(inner);
        EXPECT_TRUE(covers(picture(kSide), [&](glm::vec2 at) {
            return std::ranges::all_of(std::array{0, 1, 2}, [&](int level) {
                return within(rects[level])(at) != ((ways >> level & 8) != 0);
            });
        })) << ways;
        content.setParent(panel);
        top.remove();
    }
}

TEST_F(Clips, LeaveBlendingDepthAndStencilToTheMaterials) {
    const Rect hole{4, 4, 8, 8};
    panel.setClip(maskOver(hole));
    content.setColor({0, 255, 0});
    content.setBlend(BlendFunc{BlendFactor::DstColor, BlendFactor::Zero});
    const Sprite backdrop = addCover(scene, {0, 0, kSide, kSide}, kWhite);
    backdrop.setLocalZ(-1);
    EXPECT_TRUE(covers(picture(kSide), within(hole), kGreen, kWhite));

    // All eight bits are theirs, and what is clipped away writes none.
    content.setMaterial(
        materialWith({.keys = "renderState {\nstencilTest = true\nstencilOpDppass = INVERT\n}"}));
    backdrop.setLocalZ(1);
    backdrop.setMaterial(materialWith(
        {.keys =
             "renderState {\nstencilTest = true\nstencilFunc = EQUAL\nstencilFuncRef = 255\n}"}));
    EXPECT_TRUE(covers(picture(kSide), within(hole), kWhite));
    backdrop.remove();
    content.remove();

    for (const float x : {0.0f, 8.0f})
        scene.addMesh({.mesh = square(kSide), .position = {x, 0, 0}, .parent = panel})
            .setColor({255, 0, 0});
    const MeshNode wall = scene.addMesh({.mesh = square(kSide), .position = {8, 0, 5}});
    wall.setColor({0, 0, 0});
    EXPECT_TRUE(covers(picture(kSide), within({4, 4, 4, 8})));
}

TEST_F(Clips, NeedNoStencilAndWorkWithSamplesViewportsAndCameraMasks) {
    content.setCameraMask(2);
    Camera right = Camera::pixels(8, 8);
    right.viewport = PixelRect{8, 4, 8, 8};
    right.mask = 2;
    Camera left = right;
    left.viewport = PixelRect{0, 0, 4, 4};
    const std::array cameras{left, right};
    for (const bool masked : {false, true}) {
        const Rect rect{2, 2, 4, 2};
        const Sprite shape = masked ? maskOver(rect) : addCover(scene, rect);
        panel.setClip(shape);
        for (const int samples : {1, 4}) {
            const RenderTarget target = renderer.makeTarget({kSide, kSide, false, samples}).value();
            renderer.draw(scene, cameras,
                          {.target = target, .clear = Clear{glm::vec4{0, 0, 0, 1}}});
            EXPECT_TRUE(covers(pictureOf(target), [](glm::vec2 at) {
                return within({10, 6, 4, 2})(at) || within({1, 1, 2, 1})(at);
            }));
        }
        shape.remove();
    }
}

TEST_F(Clips, WithAShapeThatIsNowhereShowNothingOrEverything) {
    const Sprite shape = maskOver({100, 0, 4, 4});
    panel.setClip(shape);
    EXPECT_EQ(middle(), kBlack);
    EXPECT_EQ(statistics.drawCalls, 0U);
    panel.setClip(shape, true);
    EXPECT_EQ(middle(), kRed);
    EXPECT_EQ(statistics.drawCalls, 1U);
}

TEST_F(Clips, FadeWithTheirNodeAndSurviveALostContext) {
    panel.setClip(maskOver({0, 0, 4, 4}));
    panel.setCascadeOpacity(true);
    panel.setOpacity(51);
    EXPECT_TRUE(covers(picture(), within({0, 0, 4, 4}), {51, 0, 0, 255}));
    recreateContext();
    ASSERT_THAT(renderer.restoreContext(), testing::IsEmpty());
    EXPECT_TRUE(covers(picture(), within({0, 0, 4, 4}), {51, 0, 0, 255}));
}

TEST_F(Clips, EndWhenTheShapeLeaves) {
    const Sprite shape = addCover(scene, {0, 0, 2, 2}, kRed);
    const Node other = scene.addNode();
    panel.setClip(shape, true);
    EXPECT_EQ(panel.clip(), shape);
    EXPECT_TRUE(panel.clipInverted());
    EXPECT_EQ(panel.children(), (std::vector<Node>{content, shape}));
    EXPECT_EQ(scene.size(), 4U);
    other.setClip(shape);
    EXPECT_FALSE(panel.clip() || panel.clipInverted());
    EXPECT_EQ(middle(), kRed);
    content.remove();
    other.setClip({});
    EXPECT_TRUE(covers(picture(), within({0, 0, 2, 2})));
    other.setClip(shape);
    shape.remove();
    EXPECT_FALSE(other.clip());

    EXPECT_THROW(panel.setClip(shape), UsageError);
    EXPECT_THROW(panel.setClip(panel), UsageError);
    EXPECT_THROW(scene.addNode(panel).setClip(panel), UsageError);
    Scene another;
    EXPECT_THROW(panel.setClip(another.addSprite()), UsageError);
}

}  // namespace
}  // namespace matc::test
