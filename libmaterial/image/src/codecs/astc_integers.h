#pragma once

#include <cstdint>
#include <span>

// ASTC's sequences of integers, whose ranges need not be powers of two.
namespace matc::formats {

struct AstcBits {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    /// At most 16, within the block.
    [[nodiscard]] int operator()(int first, int count = 1) const;
    /// Weights are stored from the top down.
    [[nodiscard]] AstcBits reversed() const;
};

/// The ranges are numbered from 2 levels to 256. Weights have the first 12, colours these.
inline constexpr int kLeastAstcColorRange = 4;
inline constexpr int kAstcRangeCount = 21;

[[nodiscard]] int astcSequenceBits(int range, int count);

/// From 0 to 255.
void readAstcColors(const AstcBits& bits, int first, int range, std::span<int> out);
/// From 0 to 64.
void readAstcWeights(const AstcBits& bits, int range, std::span<int> out);

}  // namespace matc::formats
