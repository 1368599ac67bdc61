#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What Unicode says of characters, as far as a label needs it.
namespace matc::text {

inline constexpr std::uint32_t kLatinScript = 0x4C61746E;  // "Latn"

/// An ISO 15924 tag; 0 for a character that takes the script of those around it.
[[nodiscard]] std::uint32_t scriptOf(char32_t character);
/// A mark, a joiner or a variation selector, which belongs to the character before it.
[[nodiscard]] bool extendsPrevious(char32_t character);
/// It has no picture and no width, whether or not a font has it.
[[nodiscard]] bool isInvisible(char32_t character);
/// Dropped from the end of a line that wraps.
[[nodiscard]] bool isBreakingSpace(char32_t character);

/// Whether a line may end between these two: the rules of UAX #14 for spaces, hyphens, and the
/// punctuation and small kana of Chinese and Japanese.
[[nodiscard]] bool mayBreakBetween(char32_t before, char32_t after);

/// The level of each character of a paragraph by UAX #9, odd for right to left. Explicit embeddings
/// and isolates have no effect.
void findBidiLevels(std::u32string_view paragraph, std::vector<std::uint8_t>& levels);

}  // namespace matc::text
