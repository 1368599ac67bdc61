#include <fmt/format.h>

#include "base/text.h"
#include "containers.h"

// Offsets and flags are those of Microsoft's DDS_HEADER and DDS_HEADER_DXT10, after the magic word.
namespace matc::formats {
namespace {

constexpr std::size_t kHeightAt = 12;
constexpr std::size_t kWidthAt = 16;
constexpr std::size_t kMipCountAt = 28;
constexpr std::size_t kPixelFlagsAt = 80;
constexpr std::size_t kFourCcAt = 84;
constexpr std::size_t kBitCountAt = 88;
constexpr std::size_t kMasksAt = 92;
constexpr std::size_t kCaps2At = 112;
constexpr std::size_t kHeaderEnd = 128;
constexpr std::size_t kDxgiFormatAt = 128;
constexpr std::size_t kMiscFlagsAt = 136;
constexpr std::size_t kDx10HeaderEnd = 148;

constexpr std::uint32_t kHasAlpha = 0x1 | 0x2;
constexpr std::uint32_t kHasFourCc = 0x4;
constexpr std::uint32_t kRgb = 0x40;
constexpr std::uint32_t kLuminance = 0x20000;
constexpr std::uint32_t kCubeMap = 0x200;
constexpr std::uint32_t kAllFaces = 0xFC00;
constexpr std::uint32_t kVolume = 0x200000;
constexpr std::uint32_t kDx10CubeMap = 0x4;

std::string_view fourCcOf(std::string_view bytes) {
    return (readLittleEndian(bytes, kPixelFlagsAt) & kHasFourCc) != 0 ? bytes.substr(kFourCcAt, 4)
                                                                      : std::string_view();
}

std::optional<Encoding> dxgiEncoding(std::uint32_t format) {
    // Each format is followed by its sRGB twin, which has the same bytes.
    switch (format) {
        case 28:
        case 29: return Encoding::plain(4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000});
        case 71:
        case 72: return Encoding::of(Codec::Dxt1);
        case 74:
        case 75: return Encoding::of(Codec::Dxt3);
        case 77:
        case 78: return Encoding::of(Codec::Dxt5);
        case 87:
        case 91: return Encoding::plain(4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000});
        case 88:
        case 93: return Encoding::plain(4, {0xFF0000, 0xFF00, 0xFF, 0});
        default: return std::nullopt;
    }
}

std::optional<Encoding> encodingOf(std::string_view bytes) {
    const std::string_view fourCc = fourCcOf(bytes);
    if (fourCc == "DXT1") return Encoding::of(Codec::Dxt1);
    if (fourCc == "DXT3") return Encoding::of(Codec::Dxt3);
    if (fourCc == "DXT5") return Encoding::of(Codec::Dxt5);
    if (fourCc == "ATC ") return Encoding::of(Codec::Atc);
    if (fourCc == "ATCA") return Encoding::of(Codec::AtcExplicitAlpha);
    if (fourCc == "ATCI") return Encoding::of(Codec::AtcInterpolatedAlpha);
    if (fourCc == "ETC1") return Encoding::of(Codec::Etc2);
    if (fourCc == "DX10") return dxgiEncoding(readLittleEndian(bytes, kDxgiFormatAt));
    if (!fourCc.empty()) return std::nullopt;

    const std::uint32_t bits = readLittleEndian(bytes, kBitCountAt);
    if (bits == 0 || bits > 32 || bits % 8 != 0) throw DamagedImage("its pixel size is impossible");
    ChannelMasks masks{};
    for (std::size_t i = 0; i < 4; ++i) masks[i] = readLittleEndian(bytes, kMasksAt + 4 * i);
    const std::uint32_t flags = readLittleEndian(bytes, kPixelFlagsAt);
    if ((flags & kLuminance) != 0) masks[1] = masks[2] = masks[0];
    if ((flags & kHasAlpha) == 0) masks[3] = 0;
    return Encoding::plain(bits / 8, masks);
}

std::string encodingNameOf(std::string_view bytes) {
    if ((readLittleEndian(bytes, kCaps2At) & kVolume) != 0) return "volume";
    if (const std::string_view fourCc = fourCcOf(bytes); !fourCc.empty()) {
        // A Direct3D format's number may stand in place of the letters.
        return isWordCharacter(fourCc[1])
                   ? std::string(trim(fourCc))
                   : fmt::format("D3DFORMAT {}", readLittleEndian(bytes, kFourCcAt));
    }
    const std::uint32_t bits = readLittleEndian(bytes, kBitCountAt);
    if ((readLittleEndian(bytes, kPixelFlagsAt) & kRgb) == 0) return "luminance or alpha";
    const bool greenIsSecondByte =
        readLittleEndian(bytes, kMasksAt + 4) == 0xFF00 &&
        (readLittleEndian(bytes, kMasksAt) | readLittleEndian(bytes, kMasksAt + 8)) == 0xFF00FF;
    return fmt::format("{}-bit {}", bits, bits == 24 || greenIsSecondByte ? "RGB" : "packed");
}

}  // namespace

Container openDds(std::string_view bytes) {
    if (bytes.size() < kHeaderEnd) throw DamagedImage(kCutShort);
    const std::uint32_t caps = readLittleEndian(bytes, kCaps2At);
    if ((caps & kCubeMap) != 0 && (caps & kAllFaces) != kAllFaces) {
        throw DamagedImage("the cube map lacks some of its six faces");
    }
    const bool isDx10 = fourCcOf(bytes) == "DX10";
    const bool isCube = (caps & kCubeMap) != 0 ||
                        (isDx10 && (readLittleEndian(bytes, kMiscFlagsAt) & kDx10CubeMap) != 0);
    return {.info = {.width = readCount(bytes, kWidthAt),
                     .height = readCount(bytes, kHeightAt),
                     .cube = isCube,
                     .mipLevels = readCount(bytes, kMipCountAt),
                     .encoding = encodingNameOf(bytes)},
            .encoding = (caps & kVolume) == 0 ? encodingOf(bytes) : std::nullopt,
            .offset = isDx10 ? kDx10HeaderEnd : kHeaderEnd,
            .isFaceByFace = true};
}

std::string encodeDds(const std::vector<Image>& faces) {
    std::string bytes = "DDS ";
    bytes.resize(kHeaderEnd);
    const auto put = [&](std::size_t at, std::uint32_t number) {
        for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(number >> (8 * i));
    };
    put(4, kHeaderEnd - 4);
    put(kHeightAt, faces.front().height);
    put(kWidthAt, faces.front().width);
    put(kPixelFlagsAt, kRgb | 0x1);
    put(kBitCountAt, 32);
    for (std::size_t c = 0; c < 4; ++c) put(kMasksAt + 4 * c, 0xFFU << (8 * c));
    if (faces.size() > 1) put(kCaps2At, kCubeMap | kAllFaces);
    for (const Image& face : faces) bytes.append(face.pixels.begin(), face.pixels.end());
    return bytes;
}

}  // namespace matc::formats
