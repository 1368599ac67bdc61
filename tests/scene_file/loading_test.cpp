#include <utility>

#include "gl_support/drawing_test.h"
#include "scenes/scene_file.h"
#include "support/fixtures.h"
#include "validate/scene_check.h"

namespace matc::test {
namespace {

constexpr Rgba kSceneBlack{0, 0, 0, 255};
constexpr Rgba kSceneRed{255, 0, 0, 255};
constexpr Rgba kSceneGreen{0, 255, 0, 255};

class SceneStaging : public DrawingTest {
protected:
    SceneStaging() {
        files->write("tall.png", encodePng({1, 2, {255, 0, 0, 255, 0, 255, 0, 255}}));
    }

    Image drawScene(const std::string& text, glm::ivec2 size = {40, 40}) {
        files->write("scene.yaml", text);
        const auto loadedScene = loadSceneFile(renderer, assets, "scene.yaml");
        EXPECT_EQ(describe(loadedScene.diagnostics()), "");
        const RenderTarget target = renderer.makeTarget({size.x, size.y}).value();
        loadedScene->draw(renderer, {.target = target});
        return pictureOf(target);
    }

    static int widthLit(const Image& picture, int y) {
        int count = 0;
        for (int x = 0; x < picture.width; ++x)
            count += pixelAt(picture, x, y) != kSceneBlack ? 1 : 0;
        return count;
    }
};

TEST_F(SceneStaging, APictureOfAnotherSizeShowsTheWholeSceneInItsMiddle) {
    const Image picture = drawScene(
        "size: [10, 10]\nnodes: [{type: draw, commands: [{op: rect, rect: [0, 0, 10, 10], fill: "
        "'#ff0000'}]}]",
        {60, 20});
    EXPECT_EQ(widthLit(picture, 0), 20);
    EXPECT_EQ(widthLit(picture, 19), 20);
    EXPECT_EQ(pixelAt(picture, 20, 10), kSceneRed);
    EXPECT_EQ(pixelAt(picture, 39, 10), kSceneRed);
}

TEST_F(SceneStaging, ACameraScalesItsDesignResolution) {
    const auto litWith = [&](const std::string& scaling) {
        const Image picture =
            drawScene("camera: {type: pixels, size: [20, 10], position: [5, 0]" + scaling +
                      "}\nnodes: [{type: sprite, position: [15, 5], contentSize: [4, 90]}]");
        return glm::ivec2{widthLit(picture, 0), widthLit(picture, 20)};
    };
    EXPECT_EQ(litWith(""), glm::ivec2(0, 8));
    EXPECT_EQ(litWith(", scaling: fill"), glm::ivec2(16, 16));
    EXPECT_EQ(litWith(", scaling: stretch"), glm::ivec2(8, 8));
}

TEST_F(SceneStaging, ASpriteHasItsSliceAndPadding) {
    const Image picture = drawScene(R"(
size: [40, 40]
textures: {tall: {file: tall.png, filter: nearest}}
nodes:
  - {type: sprite, texture: tall, slice: [0, 1, 0, 0], position: [5, 20], contentSize: [10, 40]}
  - {type: sprite, material: stock:grey, padding: 1, position: [30, 30], contentSize: [2, 2]}
)");
    EXPECT_EQ(pixelAt(picture, 5, 0), kSceneRed);
    EXPECT_EQ(pixelAt(picture, 5, 1), kSceneGreen);
    EXPECT_EQ(widthLit(picture, 10), 10 + 6);
}

TEST_F(SceneStaging, ANodeHasItsClipsAndFilters) {
    const Image picture = drawScene(R"(
size: [40, 40]
nodes:
  - position: [10, 10]
    clipTo: {type: draw, commands: [{op: rect, rect: [0, 0, 20, 20]}]}
    filters: [stock:flash, {material: stock:flash, uniforms: {u_flash: 1, u_flashColor: "#00ff00"}}]
    children:
      - type: sprite
        contentSize: [80, 80]
        clipTo: {type: sprite, position: [50, 50], contentSize: [6, 6]}
        clipInverted: true
)");
    EXPECT_EQ(pixelAt(picture, 10, 10), kSceneGreen);
    EXPECT_EQ(widthLit(picture, 9), 0);
    EXPECT_EQ(widthLit(picture, 10), 20);
    EXPECT_EQ(widthLit(picture, 20), 20 - 6);
}

TEST_F(SceneStaging, AShaderByItselfIsAFilterOrAMaterial) {
    files->write("cocos.fsh",
                 "varying vec2 v_texCoord;\n"
                 "void main() { gl_FragColor = texture2D(CC_Texture0, v_texCoord).ORDER; }");
    files->write("native.frag",
                 "#version 330 core\nin vec2 v_uv; out vec4 color;\n"
                 "uniform sampler2D u_texture; uniform float u_gain;\n"
                 "void main() { color = texture(u_texture, v_uv).grba * u_gain; }");
    for (const std::string look : {"material: cocos.fsh, defines: [ORDER grba]",
                                   "material: native.frag, uniforms: {u_gain: 1}"}) {
        for (const std::string& keys : {look, "filters: [{" + look + "}]"}) {
            SCOPED_TRACE(keys);
            const Image picture = drawScene(
                "size: [40, 40]\nnodes: [{type: sprite, texture: tall.png, position: [5, 38], "
                "anchor: [0, 0], " +
                keys + "}]");
            EXPECT_EQ(pixelAt(picture, 5, 0), kSceneGreen);
            EXPECT_EQ(pixelAt(picture, 5, 1), kSceneRed);
            EXPECT_EQ(widthLit(picture, 1), 1);
            EXPECT_EQ(describe(tool::checkSceneFile(assets, "scene.yaml")), "");
        }
    }
}

TEST_F(SceneStaging, ALabelWrapsAndAlignsAsItsKeysSay) {
    files->write("dot.png", encodePng({1, 1, {255, 255, 255, 255}}));
    files->write("a.fnt",
                 "common lineHeight=1 base=1\npage id=0 file=dot.png\n"
                 "char id=97 width=1 height=1 xadvance=1");
    const Image picture = drawScene(
        "size: [40, 40]\nnodes: [{type: label, font: a.fnt, text: aaaa, fontSize: 10, width: 35, "
        "align: right, "
        "lineSpacing: 2, filter: nearest, color: [255, 0, 0], anchor: [0, 1], position: [0, 40]}]");
    EXPECT_EQ(widthLit(picture, 5), 30);
    EXPECT_EQ(widthLit(picture, 15), 0);
    EXPECT_EQ(widthLit(picture, 25), 10);
    EXPECT_EQ(pixelAt(picture, 34, 25), kSceneRed);
}

TEST_F(SceneStaging, EachCameraHasItsLensViewportAndMask) {
    const Image picture = drawScene(R"(
cameras:
  - {fieldOfView: 90, position: [0, 0, 4], viewport: [0, 0, 0.5, 1]}
  - {type: orthographic, height: 4, viewport: [0.5, 0, 0.5, 1], mask: 2}
templates:
  - &square {type: mesh, positions: [-1,-1,0, 1,-1,0, 1,1,0, -1,1,0], indices: [0,1,2, 0,2,3]}
nodes:
  - {<<: *square, color: [255, 0, 0]}
  - {<<: *square, color: [0, 255, 0], cameraMask: 2}
)",
                                    {80, 40});
    // Two units are a quarter of the first view, and half of the second.
    EXPECT_EQ(widthLit(picture, 20), 10 + 20);
    EXPECT_EQ(pixelAt(picture, 20, 20), kSceneRed);
    EXPECT_EQ(pixelAt(picture, 60, 20), kSceneGreen);
}

TEST_F(SceneStaging, AModelHasTheCoordinatesThatCocosShadersExpect) {
    files->write(
        "c.vert",
        "attribute vec4 a_position; attribute vec2 a_texCoord; varying float v;\n"
        "void main() { v = 1.0 - a_texCoord.y; gl_Position = CC_MVPMatrix * a_position; }");
    files->write(
        "c.frag",
        "varying float v; void main() { gl_FragColor = texture2D(CC_Texture0, vec2(0.5, v)); }");
    files->write("c.material",
                 "material { technique { pass { shader {\nvertexShader = c.vert\nfragmentShader = "
                 "c.frag\n} } } }");
    const Image picture = drawScene(
        "camera: {type: orthographic, height: 1}\ntextures: {t: {file: tall.png, filter: "
        "nearest}}\n"
        "nodes: [{type: mesh, mesh: cube, material: c.material, texture: t}]");
    EXPECT_EQ(pixelAt(picture, 20, 5), kSceneRed);
    EXPECT_EQ(pixelAt(picture, 20, 35), kSceneGreen);
}

TEST_F(SceneStaging, LightsReachALitMaterial) {
    const auto litBy = [&](const std::string& light) {
        return pixelAt(drawScene("camera: {}\nlights: [" + light +
                                 "]\nnodes: [{type: mesh, mesh: sphere, material: 'stock:lit'}]"),
                       20, 20);
    };
    for (const std::string light :
         {"type: ambient", "type: directional", "type: point, position: [0, 0, 3]",
          "type: spot, position: [0, 0, 3]"}) {
        const Rgba middle = litBy("{color: [1, 0, 0], " + light + "}");
        EXPECT_GT(middle[0], 100) << light;
        EXPECT_EQ(middle[1], 0) << light;
    }
    EXPECT_EQ(litBy("{type: directional, direction: [0, 0, 1]}"), kSceneBlack);
}

TEST_F(SceneStaging, UniformsTakeNumbersColoursAndTextures) {
    files->write("a.frag", R"(#version 330 core
        uniform vec3 u_rgb;
        uniform vec4 u_rgba;
        uniform float u_gains[2];
        uniform bool u_on;
        uniform sampler2D u_map;
        out vec4 c;
        void main() { c = vec4(u_rgb.r * u_rgba.a, u_gains[1] * float(u_on), texture(u_map, vec2(0)).r, 1); })");
    files->write("a.material",
                 "material a {\nu_worldViewProjection = WORLD_VIEW_PROJECTION_MATRIX\n"
                 "technique {\npass {\nvertexShader = stock:shaders/unlit.vert\n"
                 "fragmentShader = a.frag\n}\n}\n}");
    const Image picture = drawScene(R"(size: [40, 40]
nodes:
  - type: sprite
    scale: 100
    material: a.material
    uniforms: {u_rgb: "#33000080", u_rgba: "#000000", "u_gains[1]": 0.4, u_on: true, u_map: tall.png}
)");
    EXPECT_EQ(pixelAt(picture, 20, 20), (Rgba{51, 102, 255, 255}));
}

TEST_F(SceneStaging, AModelsPictureIsUprightInEveryDialect) {
    files->write("card.obj",
                 "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 "
                 "2/2 3/3 4/4\n");
    files->write(
        "gp.vert",
        "attribute vec4 a_position;\nattribute vec2 a_texCoord;\nuniform mat4 u_m;\n"
        "varying vec2 v;\nvoid main() { v = a_texCoord; gl_Position = u_m * a_position; }");
    files->write("gp.frag",
                 "uniform sampler2D u_map;\nvarying vec2 v;\nvoid main() { gl_FragColor = "
                 "texture2D(u_map, v); }");
    files->write(
        "gp.material",
        "material gp {\nu_m = WORLD_VIEW_PROJECTION_MATRIX\nsampler u_map {\npath = tall.png\n"
        "wrapT = CLAMP\n}\ntechnique {\npass {\nvertexShader = gp.vert\nfragmentShader = "
        "gp.frag\n}\n}\n}");
    for (const std::string appearance : {"texture: tall.png", "material: gp.material"}) {
        const Image picture =
            drawScene("camera: {type: orthographic}\nnodes: [{type: mesh, mesh: card.obj, " +
                      appearance + "}]");
        EXPECT_EQ(pixelAt(picture, 20, 4), kSceneRed) << appearance;
        EXPECT_EQ(pixelAt(picture, 20, 36), kSceneGreen) << appearance;
    }
}

TEST_F(SceneStaging, ASpriteTakesItsFrameAndPivotFromASheet) {
    files->write(
        "tall.json",
        R"({"frames": {"low": {"frame": {"x": 0, "y": 1, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 1}}}})");
    const Image picture = drawScene(
        "size: [40, 40]\nsheets: [{file: tall.json, filter: nearest}]\nnodes: [{type: sprite, "
        "frame: low, scale: 10}]");
    EXPECT_EQ(widthLit(picture, 29), 0);
    EXPECT_EQ(widthLit(picture, 30), 10);
    EXPECT_EQ(pixelAt(picture, 9, 30), kSceneGreen);
}

TEST_F(SceneStaging, ChildrenOrderedByYHaveTheLowerInFront) {
    const std::string children =
        "children: [{type: sprite, color: [255, 0, 0], scale: 20, position: [20, 18]}, "
        "{type: sprite, color: [0, 255, 0], scale: 20, position: [20, 22]}]}]";
    const std::string start = "size: [40, 40]\nnodes: [{";
    EXPECT_EQ(pixelAt(drawScene(start + children), 20, 20), kSceneGreen);
    EXPECT_EQ(pixelAt(drawScene(start + "orderChildrenByY: true, " + children), 20, 20), kSceneRed);
}

TEST_F(SceneStaging, TheAdditiveBlendAppliesOpacityOnceWhateverTheTexture) {
    files->write("glow.png", encodePng({1, 1, {200, 0, 0, 102}}));
    const Image picture = drawScene(R"(
size: [3, 1]
clearColor: "#141414"
textures: {straight: {file: glow.png, premultiply: false}}
nodes:
  - {type: sprite, texture: glow.png, blend: additive, position: [0.5, 0.5]}
  - {type: sprite, texture: straight, blend: additive, position: [1.5, 0.5]}
  - {type: draw, blend: additive, commands: [{op: rect, rect: [2, 0, 1, 1], fill: "#c8000066"}]}
)",
                                    {3, 1});
    for (int x = 0; x < 3; ++x) {
        EXPECT_NEAR(pixelAt(picture, x, 0)[0], 20 + 200 * 0.4, 1) << x;
        EXPECT_EQ(pixelAt(picture, x, 0)[1], 20) << x;
    }
}

