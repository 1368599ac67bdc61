#include <glad/gl.h>

#include "render/inspect.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

class Queues : public RenderTest {
protected:
    std::vector<Node> drawOrder(const DrawOptions& options = {}) {
        DrawOptions onTarget = options;
        onTarget.target = renderer.makeTarget({8, 8}).value();
        std::vector<Node> order;
        for (const auto& call : inspectDrawCalls(renderer, scene, Camera::pixels(8, 8), onTarget)) {
            order.insert(order.end(), call.begin(), call.end());
        }
        return order;
    }

    MeshNode addColoredMesh(const Rgba& color, const glm::vec3& position) {
        MeshNode node = scene.addMesh({.mesh = mesh, .position = position});
        node.setColor(colorOf(color));
        node.setOpacity(colorOf(color).a);
        return node;
    }

    Mesh mesh = square(8);
};

TEST_F(Queues, DrawTheFiveGroupsInOrder) {
    const Node front = addColoredMesh(kRed, {});
    front.setGlobalZ(1);
    const Node flat = addCover(scene, {0, 0, 8, 8}, kRed);
    const MeshNode flatMesh = addColoredMesh(kRed, {});
    flatMesh.setDrawnWithSprites(true);
    const Node nearGlass = addColoredMesh({0, 0, 0, 100}, {0, 0, 5});
    const Node farGlass = addColoredMesh({0, 0, 0, 100}, {0, 0, -5});
    const Node opaque = addColoredMesh(kRed, {});
    const Node behind = addCover(scene, {0, 0, 8, 8}, kRed);
    behind.setGlobalZ(-1);
    EXPECT_EQ(drawOrder(),
              (std::vector<Node>{behind, opaque, farGlass, nearGlass, flat, flatMesh, front}));

    farGlass.setPositionZ(9);
    opaque.setOpacity(254);
    opaque.setPositionZ(7);
    EXPECT_EQ(drawOrder(),
              (std::vector<Node>{behind, nearGlass, opaque, farGlass, flat, flatMesh, front}));
}

TEST_F(Queues, AGroupKeepsItsGlobalZToItself) {
    const Node group = scene.addNode();
    group.setGroup(Group{});
    const Node high = addCover(scene, {0, 0, 8, 8}, kRed, group);
    high.setGlobalZ(9);
    const Node low = addCover(scene, {0, 0, 8, 8}, kRed, group);
    const Node after = addCover(scene, {0, 0, 8, 8}, kRed);
    EXPECT_EQ(drawOrder(), (std::vector<Node>{low, high, after}));
    group.setGlobalZ(1);
    EXPECT_EQ(drawOrder(), (std::vector<Node>{after, low, high}));
}

TEST_F(Queues, NestedScissorsIntersectAndEnd) {
    const Node outer = scene.addNode();
    outer.setGroup(Group{.scissor = PixelRect{0, 0, 4, 8}});
    addCover(scene, {0, 0, 8, 8}, kGreen, outer);
    addCover(scene, {0, 0, 8, 8}, kRed, outer).setGroup(Group{.scissor = PixelRect{0, 4, 8, 4}});
    addCover(scene, {4, 0, 4, 4}, kBlue);
    EXPECT_EQ(quartersOf(picture()), (std::array{kRed, kBlack, kGreen, kBlue}));
    EXPECT_EQ(statistics.breaks(BatchBreak::Group), 2U);
}

TEST_F(Queues, AGroupsTargetCanBeShownLaterInTheSameFrame) {
    const RenderTarget target = renderer.makeTarget({8, 8}).value();
    const Sprite source = addCover(scene, {0, 4, 4, 4}, kRed);
    source.setGroup(Group{.target = target, .clearColor = glm::vec4{0, 0, 1, 1}});
    addCover(scene, {0, 0, 8, 8}, {.texture = target.texture()});
    EXPECT_EQ(quartersOf(picture()), (std::array{kRed, kBlue, kBlue, kBlue}));
    source.setPosition({4, 0});
    EXPECT_EQ(quartersOf(picture()), (std::array{kBlue, kBlue, kBlue, kRed}));
}

TEST_F(Queues, ACallbackRunsInOrderOnDefaultStateAndMayLeaveAnyBehind) {
    GladGLContext gl{};
    gladLoadGLContext(&gl, loader());
    addCover(scene, {0, 0, 8, 8}, kRed);
    glm::vec3 place{0};
    scene
        .addCallback([&](const glm::mat4& world, const Camera&) {
            place = world[3];
            GLint program = -1;
            gl.GetIntegerv(GL_CURRENT_PROGRAM, &program);
            EXPECT_EQ(program, 0);
            EXPECT_FALSE(gl.IsEnabled(GL_BLEND));
            gl.ClearColor(0, 1, 0, 1);
            gl.Clear(GL_COLOR_BUFFER_BIT);
            gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            gl.Viewport(0, 0, 1, 1);
        })
        .setPosition({3, 2});
    addCover(scene, {0, 0, 4, 8}, kBlue);
    EXPECT_EQ(quartersOf(picture()), (std::array{kBlue, kGreen, kBlue, kGreen}));
    EXPECT_EQ(place, glm::vec3(3, 2, 0));
    EXPECT_EQ(statistics.breaks(BatchBreak::Callback), 1U);
}

