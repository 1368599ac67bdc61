#include "content/geometry.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>
#include <unordered_map>

namespace matc {
namespace {

constexpr std::uint32_t kMaxAttributeSize = 16;
constexpr std::size_t kMaxAttributes = 24;

/// Zero for a vector that has no direction.
glm::vec3 unit(const glm::vec3& vector) {
    const float length = glm::length(vector);
    return std::isnormal(length) ? vector / length : glm::vec3(0);
}

bool isZero(const glm::vec3& vector) { return vector == glm::vec3(0); }

struct SurfaceFrame {
    glm::vec3 normal{};
    glm::vec3 tangent{};
    glm::vec3 binormal{};
};

/// For each vertex, the sum over its triangles of their normals and the directions of u and v.
std::vector<SurfaceFrame> framesOfTriangles(const VertexTable& vertices,
                                            std::span<const std::uint32_t> triangles) {
    const auto positions = vertices.column(AttributeSlot::Position);
    const auto uvs = vertices.column(AttributeSlot::TexCoord0);
    std::vector<SurfaceFrame> frames(vertices.count());
    for (std::size_t at = 0; at + 2 < triangles.size(); at += 3) {
        const auto corners = triangles.subspan(at, 3);
        const glm::vec3 edge1 = positions[corners[1]] - positions[corners[0]];
        const glm::vec3 edge2 = positions[corners[2]] - positions[corners[0]];
        const glm::vec2 uv1 = uvs[corners[1]] - uvs[corners[0]];
        const glm::vec2 uv2 = uvs[corners[2]] - uvs[corners[0]];
        const float side = uv1.x * uv2.y < uv2.x * uv1.y ? -1.0F : 1.0F;
        const SurfaceFrame face{glm::cross(edge1, edge2),
                                unit(side * (edge1 * uv2.y - edge2 * uv1.y)),
                                unit(side * (edge2 * uv1.x - edge1 * uv2.x))};
        for (const std::uint32_t corner : corners) {
            frames[corner].normal += face.normal;
            frames[corner].tangent += face.tangent;
            frames[corner].binormal += face.binormal;
        }
    }
    return frames;
}

/// `side` is the sign that the file gives the binormal, or 0.
void completeFrame(SurfaceFrame& frame, float& side, const SurfaceFrame& computed) {
    if (isZero(frame.normal)) frame.normal = unit(computed.normal);
    if (isZero(frame.normal)) frame.normal = {0, 1, 0};
    const glm::vec3 anyAxis =
        std::abs(frame.normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1);
    for (const glm::vec3& along : {computed.tangent, anyAxis}) {
        const glm::vec3 inPlane = along - frame.normal * glm::dot(frame.normal, along);
        if (isZero(frame.tangent)) frame.tangent = unit(inPlane);
    }
    const glm::vec3 across = glm::cross(frame.normal, frame.tangent);
    if (side == 0)
        side = glm::dot(across, isZero(frame.binormal) ? computed.binormal : frame.binormal);
    side = side < 0 ? -1 : 1;
    if (isZero(frame.binormal)) frame.binormal = across * side;
}

}  // namespace

glm::vec4 VertexTable::Column::operator[](std::size_t vertex) const {
    glm::vec4 value = absent;
    for (std::size_t at = 0; at < std::min<std::size_t>(size, 4); ++at)
        value[static_cast<int>(at)] = floats[vertex * stride + at];
    return value;
}

std::size_t VertexTable::stride() const {
    std::size_t sum = 0;
    for (const Attribute& attribute : attributes) sum += attribute.size;
    return sum;
}

std::size_t VertexTable::count() const { return stride() == 0 ? 0 : floats.size() / stride(); }

std::optional<std::size_t> VertexTable::offsetOf(AttributeSlot slot) const {
    std::size_t offset = 0;
    for (const Attribute& attribute : attributes) {
        if (attribute.slot == slot) return offset;
        offset += attribute.size;
    }
    return std::nullopt;
}

VertexTable::Column VertexTable::column(AttributeSlot slot, const glm::vec4& absent) const {
    const auto offset = offsetOf(slot);
    if (!offset || count() == 0) return {.absent = absent};
    return {std::span(floats).subspan(*offset), stride(),
            std::ranges::find(attributes, slot, &Attribute::slot)->size, absent};
}

void VertexTable::erase(AttributeSlot slot) {
    const auto offset = offsetOf(slot);
    if (!offset) return;
    const auto attribute = std::ranges::find(attributes, slot, &Attribute::slot);
    const std::size_t width = stride();
    std::size_t kept = 0;
    for (std::size_t start = 0; start + width <= floats.size(); start += width) {
        for (std::size_t at = 0; at < width; ++at) {
            if (at < *offset || at >= *offset + attribute->size)
                floats[kept++] = floats[start + at];
        }
    }
    floats.resize(kept);
    attributes.erase(attribute);
}

void VertexTable::set(AttributeSlot slot, std::uint32_t size, std::span<const glm::vec4> values) {
    erase(slot);
    const std::size_t width = stride();
    std::vector<float> wider(values.size() * (width + size));
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
        float* out = std::copy_n(floats.data() + vertex * width, width,
                                 wider.data() + vertex * (width + size));
        for (std::uint32_t at = 0; at < size; ++at) out[at] = values[vertex][static_cast<int>(at)];
    }
    floats = std::move(wider);
    attributes.push_back({slot, size});
}

