#pragma once

#include <optional>

#include "image/image.h"

// The readers behind probeImage and decodeImage. A decoder gets only what its probe accepted.
namespace matc::formats {

/// Thrown with what is wrong; the entry points turn it into a diagnostic.
class DamagedImage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline constexpr const char* kCutShort = "the file is cut short";

[[nodiscard]] Diagnostic damagedImage(const std::string& name, std::string_view cause);

/// An unsigned number of `size` bytes, lowest first.
[[nodiscard]] std::uint32_t readLittleEndian(std::string_view bytes, std::size_t offset,
                                             std::size_t size = 4);
/// The same for a size or a count, held to the range of int.
[[nodiscard]] int readCount(std::string_view bytes, std::size_t offset, std::size_t size = 4);

[[nodiscard]] std::uint32_t readBigEndian(std::string_view bytes, std::size_t offset,
                                          std::size_t size = 4);

/// By its magic word.
[[nodiscard]] ImageKind kindOf(std::string_view bytes);
[[nodiscard]] constexpr bool isArchive(ImageKind kind) {
    return kind == ImageKind::Ccz || kind == ImageKind::Gzip;
}
/// probeImage(), which leaves in `unpacked` what an archive holds.
Checked<ImageInfo> probeAndUnpack(std::string_view bytes, const std::string& name,
                                  std::optional<std::string>& unpacked);
/// Nothing for one that is encrypted.
[[nodiscard]] std::optional<std::string> unpackArchive(std::string_view bytes, ImageKind kind);

[[nodiscard]] ImageInfo probeWebp(std::string_view bytes);
[[nodiscard]] Image decodeWebp(std::string_view bytes);

/// 32 bits to a pixel, and one level. Six faces make a cube map.
[[nodiscard]] std::string encodeDds(const std::vector<Image>& faces);

/// PNG, JPEG, BMP and TGA. Nothing when the header is not of this kind.
[[nodiscard]] std::optional<ImageInfo> probeWithStb(std::string_view bytes, ImageKind kind);
[[nodiscard]] Image decodeWithStb(std::string_view bytes);
/// A raw deflate stream, which must give `size` bytes.
[[nodiscard]] std::string inflateWithStb(std::string_view stream, std::size_t size);
/// A JPEG if that is the kind, and else a TGA.
[[nodiscard]] std::string encodeWithStb(const Image& image, ImageKind kind);

}  // namespace matc::formats
