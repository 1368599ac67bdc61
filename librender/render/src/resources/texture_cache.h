#pragma once

#include <future>
#include <optional>

#include "matc/material/assets.h"
#include "resources/diagnostic_log.h"
#include "resources/image_loading.h"
#include "resources/weak_cache.h"
#include "resources/worker.h"

namespace matc::detail {

struct TextureRequest : Owned {
    ImageRecipe recipe;
    SamplerState sampler;
    /// One of these two, until it is finished; then only the result.
    std::future<Checked<DecodedImage>> decoding;
    std::optional<Checked<Texture>> result;
};

/// Makes textures, and shares those that come from files.
class TextureCache {
public:
    TextureCache(Assets assets, const gl::Limits& limits, Owner owner);

    /// `paths` are as users write them.
    Checked<Texture> load(std::span<const std::string> paths, const TextureOptions& options);
    Checked<Texture> load(const ImageRecipe& recipe, const SamplerState& sampler);
    Checked<Texture> make(Checked<DecodedImage> image, const SamplerState& sampler);

    [[nodiscard]] std::shared_ptr<TextureRequest> request(std::string_view path,
                                                          const TextureOptions& options);
    Checked<Texture> finish(TextureRequest& request);

    /// Returns how many were reloaded.
    int reloadChanged(DiagnosticLog& log);

private:
    [[nodiscard]] std::shared_ptr<ImageSurface> findUnedited(const ImageRecipe& recipe) const;
    [[nodiscard]] Checked<DecodedImage> withinLimits(Checked<DecodedImage> image) const;
    Checked<Texture> keep(const ImageRecipe& recipe, Checked<DecodedImage> image,
                          const SamplerState& sampler);

    Assets assets_;
    const gl::Limits& limits_;
    Owner owner_;
    WeakCache<ImageRecipe, ImageSurface> surfaces_;
    Worker worker_;
};

}  // namespace matc::detail
