#include "resources/mesh_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/report.h"

namespace matc::detail {
namespace {

/// The least that OpenGL 4.4 promises; earlier versions state no limit.
constexpr std::size_t kLargestStride = 2048;

std::size_t sizeOfComponent(ComponentType type) {
    if (type == ComponentType::Float) return 4;
    return type == ComponentType::Short || type == ComponentType::UnsignedShort ? 2 : 1;
}

std::optional<Box> boundsOfMesh(const MeshDesc& desc) {
    const auto position = std::ranges::find_if(desc.attributes, [](const VertexAttribute& given) {
        return slotOfAttribute(given.name) == AttributeSlot::Position;
    });
    if (position == desc.attributes.end() || position->type != ComponentType::Float ||
        position->components > 3 || desc.primitive > Primitive::TriangleStrip) {
        return std::nullopt;
    }
    Box box;
    for (std::size_t at = position->offset; at < desc.vertices.size(); at += desc.stride) {
        std::array<float, 3> point{};
        for (int axis = 0; axis < 3; ++axis) {
            if (axis >= position->components) break;
            std::memcpy(&point[axis], &desc.vertices[at + axis * sizeof(float)], sizeof(float));
        }
        box.add({point[0], point[1], point[2]});
    }
    return box;
}

std::optional<std::string> faultOfMesh(const MeshDesc& desc) {
    if (desc.stride == 0 || desc.stride > kLargestStride) {
        return fmt::format("the stride is {}, and must be from 1 to {}", desc.stride,
                           kLargestStride);
    }
    if (desc.vertices.empty()) return "there are no vertices";
    if (desc.vertices.size() % desc.stride != 0) {
        return fmt::format("{} bytes are no whole number of vertices of {}", desc.vertices.size(),
                           desc.stride);
    }
    for (const VertexAttribute& attribute : desc.attributes) {
        if (attribute.components < 1 || attribute.components > 4) {
            return fmt::format("`{}` has {} components, and may have 1 to 4", attribute.name,
                               attribute.components);
        }
        const std::size_t size = attribute.components * sizeOfComponent(attribute.type);
        if (attribute.offset > desc.stride || attribute.offset + size > desc.stride) {
            return fmt::format("`{}` ends past the {} bytes of a vertex", attribute.name,
                               desc.stride);
        }
    }
    if (!desc.indices16.empty() && !desc.indices32.empty()) {
        return "it has both 16-bit and 32-bit indices";
    }
    std::size_t largest = 0;
    if (!desc.indices16.empty()) largest = std::ranges::max(desc.indices16);
    if (!desc.indices32.empty()) largest = std::ranges::max(desc.indices32);
    const std::size_t count = desc.vertices.size() / desc.stride;
    if (largest >= count) return fmt::format("index {} is past its {} vertices", largest, count);
    return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> checkMesh(const MeshDesc& desc) {
    const std::optional<std::string> fault = faultOfMesh(desc);
    if (!fault) return std::nullopt;
    return makeDiagnostic(rules::kBadMesh, {}, fmt::format("the mesh cannot be drawn: {}", *fault));
}

void MeshData::assign(const MeshDesc& desc) {
    layout_.attributes = desc.attributes;
    layout_.stride = desc.stride;
    vertices_.assign(desc.vertices.begin(), desc.vertices.end());
    bool narrow = !desc.indices16.empty();
    auto indices = narrow ? std::as_bytes(desc.indices16) : std::as_bytes(desc.indices32);
    std::vector<std::uint32_t> widened;
    // WebGL always takes the largest index for the end of a strip.
    if (narrow && std::ranges::max(desc.indices16) == 0xFFFF) {
        widened.assign(desc.indices16.begin(), desc.indices16.end());
        indices = std::as_bytes(std::span{widened});
        narrow = false;
    }
    indices_.assign(indices.begin(), indices.end());

    call_ = {.primitive = desc.primitive, .indexSize = 0, .count = vertices_.size() / desc.stride};
    if (!indices_.empty()) {
        call_.indexSize = narrow ? sizeof(std::uint16_t) : sizeof(std::uint32_t);
        call_.count = indices_.size() / call_.indexSize;
    }
    hasJointIndices_ = std::ranges::any_of(desc.attributes, [](const VertexAttribute& given) {
        return slotOfAttribute(given.name) == AttributeSlot::BlendIndices;
    });
    bounds_ = hasJointIndices_ ? std::nullopt : boundsOfMesh(desc);
    uploaded_ = false;
}

VertexInputs MeshData::inputs(gl::Device& device) {
    if (!std::exchange(uploaded_, true) || !vertexBuffer_) {
        vertexBuffer_.assign(device, vertices_);
        if (!indices_.empty()) indexBuffer_.assign(device, indices_);
    }
    return {layout_, vertexBuffer_, indices_.empty() ? nullptr : &indexBuffer_};
}

}  // namespace matc::detail
