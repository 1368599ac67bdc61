#pragma once

#include <cstddef>
#include <span>
#include <vector>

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

/// In a loop over scattered nodes, the one so far ahead is asked for.
inline constexpr std::size_t kLookAhead = 12;

struct NodeArrays {
    const Pose* poses;
    const FamilyId* parents;
    const World* familyWorlds;
    const Appearance* appearances;
    const StyleId* styles;
};

/// Writes a World for each of at most a block of slots. Returns whether any is elaborate: the
/// matrices of those are wrong, since they owe nothing to their Extras.
bool composeWorlds(const NodeArrays& nodes, std::span<const Slot> slots, World* out);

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

/// For a record that is no longer than a cache line, but may lie across two.
template <class Record>
void prefetchWhole(const Record& record) {
    prefetch(&record);
    prefetch(reinterpret_cast<const char*>(&record + 1) - 1);
}

/// Asks for the element a block further on. A prefetch may name any address.
template <class Element>
void prefetchNextBlock(const Element& element) {
    prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(&element) +
                                           kKernelBlock * sizeof(Element)));
}

/// Otherwise the next block is elsewhere, and asking for it costs more than it saves.
[[nodiscard]] inline bool areNeighbours(std::span<const Slot> slots) {
    return !slots.empty() && slots.back() - slots.front() < 2 * slots.size();
}

/// Collects the sprites that may have left the view: those whose first corner is outside it.
struct Lookout {
    Frustum frustum{};
    std::vector<Slot> doubtful{};
};

/// As composeWorlds(), but it goes on to the vertices of their quads. `maps` is by style, and
/// `lookout` may be null.
bool expandQuads(const NodeArrays& nodes, std::span<const Slot> slots, const UvMap* maps,
                 VertexOutput out, Lookout* lookout);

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
