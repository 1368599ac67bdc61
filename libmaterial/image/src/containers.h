#pragma once

#include "codecs/encoding.h"

// The files that hold texels as a GPU does.
namespace matc::formats {

struct Container {
    ImageInfo info{};
    std::optional<Encoding> encoding{};  ///< Nothing for one that is not decoded.
    std::size_t offset = 0;              ///< Of the first level.
    bool isFaceByFace = false;           ///< Otherwise each level holds all its faces.
    std::size_t levelHeaderBytes = 0;
};

/// Reads the header of a DDS, PVR, KTX, PKM or ASTC file.
[[nodiscard]] Container openContainer(std::string_view bytes, ImageKind kind);
[[nodiscard]] Container openDds(std::string_view bytes);
[[nodiscard]] Container openPvr(std::string_view bytes);

/// In the order of ImageFile::surfaces.
[[nodiscard]] std::vector<Image> decodeContainer(std::string_view bytes,
                                                 const Container& container);

}  // namespace matc::formats
