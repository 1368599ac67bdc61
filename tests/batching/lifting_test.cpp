#include <fmt/format.h>
#include <gmock/gmock.h>

#include <glm/glm.hpp>

#include "batching/random_scene.h"
#include "gl_support/drawing_test.h"
#include "matc/render/sprite_batch.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

enum class Way : std::uint8_t { Batch, Sprites, Meshes };

/// One of a row of squares. Each reaches under the next, so that none may change places.
struct Cell {
    std::vector<std::pair<std::string, UniformValue>> values{};
    Texture texture{};
};

/// A legacy material, with `v_uv`, `v_own` and `u_texture`.
struct Shaders {
    std::string declarations{};
    std::string color = "v_own";
    std::string keys{};
    std::string vertexDeclarations{};
    std::string vertexColor = "vec4(0.0)";
    std::string version{};
};

UniformValue numbersOf(const std::vector<double>& numbers) { return std::span{numbers}; }

class Lifting : public DrawingTest, public testing::WithParamInterface<Way> {
protected:
    static constexpr int kSide = 8;

    void write(const Shaders& shaders) {
        files->write("m.vert",
                     fmt::format(R"({}
            attribute vec4 a_position; attribute vec2 a_texCoord; uniform mat4 u_matrix;
            varying vec2 v_uv; varying vec4 v_own;
            {}
            void main() {{ v_uv = a_texCoord; v_own = {}; gl_Position = u_matrix * a_position; }})",
                                 shaders.version, shaders.vertexDeclarations, shaders.vertexColor));
        files->write("m.frag", fmt::format(R"({}
            varying vec2 v_uv; varying vec4 v_own; uniform sampler2D u_texture;
            {}
            void main() {{ gl_FragColor = vec4(vec3({}), 1.0); }})",
                                           shaders.version, shaders.declarations, shaders.color));
        files->write("m.material", fmt::format(R"(material m {{
            u_matrix = WORLD_VIEW_PROJECTION_MATRIX
            {}
            technique {{
                pass {{
                    vertexShader = m.vert
                    fragmentShader = m.frag
                }}
            }}
        }})",
                                               shaders.keys));
    }

    void load(const Shaders& shaders) {
        write(shaders);
        material = {};
        material = renderer.loadMaterial("m.material").value();
    }

    Drawable add(Scene& into, const Cell& cell, int place) {
        Drawable node;
        if (GetParam() == Way::Meshes) {
            node = into.addMesh({.mesh = square_, .material = material, .texture = cell.texture});
        } else {
            node = into.addSprite({.texture = cell.texture, .material = material});
            node.setAnchor({0, 0});
            node.setContentSize({kSide + 2, kSide});
        }
        node.setPosition({place * kSide, 0});
        for (const auto& [name, value] : cell.values) node.setUniform(name, value);
        return node;
    }

    Image draw(const std::vector<Cell>& cells, bool batching) {
        const int width = static_cast<int>(cells.size()) * kSide;
        if (GetParam() != Way::Batch) {
            Scene scene;
            for (int place = 0; const Cell& cell : cells) add(scene, cell, place++);
            return pictureOf(scene, {width, kSide}, {.batching = batching});
        }
        const RenderTarget target = renderer.makeTarget({width, kSide}).value();
        renderer.takeStatistics();
        batch_.begin({.material = material, .draw = {.target = target, .batching = batching}});
        for (int place = 0; const auto& [values, texture] : cells) {
            const glm::vec2 size =
                texture ? glm::vec2(texture.width(), texture.height()) : glm::vec2(1);
            for (const auto& [name, value] : values) batch_.setSpriteUniform(name, value);
            batch_.draw(texture, {.position = {kSide * place++, 0},
                                  .scale = glm::vec2{kSide + 2, kSide} / size});
            for (const auto& [name, value] : values) batch_.resetSpriteUniform(name);
        }
        batch_.end();
        statistics = renderer.takeStatistics();
        return pictureOf(target);
    }

    /// The red of each cell, in tenths. It also holds the picture against an unbatched one.
    std::vector<int> reds(const std::vector<Cell>& cells, std::size_t drawCalls = 1) {
        const Image plain = draw(cells, false);
        EXPECT_EQ(statistics.drawCalls, cells.size() * passes);
        const Image batched = draw(cells, true);
        EXPECT_EQ(statistics.drawCalls, drawCalls) << statistics.fallbackReason;
        EXPECT_TRUE(looksLike(batched, plain));
        return redsOf(batched);
    }

    static std::vector<int> redsOf(const Image& image) {
        std::vector<int> tenths(image.width / kSide);
        for (int x = kSide / 2; int& tenth : tenths) {
            tenth = (pixelAt(image, std::exchange(x, x + kSide), kSide / 2)[0] * 10 + 127) / 255;
        }
        return tenths;
    }

    Texture redTexture(int tenths, int side = 2) {
        return plainTexture(side, side, Color(tenths * 255 / 10, 0, 0, 255));
    }

    LoadedMaterial material;
    std::size_t passes = 1;

