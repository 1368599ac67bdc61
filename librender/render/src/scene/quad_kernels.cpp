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

/// The records of kLanes sprites in any slots.
struct Scattered {
    std::array<const Pose*, kLanes> posesAt;
    std::array<const Appearance*, kLanes> appearancesAt;
    std::array<FamilyId, kLanes> families;
    std::array<StyleId, kLanes> styleIds;

    HWY_INLINE Scattered(const NodeArrays& nodes, const Slot* slots) {
        for (std::size_t i = 0; i < kLanes; ++i) {
            posesAt[i] = &nodes.poses[slots[i]];
            appearancesAt[i] = &nodes.appearances[slots[i]];
            families[i] = nodes.parents[slots[i]];
            styleIds[i] = nodes.styles[slots[i]];
        }
    }
    [[nodiscard]] const Pose* const* poses() const { return posesAt.data(); }
    [[nodiscard]] const Appearance* const* appearances() const { return appearancesAt.data(); }
    [[nodiscard]] const FamilyId* parents() const { return families.data(); }
    [[nodiscard]] const StyleId* styles() const { return styleIds.data(); }
    [[nodiscard]] const Pose& pose(std::size_t i) const { return *posesAt[i]; }
};

/// The same for slots that follow one another, as most do. They need no pointer each.
struct Consecutive {
    const NodeArrays& nodes;
    Slot first;

    [[nodiscard]] const Pose* poses() const { return nodes.poses + first; }
    [[nodiscard]] const Appearance* appearances() const { return nodes.appearances + first; }
    [[nodiscard]] const FamilyId* parents() const { return nodes.parents + first; }
    [[nodiscard]] const StyleId* styles() const { return nodes.styles + first; }
    [[nodiscard]] const Pose& pose(std::size_t i) const { return poses()[i]; }
};

constexpr hn::RebindToUnsigned<Wide> kWords;

HWY_INLINE bool areAll(hn::Vec<decltype(kWords)> words, std::uint32_t value) {
    return hn::AllTrue(kWords, hn::Eq(words, hn::Set(kWords, value)));
}

/// As loadMembers(), where all have the same record.
template <class Record>
HWY_INLINE Four repeatMembers(const Record& record, std::size_t offset) {
    const std::size_t word = offset / sizeof(float);
    const float* floats = floatsOf(record) + word;
    return {hn::Set(kWide, floats[0]), hn::Set(kWide, floats[1]), hn::Set(kWide, floats[2]),
            hn::Set(kWide, floats[3])};
}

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

/// The Worlds of the parents.
struct Outers {
    Three x;
    Three y;
    Three z;
    Three origin;
    bool tint;
};

HWY_INLINE Outers joinedOuters(const Four& a, const Four& b, const Four& c, std::uint32_t tints) {
    return {{a.x, a.y, a.z}, {a.w, b.x, b.y}, {b.z, b.w, c.x}, {c.y, c.z, c.w}, tints != ~0U};
}

HWY_INLINE Outers outersOf(const FamilyId* parents, const World* worlds) {
    if (areAll(hn::LoadU(kWords, parents), parents[0])) {
        const World& world = worlds[parents[0]];
        return joinedOuters(repeatMembers(world, 0), repeatMembers(world, 16),
                            repeatMembers(world, 32), std::bit_cast<std::uint32_t>(world.color));
    }
    std::array<const World*, kLanes> each;
    std::uint32_t tints = ~0U;
    for (std::size_t i = 0; i < kLanes; ++i) {
        each[i] = &worlds[parents[i]];
        tints &= std::bit_cast<std::uint32_t>(each[i]->color);
    }
    return joinedOuters(loadMembers(each.data(), 0), loadMembers(each.data(), 16),
                        loadMembers(each.data(), 32), tints);
}

/// `own` is the colours of their poses, which is all that most need.
template <class Sprites>
HWY_INLINE Lanes colorsOf(const Sprites& sprites, const World* worlds, const UvMap* maps, Lanes own,
                          bool areTinted) {
    if (!areTinted && areAll(hn::ShiftRight<24>(hn::BitCast(kWords, own)), 255)) return own;
    std::array<std::uint32_t, kLanes> colors;
    for (std::size_t i = 0; i < kLanes; ++i) {
        Color color = sprites.pose(i).color;
        if (areTinted) color = multiplyColors(color, worlds[sprites.parents()[i]].color);
        if (maps[sprites.styles()[i]].premultiplied) color = premultiplied(color);
        colors[i] = std::bit_cast<std::uint32_t>(color);
    }
    return hn::BitCast(kWide, hn::LoadU(kWords, colors.data()));
}

/// The scale and offset of their UvMaps, whose vectors repeat themselves.
HWY_INLINE Four mapsOf(const StyleId* styles, const UvMap* maps) {
    static_assert(offsetof(UvMap, scale) == 0 && offsetof(UvMap, offset) == 16);
    if (areAll(hn::LoadU(kWords, styles), styles[0])) return repeatMembers(maps[styles[0]], 8);
    std::array<const UvMap*, kLanes> each;
    for (std::size_t i = 0; i < kLanes; ++i) each[i] = &maps[styles[i]];
    return loadMembers(each.data(), 8);
}

/// The u of each corner, and the v. See texelSidesOf().
struct Uvs {
    Four u;
    Four v;
};

