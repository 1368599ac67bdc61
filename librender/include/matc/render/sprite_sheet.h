#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "matc/material/assets.h"
#include "matc/render/sprite.h"

namespace matc {

/// One picture of a sprite sheet.
struct PackedSprite {
    SpriteFrame frame{};
    /// For Node::setAnchor, if the sheet has a pivot point.
    std::optional<glm::vec2> anchor{};
    /// For Sprite::setTriangles, at a texel to a unit. Empty unless it was packed as a polygon.
    Triangles triangles{};
};

struct SpriteSheet {
    /// For Renderer::loadTexture.
    std::string image{};
    /// For TextureOptions::alreadyPremultiplied.
    bool premultiplied = false;
    std::map<std::string, PackedSprite, std::less<>> sprites{};
};

/// Reads what TexturePacker writes: a cocos2d plist (formats 0 to 3), or JSON (hash or array).
/// The image is looked for beside the sheet, and is not loaded.
Checked<SpriteSheet> loadSpriteSheet(const Assets& assets, std::string_view path);

}  // namespace matc
