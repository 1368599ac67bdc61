#include <gtest/gtest.h>

#include <algorithm>

#include "samples.h"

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
