#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "scene/draw_order.h"
#include "scene/growth.h"
#include "scene/node_keys.h"
#include "scene/vertex_store.h"

namespace matc::detail {

/// The nodes of one view as they are drawn. They are kept in chunks, so that a change moves few
/// others, and so that the indices of the other chunks can stay in OpenGL's memory.
class ChunkedOrder {
public:
    static constexpr std::uint32_t kChunkRoom = 256;

    struct Entry {
        Slot slot;
        Place place;
        Look look;
    };
    /// Neighbours in a chunk that have one look. The block's `first` is an address for slotsOf().
    struct Run {
        Look look;
        IndexBlock block;
    };

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(Slot slot) const {
        return slot < addresses_.size() && addresses_[slot] != kNowhere;
    }

    void prefetchAddress(Slot slot) const {
        if (slot < addresses_.size()) prefetch(&addresses_[slot]);
    }

    void clear();
    /// It comes after all that are here.
    void append(const Entry& entry) {
        if (sequence_.empty() || sequence_.back()->count == kAppendedFill)
            openChunk(sequence_.size());
        put(*sequence_.back(), sequence_.back()->count, entry);
    }
    /// No node that is here may have changed its rank since it came.
    void insert(const Entry& entry, const SceneData& scene, DrawOrder& order);
    /// Those of them that are here.
    void erase(std::span<const Slot> slots);

    /// Puts a quad to sleep or wakes it, if it is here.
    void toggleSleep(Slot slot);

    /// Replaces `runs` with those that draw anything, in order. They are good until the next
    /// change.
    void listRuns(const SceneData& scene, std::vector<Run*>& runs);
    /// A block for one node of a run alone, which lasts as long.
    [[nodiscard]] IndexBlock& blockOf(const SceneData& scene, Run& run, std::uint32_t index);

    [[nodiscard]] std::span<const Slot> slotsOf(const IndexBlock& block) const {
        return std::span{chunkAt(block.first).slots}.subspan(block.first % kChunkRoom, block.count);
    }
    [[nodiscard]] std::span<const Place> placesOf(const IndexBlock& block) const {
        return std::span{chunkAt(block.first).places}.subspan(block.first % kChunkRoom,
                                                              block.count);
    }
    void writeIndices(const SceneData& scene, const IndexBlock& block, std::uint32_t* out) const;

private:
    /// Leaves room for some insertions before the first split.
    static constexpr std::uint32_t kAppendedFill = kChunkRoom - kChunkRoom / 16;
    /// No address, since the ids of chunks count from 1.
    static constexpr std::uint32_t kNowhere = 0;

    struct Chunk {
        std::uint32_t id = 0;
        std::uint32_t count = 0;
        /// All are known to be drawn quads of one look, so they make one run without being read.
        bool isUniform = true;
        /// Both are empty after a change.
        std::vector<Run> runs;
        std::vector<IndexBlock> singles;
        /// A bit for each entry that erase() is about to take out.
        std::array<std::uint64_t, kChunkRoom / 64> leaving{};
        std::array<Slot, kChunkRoom> slots;
        std::array<Place, kChunkRoom> places;
        std::array<Look, kChunkRoom> looks;

        void forgetBlocks() {
            runs.clear();
            singles.clear();
        }
    };

    [[nodiscard]] Chunk& chunkAt(std::uint32_t address) const {
        return *chunks_[address / kChunkRoom - 1];
    }
    void put(Chunk& chunk, std::uint32_t index, const Entry& entry) {
        chunk.isUniform = chunk.isUniform && entry.place.isDrawnQuad() &&
                          (chunk.count == 0 || chunk.looks[0] == entry.look);
        chunk.slots[index] = entry.slot;
        chunk.places[index] = entry.place;
        chunk.looks[index] = entry.look;
        ++chunk.count;
        ++size_;
        if (entry.slot >= addresses_.size()) growTo(entry.slot + 1, addresses_);
        addresses_[entry.slot] = chunk.id * kChunkRoom + index;
    }
    /// The chunk and the index of a node that is here.
    [[nodiscard]] std::pair<Chunk&, std::uint32_t> find(Slot slot);
    /// Closes the gaps that its `leaving` entries make.
    void compact(Chunk& chunk);
    Chunk& openChunk(std::size_t position);
    /// Moves the entries of `from`, from `first` on, to the end of `to`.
    void moveTail(Chunk& from, std::uint32_t first, Chunk& to);
    void joinSmallChunks();
    static void findRuns(const SceneData& scene, Chunk& chunk);
    [[nodiscard]] static IndexBlock makeBlock(const SceneData& scene, const Chunk& chunk,
                                              std::uint32_t first, std::uint32_t count);

    std::vector<std::unique_ptr<Chunk>> chunks_;
    std::vector<Chunk*> vacant_;
    /// None is empty.
    std::vector<Chunk*> sequence_;
    /// By slot. The chunk is right, but its neighbours may have pushed it from that index since.
    std::vector<std::uint32_t> addresses_;
    std::size_t size_ = 0;
    /// For erase() alone.
    std::vector<Chunk*> thinned_;
};

}  // namespace matc::detail
