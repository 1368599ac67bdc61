#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "access.h"
#include "queue/draw_key.h"
#include "queue/value_rows.h"

namespace matc::detail {

/// What a node has in the table of tags.
[[nodiscard]] inline std::uint32_t tagOf(ValueRow row, const TextureSeat& seat) {
    return row << kUnitBits | (seat ? seat->unit : 0);
}

/// What may differ between the nodes of one material within a draw call, and the programs that
/// allow it: their values, and the textures of sprites. Whatever a key was given here stays true
/// until Resources::epoch changes, since more is only ever lifted if the programs link.
class MaterialValues {
public:
    /// The built-in look of sprites lifts nothing.
    explicit MaterialValues(bool lifts) : lifts_(lifts) {}

    /// Makes the key of a style one that styles with other textures can share. `texture` is what
    /// its binding shows. The key holds for as long as the seat is kept.
    [[nodiscard]] TextureSeat admit(Resources& resources, DrawKey& key, const Texture& texture);

    /// False says that the key of a node's style will do for it, until `rows` says otherwise.
    [[nodiscard]] bool mayNeedOwnKey(Resources& resources, const DrawKey& styleKey, ValueRow row) {
        if (row == 0 || sharesNoDraw(styleKey)) return row != 0;
        settle(resources, styleKey);
        return hasKeyedField_ || rows.hasAside(row);
    }
    /// After that said true: adds the style's key, with the values that cannot be lifted.
    [[nodiscard]] KeyId addOwnKey(Resources& resources, KeyTable& keys, DrawKey key,
                                  const TextureSeat& seat, ValueRow row);

    /// Null if the pass's usual program will do.
    [[nodiscard]] const PassProgram* programFor(Resources& resources, const DrawKey& key,
                                                std::uint32_t pass);

    ValueRows rows;

private:
    using Field = ValueRows::Field;
    using Use = ValueRows::Use;

    /// A skinned mesh does not, and may be drawn by another build of its material.
    [[nodiscard]] static bool sharesNoDraw(const DrawKey& key) {
        return key.alone || (key.mesh != nullptr && key.mesh->hasJointIndices());
    }

    /// Decides the use of every field, and links what that needs.
    void settle(Resources& resources, const DrawKey& key) {
        if (key.material != material_ || resources.epoch != epoch_) restart(resources, key);
        if (settledFields_ != rows.fields().size()) settleNewFields(resources);
    }
    void restart(const Resources& resources, const DrawKey& key);
    void settleNewFields(Resources& resources);
    void judge(Resources& resources, Field& field);
    [[nodiscard]] Instancing instancingOf(const Resources& resources, const LoadedPass& pass);
    /// Returns why it cannot, and then leaves the programs as they were.
    [[nodiscard]] std::string_view link(Resources& resources);
    /// Returns whether a set may now have so many textures.
    bool allowTextures(Resources& resources, std::size_t count);
    [[nodiscard]] std::shared_ptr<TextureSet::Seat> findSeat(Resources& resources, DrawKey& key);
    [[nodiscard]] bool isLifted(ValueRow row, const Overrides::Entry& entry) const;
    [[nodiscard]] bool needsPlainProgram(const DrawKey& key, ValueRow row) const;
    [[nodiscard]] std::string_view whyKeyed(Resources& resources, ValueRow row,
                                            const Overrides::Entry& entry) const;

    bool lifts_;
    MaterialData* material_ = nullptr;
    std::uint64_t epoch_ = 0;
    bool meshes_ = false;
    std::size_t settledFields_ = 0;
    bool hasLiftedField_ = false;
    bool hasKeyedField_ = false;
    /// By pass; null for one that reads nothing which is lifted.
    std::vector<const PassProgram*> programs_;

    std::vector<std::unique_ptr<TextureSet>> sets_;
    /// How many textures the programs choose from.
    int units_ = 1;
    std::string_view whyNoMoreUnits_;

    // Kept only for their memory.
    Overrides all_;
    Overrides keyed_;
};

/// The MaterialValues of one scene or SpriteBatch.
class NodeValues {
public:
    /// It stays where it is for as long as the material lives.
    [[nodiscard]] MaterialValues& of(const LoadedMaterial& material, bool meshes) {
        const MaterialData* data = Access::data(material).get();
        Entry*& last = last_[meshes ? 1 : 0];
        if (last == nullptr || last->material != data || (data && last->alive.expired())) {
            last = &find(material, meshes);
        }
        return last->values;
    }

private:
    struct Entry {
        const MaterialData* material;
        std::weak_ptr<const MaterialData> alive;
        MaterialValues values;
    };

    [[nodiscard]] Entry& find(const LoadedMaterial& material, bool meshes);

    /// For sprites, and for meshes.
    std::array<std::unordered_map<const MaterialData*, std::unique_ptr<Entry>>, 2> entries_;
    std::array<Entry*, 2> last_{};
    std::size_t sweepAt_ = 0;
};

}  // namespace matc::detail
