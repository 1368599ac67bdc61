#include <hwy/targets.h>

#include <glm/geometric.hpp>
#include <random>

#include "render/render_test.h"
#include "scene/node_access.h"

namespace matc::test {
namespace {

TEST(Nodes, AStaleHandleThrowsEvenWhenItsSlotIsUsedAgain) {
    Scene scene;
    const Node parent = scene.addNode();
    const Sprite child = scene.addSprite({.parent = parent});
    parent.remove();
    const Node successor = scene.addNode();
    scene.addNode();

    EXPECT_FALSE(parent);
    EXPECT_FALSE(child);
    EXPECT_TRUE(successor);
    EXPECT_EQ(scene.size(), 2U);
    EXPECT_THROW(parent.setPosition({1, 1}), UsageError);
    EXPECT_THROW(child.setFlip(true, true), UsageError);
    EXPECT_THROW(scene.addNode(parent), UsageError);
    EXPECT_THROW(Node{}.remove(), UsageError);
}

TEST(Nodes, HandlesFollowAMovedSceneAndDieWithIt) {
    Scene first;
    const Node node = first.addNode();
    Scene second = std::move(first);
    EXPECT_TRUE(node);
    second = Scene{};
    EXPECT_FALSE(node);
    EXPECT_THROW(node.setVisible(false), UsageError);
}

TEST(Nodes, RefuseCyclesAndParentsFromElsewhere) {
    Scene scene;
    Scene other;
    const Node top = scene.addNode();
    const Node below = scene.addNode(scene.addNode(top));
    EXPECT_THROW(top.setParent(below), UsageError);
    EXPECT_THROW(below.setParent(below), UsageError);
    EXPECT_THROW(below.setParent(other.addNode()), UsageError);
    below.setParent({});
    top.setParent(below);
    EXPECT_EQ(top.parent(), below);
    EXPECT_EQ(below.parent(), Node{});
}

TEST(Nodes, ChildrenComeByLocalZAndThenByArrival) {
    Scene scene;
    const Node parent = scene.addNode();
    const std::array nodes{scene.addNode(parent), scene.addNode(parent), scene.addNode(parent),
                           scene.addNode(parent)};
    nodes[2].setLocalZ(-1);
    nodes[0].setParent(parent);
    nodes[3].remove();
    EXPECT_THAT(parent.children(), testing::ElementsAre(nodes[2], nodes[1], nodes[0]));
}

TEST(Nodes, ANormalisedPositionFollowsTheParentUntilAPositionIsSet) {
    Scene scene;
    const Node parent = scene.addNode();
    const Node child = scene.addNode(parent);
    child.setNormalizedPosition({0.5f, 0.25f});
    parent.setContentSize({100, 40});
    EXPECT_EQ(child.position(), glm::vec3(50, 10, 0));
    child.setPosition({1, 2});
    parent.setContentSize({10, 10});
    EXPECT_EQ(child.position(), glm::vec3(1, 2, 0));
}

TEST(Nodes, ConvertBetweenNodeAndWorldSpace) {
    Scene scene;
    const Node parent = scene.addNode();
    parent.setPosition({10, 20});
    parent.setRotation(90);
    const Node child = scene.addNode(parent);
    child.setScale(2);
    EXPECT_LT(glm::distance(child.toWorld({3, 0, 0}), {10, 14, 0}), 1e-5);
    EXPECT_LT(glm::distance(child.fromWorld({10, 14, 0}), {3, 0, 0}), 1e-5);
}

TEST(Nodes, RefuseTrianglesAndNamesThatMakeNoSense) {
    Scene scene;
    const Sprite sprite = scene.addSprite();
    EXPECT_THROW(sprite.setTriangles({std::vector<Vertex>(3), {0, 1}}), UsageError);
    EXPECT_THROW(sprite.setTriangles({std::vector<Vertex>(3), {0, 1, 3}}), UsageError);
    for (const char* name : {"", "[1]", "u_k[-1]", "u_k[x]", "u_k[]"}) {
        EXPECT_THROW(sprite.setUniform(name, 1.0), UsageError) << name;
    }
    EXPECT_THROW(Scene{{.contentScale = 0}}, UsageError);
}

void poseAtRandom(const Node& node, std::mt19937& random) {
    const auto any = [&](float most) {
        return std::uniform_real_distribution{-most, most}(random);
    };
    node.setPosition3D({any(50), any(50), any(50)});
    node.setRotation3D({random() % 2 == 0 ? 0 : any(360), any(360), any(4000)});
    node.setScale(any(1.5f), any(1.5f), any(1.5f));
    node.setContentSize({any(20), any(20)});
    node.setAnchor({any(1), any(1)});
    if (random() % 4 == 0) node.setSkew({any(30), any(30)});
    node.setOpacity(random() % 256);
    node.setCascadeOpacity(random() % 2 == 0);
}

// nodeToWorld() is scalar code, which the reference data checks.
TEST(Nodes, EveryInstructionSetComputesWhatNodeToWorldSays) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::mt19937 random{1};
        Scene scene;
        std::vector<Node> nodes;
        for (std::size_t i = 0; i < 300; ++i) {
            nodes.push_back(scene.addNode(i < 20 ? Node{} : nodes[random() % i]));
            poseAtRandom(nodes.back(), random);
        }
        for (int round = 0; round < 3; ++round) {
            detail::SceneData& data = detail::refer(nodes[0]).scene;
            data.update();
            for (const Node& node : nodes) {
                const detail::World world = data.worldOf(detail::refer(node).slot);
                ASSERT_LT(glm::distance(world.place({1, 2, 3}), node.toWorld({1, 2, 3})), 5e-3)
                    << hwy::TargetName(target);
                ASSERT_EQ(world.color, node.displayedColor());
            }
            for (int i = 0; i < 10; ++i) poseAtRandom(nodes[random() % nodes.size()], random);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Nodes, KeptInOrderOfYGoByLocalZThenHeightThenArrival) {
    Scene scene;
    const Node layer = scene.addNode();
    const auto add = [&](float y) -> Node {
        return scene.addSprite({.position = {0, y}, .parent = layer});
    };
    const Node low = add(-3);
    const Node high = add(5);
    EXPECT_FALSE(layer.childrenOrderedByY());
    layer.setChildrenOrderedByY(true);
    EXPECT_TRUE(layer.childrenOrderedByY());
    const Node alsoHigh = add(5);
    const Node shadow = add(-9);
    shadow.setLocalZ(-1);
    EXPECT_EQ(layer.children(), (std::vector{shadow, high, alsoHigh, low}));
    low.setPosition({0, 6});
    EXPECT_EQ(layer.children(), (std::vector{shadow, low, high, alsoHigh}));
    high.setPosition({0, 9});
    layer.setChildrenOrderedByY(false);
    EXPECT_EQ(layer.children(), (std::vector{shadow, low, high, alsoHigh}));
}

TEST(Nodes, AGroupAddsNoNodeThatCanBeSeen) {
    Scene scene;
    const Node group = scene.addNode();
    group.setGroup(Group{});
    EXPECT_EQ(scene.size(), 1U);
    EXPECT_TRUE(group.children().empty());
}

using DeepTree = RenderTest;

TEST_F(DeepTree, IsBuiltDrawnMovedAndRemovedWithoutRecursion) {
    constexpr int kDepth = 100'000;
    const Node top = scene.addNode();
    Node last = top;
    for (int i = 0; i < kDepth; ++i) {
        last = scene.addNode(last);
        if (i % 100 == 0) last.setGroup(Group{});
    }
    const Sprite leaf = addCover(scene, {0, 0, 8, 8}, kRed, last);
    EXPECT_EQ(middle(), kRed);
    top.setPosition({6, 0});
    EXPECT_EQ(middle(), kBlack);
    EXPECT_EQ(leaf.toWorld({}), glm::vec3(6, 0, 0));
    top.remove();
    EXPECT_EQ(scene.size(), 0U);
}

}  // namespace
}  // namespace matc::test
