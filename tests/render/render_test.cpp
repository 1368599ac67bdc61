#include "render/render_test.h"

#include <fmt/format.h>

namespace matc::test {

testing::Matcher<Rgba> isNear(const Rgba& color) {
    const auto near = [&](int c) {
        return testing::AllOf(testing::Ge(color[c] - 1), testing::Le(color[c] + 1));
    };
    return testing::ElementsAre(near(0), near(1), near(2), near(3));
}

Color colorOf(const Rgba& color) { return {color[0], color[1], color[2], color[3]}; }

Pixels quarters(int side) {
    Pixels pixels{2 * side, 2 * side};
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const Rgba& color = kUprightQuarters[y / side * 2 + x / side];
            pixels.rgba.insert(pixels.rgba.end(), color.begin(), color.end());
        }
    }
    return pixels;
}

std::string pngOf(const Pixels& pixels) {
    return encodePng({pixels.width, pixels.height, pixels.rgba});
}

std::string pngOf(const Rgba& color, int side) {
    Pixels pixels{side, side};
    for (int i = 0; i < side * side; ++i) {
        pixels.rgba.insert(pixels.rgba.end(), color.begin(), color.end());
    }
    return pngOf(pixels);
}

std::array<Rgba, 4> quartersOf(const Image& image) {
    const auto at = [&](int x, int y) {
        return pixelAt(image, image.width * x / 4, image.height * y / 4);
    };
    return {at(1, 1), at(3, 1), at(1, 3), at(3, 3)};
}

Sprite addCover(Scene& scene, const Rect& area, const SpriteDesc& desc) {
    Sprite sprite = scene.addSprite(desc);
    sprite.setAnchor({0, 0});
    sprite.setPosition({area.x, area.y});
    sprite.setContentSize({area.width, area.height});
    return sprite;
}

Sprite addCover(Scene& scene, const Rect& area, const Rgba& color, const Node& parent) {
    Sprite sprite = addCover(scene, area, {.parent = parent});
    sprite.setColor(colorOf(color));
    sprite.setOpacity(colorOf(color).a);
    return sprite;
}

void RenderTest::writeMaterial(const std::string& name, const TestShader& shader) {
    files->write(name + ".vert", fmt::format(R"(#version 330 core
uniform mat4 u_mvp;
in vec4 a_position;
in vec4 a_color;
in vec2 a_texCoord;
out vec2 v_uv;
out vec4 v_color;
void main() {{ v_uv = a_texCoord; v_color = a_color; gl_Position = {}; }})",
                                             shader.position));
    files->write(name + ".frag", fmt::format(R"(#version 330 core
in vec2 v_uv;
in vec4 v_color;
out vec4 color;
{}
void main() {{ color = {}; }})",
                                             shader.declarations, shader.color));
    files->write(name + ".material", fmt::format(R"(material m {{
technique t {{
pass p {{
vertexShader = {0}.vert
fragmentShader = {0}.frag
u_mvp = WORLD_VIEW_PROJECTION_MATRIX
{1}
}}
}}
}})",
                                                 name, shader.keys));
}

LoadedMaterial RenderTest::materialWith(const TestShader& shader) {
    const std::string name = fmt::format("made{}", ++materials_);
    writeMaterial(name, shader);
    return renderer.loadMaterial(name + ".material").value();
}

Mesh RenderTest::square(float side) {
    const std::array<float, 20> vertices{0, 0,    0,     0, 1, side, 0,    0,     1, 1,
                                         0, side, 0.01f, 0, 0, side, side, 0.01f, 1, 0};
    return renderer
        .makeMesh({.attributes = {{"a_position", 3, 0}, {"a_texCoord", 2, 12}},
                   .stride = 20,
                   .vertices = std::as_bytes(std::span{vertices}),
                   .primitive = Primitive::TriangleStrip})
        .value();
}

Texture RenderTest::quartersTexture(int side) {
    return renderer.makeTexture(quarters(side), kNearest).value();
}

Image RenderTest::picture(int side, const DrawOptions& options) {
    return pictureOf(scene, {side, side}, options);
}

Rgba RenderTest::middle(const DrawOptions& options) { return pixelAt(picture(8, options), 4, 4); }

std::vector<std::string> RenderTest::takeRules() {
    std::vector<std::string> rules;
    for (const Diagnostic& diagnostic : renderer.takeDiagnostics())
        rules.push_back(diagnostic.rule);
    return rules;
}

}  // namespace matc::test