/// Counts the reads of one file.
class ReadCounter final : public FileSystem {
public:
    [[nodiscard]] std::optional<std::uint64_t> revision(const std::string& path) const override {
        return files.revision(path);
    }
    Checked<std::string> read(const std::string& path, std::size_t maxBytes) const override {
        reads += path == "many.material" ? 1 : 0;
        return files.read(path, maxBytes);
    }

    MemoryFiles files;
    mutable int reads = 0;
};

TEST_F(SceneStaging, AFileIsReadOnceForAllItsMaterials) {
    constexpr int kCount = 20;
    std::string materials =
        "material base {\ntechnique {\npass {\nvertexShader = stock:shaders/unlit.vert\n"
        "fragmentShader = stock:shaders/unlit.frag\n}\n}\n}\n";
    std::string scene = "nodes:\n";
    for (int i = 0; i < kCount; ++i) {
        const std::string id = std::to_string(i);
        materials += "material m" + id + " : base {\n}\n";
        scene += "- {type: sprite, material: many.material#m" + id + ", defines: [N " + id + "]}\n";
    }
    const auto counter = std::make_shared<ReadCounter>();
    counter->files.write("many.material", materials);
    counter->files.write("scene.yaml", scene);
    const Assets counted{{.files = counter}};
    Renderer own = Renderer::create(counted, {.loadGl = loader()}).value();

    for (int i = 0; i < kCount; ++i)
        EXPECT_TRUE(own.loadMaterial("many.material#m" + std::to_string(i)));
    EXPECT_TRUE(loadSceneFile(own, counted, "scene.yaml"));
    EXPECT_EQ(std::exchange(counter->reads, 0), 1);

    counter->files.write("many.material", materials + "material added : base {\n}\n");
    EXPECT_TRUE(own.loadMaterial("many.material#added"));
    EXPECT_EQ(std::exchange(counter->reads, 0), 1);

    // Once to load them, and once to check them.
    EXPECT_EQ(describe(tool::checkSceneFile(counted, "scene.yaml")), "");
    EXPECT_LE(counter->reads, 2);
}

}  // namespace
}  // namespace matc::test
