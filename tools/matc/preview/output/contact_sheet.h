#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

#include "preview/output/lettering.h"
#include "preview/output/tiles.h"

namespace matc::tool {

/// One image of many labelled tiles.
class ContactSheet {
public:
    /// The size that was asked for, or else the usual one, halved until the sheet is within the
    /// limits of an image. Throws ToolError when that cannot be done. A tile holds `pictures` of
    /// that size.
    [[nodiscard]] static glm::ivec2 tileSizeFor(std::size_t tiles, std::optional<glm::ivec2> asked,
                                                glm::ivec2 pictures = {1, 1});

    ContactSheet(std::string_view title, const std::vector<Tile>& tiles, glm::ivec2 tileSize);

    /// Each tile in turn.
    void add(const Tile& tile, const Drawn& drawn);

    [[nodiscard]] const Image& image() const { return image_; }

private:
    void addNotice(glm::ivec2 at, const Drawn& drawn);
    /// Returns where the next one goes.
    glm::ivec2 addBadge(glm::ivec2 at, std::string_view text, glm::u8vec3 color);

    glm::ivec2 tileSize_;
    int columns_;
    int added_ = 0;
    Image image_;
    Lettering large_{17};
    Lettering small_{14};
};

}  // namespace matc::tool
