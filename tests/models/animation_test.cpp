#include "rigged.h"
#include "samples.h"
#include "support/gltf_writer.h"

namespace matc::test {
namespace {

std::vector<glm::vec3> cornersAt(const ModelDesc& model, std::string_view clip, double seconds) {
    return cornersOf(model, ClipTime{model.findClip(clip).value(), seconds});
}

void expectBending(const Checked<ModelDesc>& model, const glm::vec3& offset = glm::vec3(0)) {
    ASSERT_TRUE(model) << describe(model.diagnostics());
    EXPECT_TRUE(areNear(cornersOf(model.value()), bentCorners(0, offset)));
    // A turn at an even pace, which a straight line between quaternions misses by a degree.
    EXPECT_TRUE(areNear(cornersAt(model.value(), "bend", 0.5), bentCorners(22.5F, offset)));
    EXPECT_TRUE(areNear(cornersAt(model.value(), "bend", 3.6), bentCorners(72, offset)));
}

TEST(Skins, GltfIgnoresTheNodeOfASkinnedMesh) { expectBending(loadSample("a.glb", riggedGlb())); }

TEST(Skins, CocosIgnoresItUntilVersion7) {
    for (int version = 1; version <= 7; ++version) {
        SCOPED_TRACE(version);
        const glm::vec3 offset(version == 7 ? 1 : 0, 0, 0);
        expectBending(loadSample("a.c3b", riggedC3b(version)), offset);
        if (version > 1)
            expectBending(loadSample("a.c3t", riggedC3t("0." + std::to_string(version))), offset);
    }
}

TEST(CocosCurves, ThoseOfANodeThatIsNoBoneComeOnTopOfItsTransform) {
    std::string text = sampleC3t();
    text.insert(1, R"("animations": [{"id": "a", "length": 1, "bones": [
        {"boneId": "top", "keyframes": [{"keytime": 0, "translation": [0, 0, 1]}]}]}],)");
    EXPECT_TRUE(areNear(cornersAt(loadSample("a.c3t", text).value(), "a", 0),
                        {{2, 0, 2}, {6, 0, 2}, {2, 2, 2}}));
}

TEST(Skins, EveryAttributeIsKept) {
    const ModelDesc model = loadSample("a.glb", riggedGlb()).value();
    const auto& attributes = model.nodes[0].parts.at(0).geometry->vertices->attributes;
    EXPECT_EQ(attributes.size(), 4U);
    EXPECT_EQ(attributes.back().name, "a_heat");
}

TEST(GltfChannels, StepsHoldTheirValue) {
    const ModelDesc model = loadSample("a.glb", riggedGlb()).value();
    EXPECT_TRUE(areNear(cornersAt(model, "hop", 0.99), bentCorners(0)));
    EXPECT_TRUE(areNear(cornersAt(model, "hop", 1.99), bentCorners(0, {0, 0, 1})));
}

TEST(GltfChannels, CubicsFollowTheirSlopesAndASparseAccessorNeedsNoBase) {
    GltfWriter file;
    file.floats(1, {1, 3, 4});
    // From 0 at a slope of 1 to 2 at a slope of -2, in two seconds.
    file.floats(3,
                {9, 0, 0, 0, 0, 0, 1, 0, 0, -2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 9, 0, 0});
    file.shorts(1, {1, 2});
    file.floats(3, {2, 0, 0, 0, 1, 0});
    file.custom(R"({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {"count": 2,
        "indices": {"bufferView": 2, "componentType": 5123}, "values": {"bufferView": 3}}})");
    const auto model = loadSample("a.glb", file.glb(R"("nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 4}}]}],
        "animations": [{"samplers": [{"input": 0, "output": 1, "interpolation": "CUBICSPLINE"}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])"));
    ASSERT_TRUE(model) << describe(model.diagnostics());
    const auto movedBy = [](float x) {
        return std::vector<glm::vec3>{{x, 0, 0}, {x + 2, 0, 0}, {x, 1, 0}};
    };
    EXPECT_TRUE(areNear(cornersAt(model.value(), "animation 0", 0.5), movedBy(0)));
    // Half of 2, and an eighth of two seconds of the slopes' difference.
    EXPECT_TRUE(areNear(cornersAt(model.value(), "animation 0", 2), movedBy(1 + 2 * 3 / 8.0F)));
}

