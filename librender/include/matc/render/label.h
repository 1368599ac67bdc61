#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "matc/render/node.h"

namespace matc {

namespace detail {
class FontData;
}

enum class TextAlign : std::uint8_t { Left, Center, Right };

struct TextStyle {
    /// The em, in units. When 0, the size that a BMFont file was made at, or else 16.
    float size = 0;
    /// Lines wrap at this width, and are aligned within it. When 0, it is that of the widest.
    float width = 0;
    TextAlign align = TextAlign::Left;
    /// Multiplies the font's distance between lines.
    float lineSpacing = 1;
    bool operator==(const TextStyle&) const = default;
};

/// A shared reference to a font with its fallbacks, from loadFont of matc::text. Empty when made by
/// default. It serves the Renderer that it was loaded for, and one thread at a time.
class Font {
public:
    Font() = default;

    explicit operator bool() const noexcept { return data_ != nullptr; }
    bool operator==(const Font&) const = default;

    /// The content size of a Label with this UTF-8 text.
    [[nodiscard]] glm::vec2 measure(std::string_view text, const TextStyle& style = {}) const;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::FontData> data_;
};

struct LabelDesc {
    Font font{};
    std::string text{};
    TextStyle style{};
    LoadedMaterial material{};
    glm::vec2 position{0};
    Node parent{};
};

/// UTF-8 text, in the node's colour. Its content size follows the text, and its anchor is at first
/// the middle.
class Label : public Drawable {
public:
    void setText(std::string_view text) const;
    [[nodiscard]] std::string text() const;
    void setFont(const Font& font) const;
    [[nodiscard]] Font font() const;
    void setStyle(const TextStyle& style) const;
    [[nodiscard]] TextStyle style() const;
};

}  // namespace matc
