#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "render/shelves.h"
#include "resources/image_surface.h"

namespace matc::detail {

/// Many images in one texture, each within a border that repeats its edge, so that it samples as it
/// would alone. The page grows, but an image never moves: coordinates in texels stay true.
class AtlasPage final : public Surface, public std::enable_shared_from_this<AtlasPage> {
public:
    explicit AtlasPage(Owner renderer);

    /// Where the image's top left texel went, if there is room without growing.
    std::optional<glm::ivec2> add(ImageSurface& image);
    /// `region` is of the tile's image.
    void markStale(std::size_t tile, const PixelRect& region);
    /// Doubles one side, unless both have reached `limit`.
    bool grow(int limit);
    /// Whether most of what was put here has since been destroyed or reloaded.
    [[nodiscard]] bool isMostlyWaste() const;

    const gl::Object& texture(gl::Device& device, const SurfaceUse& use) override;

    /// It lives on only for the vertices that already point into it.
    bool retired = false;

private:
    struct Tile {
        std::weak_ptr<const ImageSurface> image;
        std::uint32_t revision = 0;
        PixelRect area;  ///< With the border.
        StaleRegions stale{};

        /// Null if it is gone or has changed.
        [[nodiscard]] std::shared_ptr<const ImageSurface> current() const;
    };

    /// With the texels around it, which may be the border.
    void upload(gl::Device& device, const Tile& tile, const PixelRect& region);

    Shelves shelves_;
    std::vector<Tile> tiles_;
    gl::Object texture_;
    std::vector<std::size_t> staleTiles_;
    std::vector<std::uint8_t> room_;  ///< Kept only for its memory.
};

/// Lets sprites with different textures share a draw call.
class Atlas {
public:
    static constexpr int kLargestImage = 1024;
    static constexpr int kLargestPage = 4096;

    /// The image behind a surface that would sample no differently from a page; else null.
    [[nodiscard]] static ImageSurface* eligible(const TextureBinding& binding, int textureLimit);

    /// The page that holds an eligible image, at its `placeOnPage`.
    std::shared_ptr<AtlasPage> place(ImageSurface& image, int textureLimit);

private:
    std::vector<std::shared_ptr<AtlasPage>> pages_;
};

}  // namespace matc::detail
