#pragma once

#include <cstddef>
#include <span>

#include "queue/batch_vertex.h"
#include "resources/mesh_data.h"
#include "scene/frustum.h"
#include "scene/node_records.h"

// The loops that run for every node. Each is compiled for several instruction sets, and the best
// that the processor has is chosen at run time.
namespace matc::detail {

/// So many stay in the cache from one step to the next. These loops wait for memory more than they
/// compute, so each asks for the next block while it works on one.
inline constexpr std::size_t kKernelBlock = 128;

struct NodeTransforms {
    const Pose* poses;
    const FamilyId* parents;
    const World* familyWorlds;
};

/// Writes a World for each of at most a block of slots. Returns whether any is elaborate: the
/// matrices of those are wrong, since they owe nothing to their Extras.
bool composeWorlds(const NodeTransforms& nodes, std::span<const Slot> slots, World* out);

template <class Element>
struct Output {
    Element* data;
    /// It is a buffer's memory, which is never read here, so it need not pass through the cache.
    /// Call finishMappedWrites() before OpenGL reads it.
    bool mapped;
};
using VertexOutput = Output<BatchVertex>;

void finishMappedWrites();

/// Starts to load a cache line.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

struct QuadNodes {
    /// One for each of `slots`.
    const World* worlds;
    /// By slot.
    const Appearance* appearances;
    std::span<const Slot> slots;
};

/// `maps` has one for each style.
void expandQuads(const QuadNodes& nodes, const UvMap* maps, VertexOutput out);

/// Sees each node as the sphere of its radius. The frustum is in their parent's space.
void sightNodes(const Pose* poses, std::span<const Slot> slots, const Frustum& frustum, Sight* out);
void sightBoxes(std::span<const Box> boxes, const Frustum& frustum, Sight* out);
[[nodiscard]] inline Sight sightOf(const Box& box, const Frustum& frustum) {
    Sight sight{};
    sightBoxes({&box, 1}, frustum, &sight);
    return sight;
}

void gatherInstances(std::span<const World> worlds, const glm::vec4& tint, Instance* out);

}  // namespace matc::detail
