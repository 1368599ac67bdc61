#include "preview/showing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/paths.h"
#include "render/lens.h"

namespace matc::tool {
namespace {

/// A shader with room for more lights of a kind normalises their directions too, so those slots get
/// black lights rather than zeros.
constexpr std::size_t kLightsOfEachKind = 4;

LampKinds lampsReadBy(const Needs& needs) {
    using enum Builtin;
    return {needs.anyOf({DirectionalLightDirection}), needs.anyOf({PointLightPosition}),
            needs.anyOf({SpotLightPosition})};
}

glm::vec2 extentOf(const RenderTarget& target) { return {target.width(), target.height()}; }

}  // namespace

Showing::Showing(const Tools& tools, const ShownPasses& shownPasses, LoadedMaterial loaded,
                 Feeding feeding, std::string mesh)
    : tools_(&tools),
      dialect_(shownPasses.material.dialect),
      stencil_(shownPasses.stencil),
      blendColor_(shownPasses.blendColor),
      loaded_(std::move(loaded)),
      feeding_(std::move(feeding)),
      mesh_(std::move(mesh)) {}

Checked<Showing> Showing::make(const Tools& tools, const ShownPasses& shownPasses,
                               const LoadedMaterial& loaded, Feeding feeding,
                               const std::string& mesh, const std::string& image) {
    Showing showing(tools, shownPasses, loaded, std::move(feeding), mesh);
    const bool withImages = image.empty() && showing.feeding_.needs.anyOf({Builtin::NodeTexture});
    const Checked<Geometry> geometry =
        mesh == kSpriteMesh ? Geometry{}
                            : tools.geometries.get(mesh, showing.dialect_, showing.feeding_.needs,
                                                   withImages, showing.feeding_.standIns);
    Diagnostics diagnostics = geometry.diagnostics();
    if (!geometry) return {std::nullopt, std::move(diagnostics)};

    if (geometry->model) showing.model_ = geometry->model.addTo(showing.scene_);
    append(diagnostics, showing.choosePicture(image, geometry.value()));
    showing.addNodes(geometry.value());
    showing.listSurroundings(geometry.value());
    return unlessErrors(std::move(showing), std::move(diagnostics));
}

Diagnostics Showing::choosePicture(const std::string& image, const Geometry& geometry) {
    const Needs& needs = feeding_.needs;
    const bool premultiply = infoOf(dialect_).premultipliesAlpha;
    const bool isRead = needs.anyOf({Builtin::NodeTexture});
    const bool isModel = mesh_ != kSpriteMesh && mesh_ != kScreenMesh;
    const auto list = [&](std::string_view what, bool chosen) {
        if (isRead) feeding_.standIns.push_back({"picture", std::string(what), chosen});
    };

    if (!image.empty()) {
        const Wrap wrap = isModel ? Wrap::Repeat : Wrap::ClampToEdge;
        const auto texture = tools_->renderer.loadTexture(
            image, {.premultiply = premultiply, .sampler = {.wrapS = wrap, .wrapT = wrap}});
        if (texture) {
            picture_ = texture.value();
            list(displayPath(image), true);
        }
        return texture.diagnostics();
    }
    const bool hasOwn = model_ && std::ranges::any_of(model_.parts(), [](const ModelPart& part) {
                            return static_cast<bool>(part.texture);
                        });
    const std::string& file = geometry.imageFile;
    if (hasOwn) list(file.empty() ? "the one inside the model" : displayPath(file), false);

    // A native material multiplies its own colour by the node's picture, which is optional.
    const bool isPlain = !isRead || hasOwn || (dialect_ == Dialect::Native && needs.hasOwnColor);
    TestPicture picture = isPlain ? TestPicture::White : TestPicture::Tiles;
    if (mesh_ == kSpriteMesh) picture = TestPicture::Robot;
    if (mesh_ == kScreenMesh) picture = TestPicture::Photo;
    paintsPhoto_ = picture == TestPicture::Photo;
    if (!paintsPhoto_) picture_ = tools_->painter.picture(picture, premultiply);
    if (!hasOwn) list(describe(picture), false);
    return {};
}

void Showing::addNodes(const Geometry& geometry) {
    if (mesh_ == kSpriteMesh) {
        sprite_ = scene_.addSprite({.texture = picture_, .material = loaded_});
    } else {
        bounds_ = geometry.bounds;
        showPicture();
        if (feeding_.needs.anyOf({Builtin::NodeNormalMap})) {
            for (const ModelPart& part : model_.parts())
                part.mesh.setNormalMap(tools_->painter.picture(TestPicture::Bumps, true));
            feeding_.standIns.push_back({"normal map", std::string(describe(TestPicture::Bumps))});
        }
    }
    if (const auto size = feeding_.needs.screen; size && mesh_ == kScreenMesh) {
        const glm::ivec2 pixels(*size);
        ownScreen_ = tools_->renderer.makeTarget({.width = pixels.x, .height = pixels.y}).value();
        feeding_.standIns.push_back(
            {"screen", fmt::format("{}x{}, as the shader assumes", pixels.x, pixels.y)});
    }
    ambient_ = scene_.addLight({.kind = LightKind::Ambient});
    while (lights_.size() < 3 * kLightsOfEachKind) lights_.push_back(scene_.addLight({}));
}

void Showing::showPicture() const {
    for (const ModelPart& part : model_.parts()) {
        if (!part.texture) part.mesh.setTexture(picture_);
    }
}

void Showing::listSurroundings(const Geometry& geometry) {
    const Needs& needs = feeding_.needs;
    std::vector<StandIn> found;
    if (needs.projects() && mesh_ != kScreenMesh) {
        found.push_back({"camera", sprite_ ? "one unit to a pixel" : "perspective"});
    }
    const LampKinds read = lampsReadBy(needs);
    std::vector<std::string_view> kinds;
    if (needs.anyOf({Builtin::AmbientColor})) kinds.emplace_back("ambient");
    if (read[kSun]) kinds.emplace_back("directional");
    if (read[kBulb]) kinds.emplace_back("point");
    if (read[kSpot]) kinds.emplace_back("spot");
    if (!kinds.empty()) found.push_back({"lights", fmt::format("{}", fmt::join(kinds, ", "))});
    if (needs.anyOf({Builtin::MatrixPalette})) {
        found.push_back({"joint palette", geometry.isSkinned
                                              ? "the model's own, at rest"
                                              : "the identity, which is the bind pose"});
    }
    feeding_.standIns.insert(feeding_.standIns.begin(), found.begin(), found.end());
}

void Showing::frame(glm::vec2 size, const View& view) {
    Shot& shot = tools_->shot;
    if (sprite_) {
        const glm::vec2 own(picture_.width(), picture_.height());
        shot = frameSprite(own, view.orbit, size);
        sprite_.setPosition(shot.bounds.center);
        sprite_.setScale(2 * shot.bounds.radius / own.y);
        if (!feeding_.needs.readsWindowPosition) size = own;
    } else {
        shot = mesh_ == kScreenMesh ? Shot{} : frameModel(bounds_, view.orbit, size);
    }
    shot.resolution = size;
    shot.seconds = view.seconds;
    shot.picture = picture_;
    shot.directionsPointAtLight = reversed_;

    placeLamps(shot, view.lighting, lampsReadBy(feeding_.needs));
    // Ambient light would dim the colour of an unlit cocos mesh, whose scene most likely has none.
    const bool isUnlit = feeding_.needs.isLoose && !feeding_.needs.anyOf({Builtin::AmbientColor});
    ambient_.setLight({.kind = LightKind::Ambient, .color = isUnlit ? glm::vec3(1) : shot.ambient});
    constexpr std::array kKinds{LightKind::Directional, LightKind::Point, LightKind::Spot};
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        const Lamp& lamp = shot.lamps[index % 3];
        lights_[index].setPosition3D(lamp.position);
        lights_[index].setLight({.kind = kKinds[index % 3],
                                 .color = index < 3 ? lamp.color : glm::vec3(0),
                                 .direction = lamp.direction,
                                 .range = lamp.range,
                                 .innerAngle = kSpotInnerDegrees,
                                 .outerAngle = kSpotOuterDegrees});
    }
}

