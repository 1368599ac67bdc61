#include "resources/texture_cache.h"

#include <fmt/format.h>

#include <chrono>

#include "access.h"
#include "base/reading.h"
#include "base/report.h"

namespace matc::detail {

TextureCache::TextureCache(Assets assets, const gl::Limits& limits, Owner owner)
    : assets_(std::move(assets)), limits_(limits), owner_(std::move(owner)) {}

Checked<Texture> TextureCache::load(std::span<const std::string> paths,
                                    const TextureOptions& options) {
    ImageRecipe recipe{{}, alphaHandlingOf(options)};
    for (const std::string& path : paths) {
        auto name = findFile(assets_, path);
        if (!name) return {std::nullopt, std::move(name).diagnostics()};
        recipe.files.push_back(std::move(name).value());
    }
    return load(recipe, options.sampler);
}

Checked<Texture> TextureCache::load(const ImageRecipe& recipe, const SamplerState& sampler) {
    if (const auto known = findUnedited(recipe)) return {makeView(known, sampler), known->notes};
    return keep(recipe, readImage(assets_.files(), recipe), sampler);
}

std::shared_ptr<ImageSurface> TextureCache::findUnedited(const ImageRecipe& recipe) const {
    auto known = surfaces_.find(recipe);
    return known && !known->edited ? known : nullptr;
}

Checked<Texture> TextureCache::make(Checked<DecodedImage> image, const SamplerState& sampler) {
    image = withinLimits(std::move(image));
    if (!image) return {std::nullopt, std::move(image).diagnostics()};
    const auto surface = std::make_shared<ImageSurface>(owner_, std::move(image).value());
    return {makeView(surface, sampler), surface->notes};
}

Checked<Texture> TextureCache::keep(const ImageRecipe& recipe, Checked<DecodedImage> image,
                                    const SamplerState& sampler) {
    Checked<Texture> texture = make(std::move(image), sampler);
    if (texture) {
        surfaces_.add(recipe,
                      std::static_pointer_cast<ImageSurface>(viewOf(texture.value())->surface));
    }
    return texture;
}

Checked<DecodedImage> TextureCache::withinLimits(Checked<DecodedImage> image) const {
    if (!image) return image;
    const Image& picture = image->file.surfaces.front();
    const int limit = image->file.info.cube ? limits_.cubeMapSize : limits_.textureSize;
    if (picture.width <= limit && picture.height <= limit) return image;
    const auto& files = image->stamps.revisions();
    return makeDiagnostic(
        rules::kLimit, files.empty() ? Span{} : spanOfFile(files.begin()->first),
        fmt::format("the image is {}x{}, and the graphics driver allows {} a side", picture.width,
                    picture.height, limit));
}

std::shared_ptr<TextureRequest> TextureCache::request(std::string_view path,
                                                      const TextureOptions& options) {
    auto request = std::make_shared<TextureRequest>();
    request->owner = owner_;
    request->sampler = options.sampler;
    auto name = findFile(assets_, path);
    if (!name) {
        request->result.emplace(std::nullopt, std::move(name).diagnostics());
        return request;
    }
    request->recipe = {{std::move(name).value()}, alphaHandlingOf(options)};
    if (findUnedited(request->recipe)) {
        request->result = load(request->recipe, options.sampler);
        return request;
    }
    const auto task = std::make_shared<std::packaged_task<Checked<DecodedImage>()>>(
        [assets = assets_, recipe = request->recipe] { return readImage(assets.files(), recipe); });
    request->decoding = task->get_future();
    worker_.post([task] { (*task)(); });
    return request;
}

Checked<Texture> TextureCache::finish(TextureRequest& request) {
    request.requireOwner(owner_);
    if (!request.result) {
        auto decoding = std::move(request.decoding);
        request.result = findUnedited(request.recipe) || !decoding.valid()
                             ? load(request.recipe, request.sampler)
                             : keep(request.recipe, decoding.get(), request.sampler);
    }
    return *request.result;
}

int TextureCache::reloadChanged(DiagnosticLog& log) {
    int reloaded = 0;
    surfaces_.forEach([&](const ImageRecipe& recipe, ImageSurface& surface) {
        if (surface.edited || !surface.stamps.refresh(assets_.files())) return;
        auto image = withinLimits(readImage(assets_.files(), recipe));
        log.addUnlessRepeated(image ? image->notes : image.diagnostics(), surface.reloadOutcome);
        if (!image) return;
        surface.replace(std::move(image).value());
        ++reloaded;
    });
    return reloaded;
}

}  // namespace matc::detail

namespace matc {

bool PendingTexture::ready() const {
    if (!request_) throw UsageError{"the PendingTexture is empty"};
    return !request_->decoding.valid() ||
           request_->decoding.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
}

}  // namespace matc