private:
    Mesh makeSquare() {
        const auto vertices =
            std::to_array<float>({0, 0, 0, 1, 10, 0, 1, 1, 0, 8, 0, 0, 10, 8, 1, 0});
        return renderer
            .makeMesh({.attributes = {{"a_position", 2, 0}, {"a_texCoord", 2, 8}},
                       .stride = 16,
                       .vertices = std::as_bytes(std::span(vertices)),
                       .primitive = Primitive::TriangleStrip})
            .value();
    }

    Mesh square_ = makeSquare();
    SpriteBatch batch_{renderer};
};

Cell with(const std::string& name, const UniformValue& value) { return {{{name, value}}}; }

TEST_P(Lifting, TakesEveryTypeInEitherStage) {
    const std::string declarations = R"(uniform float f; uniform vec3 v; uniform int i;
        uniform bvec2 b; uniform mat2 m; uniform ivec2 pair[3];
        struct Light { float near; vec2 color; }; uniform Light lights[2];)";
    const std::string sum = R"(vec4(f + v.z + float(i + pair[1].y + pair[2].x) * 0.1 +
        (b.y ? 0.4 : 0.0) + m[1][0] + lights[1].color.y))";
    const std::vector<Cell> cells{
        {},
        with("f", 0.2),
        with("v", glm::vec3(9, 9, 0.2)),
        with("i", 3.9),
        with("b", glm::vec2(0, 0.5)),
        with("m", glm::vec4(9, 9, 0.5, 9)),
        with("pair[1]", glm::vec4(9, -1, 7, 9)),
        with("lights[1].color", glm::vec2(9, 0.7)),
        {{{"f", 0.5}, {"i", 4}}},
        // The later element wins, in whichever order they were given.
        {{{"pair[2]", glm::vec2(1, 0)}, {"pair[1]", glm::vec4(0, 0, 7, 0)}}}};
    load({declarations, sum, "f = 0.1"});
    EXPECT_THAT(reds(cells), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 2));
    load({.keys = "f = 0.1", .vertexDeclarations = declarations, .vertexColor = sum});
    EXPECT_THAT(reds(cells), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 2));
    EXPECT_EQ(statistics.fallbackReason, "");
}

