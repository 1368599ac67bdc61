#include "preview/painter.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "render/lens.h"

namespace matc::tool {
namespace {

constexpr int kPictureSide = 512;

constexpr SamplerState smoothSampler(Wrap wrap) {
    return {.mipmap = true,
            .wrapS = wrap,
            .wrapT = wrap,
            .wrapR = wrap,
            .minFilter = Filter::LinearMipmapLinear,
            .magFilter = Filter::Linear};
}

/// An em and a half.
constexpr int kLettersSide = 96;

const char* defineOf(TestPicture picture) {
    switch (picture) {
        case TestPicture::Robot: return "SPRITE";
        case TestPicture::Letters: return "LETTERS";
        case TestPicture::Bumps: return "BUMPS";
        case TestPicture::Hills: return "HILLS";
        case TestPicture::Ground: return "GROUND";
        case TestPicture::Noise: return "NOISE";
        case TestPicture::Ramp: return "RAMP";
        default: return "TILES";
    }
}

}  // namespace

Painter::Painter(Renderer& renderer) : renderer_(renderer) {
    constexpr std::array<float, 9> kTriangle{-1, -1, 0, 3, -1, 0, -1, 3, 0};
    const Mesh mesh = renderer
                          .makeMesh({.attributes = {{.name = "a_position"}},
                                     .stride = 3 * sizeof(float),
                                     .vertices = std::as_bytes(std::span(kTriangle))})
                          .value();
    canvas_ = scene_.addMesh({.mesh = mesh});
}

void Painter::use(const std::string& shader, const std::string& define) {
    LoadedMaterial& loaded = materials_[shader + define];
    if (!loaded) {
        const std::string folder = "stock:shaders/preview/";
        const Pass pass{.settings = {.vertexShader = Text{folder + "screen.vert"},
                                     .fragmentShader = Text{folder + shader},
                                     .defines = Text{define}}};
        loaded = renderer_.loadMaterial(Material{.techniques = {{.passes = {pass}}}}).value();
    }
    canvas_.setMaterial(loaded);
}

void Painter::fill(const RenderTarget& target) {
    canvas_.setUniform("u_aspect", static_cast<double>(target.width()) / target.height());
    const LensScope asItIs(renderer_, nullptr);
    renderer_.draw(scene_, Camera{}, {.target = target, .batching = false, .culling = false});
}

Pixels Painter::paint(int width, int height) {
    const RenderTarget target =
        renderer_.makeTarget({.width = width, .height = height, .depthStencil = false}).value();
    fill(target);
    return renderer_.readPixels(target);
}

bool Painter::losesPrecision() {
    constexpr int kBetweenGreys = 83;
    use("mediump.frag", "");
    canvas_.setUniform("u_late", 5000.3);
    return paint(1, 1).rgba[0] < kBetweenGreys;
}

void Painter::paintBackdrop(const RenderTarget& target, Backdrop backdrop, const Shot& shot,
                            bool hasFloor) {
    if (backdrop >= Backdrop::Black) {
        const float grey = backdrop == Backdrop::Grey ? 0.5F : 0.0F;
        const glm::vec3 color(backdrop == Backdrop::White ? 1.0F : grey);
        renderer_.clear(target, {.color = glm::vec4(color, 1), .depth = {}, .stencil = {}});
        return;
    }
    const bool isStudio = backdrop == Backdrop::Studio && hasFloor;
    use("backdrop.frag", backdrop == Backdrop::Sky ? "SKY" : isStudio ? "STUDIO" : "CHECKER");
    const Bounds& bounds = shot.bounds;
    canvas_.setUniform("u_basis", shot.rays);
    canvas_.setUniform("u_eye", (shot.eye - bounds.center) / bounds.radius);
    canvas_.setUniform("u_floor",
                       std::min((bounds.bottom - bounds.center.y) / bounds.radius, -0.2F));
    fill(target);
}

Texture Painter::picture(TestPicture picture, bool premultiplied, float aspect) {
    // In steps, so that dragging a window's edge seldom paints it again.
    aspect = std::clamp(std::round(aspect * 8) / 8, 0.25F, 4.0F);
    if (picture == TestPicture::Photo && std::exchange(photoAspect_, aspect) != aspect) {
        pictures_.erase({picture, true});
    }
    premultiplied = premultiplied || picture != TestPicture::Robot;  // The rest are opaque.
    Texture& texture = pictures_[{picture, premultiplied}];
    if (!texture) texture = paintPicture(picture, premultiplied, aspect);
    return texture;
}

Texture Painter::paintPicture(TestPicture picture, bool premultiplied, float aspect) {
    using enum TestPicture;
    if (picture == Sky) return paintSky();
    Pixels pixels;
    if (picture == White || picture == Black) {
        const std::uint8_t level = picture == White ? 255 : 0;
        pixels = {1, 1, {level, level, level, 255}};
    } else if (picture == Photo) {
        use("photo.frag", "");
        pixels = paint(static_cast<int>(kPictureSide * aspect), kPictureSide);
    } else {
        use("picture.frag", defineOf(picture));
        const int side = picture == Letters ? kLettersSide : kPictureSide;
        pixels = paint(side, side);
    }
    const bool tiles =
        picture != Robot && picture != Letters && picture != Photo && picture != Ramp;
    const SamplerState sampler = smoothSampler(tiles ? Wrap::Repeat : Wrap::ClampToEdge);
    return renderer_
        .makeTexture(std::move(pixels), {.premultiply = premultiplied,
                                         .alreadyPremultiplied = picture == Letters,
                                         .sampler = sampler})
        .value();
}

Texture Painter::paintSky() {
    // Right, up and forward of each face.
    const std::array<glm::mat3, 6> bases{{{0, 0, -1, 0, 1, 0, 1, 0, 0},
                                          {0, 0, 1, 0, 1, 0, -1, 0, 0},
                                          {1, 0, 0, 0, 0, -1, 0, 1, 0},
                                          {1, 0, 0, 0, 0, 1, 0, -1, 0},
                                          {1, 0, 0, 0, 1, 0, 0, 0, 1},
                                          {-1, 0, 0, 0, 1, 0, 0, 0, -1}}};
    use("sky_face.frag", "");
    std::array<Pixels, 6> faces;
    for (std::size_t face = 0; face < faces.size(); ++face) {
        canvas_.setUniform("u_basis", bases[face]);
        faces[face] = paint(kPictureSide / 2, kPictureSide / 2);
    }
    return renderer_.makeCubeMap(std::move(faces), {.sampler = smoothSampler(Wrap::ClampToEdge)})
        .value();
}

}  // namespace matc::tool
