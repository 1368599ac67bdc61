#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "animation/player.h"
#include "base/text.h"
#include "placing/model_data.h"

namespace matc::detail {

/// A node of the model is in the scene only if something hangs on it. The others, which are most
/// joints, cost a matrix each.
class InstanceData {
public:
    InstanceData(std::shared_ptr<const ModelData> shared, Scene& scene, const Node& parent)
        : model(std::move(shared)),
          player(model->desc, model->rig),
          matrices(model->desc.nodes.size(), glm::mat4(1)),
          nodes_(model->desc.nodes.size()) {
        const ModelDesc& desc = model->desc;
        parts.reserve(model->parts.size());
        if (isOneStillMesh()) {
            root = nodes_.front() = addPart(scene, parent);
            return;
        }
        root = scene.addNode(parent);
        root.setCascadeColor(true);
        root.setCascadeOpacity(true);
        for (const std::size_t index : desc.walk()) {
            const NodeDesc& node = desc.nodes[index];
            for (const PartDesc& part : node.parts) {
                const bool followsNode = !part.skin || desc.skins[*part.skin].movesWithNode;
                addPart(scene, followsNode ? nodeAt(scene, index) : root);
            }
            if (node.camera) nodeAt(scene, index);
            if (node.light && model->placesLights)
                lights.push_back({node.name, scene.addLight(*node.light, nodeAt(scene, index))});
        }
        showPose();
    }

    /// It joins the scene, with its ancestors, unless it has already.
    Node nodeAt(Scene& scene, std::size_t index) {
        std::vector<std::size_t> absent;
        ModelIndex above = index;
        for (; above && nodes_[*above] == Node(); above = model->desc.nodes[*above].parent)
            absent.push_back(*above);
        Node node = above ? nodes_[*above] : root;
        for (; node && !absent.empty(); absent.pop_back()) {
            node = nodes_[absent.back()] = scene.addNode(node);
            node.setCascadeColor(true);
            node.setCascadeOpacity(true);
            placeNode(absent.back());
            if (model->rig.isAnimated(absent.back())) moving_.push_back(absent.back());
        }
        return node ? node : Node();
    }

    /// To the world. It need not be in the scene.
    [[nodiscard]] glm::mat4 worldOf(std::size_t index) const {
        return nodes_[index] ? nodes_[index].nodeToWorld() : root.nodeToWorld() * matrices[index];
    }

    void wear(std::size_t index, const LoadedMaterial& chosen) const {
        const PartLook& look = model->looks[index];
        const LoadedMaterial& material = chosen ? chosen : look.material;
        const MeshNode& mesh = parts[index].mesh;
        const Dialect dialect = material ? material.dialect() : Dialect::Native;
        mesh.setMesh(model->meshes[index][infoOf(dialect).modelsStartAtTop ? 1 : 0]);
        mesh.setMaterial(material);
        for (const auto& [sampler, texture] : look.maps) {
            if (chosen) {
                mesh.resetUniform(sampler);
            } else {
                mesh.setUniform(sampler, texture);
            }
        }
    }

    void refresh() {
        if (player.update()) showPose();
    }

    [[nodiscard]] std::size_t clipNamed(std::string_view name) const {
        if (const ModelIndex clip = model->desc.findClip(name)) return *clip;
        std::string known;
        for (const ClipDesc& clip : model->desc.clips)
            known += (known.empty() ? "; it has " : ", ") + quote(clip.name);
        throw UsageError(fmt::format("the model has no clip {}{}", quote(name), known));
    }

    std::shared_ptr<const ModelData> model;
    Player player;
    Node root;
    std::vector<ModelPart> parts;
    std::vector<ModelLight> lights;
    std::vector<glm::mat4> matrices;  ///< From each node to the model's space.

private:
    /// Such a model costs one node.
    [[nodiscard]] bool isOneStillMesh() const {
        const std::vector<NodeDesc>& nodes = model->desc.nodes;
        if (nodes.size() != 1 || model->parts.size() != 1 || model->rig.isAnimated(0)) return false;
        const NodeDesc& node = nodes.front();
        return !node.light && !node.parts.front().skin && node.transform.matrix() == glm::mat4(1);
    }

    /// The next one.
    MeshNode addPart(Scene& scene, const Node& parent) {
        const std::size_t index = parts.size();
        const NodeDesc& node = model->desc.nodes[model->parts[index].node];
        const PartDesc& part = node.parts[model->parts[index].part];
        const PartLook& look = model->looks[index];
        const MeshNode mesh = scene.addMesh(
            {.mesh = model->meshes[index].front(), .texture = look.texture, .parent = parent});
        mesh.setNormalMap(look.normalMap);
        parts.push_back(
            {.name = part.name.empty() ? node.name : part.name,
             .node = node.name,
             .material = part.material ? model->desc.materials[*part.material].name : "",
             .mesh = mesh,
             .texture = look.texture});
        wear(index, {});
        if (part.skin) {
            const SkinDesc& skin = model->desc.skins[*part.skin];
            skinned_.push_back({mesh, &skin});
            palette_.resize(std::max(palette_.size(), skin.joints.size()));
        }
        return mesh;
    }

    /// The position is apart, so that a turn which the application gives it is about its origin.
    void placeNode(std::size_t index) const {
        glm::mat4 matrix = matrixOf(player.pose(), index);
        nodes_[index].setPosition3D(matrix[3]);
        matrix[3] = {0, 0, 0, 1};
        nodes_[index].setAdditionalTransform(matrix);
    }

