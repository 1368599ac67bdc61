// glTF 2.0, with the lights of KHR_lights_punctual. Morph targets are not read.
#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <map>

#include "models/gltf_data.h"

namespace matc {
namespace {

/// `_HEAT` is `a_heat` to a shader, and `COLOR_1` is `a_color_1`.
VertexTable::Attribute gltfAttribute(const std::string& name, std::size_t size) {
    using enum AttributeSlot;
    constexpr auto kNames = std::to_array<AttributeName>({{"POSITION", Position},
                                                          {"NORMAL", Normal},
                                                          {"TANGENT", Tangent},
                                                          {"COLOR_0", Color},
                                                          {"JOINTS_0", BlendIndices},
                                                          {"WEIGHTS_0", BlendWeights},
                                                          {"TEXCOORD_0", TexCoord0},
                                                          {"TEXCOORD_1", TexCoord1},
                                                          {"TEXCOORD_2", TexCoord2},
                                                          {"TEXCOORD_3", TexCoord3},
                                                          {"TEXCOORD_4", TexCoord4},
                                                          {"TEXCOORD_5", TexCoord5},
                                                          {"TEXCOORD_6", TexCoord6},
                                                          {"TEXCOORD_7", TexCoord7}});
    const auto width = static_cast<std::uint32_t>(size);
    const auto known = std::ranges::find(kNames, name, &AttributeName::name);
    if (known != kNames.end()) return {known->slot, width};
    return {std::nullopt, width, (name.starts_with('_') ? "a" : "a_") + toLower(name)};
}

/// In glTF v = 0 is the top of the picture, and a vertex may have more weights than shaders read.
void adaptGltfColumn(const std::string& name, AccessorData& column) {
    if (name.starts_with("TEXCOORD") && column.width == 2) {
        for (std::size_t v = 1; v < column.numbers.size(); v += 2)
            column.numbers[v] = 1 - column.numbers[v];
    }
    if (name != "WEIGHTS_0" || column.width != 4) return;
    for (std::size_t vertex = 0; vertex < column.count(); ++vertex) {
        const float sum = glm::dot(column.vector(vertex), glm::vec4(1));
        for (int at = 0; at < 4 && sum > 0; ++at) column.numbers[vertex * 4 + at] /= sum;
    }
}

Transform transformOfGltf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return Transform::of(glm::make_mat4(node.matrix.data()));
    Transform transform;
    if (node.translation.size() == 3)
        transform.translation = glm::make_vec3(node.translation.data());
    if (const auto& q = node.rotation; q.size() == 4)
        transform.rotation = glm::normalize(glm::dquat(q[3], q[0], q[1], q[2]));
    if (node.scale.size() == 3) transform.scale = glm::make_vec3(node.scale.data());
    return transform;
}

CameraDesc cameraOfGltf(const tinygltf::Camera& camera) {
    if (camera.type == "orthographic") {
        const auto& box = camera.orthographic;
        return {.orthographic = true,
                .size = 2.0 * glm::dvec2(box.xmag, box.ymag),
                .nearPlane = static_cast<float>(box.znear),
                .farPlane = static_cast<float>(box.zfar)};
    }
    const auto& lens = camera.perspective;
    return {.fieldOfView = static_cast<float>(glm::degrees(lens.yfov)),
            .aspect = static_cast<float>(lens.aspectRatio),
            .nearPlane = static_cast<float>(lens.znear),
            .farPlane = lens.zfar > 0 ? static_cast<float>(lens.zfar)
                                      : std::numeric_limits<float>::infinity()};
}

Light lightOfGltf(const tinygltf::Light& given) {
    // Lux and candela run into the thousands, where a material expects a light of about 1.
    Light light{.intensity = static_cast<float>(std::clamp(given.intensity, 0.0, 1.0)),
                .innerAngle = static_cast<float>(glm::degrees(given.spot.innerConeAngle)),
                .outerAngle = static_cast<float>(glm::degrees(given.spot.outerConeAngle))};
    if (given.type == "point") light.kind = LightKind::Point;
    if (given.type == "spot") light.kind = LightKind::Spot;
    if (given.color.size() == 3) light.color = glm::make_vec3(given.color.data());
    if (given.range > 0) light.range = static_cast<float>(given.range);
    return light;
}

std::size_t bytesOfGltf(const ModelFile& file, const tinygltf::Model& model) {
    std::size_t bytes = file.bytes.size();
    for (const tinygltf::Buffer& buffer : model.buffers) bytes += buffer.data.size();
    return bytes;
}

class GltfReader {
public:
    explicit GltfReader(const ModelFile& file)
        : model_(parseGltf(file)), builder_(bytesOfGltf(file, model_)) {}

