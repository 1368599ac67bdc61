#pragma once

#include <cstddef>
#include <vector>

namespace matc::detail {

/// Makes each array at least `size` long. These hold a record for every node, so they grow by a
/// sixth: doubling would leave up to half of a scene's memory unused.
template <class... Element>
void growTo(std::size_t size, std::vector<Element>&... arrays) {
    const auto grow = [size](auto& array) {
        constexpr std::size_t kFewestSpare = 16;
        if (array.size() >= size) return;
        if (array.capacity() < size) array.reserve(size + size / 6 + kFewestSpare);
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
