#include "preview/output/lettering.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "base/text.h"
#include "preview/font.h"

namespace matc::tool {
namespace {

/// Far more than fits any label.
constexpr std::size_t kMaxLetteredBytes = 1024;

std::u32string charactersOf(std::string_view text) {
    const std::string safe = printable(text.substr(0, kMaxLetteredBytes));
    std::u32string characters;
    utf8::unchecked::utf8to32(safe.begin(), safe.end(), std::back_inserter(characters));
    std::ranges::replace(characters, U'\t', U' ');
    return characters;
}

}  // namespace

struct Lettering::Face {
    float height = 1;
    std::map<char32_t, Glyph> glyphs{};

    const Glyph& glyphOf(char32_t character) {
        const auto [place, isNew] = glyphs.try_emplace(character);
        if (isNew) place->second = drawGlyph(character, height);
        return place->second;
    }

    int widthOf(std::u32string_view characters) {
        int width = 0;
        for (const char32_t character : characters) width += glyphOf(character).advance;
        return width;
    }

    /// Names often differ only at one end or the other, so both ends stay.
    std::u32string shortened(std::u32string characters, int width) {
        int excess = widthOf(characters) - width;
        if (excess <= 0) return characters;
        for (excess += glyphOf(U'…').advance; excess > 0 && !characters.empty();) {
            excess -= glyphOf(characters[characters.size() / 2]).advance;
            characters.erase(characters.size() / 2, 1);
        }
        return characters.insert((characters.size() + 1) / 2, 1, U'…');
    }
};

Lettering::Lettering(float height) : face_(std::make_unique<Face>(Face{height})) {}

Lettering::~Lettering() = default;

int Lettering::widthOf(std::string_view text) const { return face_->widthOf(charactersOf(text)); }

void Lettering::write(Image& image, glm::ivec2 at, int width, std::string_view text,
                      glm::u8vec3 color) const {
    at.y += ascentOf(face_->height);
    for (const char32_t character : face_->shortened(charactersOf(text), width)) {
        const Glyph& glyph = face_->glyphOf(character);
        for (int texel = 0; texel < glyph.size.x * glyph.size.y; ++texel) {
            if (glyph.coverage[texel] == 0) continue;
            const glm::ivec2 within(texel % glyph.size.x, texel / glyph.size.x);
            fillRect(image, at + glyph.offset + within, {1, 1}, color, glyph.coverage[texel]);
        }
        at.x += glyph.advance;
    }
}

std::vector<std::string> Lettering::wrap(std::string_view text, int width,
                                         std::size_t maxLines) const {
    std::vector<std::string> lines;
    for (const std::string_view word : split(text.substr(0, kMaxLetteredBytes), ' ')) {
        const std::string longer = lines.empty() ? "" : lines.back() + " " + std::string(word);
        if (!lines.empty() && (lines.size() >= maxLines || widthOf(longer) <= width)) {
            lines.back() = longer;
        } else {
            lines.emplace_back(word);
        }
    }
    return lines;
}

void fillRect(Image& image, glm::ivec2 at, glm::ivec2 size, glm::u8vec3 color, int opacity) {
    const std::array<int, 3> paint{color.r * opacity, color.g * opacity, color.b * opacity};
    const int left = std::clamp(at.x, 0, image.width);
    const int right = std::clamp(at.x + size.x, 0, image.width);
    for (int y = std::max(at.y, 0); y < std::min(at.y + size.y, image.height); ++y) {
        std::uint8_t* pixel =
            image.pixels.data() + (static_cast<std::size_t>(y) * image.width + left) * 4;
        for (int x = left; x < right; ++x, pixel += 4) {
            for (int channel = 0; channel < 3; ++channel) {
                pixel[channel] = (paint[channel] + pixel[channel] * (255 - opacity)) / 255;
            }
        }
    }
}

}  // namespace matc::tool
