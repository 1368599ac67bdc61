#include "scene/sprite_grid.h"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "scene/scene_data.h"

namespace matc::detail {
namespace {

constexpr auto kSliceIndices = [] {
    std::array<std::uint32_t, 9 * kQuadIndices.size()> indices{};
    std::size_t at = 0;
    for (std::uint32_t cell = 0; cell < 9; ++cell) {
        for (const std::uint32_t corner : kQuadIndices)
            indices[at++] = (cell / 3 + corner / 2) * 4 + cell % 3 + corner % 2;
    }
    return indices;
}();

/// One axis of a sprite, from its left or bottom and before any flip. All is in texels of the
/// untrimmed picture, but for `size`.
struct GridAxis {
    float length;
    /// Of the trimmed picture.
    float start;
    float extent;
    glm::vec2 borders;
    float size;
    bool flipped;
};

struct GridLine {
    float position = 0;
    /// From the start of the trimmed picture.
    float texel = 0;
};

/// The first and the last are the quad's edges, and those between are the borders'.
std::array<GridLine, 4> gridLinesOf(GridAxis axis, float padding, const SceneOptions& options) {
    if (axis.borders.x + axis.borders.y > axis.length)
        axis.borders *= axis.length / (axis.borders.x + axis.borders.y);
    const float fixed = axis.borders.x + axis.borders.y;
    const float middle = axis.length - fixed;
    // Units to a texel of a border, and of the middle.
    float kept = axis.length > 0 ? axis.size / axis.length : 0;
    if (fixed > 0)
        kept = std::copysign(std::min(1 / options.contentScale, std::abs(axis.size) / fixed),
                             axis.size);
    const float stretched = middle > 0 ? (axis.size - fixed * kept) / middle : 0;

    const float inset =
        options.halfTexelInset && padding == 0 ? std::min(0.5f, axis.extent / 2) : 0;
    const float low = axis.start - padding;
    const float high = axis.start + axis.extent + padding;
    // Rounding must not let borders that meet pass one another.
    const float second = std::max(axis.borders.x, axis.length - axis.borders.y);
    const std::array<float, 4> wanted{low, axis.borders.x, second, high};
    std::array<GridLine, 4> lines;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const float at = std::min(std::max(wanted[i], low), high);
        // Borders that meet have one line of texels between them, which is all that stretches.
        const bool isAfter = at > wanted[2] || (at == wanted[2] && i >= 2);
        const float position =
            isAfter ? axis.size - (axis.length - at) * kept
                    : std::min(at, wanted[1]) * kept + std::max(at - wanted[1], 0.0f) * stretched;
        lines[i] = {axis.flipped ? axis.size - position : position,
                    std::min(std::max(at, low + inset), high - inset) - axis.start};
    }
    // So that a flip does not turn the triangles over.
    if (axis.flipped) std::ranges::reverse(lines);
    return lines;
}

/// Appearance holds fractions, from which whole texels come back a rounding away.
glm::vec2 snappedTexels(glm::vec2 texels) {
    const glm::vec2 nearest = glm::round(texels * 4.0f) / 4.0f;
    return glm::mix(texels, nearest,
                    glm::lessThan(glm::abs(texels - nearest), glm::vec2{1 / 256.0f}));
}

/// Left, top, right and bottom, as they were given.
glm::vec4 storedTexelsOf(const SceneData& scene, Slot slot) {
    const bool isInset = scene.options.halfTexelInset && scene.styleOf(slot).texture;
    return scene.appearances[slot].texels + glm::vec4{-1, -1, 1, 1} * (isInset ? 0.5f : 0.0f);
}

}  // namespace

std::span<const std::uint32_t> gridIndices(bool sliced) {
    if (sliced) return kSliceIndices;
    return kQuadIndices;
}

