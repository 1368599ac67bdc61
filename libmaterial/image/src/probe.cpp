#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/reading.h"
#include "base/report.h"
#include "containers.h"

namespace matc {
namespace {

using namespace std::string_view_literals;

struct Signature {
    ImageKind kind;
    std::string_view name;
    std::size_t offset;
    std::string_view magic;
};

// TGA has no magic word, so it comes last.
constexpr auto kSignatures = std::to_array<Signature>({
    {ImageKind::Png, "PNG", 0, "\x89PNG"},
    {ImageKind::Jpeg, "JPEG", 0, "\xFF\xD8"},
    {ImageKind::Dds, "DDS", 0, "DDS "},
    {ImageKind::Pvr, "PVR", 0, "PVR\3"},
    {ImageKind::Pvr, "PVR", 44, "PVR!"},
    {ImageKind::Ktx, "KTX", 0, "\xABKTX"},
    {ImageKind::Pkm, "PKM (ETC)", 0, "PKM "},
    {ImageKind::Astc, "ASTC", 0, "\x13\xAB\xA1\x5C"},
    {ImageKind::Ccz, "CCZ", 0, "CCZ"},
    {ImageKind::Gzip, "gzip", 0, "\x1F\x8B"},
    {ImageKind::WebP, "WebP", 8, "WEBP"},
    {ImageKind::Tiff, "TIFF", 0, "II*\0"sv},
    {ImageKind::Tiff, "TIFF", 0, "MM\0*"sv},
    {ImageKind::Bmp, "BMP", 0, "BM"},
    {ImageKind::Tga, "TGA", 0, ""},
});

bool fitsLimits(const ImageInfo& info) {
    return std::max(info.width, info.height) <= kMaxImageSide &&
           std::int64_t{info.width} * info.height * (info.cube ? 6 : 1) <= kMaxImagePixels;
}

// stb takes a huge size for damage, where the user should hear of the limit.
std::optional<ImageInfo> oversizedPng(std::string_view bytes) {
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return std::nullopt;
    const auto side = [&](std::size_t at) {
        return static_cast<int>(std::min<std::uint32_t>(formats::readBigEndian(bytes, at),
                                                        std::numeric_limits<int>::max()));
    };
    const ImageInfo info{.width = side(16), .height = side(20)};
    return fitsLimits(info) ? std::nullopt : std::optional(info);
}

ImageInfo probeHeader(std::string_view bytes) {
    if (bytes.empty()) throw formats::DamagedImage("the file is empty");
    const ImageKind kind = formats::kindOf(bytes);
    if (formats::isArchive(kind)) throw formats::DamagedImage("it is packed twice");
    if (holdsGpuTexels(kind)) return formats::openContainer(bytes, kind).info;
    if (kind == ImageKind::WebP) return formats::probeWebp(bytes);
    if (kind == ImageKind::Tiff) return {.kind = kind, .decodable = false};
    if (const auto info = formats::probeWithStb(bytes, kind)) return *info;
    if (const auto info = oversizedPng(bytes)) return *info;
    throw formats::DamagedImage(
        kind == ImageKind::Tga
            ? "it is not a PNG, JPEG, TGA or DDS file, nor another that engines read"
            : fmt::format("its {} header is damaged, or its size is absurd", toString(kind)));
}

ImageInfo probeThroughArchive(std::string_view bytes, std::optional<std::string>& unpacked) {
    const ImageKind kind = formats::kindOf(bytes);
    if (formats::isArchive(kind)) {
        unpacked = formats::unpackArchive(bytes, kind);
        // The tools that encrypt do so to PVR files.
        if (!unpacked) return {.kind = kind, .decodable = false, .content = ImageKind::Pvr};
        bytes = *unpacked;
    }
    ImageInfo info = probeHeader(bytes);
    info.content = std::exchange(info.kind, kind);
    return info;
}

}  // namespace

ImageKind formats::kindOf(std::string_view bytes) {
    return std::ranges::find_if(
               kSignatures,
               [&](const Signature& signature) {
                   return bytes.size() >= signature.offset &&
                          bytes.substr(signature.offset).starts_with(signature.magic);
               })
        ->kind;
}

std::uint32_t formats::readLittleEndian(std::string_view bytes, std::size_t offset,
                                        std::size_t size) {
    if (bytes.size() < offset + size) throw DamagedImage(kCutShort);
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes[offset + size]);
    return value;
}

std::uint32_t formats::readBigEndian(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
        value = value << 8 | readLittleEndian(bytes, offset + i, 1);
    return value;
}

int formats::readCount(std::string_view bytes, std::size_t offset, std::size_t size) {
    return static_cast<int>(std::min<std::uint32_t>(readLittleEndian(bytes, offset, size),
                                                    std::numeric_limits<int>::max()));
}

Diagnostic formats::damagedImage(const std::string& name, std::string_view cause) {
    return makeDiagnostic(rules::kBadImage, spanOfFile(name),
                          fmt::format("cannot read the image: {}", cause));
}

bool holdsGpuTexels(ImageKind kind) {
    using enum ImageKind;
    return kind == Dds || kind == Pvr || kind == Ktx || kind == Pkm || kind == Astc;
}

std::string_view toString(ImageKind kind) {
    return std::ranges::find(kSignatures, kind, &Signature::kind)->name;
}

Checked<ImageInfo> probeImage(std::string_view bytes, const std::string& name) {
    std::optional<std::string> unpacked;
    return formats::probeAndUnpack(bytes, name, unpacked);
}

Checked<ImageInfo> formats::probeAndUnpack(std::string_view bytes, const std::string& name,
                                           std::optional<std::string>& unpacked) {
    if (bytes.size() > kMaxImageFileBytes) return fileTooLarge(name, kMaxImageFileBytes);
    if (isLfsPointer(bytes)) {
        Diagnostic error =
            formats::damagedImage(name, "it is a Git LFS pointer, not the image itself");
        error.help = "run 'git lfs pull'";
        return error;
    }
    ImageInfo info;
    try {
        info = probeThroughArchive(bytes, unpacked);
    } catch (const formats::DamagedImage& damage) {
        return formats::damagedImage(name, damage.what());
    }
    if (!info.decodable) return info;
    if (info.width <= 0 || info.height <= 0) return formats::damagedImage(name, "it has no pixels");
    if (!fitsLimits(info)) {
        return makeDiagnostic(
            rules::kLimit, spanOfFile(name),
            fmt::format("the image is {}x{}; the limit is {} on a side and {} megapixels",
                        info.width, info.height, kMaxImageSide, kMaxImagePixels >> 20));
    }
    return info;
}

}  // namespace matc
