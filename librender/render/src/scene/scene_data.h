#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "matc/render/scene.h"
#include "matc/render/sprite_sheet.h"
#include "queue/group_step.h"
#include "queue/material_values.h"
#include "resources/mesh_data.h"
#include "resources/surface.h"
#include "scene/kernels.h"
#include "scene/node_records.h"
#include "scene/sprite_grid.h"
#include "scene/tessellation.h"

namespace matc::detail {

/// What a node is drawn with. Nodes that are alike share one.
struct Style {
    NodeKind kind = NodeKind::Plain;
    Texture texture{};
    /// When a sprite's frame was set. Its texels scale if the image is reloaded at another size.
    glm::vec2 textureSize{1};
    Texture normalMap{};
    LoadedMaterial material{};
    Mesh mesh{};
    /// That of the frame which a sprite follows.
    std::shared_ptr<SheetData> sheet{};
    std::optional<BlendFunc> blend{};
    bool batched = true;
    bool withSprites = false;
    /// The sprite's frame or triangles reach past the edge of its texture.
    bool frameOutside = false;
    bool trianglesOutside = false;

    [[nodiscard]] bool samplesOutside() const { return frameOutside || trianglesOutside; }
    bool operator==(const Style&) const = default;
    [[nodiscard]] std::size_t hash() const;
    void dropResources() { *this = {}; }
};

/// Null unless it is a sprite's, with a material that reads its frame.
[[nodiscard]] inline const SpriteFraming* framingOf(const Style& style) {
    const MaterialData* material = Access::data(style.material).get();
    const bool asks = material != nullptr && !material->framing.frames.empty();
    return asks && style.kind == NodeKind::Sprite ? &material->framing : nullptr;
}

/// An empty texture is one white texel.
[[nodiscard]] inline glm::vec2 sizeInTexels(const Texture& texture) {
    const TextureView* view = viewOf(texture);
    return view != nullptr ? glm::vec2{view->surface->width, view->surface->height} : glm::vec2{1};
}

/// `whole` is the size of its texture.
[[nodiscard]] inline Rect rectOf(const SpriteFrame& frame, glm::vec2 whole) {
    if (frame.rect) return *frame.rect;
    return frame.rotated ? Rect{0, 0, whole.y, whole.x} : Rect{0, 0, whole.x, whole.y};
}

/// A label is a sprite whose triangles are made from this.
struct LabelData {
    Font font{};
    std::string text{};
    TextStyle style{};
    /// The y of its first line's top, if its texels are to meet pixels.
    std::optional<float> fittedTop{};
};

/// What few nodes have.
struct Extras {
    /// How much further than the y axis the x axis is turned, in degrees.
    float rotationSkew = 0;
    glm::vec2 skew{0};
    glm::mat4 additional{1};
    bool ignoresAnchor = false;
    std::optional<glm::vec2> normalizedPosition{};
    // Each of these makes the node a group.
    std::optional<Group> group{};
    std::vector<NodeFilter> filters{};
    Slot clip = kRoot;  ///< The child that is its shape.
    bool isClipShape = false;

    bool clipInverted = false;

    Borders slice{};
    float padding = 0;
    /// The padding that it is drawn with, as of the last update.
    float reach = 0;

    Triangles triangles{};
    std::unique_ptr<LabelData> label{};
    ShapeMesh shapes{};
    bool smooth = false;
    /// Changes with the shapes.
    std::uint32_t shapeRevision = 0;
    /// Of the triangles or shapes.
    Box bounds{};

    std::vector<glm::mat4> joints{};
    Light light{};
    DrawCallback callback{};

    [[nodiscard]] bool isSliced() const { return slice != Borders{}; }
    /// Whether the sprite is drawn as scene/sprite_grid.h says.
    [[nodiscard]] bool hasGrid() const {
        return isSliced() || (reach > 0 && triangles.indices.empty());
    }
};

/// The children of one node. Only a node that has had children has one, and only a family has a
/// World that is kept: that of any other node is made when it is needed.
struct Family {
    /// In no order.
    std::vector<Slot> children{};
    Slot owner = kRoot;
    bool ordersByY = false;
    /// The update in which its World was made.
    std::uint64_t worldUpdate = 0;
};

/// The nodes of a Scene, and a log of what has changed about them. No operation recurses, so a
/// tree may be of any depth.
class SceneData {
public:
    using SheetEntry = decltype(SpriteSheet::sprites)::value_type;

    explicit SceneData(const SceneOptions& given);

