#include "models/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

namespace matc {
namespace {

constexpr int kMaxNodeDepth = 256;
constexpr std::size_t kMaxModelNodes = 200'000;
/// What a file may grow to in memory: so much, and so many times its size.
constexpr std::size_t kFreeModelBytes = std::size_t{16} << 20;
constexpr std::size_t kModelGrowth = 64;
/// What a scene spends on a node or a part.
constexpr std::size_t kBytesOfPlacing = 512;

template <class Numbers>
void requireFinite(const Numbers& numbers, std::string_view what) {
    const std::span floats(glm::value_ptr(numbers), sizeof numbers / sizeof(float));
    if (!std::ranges::all_of(floats, [](float number) { return std::isfinite(number); }))
        throw BadModel(fmt::format("{} is not a finite number", what));
}

void checkNode(const NodeDesc& node) {
    requireFinite(node.transform.matrix(), "a value in a node's transform");
    if (const auto& light = node.light) {
        requireFinite(glm::vec4(light->color, light->intensity), "a light's colour");
        requireFinite(glm::vec3(light->range, light->innerAngle, light->outerAngle),
                      "a light's reach");
    }
    if (const auto& camera = node.camera) {
        requireFinite(glm::vec4(camera->size, camera->fieldOfView, camera->nearPlane),
                      "a value of a camera");
        if (std::isnan(camera->farPlane)) throw BadModel("a camera's far plane is not a number");
    }
}

void checkJointsOf(const PartGeometry& geometry, std::size_t jointCount) {
    const auto joints = geometry.vertices->column(AttributeSlot::BlendIndices, glm::vec4(0));
    const auto weights = geometry.vertices->column(AttributeSlot::BlendWeights, glm::vec4(0));
    for (const std::uint32_t vertex : geometry.indices) {
        const glm::vec4 weight = weights[vertex];
        const glm::vec4 joint = joints[vertex];
        requireFinite(weight, "a vertex's weight");
        for (int at = 0; at < 4; ++at) {
            const bool exists = joint[at] >= 0 && joint[at] < static_cast<float>(jointCount);
            if (exists || weight[at] == 0) continue;
            throw BadModel(
                fmt::format("a vertex uses joint {} of a skin with {}", joint[at], jointCount));
        }
    }
}

}  // namespace

ModelBuilder::ModelBuilder(std::size_t inputBytes)
    : allowance_(kFreeModelBytes +
                 std::min(inputBytes, 4 * kMaxModelBytes / kModelGrowth) * kModelGrowth) {}

void ModelBuilder::spend(std::size_t count, std::size_t itemSize) {
    if (count > (allowance_ - spent_) / itemSize) {
        throw BadModel(fmt::format("it would take more than {} MB of memory", allowance_ >> 20));
    }
    spent_ += count * itemSize;
}

std::size_t ModelBuilder::addNode(NodeDesc node, ModelIndex parent) {
    spend(kBytesOfPlacing + node.name.size());
    depths_.push_back(parent ? depths_[*parent] + 1 : 0);
    if (depths_.back() > kMaxNodeDepth) {
        throw BadModel(fmt::format("its nodes nest more than {} deep", kMaxNodeDepth));
    }
    if (depths_.size() > kMaxModelNodes) {
        throw BadModel(fmt::format("it has more than {} nodes", kMaxModelNodes));
    }
    return model.addNode(std::move(node), parent);
}

std::shared_ptr<const PartGeometry> ModelBuilder::keep(PartGeometry geometry) {
    if (geometry.primitive == Primitive::Triangles)
        geometry.indices.resize(geometry.indices.size() / 3 * 3);
    if (geometry.indices.empty()) return nullptr;
    if (const auto fault = faultOfGeometry(geometry)) throw BadModel(*fault);
    // Each part gets a copy of the vertices that it uses.
    spend(std::min(geometry.indices.size(), geometry.vertices->count()),
          geometry.vertices->stride() * sizeof(float));
    spend(geometry.indices.size(), sizeof(std::uint32_t));
    return std::make_shared<const PartGeometry>(std::move(geometry));
}

void ModelBuilder::addPart(std::size_t node, PartDesc part) {
    spend(kBytesOfPlacing + part.name.size() + 2 * model.nodes[node].name.size());
    if (!part.geometry) return;
    if (part.material) spend(model.materials[*part.material].name.size());
    corners_ += part.geometry->indices.size();
    if (corners_ > 3 * kMaxModelTriangles) {
        throw BadModel(fmt::format("it has more than {} triangles", kMaxModelTriangles));
    }
    model.nodes[node].parts.push_back(std::move(part));
}

std::size_t ModelBuilder::addSkin(SkinDesc skin) {
    spend(skin.inverseBinds.size(), sizeof(glm::mat4));
    model.skins.push_back(std::move(skin));
    return model.skins.size() - 1;
}

std::shared_ptr<const ChannelKeys> ModelBuilder::keep(ChannelKeys keys) {
    if (keys.times.empty()) return nullptr;
    const std::size_t perKey = keys.interpolation == Interpolation::Cubic ? 3 : 1;
    if (keys.values.size() != keys.times.size() * perKey) {
        throw BadModel(fmt::format("an animation channel has {} values for {} keys",
                                   keys.values.size(), keys.times.size()));
    }
    spend(keys.values.size(), sizeof(glm::vec4));
    for (const glm::vec4& value : keys.values) requireFinite(value, "a value of an animation");
    for (std::size_t key = 0; key < keys.times.size(); ++key) {
        if (!std::isfinite(keys.times[key])) throw BadModel("a key's time is not a finite number");
        if (key > 0) keys.times[key] = std::max(keys.times[key], keys.times[key - 1]);
    }
    return std::make_shared<const ChannelKeys>(std::move(keys));
}

void ModelBuilder::addAnimation(AnimationDesc animation, bool snapsToKeys) {
    std::erase_if(animation.channels, [](const ChannelDesc& channel) { return !channel.keys; });
    if (animation.channels.empty()) return;
    if (!std::isfinite(animation.duration) || animation.duration < 0)
        throw BadModel("an animation has no valid length");
    spend(kBytesOfPlacing + 2 * animation.name.size());
    for (const ChannelDesc& channel : animation.channels)
        spend(channel.keys->values.size() + 4, sizeof(glm::vec4));
    model.clips.push_back({.name = animation.name,
                           .animation = model.animations.size(),
                           .end = animation.duration,
                           .snapsToKeys = snapsToKeys});
    model.animations.push_back(std::move(animation));
}

ModelDesc ModelBuilder::finish() && {
    if (model.nodes.empty()) throw BadModel("it holds no triangles");
    for (const SkinDesc& skin : model.skins) {
        for (const glm::mat4& matrix : skin.inverseBinds) requireFinite(matrix, "a bind pose");
    }
    for (const MaterialDesc& material : model.materials) {
        for (const glm::vec4& values :
             {material.color, glm::vec4(material.emission, material.metallic),
              glm::vec4(material.specular, material.shininess),
              glm::vec4(material.roughness, material.alphaCutoff, 0, 0)}) {
            requireFinite(values, "a value of a material");
        }
    }
    requireFinite(model.ambientColor, "the ambient colour");
    for (NodeDesc& node : model.nodes) {
        checkNode(node);
        for (PartDesc& part : node.parts) {
            if (!part.skin) continue;
            const std::size_t joints = model.skins[*part.skin].joints.size();
            if (joints == 0) part.skin.reset();
            spend(joints, sizeof(glm::mat4));
            if (joints > 0) checkJointsOf(*part.geometry, joints);
        }
    }
    return std::move(model);
}

std::vector<std::uint32_t> trianglesOfStrip(std::span<const std::uint32_t> strip) {
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 2; at < strip.size(); ++at) {
        const std::size_t odd = at % 2;
        triangles.insert(triangles.end(), {strip[at - 2 + odd], strip[at - 1 - odd], strip[at]});
    }
    return triangles;
}

std::vector<std::uint32_t> trianglesOfFan(std::span<const std::uint32_t> fan) {
    std::vector<std::uint32_t> triangles;
    for (std::size_t at = 2; at < fan.size(); ++at) {
        triangles.insert(triangles.end(), {fan[0], fan[at - 1], fan[at]});
    }
    return triangles;
}

}  // namespace matc
