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
    const std::size_t known = triangles.indices.size();
    triangles.indices.resize(glyphs * kQuadIndices.size());
    for (std::size_t at = known; at < triangles.indices.size(); ++at) {
        triangles.indices[at] =
            static_cast<std::uint32_t>(at / kQuadIndices.size() * kQuadVertices) +
            kQuadIndices[at % kQuadIndices.size()];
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
    for (const auto& [place, texels] : quads.glyphs) {
        const glm::vec3 low{place.x, quads.size.y - place.y - place.height, 0};
        const glm::vec3 high{place.x + place.width, quads.size.y - place.y, 0};
        const glm::vec4 uv =
            glm::vec4{texels.x, texels.y, texels.x + texels.width, texels.y + texels.height} /
            glm::vec4{page, page};
        *out++ = {low, {uv.x, uv.w}};
        *out++ = {{high.x, low.y, 0}, {uv.z, uv.w}};
        *out++ = {{low.x, high.y, 0}, {uv.x, uv.y}};
        *out++ = {high, {uv.z, uv.y}};
        bounds.add(Box{low, high});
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
