#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <glm/common.hpp>
#include <glm/mat4x4.hpp>
#include <limits>
#include <optional>
#include <vector>

#include "resources/owned.h"
#include "resources/vertex_bindings.h"

namespace matc::detail {

/// Empty until a point is added.
struct Box {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(const glm::vec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
               std::min(low.z, other.low.z)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
                std::max(high.z, other.high.z)};
    }
    bool operator==(const Box&) const = default;
};

/// Geometry in buffers of its own. It keeps its bytes for a new context.
struct MeshData : Owned {
public:
    /// `desc` has passed checkMesh().
    void assign(const MeshDesc& desc);
    /// Whole vertices within those that it has, or a UsageError. Returns whether its bounds
    /// changed.
    bool update(std::size_t first, std::span<const std::byte> vertices);

    /// Uploads it if need be.
    [[nodiscard]] VertexInputs inputs(gl::Device& device);
    [[nodiscard]] const gl::DrawCall& drawCall() const { return call_; }
    /// Of all that it can cover; unknown unless it is triangles whose positions are up to three
    /// floats, and that no joint moves.
    [[nodiscard]] const std::optional<Box>& bounds() const { return bounds_; }
    /// The corners of each triangle, where `joints` put them; lines and points give their vertices
    /// as triangles of no size.
    void forEachTriangle(std::span<const glm::mat4> joints,
                         const std::function<void(const std::array<glm::vec3, 3>&)>& visit) const;
    [[nodiscard]] bool hasJointIndices() const { return hasJointIndices_; }

    VertexBindings bindings;

private:
    /// Null if it has none.
    [[nodiscard]] const VertexAttribute* attributeIn(AttributeSlot slot) const;
    /// Components that it lacks are 0.
    [[nodiscard]] glm::vec4 read(const VertexAttribute& attribute, std::size_t vertex) const;
    [[nodiscard]] std::size_t vertexAt(std::size_t corner) const;
    /// Of whole vertices in this layout. Nothing where it would not hold what they draw.
    [[nodiscard]] std::optional<Box> boxAround(std::span<const std::byte> vertices) const;
    /// Those that it will have with these vertices from byte `begin` on. Nothing if all should be
    /// measured.
    [[nodiscard]] std::optional<Box> boundsFromPart(std::size_t begin,
                                                    std::span<const std::byte> vertices) const;

    VertexLayout layout_;
    std::vector<std::byte> vertices_;
    std::vector<std::byte> indices_;
    gl::Buffer vertexBuffer_;
    gl::Buffer indexBuffer_{gl::BufferRole::Indices};
    gl::DrawCall call_;
    std::optional<Box> bounds_;
    /// The bytes of `vertices_` that the buffer has yet to follow.
    std::size_t staleBegin_ = 0;
    std::size_t staleEnd_ = 0;
    bool hasJointIndices_ = false;
    bool uploaded_ = false;
};

/// The error that would make drawing it read outside its buffers, if there is one.
[[nodiscard]] std::optional<Diagnostic> checkMesh(const MeshDesc& desc);

}  // namespace matc::detail
