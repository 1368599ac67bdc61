// A scene that lives from frame to frame owes its picture to all that the renderer has kept.
#include <algorithm>
#include <cstdlib>
#include <glm/ext/matrix_transform.hpp>

#include "batching/busy_world.h"
#include "gl_support/drawing_test.h"
#include "render/inspect.h"

namespace matc::test {
namespace {

/// MATC_TEST_SEEDS asks for a longer search.
unsigned historyCount() {
    const char* asked = std::getenv("MATC_TEST_SEEDS");
    return asked != nullptr ? std::stoul(asked) : 4;
}

class History : public DrawingTest {
protected:
    Image draw(const BusyWorld& world, DrawOptions options = {}) {
        options.target = target;
        options.clear = Clear{};
        renderer.takeStatistics();
        renderer.draw(world.scene, world.cameras(), options);
        statistics = renderer.takeStatistics();
        return pictureOf(target);
    }

    Props props{renderer, *files};
    RenderTarget target = renderer.makeTarget({kRandomViewSide, kRandomViewSide}).value();
};

TEST_F(History, GivesThePictureOfAFreshUnbatchedScene) {
    for (unsigned seed = 0; seed < historyCount(); ++seed) {
        BusyWorld living(props, seed);
        for (int frame = 0; frame <= 120; ++frame, living.play()) {
            const Image batched = draw(living);
            if (frame % 20 != 0) continue;
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", frame " << frame);
            const Statistics counted = statistics;

            BusyWorld fresh(props, seed);
            for (int past = 0; past < frame; ++past) fresh.play();
            const Image plain = draw(fresh, {.batching = false, .culling = false});
            ASSERT_TRUE(looksLike(batched, plain));
            ASSERT_FALSE(looksLike(plain, pictureOf(Scene(), glm::ivec2(kRandomViewSide))));
            EXPECT_EQ(statistics.culled, 0U);

            // Options that come seldom find what they kept far behind.
            ASSERT_TRUE(looksLike(draw(living, {.batching = false}), plain));
            EXPECT_EQ(statistics.vertices, counted.vertices);
            EXPECT_EQ(statistics.culled, counted.culled);
        }
    }
}

/// The order that the interface describes, by recursion, for sprites and groups.
class OrderModel {
public:
    static std::vector<Node> orderOf(const Node& top, const std::vector<Node>& groups) {
        OrderModel queue(groups);
        queue.visit(top, true);
        std::ranges::stable_sort(queue.items_, {}, [](const auto& item) { return item.first; });
        std::vector<Node> order;
        for (const auto& [z, nodes] : queue.items_)
            order.insert(order.end(), nodes.begin(), nodes.end());
        return order;
    }

private:
    explicit OrderModel(const std::vector<Node>& groups) : groups_(groups) {}

    void visit(const Node& node, bool isTop) {
        if (!node.visible()) return;
        if (!isTop && std::ranges::count(groups_, node) != 0) {
            items_.emplace_back(node.globalZ(), orderOf(node, groups_));
            return;
        }
        const std::vector<Node> children = node.children();
        for (const Node& child : children) {
            if (child.localZ() < 0) visit(child, false);
        }
        items_.emplace_back(node.globalZ(), std::vector{node});
        for (const Node& child : children) {
            if (child.localZ() >= 0) visit(child, false);
        }
    }

