#include "models/cocos_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace matc {
namespace {

constexpr int kFirstCocosWithAllTransforms = 7;

bool isSkinned(const PartDesc& part) { return part.skin.has_value(); }

}  // namespace

void CocosCurves::add(Animated property, float time, const glm::vec4& value) {
    ChannelKeys& channel = keys[static_cast<std::size_t>(property)];
    channel.times.push_back(time);
    channel.values.push_back(value);
}

void CocosModel::addMeshPart(std::string_view id, PartGeometry geometry) {
    if (auto kept = builder.keep(std::move(geometry))) meshParts_.emplace(id, std::move(kept));
}

bool CocosModel::hasJointIndices() const {
    return std::ranges::any_of(meshParts_, [](const auto& part) {
        return part.second->vertices->has(AttributeSlot::BlendIndices);
    });
}

void CocosModel::addMaterial(MaterialDesc material) {
    builder.spend(sizeof(MaterialDesc));
    // The engine takes a mesh's colour from its image alone, and blends by the kinds of its images.
    if (material.image(ImageUse::Color) != nullptr) material.color = glm::vec4(1);
    material.blends = material.image(ImageUse::Opacity) != nullptr;
    materials_.emplace(material.name, builder.model.materials.size());
    builder.model.materials.push_back(std::move(material));
}

std::size_t CocosModel::addNode(const CocosNode& node, ModelIndex parent) {
    const bool skinned =
        std::ranges::any_of(node.parts, [](const CocosPart& part) { return !part.bones.empty(); });
    // Before 0.7 the engine ignores the transforms of skinned meshes, and of a model with one root.
    const bool ignored =
        minorVersion_ < kFirstCocosWithAllTransforms && (skinned || rootCount_ == 1);
    const bool isBone = node.isBone || (parent && builder.model.nodes[*parent].isJoint);
    const std::size_t index = builder.addNode(
        {node.id, ignored ? Transform() : Transform::of(node.transform), isBone}, parent);
    const auto [named, isNew] = nodes_.emplace(node.id, index);
    if (isBone && !builder.model.nodes[named->second].isJoint) named->second = index;
    for (const CocosPart& part : node.parts) {
        const auto mesh = meshParts_.lower_bound(part.mesh);
        if (mesh != meshParts_.end() && mesh->first == part.mesh)
            addPart(index, part.mesh, mesh->second, part);
    }
    return index;
}

void CocosModel::addPart(std::size_t node, std::string_view id,
                         std::shared_ptr<const PartGeometry> geometry, const CocosPart& use) {
    PartDesc part{std::string(id), std::move(geometry)};
    if (const auto found = materials_.find(use.material); found != materials_.end()) {
        part.material = found->second;
    } else if (use.material.empty() && !materials_.empty()) {
        part.material = 0;
    }
    if (part.material && !part.geometry->vertices->has(AttributeSlot::Normal))
        builder.model.materials[*part.material].shading = MaterialDesc::Shading::Unlit;
    if (!use.bones.empty()) {
        SkinDesc skin{.movesWithNode = minorVersion_ >= kFirstCocosWithAllTransforms};
        std::vector<std::string>& names = bonesOfSkins_.emplace_back();
        for (const auto& [name, inverseBind] : use.bones) {
            builder.spend(name.size());
            names.push_back(name);
            skin.inverseBinds.push_back(inverseBind);
        }
        part.skin = builder.addSkin(std::move(skin));
    }
    builder.addPart(node, std::move(part));
    hasParts_ = true;
}

void CocosModel::placeLooseParts(const std::vector<CocosBone>& bones) {
    if (hasParts_ || meshParts_.empty()) return;
    const std::size_t node = builder.addNode({}, std::nullopt);
    const CocosPart use{.bones = bones};
    for (const auto& [id, geometry] : meshParts_) addPart(node, id, geometry, use);
}

