#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "matc/render/types.h"

namespace matc {

namespace detail {
struct MeshData;
}

enum class ComponentType : std::uint8_t { Float, Byte, UnsignedByte, Short, UnsignedShort };

struct VertexAttribute {
    /// As a shader declares it: `a_position`, `a_normal`, `a_texCoord`, or a name of your own.
    /// A predefined name also serves the other dialects' names for the same thing.
    std::string name{};
    int components = 3;
    std::size_t offset = 0;  ///< In bytes, from the start of a vertex.
    ComponentType type = ComponentType::Float;
    bool normalized = false;  ///< Integers reach the shader as 0 to 1, or -1 to 1.
};

enum class Primitive : std::uint8_t { Triangles, TriangleStrip, Lines, LineStrip, Points };

/// Interleaved vertices, which are copied. With no indices, they are drawn in order.
struct MeshDesc {
    std::vector<VertexAttribute> attributes{};
    std::size_t stride = 0;  ///< The bytes of one vertex.
    std::span<const std::byte> vertices{};
    std::span<const std::uint16_t> indices16{};
    std::span<const std::uint32_t> indices32{};
    Primitive primitive = Primitive::Triangles;
};

/// A shared reference to geometry. Empty when made by default.
class Mesh {
public:
    Mesh() = default;

    explicit operator bool() const noexcept { return data_ != nullptr; }
    bool operator==(const Mesh&) const = default;

private:
    friend struct detail::Access;
    std::shared_ptr<detail::MeshData> data_;
};

}  // namespace matc