TEST_P(Lifting, KeepsEveryBitOfAnInteger) {
    load({.declarations = "uniform uint u; uniform int i;",
          .color = "float(u % 10u + uint(i & 7)) * 0.1",
          .version = "#version 130"});
    EXPECT_THAT(reds({with("u", 4'000'000'001.0), with("i", 16'777'219), with("i", -1),
                      with("i", 2.9999999999)}),
                ElementsAre(1, 3, 7, 2));
    // The one word that stands for no value in a row.
    EXPECT_THAT(reds({{}, with("u", 0xFFEAB5E7)}, 2), ElementsAre(0, 0xFFEAB5E7 % 10));
}

TEST_P(Lifting, LeavesOthersWithWhatThePassWouldGiveThem) {
    load({.declarations = "uniform float u_first = 0.3; uniform float u_time;",
          .color = "u_first + u_time + v_own.r",
          .keys = "u_time = TIME",
          .vertexDeclarations = "uniform float u_first = 0.3;",
          .vertexColor = "vec4(u_first)",
          .version = "#version 120"});
    EXPECT_THAT(reds({with("u_first", 0.1), {}, with("u_time", 0.2)}), ElementsAre(2, 6, 8));
}

TEST_P(Lifting, ReachesTheInitialisersOfGlobals) {
    load({R"(uniform float u; float twice() { return 2.0 * u; }
             float still = 0.1, first = u; float second = first + twice();)",
          "still + second"});
    EXPECT_THAT(reds({with("u", 0.1), {}, with("u", 0.2)}), ElementsAre(4, 1, 7));
}

TEST_P(Lifting, ServesEachPassWithItsOwnDefault) {
    write({"uniform float u;", "u"});
    material = materialOf("two.material", R"(material m {
        u_matrix = WORLD_VIEW_PROJECTION_MATRIX
        technique {
            pass a {
                vertexShader = m.vert
                fragmentShader = m.frag
                u = 0.1
            }
            pass b : a {
                u = 0.2
                renderState {
                    blend = true
                    blendSrc = ONE
                    blendDst = ONE
                }
            }
        }
    })");
    passes = 2;
    EXPECT_THAT(reds({with("u", 0.4), {}}, 4), ElementsAre(8, 3));
    EXPECT_EQ(statistics.breaks(BatchBreak::Uniforms), 0U);
}

TEST_P(Lifting, WorksInAxmolsBlocksAndUnderCocosPreamble) {
    files->write("a.vert", R"(#version 310 es
        layout(location = POSITION) in vec4 a_position;
        layout(std140) uniform vs_ub { mat4 u_MVPMatrix; };
        void main() { gl_Position = u_MVPMatrix * a_position; })");
    files->write("a.frag", R"(#version 310 es
        precision highp float;
        layout(std140) uniform fs_ub { float u_base; vec4 u_tint; } block;
        layout(location = SV_Target0) out vec4 color;
        void main() { color = vec4(block.u_base + block.u_tint.r, 0.0, 0.0, 1.0); })");
    files->write("c.vert", R"(attribute vec4 a_position;
        void main() { gl_Position = CC_MVPMatrix * a_position; })");
    files->write("c.frag", R"(uniform mediump float u_base; uniform lowp vec4 u_tint;
        void main() { gl_FragColor = vec4(u_base + u_tint.r, 0.0, 0.0, 1.0); })");
    for (const std::string name : {"a", "c"}) {
        material = materialOf(name + ".material", fmt::format(R"(material m {{ technique {{ pass {{
            shader {{
                vertexShader = {0}.vert
                fragmentShader = {0}.frag
                u_base = 0.2
            }}
        }} }} }})",
                                                              name));
        EXPECT_THAT(reds({with("u_tint", glm::vec4(0.5)), {}, with("u_base", 0.4)}),
                    ElementsAre(7, 2, 4));
    }
}

TEST_P(Lifting, SaysWhyAValueBreaksABatch) {
    load({"uniform vec4 big[40]; uniform sampler2D u_mask; uniform float u;",
          "big[0].r + big[39].r + u * texture2D(u_mask, v_uv).r",
          "big[39] = 0.1, 0, 0, 0\nu = 0.2"});
    const Cell large = with("big[39]", glm::vec4(0.5));
    EXPECT_THAT(reds({large, large, with("u", 0.4), {}}, 2), ElementsAre(7, 7, 5, 3));
    EXPECT_EQ(statistics.breaks(BatchBreak::Uniforms), 1U);
    EXPECT_THAT(statistics.fallbackReason,
                HasSubstr("m.material: big is or is in a uniform of over 64 numbers"));

    const Texture half = redTexture(5);
    EXPECT_THAT(reds({{}, {{{"u_mask", half}, {"u", 0.8}}}, with("u_mask", half)}, 2),
                ElementsAre(3, 5, 2));
    EXPECT_THAT(statistics.fallbackReason, HasSubstr("u_mask is given a texture"));
}

