#include "batching/props.h"

#include <random>

#include "matc/text/font.h"

namespace matc::test {
namespace {

void writeShaders(MemoryFiles& files) {
    const auto vertexShader = [](const std::string& position) {
        return R"(#version 330 core
            uniform mat4 u_matrix;
            in vec4 a_position;
            in vec2 a_texCoord;
            out vec2 v_uv;
            void main() {
                v_uv = a_texCoord;
                gl_Position = u_matrix * )" +
               position + ";\n}";
    };
    files.write("plain.vert", vertexShader("a_position"));
    // What it draws lies outside its node's bounds, so it must be neither culled nor reordered.
    files.write("shifted.vert", vertexShader("(a_position + vec4(25.0, -15.0, 0.0, 0.0))"));
    files.write("tint.frag", R"(#version 330 core
        uniform sampler2D u_texture;
        uniform vec4 u_tint;
        uniform vec4 u_nodeColor;
        uniform float u_tiles;
        in vec2 v_uv;
        out vec4 color;
        void main() { color = texture(u_texture, v_uv * u_tiles) * u_tint * u_nodeColor; })");

    files.write("legacy.vert", R"(attribute vec4 a_position;
        attribute vec2 a_texCoord;
        varying vec2 v_uv;
        void main() { v_uv = a_texCoord; gl_Position = CC_MVPMatrix * a_position; })");
    files.write("legacy.frag", R"(uniform vec4 u_tint;
        varying vec2 v_uv;
        void main() { gl_FragColor = texture2D(CC_Texture0, v_uv).bgra * u_tint; })");
}

std::string passOf(const std::string& vertexShader, const std::string& state = "",
                   const std::string& values = "") {
    return "pass {\nvertexShader = " + vertexShader + "\nfragmentShader = tint.frag\n" + values +
           "\nrenderState {\n" + state + "\n}\n}\n";
}

Pixels noise(std::mt19937& random, int width, int height) {
    Pixels pixels{width, height};
    for (int i = 0; i < 4 * width * height; ++i) {
        pixels.rgba.push_back(
            static_cast<std::uint8_t>(i % 4 == 3 ? 96 + random() % 160 : random()));
    }
    return pixels;
}

std::vector<Texture> makeTextures(Renderer& renderer) {
    constexpr SamplerState kNearest{.minFilter = Filter::Nearest, .magFilter = Filter::Nearest};
    constexpr SamplerState kTiled{.wrapS = Wrap::Repeat, .wrapT = Wrap::Repeat};
    constexpr SamplerState kMipmapped{.mipmap = true, .minFilter = Filter::LinearMipmapLinear};
    std::mt19937 random(1);
    const auto make = [&](int width, int height, const TextureOptions& options) {
        return renderer.makeTexture(noise(random, width, height), options).value();
    };
    std::vector<Texture> textures{{},
                                  make(8, 8, {}),
                                  make(13, 5, {}),
                                  make(1, 7, {}),
                                  make(9, 16, {.premultiply = false}),
                                  make(6, 6, {.sampler = kNearest}),
                                  make(11, 7, {.sampler = kNearest}),
                                  make(4, 4, {.sampler = kTiled}),
                                  make(32, 32, {.sampler = kMipmapped})};
    textures.push_back(textures[1].withSampler(kNearest));

    const RenderTarget target = renderer.makeTarget({12, 10}).value();
    Scene scene;
    scene.addSprite({.texture = textures[4], .position = {5, 6}});
    renderer.draw(scene, Camera::pixels(12, 10), {.target = target});
    textures.push_back(target.texture());
    return textures;
}

Mesh makePyramid(Renderer& renderer, float height) {
    const auto vertices = std::to_array<float>(
        {-6, -6, 0, 0, 0, 6, -6, 0, 1, 0, 6, 6, 0, 1, 1, -6, 6, 0, 0, 1, 0, 0, height, 0.5, 0.5});
    const auto indices =
        std::to_array<std::uint16_t>({0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 0, 2, 1, 0, 3, 2});
    return renderer
        .makeMesh({.attributes = {{"a_position", 3, 0}, {"a_texCoord", 2, 12}},
                   .stride = 20,
                   .vertices = std::as_bytes(std::span(vertices)),
                   .indices16 = indices})
        .value();
}

}  // namespace

Props::Props(Renderer& renderer, MemoryFiles& files)
    : textures(makeTextures(renderer)),
      meshes{makePyramid(renderer, 5), makePyramid(renderer, 14)},
      fonts{loadFont(renderer, Assets(), MATC_FONT_FILE).value(),
            loadFont(renderer, Assets(), MATC_FONT_FILE, {.distanceField = true}).value()} {
    writeShaders(files);
    int count = 0;
    const auto load = [&](const std::string& body) {
        const std::string name = std::to_string(++count) + ".material";
        files.write(name, "material m {\n" + body + "}\n");
        return renderer.loadMaterial(name).value();
    };
    const auto native = [&](const std::string& passes) {
        return load(
            "u_matrix = WORLD_VIEW_PROJECTION_MATRIX\nu_nodeColor = NODE_COLOR\n"
            "u_tint = 1, 0.9, 0.8, 1\nu_tiles = 1\ntechnique {\n" +
            passes + "}\n");
    };
    const LoadedMaterial legacy = load(
        "technique { pass { shader {\nvertexShader = legacy.vert\nfragmentShader = legacy.frag\n"
        "u_tint = 1, 1, 1, 1\n} } }\n");
    const std::string adding = "blend = true\nblendSrc = ONE\nblendDst = ONE\n";
    const std::string solid = "depthTest = true\ndepthWrite = true\ncullFace = true\n";
    const std::string dim = "u_tint = 0.1, 0.3, 0.2, 0.5";

    spriteMaterials = {native(passOf("plain.vert")),
                       native(passOf("plain.vert", "", "u_tiles = 2.5")),
                       native(passOf("shifted.vert")),
                       native(passOf("plain.vert") + passOf("plain.vert", adding, dim)),
                       native(passOf("shifted.vert", "", dim) + passOf("plain.vert")),
                       legacy,
                       renderer.loadMaterial("stock:outline").value()};
    meshMaterials = {
        native(passOf("plain.vert", solid)),
        native(passOf("shifted.vert", solid)),
        native(passOf("plain.vert", "depthTest = false")),
        native(passOf("plain.vert", "depthTest = true\ndepthWrite = false")),
        native(passOf("plain.vert", "blend = true\ndepthTest = true", dim)),
        native(passOf("plain.vert", solid) + passOf("shifted.vert", solid, dim)),
        native(passOf("plain.vert", solid) +
               passOf("plain.vert", adding + "depthTest = false", dim)),
        native(passOf("plain.vert", solid + "stencilTest = true\nstencilFunc = EQUAL\n"
                                            "stencilFuncRef = 0\nstencilOpDppass = INCR")),
        legacy};
}

}  // namespace matc::test
