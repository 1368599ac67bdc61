#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/image_kind.h"
#include "matc/material/checked.h"

namespace matc {

inline constexpr std::size_t kMaxImageFileBytes = std::size_t{256} << 20;
inline constexpr int kMaxImageSide = 16384;
/// Over all the faces of a cube map.
inline constexpr std::int64_t kMaxImagePixels = std::int64_t{8192} * 8192;

/// RGBA, a byte to a channel, top row first, with no padding.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels{};

    bool operator==(const Image&) const = default;
};

/// "PNG", "DDS" and so on.
[[nodiscard]] std::string_view toString(ImageKind kind);

/// DDS, PVR, KTX, PKM and ASTC. Engines upload their rows and their alpha as they are.
[[nodiscard]] bool holdsGpuTexels(ImageKind kind);

struct ImageInfo {
    ImageKind kind = ImageKind::Png;
    /// False for a format that engines read and this library does not. Its size may then be 0.
    bool decodable = true;
    int width = 0;
    int height = 0;
    bool cube = false;
    int mipLevels = 1;
    bool alpha = false;  ///< The format can hold transparency.
    /// Of a DDS: its four-character code, such as "DXT1" or "DX10", or else "24-bit RGB",
    /// "32-bit RGB" or what else it holds.
    std::string encoding{};
    bool premultiplied = false;  ///< The file says that its colours are.
    ImageKind content = kind;    ///< Of what an archive holds; otherwise `kind`.
};

/// Every picture of one file.
struct ImageFile {
    ImageInfo info{};
    /// By face (+x, -x, +y, -y, +z, -z), then by level. The first is the picture itself.
    std::vector<Image> surfaces{};

    [[nodiscard]] const Image& surface(int face, int level) const;
};

/// Reads the header alone. Errors are at the start of the file `name`.
Checked<ImageInfo> probeImage(std::string_view bytes, const std::string& name);

/// Leaves alpha as it is stored. A format that is not `decodable` gives a grey chequerboard (on six
/// faces for a cube map) and an `image-stand-in` note.
Checked<ImageFile> decodeImage(std::string_view bytes, const std::string& name);

/// Replaces each colour byte c with (c * (alpha + 1)) >> 8, as cocos2d-x does.
void premultiplyAlpha(Image& image);

void flipRows(Image& image);

/// The bytes of a PNG file: RGB when every pixel is opaque, else RGBA.
[[nodiscard]] std::string encodePng(const Image& image);

/// An image file, halved until no side is longer than `side`. Engines treat its kind as they do
/// that of the original: which rows come first, and whether alpha is premultiplied.
Checked<std::string> scaleImageFile(std::string_view bytes, const std::string& name, int side);

}  // namespace matc
