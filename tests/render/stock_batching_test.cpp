#include "render/inspect.h"
#include "render/render_test.h"

namespace matc::test {
namespace {

struct StockCase {
    const char* name;
    bool isForMeshes;
};

class StockBatching : public RenderTest, public testing::WithParamInterface<StockCase> {};

TEST_P(StockBatching, GivesEachNodeItsOwnValuesInOneDraw) {
    const LoadedMaterial material =
        renderer.loadMaterial(std::string{"stock:"} + GetParam().name).value();
    const PassInterface pass = inspectPasses(material).front();
    const Mesh mesh = square(10);
    std::vector<Drawable> nodes;
    for (int i = 0; i < 3; ++i) {
        if (GetParam().isForMeshes) {
            nodes.push_back(scene.addMesh({.mesh = mesh, .material = material}));
        } else {
            nodes.push_back(addCover(scene, {0, 0, 10, 10},
                                     {.texture = quartersTexture(1 + i), .material = material}));
        }
        nodes.back().setPosition3D({8 * i, 0, i});
    }
    const Image before = pictureOf(scene, {26, 10});
    for (const ActiveUniform& uniform : pass.uniforms) {
        if (uniform.fedBy != FedBy::File || uniform.type.isSampler()) continue;
        for (int i = 1; i < 3; ++i) {
            const std::vector<double> numbers(uniform.type.components(), 0.3 * i);
            nodes[i].setUniform(uniform.name, std::span{numbers});
        }
    }
    const Image plain = pictureOf(scene, {26, 10}, {.batching = false});
    EXPECT_FALSE(looksLike(plain, before)) << "the values do not show";
    EXPECT_TRUE(looksLike(pictureOf(scene, {26, 10}), plain));
    EXPECT_EQ(statistics.drawCalls, 1U) << statistics.fallbackReason;
}

INSTANTIATE_TEST_SUITE_P(Materials, StockBatching,
                         testing::Values(StockCase{"dissolve", false}, StockCase{"grey", false},
                                         StockCase{"flash", false}, StockCase{"vignette", false},
                                         StockCase{"unlit", true}),
                         [](const auto& stock) { return stock.param.name; });

}  // namespace
}  // namespace matc::test
