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

std::optional<VertexAttribute> readablePositionOf(const MeshDesc& desc) {
    const auto position = std::ranges::find_if(desc.attributes, [](const VertexAttribute& given) {
        return slotOfAttribute(given.name) == AttributeSlot::Position;
    });
    if (position == desc.attributes.end() || position->type != ComponentType::Float ||
        position->components > 3 || desc.primitive > Primitive::TriangleStrip) {
        return std::nullopt;
    }
    return *position;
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
    position_ = readablePositionOf(desc);
    measure();
    uploaded_ = false;
}

bool MeshData::update(std::size_t first, std::span<const std::byte> vertices) {
    const std::size_t stride = layout_.stride;
    const std::size_t count = vertices_.size() / stride;
    if (vertices.size() % stride != 0) {
        throw UsageError{
            fmt::format("{} bytes are no whole number of vertices of {}", vertices.size(), stride)};
    }
    if (first > count || vertices.size() / stride > count - first) {
        throw UsageError{fmt::format("{} vertices from number {} do not fit in a mesh of {}",
                                     vertices.size() / stride, first, count)};
    }
    if (vertices.empty()) return false;
    const std::size_t begin = first * stride;
    std::ranges::copy(vertices, &vertices_[begin]);
    staleBegin_ = staleEnd_ == 0 ? begin : std::min(staleBegin_, begin);
    staleEnd_ = std::max(staleEnd_, begin + vertices.size());
    const std::optional<Box> before = bounds_;
    measure();
    return bounds_ != before;
}

glm::vec3 MeshData::positionOf(std::size_t vertex) const {
    std::array<float, 3> point{};
    std::memcpy(point.data(), &vertices_[vertex * layout_.stride + position_->offset],
                std::min<std::size_t>(position_->components, point.size()) * sizeof(float));
    return {point[0], point[1], point[2]};
}

std::size_t MeshData::vertexAt(std::size_t corner) const {
    const auto read = [&](auto index) -> std::size_t {
        std::memcpy(&index, &indices_[corner * sizeof index], sizeof index);
        return index;
    };
    if (indices_.empty()) return corner;
    return call_.indexSize == sizeof(std::uint16_t) ? read(std::uint16_t{}) : read(std::uint32_t{});
}

void MeshData::measure() {
    bounds_.reset();
    if (!position_ || hasJointIndices_) return;
    Box box;
    for (std::size_t i = 0; i < vertices_.size() / layout_.stride; ++i) box.add(positionOf(i));
    bounds_ = box;
}

void MeshData::forEachTriangle(
    const std::function<void(const std::array<glm::vec3, 3>&)>& visit) const {
    const std::size_t step = call_.primitive == Primitive::Triangles ? 3 : 1;
    for (std::size_t i = 0; position_ && i + 2 < call_.count; i += step) {
        visit({positionOf(vertexAt(i)), positionOf(vertexAt(i + 1)), positionOf(vertexAt(i + 2))});
    }
}

VertexInputs MeshData::inputs(gl::Device& device) {
    if (!std::exchange(uploaded_, true) || !vertexBuffer_) {
        vertexBuffer_.assign(device, vertices_);
        if (!indices_.empty()) indexBuffer_.assign(device, indices_);
    } else if (staleEnd_ - staleBegin_ > vertices_.size() / 2) {
        vertexBuffer_.assign(device, vertices_);
    } else if (staleEnd_ != 0) {
        vertexBuffer_.update(device, staleBegin_,
                             std::span{vertices_}.subspan(staleBegin_, staleEnd_ - staleBegin_));
    }
    staleBegin_ = staleEnd_ = 0;
    return {layout_, vertexBuffer_, indices_.empty() ? nullptr : &indexBuffer_};
}

}  // namespace matc::detail