    [[nodiscard]] Slot add(const Style& style, Slot parent);
    /// With its descendants.
    void remove(Slot slot);
    /// Makes it the newest child of `parent`, which is not below it.
    void attach(Slot slot, Slot parent);
    /// Frees every node, since handles may keep this object alive.
    void destroy();
    /// Of the application's nodes.
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] Slot parentOf(Slot slot) const { return families[parents[slot]].owner; }
    [[nodiscard]] std::span<const Slot> childrenOf(Slot slot) const {
        if (!poses[slot].hasFamily) return {};
        return families[ranks[slot].family].children;
    }
    [[nodiscard]] bool hasGroup(Slot slot) const {
        const Extras* rare = findExtras(slot);
        return rare != nullptr &&
               (rare->group || !rare->filters.empty() || rare->clip != kRoot || rare->isClipShape);
    }
    /// The shape that clips it, or the root.
    [[nodiscard]] Slot clipOf(Slot slot) const {
        const Extras* rare = findExtras(slot);
        return rare != nullptr ? rare->clip : kRoot;
    }
    [[nodiscard]] bool isClipShape(Slot slot) const { return clipOf(parentOf(slot)) == slot; }

    /// Every camera sees the shape of a clip.
    [[nodiscard]] std::uint32_t cameraMaskOf(Slot slot) const {
        if (poses[slot].inClipShape) return ~0U;
        return poses[slot].hasOwnCameraMask ? links[slot].cameraMask : Links{}.cameraMask;
    }

    void setLocalZ(Slot slot, int z);
    /// Call when the y of a node that is ordered by it may have changed.
    void followHeight(Slot slot);
    void setOrdersByY(Slot slot, bool orders);
    void setHidden(Slot slot, bool hidden);
    void setCameraMask(Slot slot, std::uint32_t mask);

    // node_groups.cpp.
    void setGroup(Slot slot, const std::optional<Group>& group);
    /// `shape` is a child, or the root for none.
    void setClip(Slot slot, Slot shape, bool inverted);
    void setFilters(Slot slot, std::vector<NodeFilter> filters);

    /// Throws UsageError while the scene is drawn.
    void requireIdle() const {
        if (beingDrawn) throwBeingDrawn();
    }

    [[nodiscard]] const Style& styleOf(Slot slot) const { return styles[styleIds[slot]]; }
    void restyle(Slot slot, const Style& style);
    /// What of a sprite's style follows from its frame. The caller notes what that does to its
    /// vertices.
    void setPicture(Slot slot, const Texture& texture, const std::shared_ptr<SheetData>& sheet,
                    bool frameOutside);
    /// Null resets it.
    void setUniform(Slot slot, std::string_view name, const UniformValue* value);
    [[nodiscard]] MaterialValues& valuesOf(const Style& style) {
        return values_.of(style.material, style.kind == NodeKind::Mesh);
    }

    [[nodiscard]] const Extras* findExtras(Slot slot) const {
        return poses[slot].hasExtras ? &extras_[links[slot].extras] : nullptr;
    }
    /// Those of a new node, if it has none.
    [[nodiscard]] const Extras& readExtras(Slot slot) const { return extras_[links[slot].extras]; }
    /// Made if need be. They never move.
    [[nodiscard]] Extras& extras(Slot slot);
    /// Those of a DrawNode, or of a sprite that has triangles or a grid; otherwise none.
    [[nodiscard]] std::span<const std::uint32_t> ownIndices(Slot slot) const {
        const Extras* rare = findExtras(slot);
        if (rare == nullptr) return {};
        if (rare->hasGrid()) return gridIndices(rare->isSliced());
        return poses[slot].kind == NodeKind::Shapes ? rare->shapes.indices
                                                    : rare->triangles.indices;
    }

    // The log: scene_changes.cpp.

    /// Notes a change, once for each update.
    Pose& touch(Slot slot, ChangeKinds kinds = kMoved) {
        if (marks_[slot].kinds == 0) log_[logged_++] = {slot, 0};
        marks_[slot].kinds |= kinds;
        return poses[slot];
    }
    /// Lets readers see the changes so far. Its work is in proportion to them.
    void update();
    /// How far one reader has read. At first, nothing.
    using LogPosition = std::optional<std::uint64_t>;
    /// The changes since `position`, which moves on to the last update. A slot may come more than
    /// once. Nothing if the log does not reach so far back: the reader must then start over.
    [[nodiscard]] std::optional<std::span<const Change>> read(LogPosition& position) const;
    /// How many sprites, shapes and meshes a camera would draw if it culled none.
    [[nodiscard]] std::size_t countFor(std::uint32_t cameraMask) const;
    /// Call when a mesh's bounds have changed.
    void followBounds(const Mesh& mesh);
    /// Call before a renderer first draws the scene, and when it has reloaded resources.
    void followResources();
    /// A sprite's quad as x, y, width and height, in node space.
    [[nodiscard]] glm::vec4 quadOf(Slot slot) const {
        return appearances[slot].quad * glm::vec4{poses[slot].size, poses[slot].size};
    }
    /// Around what a node draws, in node space; nothing if that is unknown.
    [[nodiscard]] std::optional<Box> boxOf(Slot slot) const;