TEST_F(Queues, ACallbackThatMisbehavesThrowsAndSpoilsNothing) {
    const Sprite sprite = addCover(scene, {0, 0, 8, 8}, kRed);
    std::function<void()> deed = [&] { sprite.remove(); };
    scene.addCallback([&](const glm::mat4&, const Camera&) { deed(); });
    EXPECT_THROW(middle(), UsageError);
    deed = [&] { renderer.clear({}); };
    EXPECT_THROW(middle(), UsageError);
    deed = [] {};
    EXPECT_EQ(middle(), kRed);
}

TEST_F(Queues, CamerasHaveMasksViewportsAndTheirOwnDepth) {
    addColoredMesh(kRed, {0, 0, 9});
    addColoredMesh(kGreen, {0, 0, -9}).setCameraMask(2);
    std::array cameras{Camera::pixels(8, 8), Camera::pixels(8, 8)};
    cameras[1].mask = 2;
    cameras[1].viewport = PixelRect{4, 0, 4, 4};
    const RenderTarget target = renderer.makeTarget({8, 8}).value();
    renderer.draw(scene, cameras, {.target = target});
    EXPECT_EQ(quartersOf(pictureOf(target)), (std::array{kRed, kRed, kRed, kGreen}));
}

TEST_F(Queues, MeshesHideSpritesOnlyOnRequest) {
    addColoredMesh(kRed, {0, 0, 5});
    addCover(scene, {0, 0, 8, 8}, kGreen);
    EXPECT_EQ(middle(), kGreen);
    EXPECT_EQ(middle({.depthTest2d = true}), kRed);
}

TEST_F(Queues, OpaqueMeshesAreSortedByStateAndInstanced) {
    const Mesh other = square(8);
    for (int i = 0; i < 20; ++i) {
        const MeshNode node = addColoredMesh(i == 7 ? kGreen : kRed, {0, 0, i == 7 ? 50 : i});
        if (i % 2 == 1) node.setMesh(other);
    }
    addColoredMesh(kBlue, {500, 0, 90});
    EXPECT_EQ(middle(), kGreen);
    EXPECT_EQ(statistics.drawCalls, 2U);
    EXPECT_EQ(statistics.vertices, 80U);
    EXPECT_EQ(statistics.culled, 1U);
    EXPECT_EQ(statistics.breaks(BatchBreak::Geometry), 1U);
    EXPECT_EQ(middle({.batching = false}), kGreen);
    EXPECT_EQ(statistics.breaks(BatchBreak::Unbatched), 19U);
}

TEST_F(Queues, SpritesMovePastOnlyWhatTheyDoNotOverlap) {
    const std::array materials{renderer.loadProgram("texture").value(),
                               renderer.loadProgram("alphaTest").value()};
    const std::array textures{plainTexture(1, 1, colorOf(kRed)),
                              plainTexture(1, 1, colorOf(kGreen))};
    std::vector<Sprite> tiles;
    for (int i = 0; i < 225; ++i) {
        const glm::vec2 corner{i % 15 * 2, i / 15 * 2};
        tiles.push_back(
            addCover(scene, {corner.x, corner.y, 2, 2}, {textures[i % 2], materials[i % 2]}));
    }
    picture(30);
    EXPECT_EQ(statistics.drawCalls, 2U);
    tiles[224].setPosition({2, 0});
    EXPECT_EQ(pixelAt(picture(30), 2, 29), kRed);
    EXPECT_EQ(statistics.drawCalls, 3U);
    EXPECT_EQ(statistics.breaks(BatchBreak::Shader), 2U);
}

TEST_F(Queues, EachBreakHasItsReason) {
    const auto add = [&] { return addCover(scene, {0, 0, 8, 8}, kRed); };
    add();
    add().setBlend(kBlendAdditive);
    const LoadedMaterial material = renderer.loadProgram("alphaTest").value();
    add().setMaterial(material);
    const Sprite own = add();
    own.setMaterial(material);
    own.setUniform("u_texture", quartersTexture());
    add().setBatched(false);
    middle();
    EXPECT_EQ(statistics.drawCalls, 5U);
    for (const BatchBreak reason :
         {BatchBreak::Blend, BatchBreak::Shader, BatchBreak::Uniforms, BatchBreak::Unbatched}) {
        EXPECT_EQ(statistics.breaks(reason), 1U) << toString(reason);
    }
}

}  // namespace
}  // namespace matc::test
