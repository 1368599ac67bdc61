#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"
#include "matc/material/assets.h"

// One font file. Lengths are in ems, y down, unless they are said to be in pixels.
namespace matc::text {

inline constexpr std::size_t kMaxFontBytes = std::size_t{128} << 20;
/// The glyph that stands for all that a face lacks.
inline constexpr std::uint32_t kUnknownGlyph = 0;

/// The include through which shaders read a distance field. It has the next three as well.
inline constexpr std::string_view kFieldInclude = "distance_field.glsl";
inline constexpr float kFieldPixelsPerEm = 64;
/// How many pixels from the edge a field reaches 0, and 1.
inline constexpr int kFieldReach = 12;
/// The same for a second field, which places the edge itself more finely.
inline constexpr float kFineFieldReach = 2;

class Face;

/// Part of a line with one face, script and direction.
struct Run {
    /// The whole line, whose other characters decide how the ends join.
    std::u32string_view line;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// An ISO 15924 tag.
    std::uint32_t script = 0;
    bool rightToLeft = false;
};

struct ShapedGlyph {
    Face* face = nullptr;
    std::uint32_t id = kUnknownGlyph;
    /// The first of the characters that it stands for, in its line.
    std::uint32_t character = 0;
    float advance = 0;
    glm::vec2 offset{0};
};

struct Raster {
    float pixelsPerEm = 0;
    /// How far right of a whole pixel the pen is.
    float phase = 0;
    bool distanceField = false;
};

struct GlyphImage {
    /// Premultiplied, and white unless the font has colours. It has no size for a space.
    Image image{};
    /// In pixels, from the pen on the baseline to the top left.
    glm::vec2 offset{0};
};

class Face {
public:
    struct Metrics {
        float ascent = 0;
        /// From the top of a line to that of the next.
        float lineHeight = 0;
        /// In pixels, for a face of pictures, which draw() gives at no other size. Otherwise 0.
        float fixedEm = 0;
    };

    virtual ~Face() = default;

    [[nodiscard]] virtual bool has(char32_t character) const = 0;
    /// Appends the glyphs from left to right.
    virtual void shape(const Run& run, std::vector<ShapedGlyph>& out) = 0;
    [[nodiscard]] virtual GlyphImage draw(std::uint32_t glyph, const Raster& raster) = 0;

    std::string name;
    Metrics metrics;
};

using FacePtr = std::shared_ptr<Face>;

/// Any font that loadFont takes, by its path as users write it.
Checked<FacePtr> loadFace(const Assets& assets, std::string_view path);

/// A TrueType or OpenType font. `keeper` keeps the bytes alive, if they need that.
Checked<FacePtr> openOutlineFace(const std::string& name, std::string_view bytes,
                                 unsigned index = 0, std::shared_ptr<const void> keeper = {});

/// The error for a face of pictures.
[[nodiscard]] std::optional<Diagnostic> whyNoDistanceField(const Face& face);

}  // namespace matc::text
