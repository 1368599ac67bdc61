// expandQuads(): from the poses of sprites to their vertices, with nothing stored between.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "scene/kernel_targets.h"
#include "scene/kernels.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/quad_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include "scene/records-inl.h"
#include "scene/turning-inl.h"

HWY_BEFORE_NAMESPACE();
namespace matc::detail::HWY_NAMESPACE {
namespace {

/// The records of kLanes sprites.
struct Sprites {
    std::array<const Pose*, kLanes> poses;
    std::array<const World*, kLanes> outers;
    std::array<const Appearance*, kLanes> appearances;
    std::array<const UvMap*, kLanes> maps;
};

struct Three {
    Lanes x;
    Lanes y;
    Lanes z;
};

HWY_INLINE Three stepped(const Three& from, const Three& axis, Lanes distance) {
    return {hn::MulAdd(axis.x, distance, from.x), hn::MulAdd(axis.y, distance, from.y),
            hn::MulAdd(axis.z, distance, from.z)};
}

HWY_INLINE Three scaled(const Three& axis, Lanes factor) {
    return {hn::Mul(axis.x, factor), hn::Mul(axis.y, factor), hn::Mul(axis.z, factor)};
}

/// Turns the axis `from` towards `to`, and that away from it.
HWY_INLINE void turnAxes(Three& from, Three& to, Lanes degrees) {
    constexpr float kQuarterTurn = 90;
    Lanes sine;
    Lanes cosine;
    takeSineAndCosine(kWide, degrees, kQuarterTurn, sine, cosine);
    const Three turned = stepped(scaled(from, cosine), to, sine);
    to = stepped(scaled(to, cosine), from, hn::Neg(sine));
    from = turned;
}

/// `own` is the colours of their poses, which is all that most need.
HWY_INLINE Lanes colorsOf(const Sprites& sprites, Lanes own, bool areTinted) {
    const hn::RebindToUnsigned<Wide> words;
    const auto alphas = hn::ShiftRight<24>(hn::BitCast(words, own));
    if (!areTinted && hn::AllTrue(words, hn::Eq(alphas, hn::Set(words, 255)))) return own;
    std::array<std::uint32_t, kLanes> colors;
    for (std::size_t i = 0; i < kLanes; ++i) {
        Color color = sprites.poses[i]->color;
        if (areTinted) color = multiplyColors(color, sprites.outers[i]->color);
        if (sprites.maps[i]->premultiplied) color = premultiplied(color);
        colors[i] = std::bit_cast<std::uint32_t>(color);
    }
    return hn::BitCast(kWide, hn::LoadU(words, colors.data()));
}

/// The u of each corner, and the v. See texelSidesOf().
struct Uvs {
    Four u;
    Four v;
};

HWY_INLINE Uvs uvsOf(const Sprites& sprites) {
    const Four texels = loadMembers(sprites.appearances.data(), offsetof(Appearance, texels));
    // A map's vectors repeat themselves, so one row reaches over both.
    static_assert(offsetof(UvMap, scale) == 0 && offsetof(UvMap, offset) == 16);
    const auto [scaleU, scaleV, offsetU, offsetV] = loadMembers(sprites.maps.data(), 8);
    const Lanes left = hn::MulAdd(texels.x, scaleU, offsetU);
    const Lanes top = hn::MulAdd(texels.y, scaleV, offsetV);
    const Lanes right = hn::MulAdd(texels.z, scaleU, offsetU);
    const Lanes bottom = hn::MulAdd(texels.w, scaleV, offsetV);

    static_assert(offsetof(Pose, orientation) == 61);
    const Lanes flags = loadMembers(sprites.poses.data(), 48).w;
    const auto flipsX = hasBit(flags, kFlippedX << 8);
    const auto flipsY = hasBit(flags, kFlippedY << 8);
    const auto rotated = hasBit(flags, kStoredRotated << 8);
    if (hn::AllFalse(kWide, rotated)) {
        const Lanes u0 = hn::IfThenElse(flipsX, right, left);
        const Lanes u1 = hn::IfThenElse(flipsX, left, right);
        const Lanes v0 = hn::IfThenElse(flipsY, top, bottom);
        const Lanes v1 = hn::IfThenElse(flipsY, bottom, top);
        return {{u0, u1, u0, u1}, {v0, v0, v1, v1}};
    }
    Uvs uvs;
    const auto corner = [&](auto showsRight, auto showsTop, Lanes& u, Lanes& v) HWY_ATTR {
        u = hn::IfThenElse(rotated, hn::IfThenElse(showsTop, right, left),
                           hn::IfThenElse(showsRight, right, left));
        v = hn::IfThenElse(rotated, hn::IfThenElse(showsRight, bottom, top),
                           hn::IfThenElse(showsTop, top, bottom));
    };
    corner(flipsX, flipsY, uvs.u.x, uvs.v.x);
    corner(hn::Not(flipsX), flipsY, uvs.u.y, uvs.v.y);
    corner(flipsX, hn::Not(flipsY), uvs.u.z, uvs.v.z);
    corner(hn::Not(flipsX), hn::Not(flipsY), uvs.u.w, uvs.v.w);
    return uvs;
}

HWY_INLINE void lookOut(Lookout& lookout, const Three& corners, const Slot* slots) {
    const Frustum& planes = lookout.frustum;
    Lanes least = hn::Zero(kWide);
    for (int i = 0; i < 4; ++i) {
        Lanes depth =
            hn::MulAdd(corners.x, hn::Set(kWide, planes.a[i]), hn::Set(kWide, planes.d[i]));
        depth = hn::MulAdd(corners.y, hn::Set(kWide, planes.b[i]), depth);
        least = hn::Min(least, hn::MulAdd(corners.z, hn::Set(kWide, planes.c[i]), depth));
    }
    if (hn::AllTrue(kWide, hn::Eq(least, hn::Zero(kWide)))) return;
    std::array<float, kLanes> depths;
    hn::StoreU(least, kWide, depths.data());
    for (std::size_t i = 0; i < kLanes; ++i) {
        if (depths[i] != 0) lookout.doubtful.push_back(slots[i]);
    }
}

/// Returns their first corners.
template <bool Streams>
HWY_INLINE Three storeSprites(const Sprites& sprites, bool areTinted, BatchVertex* out) {
    static_assert(offsetof(Pose, rotation) == 12 && offsetof(Pose, scale) == 24 &&
                  offsetof(Pose, pivot) == 36 && offsetof(Pose, color) == 44);
    const auto [atX, atY, atZ, aboutX] = loadMembers(sprites.poses.data(), 0);
    const auto [aboutY, aboutZ, scaleX, scaleY] = loadMembers(sprites.poses.data(), 16);
    const auto [scaleZ, pivotX, pivotY, ownColor] = loadMembers(sprites.poses.data(), 32);
    const Four outer0 = loadMembers(sprites.outers.data(), 0);
    const Four outer1 = loadMembers(sprites.outers.data(), 16);
    const Four outer2 = loadMembers(sprites.outers.data(), 32);

    Three x{outer0.x, outer0.y, outer0.z};
    Three y{outer0.w, outer1.x, outer1.y};
    Three z{outer1.z, outer1.w, outer2.x};
    const Three at =
        stepped(stepped(stepped({outer2.y, outer2.z, outer2.w}, x, atX), y, atY), z, atZ);
    turnAxes(x, y, hn::Neg(aboutZ));
    if (!hn::AllTrue(kWide, hn::Eq(hn::Or(aboutX, aboutY), hn::Zero(kWide)))) {
        turnAxes(z, x, aboutY);
        turnAxes(y, z, aboutX);
    }

    const Four quad = loadMembers(sprites.appearances.data(), offsetof(Appearance, quad));
    const Four size = loadMembers(sprites.appearances.data(), offsetof(Appearance, size) - 8);
    const Lanes left = hn::Mul(hn::MulSub(quad.x, size.z, pivotX), scaleX);
    const Lanes bottom = hn::Mul(hn::MulSub(quad.y, size.w, pivotY), scaleY);
    const Lanes width = hn::Mul(hn::Mul(quad.z, size.z), scaleX);
    const Lanes height = hn::Mul(hn::Mul(quad.w, size.w), scaleY);
    const Three a = stepped(stepped(at, x, left), y, bottom);
    const Three b = stepped(a, x, width);
    const Three c = stepped(a, y, height);
    const Three d = stepped(c, x, width);

    const Lanes color = colorsOf(sprites, ownColor, areTinted);
    const auto [u, v] = uvsOf(sprites);
    storeRecords<Streams>(out, Four{a.x, a.y, a.z, color}, Four{u.x, v.x, b.x, b.y},
                          Four{b.z, color, u.y, v.y}, Four{c.x, c.y, c.z, color},
                          Four{u.z, v.z, d.x, d.y}, Four{d.z, color, u.w, v.w});
    return a;
}

/// The slots are a multiple of kLanes.
template <bool Streams>
bool expandQuadsTo(const NodeArrays nodes, std::span<const Slot> slots, const UvMap* maps,
                   BatchVertex* out, Lookout* lookout) {
    const bool looksAhead = areNeighbours(slots);
    for (std::size_t i = 0; !looksAhead && i < slots.size(); ++i) {
        prefetch(&nodes.poses[slots[i]]);
        prefetch(&nodes.parents[slots[i]]);
        prefetchWhole(nodes.appearances[slots[i]]);
    }
    bool elaborate = false;
    for (std::size_t first = 0; first < slots.size(); first += kLanes) {
        Sprites sprites;
        std::uint32_t tints = ~0U;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < kLanes; ++i) {
            const Slot slot = slots[first + i];
            const Pose& pose = nodes.poses[slot];
            sprites.poses[i] = &pose;
            sprites.outers[i] = &nodes.familyWorlds[nodes.parents[slot]];
            sprites.appearances[i] = &nodes.appearances[slot];
            sprites.maps[i] = &maps[pose.style];
            tints &= std::bit_cast<std::uint32_t>(sprites.outers[i]->color);
            elaborate |= pose.elaborate;
            if (!looksAhead) continue;
            prefetchNextBlock(pose);
            prefetchNextBlock(nodes.appearances[slot]);
        }
        const Three corners =
            storeSprites<Streams>(sprites, tints != ~0U, out + first * kQuadVertices);
        if (lookout != nullptr) lookOut(*lookout, corners, &slots[first]);
    }
    return elaborate;
}

}  // namespace

