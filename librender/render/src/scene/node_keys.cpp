#include "scene/node_keys.h"

#include <algorithm>
#include <glm/vector_relational.hpp>
#include <utility>

#include "access.h"
#include "queue/executor.h"
#include "scene/draw_order.h"
#include "scene/vertex_writing.h"

namespace matc::detail {
namespace {

/// Past this many vertices, a draw call costs less than moving a DrawNode on the processor does.
constexpr std::size_t kMostBatchedShapeVertices = 4096;
/// One texture alone gains nothing from the atlas, but moving to it rewrites every sprite. A scene
/// of more nodes than this starts there, so that its second texture costs no more than its third.
constexpr std::size_t kMostNodesWithoutAtlas = 1024;

TextureBinding textureOrWhite(const Resources& resources, const Texture& texture) {
    return bindingOf(texture ? texture : resources.defaults.white, false);
}

bool isBuiltinSprite(const Style& style) {
    return style.kind == NodeKind::Sprite && !style.material && style.batched;
}

BuiltinShading shadingOf(const Style& style) {
    if (style.kind == NodeKind::Mesh) return BuiltinShading::Mesh;
    const bool isField = style.texture && viewOf(style.texture)->surface->isDistanceField;
    return isField ? BuiltinShading::Field : BuiltinShading::Sprites;
}

/// Depth cannot decide between flat meshes in one plane.
bool isFlat(const MeshData& mesh) {
    const std::optional<Box>& box = mesh.bounds();
    return box && glm::any(glm::equal(box->low, box->high));
}

}  // namespace

NodeKeys::NodeKeys(SceneData& scene, Resources& resources, const DrawOptions& options)
    : scene_(scene),
      resources_(resources),
      options_{.batching = options.batching, .depthTest2d = options.depthTest2d},
      shapeDesc_{batchVertexLayout().attributes, batchVertexLayout().stride} {
    usesAtlas_ = surveyStyles();
}

bool NodeKeys::follow() {
    if (ownKey_ != kNoIndex) table_.release(std::exchange(ownKey_, kNoIndex));
    std::erase_if(ownShapes_, [&](const auto& entry) {
        const auto& [slot, own] = entry;
        if (scene_.generations[slot] == own.generation && needsOwnMesh(slot)) return false;
        if (own.key != kNoIndex) table_.release(own.key);
        return true;
    });
    return stylesRevision_ == scene_.styles.revision() || !surveyStyles() || usesAtlas_;
}

bool NodeKeys::surveyStyles() {
    const InternTable<Style>& styles = scene_.styles;
    stylesRevision_ = styles.revision();
    styleKeys_.resize(styles.limit());
    uvMaps_.resize(styles.limit());
    spritesStayInside_ = true;
    const Surface* packable = nullptr;
    bool wantsAtlas = false;
    for (std::uint32_t id = 0; id < styles.limit(); ++id) {
        StyleKey& known = styleKeys_[id];
        if (known.serial != styles.serialOf(id)) {
            if (known.id != kNoIndex) table_.release(known.id);
            known = {.serial = styles.serialOf(id)};
            if (options_.batching && styles.isUsed(id) && isBuiltinSprite(styles[id])) {
                known.samplesOutside = styles[id].samplesOutside();
                known.packable = Atlas::eligible(textureOrWhite(resources_, styles[id].texture),
                                                 resources_.device.limits().textureSize);
            }
        }
        spritesStayInside_ = spritesStayInside_ && !known.samplesOutside;
        if (known.packable == nullptr || known.samplesOutside) continue;
        const bool isAnother = packable != nullptr && packable != known.packable;
        wantsAtlas = wantsAtlas || isAnother || scene_.size() > kMostNodesWithoutAtlas;
        packable = known.packable;
    }
    return wantsAtlas;
}

const DrawKey& NodeKeys::keyOfStyle(StyleId id) {
    StyleKey& known = styleKeys_[id];
    if (known.key) return *known.key;
    const Style& style = scene_.styles[id];
    const bool isMesh = style.kind == NodeKind::Mesh;
    MaterialData& material = resources_.materialOr(style.material, shadingOf(style));
    DrawKey key{.material = &material, .alone = !style.batched || !options_.batching};
    known.values = &scene_.valuesOf(style);
    const Texture& texture = style.texture ? style.texture : resources_.defaults.white;
    if (isMesh) {
        key.mesh = Access::data(style.mesh).get();
        key.mesh->requireOwner(resources_.owner);
        key.node = {bindingOf(style.texture, material.bottomRowFirst()),
                    bindingOf(style.normalMap, material.bottomRowFirst())};
        key.drawnAs.kind =
            style.withSprites ? DrawnAs::Kind::MeshAmongSprites : DrawnAs::Kind::OpaqueMesh;
        known.seat = known.values->admit(resources_, key, texture);
        return known.key.emplace(key);
    }

    const bool mayUseAtlas = usesAtlas_ && !key.alone && !style.samplesOutside();
    auto [binding, map] = table_.placeTexture(resources_, bindingOf(texture, false),
                                              style.material ? &material : nullptr, mayUseAtlas);
    known.page = table_.takePage();
    const glm::vec2 resized = glm::vec2{map.whole.z, map.whole.w} / style.textureSize;
    map.scale *= glm::vec4{resized, resized};
    map.whole = {0, 0, style.textureSize};
    uvMaps_[id] = map;
    key.node.texture = binding;
    key.drawnAs = spriteDrawnAs(style.blend, map.premultiplied, options_);
    known.seat = known.values->admit(resources_, key, texture);
    return known.key.emplace(key);
}

KeyId NodeKeys::keyOf(Slot slot, bool translucent) {
    const StyleId style = scene_.styleIds[slot];
    StyleKey& known = styleKeys_[style];
    const ValueRow row = scene_.valueRows[slot];
    if (known.id != kNoIndex && known.translucent == translucent && row == 0) return known.id;
    const DrawKey& shared = keyOfStyle(style);
    const bool isOwn = known.values->mayNeedOwnKey(resources_, shared, row);
    if (known.id != kNoIndex && known.translucent == translucent && !isOwn) return known.id;

    DrawKey key = shared;
    if (translucent) key.drawnAs.kind = DrawnAs::Kind::TranslucentMesh;
    if (!isOwn) known.translucent = translucent;
    const KeyId id =
        isOwn ? known.values->addOwnKey(resources_, table_, key, known.seat, row) : table_.add(key);
    const KeyId before = std::exchange(isOwn ? ownKey_ : known.id, id);
    if (before != kNoIndex) table_.release(before);
    return id;
}

std::optional<std::uint32_t> NodeKeys::tagOf(Slot slot) const {
    const StyleKey& known = styleKeys_[scene_.styleIds[slot]];
    if (!known.key || known.key->values == nullptr) return std::nullopt;
    return detail::tagOf(scene_.valueRows[slot], known.seat);
}

Look NodeKeys::lookOf(Slot slot) {
    switch (scene_.styleOf(slot).kind) {
        case NodeKind::Sprite: return Look{Look::Kind::Sprites, keyOf(slot, false)};
        case NodeKind::Shapes: return lookOfShapes(slot);
        case NodeKind::Mesh: return lookOfMesh(slot);
        // With its slot for a key, each is a run by itself.
        case NodeKind::BeginGroup: return Look{Look::Kind::BeginGroup, slot};
        case NodeKind::EndGroup: return Look{Look::Kind::EndGroup, slot};
        default: return Look{Look::Kind::Callback};
    }
}

Look NodeKeys::lookOfMesh(Slot slot) {
    const KeyId key = keyOf(slot, scene_.isTranslucent(slot));
    const Band band = bandOf(scene_, slot);
    if (band == Band::Transparent) return Look{Look::Kind::TransparentMeshes, key};
    const bool isSolid = band == Band::Opaque && table_.traits(key).depthDecides &&
                         !table_[key].alone && !isFlat(*table_[key].mesh);
    return Look{isSolid ? Look::Kind::SolidMeshes : Look::Kind::Meshes, key};
}

bool NodeKeys::needsOwnMesh(Slot slot) const {
    return scene_.findExtras(slot)->shapes.vertices.size() > kMostBatchedShapeVertices &&
           !scene_.styleOf(slot).material;
}

Look NodeKeys::lookOfShapes(Slot slot) {
    if (!needsOwnMesh(slot)) return Look{Look::Kind::Shapes, keyOf(slot, false)};
    OwnShapes& own = ownShapes_[slot];
    own.generation = scene_.generations[slot];
    DrawKey key = keyOfStyle(scene_.styleIds[slot]);
    key.material = &resources_.builtin(BuiltinShading::Shapes);
    key.mesh = &own.mesh;
    const KeyId before = std::exchange(own.key, table_.add(key));
    if (before != kNoIndex) table_.release(before);
    return Look{Look::Kind::ShapeMesh, own.key};
}

void NodeKeys::refreshShapeMesh(Slot slot, Color color) {
    OwnShapes& own = ownShapes_.at(slot);
    const Extras& extras = *scene_.findExtras(slot);
    const std::pair wanted{extras.shapeRevision, color};
    if (std::exchange(own.revisionAndColor, wanted) == wanted) return;

    const std::size_t count = extras.shapes.vertices.size();
    if (shapeVertices_.size() < count) shapeVertices_.resize(count);
    writeShapeVertices(extras.shapes, {.color = color}, true, shapeVertices_.data());
    shapeDesc_.vertices = std::as_bytes(std::span{shapeVertices_}.first(count));
    shapeDesc_.indices32 = extras.shapes.indices;
    own.mesh.assign(shapeDesc_);
}

bool NodeKeys::canCarryShapes(KeyId sprites) const {
    const DrawKey& key = table_[sprites];
    if (key.alone || key.material != &resources_.builtin(BuiltinShading::Sprites)) return false;
    // The program tells shapes from sprites by coordinates that lie outside the texture.
    return spritesStayInside_ || dynamic_cast<AtlasPage*>(key.node.texture.surface) != nullptr;
}

}  // namespace matc::detail
