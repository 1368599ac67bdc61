#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace matc::detail {

// Keys that order as the numbers do.
[[nodiscard]] inline std::uint32_t sortKeyOf(int number) {
    return static_cast<std::uint32_t>(number) ^ 0x8000'0000U;
}
[[nodiscard]] inline std::uint32_t sortKeyOf(float number) {
    const auto bits = std::bit_cast<std::int32_t>(number + 0.0f);  // -0 becomes 0.
    return sortKeyOf(bits < 0 ? bits ^ 0x7fff'ffff : bits);
}

/// Sorts numbered things by one key after another, the least important first, in linear time.
/// A key by which they are in order already costs only its reading.
class RadixSorter {
public:
    struct Item {
        std::uint32_t thing;
        /// That of the last sortBy().
        std::uint32_t key;
    };

    /// The things from `first` up to `count`, and then those from 0.
    void reset(std::size_t count, std::size_t first = 0);
    void reset(std::span<const std::uint32_t> things);

    /// Equals keep their order.
    template <class KeyOf>
    void sortBy(KeyOf keyOf) {
        std::uint32_t least = ~0U;
        std::uint32_t most = 0;
        bool inOrder = true;
        for (Item& item : items_) {
            const std::uint32_t key = item.key = keyOf(item.thing);
            least = std::min(least, key);
            most = std::max(most, key);
            inOrder &= key == most;
        }
        if (!inOrder) sort(least, most);
    }

    [[nodiscard]] std::span<const Item> items() const { return items_; }

private:
    void sort(std::uint32_t least, std::uint32_t most);

    std::vector<Item> items_;
    std::vector<Item> sorted_;
};

}  // namespace matc::detail
