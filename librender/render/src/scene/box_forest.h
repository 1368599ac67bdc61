#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "scene/kernels.h"

namespace matc::detail {

/// Trees that find the boxes in a frustum, for work in proportion to those. A node of a scene is
/// in at most one. Each is a k-d tree of the boxes' middles, whose cells know what their boxes
/// cover; a part that grows lopsided is built again, so a change costs O(log² n) on average.
class BoxForest {
public:
    using Tree = std::uint32_t;

    struct Item {
        /// Finite.
        Box box;
        Slot slot;
        bool hasFamily;
    };
    struct Found {
        /// Wholly within the frustum, and without a family.
        std::vector<Slot> inside;
        /// All others that are not wholly outside it.
        std::vector<Slot> doubtful;
    };

    [[nodiscard]] Tree plant();
    void insert(Tree tree, std::span<const Item> items);
    /// Nothing happens if it is in no tree.
    void erase(Slot slot);

    /// Around all that is in the tree, and perhaps what was.
    [[nodiscard]] const Box& boundsOf(Tree tree) const { return cells_[tree].bounds; }
    [[nodiscard]] bool isEmpty(Tree tree) const { return cells_[tree].count == 0; }
    /// Adds to `found`.
    void find(Tree tree, const Frustum& frustum, Found& found) const;

private:
    using CellId = std::uint32_t;
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr std::size_t kBucketRoom = 32;

    /// It has either two halves or a bucket.
    struct Cell {
        Box bounds{};
        std::uint32_t count = 0;
        CellId parent = kNone;
        std::array<CellId, 2> halves{kNone, kNone};
        std::uint32_t bucket = kNone;
        int axis = 0;
        /// Twice the middle at which the second half begins.
        float split = 0;
    };
    struct Bucket {
        std::array<Box, kBucketRoom> boxes;
        std::array<bool, kBucketRoom> haveFamilies;
        bool hadFamily;
        std::array<Slot, kBucketRoom> slots;
    };

    void insertOne(Tree tree, const Item& item);
    void put(CellId leaf, const Item& item);
    /// Balances what is under `cell`, with `more`.
    void rebuild(CellId cell, std::span<const Item> more);
    /// Moves what is under `cell` to `loose_`.
    void takeApart(CellId cell);
    void build(CellId cell, std::span<Item> items);
    [[nodiscard]] CellId newCell(CellId parent);
    void findUnder(CellId id, Sight sight, const Frustum& frustum, Found& found) const;

    std::vector<Cell> cells_;
    std::vector<CellId> vacantCells_;
    std::deque<Bucket> buckets_;
    std::vector<std::uint32_t> vacantBuckets_;
    /// By slot: its leaf plus one, or 0.
    std::vector<CellId> leafOf_;
    std::vector<Item> loose_;
};

}  // namespace matc::detail