void Showing::drawMaterial(const RenderTarget& target, const View& view,
                           const LoadedMaterial& material) {
    tools_->renderer.clear(target, {.color = {}, .stencil = stencil_});
    if (!material) return;
    if (sprite_) sprite_.setMaterial(material);
    for (std::size_t part = 0; model_ && part < model_.parts().size(); ++part)
        model_.setMaterial(part, material);
    tools_->renderer.draw(scene_, tools_->shot.camera,
                          {.target = target,
                           .time = view.seconds,
                           .blendColor = blendColor_,
                           .batching = view.batching,
                           .culling = false});
}

void Showing::paintOnBlack(const RenderTarget& target, const Texture& picture,
                           glm::vec2 size) const {
    const glm::vec2 whole = extentOf(target);
    const LensScope asItIs(tools_->renderer, nullptr);
    // What was drawn through a lens may be numbers, which must not be mixed.
    const SamplerState exact{.minFilter = Filter::Nearest, .magFilter = Filter::Nearest};
    const Texture shown =
        asItIs.interrupts() && picture != picture_ ? picture.withSampler(exact) : picture;
    Scene scene;
    scene.addSprite({.texture = shown, .position = whole / 2.0F}).setContentSize(size);
    tools_->renderer.draw(
        scene, Camera::pixels(whole.x, whole.y),
        {.target = target, .clear = Clear{.color = glm::vec4(0, 0, 0, 1)}, .batching = false});
}

