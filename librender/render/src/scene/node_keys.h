#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "queue/queue.h"
#include "scene/scene_data.h"

namespace matc::detail {

/// How a node is queued. Neighbours in the order that have equal looks make a run.
class Look {
public:
    enum class Kind : std::uint8_t {
        /// Quads, or triangles.
        Sprites,
        Shapes,
        /// A DrawNode so large that it is drawn from buffers of its own, as a mesh is.
        ShapeMesh,
        /// Drawn in the order of the tree.
        Meshes,
        /// Depth alone decides what shows, so they are sorted by key.
        SolidMeshes,
        /// Sorted by distance.
        TransparentMeshes,
        Callback,
        BeginGroup,
        EndGroup,
    };

    Look() = default;
    explicit Look(Kind kind, KeyId key = 0)
        : bits_(key << kKindBits | static_cast<std::uint32_t>(kind)) {}

    [[nodiscard]] Kind kind() const { return static_cast<Kind>(bits_ & ((1U << kKindBits) - 1)); }
    [[nodiscard]] KeyId key() const { return bits_ >> kKindBits; }
    [[nodiscard]] bool hasVertices() const { return kind() <= Kind::Shapes; }
    [[nodiscard]] bool hasKey() const { return kind() < Kind::Callback; }
    bool operator==(const Look&) const = default;

private:
    static constexpr int kKindBits = 4;
    std::uint32_t bits_ = 0;
};

/// What one renderer draws a scene's nodes with, under one `batching` and `depthTest2d`. A style
/// is resolved when a node first needs it, and then stays as it is for as long as it is in use.
class NodeKeys {
public:
    NodeKeys(SceneData& scene, Resources& resources, const DrawOptions& options);

    /// Begins a frame. False says that every earlier answer is void: this must be made anew.
    [[nodiscard]] bool follow();

    /// Of a node that draws, on the terms of SceneData::makeWorlds(). Whoever keeps a look retains
    /// it at once.
    [[nodiscard]] Look lookOf(Slot slot);
    void retain(Look look) {
        if (look.hasKey()) table_.retain(look.key());
    }
    void release(Look look) {
        if (look.hasKey()) table_.release(look.key());
    }
    /// Whether the node provably draws within its box.
    [[nodiscard]] bool canCull(Slot slot) {
        const Pose& pose = scene_.poses[slot];
        if (pose.kind > NodeKind::Mesh) return false;
        return !pose.customised || table_.traits(keyOf(slot, false)).standardPosition;
    }

    /// Of a node that has had a lookOf(). Nothing if no shader will read it.
    [[nodiscard]] std::optional<std::uint32_t> tagOf(Slot slot) const;

    [[nodiscard]] const KeyTable& table() const { return table_; }
    /// By style, for those that have been resolved.
    [[nodiscard]] const UvMap* uvMaps() const { return uvMaps_.data(); }

    /// Whether shapes that blend as these sprites do can join their draw call.
    [[nodiscard]] bool canCarryShapes(KeyId sprites) const;
    /// The answers of canCarryShapes() change with this.
    [[nodiscard]] bool spritesStayInside() const { return spritesStayInside_; }
    /// Brings the mesh of a ShapeMesh look up to date.
    void refreshShapeMesh(Slot slot, Color color);

private:
    struct StyleKey {
        /// InternTable::serialOf() its style.
        std::uint64_t serial = 0;
        /// The image of a built-in sprite, if the atlas could hold it.
        const Surface* packable = nullptr;
        bool samplesOutside = false;

        std::optional<DrawKey> key{};
        std::shared_ptr<AtlasPage> page{};
        MaterialValues* values = nullptr;
        TextureSeat seat{};
        /// The key that it last had, which is retained, and what that was for.
        KeyId id = kNoIndex;
        bool translucent = false;
    };
    struct OwnShapes {
        MeshData mesh{};
        std::uint32_t generation = 0;
        KeyId key = kNoIndex;
        /// What the mesh was made from.
        std::optional<std::pair<std::uint32_t, Color>> revisionAndColor{};
    };

    /// Returns whether the styles call for the atlas.
    [[nodiscard]] bool surveyStyles();
    [[nodiscard]] const DrawKey& keyOfStyle(StyleId id);
    [[nodiscard]] KeyId keyOf(Slot slot, bool translucent);
    [[nodiscard]] Look lookOfMesh(Slot slot);
    [[nodiscard]] Look lookOfShapes(Slot slot);
    [[nodiscard]] bool needsOwnMesh(Slot slot) const;

    SceneData& scene_;
    Resources& resources_;
    DrawOptions options_;
    KeyTable table_;
    std::vector<StyleKey> styleKeys_;
    /// The last key of a node with values in it, which is retained.
    KeyId ownKey_ = kNoIndex;
    std::vector<UvMap> uvMaps_;
    std::uint64_t stylesRevision_ = 0;
    bool spritesStayInside_ = true;
    bool usesAtlas_ = false;

    std::map<Slot, OwnShapes> ownShapes_;
    std::vector<BatchVertex> shapeVertices_;
    MeshDesc shapeDesc_;
};

}  // namespace matc::detail
