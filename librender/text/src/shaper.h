#pragma once

#include <hb.h>

#include <array>
#include <vector>

#include "handle.h"
#include "text/face.h"

namespace matc::text {

/// Shapes with HarfBuzz. Most of what a game changes from frame to frame is ASCII on which the font
/// does nothing but kern, and for that it is asked only once about each pair.
class Shaper {
public:
    Shaper(Face& face, hb_face_t* tables);

    [[nodiscard]] bool has(char32_t character) const;
    void shape(const Run& run, std::vector<ShapedGlyph>& out);

private:
    static constexpr char32_t kAscii = 128;

    struct Plain {
        /// kUnknownGlyph if it is not plain.
        std::uint32_t glyph = kUnknownGlyph;
        float advance = 0;
    };

    void shapeFully(const Run& run, std::vector<ShapedGlyph>& out);
    void fill(const Run& run);
    /// As many as it can, such that no text made of them has a substitution or a context.
    void findPlainCharacters();
    /// Of `left`, before `right`. Infinite if more than kerning happens between them.
    [[nodiscard]] float measurePair(char32_t left, char32_t right);
    /// False leaves `out` as it was.
    [[nodiscard]] bool shapePlainly(const Run& run, std::vector<ShapedGlyph>& out);

    Face& face_;
    Handle<hb_font_t, hb_font_destroy> font_;
    Handle<hb_buffer_t, hb_buffer_destroy> buffer_{hb_buffer_create()};
    float emsPerUnit_;

    std::array<Plain, kAscii> plain_{};
    /// measurePair() for each pair, or NaN. Empty until the plain characters have been found.
    std::vector<float> pairs_;
    std::size_t runsShaped_ = 0;
};

}  // namespace matc::text
