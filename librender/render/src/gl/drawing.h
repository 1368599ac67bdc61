#pragma once

#include <cstddef>
#include <cstdint>

#include "gl/buffer.h"

namespace matc::gl {

struct AttributePointer {
    int location = 0;
    int components = 4;
    ComponentType type = ComponentType::Float;
    bool normalized = false;
    bool integer = false;  ///< The shader declares integers.
    std::size_t stride = 0;
    std::size_t offset = 0;
    std::uint32_t divisor = 0;
};

// These three change the vertex array that is bound.
void pointAttribute(Device& device, const Buffer& buffer, const AttributePointer& pointer);
/// For one that was pointed before, and keeps its divisor.
void moveAttribute(Device& device, const Buffer& buffer, const AttributePointer& pointer);
void bindIndices(Device& device, const Buffer& buffer);

/// Every key of `state` is set. It also turns off whatever else could change a picture.
void applyRenderState(Device& device, const RenderState& state, const glm::vec4& blendColor);

struct DrawCall {
    Primitive primitive = Primitive::Triangles;
    std::size_t indexSize = 4;  ///< In bytes; 0 draws vertices in order.
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t baseVertex = 0;  ///< Added to each index.
    std::size_t instances = 1;
    bool edgesOnly = false;  ///< Of triangles. It is slow on OpenGL ES.
};

/// A base vertex needs Limits::baseVertex. VertexBindings::draw does without.
void draw(Device& device, const DrawCall& call);

}  // namespace matc::gl
