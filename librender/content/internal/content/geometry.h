#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matc/render/mesh.h"
#include "material/dialects.h"

// The vertices of models and of built-in shapes. v = 0 is the bottom of the picture.
namespace matc {

/// Interleaved floats, with the attributes that the file stores and no others.
struct VertexTable {
    struct Attribute {
        std::optional<AttributeSlot> slot;  ///< Nothing for one that has no usual meaning.
        std::uint32_t size = 0;
        std::string name{};  ///< As a shader would declare one without a slot.
    };
    /// One attribute of every vertex. It is false if the table lacks it.
    struct Column {
        std::span<const float> floats{};  ///< From its first value on.
        std::size_t stride = 0;
        std::size_t size = 0;
        glm::vec4 absent{0, 0, 0, 1};  ///< For the components that are not stored.

        explicit operator bool() const { return size > 0; }
        [[nodiscard]] glm::vec4 operator[](std::size_t vertex) const;
    };

    std::vector<Attribute> attributes{};
    std::vector<float> floats{};

    [[nodiscard]] std::size_t stride() const;
    [[nodiscard]] std::size_t count() const;
    /// Of an attribute in each vertex, in floats.
    [[nodiscard]] std::optional<std::size_t> offsetOf(AttributeSlot slot) const;
    [[nodiscard]] bool has(AttributeSlot slot) const { return offsetOf(slot).has_value(); }
    [[nodiscard]] Column column(AttributeSlot slot, const glm::vec4& absent = {0, 0, 0, 1}) const;

    /// Adds an attribute, or replaces the one in that slot. `values` has one to a vertex.
    void set(AttributeSlot slot, std::uint32_t size, std::span<const glm::vec4> values);
    void erase(AttributeSlot slot);
};

/// Triangles are counter-clockwise from outside. Strips and fans of them are read as lists.
struct PartGeometry {
    std::shared_ptr<const VertexTable> vertices{};  ///< Often shared with other parts.
    std::vector<std::uint32_t> indices{};
    Primitive primitive = Primitive::Triangles;
};

/// 0, 1, 2 and so on, for a mesh without indices.
[[nodiscard]] std::vector<std::uint32_t> everyVertex(const VertexTable& vertices);
/// A table of the vertices that a part uses, with `indices` turned to name those.
[[nodiscard]] VertexTable usedVertices(const VertexTable& all, std::vector<std::uint32_t>& indices);
/// Computes the normals, tangents and binormals that are absent or have no direction.
void completeFrames(VertexTable& vertices, std::span<const std::uint32_t> triangles);

/// Why it cannot be drawn, if it cannot.
[[nodiscard]] std::optional<std::string> faultOfGeometry(const PartGeometry& geometry);

struct ModelVertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec3 tangent{};   ///< Towards the picture's right.
    glm::vec3 binormal{};  ///< Towards the picture's top.
    glm::vec4 color{1};
    std::array<glm::vec2, 2> uv{};
};

/// Triangles that are made in code.
struct Shape {
    std::vector<ModelVertex> vertices{};
    std::vector<std::uint32_t> indices{};

    [[nodiscard]] PartGeometry geometry() const;
};

[[nodiscard]] std::span<const std::string_view> shapeNames();

/// A built-in shape about the origin, within the unit sphere and touching it. The plane is
/// horizontal and faces +y. Nothing if there is no shape of that name.
[[nodiscard]] std::optional<Shape> makeShape(std::string_view name);

}  // namespace matc
