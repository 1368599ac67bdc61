#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "matc/render/uniform_value.h"

namespace matc::detail {

class LoadedPass;

/// What a material wants to know of a sprite's frame, and how far it draws beyond it.
struct SpriteFraming {
    /// A uniform with the hint `@padding`.
    struct Reach {
        std::string name;
        float ofPass = 0;
    };

    /// The uniforms that are bound to SPRITE_FRAME. Sprites hold their values as they do their own.
    std::vector<std::string> frames{};
    /// Only of passes that read the frame.
    std::vector<Reach> reaches{};

    [[nodiscard]] bool isFrame(std::string_view name) const {
        return std::ranges::count(frames, name) > 0;
    }
    [[nodiscard]] bool isReach(std::string_view name) const {
        return std::ranges::count(reaches, name, &Reach::name) > 0;
    }

    /// In texels, and at least `least`. `ownValue` gives a sprite's value for a name, if it has
    /// one.
    template <class OwnValue>
    [[nodiscard]] float padding(float least, OwnValue ownValue) const {
        for (const Reach& reach : reaches) {
            const std::optional<UniformValue> own = ownValue(reach.name);
            const float texels = own && own->numbers().size() == 1
                                     ? static_cast<float>(own->numbers()[0])
                                     : reach.ofPass;
            if (std::isfinite(texels)) least = std::max(least, std::abs(texels));
        }
        return least;
    }
};

[[nodiscard]] SpriteFraming framingOf(std::span<const LoadedPass> passes);

/// SPRITE_FRAME, from the left, top, right and bottom of a frame in a texture of `size`. Nothing
/// for the whole texture, which a shader is given anyway.
[[nodiscard]] std::optional<UniformValue> frameValueOf(const glm::vec4& texels, glm::vec2 size);

/// Throws UsageError unless it is finite and not negative.
void requireTexelLength(float texels, std::string_view what);

}  // namespace matc::detail
