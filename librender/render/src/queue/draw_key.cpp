#include "queue/draw_key.h"

#include <algorithm>
#include <utility>

#include "resources/hashing.h"

namespace matc::detail {
namespace {

bool onlyDepthDecides(const RenderState& state) {
    const bool keepsNearest =
        state.depthFunc == Comparison::Less || state.depthFunc == Comparison::LessEqual;
    return !*state.blend && !*state.stencilTest && *state.depthTest && *state.depthWrite &&
           keepsNearest && state.colorMask == ColorMask{};
}

KeyTraits traitsOf(const DrawKey& key) {
    std::vector<LoadedPass>& passes = key.material->passes;
    const auto keepsPosition = [&](const LoadedPass& pass) {
        return pass.hasStandardPosition(key.drawnAs, key.node.overrides) &&
               pass.hasStandardPosition(key.drawnAs, key.node.common);
    };
    return {
        .passes = static_cast<std::uint32_t>(passes.size()),
        .standardPosition = std::ranges::all_of(passes, keepsPosition),
        .colorAsUniform = std::ranges::any_of(passes, &LoadedPass::takesSpriteColorAsUniform),
        .depthDecides = std::ranges::all_of(
            passes, [&](LoadedPass& pass) { return onlyDepthDecides(pass.state(key.drawnAs)); }),
        .ambientTintsColor = std::ranges::all_of(passes, &LoadedPass::ambientTintsColor),
    };
}

}  // namespace

std::size_t DrawKey::hash() const {
    return hashOf(material, mesh, node.texture.surface, node.normalMap.surface, node.overrides,
                  node.textures);
}

void KeyTable::clear() {
    for (KeyId id = 0; id < keys_.limit(); ++id) releaseValues(id);
    valuesOfKeys_.clear();
    keys_.clear();
    traits_.clear();
    pages_.clear();
    mostPasses_ = 1;
}

void KeyTable::releaseValues(KeyId id) {
    if (const auto values = std::exchange(valuesOfKeys_[id], std::nullopt))
        values_.release(*values);
}

KeyId KeyTable::add(DrawKey key) {
    std::optional<InternTable<Overrides>::Id> values;
    if (key.node.overrides != nullptr) {
        values = values_.acquire(*key.node.overrides);
        key.node.overrides = &values_[*values];
    }
    const KeyId id = keys_.acquire(key);
    traits_.resize(keys_.limit());
    valuesOfKeys_.resize(keys_.limit());
    releaseValues(id);
    valuesOfKeys_[id] = values;
    // Every time, since an equal key may point at things that have taken the addresses of others.
    traits_[id] = traitsOf(key);
    mostPasses_ = std::max(mostPasses_, traits_[id].passes);
    return id;
}

std::shared_ptr<AtlasPage> KeyTable::takePage() {
    std::shared_ptr<AtlasPage> page = pages_.empty() ? nullptr : pages_.back();
    pages_.clear();
    return page;
}

KeyTable::SpriteTexture KeyTable::placeTexture(Resources& resources, const TextureBinding& given,
                                               const MaterialData* material, bool mayUseAtlas) {
    const Surface& surface = *given.surface;
    surface.requireOwner(resources.owner);
    const glm::vec2 size{surface.width, surface.height};
    TextureBinding binding = given;
    binding.bottomRowFirst =
        material != nullptr ? material->bottomRowFirst() : surface.bottomRowFirst;
    glm::vec2 scale{1, binding.bottomRowFirst ? -1 : 1};
    glm::vec2 offset{0, binding.bottomRowFirst ? size.y : 0};

    const int limit = resources.device.limits().textureSize;
    if (material != nullptr) {
        scale /= size;
        offset /= size;
    } else if (ImageSurface* image = mayUseAtlas ? Atlas::eligible(given, limit) : nullptr) {
        std::shared_ptr<AtlasPage> page = resources.atlas.place(*image, limit);
        binding.surface = page.get();
        offset = image->placeOnPage;
        if (std::ranges::find(pages_, page) == pages_.end()) pages_.push_back(std::move(page));
    }
    return {binding, {{scale, scale}, {offset, offset}, {0, 0, size}, surface.premultiplied}};
}

}  // namespace matc::detail
