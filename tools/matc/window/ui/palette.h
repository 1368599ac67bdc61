#pragma once

#include <cstdint>

namespace matc::tool {

/// As ImGui packs a colour: red in the lowest byte.
[[nodiscard]] constexpr std::uint32_t opaqueColor(std::uint32_t red, std::uint32_t green,
                                                  std::uint32_t blue) {
    return red | green << 8 | blue << 16 | 0xFF000000;
}

inline constexpr std::uint32_t kAccentColor = opaqueColor(82, 148, 255);
inline constexpr std::uint32_t kSliderColor = opaqueColor(52, 98, 176);
inline constexpr std::uint32_t kChangedColor = opaqueColor(255, 196, 84);
inline constexpr std::uint32_t kWarningColor = opaqueColor(240, 180, 60);
inline constexpr std::uint32_t kErrorColor = opaqueColor(255, 98, 98);
inline constexpr std::uint32_t kStandInColor = opaqueColor(190, 160, 255);
inline constexpr std::uint32_t kTextColor = opaqueColor(226, 229, 235);
inline constexpr std::uint32_t kDimColor = opaqueColor(142, 148, 160);
inline constexpr std::uint32_t kBarColor = opaqueColor(22, 23, 27);

}  // namespace matc::tool
