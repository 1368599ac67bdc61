#include "resources/word_table.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

#include "shader/batching.h"

namespace matc::detail {

WordTable::WordTable(int texelWords, std::uint32_t blank)
    : texelWords_(texelWords),
      lineShift_(std::countr_zero(static_cast<unsigned>(kTableWidth * texelWords))),
      blank_(blank) {}

void WordTable::clear() { size_ = defined_ = 0; }

std::uint32_t* WordTable::append(std::size_t count) {
    const std::size_t first = std::exchange(size_, size_ + count);
    if (size_ > words_.size()) {
        words_.reserve(size_ + size_ / 8);
        words_.resize(words_.capacity());
        changed_.resize((words_.size() >> lineShift_) + 1);
    }
    return change(first, count);
}

void WordTable::grow(std::size_t size) {
    if (size <= size_) return;
    const std::size_t count = size - size_;
    std::fill_n(append(count), count, blank_);
}

const gl::Object& WordTable::texture(gl::Device& device) {
    grow(texelWords_);
    if (!texture_ || size_ > defined_) define(device);
    if (std::exchange(isChanged_, false)) upload(device);
    return texture_;
}

void WordTable::define(gl::Device& device) {
    const auto mostLines = static_cast<std::size_t>(device.limits().textureSize);
    const std::size_t texels = size_ / texelWords_;
    if (texels > mostLines * kTableWidth) {
        throw UsageError{
            fmt::format("so many sprites or values need a table of {} texels, and {} "
                        "is the most that this context takes",
                        texels, mostLines * kTableWidth)};
    }
    // A table that has grown is likely to grow again.
    const std::size_t room = defined_ > 0 ? texels + texels / 8 : texels;
    const std::size_t width = std::min<std::size_t>(std::bit_ceil(room), kTableWidth);
    const std::size_t lines = std::min((room + width - 1) / width, mostLines);
    if (!texture_) texture_ = device.make(gl::ObjectKind::Texture);
    gl::defineWords(device, texture_, texelWords_, {width, lines});
    defined_ = width * lines * texelWords_;
    static_cast<void>(change(0, size_));
}

void WordTable::upload(gl::Device& device) {
    const std::size_t lineWords = std::size_t{1} << lineShift_;
    const auto takeChange = [&](std::size_t line) {
        const Changed changed = std::exchange(changed_[line], {});
        return Changed{std::max(changed.begin, line * lineWords),
                       std::min({changed.end, (line + 1) * lineWords, size_})};
    };
    const auto isWhole = [&](std::size_t line) {
        return line < changed_.size() && changed_[line].begin <= line * lineWords &&
               std::min(changed_[line].end, size_) >= (line + 1) * lineWords;
    };
    for (std::size_t line = 0, lines = 1; line < changed_.size(); line += std::exchange(lines, 1)) {
        while (isWhole(line) && isWhole(line + lines)) takeChange(line + lines++);
        const auto [begin, end] = takeChange(line);
        if (begin >= end) continue;
        const std::size_t first = begin / texelWords_;
        const std::size_t texels = (end + texelWords_ - 1) / texelWords_ - first;
        gl::updateWords(device, texture_, texelWords_,
                        {static_cast<int>(first % kTableWidth), static_cast<int>(line),
                         static_cast<int>(texels), static_cast<int>(lines)},
                        &words_[first * texelWords_]);
    }
}

}  // namespace matc::detail
