// Picking, bounds, cameras for windows, and getters.
#include <glad/gl.h>

#include <map>
#include <random>
#include <unordered_map>
#include <unordered_set>

#include "matc/render/sprite_batch.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

class Asking : public RenderTest {
protected:
    /// In a picture of 100x100 units, from its bottom left.
    Node pickAt(float x, float y) const {
        return scene.pick(Camera::design({100, 100}, {100, 100}), {x / 100, 1 - y / 100});
    }
};

TEST_F(Asking, PickNamesWhatThePictureShows) {
    constexpr int kSide = 40;
    std::mt19937 random{3};
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const auto number = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(below(9973)) / 9973;
    };
    const Mesh mesh = square(9);
    Pixels threeQuarters = quarters();
    threeQuarters.rgba[3] = 100;
    const Texture holed = renderer.makeTexture(threeQuarters, kNearest).value();
    for (int round = 0; round < 6; ++round) {
        Scene crowd;
        std::vector<Node> nodes;
        for (int id = 1; id <= 40; ++id) {
            const Node parent = !nodes.empty() && below(3) == 0 ? nodes[below(id - 1)] : Node{};
            const int kind = below(5);
            Node node = kind == 0 ? Node{crowd.addDrawNode(parent)}
                        : kind == 1
                            ? Node{crowd.addMesh({.mesh = mesh, .parent = parent})}
                            : crowd.addSprite(
                                  {.frame = {Rect{0, 0, 9, 5}, false, glm::vec2{13, 9}, {1, -2}},
                                   .parent = parent});
            if (const auto shapes = node.as<DrawNode>())
                shapes.drawSegment({0, 0}, {7, 2}, 3, glm::vec4{1});
            if (const auto sprite = node.as<Sprite>()) sprite.setFlip(below(2) == 0, false);
            if (kind == 2)
                node.as<Sprite>().setTriangles(
                    {{{{0, 0, 0}}, {{12, 1, 0}}, {{5, 9, 0}}}, {0, 1, 2}});
            node.setId(id);
            node.setColor({id, 0, 0});
            const float spread = parent ? 8 : 22;
            node.setPosition3D({number(-spread, spread), number(-spread, spread), number(-4, 4)});
            node.setRotation3D({kind == 1 ? number(-30, 30) : 0, 0, number(0, 360)});
            if (below(6) == 0) node.setSkew({20, 0});
            node.setLocalZ(below(3) - 1);
            node.setGlobalZ(below(5) == 0 ? number(-1, 1) : 0);
            node.setVisible(below(12) != 0);
            node.setCameraMask(below(8) == 0 ? 2 : 1);
            node.setChildrenOrderedByY(below(2) == 0);
            if (below(8) == 0) node.setGroup(Group{.scissor = PixelRect{8, 4, 20, 22}});
            if (below(5) == 0) {
                const Sprite shape = crowd.addSprite({.texture = holed, .position = {4, 3}});
                shape.setScale(7);
                shape.setRotation(number(0, 90));
                node.setClip(shape, below(3) == 0);
            }
            nodes.push_back(node);
        }
        Camera camera = round % 2 == 0
                            ? Camera::design({50, 40}, {kSide, kSide}).scrolled({-25, -20})
                            : Camera::perspective(50, 1, 1, 200).lookingAt({9, -14, 50}, {0, 0, 0});
        camera.targetSize = {kSide, kSide};
        if (round == 3) camera.viewport = PixelRect{6, 3, 30, 30};
        const Image image = pictureOf(crowd, camera, {kSide, kSide});
        int covered = 0;
        int wrong = 0;
        for (int i = 0; i < kSide * kSide; ++i) {
            const glm::ivec2 pixel{i % kSide, i / kSide};
            const Node picked = crowd.pick(camera, (glm::vec2{pixel} + 0.5f) / float{kSide});
            covered += picked ? 1 : 0;
            wrong += std::cmp_equal(picked ? picked.id() : 0, pixelAt(image, pixel.x, pixel.y)[0])
                         ? 0
                         : 1;
        }
        EXPECT_GT(covered, 150) << round;
        // A rasteriser rounds corners to 1/256 of a pixel, which decides about that share of the
        // pixels on edges.
        EXPECT_LE(wrong, 4) << round;
    }
}

