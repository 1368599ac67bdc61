#include "scene/radix_sorter.h"

#include <array>
#include <numeric>

#include "scene/growth.h"

namespace matc::detail {

void RadixSorter::reset(std::size_t count, std::size_t first) {
    growTo(count, items_);
    items_.resize(count);
    for (auto thing = static_cast<std::uint32_t>(first); Item & item : items_) {
        if (thing == count) thing = 0;
        item.thing = thing++;
    }
}

void RadixSorter::reset(std::span<const std::uint32_t> things) {
    reset(things.size());
    for (std::size_t i = 0; i < things.size(); ++i) items_[i].thing = things[i];
}

void RadixSorter::sort(std::uint32_t least, std::uint32_t most) {
    // The counts of a digit should stay in the cache, and be fewer than the items.
    constexpr int kNarrowestDigit = 4;
    constexpr int kWidestDigit = 11;
    const int bits = std::bit_width(most - least);
    const int widest =
        std::clamp<int>(std::bit_width(items_.size()), kNarrowestDigit, kWidestDigit);
    const int passes = (bits + widest - 1) / widest;
    const int width = (bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << width) - 1;

    // Both, so that neither has to grow when they have changed places.
    sorted_.reserve(items_.capacity());
    sorted_.resize(items_.size());
    std::array<std::uint32_t, 1 << kWidestDigit> room;
    const std::span<std::uint32_t> starts = std::span{room}.first(mask + 1);
    for (int shift = 0; shift < bits; shift += width) {
        const auto digitOf = [=](Item item) { return (item.key - least) >> shift & mask; };
        std::ranges::fill(starts, 0);
        for (const Item item : items_) ++starts[digitOf(item)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Item item : items_) sorted_[starts[digitOf(item)]++] = item;
        std::swap(items_, sorted_);
    }
}

}  // namespace matc::detail
