#pragma once

#include <optional>
#include <unordered_map>

#include "render/font_data.h"
#include "render/shelves.h"
#include "text/face.h"

namespace matc::text {

/// The glyphs of one font, at every size, on one texture. To grow, it is copied to a larger one,
/// and when full it starts again on another. So a texture that was given out stays right for its
/// texts.
class GlyphPage {
public:
    static constexpr int kLongestSide = 4096;

    struct Key {
        Face* face = nullptr;
        std::uint32_t glyph = 0;
        /// Both in quarters of a pixel.
        std::uint16_t size = 0;
        std::uint16_t phase = 0;
        bool operator==(const Key&) const = default;
    };
    struct Tile {
        /// With a transparent texel on each side. It has no size for a space.
        Rect texels{};
        /// In texels, from the pen.
        glm::vec2 offset{0};
    };

    GlyphPage(detail::FontHost host, Filter filter, bool distanceField);

    /// Drawn if need be. Null if there is no room for it.
    [[nodiscard]] const Tile* find(const Key& key) {
        const auto known = tiles_.find(key);
        return known != tiles_.end() ? &known->second : add(key);
    }
    void startAgain();

    [[nodiscard]] const Texture& texture() const { return texture_; }

private:
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            return std::hash<const void*>{}(key.face) + key.glyph * 4 + key.phase +
                   key.size * 0x9E3779B1U;
        }
    };

    [[nodiscard]] const Tile* add(const Key& key);
    [[nodiscard]] bool grow();

    detail::FontHost host_;
    int longestSide_;
    Filter filter_;
    bool distanceField_;
    Texture texture_;
    detail::Shelves shelves_;
    std::unordered_map<Key, Tile, Hash> tiles_;
    /// A glyph found no room, and none is tried until it starts again.
    bool isFull_ = false;
};

}  // namespace matc::text
