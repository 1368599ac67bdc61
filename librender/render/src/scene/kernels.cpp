#include "scene/kernels.h"

#include <algorithm>
#include <array>
#include <bit>

#include "scene/kernel_targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scene/kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again for each instruction set.
#include <hwy/cache_control.h>

#include "scene/turning-inl.h"

HWY_BEFORE_NAMESPACE();
namespace matc::detail::HWY_NAMESPACE {
namespace {

using Four = hn::FixedTag<float, 4>;
using Vector = hn::Vec<Four>;
constexpr Four kFour;

struct Angles {
    alignas(64) std::array<float, kKernelBlock> given;
    alignas(64) std::array<float, kKernelBlock> sine;
    alignas(64) std::array<float, kKernelBlock> cosine;
};

void takeSinesAndCosines(Angles& angles, std::size_t count, float quarterTurn) {
    const hn::CappedTag<float, 16> d;
    for (std::size_t i = count; i % hn::Lanes(d) != 0; ++i) angles.given[i] = 0;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        auto sine = hn::Zero(d);
        auto cosine = sine;
        takeSineAndCosine(d, hn::Load(d, &angles.given[i]), quarterTurn, sine, cosine);
        hn::Store(sine, d, &angles.sine[i]);
        hn::Store(cosine, d, &angles.cosine[i]);
    }
}

/// Four floats from the start of `member` on. The lanes past its end are of what follows it.
template <class Member>
HWY_INLINE Vector load(const Member& member) {
    return hn::LoadU(kFour, reinterpret_cast<const float*>(&member));
}

template <class Member>
HWY_INLINE void store(Vector vector, Member& member) {
    hn::StoreU(vector, kFour, reinterpret_cast<float*>(&member));
}

HWY_INLINE Vector all(float value) { return hn::Set(kFour, value); }
HWY_INLINE Vector all(Color color) {
    return hn::BitCast(kFour,
                       hn::Set(hn::RebindToUnsigned<Four>{}, std::bit_cast<std::uint32_t>(color)));
}
HWY_INLINE Vector lanes(float a, float b, float c, float d) { return load(std::array{a, b, c, d}); }
HWY_INLINE Vector firstThree(Vector three, Vector fourth) {
    return hn::IfThenElse(hn::FirstN(kFour, 3), three, fourth);
}
HWY_INLINE Vector lowerTwice(Vector v) { return hn::ConcatLowerLower(kFour, v, v); }

/// For each orientation, the bytes of (left, top, right, bottom) that make four pairs of u and v.
alignas(32) constexpr auto kCornerBytes = [] {
    std::array<std::array<std::uint8_t, 32>, 8> table{};
    for (int orientation = 0; orientation < 8; ++orientation) {
        for (int byte = 0; byte < 32; ++byte) {
            const glm::ivec2 sides = texelSidesOf(byte / 8, orientation);
            table[orientation][byte] =
                static_cast<std::uint8_t>((byte % 8 < 4 ? sides.x : sides.y) * 4 + byte % 4);
        }
    }
    return table;
}();

/// The u and v of the two bottom corners, or of the two top ones.
HWY_INLINE Vector cornerPair(Vector sides, int orientation, int pair) {
    const hn::FixedTag<std::uint8_t, 16> bytes;
    const auto picks = hn::Load(bytes, kCornerBytes[orientation].data() + pair * 16);
    return hn::BitCast(kFour, hn::TableLookupBytes(hn::BitCast(bytes, sides), picks));
}

/// Three vectors are two vertices.
template <bool Streams>
HWY_INLINE void storeThree(Vector first, Vector second, Vector third, void* out) {
    auto* floats = static_cast<float*>(out);
    if constexpr (Streams) {
        hn::Stream(first, kFour, floats);
        hn::Stream(second, kFour, floats + 4);
        hn::Stream(third, kFour, floats + 8);
    } else {
        hn::StoreU(first, kFour, floats);
        hn::StoreU(second, kFour, floats + 4);
        hn::StoreU(third, kFour, floats + 8);
    }
}

/// Asks for the element a block further on. A prefetch may name any address.
template <class Element>
HWY_INLINE void prefetchNextBlock(const Element& element) {
    prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(&element) +
                                           kKernelBlock * sizeof(Element)));
}

