#include "scene/box_forest.h"

#include <algorithm>
#include <utility>

#include "scene/growth.h"

namespace matc::detail {
namespace {

/// A bucket starts with at most this many, and two are joined when they have half as many.
constexpr std::size_t kBucketFill = 24;
/// Room for more than this is given back after a tree is built.
constexpr std::size_t kMostLooseKept = 4096;

float twiceMiddle(const Box& box, int axis) { return box.low[axis] + box.high[axis]; }

int widestAxisOf(std::span<const BoxForest::Item> items) {
    Box middles;
    for (const BoxForest::Item& item : items) middles.add(item.box.low + item.box.high);
    const glm::vec3 extent = middles.high - middles.low;
    const int flat = extent.y > extent.x ? 1 : 0;
    return extent.z > extent[flat] ? 2 : flat;
}

}  // namespace

BoxForest::Tree BoxForest::plant() {
    const CellId root = newCell(kNone);
    build(root, {});
    return root;
}

BoxForest::CellId BoxForest::newCell(CellId parent) {
    if (vacantCells_.empty()) {
        vacantCells_.push_back(static_cast<CellId>(cells_.size()));
        growTo(cells_.size() + 1, cells_);
    }
    const CellId cell = takeLast(vacantCells_);
    cells_[cell] = {.parent = parent};
    return cell;
}

void BoxForest::insert(Tree tree, std::span<const Item> items) {
    if (items.size() > cells_[tree].count) return rebuild(tree, items);
    for (const Item& item : items) insertOne(tree, item);
}

void BoxForest::insertOne(Tree tree, const Item& item) {
    CellId at = tree;
    while (cells_[at].bucket == kNone) {
        Cell& cell = cells_[at];
        const CellId half = cell.halves[twiceMiddle(item.box, cell.axis) < cell.split ? 0 : 1];
        const bool isLopsided = cells_[half].count > cell.count - cell.count / 5;
        if (isLopsided) return rebuild(at, {&item, 1});
        ++cell.count;
        cell.bounds.add(item.box);
        at = half;
    }
    if (cells_[at].count == kBucketRoom) return rebuild(at, {&item, 1});
    put(at, item);
}

void BoxForest::put(CellId leaf, const Item& item) {
    Cell& cell = cells_[leaf];
    Bucket& bucket = buckets_[cell.bucket];
    bucket.boxes[cell.count] = item.box;
    bucket.slots[cell.count] = item.slot;
    bucket.haveFamilies[cell.count] = item.hasFamily;
    bucket.hadFamily = item.hasFamily || (bucket.hadFamily && cell.count > 0);
    ++cell.count;
    cell.bounds.add(item.box);
    growTo(item.slot + 1, leafOf_);
    leafOf_[item.slot] = leaf + 1;
}

void BoxForest::erase(Slot slot) {
    if (slot >= leafOf_.size() || leafOf_[slot] == 0) return;
    const CellId leaf = std::exchange(leafOf_[slot], 0) - 1;
    Bucket& bucket = buckets_[cells_[leaf].bucket];
    const std::size_t index = std::ranges::find(bucket.slots, slot) - bucket.slots.begin();
    const std::size_t last = --cells_[leaf].count;
    bucket.boxes[index] = bucket.boxes[last];
    bucket.slots[index] = bucket.slots[last];
    bucket.haveFamilies[index] = bucket.haveFamilies[last];

    CellId sparse = kNone;
    for (CellId at = cells_[leaf].parent; at != kNone; at = cells_[at].parent) {
        if (--cells_[at].count <= kBucketFill / 2) sparse = at;
    }
    if (sparse != kNone) rebuild(sparse, {});
}

void BoxForest::rebuild(CellId cell, std::span<const Item> more) {
    loose_.reserve(cells_[cell].count + more.size());
    loose_.assign(more.begin(), more.end());
    takeApart(cell);
    build(cell, loose_);
    if (loose_.size() > kMostLooseKept) loose_ = std::vector<Item>{};
}

void BoxForest::takeApart(CellId cell) {
    const Cell old = std::exchange(cells_[cell], {.parent = cells_[cell].parent});
    if (old.bucket == kNone) {
        for (const CellId half : old.halves) {
            takeApart(half);
            vacantCells_.push_back(half);
        }
        return;
    }
    const Bucket& bucket = buckets_[old.bucket];
    for (std::size_t i = 0; i < old.count; ++i) {
        loose_.push_back({bucket.boxes[i], bucket.slots[i], bucket.haveFamilies[i]});
    }
    vacantBuckets_.push_back(old.bucket);
}

void BoxForest::build(CellId cell, std::span<Item> items) {
    const std::size_t leaves = (items.size() + kBucketFill - 1) / kBucketFill;
    if (leaves <= 1) {
        if (vacantBuckets_.empty()) {
            vacantBuckets_.push_back(static_cast<std::uint32_t>(buckets_.size()));
            buckets_.emplace_back();
        }
        cells_[cell].bucket = takeLast(vacantBuckets_);
        for (const Item& item : items) put(cell, item);
        return;
    }
    const int axis = widestAxisOf(items);
    const auto middleOf = [axis](const Item& item) { return twiceMiddle(item.box, axis); };
    const std::size_t first = items.size() * (leaves / 2) / leaves;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(first), {},
                             middleOf);
    Cell built{.count = static_cast<std::uint32_t>(items.size()),
               .parent = cells_[cell].parent,
               .halves = {newCell(cell), newCell(cell)},
               .axis = axis,
               .split = middleOf(items[first])};
    build(built.halves[0], items.first(first));
    build(built.halves[1], items.subspan(first));
    for (const CellId half : built.halves) built.bounds.add(cells_[half].bounds);
    cells_[cell] = built;
}

void BoxForest::find(Tree tree, const Frustum& frustum, Found& found) const {
    findUnder(tree, Sight::Doubtful, frustum, found);
}

void BoxForest::findUnder(CellId id, Sight sight, const Frustum& frustum, Found& found) const {
    const Cell& cell = cells_[id];
    if (cell.count == 0) return;
    if (sight == Sight::Doubtful) sight = sightOf(cell.bounds, frustum);
    if (sight == Sight::Outside) return;
    if (cell.bucket == kNone) {
        for (const CellId half : cell.halves) findUnder(half, sight, frustum, found);
        return;
    }
    const Bucket& bucket = buckets_[cell.bucket];
    if (sight == Sight::Inside && !bucket.hadFamily) {
        found.inside.insert(found.inside.end(), bucket.slots.begin(),
                            bucket.slots.begin() + cell.count);
        return;
    }
    std::array<Sight, kBucketRoom> sights{};
    sightBoxes(std::span{bucket.boxes}.first(cell.count), frustum, sights.data());
    for (std::size_t i = 0; i < cell.count; ++i) {
        if (sights[i] == Sight::Outside) continue;
        const bool isCertain = sights[i] == Sight::Inside && !bucket.haveFamilies[i];
        (isCertain ? found.inside : found.doubtful).push_back(bucket.slots[i]);
    }
}

}  // namespace matc::detail
