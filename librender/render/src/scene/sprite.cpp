#include "matc/render/sprite.h"

#include <hwy/base.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

#include "scene/growth.h"
#include "scene/node_access.h"
#include "scene/sheet_cache.h"

namespace matc {
namespace detail {
namespace {

constinit const std::shared_ptr<SheetData> kNoSheet;

void mirrorQuad(Appearance& appearance, std::uint8_t flips) {
    if ((flips & kFlippedX) != 0) appearance.quad.x = 1 - appearance.quad.x - appearance.quad.z;
    if ((flips & kFlippedY) != 0) appearance.quad.y = 1 - appearance.quad.y - appearance.quad.w;
}

glm::vec4 texelsOf(const Rect& rect, bool rotated, bool halfTexelInset) {
    const glm::vec2 corner{rect.x, rect.y};
    const glm::vec2 stored =
        rotated ? glm::vec2{rect.height, rect.width} : glm::vec2{rect.width, rect.height};
    if (!halfTexelInset) return {corner, corner + stored};
    const glm::vec2 inset = glm::min(stored / 2.0f, 0.5f);
    return {corner + inset, corner + stored - inset};
}

/// Whether both corners, each an x and a y, are from 0 to `most`. Positive numbers are in the order
/// of their bits, and all others come after them.
bool areWithin(const glm::vec4& corners, glm::vec2 most) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    return std::max(bits(corners.x), bits(corners.z)) <= bits(most.x) &&
           std::max(bits(corners.y), bits(corners.w)) <= bits(most.y);
}

bool areSame(glm::vec2 a, glm::vec2 b) {
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

/// The bottom left corner of a frame's texels in its untrimmed picture.
glm::vec2 cornerOf(const SpriteFrame& frame, glm::vec2 trimmed, glm::vec2 untrimmed) {
    return frame.offset + (untrimmed - trimmed) / 2.0f;
}

void showTexels(const NodeRef& node, const glm::vec4& texels, bool rotated, ChangeKinds kinds) {
    node.appearance().texels = texels;
    std::uint8_t& orientation = node.touch(kinds).orientation;
    if (((orientation & kStoredRotated) != 0) != rotated) orientation ^= kStoredRotated;
}

bool isStretchedSlice(const NodeRef& node) {
    return node.scene.readExtras(node.slot).isSliced() &&
           node.pose().size !=
               *frameOf(node.scene, node.slot).untrimmedSize / node.scene.options.contentScale;
}

/// `sheet` is the one that the frame is of, if any. `texture` may be that of the node's style.
HWY_NOINLINE void applyAnyFrame(const NodeRef node, const Texture& texture,
                                const SpriteFrame& frame, const std::shared_ptr<SheetData>& sheet) {
    Appearance& appearance = node.appearance();
    const SceneOptions& options = node.scene.options;
    const bool keepsSize = node.pose().hasExtras && isStretchedSlice(node);
    const glm::vec2 whole = sizeInTexels(texture);
    const Rect rect = rectOf(frame, whole);
    const glm::vec4 texels =
        texture ? texelsOf(rect, frame.rotated, options.halfTexelInset) : glm::vec4{0, 0, 1, 1};
    const bool outside = !areWithin(texels + 0.0f, whole);  // -0 becomes 0.
    node.scene.setPicture(node.slot, texture, sheet, outside);
    showTexels(node, texels, frame.rotated, kRestyled);

    const glm::vec2 trimmed{rect.width, rect.height};
    const glm::vec2 untrimmed = frame.untrimmedSize.value_or(trimmed);
    appearance.quad =
        untrimmed.x * untrimmed.y == 0
            ? glm::vec4{0, 0, 1, 1}
            : glm::vec4{cornerOf(frame, trimmed, untrimmed) / untrimmed, trimmed / untrimmed};
    mirrorQuad(appearance, node.pose().orientation);
    if (!keepsSize) node.scene.setContentSize(node.slot, untrimmed / options.contentScale);
}

/// The step of an animation, which leaves a plain sprite its size, and so its radius: that has room
/// for any frame within the size. False, with nothing done, for any other frame. It is short, so
/// that the processor reaches the next sprite while it waits for this one.
inline bool stepFrame(const NodeRef& node, const Texture& texture, const SpriteFrame& frame,
                      const std::shared_ptr<SheetData>& sheet) {
    const Pose& pose = node.pose();
    const Style& style = node.scene.styleOf(node.slot);
    if (!texture || node.scene.beingDrawn || pose.hasExtras || framingOf(style) != nullptr)
        return false;
    const glm::vec2 whole = sizeInTexels(texture);
    const Rect rect = rectOf(frame, whole);
    const SceneOptions& options = node.scene.options;
    Appearance& appearance = node.appearance();
    const glm::vec4 texels = texelsOf(rect, frame.rotated, options.halfTexelInset);
    const glm::vec2 trimmed{rect.width, rect.height};
    const glm::vec2 untrimmed = frame.untrimmedSize.value_or(trimmed);
    if (!areWithin(texels, whole) || !areSame(untrimmed / options.contentScale, pose.size))
        return false;
    if (areSame(trimmed, untrimmed) && areSame(frame.offset, glm::vec2{0})) {
        appearance.quad = {0, 0, 1, 1};
    } else {
        const glm::vec2 corner = cornerOf(frame, trimmed, untrimmed);
        const bool fits =
            untrimmed.x > 0 && untrimmed.y > 0 && areWithin({corner, corner + trimmed}, untrimmed);
        if (!fits) return false;
        appearance.quad = {corner / untrimmed, trimmed / untrimmed};
        mirrorQuad(appearance, pose.orientation);
    }
    showTexels(node, texels, frame.rotated, kRepainted);
    if (style.texture != texture || style.sheet != sheet || style.frameOutside ||
        !areSame(style.textureSize, whole)) {
        node.scene.setPicture(node.slot, texture, sheet, false);
    }
    return true;
}

inline void applyFrame(const NodeRef& node, const Texture& texture, const SpriteFrame& frame,
                       const std::shared_ptr<SheetData>& sheet) {
    // Asked for now, so that the wait for it is spent with that for the pose.
    prefetch(&node.appearance());
    if (!stepFrame(node, texture, frame, sheet)) applyAnyFrame(node, texture, frame, sheet);
}

void checkTriangles(const Triangles& triangles) {
    if (triangles.indices.size() % 3 != 0) throw UsageError{"a triangle needs three indices"};
    if (!triangles.indices.empty() &&
        std::ranges::max(triangles.indices) >= triangles.vertices.size()) {
        throw UsageError{"an index of the triangles is past their last vertex"};
    }
}

/// A sheet's polygon, which is at a texel to a unit. Without one, the quad comes back.
void applyPolygon(const Sprite& sprite, const PackedSprite& packed) {
    const auto [scene, slot] = refer(sprite);
    const Extras* extras = scene.findExtras(slot);
    const bool isQuad = extras == nullptr || extras->triangles.indices.empty();
    if (isQuad && packed.triangles.indices.empty()) return;
    if (scene.options.contentScale == 1) return sprite.setTriangles(packed.triangles);
    Triangles triangles = packed.triangles;
    for (Vertex& vertex : triangles.vertices) vertex.position /= scene.options.contentScale;
    sprite.setTriangles(triangles);
}

/// A size or an anchor that the application has set since `before` stays.
void followFrame(const Sprite& sprite, const PackedSprite& before, const PackedSprite& now) {
    const NodeRef node = refer(sprite);
    const std::shared_ptr<SheetData> sheet = node.scene.styleOf(node.slot).sheet;
    const glm::vec2 size = node.pose().size;
    const bool ownSize = size != *before.frame.untrimmedSize / node.scene.options.contentScale;
    applyFrame(node, sheet->texture, now.frame, sheet);
    if (ownSize) sprite.setContentSize(size);
    constexpr glm::vec2 kMiddle{0.5f, 0.5f};
    if (node.links().anchor == before.anchor.value_or(kMiddle)) {
        sprite.setAnchor(now.anchor.value_or(kMiddle));
    }
    if (!before.triangles.indices.empty() || !now.triangles.indices.empty())
        applyPolygon(sprite, now);
}

}  // namespace

void followSheet(const SheetData& sheet, const decltype(SheetData::sprites)& before) {
    for (const std::weak_ptr<SceneData>& known : sheet.scenes) {
        const std::shared_ptr<SceneData> scene = known.lock();
        for (Slot slot = 0; scene && slot < scene->shownFrames.size(); ++slot) {
            if (scene->styleOf(slot).sheet.get() != &sheet) continue;
            const auto& [name, now] = *scene->shownFrames[slot];
            followFrame(handleOf<Sprite>(scene, slot), before.at(name), now);
        }
    }
}

}  // namespace detail

void Sprite::showFrame(const LoadedSheet& sheet, std::string_view name) const {
    const detail::NodeRef node = detail::refer(*this);
    const auto& entry = detail::entryOf(sheet, name);
    const auto& data = detail::Access::data(sheet);
    const PackedSprite& packed = entry.second;
    const bool isNewSheet = node.scene.styleOf(node.slot).sheet != data;
    detail::applyFrame(node, data->texture, packed.frame, data);
    detail::growTo(node.slot + 1, node.scene.shownFrames);
    node.scene.shownFrames[node.slot] = &entry;
    detail::applyPolygon(*this, packed);
    if (packed.anchor) setAnchor(*packed.anchor);

    const Node& handle = *this;
    if (isNewSheet && data->scenes.insert(detail::Access::scene(handle)).second) {
        std::erase_if(data->scenes, [](const auto& scene) { return scene.expired(); });
    }
}

HWY_FLATTEN void Sprite::setTexture(const Texture& texture, const SpriteFrame& frame) const {
    detail::applyFrame(detail::refer(*this), texture, frame, detail::kNoSheet);
}

Texture Sprite::texture() const {
    const auto [scene, slot] = detail::refer(*this);
    return scene.styleOf(slot).texture;
}

HWY_FLATTEN void Sprite::setFrame(const SpriteFrame& frame) const {
    const detail::NodeRef node = detail::refer(*this);
    detail::applyFrame(node, node.scene.styleOf(node.slot).texture, frame, detail::kNoSheet);
}

void Sprite::setFlip(bool x, bool y) const {
    const detail::NodeRef node = detail::refer(*this);
    detail::Appearance& appearance = node.appearance();
    const int wanted = (x ? detail::kFlippedX : 0) | (y ? detail::kFlippedY : 0);
    const auto changes =
        static_cast<std::uint8_t>((node.pose().orientation ^ wanted) & ~detail::kStoredRotated);
    if (changes == 0) return;
    detail::mirrorQuad(appearance, changes);
    node.touch(detail::kRestyled).orientation ^= changes;
}

void Sprite::setSlice(const Borders& borders) const {
    const detail::NodeRef node = detail::refer(*this);
    for (const float border : {borders.left, borders.top, borders.right, borders.bottom})
        detail::requireTexelLength(border, "a border");
    if (borders == slice()) return;
    node.scene.requireIdle();
    node.extras().slice = borders;
    node.touch(detail::kRestyled);
}

void Sprite::setPadding(float texels) const {
    const detail::NodeRef node = detail::refer(*this);
    detail::requireTexelLength(texels, "a padding");
    if (texels == padding()) return;
    node.extras().padding = texels;
    node.touch(detail::kRestyled);
}

void Sprite::setBlend(std::optional<BlendFunc> blend) const {
    detail::refer(*this).setStyle(&detail::Style::blend, blend);
}

void Sprite::setTriangles(const Triangles& triangles) const {
    const detail::NodeRef node = detail::refer(*this);
    detail::checkTriangles(triangles);
    node.scene.requireIdle();
    detail::Extras& extras = node.extras();
    extras.triangles = triangles;

    extras.bounds = {};
    bool outside = false;
    for (const Vertex& vertex : triangles.vertices) {
        extras.bounds.add(vertex.position);
        outside = outside || glm::clamp(vertex.uv, 0.0f, 1.0f) != vertex.uv;
    }
    node.setStyle(&detail::Style::trianglesOutside, outside);
    node.touch(detail::kRestyled);
}

}  // namespace matc