TEST(ClipFiles, AFileOfAnimationsAloneFindsItsNodesByName) {
    const Assets assets = assetsOf({{"/m/kick.c3t", riggedC3t("0.7", true)}});
    ModelDesc model = loadSample("a.glb", riggedGlb()).value();
    EXPECT_EQ(describe(readClips(assets, "/m/kick.c3t", model)), "");
    EXPECT_TRUE(areNear(cornersAt(model, "kick", 1), bentCorners(45)));

    ModelDesc other = loadSample("a.obj", sampleObj()).value();
    EXPECT_TRUE(hasErrors(readClips(assets, "/m/kick.c3t", other)));
    EXPECT_FALSE(readVisibleModel(assets.files(), "/m/kick.c3t"));
}

class GamePlayClips : public testing::Test {
protected:
    /// Of 20 frames, so one is a tenth of a second.
    Diagnostics define(const std::string& keys) {
        const std::string text = "animation bend {\nframeCount = 20\nclip c {\n" + keys + "\n}\n}";
        return readClips(assetsOf({{"/a.animation", text}}), "/a.animation", model);
    }

    /// `lift` is the hip's z.
    testing::AssertionResult isAt(double seconds, float degrees, float lift) {
        return areNear(cornersAt(model, "c", seconds), bentCorners(degrees, {0, 0, 10 + lift}));
    }

    ModelDesc model = loadSample("a.gpb", riggedGpb()).value();
};

TEST_F(GamePlayClips, AShortChannelStretchesToTheLongest) {
    EXPECT_EQ(model.animations.at(0).duration, 2);
    EXPECT_TRUE(areNear(cornersAt(model, "bend", 0.5), bentCorners(22.5F, {0, 0, 11})));
}

TEST_F(GamePlayClips, AClipSnapsToTheKeysOfEachChannelAndThenHolds) {
    // From 0.4 to 1.6 seconds: the knee's keys at 0 and 1, and the hip's first key twice.
    ASSERT_EQ(describe(define("begin = 4\nend = 16")), "");
    EXPECT_TRUE(isAt(0, 0, 0));
    EXPECT_TRUE(isAt(0.6, 22.5F, 0));
    EXPECT_TRUE(isAt(5, 45, 0));
}

TEST_F(GamePlayClips, ALoopBlendsFromItsLastKeyToItsFirst) {
    ASSERT_EQ(
        describe(define("end = 20\nrepeatCount = INDEFINITE\nloopBlendTime = 500\nspeed = 2")), "");
    EXPECT_TRUE(isAt(2.125 / 2, 67.5F, 3));
    EXPECT_TRUE(isAt(3.5 / 2, 45, 2));
}

TEST_F(GamePlayClips, RepeatsAreCounted) {
    ASSERT_EQ(describe(define("end = 20\nrepeatCount = 1.5")), "");
    EXPECT_TRUE(isAt(2.5, 22.5F, 1));
    EXPECT_TRUE(isAt(3.1, 90, 4));
}

TEST_F(GamePlayClips, MistakesHaveTheirLine) {
    EXPECT_EQ(rulesAndLines(define("begin = 9\nend = 2")),
              std::vector<std::string>{"invalid-level:3"});
    EXPECT_EQ(rulesAndLines(define("end = soon")), std::vector<std::string>{"ignored-level-key:4"});
}

TEST(ModelEditing, AGraftedMeshBringsItsJointsMaterialAndClips) {
    const ModelDesc from = loadSample("a.gpb", riggedGpb()).value();
    ModelDesc level;
    const std::size_t stage =
        level.addNode({.name = "stage", .transform = {.translation = {0, 0, 5}}});
    const std::size_t body = level.graft(from, from.findNode("body").value(), stage);
    EXPECT_EQ(level.materials.at(level.nodes[body].parts.at(0).material.value()).name, "skin");
    EXPECT_TRUE(areNear(cornersAt(level, "bend", 1), bentCorners(45, {0, 0, 17})));

    EXPECT_FALSE(level.moveNode(stage, body));
    EXPECT_TRUE(level.moveNode(body, std::nullopt));
    EXPECT_TRUE(areNear(cornersOf(level), bentCorners(0, {0, 0, 10})));
}

TEST(ModelEditing, ASearchTakesChildrenBeforeTheirDescendants) {
    ModelDesc model;
    const std::size_t first = model.addNode({.name = "a"});
    const std::size_t deep = model.addNode({.name = "x"}, first);
    const std::size_t shallow = model.addNode({.name = "x"});
    EXPECT_EQ(model.findNode("x"), shallow);
    EXPECT_EQ(model.findNode("x", first), deep);
    EXPECT_EQ(model.findNode("a", first), std::nullopt);
}

}  // namespace
}  // namespace matc::test