SpriteFrame frameOf(const SceneData& scene, Slot slot) {
    const int orientation = scene.poses[slot].orientation;
    const bool rotated = (orientation & kStoredRotated) != 0;
    const glm::vec4 texels = storedTexelsOf(scene, slot);
    const glm::vec2 stored{texels.z - texels.x, texels.w - texels.y};
    const glm::vec2 size = rotated ? glm::vec2{stored.y, stored.x} : stored;

    const glm::vec4& quad = scene.appearances[slot].quad;
    const glm::vec2 share{quad.z, quad.w};
    const glm::vec2 untrimmed = share.x * share.y == 0 ? size : snappedTexels(size / share);
    glm::vec2 offset = (glm::vec2{quad} + share / 2.0f - 0.5f) * untrimmed;
    if ((orientation & kFlippedX) != 0) offset.x = -offset.x;
    if ((orientation & kFlippedY) != 0) offset.y = -offset.y;
    return {Rect{texels.x, texels.y, size.x, size.y}, rotated, untrimmed, snappedTexels(offset)};
}

void writeGrid(const SceneData& scene, Slot slot, float padding, const World& world,
               const UvMap& map, BatchVertex* out) {
    const SpriteFrame frame = frameOf(scene, slot);
    const Rect& rect = *frame.rect;
    const glm::vec2 length = *frame.untrimmedSize;
    const glm::vec2 start = frame.offset + (length - glm::vec2{rect.width, rect.height}) / 2.0f;
    const Extras& extras = scene.readExtras(slot);
    const Borders& slice = extras.slice;
    const glm::vec2 size = scene.poses[slot].size;
    const int orientation = scene.poses[slot].orientation;
    const auto columns = gridLinesOf({length.x,
                                      start.x,
                                      rect.width,
                                      {slice.left, slice.right},
                                      size.x,
                                      (orientation & kFlippedX) != 0},
                                     padding, scene.options);
    const auto rows = gridLinesOf({length.y,
                                   start.y,
                                   rect.height,
                                   {slice.bottom, slice.top},
                                   size.y,
                                   (orientation & kFlippedY) != 0},
                                  padding, scene.options);

    const Color color = map.premultiplied ? premultiplied(world.color) : world.color;
    const std::size_t step = extras.isSliced() ? 1 : 3;
    for (std::size_t row = 0; row < rows.size(); row += step) {
        for (std::size_t column = 0; column < columns.size(); column += step) {
            const GridLine& x = columns[column];
            const GridLine& y = rows[row];
            const glm::vec2 within = frame.rotated ? glm::vec2{y.texel, x.texel}
                                                   : glm::vec2{x.texel, rect.height - y.texel};
            *out++ = {world.place({x.position, y.position, 0}), color,
                      (glm::vec2{rect.x, rect.y} + within) * glm::vec2{map.scale} +
                          glm::vec2{map.offset}};
        }
    }
}

void SceneData::followFraming(Slot slot) {
    const Style& style = styleOf(slot);
    const Extras& rare = readExtras(slot);
    if (rare.label) return;
    // The built-in look could show nothing there but the frame's neighbours.
    float reach = style.material ? rare.padding : 0;
    if (const SpriteFraming* framing = framingOf(style)) {
        ValueRows& rows = valuesOf(style).rows;
        ValueRow& row = valueRows[slot];
        const bool ignoresFrame =
            !rare.triangles.indices.empty() && !rare.isSliced() && !style.sheet;
        const auto value = ignoresFrame
                               ? std::nullopt
                               : frameValueOf(storedTexelsOf(*this, slot), style.textureSize);
        for (const std::string& name : framing->frames)
            value ? rows.set(row, {name}, *value) : rows.reset(row, {name});
        reach =
            framing->padding(reach, [&](std::string_view name) { return rows.find(row, {name}); });
    }
    if (reach != rare.reach) extras(slot).reach = reach;
}

void SceneData::followResources() {
    for (Slot slot = 0; slot < poses.size(); ++slot) {
        const Pose& pose = poses[slot];
        // A mesh has been updated unheard only if something other than a draw measured it.
        const bool mayDiffer = pose.kind == NodeKind::Mesh ||
                               (pose.hasExtras && readExtras(slot).reach > 0) ||
                               (pose.customised && framingOf(styleOf(slot)) != nullptr);
        if (mayDiffer) touch(slot, kRestyled);
    }
}

}  // namespace matc::detail
