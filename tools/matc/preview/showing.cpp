#include "preview/showing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/paths.h"
#include "render/inspect.h"
#include "render/lens.h"
#include "shader/stage.h"
#include "text/face.h"

namespace matc::tool {
namespace {

/// A shader with room for more lights of a kind normalises their directions too, so those slots get
/// black lights rather than zeros.
constexpr std::size_t kLightsOfEachKind = 4;

bool readsGlyphs(const LoadedMaterial& material) {
    return material && std::ranges::any_of(inspectPasses(material), [](const PassInterface& pass) {
               return std::ranges::any_of(pass.fragment->files, [](const std::string& file) {
                   return fileNameOf(file) == text::kFieldInclude;
               });
           });
}

LampKinds lampsReadBy(const Needs& needs) {
    using enum Builtin;
    return {needs.anyOf({DirectionalLightDirection}), needs.anyOf({PointLightPosition}),
            needs.anyOf({SpotLightPosition})};
}

glm::vec2 extentOf(const RenderTarget& target) { return {target.width(), target.height()}; }

}  // namespace

Showing::Showing(const Tools& tools, const ShownPasses& shownPasses, LoadedMaterial loaded,
                 Feeding feeding, Prop prop)
    : tools_(&tools),
      dialect_(shownPasses.material.dialect),
      stencil_(shownPasses.stencil),
      blendColor_(shownPasses.blendColor),
      loaded_(std::move(loaded)),
      feeding_(std::move(feeding)),
      prop_(std::move(prop)) {}

Checked<Showing> Showing::make(const Tools& tools, const ShownPasses& shownPasses,
                               const LoadedMaterial& loaded, Feeding feeding, const Prop& prop) {
    Showing showing(tools, shownPasses, loaded, std::move(feeding), prop);
    const bool withImages =
        prop.image.empty() && showing.feeding_.needs.anyOf({Builtin::NodeTexture});
    const Checked<Geometry> geometry =
        prop.mesh == kSpriteMesh
            ? Geometry{}
            : tools.geometries.get(prop, showing.dialect_, showing.feeding_.needs, withImages,
                                   showing.feeding_.standIns);
    Diagnostics diagnostics = geometry.diagnostics();
    if (!geometry) return {std::nullopt, std::move(diagnostics)};

    showing.geometry_ = geometry.value();
    if (geometry->model) showing.model_ = geometry->model.addTo(showing.scene_);
    append(diagnostics, showing.choosePicture());
    showing.addNodes();
    showing.listSurroundings();
    return unlessErrors(std::move(showing), std::move(diagnostics));
}

Diagnostics Showing::choosePicture() {
    const std::string& image = prop_.image;
    const Needs& needs = feeding_.needs;
    const bool premultiply = infoOf(dialect_).premultipliesAlpha;
    const bool isRead = needs.anyOf({Builtin::NodeTexture});
    const bool isModel = mesh() != kSpriteMesh && mesh() != kScreenMesh;
    const auto list = [&](std::string_view what, bool chosen) {
        if (isRead) feeding_.standIns.push_back({"picture", std::string(what), chosen});
    };

    if (!image.empty()) {
        const Wrap wrap = isModel ? Wrap::Repeat : Wrap::ClampToEdge;
        const auto texture = tools_->renderer.loadTexture(
            image, {.premultiply = premultiply, .sampler = {.wrapS = wrap, .wrapT = wrap}});
        if (texture) {
            picture_ = texture.value();
            list(displayPath(image), prop_.reason.empty());
        }
        return texture.diagnostics();
    }
    for (std::size_t part = 0; model_ && part < model_.parts().size() && !modelsPicture_; ++part)
        modelsPicture_ = model_.parts()[part].texture;
    const bool hasOwn = static_cast<bool>(modelsPicture_);
    const std::string& file = geometry_.imageFile;
    if (hasOwn) list(file.empty() ? "the one inside the model" : displayPath(file), false);

    // A native material multiplies its own colour by the node's picture, which is optional.
    const bool isPlain = !isRead || hasOwn || (dialect_ == Dialect::Native && needs.hasOwnColor);
    TestPicture picture = isPlain ? TestPicture::White : TestPicture::Tiles;
    if (mesh() == kSpriteMesh)
        picture = readsGlyphs(loaded_) ? TestPicture::Letters : TestPicture::Robot;
    if (mesh() == kScreenMesh) picture = TestPicture::Photo;
    paintsPhoto_ = picture == TestPicture::Photo;
    if (!paintsPhoto_) picture_ = tools_->painter.picture(picture, premultiply);
    if (!hasOwn) list(describe(picture), false);
    return {};
}

void Showing::addNodes() {
    if (mesh() == kSpriteMesh) {
        sprite_ = scene_.addSprite({.texture = picture_, .material = loaded_});
    } else {
        dressModel();
        if (feeding_.needs.anyOf({Builtin::NodeNormalMap}))
            list({"normal map", std::string(describe(TestPicture::Bumps))});
    }
    if (const auto size = feeding_.needs.screen; size && mesh() == kScreenMesh) {
        const glm::ivec2 pixels(*size);
        ownScreen_ = tools_->renderer.makeTarget({.width = pixels.x, .height = pixels.y}).value();
        feeding_.standIns.push_back(
            {"screen", fmt::format("{}x{}, as the shader assumes", pixels.x, pixels.y)});
    }
    ambient_ = scene_.addLight({.kind = LightKind::Ambient});
    while (lights_.size() < 3 * kLightsOfEachKind) lights_.push_back(scene_.addLight({}));
}

void Showing::dressModel() const {
    showPicture();
    if (!geometry_.clip.empty()) model_.play(geometry_.clip);
    if (!feeding_.needs.anyOf({Builtin::NodeNormalMap})) return;
    for (const ModelPart& part : model_.parts())
        part.mesh.setNormalMap(tools_->painter.picture(TestPicture::Bumps, true));
}

void Showing::pose(double seconds) {
    if (geometry_.clip.empty() || std::exchange(posedSeconds_, seconds) == seconds) return;
    if (const Model posed = geometry_.posedAt ? geometry_.posedAt(seconds) : Model()) {
        model_.root().remove();
        model_ = posed.addTo(scene_);
        dressModel();
    }
    model_.seek(seconds);
}

void Showing::setExposure(float exposure) {
    exposure_ = exposure;
    const auto grey = static_cast<std::uint8_t>(255 * exposure);
    lightMap_ = tools_->renderer.makeTexture({1, 1, {grey, grey, grey, 255}}).value();
}

void Showing::showPicture() const {
    for (const ModelPart& part : model_.parts()) {
        if (!part.texture) part.mesh.setTexture(picture_);
    }
}

void Showing::listSurroundings() {
    const Needs& needs = feeding_.needs;
    std::vector<StandIn> found;
    if (!prop_.reason.empty()) {
        const std::string& file = sprite_ ? prop_.image : prop_.mesh;
        found.push_back({"object", fmt::format("{}, since {}", fileNameOf(file), prop_.reason)});
    }
    if (!geometry_.clip.empty()) found.push_back({"clip", geometry_.clip, !prop_.clip.empty()});
    if (needs.projects() && mesh() != kScreenMesh) {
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
        const char* own = geometry_.clip.empty() ? "the model's own, at rest" : "the model's own";
        found.push_back(
            {"joint palette", geometry_.isSkinned ? own : "the identity, which is the bind pose"});
    }
    feeding_.standIns.insert(feeding_.standIns.begin(), found.begin(), found.end());
}

void Showing::frame(glm::vec2 size, const View& view) {
    Shot& shot = tools_->shot;
    pose(view.seconds);
    if (sprite_) {
        const glm::vec2 own(picture_.width(), picture_.height());
        shot = frameSprite(own, view.orbit, size);
        sprite_.setPosition(shot.bounds.center);
        sprite_.setScale(2 * shot.bounds.radius / own.y);
        if (!feeding_.needs.readsWindowPosition) size = own;
    } else {
        shot = mesh() == kScreenMesh ? Shot{} : frameModel(geometry_.bounds, view.orbit, size);
    }
    shot.resolution = size;
    shot.seconds = view.seconds;
    shot.picture = modelsPicture_ ? modelsPicture_ : picture_;
    shot.lightMap = lightMap_;
    shot.directionsPointAtLight = reversed_;

    Lighting lighting = view.lighting;
    lighting.intensity *= exposure_;
    lighting.ambient *= exposure_;
    placeLamps(shot, lighting, lampsReadBy(feeding_.needs));
    // Ambient light would dim the colour of an unlit cocos mesh, whose scene most likely has none.
    const bool isUnlit = !feeding_.needs.anyOf({Builtin::AmbientColor});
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
    if (view.swept) {
        const UniformValue value(std::span(view.swept->numbers));
        if (sprite_) sprite_.setUniform(view.swept->key, value);
        for (std::size_t part = 0; model_ && part < model_.parts().size(); ++part)
            model_.parts()[part].mesh.setUniform(view.swept->key, value);
    }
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
    if (mesh() == kScreenMesh) {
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