/// Otherwise the next block is elsewhere, and asking for it costs more than it saves.
bool areNeighbours(std::span<const Slot> slots) {
    return slots.size() == kKernelBlock && slots.back() - slots.front() < 2 * kKernelBlock;
}

template <class Element>
bool canStream(Output<Element> out) {
    return out.mapped && reinterpret_cast<std::uintptr_t>(out.data) % sizeof(glm::vec4) == 0;
}

/// Each corner has its colour in the last lane.
template <bool Streams>
HWY_INLINE void storeCorners(Vector left, Vector right, Vector uvs, BatchVertex* out) {
    storeThree<Streams>(left, hn::ConcatLowerLower(kFour, right, uvs),
                        hn::ConcatUpperUpper(kFour, uvs, right), out);
}

template <bool Streams>
void expandQuadsTo(const QuadNodes nodes, const UvMap* maps, BatchVertex* out) {
    const bool looksAhead = areNeighbours(nodes.slots);
    for (std::size_t i = 0; !looksAhead && i < nodes.slots.size(); ++i) {
        prefetch(&nodes.appearances[nodes.slots[i]].quad);
        prefetch(&nodes.appearances[nodes.slots[i]].orientation);
    }
    for (const World* next = nodes.worlds; const Slot slot : nodes.slots) {
        const World& world = *next++;
        const Appearance& appearance = nodes.appearances[slot];
        if (looksAhead) prefetchNextBlock(appearance);
        const UvMap& map = maps[appearance.style];
        const bool fades = world.color.a != 255 && map.premultiplied;
        const Vector placed = load(world.origin);  // Its last lane is the colour.
        const Vector color = fades ? all(premultiplied(world.color)) : placed;
        const Vector x = load(world.x);
        const Vector y = load(world.y);
        const Vector rect = hn::Mul(load(appearance.quad), lowerTwice(load(appearance.size)));
        const Vector origin = firstThree(placed, hn::Zero(kFour));

        const Vector bottomLeft =
            hn::MulAdd(x, hn::Broadcast<0>(rect), hn::MulAdd(y, hn::Broadcast<1>(rect), origin));
        const Vector topLeft = hn::MulAdd(y, hn::Broadcast<3>(rect), bottomLeft);
        const Vector across = hn::Mul(x, hn::Broadcast<2>(rect));
        const Vector sides = hn::MulAdd(load(appearance.texels), load(map.scale), load(map.offset));
        const int orientation = appearance.orientation;
        storeCorners<Streams>(firstThree(bottomLeft, color),
                              firstThree(hn::Add(bottomLeft, across), color),
                              cornerPair(sides, orientation, 0), out);
        storeCorners<Streams>(firstThree(topLeft, color),
                              firstThree(hn::Add(topLeft, across), color),
                              cornerPair(sides, orientation, 1), out + 2);
        out += kQuadVertices;
    }
}

struct Planes {
    Vector a;
    Vector b;
    Vector c;
    Vector d;
};

HWY_INLINE Planes loadPlanes(const Frustum& frustum) {
    return {load(frustum.a), load(frustum.b), load(frustum.c), load(frustum.d)};
}

/// How far a step along `v` leads into each plane.
HWY_INLINE Vector along(const Planes& planes, const glm::vec3& v) {
    return hn::MulAdd(planes.a, all(v.x),
                      hn::MulAdd(planes.b, all(v.y), hn::Mul(planes.c, all(v.z))));
}

/// Of something that reaches from `least` to `most` into each plane. What is not a number leaves it
/// in doubt.
HWY_INLINE Sight sightBetween(Vector least, Vector most) {
    if (hn::AllTrue(kFour, hn::Gt(least, hn::Zero(kFour)))) return Sight::Inside;
    return hn::AllFalse(kFour, hn::Lt(most, hn::Zero(kFour))) ? Sight::Doubtful : Sight::Outside;
}

