#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "rigged.h"
#include "samples.h"
#include "support/gltf_writer.h"

namespace matc::test {
namespace {

FileMap everySample() {
    return {{"a.obj", sampleObj()}, {"a.gltf", sampleGltf()}, {"a.glb", sampleGlb()},
            {"a.c3t", sampleC3t()}, {"a.c3b", sampleC3b()},   {"a.gpb", sampleGpb()}};
}

/// A model that can be drawn, or one error.
bool isSound(const Checked<ModelDesc>& model) {
    if (!model)
        return rulesAndLines(model.diagnostics()) == std::vector<std::string>{"invalid-model:1"};
    return std::ranges::none_of(model->parts(), [&](PartIndex at) {
        return faultOfGeometry(*model->nodes[at.node].parts[at.part].geometry).has_value();
    });
}

testing::AssertionResult isRefused(const Checked<ModelDesc>& model, std::string_view reason) {
    const std::string said = describe(model.diagnostics());
    if (!model && said.find(reason) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it said: " << said;
}

TEST(DamagedModels, EveryTruncationIsRefused) {
    for (const auto& [name, bytes] : everySample()) {
        // An OBJ file is whole as soon as its face has a third corner.
        const std::size_t whole = name == "a.obj" ? bytes.rfind(' ') + 2 : bytes.size();
        for (std::size_t size = 0; size < whole; ++size) {
            const auto model = loadSample(name, bytes.substr(0, size));
            ASSERT_TRUE(!model && isSound(model)) << name << " cut to " << size;
        }
    }
}

TEST(DamagedModels, AnyChangedByteGivesAModelOrAnError) {
    for (const auto& [name, bytes] : everySample()) {
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            if (bytes[at] == ' ') continue;
            std::string changed = bytes;
            changed[at] = bytes[at] >= '0' && bytes[at] < '9' ? '9' : '\xFF';
            ASSERT_TRUE(isSound(loadSample(name, changed))) << name << " at " << at;
        }
    }
}

TEST(DamagedModels, AnyChangedByteOfARiggedModelGivesPosesOrAnError) {
    const FileMap rigged{{"a.c3b", riggedC3b(7)}, {"b.c3b", riggedC3b(1)}, {"a.gpb", riggedGpb()}};
    for (const auto& [name, bytes] : rigged) {
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            std::string changed = bytes;
            changed[at] = '\x7F';
            const auto model = loadSample(name, changed);
            ASSERT_TRUE(isSound(model)) << name << " at " << at;
            if (!model || model->clips.empty()) continue;
            ASSERT_EQ(cornersOf(model.value(), ClipTime{0, 0.7}).size(), 3 * model->parts().size());
        }
    }
}

TEST(DamagedModels, SkinsAndKeysAreChecked) {
    const auto skinned = [](std::uint16_t joint, float key, const std::string& accessor = "0") {
        GltfWriter file;
        file.floats(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
        file.shorts(4, {0, 0, 0, 0, 0, 0, 0, 0, joint, 0, 0, 0});
        file.floats(4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
        file.floats(1, {0});
        file.floats(3, {key, 0, 0});
        file.custom(R"({"componentType": 5126, "count": 2000000000, "type": "VEC3"})");
        return loadSample("a.glb", file.glb(R"("scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "skin": 0}, {}], "skins": [{"joints": [1]}],
            "animations": [{"samplers": [{"input": 3, "output": 4}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}}]}],
            "meshes": [{"primitives": [{"attributes": {"JOINTS_0": 1, "WEIGHTS_0": 2, "POSITION": )" +
                                            accessor + "}}]}]"));
    };
    EXPECT_TRUE(skinned(0, 1));
    EXPECT_TRUE(isRefused(skinned(1, 1), "uses joint 1 of a skin with 1"));
    EXPECT_TRUE(isRefused(skinned(0, std::nanf("")), "not a finite number"));
    EXPECT_TRUE(isRefused(skinned(0, 1, "5"), "MB of memory"));
}

TEST(DamagedModels, TheErrorNamesTheCause) {
    EXPECT_TRUE(isRefused(loadSample("a.gpb", sampleGpb(3)), "uses vertex 3 of a mesh with 3"));
    EXPECT_TRUE(isRefused(loadSample("a.obj", "v 0 0 0\nf 1 2 3\n"), "does not define"));
    EXPECT_TRUE(isRefused(loadSample("a.c3b", sampleGpb()), "not of the format"));
    EXPECT_TRUE(
        isRefused(loadSample("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS"));
    EXPECT_TRUE(isRefused(loadSample("a.obj", "\xFF\xFEv"), "UTF-16"));
    EXPECT_TRUE(isRefused(loadSample("a.fbx", "Kaydara"), "format is not known"));
}

TEST(DamagedModels, EndlessNestingIsRefused) {
    EXPECT_TRUE(isRefused(loadSample("a.gltf", sampleGltf(R"([{"children": [0]}])")), "deep"));
    EXPECT_TRUE(isRefused(loadSample("a.c3t", std::string(100'000, '[')), "deep"));
    EXPECT_TRUE(isRefused(loadSample("a.gltf", std::string(100'000, '[')), "deep"));
}

TEST(DamagedModels, NodesThatDoubleAtEachLevelAreRefused) {
    std::string nodes = "[";
    for (int level = 1; level <= 40; ++level) {
        nodes += R"({"children": [)" + std::to_string(level) + "," + std::to_string(level) + "]},";
    }
    EXPECT_TRUE(
        isRefused(loadSample("a.gltf", sampleGltf(nodes + R"({"mesh": 0}])")), "more than"));
}

}  // namespace
}  // namespace matc::test
