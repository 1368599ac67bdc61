#include "scene/batch_kernels.h"

#include <algorithm>
#include <array>

#include "scene/kernel_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/batch_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include "scene/records-inl.h"
#include "scene/turning-inl.h"

HWY_BEFORE_NAMESPACE();
namespace matc::detail::HWY_NAMESPACE {
namespace {

/// Of a UvMap. Each has x and y in the members of those names, but `whole` in z and w.
struct WideMap {
    Four scale;
    Four offset;
    Four whole;
};

HWY_INLINE WideMap loadMaps(const UvMap* const* maps) {
    return {loadMembers(maps, offsetof(UvMap, scale)), loadMembers(maps, offsetof(UvMap, offset)),
            loadMembers(maps, offsetof(UvMap, whole))};
}

struct Quads {
    /// The x and y of the left corner, then of the right one.
    Four top;
    Four bottom;
    /// The u and v of the top left, then of the bottom right.
    Four uvs;
    Lanes color;
};

HWY_INLINE Quads quadsOf(const BatchSprite* sprites, const WideMap& map) {
    static_assert(offsetof(BatchSprite, color) == 12 && offsetof(BatchSprite, scale) == 40 &&
                  offsetof(BatchSprite, flipY) == 53 && sizeof(BatchSprite) == 56);
    const auto [x, y, rotation, color] = loadMembers(sprites, offsetof(BatchSprite, position));
    const Four source = loadMembers(sprites, offsetof(BatchSprite, source));
    const auto [originX, originY, scaleX, scaleY] =
        loadMembers(sprites, offsetof(BatchSprite, origin));
    const Lanes flips = loadMembers(sprites, offsetof(BatchSprite, scale)).w;

    const Lanes zero = hn::Zero(kWide);
    const auto isWhole = hn::And(hn::Eq(source.z, zero), hn::Eq(source.w, zero));
    const Lanes sourceX = hn::IfThenZeroElse(isWhole, source.x);
    const Lanes sourceY = hn::IfThenZeroElse(isWhole, source.y);
    const Lanes width = hn::IfThenElse(isWhole, map.whole.z, source.z);
    const Lanes height = hn::IfThenElse(isWhole, map.whole.w, source.w);
    const Four sides{hn::MulAdd(sourceX, map.scale.x, map.offset.x),
                     hn::MulAdd(sourceY, map.scale.y, map.offset.y),
                     hn::MulAdd(hn::Add(sourceX, width), map.scale.x, map.offset.x),
                     hn::MulAdd(hn::Add(sourceY, height), map.scale.y, map.offset.y)};
    const auto flipsX = hasBit(flips, 1);
    const auto flipsY = hasBit(flips, 1 << 8);

    Lanes sine;
    Lanes cosine;
    takeSineAndCosine(kWide, rotation, std::numbers::pi_v<float> / 2, sine, cosine);
    const Lanes left = hn::Mul(hn::Neg(originX), scaleX);
    const Lanes right = hn::Mul(hn::Sub(width, originX), scaleX);
    const Lanes top = hn::Mul(hn::Neg(originY), scaleY);
    const Lanes bottom = hn::Mul(hn::Sub(height, originY), scaleY);
    const Four level{hn::MulAdd(left, cosine, x), hn::MulAdd(left, sine, y),
                     hn::MulAdd(right, cosine, x), hn::MulAdd(right, sine, y)};
    return {
        .top = {hn::NegMulAdd(top, sine, level.x), hn::MulAdd(top, cosine, level.y),
                hn::NegMulAdd(top, sine, level.z), hn::MulAdd(top, cosine, level.w)},
        .bottom = {hn::NegMulAdd(bottom, sine, level.x), hn::MulAdd(bottom, cosine, level.y),
                   hn::NegMulAdd(bottom, sine, level.z), hn::MulAdd(bottom, cosine, level.w)},
        .uvs = {hn::IfThenElse(flipsX, sides.z, sides.x), hn::IfThenElse(flipsY, sides.w, sides.y),
                hn::IfThenElse(flipsX, sides.x, sides.z), hn::IfThenElse(flipsY, sides.y, sides.w)},
        .color = color};
}

template <bool Streams>
HWY_INLINE void storeQuads(const Quads& quads, FlatQuad* out) {
    const auto& [top, bottom, uvs, color] = quads;
    storeRecords<Streams>(
        out, top, Four{hn::Sub(bottom.x, top.x), hn::Sub(bottom.y, top.y), color, color}, uvs);
}

using QuadVertices = std::array<BatchVertex, kQuadVertices>;

template <bool Streams>
HWY_INLINE void storeQuads(const Quads& quads, QuadVertices* out) {
    const auto& [top, bottom, uvs, color] = quads;
    const Lanes z = hn::Zero(kWide);
    storeRecords<Streams>(out, Four{bottom.x, bottom.y, z, color},
                          Four{uvs.x, uvs.w, bottom.z, bottom.w}, Four{z, color, uvs.z, uvs.w},
                          Four{top.x, top.y, z, color}, Four{uvs.x, uvs.y, top.z, top.w},
                          Four{z, color, uvs.z, uvs.y});
}

/// `sprites` has a multiple of kLanes, and `maps` as many or kLanes for all.
template <bool Streams, class Quad>
void writeGroups(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                 Quad* out) {
    constexpr std::size_t kLineBytes = 64;
    WideMap map = loadMaps(maps.data());
    for (std::size_t i = 0; i < sprites.size(); i += kLanes) {
        // A prefetch may name any address.
        const auto ahead =
            reinterpret_cast<std::uintptr_t>(&sprites[i]) + kKernelBlock * sizeof(BatchSprite);
        for (std::size_t byte = 0; byte < kLanes * sizeof(BatchSprite); byte += kLineBytes) {
            prefetch(reinterpret_cast<const void*>(ahead + byte));
        }
        if (maps.size() > kLanes) map = loadMaps(&maps[i]);
        storeQuads<Streams>(quadsOf(&sprites[i], map), out + i);
    }
}

template <bool Streams, class Quad>
void writeQuads(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                Quad* out) {
    const std::size_t grouped = sprites.size() / kLanes * kLanes;
    std::array<const UvMap*, kLanes> fewMaps{};
    fewMaps.fill(maps.back());
    if (grouped > 0) {
        writeGroups<Streams>(sprites.first(grouped), maps.size() > 1 ? maps : fewMaps, out);
    }
    if (grouped == sprites.size()) return;

    std::array<BatchSprite, kLanes> rest;
    std::array<Quad, kLanes> quads;
    std::ranges::copy(sprites.subspan(grouped), rest.begin());
    if (maps.size() > 1) std::ranges::copy(maps.subspan(grouped), fewMaps.begin());
    writeGroups<false>(rest, fewMaps, quads.data());
    std::copy_n(quads.begin(), sprites.size() - grouped, out + grouped);
}

}  // namespace

void expandBatchSpritesKernel(std::span<const BatchSprite> sprites,
                              std::span<const UvMap* const> maps, VertexOutput out) {
    auto* quads = reinterpret_cast<QuadVertices*>(out.data);
    if (out.mapped && isAlignedForStreaming(quads)) return writeQuads<true>(sprites, maps, quads);
    writeQuads<false>(sprites, maps, quads);
}

void packBatchSpritesKernel(std::span<const BatchSprite> sprites,
                            std::span<const UvMap* const> maps, FlatQuad* out) {
    writeQuads<false>(sprites, maps, out);
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace matc::detail {

HWY_EXPORT(expandBatchSpritesKernel);
HWY_EXPORT(packBatchSpritesKernel);

void expandBatchSprites(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                        VertexOutput out) {
    HWY_DYNAMIC_DISPATCH(expandBatchSpritesKernel)(sprites, maps, out);
}

void packBatchSprites(std::span<const BatchSprite> sprites, std::span<const UvMap* const> maps,
                      FlatQuad* out) {
    HWY_DYNAMIC_DISPATCH(packBatchSpritesKernel)(sprites, maps, out);
}

}  // namespace matc::detail
#endif