    const std::vector<Node>& groups_;
    std::vector<std::pair<float, std::vector<Node>>> items_;
};

TEST_F(History, KeepsTheOrderThatTheInterfaceDescribes) {
    Dice dice(5);
    Scene scene;
    std::vector<Node> nodes{scene.addSprite()};
    std::vector<Node> groups;
    const auto add = [&] {
        const Node parent = nodes[dice.below(dice.oneIn(2) ? 3 : 1 << 20) % nodes.size()];
        if (parent) nodes.push_back(scene.addSprite({.parent = parent}));
    };
    while (nodes.size() < 700) add();
    for (int frame = 0; frame < 60; ++frame) {
        for (int count = dice.oneIn(10) ? 200 : 4; count > 0; --count) {
            const Node node = Node(
                nodes[3 + dice.below(static_cast<int>(nodes.size()) - 3)]);  // add() moves them.
            const int kind = node ? dice.below(8) : 0;
            if (kind == 0) add();
            if (kind == 1) node.remove();
            if (kind == 2) node.setVisible(!dice.oneIn(3));
            if (kind == 3) node.setLocalZ(dice.below(5) - 2);
            if (kind == 4) node.setGlobalZ(static_cast<float>(dice.below(5) - 2) / 2);
            if (kind == 5) node.setPosition(dice.point(-1, 1));
            if (kind == 6) node.parent().setChildrenOrderedByY(dice.oneIn(2));
            if (kind == 7) groups.emplace_back(node).setGroup(Group{});
        }
        std::vector<Node> drawn;
        for (const auto& call : inspectDrawCalls(
                 renderer, scene, Camera::orthographic(99, 99, -1, 1), {.target = target})) {
            drawn.insert(drawn.end(), call.begin(), call.end());
        }
        ASSERT_TRUE(drawn == OrderModel::orderOf(nodes[0], groups)) << "frame " << frame;
    }
}

/// 10,000 sprites of a pixel in rows of 100, under a layer. All their vertices are 960,000 bytes.
class Uploads : public DrawingTest {
protected:
    static constexpr std::size_t kQuad = 96;
    /// The indices of a chunk of 256.
    static constexpr std::size_t kChunk = std::size_t{256} * 24;

    Uploads() {
        for (int i = 0; i < 10'000; ++i) {
            const glm::ivec2 cell{i % 100, i / 100};
            sprites.push_back(add(glm::vec2(cell) + 0.5F));
        }
    }

    Sprite add(glm::vec2 position) {
        return scene.addSprite({.texture = textures[0], .position = position, .parent = layer});
    }

    std::size_t uploaded() {
        renderer.takeStatistics();
        renderer.draw(scene, camera, {.target = target});
        statistics = renderer.takeStatistics();
        EXPECT_EQ(statistics.drawCalls, 1U);
        return statistics.bytesUploaded;
    }

