// data/README.md describes the cases. Their nodes are built by the scene files' own reader.

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "gl_support/drawing_test.h"
#include "render/inspect.h"
#include "scenes/scene_file.h"
#include "support/fixtures.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using Json = nlohmann::json;

std::string referencePath(const std::string& name) {
    return sourcePath("tests/reference/data/" + name);
}

Json casesOf(const std::string& name) {
    return Json::parse(readFile(referencePath(name))).at("cases");
}

template <class Vector>
void expectNumbers(const Vector& actual, const Json& expected, double tolerance) {
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_NEAR(glm::value_ptr(actual)[i], expected[i].get<double>(), tolerance)
            << "number " << i;
    }
}

class Reference : public DrawingTest {
protected:
    void writeImage(const std::string& name, int width, int height, std::uint8_t grey) {
        const std::vector<std::uint8_t> pixels(std::size_t{4} * width * height, grey);
        files->write(name, encodePng({width, height, pixels}));
    }

    LoadedScene stage(const Json& nodes, const Json& textures = Json::object()) {
        files->write("scene.json", Json{{"textures", textures}, {"nodes", nodes}}.dump());
        auto loadedScene = loadSceneFile(renderer, assets, "scene.json");
        EXPECT_EQ(describe(loadedScene.diagnostics()), "");
        return std::move(loadedScene).value();
    }

    /// The names of the nodes in the order drawn, and the number of draw calls.
    std::pair<Json, std::size_t> drawOrder(const LoadedScene& loadedScene, bool batching) {
        const DrawOptions options{.target = renderer.makeTarget({256, 256}).value(),
                                  .batching = batching};
        const Camera camera = Camera::pixels(256, 256);
        Json order = Json::array();
        for (const auto& call : inspectDrawCalls(renderer, loadedScene.scene, camera, options)) {
            for (const Node& node : call) {
                for (const auto& [name, named] : loadedScene.named) {
                    if (named == node) order.push_back(name);
                }
            }
        }
        pictureOf(loadedScene.scene, {256, 256}, options);
        return {order, statistics.drawCalls};
    }
};

TEST_F(Reference, Transforms) {
    const Json cases = casesOf("transforms.json");
    ASSERT_EQ(cases.size(), 30U);
    for (const Json& entry : cases) {
        const LoadedScene loadedScene = stage(entry.at("nodes"));
        for (const auto& [name, matrix] : entry.at("nodeToWorld").items()) {
            SCOPED_TRACE(entry.at("name").dump() + ", node " + name);
            // The data is within 1e-5 of the exact result, and so may ours be.
            expectNumbers(loadedScene.named.at(name).nodeToWorld(), matrix, 2e-5);
        }
    }
}

TEST_F(Reference, Quads) {
    const Json cases = casesOf("quads.json");
    ASSERT_EQ(cases.size(), 15U);
    for (const Json& entry : cases) {
        SCOPED_TRACE(entry.at("name").dump());
        writeImage("sheet.png", entry.at("textureSize")[0], entry.at("textureSize")[1], 255);
        Json node = entry.at("sprite");
        node.update({{"name", "s"}, {"type", "sprite"}, {"texture", "sheet.png"}});
        const LoadedScene loadedScene = stage(Json::array({node}));

        const Json& expected = entry.at("expected");
        Sprite sprite;
        sprite.Node::operator=(loadedScene.named.at("s"));
        expectNumbers(sprite.contentSize(), expected.at("contentSize"), 1e-5);
        const auto quad = inspectQuad(sprite);
        for (std::size_t i = 0; const char* corner : {"bl", "br", "tl", "tr"}) {
            SCOPED_TRACE(corner);
            expectNumbers(quad[i].position, expected.at(corner).at("xy"), 1e-5);
            expectNumbers(quad[i].uv, expected.at(corner).at("uv"), 1e-5);
            expectNumbers(quad[i++].color, expected.at(corner).at("rgba"), 0);
        }
    }
}

TEST_F(Reference, OrdersInNoMoreDrawCalls) {
    writeImage("a.png", 8, 8, 255);
    writeImage("b.png", 8, 8, 200);
    writeImage("c.png", 8, 8, 100);
    const Json cases = casesOf("order.json");
    ASSERT_EQ(cases.size(), 24U);
    for (const Json& entry : cases) {
        SCOPED_TRACE(entry.at("name").dump());
        const auto loadedScene =
            stage(entry.at("nodes"), {{"A", "a.png"}, {"B", "b.png"}, {"C", "c.png"}});
        pictureOf(loadedScene.scene, {256, 256});
        for (const Json& step : entry.value("then", Json::array())) {
            const Node node = loadedScene.named.at(step.at("node"));
            if (step.contains("z")) node.setLocalZ(step.at("z"));
            if (step.at("op") != "setLocalZ") node.setParent(node.parent());
        }
        EXPECT_EQ(drawOrder(loadedScene, false).first, entry.at("drawOrder"));
        const auto [order, drawCalls] = drawOrder(loadedScene, true);
        EXPECT_EQ(order, entry.at("drawOrder"));
        EXPECT_LE(drawCalls, entry.at("drawCalls").get<std::size_t>());
    }
}

class ReferenceFrame : public testing::TestWithParam<std::string> {};

TEST_P(ReferenceFrame, IsDrawnByPreviewWithAndWithoutBatching) {
    const Scratch scratch;
    const std::string stem = referencePath("frames/" + GetParam());
    const Image expected = readImage(stem + ".png");

    const std::string api = testsEs() ? "--api=gles" : "--api=gl";
    const RunResult run =
        scratch.matc({"preview", stem + ".json", api, "-o", "a.png", "--stats", "a.json"});
    ASSERT_EQ(run.exitCode, 0) << run.err;
    EXPECT_TRUE(looksLike(readImage(scratch.path("a.png")), expected));
    EXPECT_LE(Json::parse(scratch.read("a.json")).at("drawCalls"),
              Json::parse(readFile(stem + ".json")).at("drawCalls"));

    ASSERT_EQ(
        scratch.matc({"preview", stem + ".json", api, "-o", "b.png", "--no-batching"}).exitCode, 0);
    EXPECT_TRUE(looksLike(readImage(scratch.path("b.png")), expected));
}

INSTANTIATE_TEST_SUITE_P(Cocos, ReferenceFrame,
                         testing::Values("draw_node", "material_depth_cull", "material_sprite",
                                         "material_two_pass", "sprite_atlas", "sprite_color_blend",
                                         "sprite_transforms", "z_order"),
                         [](const auto& frame) { return frame.param; });

}  // namespace
}  // namespace matc::test