    ModelBuilder read() && {
        readGltfMaterials(model_, builder_);
        findParents();
        for (const int root : roots()) readNode(root, std::nullopt, false);
        if (model_.nodes.empty()) {
            for (const tinygltf::Mesh& mesh : model_.meshes)
                addParts(builder_.addNode({.name = mesh.name}, std::nullopt), mesh, {}, false);
        }
        findJoints();
        for (const tinygltf::Animation& animation : model_.animations) readAnimation(animation);
        return std::move(builder_);
    }

private:
    void findParents() {
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            for (const int child : model_.nodes[node].children)
                parents_.emplace(child, static_cast<int>(node));
        }
    }

    /// Those of the default scene, or without one, all that are no node's child.
    [[nodiscard]] std::vector<int> roots() const {
        if (!model_.scenes.empty())
            return itemAt(model_.scenes, std::max(model_.defaultScene, 0)).nodes;
        std::vector<int> found;
        for (int node = 0; node < std::ssize(model_.nodes); ++node) {
            if (!parents_.contains(node)) found.push_back(node);
        }
        return found;
    }

    void readNode(int index, ModelIndex parent, bool mirrored) {
        const tinygltf::Node& given = itemAt(model_.nodes, index);
        NodeDesc node{given.name, transformOfGltf(given)};
        const glm::vec3 scale = node.transform.scale;
        mirrored = mirrored != (scale.x * scale.y * scale.z < 0);
        if (given.camera >= 0) node.camera = cameraOfGltf(itemAt(model_.cameras, given.camera));
        const auto lit = given.extensions.find("KHR_lights_punctual");
        if (lit != given.extensions.end() && lit->second.Has("light")) {
            const double light = lit->second.Get("light").GetNumberAsDouble();
            node.light = lightOfGltf(itemAt(
                model_.lights, isIndexBelow(light, INT32_MAX) ? static_cast<int>(light) : -1));
        }
        const std::size_t added = builder_.addNode(std::move(node), parent);
        nodes_.emplace(index, added);
        if (given.camera >= 0 && !builder_.model.activeCamera) builder_.model.activeCamera = added;
        if (given.mesh >= 0) {
            const ModelIndex skin = given.skin >= 0 ? skinOf(given.skin) : ModelIndex();
            addParts(added, itemAt(model_.meshes, given.mesh), skin, mirrored && !skin);
        }
        for (const int child : given.children) readNode(child, added, mirrored);
    }

