#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/ext/matrix_clip_space.hpp>
#include <map>
#include <utility>

#include "content/model.h"

namespace matc {
namespace {

/// Copies the channels whose nodes `counterpart` finds, with their clips. Returns their number.
std::size_t appendAnimations(ModelDesc& into, const ModelDesc& from,
                             const std::function<ModelIndex(std::size_t)>& counterpart) {
    std::size_t kept = 0;
    std::vector<ModelIndex> copies;
    copies.reserve(from.animations.size());
    for (const AnimationDesc& animation : from.animations) {
        AnimationDesc copy{animation.name, animation.duration};
        for (const ChannelDesc& channel : animation.channels) {
            if (const ModelIndex node = counterpart(channel.node))
                copy.channels.emplace_back(channel).node = *node;
        }
        kept += copy.channels.size();
        copies.push_back(copy.channels.empty() ? ModelIndex() : into.animations.size());
        if (copies.back()) into.animations.push_back(std::move(copy));
    }
    for (const ClipDesc& clip : from.clips) {
        if (const ModelIndex copy = copies[clip.animation])
            into.clips.emplace_back(clip).animation = *copy;
    }
    return kept;
}

/// Copies what the nodes of one model refer to into another, each thing once.
class Grafter {
public:
    Grafter(ModelDesc& into, const ModelDesc& from) : into_(into), from_(from) {}

    std::size_t graft(std::size_t node, ModelIndex parent) {
        copyTree(node, parent);
        // The list grows as the trees of joints bring skins of their own.
        for (std::size_t done = 0; done < newSkins_.size();) findJoints(newSkins_[done++]);
        copyAnimations();
        return nodes_.at(node);
    }

private:
    void copyTree(std::size_t top, ModelIndex parent) {
        for (const std::size_t index : from_.walk(top)) {
            if (nodes_.contains(index)) continue;
            NodeDesc node = from_.nodes[index];
            for (PartDesc& part : node.parts) {
                if (part.material) part.material = copyMaterial(*part.material);
                if (part.skin) part.skin = copySkin(*part.skin);
            }
            const ModelIndex above = index == top ? parent : nodes_.at(*node.parent);
            nodes_[index] = into_.addNode(std::move(node), above);
        }
    }

    std::size_t copyMaterial(std::size_t index) {
        const auto [copy, isNew] = materials_.try_emplace(index, into_.materials.size());
        if (isNew) into_.materials.push_back(from_.materials[index]);
        return copy->second;
    }

    std::size_t copySkin(std::size_t index) {
        const auto [copy, isNew] = skins_.try_emplace(index, into_.skins.size());
        if (isNew) {
            into_.skins.push_back(from_.skins[index]);
            newSkins_.push_back(index);
        }
        return copy->second;
    }

    void findJoints(std::size_t skin) {
        const std::vector<std::size_t>& joints = from_.skins[skin].joints;
        for (std::size_t at = 0; at < joints.size(); ++at) {
            if (!nodes_.contains(joints[at])) {
                std::size_t top = joints[at];
                while (const ModelIndex parent = from_.nodes[top].parent) top = *parent;
                copyTree(top, std::nullopt);
            }
            into_.skins[skins_.at(skin)].joints[at] = nodes_.at(joints[at]);
        }
    }

    void copyAnimations() {
        appendAnimations(into_, from_, [&](std::size_t node) {
            const auto copy = nodes_.find(node);
            return copy == nodes_.end() ? ModelIndex() : copy->second;
        });
    }

