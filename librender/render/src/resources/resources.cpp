#include "resources/resources.h"

#include "access.h"
#include "base/report.h"

namespace matc::detail {

Resources::Resources(const Assets& assets, RendererOptions options)
    : device(std::move(options)),
      textures(assets, device.limits(), owner),
      materials(assets, device, programs, textures, owner),
      binder(device, log, defaults, owner) {}

Diagnostics Resources::connect() {
    device.requireIdle();
    ++epoch;
    ++connections;
    if (auto reason = device.connect()) {
        return {makeDiagnostic(rules::kGlContext, {}, std::move(*reason))};
    }
    if (!defaults.white) {
        const auto plain = [&](std::size_t faces, std::vector<std::uint8_t> rgba) {
            std::vector<Pixels> pixels(faces, {1, 1, std::move(rgba)});
            return textures.make(imageFromPixels(pixels, AlphaHandling::Premultiplied), {}).value();
        };
        defaults = {plain(1, {255, 255, 255, 255}), plain(6, {255, 255, 255, 255}),
                    plain(1, {128, 128, 255, 255})};
    }
    return {};
}

MaterialData& Resources::builtin(BuiltinShading shading) {
    const auto index = static_cast<std::size_t>(shading);
    LoadedMaterial& material = builtins_[index];
    if (!material) {
        constexpr std::array kNames{"batch", "batchWithShapes", "batchOfFlatQuads", "batchOfField",
                                    "batchOfFlatField"};
        const std::string url =
            shading == BuiltinShading::Mesh ? "stock:unlit" : builtinUrl(kNames[index]);
        material = materials.load({url}).value();
    }
    return *Access::data(material);
}

MaterialData& Resources::materialOr(const LoadedMaterial& material, BuiltinShading fallback) {
    if (!material) return builtin(fallback);
    Access::data(material)->requireOwner(owner);
    return *Access::data(material);
}

std::string_view Resources::keepReason(std::string_view reason) {
    const auto known = reasons_.find(reason);
    return known != reasons_.end() ? *known : *reasons_.emplace(reason).first;
}

int Resources::reloadChanged() {
    const int images = textures.reloadChanged(log);
    const int reloaded = images + materials.reloadChanged(log);
    if (reloaded > 0) ++epoch;
    return reloaded;
}

}  // namespace matc::detail
