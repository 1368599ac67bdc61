#include "matc/render/label.h"

#include <tuple>

#include "queue/batch_vertex.h"
#include "render/font_data.h"
#include "scene/node_access.h"

namespace matc {
namespace detail {
namespace {

/// The indices that are there already stay right.
void resizeGlyphs(Triangles& triangles, std::size_t glyphs) {
    triangles.vertices.resize(glyphs * kQuadVertices);
    std::size_t glyph = triangles.indices.size() / kQuadIndices.size();
    triangles.indices.resize(glyphs * kQuadIndices.size());
    for (; glyph < glyphs; ++glyph) {
        const auto first = static_cast<std::uint32_t>(glyph * kQuadVertices);
        std::uint32_t* out = &triangles.indices[glyph * kQuadIndices.size()];
        for (const std::uint32_t corner : kQuadIndices) *out++ = first + corner;
    }
}

void layOutLabel(const NodeRef& node) {
    Extras& extras = node.extras();
    LabelData& label = *extras.label;
    const TextQuads quads =
        Access::data(label.font)->layOut(label.text, label.style, node.scene.options.contentScale);
    const glm::vec2 page = sizeInTexels(quads.page);
    if (node.scene.styleOf(node.slot).texture != quads.page) {
        Style style = node.scene.styleOf(node.slot);
        style.texture = quads.page;
        style.textureSize = page;
        node.scene.restyle(node.slot, style);
        node.appearance().texels = {0, 0, page};
    }

    resizeGlyphs(extras.triangles, quads.glyphs.size());
    Vertex* out = extras.triangles.vertices.data();
    Box bounds{glm::vec3{0}, {quads.size, 0}};
    const glm::vec2 perTexel = 1.0f / page;
    for (const auto& [place, texels] : quads.glyphs) {
        const glm::vec2 low{place.x, quads.size.y - place.y - place.height};
        const glm::vec2 high{place.x + place.width, quads.size.y - place.y};
        const glm::vec2 first = glm::vec2{texels.x, texels.y + texels.height} * perTexel;
        const glm::vec2 last = glm::vec2{texels.x + texels.width, texels.y} * perTexel;
        // Their z and their colour never change.
        const auto put = [&out](float x, float y, float u, float v) {
            out->position.x = x;
            out->position.y = y;
            (out++)->uv = {u, v};
        };
        put(low.x, low.y, first.x, first.y);
        put(high.x, low.y, last.x, first.y);
        put(low.x, high.y, first.x, last.y);
        put(high.x, high.y, last.x, last.y);
        bounds.add(Box{{low, 0}, {high, 0}});
    }
    extras.bounds = bounds;
    label.fittedTop = quads.fitsPixels ? std::optional{quads.size.y} : std::nullopt;
    node.touch(kRestyled);
    node.scene.setContentSize(node.slot, quads.size);
}

const LabelData& dataOfLabel(const Label& label) { return *refer(label).extras().label; }

template <class Member, class Value>
void changeLabel(const Label& label, Member LabelData::* member, const Value& value) {
    const NodeRef node = refer(label);
    Member& stored = *node.extras().label.*member;
    if (stored == value) return;
    node.scene.requireIdle();
    stored = value;
    layOutLabel(node);
}

}  // namespace
}  // namespace detail

using detail::changeLabel;
using detail::LabelData;

void Label::setText(std::string_view text) const { changeLabel(*this, &LabelData::text, text); }

std::string Label::text() const { return detail::dataOfLabel(*this).text; }

void Label::setFont(const Font& font) const {
    std::ignore = detail::requireFont(font, style());
    changeLabel(*this, &LabelData::font, font);
}

Font Label::font() const { return detail::dataOfLabel(*this).font; }

void Label::setStyle(const TextStyle& style) const {
    std::ignore = detail::requireFont(font(), style);
    changeLabel(*this, &LabelData::style, style);
}

TextStyle Label::style() const { return detail::dataOfLabel(*this).style; }

}  // namespace matc