    ModelDesc& into_;
    const ModelDesc& from_;
    std::map<std::size_t, std::size_t> nodes_;
    std::map<std::size_t, std::size_t> materials_;
    std::map<std::size_t, std::size_t> skins_;
    std::vector<std::size_t> newSkins_;
};

}  // namespace

Transform Transform::of(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    Transform split{.translation = matrix[3],
                    .scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};
    if (glm::determinant(axes) < 0) split.scale.z = -split.scale.z;
    for (int axis = 0; axis < 3; ++axis) {
        if (split.scale[axis] != 0) axes[axis] /= split.scale[axis];
    }
    // A flattened axis still has a direction, if the other two have.
    for (int axis = 0; axis < 3; ++axis) {
        if (split.scale[axis] == 0)
            axes[axis] = glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
    }
    split.rotation = glm::normalize(glm::quat_cast(axes));
    return split;
}

glm::mat4 Transform::matrix() const {
    glm::mat4 result = glm::mat4_cast(rotation);
    for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
    result[3] = {translation, 1};
    return result;
}

const ImageDesc* MaterialDesc::image(ImageUse use) const {
    const auto found = std::ranges::find(images, use, &ImageDesc::use);
    return found == images.end() ? nullptr : &*found;
}

glm::mat4 CameraDesc::projection(float pictureAspect) const {
    if (orthographic)
        return glm::ortho(-size.x / 2, size.x / 2, -size.y / 2, size.y / 2, nearPlane, farPlane);
    const float angle = glm::radians(fieldOfView);
    return std::isinf(farPlane) ? glm::infinitePerspective(angle, pictureAspect, nearPlane)
                                : glm::perspective(angle, pictureAspect, nearPlane, farPlane);
}

std::size_t ModelDesc::addNode(NodeDesc node, ModelIndex parent) {
    node.parent = parent;
    node.children.clear();
    nodes.push_back(std::move(node));
    (parent ? nodes[*parent].children : roots).push_back(nodes.size() - 1);
    return nodes.size() - 1;
}

bool ModelDesc::moveNode(std::size_t node, ModelIndex parent) {
    for (ModelIndex above = parent; above; above = nodes[*above].parent) {
        if (*above == node) return false;
    }
    const ModelIndex former = std::exchange(nodes[node].parent, parent);
    std::erase(former ? nodes[*former].children : roots, node);
    (parent ? nodes[*parent].children : roots).push_back(node);
    return true;
}

std::size_t ModelDesc::graft(const ModelDesc& from, std::size_t node, ModelIndex parent) {
    if (&from == this) return graft(ModelDesc(from), node, parent);
    return Grafter(*this, from).graft(node, parent);
}

ModelIndex ModelDesc::findNode(std::string_view name, ModelIndex under) const {
    const auto among = [&](const std::vector<std::size_t>& siblings) {
        const auto found = std::ranges::find_if(
            siblings, [&](std::size_t node) { return nodes[node].name == name; });
        return found == siblings.end() ? ModelIndex() : *found;
    };
    if (const ModelIndex root = under ? ModelIndex() : among(roots)) return root;
    for (const std::size_t node : walk(under)) {
        if (const ModelIndex child = among(nodes[node].children)) return child;
    }
    return std::nullopt;
}

ModelIndex ModelDesc::findClip(std::string_view name) const {
    // The last, so that a clip which was added hides the one that it was cut from.
    for (std::size_t clip = clips.size(); clip-- > 0;) {
        if (clips[clip].name == name) return clip;
    }
    return std::nullopt;
}

std::vector<std::size_t> ModelDesc::walk(ModelIndex under) const {
    std::vector<std::size_t> order;
    std::vector<std::size_t> waiting =
        under ? std::vector{*under} : std::vector(roots.rbegin(), roots.rend());
    while (!waiting.empty()) {
        order.push_back(waiting.back());
        waiting.pop_back();
        const std::vector<std::size_t>& children = nodes[order.back()].children;
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::vector<PartIndex> ModelDesc::parts() const {
    std::vector<PartIndex> all;
    for (const std::size_t node : walk()) {
        for (std::size_t part = 0; part < nodes[node].parts.size(); ++part)
            all.push_back({node, part});
    }
    return all;
}

std::size_t borrowAnimations(ModelDesc& model, const ModelDesc& from) {
    std::map<std::string_view, std::size_t> named;
    for (const std::size_t node : model.walk()) named.emplace(model.nodes[node].name, node);
    named.erase("");
    return appendAnimations(model, from, [&](std::size_t node) {
        const auto found = named.find(from.nodes[node].name);
        return found == named.end() ? ModelIndex() : found->second;
    });
}

ModelDesc modelOf(PartGeometry geometry) {
    ModelDesc model;
    model.addNode(
        {.parts = {{.geometry = std::make_shared<const PartGeometry>(std::move(geometry))}}});
    return model;
}

}  // namespace matc
