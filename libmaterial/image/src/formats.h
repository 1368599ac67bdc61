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

enum class S3tc : std::uint8_t { Dxt1, Dxt3, Dxt5 };
[[nodiscard]] constexpr std::size_t blockBytes(S3tc kind) { return kind == S3tc::Dxt1 ? 8 : 16; }
/// Fills an image that has its size. `blocks` cover all of it.
void decodeS3tc(std::string_view blocks, S3tc kind, Image& image);

[[nodiscard]] ImageInfo probeDds(std::string_view bytes);
[[nodiscard]] std::vector<Image> decodeDds(std::string_view bytes, const ImageInfo& info);
/// 32 bits to a pixel, and one level. Six faces make a cube map.
[[nodiscard]] std::string encodeDds(const std::vector<Image>& faces);

/// PNG, JPEG and TGA. Nothing when the header is not of this kind.
[[nodiscard]] std::optional<ImageInfo> probeWithStb(std::string_view bytes, ImageKind kind);
[[nodiscard]] Image decodeWithStb(std::string_view bytes);
/// A JPEG if that is the kind, and else a TGA.
[[nodiscard]] std::string encodeWithStb(const Image& image, ImageKind kind);

}  // namespace matc::formats
