#pragma once

#include <vector>

#include "text/face.h"

namespace matc::text {

/// Takes the closed outlines of a glyph, in pixels from its pen, y down, and gives its distances.
/// FreeType's own have only 8 bits, which ripple when enlarged, and show where outlines overlap.
class FieldMaker {
public:
    void moveTo(glm::vec2 point) { pen_ = point; }
    void lineTo(glm::vec2 point);
    void curveTo(glm::vec2 first, glm::vec2 second, glm::vec2 point);
    void curveTo(glm::vec2 control, glm::vec2 point);

    /// Alpha is 128 on the edge, and 128 more for every kFieldReach inside it. The colours are the
    /// same for kFineFieldReach.
    [[nodiscard]] GlyphImage finish() const;

private:
    struct Piece {
        glm::vec2 from;
        glm::vec2 to;
    };

    std::vector<Piece> pieces_;
    glm::vec2 pen_{0};
};

}  // namespace matc::text