    // Matrices and colours: scene_transforms.cpp.

    void setContentSize(Slot slot, glm::vec2 size);
    /// Applies its normalised position, if it has one.
    void followParentSize(Slot slot);
    [[nodiscard]] glm::mat4 nodeToParent(Slot slot) const;
    /// What `parent` passes on of its displayed colour, for its children to multiply by.
    [[nodiscard]] Color cascaded(Slot parent, Color displayed) const;

    /// The owner's matrix and cascaded colour. This and the next two come right after update().
    const World& worldOfFamily(FamilyId family) {
        if (families[family].worldUpdate != updates_) makeWorldsDownTo(family);
        return familyWorlds_[family];
    }
    [[nodiscard]] World worldOf(Slot slot);
    /// For at most kKernelBlock nodes, whose parents' worldOfFamily() was called since they moved.
    void makeWorlds(std::span<const Slot> slots, World* out) const;
    /// On the same terms, what worldOfFamily() would make one by one. `room` has a World for each.
    void makeWorldsOfFamilies(std::span<const Slot> owners, World* room);
    /// On the same terms, the vertices of their quads. `uvMaps` is by style.
    void makeQuads(std::span<const Slot> slots, const UvMap* uvMaps, VertexOutput out,
                   Lookout* lookout) const;
    /// On the same terms: whether the displayed colour is.
    [[nodiscard]] bool isTranslucent(Slot slot) const {
        return poses[slot].color.a < 255 || familyWorlds_[parents[slot]].color.a < 255;
    }

    SceneOptions options;
    // By slot.
    std::vector<Pose> poses;
    std::vector<FamilyId> parents;
    std::vector<Appearance> appearances;
    std::vector<Rank> ranks;
    std::vector<Links> links;
    // These three are apart from the pose, so that they stay in the cache: setting a uniform of a
    // node picked at random reads nothing else.
    /// One changes when its node is removed.
    std::vector<std::uint32_t> generations;
    std::vector<StyleId> styleIds;
    /// Each is a row of the node's material's.
    std::vector<ValueRow> valueRows;
    /// For the sprites whose style has a sheet. It reaches only as far as those have.
    std::vector<const SheetEntry*> shownFrames;
    /// It reaches only as far as nodes have been given one.
    std::vector<std::uint64_t> ids;

    std::vector<Family> families;
    std::vector<Slot> lights;
    InternTable<Style> styles;
    bool beingDrawn = false;
    bool destroyed = false;

private:
    [[noreturn]] static void throwBeingDrawn();
    [[nodiscard]] Slot vacantSlot();
    [[nodiscard]] Slot appendSlot();
    /// Made if need be.
    [[nodiscard]] FamilyId familyOf(Slot slot);
    void link(Slot slot, Slot parent);
    void unlink(Slot slot);
    void release(Slot slot);
    void arrive(Slot slot);
    /// Brings `concealed` and `inClipShape` up to date, for its descendants too.
    void spreadDown(Slot slot);
    /// After a change to what kind of group it is: gives it the ends of one, or takes them.
    void regroup(Slot slot, bool wasGroup);

    /// Takes the node out of countFor(), or puts it in, around a change to what that depends on.
    void count(Slot slot, int step);
    /// Derives the rest of a restyled node's Pose, and returns whether its bounds may have changed.
    bool measure(Slot slot);
    /// Gives a sprite the frame values and the reach that its material asks for.
    void followFraming(Slot slot);
    void makeWorldsDownTo(FamilyId family);
    [[nodiscard]] NodeArrays arrays() const;

    std::size_t size_ = 0;
    std::uint32_t arrivals_ = 0;
    std::vector<Slot> vacant_;
    std::vector<FamilyId> vacantFamilies_;
    std::vector<World> familyWorlds_;
    /// Found when they are asked for, and forgotten when one is added. Some may be gone.
    std::optional<std::vector<Slot>> meshNodes_;
    NodeValues values_;
    std::deque<Extras> extras_;
    std::vector<std::uint32_t> vacantExtras_;
    std::map<std::uint32_t, std::size_t> countByCameraMask_;

    /// What has changed about each node since the last update.
    struct Mark {
        ChangeKinds kinds = 0;
    };
    std::vector<Mark> marks_;
    /// The first `readable_` are of past updates, and those up to `logged_` await the next. Each
    /// part has room for every node, so that adding to it is a store.
    std::vector<Change> log_;
    std::size_t readable_ = 0;
    std::size_t logged_ = 0;
    /// How many have been dropped from the front of the log.
    std::uint64_t forgotten_ = 0;
    std::uint64_t updates_ = 0;

    // Kept only for their memory.
    std::vector<std::uint32_t> stack_;
};

}  // namespace matc::detail