Statistics Showing::draw(const RenderTarget& target, const View& view) {
    Renderer& renderer = tools_->renderer;
    const RenderTarget& surface = ownScreen_ ? ownScreen_ : target;
    const glm::vec2 size = extentOf(surface);
    if (paintsPhoto_) {
        picture_ = tools_->painter.picture(TestPicture::Photo, true, size.x / size.y);
        showPicture();
    }
    frame(size, view);
    if (mesh_ == kScreenMesh) {
        // An effect that blends expects the frame to be under it.
        paintOnBlack(surface, picture_, size);
    } else {
        tools_->painter.paintBackdrop(target, view.backdrop, tools_->shot, !sprite_);
    }
    renderer.takeStatistics();
    drawMaterial(surface, view, loaded_);
    Statistics statistics = renderer.takeStatistics();
    if (ownScreen_) {
        const glm::vec2 fit = extentOf(target) / size;
        paintOnBlack(target, surface.texture(), size * std::min(fit.x, fit.y));
    }
    return statistics;
}

Pixels Showing::drawOnColor(const RenderTarget& target, const View& view,
                            const LoadedMaterial& material, const glm::vec3& color) {
    if (!picture_) {
        picture_ = tools_->painter.picture(TestPicture::Photo, true);
        showPicture();
    }
    const RenderTarget& surface = ownScreen_ ? ownScreen_ : target;
    frame(extentOf(surface), view);
    tools_->renderer.clear(surface, {.color = glm::vec4(color, 1)});
    drawMaterial(surface, view, material);
    if (ownScreen_) paintOnBlack(target, surface.texture(), extentOf(target));
    return readOpaque(target);
}

Pixels Showing::drawPlainSprite(const RenderTarget& target, const glm::vec3& color) {
    frame(extentOf(target), {});
    sprite_.setMaterial({});
    tools_->renderer.draw(
        scene_, tools_->shot.camera,
        {.target = target, .clear = Clear{.color = glm::vec4(color, 1)}, .batching = false});
    return readOpaque(target);
}

Pixels Showing::readOpaque(const RenderTarget& target) const {
    Pixels pixels = tools_->renderer.readPixels(target);
    for (std::size_t alpha = 3; alpha < pixels.rgba.size(); alpha += 4) pixels.rgba[alpha] = 255;
    return pixels;
}

}  // namespace matc::tool
