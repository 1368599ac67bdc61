#include <algorithm>
#include <limits>

#include "placing/model_data.h"

namespace matc::detail {
namespace {

constexpr std::array kUvSlots{AttributeSlot::TexCoord0, AttributeSlot::TexCoord1,
                              AttributeSlot::TexCoord2, AttributeSlot::TexCoord3,
                              AttributeSlot::TexCoord4, AttributeSlot::TexCoord5,
                              AttributeSlot::TexCoord6, AttributeSlot::TexCoord7};

/// A shader reads four joints, even those of no weight, so all four must be in its palette.
void settleJoints(VertexTable& vertices) {
    const auto joints = vertices.column(AttributeSlot::BlendIndices, glm::vec4(0));
    const auto weights = vertices.column(AttributeSlot::BlendWeights, {1, 0, 0, 0});
    if (!joints) return;
    std::vector<glm::vec4> settledJoints(vertices.count());
    std::vector<glm::vec4> settledWeights(vertices.count());
    for (std::size_t at = 0; at < settledJoints.size(); ++at) {
        settledWeights[at] = weights[at];
        const glm::vec4 given = joints[at];
        for (int i = 0; i < 4; ++i)
            settledJoints[at][i] = settledWeights[at][i] == 0 ? 0 : given[i];
    }
    vertices.set(AttributeSlot::BlendIndices, 4, settledJoints);
    vertices.set(AttributeSlot::BlendWeights, 4, settledWeights);
}

/// False if it has no UVs.
bool turnUvsOver(VertexTable& vertices) {
    const std::size_t stride = vertices.stride();
    bool turned = false;
    for (const AttributeSlot slot : kUvSlots) {
        if (vertices.column(slot).size < 2) continue;
        for (std::size_t v = *vertices.offsetOf(slot) + 1; v < vertices.floats.size(); v += stride)
            vertices.floats[v] = 1 - vertices.floats[v];
        turned = true;
    }
    return turned;
}

/// The attributes that shaders find, by name. The table gains those that are made up.
class LayoutMaker {
public:
    LayoutMaker(VertexTable& vertices, bool asStored) : vertices_(vertices), asStored_(asStored) {}

    std::vector<VertexAttribute> make(std::span<const AttributeAlias> aliases) {
        const auto predefined = infoOf(Dialect::Native).attributes;
        // A constant is a column like any other. It goes in the first slot that is free.
        if (asStored_) {
            const auto free = std::ranges::find_if(
                predefined, [&](const AttributeName& each) { return !vertices_.has(each.slot); });
            if (free != predefined.end()) addConstant(*(absent_ = free->slot), {0, 0, 0, 1});
        }
        for (const AttributeAlias& alias : aliases) {
            if (sourceOf(alias.slot)) continue;
            if (alias.slot == AttributeSlot::Color) addConstant(alias.slot, glm::vec4(1));
            if (alias.slot == AttributeSlot::BlendWeights) addConstant(alias.slot, {1, 0, 0, 0});
            if (alias.slot == AttributeSlot::BlendIndices) addConstant(alias.slot, glm::vec4(0));
        }

        std::size_t offset = 0;
        for (const auto& [slot, size, name] : vertices_.attributes) {
            if (!slot && !name.empty()) add(name, size, offset);
            offset += size;
        }
        for (const auto& [name, slot] : predefined) add(std::string(name), slot);
        for (const auto& [name, slot] : aliases) add(name, slot);
        return std::move(layout_);
    }

private:
    void addConstant(AttributeSlot slot, const glm::vec4& value) {
        vertices_.set(slot, 4, std::vector(vertices_.count(), value));
    }

    [[nodiscard]] std::optional<AttributeSlot> sourceOf(AttributeSlot slot) const {
        if (vertices_.has(slot)) return slot;
        if (asStored_) return absent_;
        if (std::ranges::count(kUvSlots, slot) == 0) return std::nullopt;
        return vertices_.has(kUvSlots[1]) ? kUvSlots[1] : kUvSlots[0];
    }

    void add(std::string name, AttributeSlot slot) {
        if (const auto source = sourceOf(slot))
            add(std::move(name), vertices_.column(*source).size, *vertices_.offsetOf(*source));
    }

    void add(std::string name, std::size_t size, std::size_t offset) {
        if (std::ranges::count(layout_, name, &VertexAttribute::name) > 0) return;
        layout_.push_back({std::move(name), static_cast<int>(std::min<std::size_t>(size, 4)),
                           offset * sizeof(float)});
    }

    VertexTable& vertices_;
    bool asStored_;
    std::optional<AttributeSlot> absent_;
    std::vector<VertexAttribute> layout_;
};

}  // namespace

Checked<PartMeshes> makePartMeshes(Renderer& renderer, const PartGeometry& geometry,
                                   const MeshRecipe& recipe) {
    std::vector<std::uint32_t> indices = geometry.indices;
    VertexTable vertices = usedVertices(*geometry.vertices, indices);
    settleJoints(vertices);
    if (!recipe.asStored) {
        if (!vertices.has(kUvSlots[0]))
            vertices.set(kUvSlots[0], 2, std::vector(vertices.count(), glm::vec4(0)));
        const bool hasFaces = geometry.primitive == Primitive::Triangles;
        completeFrames(vertices, std::span(indices).first(hasFaces ? indices.size() : 0));
    }
    MeshDesc desc{.attributes = LayoutMaker(vertices, recipe.asStored).make(recipe.aliases),
                  .stride = vertices.stride() * sizeof(float),
                  .vertices = std::as_bytes(std::span(vertices.floats)),
                  .primitive = geometry.primitive};
    std::vector<std::uint16_t> narrow;
    if (vertices.count() < std::numeric_limits<std::uint16_t>::max()) {
        narrow.resize(indices.size());
        std::ranges::transform(indices, narrow.begin(), [](std::uint32_t index) {
            return static_cast<std::uint16_t>(index);
        });
        desc.indices16 = narrow;
    } else {
        desc.indices32 = indices;
    }

    if (recipe.startsAtTop == true) turnUvsOver(vertices);
    Checked<Mesh> first = renderer.makeMesh(desc);
    if (!first) return {std::nullopt, std::move(first).diagnostics()};
    if (recipe.startsAtTop || !turnUvsOver(vertices))
        return PartMeshes{first.value(), first.value()};
    return PartMeshes{first.value(), renderer.makeMesh(desc).value()};
}

}  // namespace matc::detail