TEST_F(Asking, PickLooksPastWhatIsRefusedOrDrawnElsewhere) {
    const Sprite below = addCover(scene, {0, 0, 50, 50});
    const Sprite above = addCover(scene, {0, 0, 50, 50});
    EXPECT_EQ(pickAt(10, 10), above);
    EXPECT_EQ(scene.pick(Camera::pixels(100, 100), {0.1f, 0.9f},
                         [&](const Node& node) { return node != above; }),
              below);
    above.setGroup(Group{.target = renderer.makeTarget({4, 4}).value()});
    EXPECT_EQ(pickAt(10, 10), below);
    below.setPositionZ(-2000);
    EXPECT_FALSE(pickAt(10, 10));
    EXPECT_THROW(std::ignore = scene.pick({.viewport = PixelRect{0, 0, 9, 9}}, {0, 0}), UsageError);
}

TEST_F(Asking, PickAndBoundsFollowJointsAndUpdates) {
    // x, y, joint and weight.
    const std::array<glm::vec4, 3> vertices{{{0, 0, 1, 1}, {20, 0, 1, 1}, {0, 20, 1, 1}}};
    MeshDesc desc{
        .attributes = {{"a_position", 2, 0}, {"a_blendIndices", 1, 8}, {"a_blendWeights", 1, 12}},
        .stride = 16,
        .vertices = std::as_bytes(std::span{vertices})};
    const MeshNode node = scene.addMesh({.mesh = renderer.makeMesh(desc).value()});
    glm::mat4 moved{1};
    moved[3].x = 50;
    node.setJoints(std::array{glm::mat4{1}, moved});
    EXPECT_FALSE(pickAt(5, 5));
    EXPECT_EQ(pickAt(55, 5), node);
    EXPECT_EQ(node.bounds(), (Rect{50, 0, 20, 20}));

    desc.attributes.resize(1);
    node.setMesh(renderer.makeMesh(desc).value());
    node.setJoints({});
    node.setPosition({-100, 0});
    EXPECT_FALSE(pickAt(5, 1));
    const std::array stretched{glm::vec4{900, 0, 0, 0}};
    renderer.updateMesh(node.mesh(), 1, std::as_bytes(std::span{stretched}));
    EXPECT_EQ(pickAt(5, 1), node);
    EXPECT_EQ(middle(), kWhite);
}

TEST_F(Asking, BoundsAreOfTheVisibleDescendants) {
    const Node layer = scene.addNode();
    EXPECT_EQ(layer.bounds(), Rect{});
    layer.setPosition({100, 0});
    layer.setScale(2);
    addCover(scene, {1, 2, 3, 4}, kRed, layer);
    scene.addDrawNode(layer).drawRect({-5, 3, 1, 10}, {});
    addCover(scene, {50, 50, 9, 9}, kRed, layer).setVisible(false);
    EXPECT_EQ(layer.bounds(), (Rect{90, 4, 18, 22}));
    layer.setClip(addCover(scene, {0, 0, 100, 5}));
    EXPECT_EQ(layer.bounds(), (Rect{102, 4, 6, 6}));
}

TEST_F(Asking, ScreenAndWorldGoBothWays) {
    const auto expectNear = [](glm::vec2 found, glm::vec2 wanted) {
        EXPECT_NEAR(found.x, wanted.x, 1e-3);
        EXPECT_NEAR(found.y, wanted.y, 1e-3);
    };
    expectNear(Camera::design({100, 50}, {400, 400}).screenToWorld({0, 0.25f}), {0, 50});
    expectNear(Camera::design({100, 50}, {400, 400}, Scaling::Fill).screenToWorld({0, 0}),
               {25, 50});
    expectNear(Camera::design({100, 50}, {400, 400}, Scaling::Stretch)
                   .scrolled({7, 8})
                   .screenToWorld({1, 1}),
               {107, 8});
    expectNear(Camera::design({100, 50}, {0, 0}).screenToWorld({0.5f, 0.5f}), {50, 25});
    EXPECT_THROW(std::ignore = Camera::design({0, 50}, {9, 9}), UsageError);

    Camera camera = Camera::perspective(90, 1, 1, 100).lookingAt({0, 0, 10}, {0, 0, 0});
    camera.viewport = PixelRect{100, 0, 100, 100};
    camera.targetSize = {200, 100};
    expectNear(camera.screenToWorld({1, 0}, 2), {8, 8});
    expectNear(camera.worldToScreen({-10, 0, 0}), {0.5f, 0.5f});
}