    void showPose() {
        model->rig.accumulate(player.pose(), matrices);
        for (const std::size_t index : moving_) {
            if (nodes_[index]) placeNode(index);
        }
        const SkinDesc* filled = nullptr;
        for (const auto& [mesh, skin] : skinned_) {
            const auto palette = std::span(palette_).first(skin->joints.size());
            if (std::exchange(filled, skin) != skin) fillPalette(*skin, matrices, palette);
            if (mesh) mesh.setJoints(palette);
        }
    }

    struct SkinnedPart {
        MeshNode mesh;
        const SkinDesc* skin;
    };

    std::vector<Node> nodes_;
    std::vector<std::size_t> moving_;
    std::vector<SkinnedPart> skinned_;
    std::vector<glm::mat4> palette_;
};

}  // namespace matc::detail

namespace matc {
namespace {

detail::InstanceData& instanceOf(const ModelInstance& instance) {
    return detail::ContentAccess::dataOf(instance);
}

void requirePartOf(const ModelInstance& instance, std::size_t part) {
    if (part >= instance.parts().size())
        throw UsageError(
            fmt::format("the model has no part {}, of {}", part, instance.parts().size()));
}

void requireFiniteTimes(std::initializer_list<double> numbers) {
    if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
        throw UsageError("a time, a speed or a weight is not a finite number");
}

}  // namespace

ModelInstance Model::addTo(Scene& scene, const Node& parent) const {
    if (!data_) throw UsageError("the Model is empty");
    return detail::ContentAccess::wrap<ModelInstance>(
        std::make_shared<detail::InstanceData>(data_, scene, parent));
}

ModelInstance::operator bool() const noexcept { return data_ && data_->root; }

Node ModelInstance::root() const { return instanceOf(*this).root; }

Node ModelInstance::node(Scene& scene, std::string_view name) const {
    detail::InstanceData& data = instanceOf(*this);
    const ModelIndex index = data.model->desc.findNode(name);
    return index ? data.nodeAt(scene, *index) : Node();
}

std::span<const ModelPart> ModelInstance::parts() const { return instanceOf(*this).parts; }

std::optional<std::size_t> ModelInstance::findPart(std::string_view name) const {
    const std::span<const ModelPart> all = parts();
    for (const auto field : {&ModelPart::name, &ModelPart::node, &ModelPart::material}) {
        const auto found = std::ranges::find(all, name, field);
        if (found != all.end()) return found - all.begin();
    }
    return std::nullopt;
}

void ModelInstance::setMaterial(std::size_t part, const LoadedMaterial& material) const {
    requirePartOf(*this, part);
    instanceOf(*this).wear(part, material);
}

LoadedMaterial ModelInstance::material(std::size_t part) const {
    requirePartOf(*this, part);
    const LoadedMaterial worn = parts()[part].mesh.material();
    return worn == data_->model->looks[part].material ? LoadedMaterial() : worn;
}

std::span<const ModelLight> ModelInstance::lights() const { return instanceOf(*this).lights; }

std::optional<Camera> ModelInstance::camera(float aspect, std::string_view name) const {
    const detail::InstanceData& data = instanceOf(*this);
    const ModelDesc& model = data.model->desc;
    const auto named = std::ranges::find_if(model.nodes, [&](const NodeDesc& node) {
        return node.camera && (name.empty() || node.name == name);
    });
    if (named == model.nodes.end()) return std::nullopt;
    std::size_t index = named - model.nodes.begin();
    if (name.empty() && model.activeCamera && model.nodes[*model.activeCamera].camera)
        index = *model.activeCamera;
    return Camera{.view = glm::inverse(data.worldOf(index)),
                  .projection = model.nodes[index].camera->projection(aspect)};
}

void ModelInstance::play(std::string_view clip, const PlayOptions& options) const {
    requireFiniteTimes({options.speed, options.fade});
    detail::InstanceData& data = instanceOf(*this);
    data.player.play(data.clipNamed(clip), options);
    data.refresh();
}

void ModelInstance::blend(std::string_view clip, float weight, const PlayOptions& options) const {
    requireFiniteTimes({options.speed, options.fade, weight});
    detail::InstanceData& data = instanceOf(*this);
    data.player.blend(data.clipNamed(clip), std::max(weight, 0.0F), options);
    data.refresh();
}

void ModelInstance::stop(double fade) const {
    requireFiniteTimes({fade});
    instanceOf(*this).player.stop(fade);
    data_->refresh();
}

bool ModelInstance::isPlaying(std::string_view clip) const {
    const detail::InstanceData& data = instanceOf(*this);
    return data.player.isPlaying(data.clipNamed(clip));
}

float ModelInstance::weight(std::string_view clip) const {
    const detail::InstanceData& data = instanceOf(*this);
    return data.player.weightOf(data.clipNamed(clip));
}

void ModelInstance::advance(double seconds) const {
    requireFiniteTimes({seconds});
    instanceOf(*this).player.advance(seconds);
    data_->refresh();
}

void ModelInstance::seek(double seconds) const {
    requireFiniteTimes({seconds});
    instanceOf(*this).player.seek(seconds);
    data_->refresh();
}

ModelBounds ModelInstance::bounds() const {
    const detail::InstanceData& data = instanceOf(*this);
    return boundsOf(data.model->desc, data.matrices);
}

}  // namespace matc
