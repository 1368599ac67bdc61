#pragma once

#include <span>

#include "matc/render/node.h"

namespace matc {

/// How a closed shape is painted. Colours are straight RGBA from 0 to 1.
struct ShapeStyle {
    glm::vec4 fill{1};
    /// A mitred border over the fill, reaching this far to each side of the outline.
    float borderWidth = 0;
    glm::vec4 borderColor{1};
};

/// Shapes in node space, kept until clear() and drawn in the order given. They are multiplied by
/// the node's colour and opacity. A line's `radius` is half its width.
class DrawNode : public Drawable {
public:
    void drawDot(glm::vec2 center, float radius, const glm::vec4& color) const;
    /// With round ends.
    void drawSegment(glm::vec2 from, glm::vec2 to, float radius, const glm::vec4& color) const;
    void drawPolyline(std::span<const glm::vec2> points, float radius, const glm::vec4& color,
                      bool closed = false) const;
    /// Three points for a quadratic curve, four for a cubic one.
    void drawBezier(std::span<const glm::vec2> points, float radius, const glm::vec4& color) const;
    void drawRect(const Rect& rect, const ShapeStyle& style) const;
    void drawCircle(glm::vec2 center, float radius, const ShapeStyle& style) const;
    /// Convex or concave, in either winding; its edges must not cross.
    void drawPolygon(std::span<const glm::vec2> points, const ShapeStyle& style) const;
    void clear() const;

    /// Whether the edges of shapes drawn from now on fade out over a pixel. They do not at first.
    void setSmooth(bool smooth) const;
    [[nodiscard]] bool smooth() const;
    /// kBlendPremultiplied at first.
    void setBlend(BlendFunc blend) const;
    [[nodiscard]] BlendFunc blend() const;
};

}  // namespace matc