/// `flags` is the last word of their poses.
template <class Sprites>
HWY_INLINE Uvs uvsOf(const Sprites& sprites, const UvMap* maps, Lanes flags) {
    static_assert(offsetof(Pose, orientation) == 61);
    const Four texels = loadMembers(sprites.appearances(), offsetof(Appearance, texels));
    const auto [scaleU, scaleV, offsetU, offsetV] = mapsOf(sprites.styles(), maps);
    const Lanes left = hn::MulAdd(texels.x, scaleU, offsetU);
    const Lanes top = hn::MulAdd(texels.y, scaleV, offsetV);
    const Lanes right = hn::MulAdd(texels.z, scaleU, offsetU);
    const Lanes bottom = hn::MulAdd(texels.w, scaleV, offsetV);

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
template <bool Streams, class Sprites>
HWY_INLINE Three storeSprites(const Sprites& sprites, const World* worlds, const UvMap* maps,
                              BatchVertex* out) {
    static_assert(offsetof(Pose, rotation) == 12 && offsetof(Pose, scale) == 24 &&
                  offsetof(Pose, pivot) == 36 && offsetof(Pose, color) == 44 &&
                  offsetof(Pose, size) == 52);
    const auto [aboutY, aboutZ, scaleX, scaleY] = loadMembers(sprites.poses(), 16);
    const auto [atX, atY, atZ, aboutX] = loadMembers(sprites.poses(), 0);
    const auto [scaleZ, pivotX, pivotY, ownColor] = loadMembers(sprites.poses(), 32);
    auto [x, y, z, origin, areTinted] = outersOf(sprites.parents(), worlds);
    const Three at = stepped(stepped(stepped(origin, x, atX), y, atY), z, atZ);
    if (!hn::AllTrue(kWide, hn::Eq(aboutZ, hn::Zero(kWide)))) turnAxes(x, y, hn::Neg(aboutZ));
    if (!hn::AllTrue(kWide, hn::Eq(hn::Or(aboutX, aboutY), hn::Zero(kWide)))) {
        turnAxes(z, x, aboutY);
        turnAxes(y, z, aboutX);
    }

    const Four quad = loadMembers(sprites.appearances(), offsetof(Appearance, quad));
    const auto [radius, sizeX, sizeY, flags] = loadMembers(sprites.poses(), 48);
    const Lanes left = hn::Mul(hn::MulSub(quad.x, sizeX, pivotX), scaleX);
    const Lanes bottom = hn::Mul(hn::MulSub(quad.y, sizeY, pivotY), scaleY);
    const Lanes width = hn::Mul(hn::Mul(quad.z, sizeX), scaleX);
    const Lanes height = hn::Mul(hn::Mul(quad.w, sizeY), scaleY);
    const Three a = stepped(stepped(at, x, left), y, bottom);
    const Three b = stepped(a, x, width);
    const Three c = stepped(a, y, height);
    const Three d = stepped(c, x, width);

    const Lanes color = colorsOf(sprites, worlds, maps, ownColor, areTinted);
    const auto [u, v] = uvsOf(sprites, maps, flags);
    storeRecords<Streams>(out, Four{a.x, a.y, a.z, color}, Four{u.x, v.x, b.x, b.y},
                          Four{b.z, color, u.y, v.y}, Four{c.x, c.y, c.z, color},
                          Four{u.z, v.z, d.x, d.y}, Four{d.z, color, u.w, v.w});
    return a;
}

/// Returns whether any is elaborate.
template <class Sprites>
HWY_INLINE bool glanceAt(const Sprites& sprites, bool looksAhead) {
    for (std::size_t i = 0; looksAhead && i < kLanes; ++i) {
        prefetchNextBlock(sprites.pose(i));
        prefetchNextBlock(recordOf(sprites.appearances()[i]));
    }
    unsigned elaborate = 0;
    for (std::size_t i = 0; i < kLanes; ++i) elaborate |= sprites.pose(i).elaborate ? 1U : 0U;
    return elaborate != 0;
}

/// The slots are a multiple of kLanes.
template <bool Streams>
bool expandQuadsTo(const NodeArrays nodes, std::span<const Slot> slots, const UvMap* maps,
                   BatchVertex* out, Lookout* lookout) {
    const bool looksAhead = areNeighbours(slots);
    for (std::size_t i = 0; !looksAhead && i < slots.size(); ++i) {
        prefetch(&nodes.poses[slots[i]]);
        prefetch(&nodes.parents[slots[i]]);
        prefetch(&nodes.styles[slots[i]]);
        prefetch(&nodes.appearances[slots[i]]);
    }
    bool elaborate = false;
    for (std::size_t first = 0; first < slots.size(); first += kLanes) {
        const Slot* own = &slots[first];
        BatchVertex* const to = out + first * kQuadVertices;
        Three corners;
        if (areAll(hn::Sub(hn::LoadU(kWords, own), hn::Iota(kWords, 0)), own[0])) {
            const Consecutive sprites{nodes, own[0]};
            elaborate |= glanceAt(sprites, looksAhead);
            corners = storeSprites<Streams>(sprites, nodes.familyWorlds, maps, to);
        } else {
            const Scattered sprites{nodes, own};
            elaborate |= glanceAt(sprites, looksAhead);
            corners = storeSprites<Streams>(sprites, nodes.familyWorlds, maps, to);
        }
        if (lookout != nullptr) lookOut(*lookout, corners, own);
    }
    return elaborate;
}

}  // namespace

bool expandQuadsKernel(const NodeArrays& nodes, std::span<const Slot> slots, const UvMap* maps,
                       VertexOutput out, Lookout* lookout) {
    const bool streams = out.mapped && isAlignedForStreaming(out.data);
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
