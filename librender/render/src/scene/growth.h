#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

namespace matc::detail {

/// For memory that is not yet touched. A node picked at random then seldom costs a walk of the page
/// tables as well. Only Linux takes the hint.
void askForLargePages(std::span<std::byte> memory);

/// Makes each array at least `size` long. These hold a record for every node, so they grow by a
/// sixth: doubling would leave up to half of a scene's memory unused.
template <class... Element>
void growTo(std::size_t size, std::vector<Element>&... arrays) {
    const auto grow = [size](auto& array) {
        constexpr std::size_t kFewestSpare = 16;
        if (array.size() >= size) return;
        if (array.capacity() < size) {
            std::remove_reference_t<decltype(array)> larger;
            larger.reserve(size + size / 6 + kFewestSpare);
            askForLargePages(std::as_writable_bytes(std::span{larger.data(), larger.capacity()}));
            std::ranges::move(array, std::back_inserter(larger));
            array = std::move(larger);
        }
        array.resize(size);
    };
    (grow(arrays), ...);
}

template <class Element>
Element takeLast(std::vector<Element>& stack) {
    const Element last = stack.back();
    stack.pop_back();
    return last;
}

}  // namespace matc::detail