TEST_F(Asking, AWindowThatResizesNeedsNoViewportFromTheApplication) {
    GladGLContext gl{};
    (testsEs() ? gladLoadGLES2Context : gladLoadGLContext)(&gl, loader());
    GLuint storage = 0;
    GLuint window = 0;
    gl.GenRenderbuffers(1, &storage);
    gl.BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl.RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 32, 32);
    gl.GenFramebuffers(1, &window);
    gl.BindFramebuffer(GL_FRAMEBUFFER, window);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
    gl.Viewport(0, 0, 4, 4);
    const Sprite sprite = addCover(scene, {0, 0, 8, 4}, {.texture = quartersTexture()});
    sprite.setClip(addCover(scene, {3, 1, 2, 2}), true);
    sprite.setFilters({renderer.loadProgram("texture").value()});
    addCover(scene, {-50, -50, 100, 100}, kRed).setLocalZ(-1);
    const DrawOptions onBlack{.clear = Clear{.color = glm::vec4{0, 0, 0, 1}}};

    for (const Scaling scaling : {Scaling::Stretch, Scaling::Fill, Scaling::Fit}) {
        for (const glm::ivec2 size : {glm::ivec2{32, 8}, {0, 0}, {16, 32}}) {
            const Camera camera = Camera::design({8, 4}, size, scaling);
            renderer.draw(scene, camera, onBlack);
            const Image shown = pictureOf(RenderTarget{});
            ASSERT_EQ(glm::ivec2(shown.width, shown.height), size);
            if (size.x > 0) {
                EXPECT_EQ(shown, pictureOf(scene, camera, size));
            }
        }
    }
    const Image fitted = pictureOf(RenderTarget{});
    EXPECT_EQ((std::array{pixelAt(fitted, 15, 11), pixelAt(fitted, 15, 12), pixelAt(fitted, 0, 19),
                          pixelAt(fitted, 0, 20)}),
              (std::array{kBlack, kGreen, kBlue, kBlack}));

    SpriteBatch batch{renderer};
    batch.begin({.draw = onBlack, .camera = Camera::design({2, 2}, {24, 24})});
    batch.draw({}, {.position = {1, 1}});
    batch.end();
    EXPECT_EQ(quartersOf(pictureOf(RenderTarget{})), (std::array{kBlack, kBlack, kBlack, kWhite}));
    gl.Viewport(0, 0, 5, 5);
    EXPECT_EQ(pictureOf(RenderTarget{}).width, 5);
}

TEST_F(Asking, NodesAreKeysAndCarryIds) {
    const Sprite sprite = scene.addSprite();
    const Node light = scene.addLight({});
    EXPECT_EQ(Node{sprite}.as<Sprite>(), sprite);
    EXPECT_TRUE(sprite.as<Drawable>() && light.as<LightNode>());
    EXPECT_FALSE(light.as<Drawable>() || sprite.as<MeshNode>() || sprite.as<Label>() ||
                 Node{}.as<Sprite>());
    sprite.setId(~std::uint64_t{0});
    EXPECT_EQ(sprite.id(), ~std::uint64_t{0});
    EXPECT_EQ(light.id(), 0U);

    const std::map<Sprite, int> ordered{{sprite, 1}};
    const std::unordered_map<Sprite, int> hashed{{sprite, 1}};
    sprite.remove();
    const Sprite successor = scene.addSprite();
    EXPECT_EQ(successor.id(), 0U);
    EXPECT_TRUE(ordered.contains(sprite) && hashed.contains(sprite));
    EXPECT_FALSE(ordered.contains(successor) || hashed.contains(successor));
    EXPECT_EQ((std::unordered_set<Node>{sprite, successor, light, light}.size()), 3U);
}

/// `set` and `get` are members of the handle.
void expectRoundTrip(const auto& handle, auto set, auto get,
                     const decltype(std::invoke(get, handle))& value) {
    EXPECT_FALSE(std::invoke(get, handle) == value);
    std::invoke(set, handle, value);
    EXPECT_TRUE(std::invoke(get, handle) == value);
}