    /// The triangles of a mirrored node are wound the other way, so that their fronts still show.
    void addParts(std::size_t node, const tinygltf::Mesh& mesh, ModelIndex skin, bool mirrored) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto [entry, isNew] = geometries_.try_emplace({&primitive, mirrored});
            if (isNew) entry->second = builder_.keep(readPrimitive(primitive, mirrored));
            PartDesc part{mesh.name, entry->second};
            if (primitive.material >= 0)
                part.material =
                    &itemAt(model_.materials, primitive.material) - model_.materials.data();
            if (primitive.attributes.contains("JOINTS_0")) part.skin = skin;
            builder_.addPart(node, std::move(part));
        }
    }

    std::shared_ptr<const VertexTable> readVertices(const std::map<std::string, int>& attributes) {
        auto vertices = std::make_shared<VertexTable>();
        std::vector<AccessorData> columns;
        for (const auto& [name, accessor] : attributes) {
            AccessorData& column = columns.emplace_back(readAccessor(model_, accessor, builder_));
            if (column.count() != columns.front().count())
                throw BadModel("the attributes of a mesh differ in length");
            adaptGltfColumn(name, column);
            vertices->attributes.push_back(gltfAttribute(name, column.width));
        }
        for (std::size_t vertex = 0; !columns.empty() && vertex < columns[0].count(); ++vertex) {
            for (const auto& [width, numbers] : columns) {
                for (std::size_t at = 0; at < width; ++at)
                    vertices->floats.push_back(static_cast<float>(numbers[vertex * width + at]));
            }
        }
        return vertices;
    }

    PartGeometry readPrimitive(const tinygltf::Primitive& primitive, bool mirrored) {
        std::shared_ptr<const VertexTable>& vertices = vertices_[primitive.attributes];
        if (!vertices) vertices = readVertices(primitive.attributes);
        PartGeometry part{vertices};
        std::vector<std::uint32_t>& indices = part.indices;
        if (primitive.indices < 0) {
            indices = everyVertex(*vertices);
        } else {
            for (const double index : readAccessor(model_, primitive.indices, builder_).numbers) {
                if (!isIndexBelow(index, UINT32_MAX)) throw BadModel("an index is no whole number");
                indices.push_back(static_cast<std::uint32_t>(index));
            }
        }
        switch (primitive.mode) {
            case TINYGLTF_MODE_POINTS: part.primitive = Primitive::Points; break;
            case TINYGLTF_MODE_LINE: part.primitive = Primitive::Lines; break;
            case TINYGLTF_MODE_LINE_LOOP:
                if (!indices.empty()) indices.push_back(indices.front());
                [[fallthrough]];
            case TINYGLTF_MODE_LINE_STRIP: part.primitive = Primitive::LineStrip; break;
            case TINYGLTF_MODE_TRIANGLE_STRIP: indices = trianglesOfStrip(indices); break;
            case TINYGLTF_MODE_TRIANGLE_FAN: indices = trianglesOfFan(indices); break;
            default: break;
        }
        if (mirrored && part.primitive == Primitive::Triangles) {
            for (std::size_t at = 2; at < indices.size(); at += 3)
                std::swap(indices[at - 1], indices[at]);
        }
        return part;
    }

    std::size_t skinOf(int index) {
        const tinygltf::Skin& given = itemAt(model_.skins, index);
        if (const auto known = skins_.find(index); known != skins_.end()) return known->second;
        SkinDesc skin{.inverseBinds = std::vector(given.joints.size(), glm::mat4(1))};
        if (given.inverseBindMatrices >= 0) {
            const AccessorData data = readAccessor(model_, given.inverseBindMatrices, builder_);
            if (data.width != 16 || data.count() < given.joints.size())
                throw BadModel("a skin lacks the bind pose of a joint");
            for (std::size_t joint = 0; joint < given.joints.size(); ++joint)
                skin.inverseBinds[joint] = glm::make_mat4(&data.numbers[joint * 16]);
        }
        givenSkins_.push_back(&given);
        return skins_[index] = builder_.addSkin(std::move(skin));
    }

    /// Some exporters leave a skeleton out of the scene, which then gains it.
    std::size_t jointOf(int index) {
        if (!nodes_.contains(index)) {
            int top = index;
            for (std::size_t steps = 0; steps < parents_.size() && parents_.contains(top); ++steps)
                top = parents_[top];
            readNode(top, std::nullopt, false);
        }
        if (!nodes_.contains(index)) throw BadModel("a joint is its own ancestor");
        return nodes_[index];
    }

    void findJoints() {
        // Such a skeleton may bring more skins.
        for (std::size_t skin = 0; skin < givenSkins_.size(); ++skin) {
            for (const int index : givenSkins_[skin]->joints) {
                const std::size_t joint = jointOf(index);
                builder_.model.skins[skin].joints.push_back(joint);
                builder_.model.nodes[joint].isJoint = true;
            }
        }
    }

    /// Its times are seconds, and its slopes are for one second.
    ChannelKeys readKeys(const tinygltf::AnimationSampler& sampler) {
        ChannelKeys keys;
        if (sampler.interpolation == "STEP") keys.interpolation = Interpolation::Step;
        if (sampler.interpolation == "CUBICSPLINE") keys.interpolation = Interpolation::Cubic;
        for (const double time : readAccessor(model_, sampler.input, builder_).numbers)
            keys.times.push_back(static_cast<float>(time));
        const AccessorData values = readAccessor(model_, sampler.output, builder_);
        builder_.spend(values.count(), sizeof(glm::vec4));
        keys.values.reserve(values.count());
        for (std::size_t at = 0; at < values.count(); ++at)
            keys.values.push_back(values.vector(at));
        return keys;
    }

    void readAnimation(const tinygltf::Animation& given) {
        constexpr std::array<std::string_view, 3> kPaths{"translation", "rotation", "scale"};
        AnimationDesc animation{given.name};
        if (given.name.empty())
            animation.name = fmt::format("animation {}", &given - model_.animations.data());
        std::vector<ChannelKeys> keys;
        float duration = 0;
        for (const tinygltf::AnimationChannel& channel : given.channels) {
            const auto node = nodes_.find(channel.target_node);
            const auto path = std::ranges::find(kPaths, channel.target_path);
            if (node == nodes_.end() || path == kPaths.end()) continue;
            animation.channels.push_back(
                {node->second, static_cast<Animated>(path - kPaths.begin())});
            keys.push_back(readKeys(itemAt(given.samplers, channel.sampler)));
            for (const float time : keys.back().times) duration = std::max(duration, time);
        }
        for (std::size_t channel = 0; channel < keys.size(); ++channel) {
            ChannelKeys& each = keys[channel];
            for (float& time : each.times) time /= duration > 0 ? duration : 1;
            for (std::size_t at = 0; at < each.values.size(); ++at) {
                if (each.interpolation == Interpolation::Cubic && at % 3 != 1)
                    each.values[at] *= duration;
            }
            animation.channels[channel].keys = builder_.keep(std::move(each));
        }
        animation.duration = duration;
        builder_.addAnimation(std::move(animation));
    }

    tinygltf::Model model_;
    ModelBuilder builder_;
    std::map<int, std::size_t> nodes_;
    std::map<int, int> parents_;
    std::map<int, std::size_t> skins_;
    std::vector<const tinygltf::Skin*> givenSkins_;  ///< Of each skin that is added.
    std::map<std::pair<const tinygltf::Primitive*, bool>, std::shared_ptr<const PartGeometry>>
        geometries_;
    std::map<std::map<std::string, int>, std::shared_ptr<const VertexTable>> vertices_;
};

}  // namespace

ModelBuilder readGltf(const ModelFile& file) { return GltfReader(file).read(); }

}  // namespace matc
