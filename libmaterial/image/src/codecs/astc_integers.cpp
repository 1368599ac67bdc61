#include "codecs/astc_integers.h"

#include "codecs/encoding.h"

namespace matc::formats {
namespace {

/// The specification's B, as the bits of a value from `a` upwards, and its C.
struct Spread {
    std::string_view pattern{};
    int step = 0;
};

/// A value is a digit of this base above some bits.
struct AstcRange {
    int base;
    int bits;
    Spread color{};
    Spread weight{};
};

// clang-format off
constexpr std::array<AstcRange, kAstcRangeCount> kAstcRanges{{
    {1, 1}, {3, 0}, {1, 2}, {5, 0},
    {3, 1, {"", 204}, {"", 50}},               {1, 3}, {5, 1, {"", 113}, {"", 28}},
    {3, 2, {"b000b0bb0", 93}, {"b000b0b", 23}}, {1, 4}, {5, 2, {"b0000bb00", 54}, {"b0000b0", 13}},
    {3, 3, {"cb000cbcb", 44}, {"cb000cb", 11}}, {1, 5}, {5, 3, {"cb0000cbc", 26}},
    {3, 4, {"dcb000dcb", 22}},                 {1, 6}, {5, 4, {"dcb0000dc", 13}},
    {3, 5, {"edcb000ed", 11}},                 {1, 7}, {5, 5, {"edcb0000e", 6}},
    {3, 6, {"fedcb000f", 5}},                  {1, 8},
}};
// clang-format on

using Digits = std::array<int, 5>;

Digits unpackTrits(int packed) {
    const bool topIsFull = bitsOf(packed, 2, 3) == 7;
    const int rest =
        topIsFull ? bitsOf(packed, 5, 3) << 2 | bitsOf(packed, 0, 2) : bitsOf(packed, 0, 5);
    const auto atMost2 = [](int trit) { return std::min(trit, 2); };
    Digits trits{atMost2(bitsOf(rest, 0, 2)), bitsOf(rest, 2, 2), bitsOf(rest, 4)};
    if (bitsOf(rest, 0, 2) == 3) {
        trits = {atMost2(bitsOf(rest, 2, 2)), bitsOf(rest, 4), 2};
    } else if (bitsOf(rest, 2, 2) == 3) {
        trits = {bitsOf(rest, 0, 2), 2, 2};
    }
    const bool lastIsFull = bitsOf(packed, 5, 2) == 3;
    trits[3] = topIsFull ? 2 : lastIsFull ? bitsOf(packed, 7) : bitsOf(packed, 5, 2);
    trits[4] = topIsFull || lastIsFull ? 2 : bitsOf(packed, 7);
    return trits;
}

Digits unpackQuints(int packed) {
    const bool lastIsFull = bitsOf(packed, 1, 2) == 3;
    if (lastIsFull && bitsOf(packed, 5, 2) == 0)
        return {4, 4, bitsOf(packed, 0) != 0 ? 4 : bitsOf(packed, 3, 2)};
    const int low =
        lastIsFull ? (3 - bitsOf(packed, 5, 2)) << 1 | bitsOf(packed, 0) : bitsOf(packed, 0, 3);
    const int last = lastIsFull ? 4 : bitsOf(packed, 5, 2);
    return low == 5 ? Digits{bitsOf(packed, 3, 2), 4, last}
                    : Digits{low, bitsOf(packed, 3, 2), last};
}

/// Each value's bits are followed by a few of those in which a group's digits are packed.
void readSequence(const AstcBits& bits, int at, const AstcRange& range, std::span<int> out) {
    const std::size_t group = range.base == 3 ? 5 : range.base == 5 ? 3 : 1;
    const Digits shares = range.base == 3   ? Digits{2, 2, 1, 2, 1}
                          : range.base == 5 ? Digits{3, 2, 2}
                                            : Digits{};
    for (std::size_t first = 0; first < out.size(); first += group) {
        const std::span<int> values = out.subspan(first, std::min(group, out.size() - first));
        int packed = 0;
        int filled = 0;
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = bits(at, range.bits);
            packed |= bits(at + range.bits, shares[i]) << filled;
            at += range.bits + shares[i];
            filled += shares[i];
        }
        if (range.base == 1) continue;
        const Digits digits = range.base == 3 ? unpackTrits(packed) : unpackQuints(packed);
        for (std::size_t i = 0; i < values.size(); ++i) values[i] |= digits[i] << range.bits;
    }
}

int unquantize(int value, const AstcRange& range, const Spread& spread, int toBits) {
    if (range.base == 1) return widen(value, range.bits, toBits);
    int pattern = 0;
    for (const char letter : spread.pattern)
        pattern = pattern << 1 | (letter == '0' ? 0 : bitsOf(value, letter - 'a'));
    const int mirror = widen(bitsOf(value, 0), 1, toBits + 1);
    return (mirror & 1 << (toBits - 1)) |
           (((value >> range.bits) * spread.step + pattern) ^ mirror) >> 2;
}

std::uint64_t reverseBits(std::uint64_t word) {
    std::uint64_t reversed = 0;
    for (int i = 0; i < 64; ++i, word >>= 1) reversed = reversed << 1 | (word & 1);
    return reversed;
}

}  // namespace

int AstcBits::operator()(int first, int count) const {
    if (first >= 64) return bitsOf(high, first - 64, count);
    return bitsOf(first == 0 ? low : low >> first | high << (64 - first), 0, count);
}

AstcBits AstcBits::reversed() const { return {reverseBits(high), reverseBits(low)}; }

int astcSequenceBits(int range, int count) {
    const AstcRange& of = kAstcRanges[range];
    return count * of.bits + (of.base == 3   ? (8 * count + 4) / 5
                              : of.base == 5 ? (7 * count + 2) / 3
                                             : 0);
}

void readAstcColors(const AstcBits& bits, int first, int range, std::span<int> out) {
    const AstcRange& of = kAstcRanges[range];
    readSequence(bits, first, of, out);
    for (int& value : out) value = unquantize(value, of, of.color, 8);
}

void readAstcWeights(const AstcBits& bits, int range, std::span<int> out) {
    const AstcRange& of = kAstcRanges[range];
    readSequence(bits.reversed(), 0, of, out);
    for (int& value : out) {
        if (of.bits == 0) {
            value = value * 64 / (of.base - 1);
        } else {
            value = unquantize(value, of, of.weight, 6);
            value += value > 32 ? 1 : 0;
        }
    }
}

}  // namespace matc::formats