    std::array<Texture, 2> textures{plainTexture(1, 1, Color(255)), plainTexture(1, 1, Color(99))};
    RenderTarget target = renderer.makeTarget({8, 8}).value();
    Camera camera = Camera::pixels(100, 100);
    Scene scene;
    Node layer = scene.addNode();
    std::vector<Sprite> sprites;
};

TEST_F(Uploads, OfOneChangeAreItsVerticesAndTheIndicesOfItsChunks) {
    EXPECT_GE(uploaded(), 10'000 * kQuad);
    EXPECT_EQ(uploaded(), 0U);
    sprites[77].setPosition({3, 3});
    EXPECT_EQ(uploaded(), kQuad);
    sprites[78].setFrame({.rect = Rect{0, 0, 0.5F, 1}});
    EXPECT_EQ(uploaded(), kQuad);
    sprites[79].setTexture(textures[1]);
    EXPECT_EQ(uploaded(), kQuad + 3 * 3 * 4) << "and the image, with its border";

    Dice dice(1);
    for (int round = 0; round < 40; ++round) {
        Sprite& sprite = sprites[dice.below(10'000)];
        const int kind = round % 5;
        if (kind == 0) sprite.setVisible(false);
        if (kind == 1) sprite.setLocalZ(dice.below(3) - 1);
        if (kind == 2) sprite.setGlobalZ(dice.between(-1, 1));
        if (kind == 3) sprite.setParent({});
        if (kind == 4) std::exchange(sprite, add({5, 5})).remove();
        EXPECT_LE(uploaded(), kQuad + 2 * kChunk) << "round " << round;
    }
    const auto shown = static_cast<std::size_t>(std::ranges::count_if(sprites, &Sprite::visible));
    EXPECT_EQ(statistics.vertices, 6 * shown);
}

TEST_F(Uploads, OfAScrollAreOfWhatIsInView) {
    camera = Camera::pixels(19.5F, 19.5F);
    camera.view = glm::translate(glm::mat4(1), {-0.25F, -0.25F, 0});
    uploaded();
    for (int step = 0; step < 3; ++step) {
        camera.view = glm::translate(camera.view, {-1, 0, 0});
        // A column comes in, and the place of one that goes may be written too.
        EXPECT_LE(uploaded(), 2 * 20 * kQuad + 400 * 24);
        EXPECT_EQ(statistics.culled, 9'600U);
    }
    layer.setPosition({0, -30});
    EXPECT_LE(uploaded(), 2 * 400 * (kQuad + 24));
    EXPECT_EQ(statistics.culled, 9'600U);
    EXPECT_EQ(statistics.vertices, 6 * 400U);
    sprites.back().setPosition({99, 98});
    EXPECT_EQ(uploaded(), 0U);
}

TEST_F(Uploads, ACrowdThatDriftsOutOfViewIsCulledAsItGoes) {
    camera = Camera::pixels(99.5F, 99.5F);
    camera.view = glm::translate(glm::mat4(1), {-0.25F, -0.25F, 0});
    uploaded();
    // By their layer and then one by one, out to the right and back, a column of 100 at a time.
    std::size_t outside = 0;
    for (const bool byLayer : {true, false}) {
        for (const int step : {1, 1, 1, -1, -1, -1}) {
            camera.view[3].y -=
                static_cast<float>(byLayer ? 0 : step) / 64;  // Too little to lose a row.
            for (const Node& node :
                 byLayer ? std::vector{layer} : std::vector<Node>(sprites.begin(), sprites.end())) {
                node.setPosition(glm::vec2(node.position()) + glm::vec2(step, 0));
            }
            uploaded();
            outside = step > 0 ? outside + 100 : outside - 100;
            EXPECT_EQ(statistics.culled, outside);
            EXPECT_EQ(statistics.vertices, 6 * (10'000 - outside));
        }
    }
}

TEST_F(Uploads, ACrowdThatIsRenewedShowsEachNewcomerInItsPlace) {
    target = renderer.makeTarget({100, 100}).value();
    std::vector<int> bornIn(sprites.size(), 255);
    Dice dice(2);
    for (int frame = 0; frame < 8; ++frame) {
        for (int count = frame == 0 ? 0 : 400; count > 0; --count) {
            const int i = dice.below(10'000);
            std::exchange(sprites[i], add(sprites[i].position())).remove();
            sprites[i].setColor({frame, 0, 0});
            bornIn[i] = frame;
        }
        uploaded();
        if (frame % 7 != 0) continue;
        const Pixels picture = renderer.readPixels(target);
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            ASSERT_EQ(picture.rgba[4 * ((99 - i / 100) * 100 + i % 100)], bornIn[i])
                << "frame " << frame;
        }
    }
}

TEST_F(Uploads, OfCamerasThatTakeTurnsAreNone) {
    const auto drawBoth = [&] {
        camera = Camera::pixels(50, 50);
        const std::size_t first = uploaded();
        camera.view = glm::translate(glm::mat4(1), {-50, -50, 0});
        camera.viewport = PixelRect{0, 0, 4, 4};
        return first + uploaded();
    };
    EXPECT_GT(drawBoth(), 0U);
    EXPECT_EQ(drawBoth(), 0U);
}

TEST_F(History, IsFollowedByEachRendererThatDrawsIt) {
    Renderer other = Renderer::create(assets, {.loadGl = loader()}).value();
    const RenderTarget otherTarget = other.makeTarget({kRandomViewSide, kRandomViewSide}).value();
    const Camera camera = Camera::pixels(kRandomViewSide, kRandomViewSide);
    Dice dice(3);
    Scene scene;
    std::vector<Sprite> sprites(200);
    for (int frame = 0; frame < 60; ++frame) {
        for (int count = frame % 20 == 0 ? 300 : 5; count > 0; --count) {
            Sprite& sprite = sprites[dice.below(200)];
            if (sprite) sprite.remove();
            sprite = scene.addSprite({.position = dice.point(-200, 300)});
            sprite.setContentSize({30, 30});
            sprite.setColor(dice.color() * 255.0F);
        }
        renderer.draw(scene, camera, {.target = target, .clear = Clear{}});
        if (!dice.oneIn(4)) continue;
        other.draw(scene, camera, {.target = otherTarget, .clear = Clear{}});
        ASSERT_EQ(other.readPixels(otherTarget).rgba, renderer.readPixels(target).rgba) << frame;
    }
}

}  // namespace
}  // namespace matc::test