/// `v` in the space that has these axes.
HWY_INLINE Vector turned(Vector v, Vector x, Vector y, Vector z) {
    return hn::MulAdd(x, hn::Broadcast<0>(v),
                      hn::MulAdd(y, hn::Broadcast<1>(v), hn::Mul(z, hn::Broadcast<2>(v))));
}

}  // namespace

bool composeWorldsKernel(const NodeTransforms& nodes, std::span<const Slot> slots, World* out) {
    constexpr float kQuarterTurn = 90;
    const auto [poses, parents, familyWorlds] = nodes;
    const bool looksAhead = areNeighbours(slots);
    bool elaborate = false;
    std::array<Angles, 3> about;
    bool tilted = false;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const glm::vec3& rotation = poses[slots[i]].rotation;
        about[0].given[i] = rotation.x;
        about[1].given[i] = rotation.y;
        about[2].given[i] = -rotation.z;
        tilted |= rotation.x != 0;
        tilted |= rotation.y != 0;
        elaborate |= poses[slots[i]].elaborate;
    }
    for (int axis = tilted ? 0 : 2; axis < 3; ++axis) {
        takeSinesAndCosines(about[axis], slots.size(), kQuarterTurn);
    }

    const Vector unitX = lanes(1, 0, 0, 0);
    const Vector unitY = lanes(0, 1, 0, 0);
    const Vector unitZ = lanes(0, 0, 1, 0);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Pose& pose = poses[slots[i]];
        const Vector sine = all(about[2].sine[i]);
        const Vector cosine = all(about[2].cosine[i]);
        Vector x = hn::MulAdd(unitX, cosine, hn::Mul(unitY, sine));
        Vector y = hn::NegMulAdd(unitX, sine, hn::Mul(unitY, cosine));
        Vector z = unitZ;
        if (tilted) {
            const Vector sineY = all(about[1].sine[i]);
            const Vector cosineY = all(about[1].cosine[i]);
            const Vector turnedZ = hn::MulAdd(x, sineY, hn::Mul(z, cosineY));
            x = hn::NegMulAdd(z, sineY, hn::Mul(x, cosineY));
            const Vector sineX = all(about[0].sine[i]);
            const Vector cosineX = all(about[0].cosine[i]);
            z = hn::NegMulAdd(y, sineX, hn::Mul(turnedZ, cosineX));
            y = hn::MulAdd(y, cosineX, hn::Mul(turnedZ, sineX));
        }
        x = hn::Mul(x, all(pose.scale.x));
        y = hn::Mul(y, all(pose.scale.y));
        z = hn::Mul(z, all(pose.scale.z));
        Vector origin = hn::NegMulAdd(x, all(pose.pivot.x),
                                      hn::NegMulAdd(y, all(pose.pivot.y), load(pose.position)));
        Color color = pose.color;
        if (const FamilyId family = parents[slots[i]]; family != kTopFamily) {
            const World& outer = familyWorlds[family];
            const Vector outerX = load(outer.x);
            const Vector outerY = load(outer.y);
            const Vector outerZ = load(outer.z);
            x = turned(x, outerX, outerY, outerZ);
            y = turned(y, outerX, outerY, outerZ);
            z = turned(z, outerX, outerY, outerZ);
            origin = hn::Add(turned(origin, outerX, outerY, outerZ),
                             firstThree(load(outer.origin), hn::Zero(kFour)));
            if (std::bit_cast<std::uint32_t>(outer.color) != ~0U) {
                color = multiplyColors(color, outer.color);
            }
        }
        if (looksAhead) prefetchNextBlock(pose);
        // In this order, since each spills a lane into the next.
        store(x, out[i].x);
        store(y, out[i].y);
        store(z, out[i].z);
        store(firstThree(origin, all(color)), out[i].origin);
    }
    return elaborate;
}

void expandQuadsKernel(const QuadNodes& nodes, const UvMap* maps, VertexOutput out) {
    (canStream(out) ? expandQuadsTo<true> : expandQuadsTo<false>)(nodes, maps, out.data);
}