bool expandQuadsKernel(const NodeArrays& nodes, std::span<const Slot> slots, const UvMap* maps,
                       VertexOutput out, Lookout* lookout) {
    const bool streams =
        out.mapped && reinterpret_cast<std::uintptr_t>(out.data) % sizeof(glm::vec4) == 0;
    const std::size_t rest = slots.size() % kLanes;
    const std::size_t whole = slots.size() - rest;
    bool elaborate =
        (streams ? expandQuadsTo<true> : expandQuadsTo<false>)(nodes, slots.first(whole), maps,
                                                               out.data, lookout);
    if (rest == 0) return elaborate;

    std::array<Slot, kLanes> last;
    last.fill(slots.back());
    std::ranges::copy(slots.last(rest), last.begin());
    std::array<BatchVertex, kLanes * kQuadVertices> vertices;
    elaborate |= expandQuadsTo<false>(nodes, last, maps, vertices.data(), lookout);
    std::memcpy(out.data + whole * kQuadVertices, vertices.data(), rest * kQuadBytes);
    return elaborate;
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace matc::detail {

HWY_EXPORT(expandQuadsKernel);

bool expandQuads(const NodeArrays& nodes, std::span<const Slot> slots, const UvMap* maps,
                 VertexOutput out, Lookout* lookout) {
    return HWY_DYNAMIC_DISPATCH(expandQuadsKernel)(nodes, slots, maps, out, lookout);
}

}  // namespace matc::detail
#endif