TEST_F(Asking, EverySetterHasAGetter) {
    const Sprite sprite = scene.addSprite();
    const Texture texture = plainTexture(32, 16, Color{255});
    expectRoundTrip(sprite, &Node::setSkew, &Node::skew, {3, 4});
    expectRoundTrip(sprite, &Node::setAdditionalTransform, &Node::additionalTransform,
                    glm::mat4{glm::mat3{2}});
    expectRoundTrip(sprite, &Node::setIgnoreAnchorForPosition, &Node::ignoreAnchorForPosition,
                    true);
    expectRoundTrip(sprite, &Node::setCameraMask, &Node::cameraMask, 6);
    expectRoundTrip(sprite, &Node::setOpacity, &Node::opacity, 9);
    expectRoundTrip(sprite, &Node::setCascadeColor, &Node::cascadeColor, true);
    expectRoundTrip(sprite, &Node::setCascadeOpacity, &Node::cascadeOpacity, true);
    expectRoundTrip(sprite, &Drawable::setMaterial, &Drawable::material, materialWith({}));
    expectRoundTrip(sprite, &Drawable::setBatched, &Drawable::batched, false);
    expectRoundTrip(sprite, &Sprite::setBlend, &Sprite::blend, kBlendAdditive);
    expectRoundTrip(sprite, &Sprite::setFrame, &Sprite::frame, {.rect = Rect{0, 0, 7, 3}});
    expectRoundTrip(sprite, &Sprite::setSlice, &Sprite::slice, {1, 2, 3, 4});
    expectRoundTrip(sprite, &Sprite::setPadding, &Sprite::padding, 2);
    sprite.setNormalizedPosition({0.5f, 1});
    sprite.setRotationSkew(10, 30);
    sprite.setGroup(Group{.scissor = PixelRect{1, 2, 3, 4}});
    sprite.setFlip(true, false);
    sprite.setTriangles({{{}, {}, {}}, {2, 1, 0}});
    sprite.setUniform("u_a[1]", glm::vec2{3, 4});
    sprite.setUniform("u_b", texture);
    EXPECT_EQ(sprite.normalizedPosition(), glm::vec2(0.5f, 1));
    EXPECT_EQ(sprite.rotationSkew(), glm::vec2(10, 30));
    EXPECT_EQ(sprite.group()->scissor, (PixelRect{1, 2, 3, 4}));
    EXPECT_EQ(sprite.flip(), glm::bvec2(true, false));
    EXPECT_THAT(sprite.triangles().indices, testing::ElementsAre(2, 1, 0));
    EXPECT_TRUE(std::ranges::equal(sprite.uniform("u_a[1]")->numbers(), std::array{3.0, 4.0}));
    EXPECT_EQ(sprite.uniform("u_b")->texture(), texture);
    EXPECT_FALSE(sprite.uniform("u_a"));

    Scene inset{{.contentScale = 3, .halfTexelInset = true}};
    for (const Sprite& framed : {sprite, inset.addSprite()}) {
        framed.setTexture(texture);
        expectRoundTrip(framed, &Sprite::setFrame, &Sprite::frame,
                        {Rect{3, 1, 7, 13}, true, glm::vec2{911, 29}, {-41.5f, 3}});
        expectRoundTrip(framed, &Sprite::setFrame, &Sprite::frame, {});
    }

    const DrawNode shapes = scene.addDrawNode();
    expectRoundTrip(shapes, &DrawNode::setSmooth, &DrawNode::smooth, true);
    expectRoundTrip(shapes, &DrawNode::setBlend, &DrawNode::blend, kBlendOff);
    const MeshNode mesh = scene.addMesh({});
    expectRoundTrip(mesh, &MeshNode::setMesh, &MeshNode::mesh, square(1));
    expectRoundTrip(mesh, &MeshNode::setTexture, &MeshNode::texture, texture);
    expectRoundTrip(mesh, &MeshNode::setNormalMap, &MeshNode::normalMap, texture);
    expectRoundTrip(mesh, &MeshNode::setJoints, &MeshNode::joints, {glm::mat4{3}});
    expectRoundTrip(mesh, &MeshNode::setDrawnWithSprites, &MeshNode::drawnWithSprites, true);
}

}  // namespace
}  // namespace matc::test
