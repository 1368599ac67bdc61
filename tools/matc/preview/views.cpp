#include "preview/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "common/exit_code.h"
#include "material/material_file.h"
#include "preview/origin.h"
#include "preview/passes.h"
#include "render/lens.h"

namespace matc::tool {
namespace {

/// What one layer adds, out of 255: enough that multisampling does not round it away.
constexpr int kOverdrawStep = 8;
/// By the number of layers.
constexpr std::array<std::array<std::uint8_t, 3>, 9> kOverdrawColors{{{0, 0, 0},
                                                                      {0, 0, 160},
                                                                      {0, 160, 160},
                                                                      {0, 200, 0},
                                                                      {255, 255, 0},
                                                                      {255, 128, 0},
                                                                      {255, 0, 0},
                                                                      {255, 128, 192},
                                                                      {255, 255, 255}}};
constexpr ColorMask kWithoutAlpha{.alpha = false};

RenderState addingState(BlendFactor destination) {
    return {.blend = true,
            .blendSrc = BlendFactor::One,
            .blendDst = destination,
            .blendEquation = BlendEquation::Add,
            .colorMask = kWithoutAlpha};
}

/// The pass, a little further back, and then its edges: those of culled triangles too.
std::vector<Coat> wireframeCoats(const RenderState& own) {
    return {{.state = {.polygonOffsetFactor = *own.polygonOffsetFactor + 1,
                       .polygonOffsetUnits = *own.polygonOffsetUnits + 1}},
            {.shader = {ShaderView::Kind::Solid},
             .value = {0.2F, 1, 0.4F, 1},
             .state = {.blend = false,
                       .colorMask = ColorMask{},
                       .cullFace = false,
                       .depthWrite = false,
                       .depthFunc = Comparison::LessEqual,
                       .stencilTest = false},
             .edgesOnly = true}};
}

std::vector<Coat> coatsInView(const View& view, const RenderState& own) {
    using Kind = ShaderView::Kind;
    switch (view.mode) {
        case ViewMode::Nan: return {{.shader = {Kind::Faults}}};
        case ViewMode::Alpha:
            return {{.shader = {Kind::Alpha},
                     .state = *own.blend && writesColor(own)
                                  ? addingState(BlendFactor::OneMinusSrcAlpha)
                                  : replacingState(own)}};
        case ViewMode::Overdraw:
            return {{.shader = {Kind::Constant},
                     .value = glm::vec4(kOverdrawStep / 255.0F),
                     .state = addingState(BlendFactor::One)}};
        case ViewMode::Wireframe: return wireframeCoats(own);
        default: return {{.shader = {Kind::Color, view.varying}, .state = replacingState(own)}};
    }
}

/// Gives each pixel the colour that one of its channels stands for.
template <class ColorOf>
void recolorTarget(Renderer& renderer, const RenderTarget& target, int channel, ColorOf colorOf) {
    Pixels pixels = renderer.readPixels(target);
    for (auto pixel = pixels.rgba.begin(); pixel != pixels.rgba.end(); pixel += 4) {
        std::ranges::copy(colorOf(pixel[channel]), pixel);
        pixel[3] = 255;
    }
    const glm::vec2 size{pixels.width, pixels.height};
    Scene scene;
    scene.addSprite({.texture = valueOrThrow(renderer.makeTexture(std::move(pixels))),
                     .position = size / 2.0F});
    renderer.draw(scene, Camera::pixels(size.x, size.y), {.target = target, .batching = false});
}

}  // namespace

PassOrigin originOfPass(const Material& material, std::size_t technique, std::size_t pass) {
    if (isLoose(material))
        return {.description = "the shader " + quote(fileNameOf(originOf(material)))};
    const Technique& drawn = material.techniques.at(technique);
    return {.description = describePass(material, drawn, drawn.passes.at(pass)),
            .place = drawn.passes[pass].span,
            .material = material.span,
            .materialId = material.id,
            .technique = technique};
}

RenderState replacingState(const RenderState& own) {
    return {.blend = false,
            .colorMask = writesColor(own) ? kWithoutAlpha : ColorMask{false, false, false, false}};
}

Statistics drawInView(const Subject& subject, const RenderTarget& target, const View& view) {
    if (view.mode <= ViewMode::Blue) {
        const Statistics statistics = subject.draw(target, view);
        if (view.mode == ViewMode::Color) return statistics;
        recolorTarget(subject.renderer, target,
                      static_cast<int>(view.mode) - static_cast<int>(ViewMode::Red),
                      [](std::uint8_t level) { return std::array{level, level, level}; });
        return statistics;
    }
    Lens lens{.coatsOf = [&](const DrawnPass& pass) { return coatsInView(view, pass.state); }};
    View seen = view;
    if (view.mode != ViewMode::Nan && view.mode != ViewMode::Wireframe) {
        lens.background = glm::vec4(0, 0, 0, 1);
        seen.backdrop = Backdrop::Black;
    }
    const Statistics statistics = [&] {
        const LensScope looking(subject.renderer, &lens);
        return subject.draw(target, seen);
    }();
    if (view.mode == ViewMode::Overdraw) {
        recolorTarget(subject.renderer, target, 0, [](std::uint8_t level) {
            const std::size_t layers = (level + kOverdrawStep / 2) / kOverdrawStep;
            return kOverdrawColors[std::min(layers, kOverdrawColors.size() - 1)];
        });
    }
    return statistics;
}

std::set<std::string> listVaryings(const Subject& subject, const RenderTarget& target,
                                   const View& view) {
    std::set<const ProgramSource*> read;
    std::set<std::string> names;
    const Lens lens{.coatsOf = [&](const DrawnPass& pass) {
        if (read.insert(&pass.source).second) {
            for (std::string& name : viewableVaryings(pass.source)) names.insert(std::move(name));
        }
        return std::vector<Coat>();
    }};
    const LensScope looking(subject.renderer, &lens);
    subject.draw(target, view);
    return names;
}

void chooseView(View& view, std::string_view name) {
    view.mode =
        static_cast<ViewMode>(std::ranges::find(kViewModeNames, name) - kViewModeNames.begin());
    view.varying = view.mode == ViewMode::Varying ? name : "";
}

std::string nameOfView(const View& view) {
    if (view.mode == ViewMode::Varying) return view.varying;
    return std::string(kViewModeNames.at(static_cast<std::size_t>(view.mode)));
}

void requireVarying(const View& view, const std::set<std::string>& varyings) {
    if (view.mode != ViewMode::Varying || varyings.contains(view.varying)) return;
    std::vector<std::string_view> names(kViewModeNames.begin(), kViewModeNames.end());
    names.insert(names.end(), varyings.begin(), varyings.end());
    throw ToolError(
        fmt::format("--view: {} is no view, and no varying of what is drawn; there are {}",
                    quote(view.varying), listOf(names, "and")));
}

std::string_view legendOf(ViewMode mode) {
    switch (mode) {
        case ViewMode::Red:
        case ViewMode::Green:
        case ViewMode::Blue: return "One channel of the picture, as a grey.";
        case ViewMode::Alpha: return "The shaders' alpha: black is 0, and white is 1.";
        case ViewMode::Nan: return "Magenta is NaN, and cyan is infinity.";
        case ViewMode::Overdraw:
            return "Written once is blue; then teal, green, yellow, orange, red, pink, and white "
                   "for 8 times or more.";
        case ViewMode::Wireframe: return "The edges of all triangles, culled ones too.";
        case ViewMode::Varying:
            return "x, y and z as red, green and blue, from 0 to 1. What lacks it is hatched.";
        case ViewMode::Color: break;
    }
    return {};
}

}  // namespace matc::tool
