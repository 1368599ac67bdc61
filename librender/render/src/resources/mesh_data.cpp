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

template <class Component>
glm::vec4 readComponents(const std::byte* bytes, const VertexAttribute& attribute) {
    std::array<Component, 4> stored{};
    std::memcpy(stored.data(), bytes,
                std::min<std::size_t>(attribute.components, stored.size()) * sizeof(Component));
    const glm::vec4 value{stored[0], stored[1], stored[2], stored[3]};
    if (!attribute.normalized || attribute.type == ComponentType::Float) return value;
    return glm::max(value / static_cast<float>(std::numeric_limits<Component>::max()), -1.0f);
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
    hasJointIndices_ = attributeIn(AttributeSlot::BlendIndices) != nullptr;
    bounds_ = boxAround(vertices_);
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
    const std::optional<Box> before = bounds_;
    const std::optional<Box> grown = boundsFromPart(begin, vertices);
    std::ranges::copy(vertices, &vertices_[begin]);
    staleBegin_ = staleEnd_ == 0 ? begin : std::min(staleBegin_, begin);
    staleEnd_ = std::max(staleEnd_, begin + vertices.size());
    bounds_ = grown ? grown : boxAround(vertices_);
    return bounds_ != before;
}

std::optional<Box> MeshData::boundsFromPart(std::size_t begin,
                                            std::span<const std::byte> vertices) const {
    // The part is measured twice, and then perhaps the whole.
    constexpr std::size_t kFewestParts = 3;
    if (!bounds_ || kFewestParts * vertices.size() > vertices_.size()) return std::nullopt;
    const Box replaced = *boxAround(std::span{vertices_}.subspan(begin, vertices.size()));
    Box box = *boxAround(vertices);
    // The other vertices matter only if these held a side of the box, and have let it go.
    const auto letGo = [](glm::vec3 side, glm::vec3 old, glm::vec3 now) {
        return glm::any(glm::equal(old, side) && glm::greaterThan(now, side));
    };
    if (letGo(bounds_->low, replaced.low, box.low) ||
        letGo(-bounds_->high, -replaced.high, -box.high))
        return std::nullopt;
    box.add(*bounds_);
    return box;
}

const VertexAttribute* MeshData::attributeIn(AttributeSlot slot) const {
    const auto found = std::ranges::find_if(layout_.attributes, [&](const VertexAttribute& given) {
        return slotOfAttribute(given.name) == slot;
    });
    return found == layout_.attributes.end() ? nullptr : &*found;
}

glm::vec4 MeshData::read(const VertexAttribute& attribute, std::size_t vertex) const {
    const std::byte* bytes = &vertices_[vertex * layout_.stride + attribute.offset];
    switch (attribute.type) {
        case ComponentType::Byte: return readComponents<std::int8_t>(bytes, attribute);
        case ComponentType::UnsignedByte: return readComponents<std::uint8_t>(bytes, attribute);
        case ComponentType::Short: return readComponents<std::int16_t>(bytes, attribute);
        case ComponentType::UnsignedShort: return readComponents<std::uint16_t>(bytes, attribute);
        default: return readComponents<float>(bytes, attribute);
    }
}

std::size_t MeshData::vertexAt(std::size_t corner) const {
    const auto load = [&](auto index) -> std::size_t {
        std::memcpy(&index, &indices_[corner * sizeof index], sizeof index);
        return index;
    };
    if (indices_.empty()) return corner;
    return call_.indexSize == sizeof(std::uint16_t) ? load(std::uint16_t{}) : load(std::uint32_t{});
}

std::optional<Box> MeshData::boxAround(std::span<const std::byte> vertices) const {
    const VertexAttribute* position = attributeIn(AttributeSlot::Position);
    if (position == nullptr || position->type != ComponentType::Float || position->components > 3 ||
        call_.primitive > Primitive::TriangleStrip || hasJointIndices_) {
        return std::nullopt;
    }
    Box box;
    for (std::size_t at = position->offset; at < vertices.size(); at += layout_.stride) {
        // Not by read(), since a large DrawNode is measured in each frame that refills it.
        const auto along = [&](int axis) {
            float number = 0;
            if (axis < position->components)
                std::memcpy(&number, &vertices[at + axis * sizeof number], sizeof number);
            return number;
        };
        box.add({along(0), along(1), along(2)});
    }
    return box;
}

void MeshData::forEachTriangle(
    std::span<const glm::mat4> joints,
    const std::function<void(const std::array<glm::vec3, 3>&)>& visit) const {
    const VertexAttribute* position = attributeIn(AttributeSlot::Position);
    const VertexAttribute* indices = attributeIn(AttributeSlot::BlendIndices);
    const VertexAttribute* weights = attributeIn(AttributeSlot::BlendWeights);
    if (position == nullptr) return;
    const auto placed = [&](std::size_t corner) -> glm::vec3 {
        const std::size_t vertex = vertexAt(corner);
        const glm::vec4 point{glm::vec3{read(*position, vertex)}, 1};
        if (joints.empty() || indices == nullptr || weights == nullptr) return point;
        const glm::vec4 joint = read(*indices, vertex);
        const glm::vec4 weight = read(*weights, vertex);
        glm::vec4 sum{0};
        for (int i = 0; i < 4; ++i) {
            const bool exists = joint[i] >= 0 && joint[i] < static_cast<float>(joints.size());
            sum +=
                weight[i] * (exists ? joints[static_cast<std::size_t>(joint[i])] * point : point);
        }
        return sum;
    };
    const std::size_t step = call_.primitive == Primitive::Triangles ? 3 : 1;
    const std::size_t next = call_.primitive <= Primitive::TriangleStrip ? 1 : 0;
    for (std::size_t i = 0; i + 2 * next < call_.count; i += step)
        visit({placed(i), placed(i + next), placed(i + 2 * next)});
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