TEST_P(Lifting, IgnoresWhatNoPassReadsAndWhatTheFileHas) {
    load({"uniform vec4 big[40]; uniform float unused;", "big[0].r + big[39].r",
          "big[39] = 0.1, 0, 0, 0"});
    EXPECT_THAT(reds({with("unused", 1),
                      with("absent", redTexture(1)),
                      with("big[40]", glm::vec4(1)),
                      with("long", numbersOf(std::vector<double>(100, 1))),
                      with("big[39]", glm::vec4(0.1, 0, 0, 0)),
                      {}}),
                ElementsAre(1, 1, 1, 1, 1, 1));
}

TEST_P(Lifting, LaysLongValuesAndShortOnesInOrder) {
    load({"uniform float a[3];", "a[0] + a[1] + a[2]"});
    const UniformValue tooLong = numbersOf(std::vector<double>(100, 0.1));
    EXPECT_THAT(reds({with("a", glm::vec3(0.2)), {{{"a", glm::vec3(0.2)}, {"a[1]", tooLong}}}}, 2),
                ElementsAre(6, 4));
}

TEST_P(Lifting, FallsBackWhenTheRewriteIsRefused) {
    load({"uniform struct S { float x; } s; uniform float u;", "s.x + u"});
    EXPECT_THAT(reds({with("s.x", 0.3), with("u", 0.5), {}}, 2), ElementsAre(3, 5, 0));
    EXPECT_THAT(statistics.fallbackReason, HasSubstr("s is declared together with its struct"));

    // A struct that holds a sampler cannot be copied, which only the driver finds.
    load({"struct S { float x; sampler2D map; }; uniform S s;", "s.x * texture2D(s.map, v_uv).r"});
    EXPECT_THAT(reds({with("s.x", 0.3), with("s.x", 0.5)}, 2), ElementsAre(3, 5));
    EXPECT_THAT(statistics.fallbackReason, HasSubstr("the rewritten shaders are refused"));
}

TEST_P(Lifting, KeepsANodesOwnMatrixWithItsOtherValues) {
    load({"uniform float u;", "u"});
    const glm::mat4 nowhere{0};
    EXPECT_THAT(reds({with("u", 0.3), {{{"u", 0.5}, {"u_matrix", nowhere}}}}, 2),
                ElementsAre(3, 0));
    EXPECT_THAT(statistics.fallbackReason, HasSubstr("u_matrix places the vertices"));
}

TEST_P(Lifting, OutlivesAReloadAndTheContext) {
    load({"uniform float u;", "u * 0.1"});
    const std::vector<Cell> cells{with("u", 2.6), with("u", 5)};
    EXPECT_THAT(reds(cells), ElementsAre(3, 5));
    write({"uniform int u;", "float(u) * 0.2"});
    ASSERT_EQ(renderer.reloadChanged(), 1);
    EXPECT_THAT(reds(cells), ElementsAre(4, 10));
    recreateContext();
    ASSERT_TRUE(renderer.restoreContext().empty());
    EXPECT_THAT(reds(cells), ElementsAre(4, 10));
}

using LiftingOfTextures = Lifting;

TEST_P(LiftingOfTextures, DrawsSixteenAtOnceAndSaysSoBeyond) {
    load({"uniform float u;", "texture2D(u_texture, v_uv).r + u"});
    std::vector<Cell> cells(16);
    std::vector<int> expected(16);
    for (int i = 0; i < 16; ++i) {
        cells[i] = {{{"u", i % 2 * 0.1}}, redTexture(i % 9, 1 + i)};
        expected[i] = i % 9 + i % 2;
    }
    EXPECT_EQ(reds(cells), expected);
    cells.push_back({.texture = redTexture(7)});
    expected.push_back(7);
    EXPECT_EQ(reds(cells, 2), expected);
    EXPECT_EQ(statistics.breaks(BatchBreak::Texture), 1U);
    EXPECT_THAT(statistics.fallbackReason, HasSubstr("choose among 16 textures"));
}

