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

HWY_INLINE Vector firstThree(Vector three, Vector fourth) {
    return hn::IfThenElse(hn::FirstN(kFour, 3), three, fourth);
}

/// A World in registers. The last lanes hold nothing of use.
struct Placed {
    Vector x;
    Vector y;
    Vector z;
    Vector origin;
    Color color;
};

/// The sines and cosines of a block of nodes, about x, y and z.
struct Turns {
    Turns(const Pose* poses, std::span<const Slot> slots) {
        constexpr float kQuarterTurn = 90;
        std::uint32_t tilts = 0;
        bool anyElaborate = false;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const Pose& pose = poses[slots[i]];
            about[2].given[i] = -pose.rotation.z;
            tilts |= std::bit_cast<std::uint32_t>(pose.rotation.x) |
                     std::bit_cast<std::uint32_t>(pose.rotation.y);
            anyElaborate |= pose.elaborate;
        }
        tilted = tilts != 0;
        elaborate = anyElaborate;
        for (std::size_t i = 0; tilted && i < slots.size(); ++i) {
            about[0].given[i] = poses[slots[i]].rotation.x;
            about[1].given[i] = poses[slots[i]].rotation.y;
        }
        for (int axis = tilted ? 0 : 2; axis < 3; ++axis) {
            takeSinesAndCosines(about[axis], slots.size(), kQuarterTurn);
        }
    }

    std::array<Angles, 3> about;
    /// Only then are the first two set.
    bool tilted;
    bool elaborate;
};

/// Turns the axis `from` towards `to`, and that away from it.
HWY_INLINE void turnAxes(Vector& from, Vector& to, const Angles& angles, std::size_t index) {
    const Vector sine = all(angles.sine[index]);
    const Vector cosine = all(angles.cosine[index]);
    const Vector turned = hn::MulAdd(from, cosine, hn::Mul(to, sine));
    to = hn::NegMulAdd(from, sine, hn::Mul(to, cosine));
    from = turned;
}

HWY_INLINE Placed place(const Pose& pose, const World& outer, const Turns& turns,
                        std::size_t index) {
    Vector x = load(outer.x);
    Vector y = load(outer.y);
    Vector z = load(outer.z);
    Vector origin = firstThree(load(outer.origin), hn::Zero(kFour));
    origin = hn::MulAdd(x, all(pose.position.x), origin);
    origin = hn::MulAdd(y, all(pose.position.y), origin);
    origin = hn::MulAdd(z, all(pose.position.z), origin);
    turnAxes(x, y, turns.about[2], index);
    if (turns.tilted) {
        turnAxes(z, x, turns.about[1], index);
        turnAxes(y, z, turns.about[0], index);
    }
    x = hn::Mul(x, all(pose.scale.x));
    y = hn::Mul(y, all(pose.scale.y));
    origin = hn::NegMulAdd(x, all(pose.pivot.x), hn::NegMulAdd(y, all(pose.pivot.y), origin));
    const bool isTinted = std::bit_cast<std::uint32_t>(outer.color) != ~0U;
    return {x, y, hn::Mul(z, all(pose.scale.z)), origin,
            isTinted ? multiplyColors(pose.color, outer.color) : pose.color};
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

}  // namespace

bool composeWorldsKernel(const NodeArrays& nodes, std::span<const Slot> slots, World* out) {
    const Turns turns{nodes.poses, slots};
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const Placed node =
            place(nodes.poses[slots[i]], nodes.familyWorlds[nodes.parents[slots[i]]], turns, i);
        // In this order, since each spills a lane into the next.
        store(node.x, out[i].x);
        store(node.y, out[i].y);
        store(node.z, out[i].z);
        store(firstThree(node.origin, all(node.color)), out[i].origin);
    }
    return turns.elaborate;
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

HWY_EXPORT(sightNodesKernel);
HWY_EXPORT(sightBoxesKernel);
HWY_EXPORT(gatherInstancesKernel);

bool composeWorlds(const NodeArrays& nodes, std::span<const Slot> slots, World* out) {
    return HWY_DYNAMIC_DISPATCH(composeWorldsKernel)(nodes, slots, out);
}

void finishMappedWrites() { hwy::FlushStream(); }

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
