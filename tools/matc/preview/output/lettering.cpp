#include "preview/output/lettering.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <iterator>
#include <map>
#include <tuple>

#include "base/text.h"
#include "preview/font.h"
#include "text/typesetter.h"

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
    explicit Face(float height) : em(height / embeddedFont().face->metrics.lineHeight) {}

    const text::Layout& layOut(std::u32string_view characters) {
        for (const char32_t character : characters) typesetter.addFace(fontFor(character).face);
        std::string bytes;
        utf8::unchecked::utf32to8(characters.begin(), characters.end(), std::back_inserter(bytes));
        return typesetter.layOut(bytes, {.size = em});
    }

    int widthOf(std::u32string_view characters) {
        return static_cast<int>(std::ceil(layOut(characters).size.x));
    }

    /// Names often differ only at one end or the other, so both ends stay.
    std::u32string shortened(const std::u32string& characters, int width) {
        if (widthOf(characters) <= width) return characters;
        const auto keeping = [&](std::size_t count) {
            return characters.substr(0, (count + 1) / 2) + U'…' +
                   characters.substr(characters.size() - count / 2);
        };
        std::size_t fits = 0;
        for (std::size_t step = std::bit_floor(characters.size()); step > 0; step /= 2) {
            if (fits + step < characters.size() && widthOf(keeping(fits + step)) <= width)
                fits += step;
        }
        return keeping(fits);
    }

    /// `quarter` says how far right of a whole pixel the pen is.
    const text::GlyphImage& imageOf(const text::ShapedGlyph& glyph, int quarter) {
        const auto [place, isNew] = images.try_emplace({glyph.face, glyph.id, quarter});
        if (isNew)
            place->second = glyph.face->draw(glyph.id, {em, static_cast<float>(quarter) / 4});
        return place->second;
    }

    float em;
    text::Typesetter typesetter{{embeddedFont().face}};
    std::map<std::tuple<text::Face*, std::uint32_t, int>, text::GlyphImage> images;
};

Lettering::Lettering(float height) : face_(std::make_unique<Face>(height)) {}

Lettering::~Lettering() = default;

int Lettering::widthOf(std::string_view text) const { return face_->widthOf(charactersOf(text)); }

void Lettering::write(Image& image, glm::ivec2 at, int width, std::string_view text,
                      glm::u8vec3 color) const {
    const text::Layout& layout = face_->layOut(face_->shortened(charactersOf(text), width));
    glm::vec2 pen = layout.lines.front().start;
    for (const text::ShapedGlyph& glyph : layout.glyphs) {
        const glm::ivec2 place = glm::round((pen + glyph.offset * layout.em) * glm::vec2{4, 1});
        const auto& [shape, offset] = face_->imageOf(glyph, place.x & 3);
        const glm::ivec2 corner = at + glm::ivec2{place.x >> 2, place.y} + glm::ivec2{offset};
        for (int texel = 0; texel < shape.width * shape.height; ++texel) {
            const int cover = shape.pixels[4 * static_cast<std::size_t>(texel)];
            const glm::ivec2 within(texel % shape.width, texel / shape.width);
            if (cover != 0) fillRect(image, corner + within, {1, 1}, color, cover);
        }
        pen.x += glyph.advance * layout.em;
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
