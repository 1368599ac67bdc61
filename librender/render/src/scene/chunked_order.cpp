#include "scene/chunked_order.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "scene/kernels.h"

namespace matc::detail {
namespace {

/// Calls `act` with each of the arrays that hold a chunk's entries, and the same of a second chunk.
template <class Chunk, class Act>
void forEachColumn(Chunk& a, Chunk& b, Act act) {
    act(a.slots.data(), b.slots.data());
    act(a.places.data(), b.places.data());
    act(a.looks.data(), b.looks.data());
    a.forgetBlocks();
    b.forgetBlocks();
}

// These two have no early exit, so that the compiler makes vector code of them.
bool areDrawnQuads(std::span<const Place> places) {
    unsigned others = 0;
    for (const Place place : places) others += place.isDrawnQuad() ? 0 : 1;
    return others == 0;
}

bool areAlike(std::span<const Look> looks) {
    unsigned others = 0;
    for (const Look first = looks.front(); const Look look : looks) others += look != first ? 1 : 0;
    return others == 0;
}

}  // namespace

void ChunkedOrder::clear() {
    // In reverse, so that the same chunks are used in the same order.
    for (Chunk* chunk : std::views::reverse(sequence_)) {
        for (const Slot slot : std::span{chunk->slots}.first(chunk->count))
            addresses_[slot] = kNowhere;
        vacant_.push_back(chunk);
    }
    sequence_.clear();
    size_ = 0;
}

ChunkedOrder::Chunk& ChunkedOrder::openChunk(std::size_t position) {
    if (vacant_.empty()) {
        vacant_.push_back(chunks_.emplace_back(std::make_unique<Chunk>()).get());
        chunks_.back()->id = static_cast<std::uint32_t>(chunks_.size());
    }
    Chunk& chunk = *takeLast(vacant_);
    chunk.count = 0;
    chunk.isUniform = true;
    chunk.forgetBlocks();
    sequence_.insert(sequence_.begin() + static_cast<std::ptrdiff_t>(position), &chunk);
    return chunk;
}

void ChunkedOrder::moveTail(Chunk& from, std::uint32_t first, Chunk& to) {
    for (std::uint32_t i = first; i < from.count; ++i) {
        addresses_[from.slots[i]] = to.id * kChunkRoom + to.count + (i - first);
    }
    to.isUniform = false;
    forEachColumn(from, to, [&](const auto* source, auto* target) {
        std::copy(source + first, source + from.count, target + to.count);
    });
    to.count += from.count - first;
    from.count = first;
}

void ChunkedOrder::insert(const Entry& entry, const SceneData& scene, DrawOrder& order) {
    if (sequence_.empty()) openChunk(0);
    const auto comesFirst = [&](Slot other) { return order.precedes(scene, other, entry.slot); };
    const auto beginsFirst = [&](const Chunk* chunk) { return comesFirst(chunk->slots[0]); };

    // A new node is most often the last.
    Chunk* chunk = sequence_.back();
    std::size_t position = sequence_.size() - 1;
    std::uint32_t index = chunk->count;
    if (index != 0 && !comesFirst(chunk->slots[index - 1])) {
        const auto after =
            std::partition_point(sequence_.begin() + 1, sequence_.end(), beginsFirst);
        position = after - sequence_.begin() - 1;
        chunk = sequence_[position];
        const std::span<const Slot> slots = std::span{chunk->slots}.first(chunk->count);
        index = static_cast<std::uint32_t>(std::ranges::partition_point(slots, comesFirst) -
                                           slots.begin());
    }
    if (chunk->count == kChunkRoom) {
        // What is added at the end leaves full chunks behind it.
        const std::uint32_t kept = index == kChunkRoom ? kAppendedFill : kChunkRoom / 2;
        Chunk& rest = openChunk(position + 1);
        moveTail(*chunk, kept, rest);
        if (index > kept) {
            chunk = &rest;
            index -= kept;
        }
    }
    forEachColumn(*chunk, *chunk, [&](const auto* source, auto* target) {
        std::copy_backward(source + index, source + chunk->count, target + chunk->count + 1);
    });
    put(*chunk, index, entry);
}

std::pair<ChunkedOrder::Chunk&, std::uint32_t> ChunkedOrder::find(Slot slot) {
    Chunk& chunk = chunkAt(addresses_[slot]);
    const std::uint32_t last = addresses_[slot] % kChunkRoom;
    if (last < chunk.count && chunk.slots[last] == slot) return {chunk, last};
    // With no early exit, so that the compiler makes vector code of it.
    std::uint32_t index = 0;
    for (std::uint32_t i = 0; i < chunk.count; ++i) index |= chunk.slots[i] == slot ? i : 0;
    return {chunk, index};
}

void ChunkedOrder::erase(std::span<const Slot> slots) {
    for (const Slot slot : slots) prefetchAddress(slot);
    for (const Slot slot : slots) {
        if (contains(slot))
            prefetch(&chunkAt(addresses_[slot]).slots[addresses_[slot] % kChunkRoom]);
    }
    thinned_.clear();
    for (const Slot slot : slots) {
        if (!contains(slot)) continue;
        const auto [chunk, index] = find(slot);
        addresses_[slot] = kNowhere;
        if (chunk.leaving == decltype(chunk.leaving){}) thinned_.push_back(&chunk);
        chunk.leaving[index / 64] |= std::uint64_t{1} << index % 64;
    }
    for (Chunk* chunk : thinned_) compact(*chunk);
}

void ChunkedOrder::compact(Chunk& chunk) {
    std::uint32_t gone = 0;
    std::uint32_t first = 0;
    const auto closeUpTo = [&](std::uint32_t end) {
        if (gone == 0 || first == end) return;
        forEachColumn(chunk, chunk, [&](const auto* source, auto* target) {
            std::copy(source + first, source + end, target + first - gone);
        });
    };
    for (std::uint32_t word = 0; word < chunk.leaving.size(); ++word) {
        for (std::uint64_t& bits = chunk.leaving[word]; bits != 0; bits &= bits - 1) {
            const std::uint32_t index = word * 64 + std::countr_zero(bits);
            closeUpTo(index);
            first = index + 1;
            ++gone;
        }
    }
    closeUpTo(chunk.count);
    chunk.forgetBlocks();
    size_ -= gone;
    chunk.count -= gone;
    if (chunk.count > 0) return;
    std::erase(sequence_, &chunk);
    vacant_.push_back(&chunk);
}

void ChunkedOrder::toggleSleep(Slot slot) {
    if (!contains(slot)) return;
    const auto [chunk, index] = find(slot);
    Place& place = chunk.places[index];
    place.toggleSleep();
    chunk.isUniform = false;
    chunk.singles.clear();
    const auto run = std::ranges::find_if(chunk.runs, [&](const Run& each) {
        return index < each.block.first % kChunkRoom + each.block.count;
    });
    if (run == chunk.runs.end()) return;
    constexpr auto kIndices = static_cast<std::uint32_t>(kQuadIndices.size());
    const IndexBlock before = run->block;
    run->block = {before.first, before.count,
                  place.isAsleep() ? before.indices - kIndices : before.indices + kIndices};
}

void ChunkedOrder::joinSmallChunks() {
    std::size_t kept = 0;
    for (Chunk* chunk : sequence_) {
        if (kept > 0 && sequence_[kept - 1]->count + chunk->count <= kChunkRoom * 3 / 4) {
            moveTail(*chunk, 0, *sequence_[kept - 1]);
            vacant_.push_back(chunk);
        } else {
            sequence_[kept++] = chunk;
        }
    }
    sequence_.resize(kept);
}

IndexBlock ChunkedOrder::makeBlock(const SceneData& scene, const Chunk& chunk, std::uint32_t first,
                                   std::uint32_t count) {
    std::size_t indices = count * kQuadIndices.size();
    if (!chunk.isUniform && !areDrawnQuads(std::span{chunk.places}.subspan(first, count))) {
        for (std::uint32_t i = first; i < first + count; ++i) {
            if (chunk.places[i].isDrawnQuad()) continue;
            indices -= kQuadIndices.size();
            if (chunk.places[i].isPolygon()) indices += scene.ownIndices(chunk.slots[i]).size();
        }
    }
    return {chunk.id * kChunkRoom + first, count, static_cast<std::uint32_t>(indices)};
}

void ChunkedOrder::findRuns(const SceneData& scene, Chunk& chunk) {
    const std::span<const Look> looks = std::span{chunk.looks}.first(chunk.count);
    const bool isOneRun = chunk.isUniform || areAlike(looks);
    if (isOneRun && !chunk.isUniform)
        chunk.isUniform = areDrawnQuads(std::span{chunk.places}.first(chunk.count));
    for (std::uint32_t first = 0, end = isOneRun ? chunk.count : 1; end <= chunk.count; ++end) {
        if (end < chunk.count && looks[end] == looks[first]) continue;
        chunk.runs.push_back({looks[first], makeBlock(scene, chunk, first, end - first)});
        first = end;
    }
}

void ChunkedOrder::listRuns(const SceneData& scene, std::vector<Run*>& runs) {
    joinSmallChunks();
    runs.clear();
    for (Chunk* chunk : sequence_) {
        if (chunk->runs.empty()) findRuns(scene, *chunk);
        for (Run& run : chunk->runs) {
            if (run.block.indices != 0) runs.push_back(&run);
        }
    }
}

IndexBlock& ChunkedOrder::blockOf(const SceneData& scene, Run& run, std::uint32_t index) {
    if (run.block.count == 1) return run.block;
    Chunk& chunk = chunkAt(run.block.first);
    chunk.singles.reserve(kChunkRoom);
    for (auto i = static_cast<std::uint32_t>(chunk.singles.size()); i < chunk.count; ++i) {
        chunk.singles.push_back(makeBlock(scene, chunk, i, 1));
    }
    return chunk.singles[run.block.first % kChunkRoom + index];
}

void ChunkedOrder::writeIndices(const SceneData& scene, const IndexBlock& block,
                                std::uint32_t* out) const {
    const std::span<const Slot> slots = slotsOf(block);
    const std::span<const Place> places = placesOf(block);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::uint32_t firstVertex = places[i].quad() * kQuadVertices;
        if (places[i].isDrawnQuad()) [[likely]] {
            for (const std::uint32_t corner : kQuadIndices) *out++ = firstVertex + corner;
        } else if (places[i].isPolygon()) {
            for (const std::uint32_t index : scene.ownIndices(slots[i]))
                *out++ = firstVertex + index;
        }
    }
}

}  // namespace matc::detail
