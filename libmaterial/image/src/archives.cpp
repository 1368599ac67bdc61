#include "formats.h"

// cocos2d-x reads any image through gzip, or through its own CCZ wrapper around zlib.
namespace matc::formats {
namespace {

std::size_t endOfGzipHeader(std::string_view bytes) {
    const int flags = readCount(bytes, 3, 1);
    std::size_t at = 10;
    if ((flags & 4) != 0) at += 2 + readCount(bytes, at, 2);
    for (const int textField : {8, 16}) {
        while ((flags & textField) != 0 && readCount(bytes, at++, 1) != 0) {
        }
    }
    return (flags & 2) != 0 ? at + 2 : at;
}

}  // namespace

std::optional<std::string> unpackArchive(std::string_view bytes, ImageKind kind) {
    if (bytes.starts_with("CCZp")) return std::nullopt;
    constexpr std::size_t kCczAndZlibHeaders = 18;
    constexpr std::size_t kBestRatio = 1032;
    const bool isCcz = kind == ImageKind::Ccz;
    const std::size_t start = isCcz ? kCczAndZlibHeaders : endOfGzipHeader(bytes);
    if (start >= bytes.size()) throw DamagedImage(kCutShort);
    const std::size_t size =
        isCcz ? readBigEndian(bytes, 12) : readLittleEndian(bytes, bytes.size() - 4);
    if (size > kMaxImageFileBytes || size / kBestRatio > bytes.size()) {
        throw DamagedImage("it is cut short, or its unpacked size is absurd");
    }
    return inflateWithStb(bytes.substr(start), size);
}

}  // namespace matc::formats