std::vector<std::uint32_t> everyVertex(const VertexTable& vertices) {
    std::vector<std::uint32_t> indices(vertices.count());
    std::iota(indices.begin(), indices.end(), 0U);
    return indices;
}

VertexTable usedVertices(const VertexTable& all, std::vector<std::uint32_t>& indices) {
    const std::size_t stride = all.stride();
    VertexTable used{all.attributes};
    std::unordered_map<std::uint32_t, std::uint32_t> copies;
    copies.reserve(std::min(indices.size(), all.count()));
    for (std::uint32_t& index : indices) {
        const auto [copy, isNew] =
            copies.try_emplace(index, static_cast<std::uint32_t>(copies.size()));
        if (isNew) {
            const float* first = &all.floats[index * stride];
            used.floats.insert(used.floats.end(), first, first + stride);
        }
        index = copy->second;
    }
    return used;
}

void completeFrames(VertexTable& vertices, std::span<const std::uint32_t> triangles) {
    const std::vector<SurfaceFrame> computed = framesOfTriangles(vertices, triangles);
    const auto normal = vertices.column(AttributeSlot::Normal);
    const auto tangent = vertices.column(AttributeSlot::Tangent, glm::vec4(0));
    const auto binormal = vertices.column(AttributeSlot::Binormal);
    const std::uint32_t tangentSize = tangent.size == 4 ? 4 : 3;
    std::vector<glm::vec4> normals(computed.size());
    std::vector<glm::vec4> tangents(computed.size());
    std::vector<glm::vec4> binormals(computed.size());
    for (std::size_t at = 0; at < computed.size(); ++at) {
        SurfaceFrame frame{unit(normal[at]), unit(tangent[at]), unit(binormal[at])};
        float side = tangent[at].w;
        completeFrame(frame, side, computed[at]);
        normals[at] = {frame.normal, 0};
        tangents[at] = {frame.tangent, side};
        binormals[at] = {frame.binormal, 0};
    }
    vertices.set(AttributeSlot::Normal, 3, normals);
    vertices.set(AttributeSlot::Tangent, tangentSize, tangents);
    vertices.set(AttributeSlot::Binormal, 3, binormals);
}

std::optional<std::string> faultOfGeometry(const PartGeometry& geometry) {
    const VertexTable& vertices = *geometry.vertices;
    if (vertices.attributes.size() > kMaxAttributes)
        return fmt::format("a mesh has more than {} vertex attributes", kMaxAttributes);
    for (const auto& attribute : vertices.attributes) {
        if (attribute.size == 0 || attribute.size > kMaxAttributeSize)
            return fmt::format("a vertex attribute has {} components", attribute.size);
    }
    if (!vertices.has(AttributeSlot::Position)) return "a mesh has no positions";
    if (geometry.indices.empty()) return "it holds no triangles";
    if (geometry.primitive == Primitive::Triangles && geometry.indices.size() % 3 != 0)
        return fmt::format("{} corners make no whole triangles", geometry.indices.size());

    const std::size_t count = vertices.count();
    const auto positions = vertices.column(AttributeSlot::Position);
    for (const std::uint32_t index : geometry.indices) {
        if (index >= count)
            return fmt::format("a triangle uses vertex {} of a mesh with {}", index, count);
        if (!std::isfinite(glm::length(positions[index]))) return "a vertex has no finite position";
    }
    return std::nullopt;
}

PartGeometry Shape::geometry() const {
    using enum AttributeSlot;
    auto table = std::make_shared<VertexTable>();
    table->attributes = {{Position, 3}, {Normal, 3},    {Tangent, 3},  {Binormal, 3},
                         {Color, 4},    {TexCoord0, 2}, {TexCoord1, 2}};
    static_assert(sizeof(ModelVertex) == 20 * sizeof(float));
    table->floats.resize(vertices.size() * table->stride());
    std::ranges::copy(std::as_bytes(std::span(vertices)),
                      std::as_writable_bytes(std::span(table->floats)).begin());
    return {std::move(table), indices};
}

}  // namespace matc