std::size_t CocosModel::animatedNode(const std::string& name) {
    const auto [named, isNew] = nodes_.try_emplace(name);
    if (isNew) named->second = builder.addNode({.name = name, .isJoint = true}, std::nullopt);

    // A curve replaces a bone's transform, but comes on top of another node's. So that node keeps
    // its transform, and hands all else to a new child.
    ModelDesc& model = builder.model;
    const std::size_t holder = named->second;
    NodeDesc& node = model.nodes[holder];
    if (node.isJoint || std::ranges::any_of(node.parts, isSkinned) ||
        node.transform.matrix() == glm::mat4(1)) {
        return holder;
    }
    std::vector<std::size_t> children = std::exchange(node.children, {});
    const std::size_t moved = builder.addNode(
        {.name = std::exchange(node.name, {}), .parts = std::exchange(node.parts, {})}, holder);
    for (const std::size_t child : children) model.nodes[child].parent = moved;
    model.nodes[moved].children = std::move(children);
    return named->second = moved;
}

void CocosModel::addAnimation(std::string name, float seconds, std::vector<CocosCurves> curves) {
    AnimationDesc animation{std::move(name), seconds};
    for (CocosCurves& each : curves) {
        for (std::size_t property = 0; property < each.keys.size(); ++property) {
            auto keys = builder.keep(std::move(each.keys[property]));
            if (!keys) continue;
            animation.channels.push_back(
                {animatedNode(each.node), static_cast<Animated>(property), std::move(keys)});
        }
    }
    builder.addAnimation(std::move(animation));
}

void CocosModel::findBones() {
    for (std::size_t skin = 0; skin < bonesOfSkins_.size(); ++skin) {
        for (const std::string& name : bonesOfSkins_[skin]) {
            const auto bone = nodes_.find(name);
            if (bone == nodes_.end()) {
                throw BadModel(
                    fmt::format("a skin has the bone {}, which it does not define", quote(name)));
            }
            builder.model.skins[skin].joints.push_back(bone->second);
        }
    }
}

ModelBuilder CocosModel::finish() && {
    placeLooseParts();
    findBones();
    return std::move(builder);
}

VertexTable::Attribute cocosAttribute(std::string_view name, std::uint32_t size) {
    using enum AttributeSlot;
    constexpr auto kNames = std::to_array<AttributeName>({{"POSITION", Position},
                                                          {"NORMAL", Normal},
                                                          {"TANGENT", Tangent},
                                                          {"BINORMAL", Binormal},
                                                          {"COLOR", Color},
                                                          {"BLEND_WEIGHT", BlendWeights},
                                                          {"BLEND_INDEX", BlendIndices},
                                                          {"TEX_COORD", TexCoord0},
                                                          {"TEX_COORD1", TexCoord1},
                                                          {"TEX_COORD2", TexCoord2},
                                                          {"TEX_COORD3", TexCoord3},
                                                          {"TEX_COORD4", TexCoord4},
                                                          {"TEX_COORD5", TexCoord5},
                                                          {"TEX_COORD6", TexCoord6},
                                                          {"TEX_COORD7", TexCoord7}});
    constexpr std::string_view kPrefix = "VERTEX_ATTRIB_";
    if (name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
    const auto known = std::ranges::find(kNames, name, &AttributeName::name);
    if (known != kNames.end()) return {known->slot, size};
    return {std::nullopt, size, "a_" + toLower(name)};
}

ImageDesc cocosImage(std::string_view path, std::string_view type, std::string_view wrapU,
                     std::string_view wrapV) {
    ImageDesc image{ImageUse::Other, std::string(path)};
    if (type == "DIFFUSE") image.use = ImageUse::Color;
    if (type == "NORMAL") image.use = ImageUse::Normal;
    if (type == "EMISSIVE") image.use = ImageUse::Emission;
    if (type == "SPECULAR") image.use = ImageUse::Specular;
    if (type == "TRANSPARENCY") image.use = ImageUse::Opacity;
    if (wrapU == "CLAMP") image.sampler.wrapS = Wrap::ClampToEdge;
    if (wrapV == "CLAMP") image.sampler.wrapT = Wrap::ClampToEdge;
    return image;
}

}  // namespace matc
