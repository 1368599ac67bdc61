#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "queue/batch_vertex.h"
#include "queue/intern_table.h"
#include "resources/mesh_data.h"
#include "resources/resources.h"

namespace matc::detail {

class MaterialValues;

/// What things must have in common to share a draw call. It keeps nothing alive.
struct DrawKey {
    MaterialData* material = nullptr;
    /// Null for vertices in world space.
    MeshData* mesh = nullptr;
    NodeInputs node{};
    DrawnAs drawnAs{};
    /// Each has draw calls of its own all the same.
    bool alone = false;
    /// Set if those that share a draw call may differ in what this lifts.
    MaterialValues* values = nullptr;
    /// Why it holds a value or a texture that could otherwise differ.
    std::string_view fallback{};

    bool operator==(const DrawKey&) const = default;
    [[nodiscard]] std::size_t hash() const;
    void dropResources() {}
};

/// What follows from a key, for all its passes.
struct KeyTraits {
    std::uint32_t passes = 1;
    /// So it may be culled, and moved past what it does not overlap.
    bool standardPosition = false;
    /// Sprites must have one colour too.
    bool colorAsUniform = false;
    /// Depth alone decides what shows, so its passes may be regrouped with those of its like.
    bool depthDecides = false;
    bool ambientTintsColor = false;
};

using KeyId = std::uint32_t;

/// The keys of one scene or SpriteBatch.
class KeyTable {
public:
    void clear();
    /// Counts a user of the key. Its id is free for another when all have released it. The table
    /// has its own copy of `node.overrides`, which is one object for all keys with those values.
    [[nodiscard]] KeyId add(DrawKey key);
    void retain(KeyId id) { keys_.retain(id); }
    void release(KeyId id) {
        keys_.release(id);
        if (!keys_.isUsed(id)) releaseValues(id);
    }

    [[nodiscard]] const DrawKey& operator[](KeyId id) const { return keys_[id]; }
    [[nodiscard]] const KeyTraits& traits(KeyId id) const { return traits_[id]; }
    [[nodiscard]] std::uint32_t size() const { return keys_.limit(); }
    [[nodiscard]] std::uint32_t mostPasses() const { return mostPasses_; }

    struct SpriteTexture {
        TextureBinding binding;
        UvMap map;
    };

    /// How a sprite samples `given`, which has a surface. `material` is null for the built-in look,
    /// the only one that can use the atlas. A page stays alive until clear().
    [[nodiscard]] SpriteTexture placeTexture(Resources& resources, const TextureBinding& given,
                                             const MaterialData* material, bool mayUseAtlas);
    /// Called after each placeTexture(), it leaves that page, if any, for the caller to keep alive.
    [[nodiscard]] std::shared_ptr<AtlasPage> takePage();

private:
    void releaseValues(KeyId id);

    InternTable<DrawKey> keys_;
    InternTable<Overrides> values_;
    /// By key.
    std::vector<std::optional<InternTable<Overrides>::Id>> valuesOfKeys_;
    std::vector<KeyTraits> traits_;
    std::uint32_t mostPasses_ = 1;
    std::vector<std::shared_ptr<AtlasPage>> pages_;
};

[[nodiscard]] inline DrawnAs spriteDrawnAs(std::optional<BlendFunc> blend, bool premultiplied,
                                           const DrawOptions& options) {
    return {options.depthTest2d ? DrawnAs::Kind::DepthSprite : DrawnAs::Kind::Sprite,
            blend.value_or(premultiplied ? kBlendPremultiplied : kBlendStraight)};
}

}  // namespace matc::detail
