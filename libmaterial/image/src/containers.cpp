#include "containers.h"

#include <bit>

namespace matc::formats {
namespace {

/// By OpenGL's names for an internal format, and for the type and format of plain texels.
std::optional<Encoding> glEncoding(std::uint32_t internal, std::uint32_t type,
                                   std::uint32_t format) {
    constexpr std::uint32_t kUnsignedByte = 0x1401;
    if (type == kUnsignedByte && format == 0x1907)
        return Encoding::plain(3, {0xFF, 0xFF00, 0xFF0000, 0});
    if (type == kUnsignedByte && format == 0x1908)
        return Encoding::plain(4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000});
    switch (internal) {
        case 0x83F0: return Encoding{Codec::Dxt1, 4, 4, 8, false};
        case 0x83F1: return Encoding::of(Codec::Dxt1);
        case 0x83F2: return Encoding::of(Codec::Dxt3);
        case 0x83F3: return Encoding::of(Codec::Dxt5);
        case 0x87EE: return Encoding::of(Codec::AtcInterpolatedAlpha);
        case 0x8C92: return Encoding::of(Codec::Atc);
        case 0x8C93: return Encoding::of(Codec::AtcExplicitAlpha);
        case 0x8C00:
        case 0x8C01:
        case 0x8C02:
        case 0x8C03: return Encoding::pvrtc(internal % 2 == 0 ? 4 : 2, internal >= 0x8C02);
        case 0x8D64:
        case 0x9274:
        case 0x9275: return Encoding::of(Codec::Etc2);
        case 0x9276:
        case 0x9277: return Encoding::of(Codec::Etc2PunchThrough);
        case 0x9278:
        case 0x9279: return Encoding::of(Codec::Etc2Alpha);
        default: return Encoding::astc(internal - (internal >= 0x93D0 ? 0x93D0 : 0x93B0));
    }
}

/// No engine reads version 2, so only its size is read.
Container openKtx(std::string_view bytes) {
    const auto count = [&](std::size_t at) { return readCount(bytes, at); };
    if (!bytes.starts_with("\xABKTX 11")) {
        return {{.width = count(20),
                 .height = count(24),
                 .cube = count(36) == 6,
                 .mipLevels = count(40)}};
    }
    Container ktx{.info = {.width = count(36),
                           .height = count(40),
                           .cube = count(52) == 6,
                           .mipLevels = count(56)},
                  .offset = std::size_t{64} + count(60),
                  .levelHeaderBytes = 4};
    const bool isLittleEndian = count(12) == 0x04030201;
    const bool isOneLayer = count(44) <= 1 && count(48) <= 1;
    if (isLittleEndian && isOneLayer) ktx.encoding = glEncoding(count(28), count(16), count(24));
    if (ktx.encoding) ktx.encoding->rowAlignment = 4;
    return ktx;
}

Container openPkm(std::string_view bytes) {
    const auto count = [&](std::size_t at) {
        return static_cast<int>(readBigEndian(bytes, at, 2));
    };
    constexpr std::array kCodecs{Codec::Etc2, Codec::Etc2, Codec::Etc2Alpha, Codec::Etc2Alpha,
                                 Codec::Etc2PunchThrough};
    Container pkm{.info = {.width = count(12), .height = count(14)}, .offset = 16};
    if (count(6) < std::ssize(kCodecs)) pkm.encoding = Encoding::of(kCodecs[count(6)]);
    return pkm;
}

Container openAstc(std::string_view bytes) {
    Container astc{.info = {.width = readCount(bytes, 7, 3), .height = readCount(bytes, 10, 3)},
                   .offset = 16};
    const bool isFlat = readCount(bytes, 6, 1) == 1 && readCount(bytes, 13, 3) == 1;
    for (std::uint32_t index = 0; const auto known = Encoding::astc(index); ++index) {
        if (isFlat && known->blockWidth == readCount(bytes, 4, 1) &&
            known->blockHeight == readCount(bytes, 5, 1)) {
            astc.encoding = known;
        }
    }
    return astc;
}

}  // namespace

Container openContainer(std::string_view bytes, ImageKind kind) {
    Container container = kind == ImageKind::Dds   ? openDds(bytes)
                          : kind == ImageKind::Pvr ? openPvr(bytes)
                          : kind == ImageKind::Ktx ? openKtx(bytes)
                          : kind == ImageKind::Pkm ? openPkm(bytes)
                                                   : openAstc(bytes);
    ImageInfo& info = container.info;
    if (info.cube && info.width != info.height)
        throw DamagedImage("the cube map's faces are not square");
    const auto longest = static_cast<unsigned>(std::max({info.width, info.height, 1}));
    info.kind = kind;
    info.mipLevels = std::clamp(info.mipLevels, 1, static_cast<int>(std::bit_width(longest)));
    info.decodable = container.encoding.has_value();
    info.alpha = container.encoding && container.encoding->alpha;
    return container;
}

std::vector<Image> decodeContainer(std::string_view bytes, const Container& container) {
    const ImageInfo& info = container.info;
    const int faces = info.cube ? 6 : 1;
    std::vector<Image> surfaces(static_cast<std::size_t>(faces) * info.mipLevels);
    std::size_t offset = container.offset;
    for (int stored = 0; stored < faces * info.mipLevels; ++stored) {
        const int face = container.isFaceByFace ? stored / info.mipLevels : stored % faces;
        const int level = container.isFaceByFace ? stored % info.mipLevels : stored / faces;
        const int width = std::max(info.width >> level, 1);
        const int height = std::max(info.height >> level, 1);
        if (face == 0) offset += container.levelHeaderBytes;
        const std::size_t size = container.encoding->bytesFor(width, height);
        if (offset > bytes.size() || size > bytes.size() - offset) throw DamagedImage(kCutShort);
        surfaces[face * info.mipLevels + level] =
            container.encoding->decode(bytes.substr(offset, size), width, height);
        offset += size;
    }
    return surfaces;
}

}  // namespace matc::formats
