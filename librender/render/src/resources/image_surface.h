#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/report.h"
#include "image/image.h"
#include "resources/file_stamps.h"
#include "resources/stale_regions.h"
#include "resources/surface.h"

namespace matc::detail {

class AtlasPage;

/// Ready for upload.
struct DecodedImage {
    ImageFile file{};
    bool premultiplied = false;
    FileStamps stamps{};
    Diagnostics notes{};
    /// Pixels that are added later come straight, and must be premultiplied.
    bool premultipliesUpdates = false;
};

/// A picture or cube map. It keeps its pixels, for the atlas and for a new context.
class ImageSurface final : public Surface, public std::enable_shared_from_this<ImageSurface> {
public:
    ImageSurface(Owner renderer, DecodedImage image);

    void replace(DecodedImage image);
    /// Replaces part of a flat picture, from its top left; a region that does not fit is a
    /// UsageError. It makes no OpenGL call: each copy follows when it is next sampled.
    void update(glm::ivec2 corner, const Pixels& pixels);
    const gl::Object& texture(gl::Device& device, const SurfaceUse& use) override;

    [[nodiscard]] const ImageFile& file() const { return file_; }
    /// Rows from the top, or from the bottom; beyond the picture its edge repeats. They are put
    /// in `room`.
    [[nodiscard]] const std::uint8_t* texelsIn(const PixelRect& region, bool flipped,
                                               std::vector<std::uint8_t>& room) const;
    /// Changes with replace().
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

    FileStamps stamps;
    Diagnostics notes;
    std::string reloadOutcome;

    /// The application has its name, and may sample it at any time.
    bool lent = false;
    bool lentWithMipmaps = false;
    /// It has been updated, and is no longer what any file holds.
    bool edited = false;

    struct AtlasCopy {
        std::weak_ptr<AtlasPage> page;
        std::size_t tile = 0;
    };
    /// Where the atlas has it. All but the last are on retired pages.
    std::vector<AtlasCopy> copies;
    glm::ivec2 placeOnPage{0};

private:
    struct Upload {
        gl::Object texture;
        bool hasMipmaps = false;
        StaleRegions stale{};
    };

    void upload(gl::Device& device, Upload& into, bool flipped) const;

    ImageFile file_;
    std::array<Upload, 2> uploads_;  ///< Top row first, and bottom row first.
    std::uint32_t revision_ = 0;
    bool premultipliesUpdates_ = false;
    std::vector<std::uint8_t> room_;  ///< Kept only for its memory.
};

}  // namespace matc::detail
