#include "matc/render/draw_node.h"

#include <array>

#include "scene/node_access.h"

namespace matc {
namespace detail {
namespace {

/// Calls `edit(mesh, smooth)`, and tells the scene what follows from it.
template <class Edit>
void editShapes(const DrawNode& handle, Edit edit) {
    const NodeRef node = refer(handle);
    node.scene.requireIdle();
    Extras& extras = node.extras();
    const std::vector<ShapeVertex>& vertices = extras.shapes.vertices;
    const std::size_t before = vertices.size();
    edit(extras.shapes, extras.smooth);

    Box bounds = vertices.empty() ? Box{} : extras.bounds;
    for (std::size_t i = before; i < vertices.size(); ++i) bounds.add({vertices[i].position, 0});
    extras.bounds = bounds;
    ++extras.shapeRevision;
    node.touch(kRestyled);
}

}  // namespace
}  // namespace detail

void DrawNode::drawDot(glm::vec2 center, float radius, const glm::vec4& color) const {
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        addDot(mesh, center, radius, {color, smooth});
    });
}

void DrawNode::drawSegment(glm::vec2 from, glm::vec2 to, float radius,
                           const glm::vec4& color) const {
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        addSegment(mesh, from, to, radius, {color, smooth});
    });
}

void DrawNode::drawPolyline(std::span<const glm::vec2> points, float radius, const glm::vec4& color,
                            bool closed) const {
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        (closed ? addBorder : addPolyline)(mesh, points, radius, {color, smooth});
    });
}

void DrawNode::drawBezier(std::span<const glm::vec2> points, float radius,
                          const glm::vec4& color) const {
    if (points.size() != 3 && points.size() != 4) {
        throw UsageError{"a Bezier curve has three or four points"};
    }
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        traceBezier(mesh.curve, points);
        addPolyline(mesh, mesh.curve, radius, {color, smooth});
    });
}

void DrawNode::drawRect(const Rect& rect, const ShapeStyle& style) const {
    const glm::vec2 low{rect.x, rect.y};
    const glm::vec2 high = low + glm::vec2{rect.width, rect.height};
    drawPolygon(std::array{low, glm::vec2{high.x, low.y}, high, glm::vec2{low.x, high.y}}, style);
}

void DrawNode::drawCircle(glm::vec2 center, float radius, const ShapeStyle& style) const {
    if (style.fill.a > 0) drawDot(center, radius, style.fill);
    if (style.borderWidth <= 0) return;
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        traceCircle(mesh.curve, center, radius);
        addBorder(mesh, mesh.curve, style.borderWidth, {style.borderColor, smooth});
    });
}

void DrawNode::drawPolygon(std::span<const glm::vec2> points, const ShapeStyle& style) const {
    detail::editShapes(*this, [&](ShapeMesh& mesh, bool smooth) {
        if (style.fill.a > 0) addFill(mesh, points, {style.fill, smooth});
        if (style.borderWidth > 0)
            addBorder(mesh, points, style.borderWidth, {style.borderColor, smooth});
    });
}

void DrawNode::clear() const {
    detail::editShapes(*this, [](ShapeMesh& mesh, bool /*smooth*/) {
        mesh.vertices.clear();
        mesh.indices.clear();
    });
}

void DrawNode::setSmooth(bool smooth) const { detail::refer(*this).extras().smooth = smooth; }

void DrawNode::setBlend(BlendFunc blend) const {
    detail::refer(*this).setStyle(&detail::Style::blend, std::optional{blend});
}

}  // namespace matc
