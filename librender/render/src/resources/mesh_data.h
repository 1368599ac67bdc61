#pragma once

#include <algorithm>
#include <glm/common.hpp>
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
};

/// Geometry in buffers of its own. It keeps its bytes for a new context.
struct MeshData : Owned {
public:
    /// `desc` has passed checkMesh().
    void assign(const MeshDesc& desc);

    /// Uploads it if need be.
    [[nodiscard]] VertexInputs inputs(gl::Device& device);
    [[nodiscard]] const gl::DrawCall& drawCall() const { return call_; }
    /// Of all that it can cover; unknown unless it is triangles whose positions are up to three
    /// floats, and that no joint moves.
    [[nodiscard]] const std::optional<Box>& bounds() const { return bounds_; }
    [[nodiscard]] bool hasJointIndices() const { return hasJointIndices_; }

    VertexBindings bindings;

private:
    VertexLayout layout_;
    std::vector<std::byte> vertices_;
    std::vector<std::byte> indices_;
    gl::Buffer vertexBuffer_;
    gl::Buffer indexBuffer_{gl::BufferRole::Indices};
    gl::DrawCall call_;
    std::optional<Box> bounds_;
    bool hasJointIndices_ = false;
    bool uploaded_ = false;
};

/// The error that would make drawing it read outside its buffers, if there is one.
[[nodiscard]] std::optional<Diagnostic> checkMesh(const MeshDesc& desc);

}  // namespace matc::detail
