#pragma once

#include <fmt/format.h>

#include "gl_support/drawing_test.h"
#include "matc/text/font.h"
#include "text/typesetter.h"

namespace matc::test {

// From the tables of DejaVu Sans.
inline constexpr float kDejaVuEm = 2048;
inline constexpr float kDejaVuLine = 1901 + 483;

/// `blocks.fnt` has an em of 10 and lines of 12. `a` is a red block of 4x6 on its first page, and
/// `b` a green one of 2x4 on its second. Its other characters look like `a`, and are an em wide.
class Fonts : public DrawingTest {
protected:
    Fonts() {
        const auto page = [](std::uint8_t red, std::uint8_t green) {
            Image image{8, 8};
            for (int texel = 0; texel < 64; ++texel) {
                const std::uint8_t alpha = texel % 8 == 0 ? 0 : 255;
                image.pixels.insert(image.pixels.end(), {red, green, 0, alpha});
            }
            return encodePng(image);
        };
        files->write("red page.png", page(255, 0));
        files->write("green.png", page(0, 255));
        std::string text = kBlocks;
        for (const char32_t wide : std::u32string_view{U"水火木。「」ょ"}) {
            text +=
                fmt::format("char id={} x=1 width=4 height=6 xadvance=10\n", std::uint32_t{wide});
        }
        files->write("blocks.fnt", text);
    }

    Font fontOf(const std::string& path, const FontOptions& options = {}) {
        return loadFont(renderer, assets, path, options).value();
    }

    /// With its top left at `corner`.
    static Label addText(Scene& scene, const Font& font, const std::string& text, glm::vec2 corner,
                         const TextStyle& style = {}) {
        const Label label =
            scene.addLabel({.font = font, .text = text, .style = style, .position = corner});
        label.setAnchor({0, 1});
        return label;
    }

    static constexpr const char* kBlocks = R"(info face="Two blocks" size=-10
common lineHeight=12 base=9 pages=2
page id=0 file="red page.png"
page id=1 file="green.png"
char id=97 x=1 y=1 width=4 height=6 xoffset=1 yoffset=3 xadvance=6 page=0 chnl=15
char id=98 x=2 y=0 width=2 height=4 xoffset=0 yoffset=5 xadvance=4 page=1 chnl=15
char id=32 xadvance=3
kerning first=97 second=98 amount=-1
)";
};

}  // namespace matc::test
