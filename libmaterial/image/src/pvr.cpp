#include <numeric>

#include "containers.h"

// PowerVR's container, in its legacy version 2 and in version 3.
namespace matc::formats {
namespace {

constexpr std::size_t kPvrHeaderBytes = 52;

/// Channels of 8 bits lie in the order of their names. Narrower ones fill a word from its top.
std::optional<Encoding> namedChannels(std::string_view names, const std::array<int, 4>& widths) {
    const int total = std::accumulate(widths.begin(), widths.end(), 0);
    if (total == 0 || total % 8 != 0 || std::ranges::max(widths) > 8) return std::nullopt;
    const bool areBytes = std::ranges::all_of(widths, [](int width) { return width % 8 == 0; });
    ChannelMasks masks{};
    int before = 0;
    for (std::size_t i = 0; i < names.size() && widths[i] > 0; before += widths[i++]) {
        const std::uint32_t mask = ((1U << widths[i]) - 1)
                                   << (areBytes ? before : total - before - widths[i]);
        if (names[i] == 'l' || names[i] == 'i') masks[0] = masks[1] = masks[2] = mask;
        if (const std::size_t channel = std::string_view("rgba").find(names[i]); channel < 4)
            masks[channel] = mask;
    }
    return Encoding::plain(total / 8, masks);
}

std::optional<Encoding> legacyPvrEncoding(int format) {
    switch (format) {
        case 0x10: return namedChannels("rgba", {4, 4, 4, 4});
        case 0x11: return namedChannels("rgba", {5, 5, 5, 1});
        case 0x12: return namedChannels("rgba", {8, 8, 8, 8});
        case 0x13: return namedChannels("rgb", {5, 6, 5});
        case 0x14: return namedChannels("xrgb", {1, 5, 5, 5});
        case 0x15: return namedChannels("rgb", {8, 8, 8});
        case 0x16: return namedChannels("l", {8});
        case 0x17: return namedChannels("la", {8, 8});
        case 0x0C:
        case 0x18: return Encoding::pvrtc(2, true);
        case 0x0D:
        case 0x19: return Encoding::pvrtc(4, true);
        case 0x1A: return namedChannels("bgra", {8, 8, 8, 8});
        case 0x1B: return namedChannels("a", {8});
        case 0x36: return Encoding::of(Codec::Etc2);
        default: return std::nullopt;
    }
}

std::optional<Encoding> pvrEncoding(std::string_view bytes) {
    const auto width = [&](std::size_t channel) { return readCount(bytes, 12 + channel, 1); };
    if (width(0) != 0)
        return namedChannels(bytes.substr(8, 4), {width(0), width(1), width(2), width(3)});
    switch (const std::uint32_t format = readLittleEndian(bytes, 8)) {
        case 0:
        case 1:
        case 2:
        case 3: return Encoding::pvrtc(format < 2 ? 2 : 4, format % 2 == 1);
        case 6:
        case 22: return Encoding::of(Codec::Etc2);
        case 7: return Encoding::of(Codec::Dxt1);
        case 9: return Encoding::of(Codec::Dxt3);
        case 11: return Encoding::of(Codec::Dxt5);
        case 23: return Encoding::of(Codec::Etc2Alpha);
        case 24: return Encoding::of(Codec::Etc2PunchThrough);
        default: return Encoding::astc(format - 27);
    }
}

}  // namespace

Container openPvr(std::string_view bytes) {
    const auto count = [&](std::size_t at) { return readCount(bytes, at); };
    if (!bytes.starts_with("PVR\3")) {
        return {.info = {.width = count(8),
                         .height = count(4),
                         .cube = (count(16) & 0x1000) != 0,
                         .mipLevels = readCount(bytes, 12, 1) + 1},
                .encoding = legacyPvrEncoding(readCount(bytes, 16, 1)),
                .offset = kPvrHeaderBytes,
                .isFaceByFace = true};
    }
    const bool isOneLayer = count(32) <= 1 && count(36) <= 1;
    return {.info = {.width = count(28),
                     .height = count(24),
                     .cube = count(40) == 6,
                     .mipLevels = count(44),
                     .premultiplied = (count(4) & 2) != 0},
            .encoding = isOneLayer ? pvrEncoding(bytes) : std::nullopt,
            .offset = kPvrHeaderBytes + count(48)};
}

}  // namespace matc::formats
