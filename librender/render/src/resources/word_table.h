#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "gl/textures.h"

namespace matc::detail {

/// Words that a vertex shader reads by index, from a 2D texture that is kTableWidth texels wide.
/// Only what changed is uploaded, and only when a draw call needs it.
class WordTable {
public:
    /// A texel has 1, 2 or 4 words. `blank` is what grow() fills with.
    explicit WordTable(int texelWords = 1, std::uint32_t blank = 0);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::uint32_t& operator[](std::size_t index) const { return words_[index]; }

    /// Keeps the memory. What comes next will not wait for draw calls that read the old words.
    void clear();
    /// Whole texels, for the caller to fill.
    [[nodiscard]] std::uint32_t* append(std::size_t count);
    /// To at least `size`.
    void grow(std::size_t size);

    /// `count` is above 0.
    [[nodiscard]] std::uint32_t* change(std::size_t first, std::size_t count) {
        const std::size_t end = first + count;
        for (std::size_t line = first >> lineShift_; line <= (end - 1) >> lineShift_; ++line) {
            Changed& changed = changed_[line];
            changed = {std::min(changed.begin, first), std::max(changed.end, end)};
        }
        isChanged_ = true;
        return &words_[first];
    }

    /// Grows if need be. For texels of one word.
    void set(std::size_t index, std::uint32_t word) {
        if (index >= size_) grow(index + 1);
        if (words_[index] != word) *change(index, 1) = word;
    }

    /// Throws UsageError if the context has no texture so large.
    [[nodiscard]] const gl::Object& texture(gl::Device& device);

private:
    /// Words of one line of the texture, counted from the start of the table.
    struct Changed {
        std::size_t begin = ~std::size_t{0};
        std::size_t end = 0;
    };

    void define(gl::Device& device);
    void upload(gl::Device& device);

    int texelWords_;
    int lineShift_;
    std::uint32_t blank_;
    std::vector<std::uint32_t> words_;
    std::size_t size_ = 0;
    std::vector<Changed> changed_;
    bool isChanged_ = false;
    gl::Object texture_;
    /// The words that the texture has room for.
    std::size_t defined_ = 0;
};

}  // namespace matc::detail