TEST_P(LiftingOfTextures, FollowsTheSamplerIntoFunctionsAndBothStages) {
    load({.declarations = R"(float sum = 0.0;
              float red(sampler2D u_texture) { return texture(u_texture, v_uv).r; }
              void gather(sampler2D map) { sum += float(textureSize(map, 0).x) * 0.1; }
              float all() {
                  if (v_uv.x < 9.0) gather(u_texture); else sum = 9.0;
                  return sum + red(u_texture) + texelFetch(u_texture, ivec2(0), 0).r;
              })",
          .color = "all() + v_own.r",
          .vertexDeclarations = "uniform sampler2D u_texture;",
          .vertexColor = "vec4(float(textureSize(u_texture, 0).y) * 0.1)",
          .version = "#version 130"});
    EXPECT_THAT(reds({{{}, redTexture(1, 3)}, {{}, redTexture(2, 1)}, {{}, redTexture(0, 2)}}),
                ElementsAre(8, 6, 4));
}

TEST_P(LiftingOfTextures, SamplesEachWithItsOwnMipmapsFilterAndWrap) {
    const Props props{renderer, *files};
    std::vector<Cell> cells;
    for (const Texture& texture : props.textures) {
        if (!texture || !texture.isPremultiplied()) continue;
        cells.push_back({.texture = texture});
    }
    for (const char* color :
         {"texture(u_texture, v_uv * 1.7)", "texture(u_texture, v_uv * 0.3, 2.0)",
          "textureProj(u_texture, vec3(v_uv, 2.0)) + textureOffset(u_texture, v_uv, ivec2(1, 0))",
          "texture(u_texture, texture(u_texture, v_uv).xy)", "textureLod(u_texture, v_uv, 1.5)",
          "vec2(textureSize(u_texture, 0)).xyx / 40.0"}) {
        SCOPED_TRACE(color);
        load({.color = color, .version = "#version 130"});
        // The last is a render target's.
        reds(cells, 2);
        EXPECT_THAT(statistics.fallbackReason, HasSubstr("render target"));
    }
}

TEST_P(LiftingOfTextures, GivesWayToANodesOwnValueForTheSampler) {
    load({"uniform float u;", "texture2D(u_texture, v_uv).r + u"});
    const Texture first = redTexture(1);
    const Texture second = redTexture(2);
    EXPECT_THAT(
        reds({{{}, first}, {{}, second}, {{{"u_texture", redTexture(5)}, {"u", 0.2}}, second}}, 2),
        ElementsAre(1, 2, 7));
}

TEST_P(LiftingOfTextures, NeedsNoneIfNoPassSamplesThem) {
    load({"uniform float u;", "u", "u = 0.4"});
    std::vector<Cell> cells(20);
    for (Cell& cell : cells) cell.texture = redTexture(1);
    EXPECT_EQ(reds(cells), std::vector(20, 4));
}

class LiftingInAScene : public Lifting {
protected:
    void fill(int count) {
        nodes.reserve(count);
        for (int i = 0; i < count; ++i) nodes.push_back(add(scene, {}, i % 3));
    }

    /// An unbatched picture in between must not disturb the batched ones.
    std::vector<int> reds() {
        const Image plain = pictureOf(scene, {3 * kSide, kSide}, {.batching = false});
        const Image batched = pictureOf(scene, {3 * kSide, kSide});
        EXPECT_TRUE(looksLike(batched, plain));
        return redsOf(batched);
    }

    Scene scene;
    std::vector<Drawable> nodes;
};

