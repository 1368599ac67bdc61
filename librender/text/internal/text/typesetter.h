#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/report.h"
#include "matc/text/font.h"
#include "text/face.h"

namespace matc::text {

/// In units, from the top left, y down.
struct Layout {
    struct Line {
        /// The pen at its left end, on the baseline.
        glm::vec2 start{0};
        float width = 0;
        /// Its glyphs follow those of the line before, up to here.
        std::size_t end = 0;
    };
    /// Their advances and offsets are in ems.
    std::vector<ShapedGlyph> glyphs;
    std::vector<Line> lines;
    glm::vec2 size{0};
    float em = 0;
};

/// Chooses and places the glyphs of a text. It knows nothing of pixels or of OpenGL.
class Typesetter {
public:
    /// The first gives the lines their height. Each character comes from the first that has it.
    explicit Typesetter(std::vector<FacePtr> faces) : faces_(std::move(faces)) {}

    /// Any bytes will do. The result lasts until the next call.
    const Layout& layOut(std::string_view text, const TextStyle& style);

    /// As the last fallback, unless it is there already.
    void addFace(const FacePtr& face) {
        if (std::ranges::find(faces_, face) == faces_.end()) faces_.push_back(face);
    }
    [[nodiscard]] const std::vector<FacePtr>& faces() const { return faces_; }

    /// One for each text that lacks what no earlier one did, for the caller to take.
    Diagnostics warnings;

private:
    struct Item {
        Face* face = nullptr;
        std::uint32_t script = 0;
        std::uint8_t level = 0;
        bool operator==(const Item&) const = default;
    };

    void decode(std::string_view bytes);
    [[nodiscard]] Face* faceFor(char32_t character, Face* previous) const;
    void itemize();
    /// Appends the glyphs of these characters of the paragraph, and returns their width in ems.
    float shape(std::size_t begin, std::size_t end);
    void addLine(float width);
    void addParagraph(float room);
    /// For the cluster at the start of `from`.
    void noteLack(std::u32string_view from);
    void warnOfLack(std::u32string_view characters);

    std::vector<FacePtr> faces_;
    std::u32string lacking_;
    bool sawBadBytes_ = false;
    Layout layout_;

    // Of one paragraph.
    std::u32string characters_;
    std::vector<Item> items_;
    std::vector<std::uint8_t> levels_;
    std::vector<float> advances_;
    std::vector<Run> runs_;
};

/// What loadFont does once it has the faces, which several fonts may share.
[[nodiscard]] Font makeFont(Renderer& renderer, Typesetter typesetter, const FontOptions& options);

}  // namespace matc::text