void sightNodesKernel(const Pose* poses, std::span<const Slot> slots, const Frustum& frustum,
                      Sight* out) {
    const Planes planes = loadPlanes(frustum);
    const Vector steepness =
        hn::Add(hn::Abs(planes.a), hn::Add(hn::Abs(planes.b), hn::Abs(planes.c)));
    const bool looksAhead = areNeighbours(slots);
    for (const Slot slot : slots) {
        const Pose& pose = poses[slot];
        if (looksAhead) prefetchNextBlock(pose);
        const Vector depth = hn::Add(along(planes, pose.position), planes.d);
        const Vector reach = hn::Mul(steepness, all(pose.radiusInParent()));
        const Sight sight = sightBetween(hn::Sub(depth, reach), hn::Add(depth, reach));
        *out++ = pose.elaborate ? Sight::Doubtful : sight;
    }
}

void sightBoxesKernel(std::span<const Box> boxes, const Frustum& frustum, Sight* out) {
    const Planes planes = loadPlanes(frustum);
    for (const Box& box : boxes) {
        Vector least = planes.d;
        Vector most = planes.d;
        const auto step = [&](Vector axis, float low, float high) HWY_ATTR {
            const Vector toLow = hn::Mul(axis, all(low));
            const Vector toHigh = hn::Mul(axis, all(high));
            least = hn::Add(least, hn::Min(toLow, toHigh));
            most = hn::Add(most, hn::Max(toLow, toHigh));
        };
        step(planes.a, box.low.x, box.high.x);
        step(planes.b, box.low.y, box.high.y);
        step(planes.c, box.low.z, box.high.z);
        *out++ = sightBetween(least, most);
    }
}

void gatherInstancesKernel(std::span<const World> worlds, const glm::vec4& tint, Instance* out) {
    const hn::RebindToSigned<Four> integers;
    const hn::Rebind<std::uint8_t, Four> bytes;
    const Vector scale = load(tint);
    for (const World& world : worlds) {
        const Vector x = load(world.x);
        const Vector y = load(world.y);
        const Vector z = load(world.z);
        const Vector origin = load(world.origin);
        const Vector front = hn::InterleaveLower(kFour, x, y);
        const Vector back = hn::InterleaveLower(kFour, z, origin);
        const auto color = hn::PromoteTo(integers, hn::LoadU(bytes, &world.color.r));
        Instance& instance = *out++;
        store(hn::ConcatLowerLower(kFour, back, front), instance.worldRows[0]);
        store(hn::ConcatUpperUpper(kFour, back, front), instance.worldRows[1]);
        store(hn::ConcatLowerLower(kFour, hn::InterleaveUpper(kFour, z, origin),
                                   hn::InterleaveUpper(kFour, x, y)),
              instance.worldRows[2]);
        store(hn::Mul(hn::Div(hn::ConvertTo(kFour, color), all(255.0f)), scale), instance.color);
    }
}

}  // namespace matc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace matc::detail {

HWY_EXPORT(composeWorldsKernel);
HWY_EXPORT(expandQuadsKernel);
HWY_EXPORT(sightNodesKernel);
HWY_EXPORT(sightBoxesKernel);
HWY_EXPORT(gatherInstancesKernel);

bool composeWorlds(const NodeTransforms& nodes, std::span<const Slot> slots, World* out) {
    return HWY_DYNAMIC_DISPATCH(composeWorldsKernel)(nodes, slots, out);
}

void finishMappedWrites() { hwy::FlushStream(); }

void expandQuads(const QuadNodes& nodes, const UvMap* maps, VertexOutput out) {
    HWY_DYNAMIC_DISPATCH(expandQuadsKernel)(nodes, maps, out);
}

void sightNodes(const Pose* poses, std::span<const Slot> slots, const Frustum& frustum,
                Sight* out) {
    HWY_DYNAMIC_DISPATCH(sightNodesKernel)(poses, slots, frustum, out);
}

void sightBoxes(std::span<const Box> boxes, const Frustum& frustum, Sight* out) {
    HWY_DYNAMIC_DISPATCH(sightBoxesKernel)(boxes, frustum, out);
}

void gatherInstances(std::span<const World> worlds, const glm::vec4& tint, Instance* out) {
    HWY_DYNAMIC_DISPATCH(gatherInstancesKernel)(worlds, tint, out);
}

}  // namespace matc::detail
#endif