TEST_P(LiftingInAScene, FollowsValuesAsTheyComeAndGo) {
    load({"uniform float u; uniform vec4 more;", "u + more.w", "u = 0.1"});
    fill(3);
    EXPECT_THAT(reds(), ElementsAre(1, 1, 1));
    nodes[1].setUniform("u", 0.5);
    EXPECT_THAT(reds(), ElementsAre(1, 5, 1));
    nodes[1].setUniform("u", 0.6);
    EXPECT_THAT(reds(), ElementsAre(1, 6, 1));
    nodes[0].setUniform("more", glm::vec4(0.2));
    EXPECT_THAT(reds(), ElementsAre(3, 6, 1));
    nodes[1].resetUniform("u");
    nodes[2].setUniform("u", 0.9);
    EXPECT_THAT(reds(), ElementsAre(3, 1, 9));
    EXPECT_EQ(statistics.drawCalls, 1U);
    // Its row goes to the next node, which must find nothing in it.
    nodes[2].remove();
    add(scene, with("more", glm::vec4(0.3)), 2);
    EXPECT_THAT(reds(), ElementsAre(3, 1, 4));
}

TEST_P(LiftingInAScene, KeepsValuesAsTheyWereGivenForAnotherMaterialOrVersion) {
    load({"uniform int u;", "float(u - u / 10 * 10) * 0.1"});
    fill(3);
    nodes[0].setUniform("u", 2.6);
    nodes[1].setMaterial({});
    nodes[1].setUniform("u", 16'777'217);
    nodes[1].setMaterial(material);
    EXPECT_THAT(reds(), ElementsAre(2, 7, 0));
    write({"uniform float u;", "u < 9.0 ? fract(u) : 0.9"});
    ASSERT_EQ(renderer.reloadChanged(), 1);
    EXPECT_THAT(reds(), ElementsAre(6, 9, 0));
    recreateContext();
    ASSERT_TRUE(renderer.restoreContext().empty());
    EXPECT_THAT(reds(), ElementsAre(6, 9, 0));
    EXPECT_EQ(statistics.drawCalls, 1U);
}

TEST_P(LiftingInAScene, UploadsOnlyTheValueThatChanged) {
    load({"uniform vec4 u;", "u"});
    fill(5000);
    const auto uploaded = [&] {
        const Image picture = pictureOf(scene, {3 * kSide, kSide});
        EXPECT_EQ(statistics.drawCalls, 1U);
        return std::pair{statistics.bytesUploaded, redsOf(picture)[1]};
    };
    for (std::size_t i = 0; i + 1 < nodes.size(); ++i) nodes[i].setUniform("u", glm::vec4(0.2));
    nodes[0].resetUniform("u");
    uploaded();
    if (GetParam() == Way::Sprites) {
        // A flash: its row and its tag, and then the mark of an empty row and its tag.
        nodes.back().setUniform("u", glm::vec4(0.7));
        EXPECT_EQ(uploaded(), std::pair(std::size_t{16 + 4}, 7));
        nodes.back().resetUniform("u");
        EXPECT_EQ(uploaded(), std::pair(std::size_t{16 + 4}, 0));
    }
    nodes.back().setUniform("u", glm::vec4(0.3));
    uploaded();
    nodes.back().setUniform("u", glm::vec4(0.4));
    EXPECT_EQ(uploaded(), std::pair(std::size_t{16}, 4));
}

std::string nameOfWay(const testing::TestParamInfo<Way>& way) {
    return std::array{"Batch", "Sprites", "Meshes"}[static_cast<int>(way.param)];
}

INSTANTIATE_TEST_SUITE_P(Ways, Lifting, testing::Values(Way::Batch, Way::Sprites, Way::Meshes),
                         nameOfWay);
INSTANTIATE_TEST_SUITE_P(Ways, LiftingOfTextures, testing::Values(Way::Batch, Way::Sprites),
                         nameOfWay);
INSTANTIATE_TEST_SUITE_P(Ways, LiftingInAScene, testing::Values(Way::Sprites, Way::Meshes),
                         nameOfWay);

}  // namespace
}  // namespace matc::test
