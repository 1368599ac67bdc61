// What a Font is: a Typesetter, whose glyphs become quads on a GlyphPage.
#include <algorithm>
#include <cmath>
#include <utility>

#include "glyph_page.h"
#include "text/typesetter.h"

namespace matc::text {
namespace {

/// Glyphs of other sizes in pixels are drawn at the nearer of these, and scaled.
constexpr float kSmallestEm = 4;
constexpr float kLargestEm = 512;
/// Below this, the spacing of letters shows half a pixel, so each is drawn for four places in one.
constexpr float kEvenlySpacedEm = 28;

/// Halves go up whatever the sign, and it needs no call of the C library.
int nearestWhole(float value) {
    constexpr float kFurthest = 1e9f;
    const float raised = std::max(-kFurthest, std::min(value + 0.5f, kFurthest));
    const auto whole = static_cast<int>(raised);
    return static_cast<float>(whole) > raised ? whole - 1 : whole;
}

class PagedFont final : public detail::FontData {
public:
    PagedFont(Renderer& renderer, Typesetter typesetter, const FontOptions& options)
        : host_(renderer),
          typesetter_(std::move(typesetter)),
          page_(host_, options.distanceField ? Filter::Linear : options.filter,
                options.distanceField),
          distanceField_(options.distanceField) {}

    glm::vec2 measure(std::string_view text, const TextStyle& style) override {
        return typeset(text, style).size;
    }

    detail::TextQuads layOut(std::string_view text, const TextStyle& style,
                             float pixelsPerUnit) override {
        const Layout& layout = typeset(text, style);
        const float pixelsPerEm = layout.em * pixelsPerUnit;
        const bool fitsPixels = !distanceField_ && pixelsPerEm >= kSmallestEm;
        const float grid = fitsPixels ? pixelsPerUnit : 0;
        if (!makeQuads(layout, pixelsPerEm, grid)) {
            page_.startAgain();
            if (!makeQuads(layout, pixelsPerEm, grid)) {
                host_.report(makeDiagnostic(
                    rules::kLimit, spanOfFile(typesetter_.faces().front()->name),
                    "the glyphs of one text do not fit on a texture, and some are left out",
                    "use a smaller size or a distance field, or split the text"));
            }
        }
        return {page_.texture(), quads_, layout.size, fitsPixels};
    }

private:
    const Layout& typeset(std::string_view text, const TextStyle& style) {
        const Layout& layout = typesetter_.layOut(text, style);
        for (Diagnostic& warning : typesetter_.warnings) host_.report(std::move(warning));
        typesetter_.warnings.clear();
        return layout;
    }

    /// `grid` is how many pixels a unit has; 0 puts glyphs anywhere. False if any found no room.
    [[nodiscard]] bool makeQuads(const Layout& layout, float pixelsPerEm, float grid) {
        const float wanted =
            distanceField_ ? kFieldPixelsPerEm : std::clamp(pixelsPerEm, kSmallestEm, kLargestEm);
        const auto quarters = static_cast<std::uint16_t>(nearestWhole(wanted * 4));
        const float unitsPerPixel = grid > 0 ? 1 / grid : 0;
        const auto snapped = [&](float units) {
            return grid > 0 ? static_cast<float>(nearestWhole(units * grid)) * unitsPerPixel
                            : units;
        };
        bool isWhole = true;
        quads_.clear();
        for (std::size_t at = 0; const Layout::Line& line : layout.lines) {
            for (float pen = snapped(line.start.x); at < line.end; ++at) {
                const ShapedGlyph& glyph = layout.glyphs[at];
                const float fixedEm = glyph.face->metrics.fixedEm;
                GlyphPage::Key key{glyph.face, glyph.id, fixedEm > 0 ? std::uint16_t{0} : quarters};
                glm::vec2 place{pen + glyph.offset.x * layout.em,
                                snapped(line.start.y) + snapped(glyph.offset.y * layout.em)};
                pen += glyph.advance * layout.em;
                if (grid > 0 && fixedEm == 0 && wanted < kEvenlySpacedEm) {
                    const int quarter = nearestWhole(place.x * grid * 4);
                    key.phase = static_cast<std::uint16_t>(quarter & 3);
                    place.x = static_cast<float>(quarter >> 2) * unitsPerPixel;
                } else {
                    place.x = snapped(place.x);
                }
                const GlyphPage::Tile* tile = page_.find(key);
                isWhole = isWhole && tile != nullptr;
                if (tile == nullptr || tile->texels.width == 0) continue;
                const float scale = layout.em / (fixedEm > 0 ? fixedEm : wanted);
                place += tile->offset * scale;
                quads_.push_back(
                    {{place.x, place.y, tile->texels.width * scale, tile->texels.height * scale},
                     tile->texels});
            }
        }
        return isWhole;
    }

    detail::FontHost host_;
    Typesetter typesetter_;
    GlyphPage page_;
    bool distanceField_;
    std::vector<detail::GlyphQuad> quads_;
};

}  // namespace

Font makeFont(Renderer& renderer, Typesetter typesetter, const FontOptions& options) {
    return detail::makeFont(std::make_shared<PagedFont>(renderer, std::move(typesetter), options));
}

}  // namespace matc::text
