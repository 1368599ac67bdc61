// GamePlay3D's bundle, version 1.2 and later.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "models/bundle.h"
#include "models/readers.h"

namespace matc {
namespace {

using GpbParts = std::vector<std::shared_ptr<const PartGeometry>>;

constexpr std::uint32_t kGpbJoint = 2;

std::optional<AttributeSlot> slotOfGpbUsage(std::uint32_t usage) {
    using enum AttributeSlot;
    constexpr std::array kSlots{Position,     Normal,       Color,     Tangent,   Binormal,
                                BlendWeights, BlendIndices, TexCoord0, TexCoord1, TexCoord2,
                                TexCoord3,    TexCoord4,    TexCoord5, TexCoord6, TexCoord7};
    return usage - 1 < kSlots.size() ? std::optional(kSlots[usage - 1]) : std::nullopt;
}

std::size_t sizeOfGpbIndex(std::uint32_t glType) {
    switch (glType) {
        case 0x1401: return 1;
        case 0x1403: return 2;
        case 0x1405: return 4;
        default: throw BadModel(fmt::format("a mesh has the unknown index type {:#x}", glType));
    }
}

PartGeometry readGpbPart(ByteReader& in, std::shared_ptr<const VertexTable> vertices) {
    const std::uint32_t glMode = in.integer();
    const std::size_t indexSize = sizeOfGpbIndex(in.integer());
    PartGeometry part{std::move(vertices), in.integers(in.integer() / indexSize, indexSize)};
    switch (glMode) {
        case 0: part.primitive = Primitive::Points; break;
        case 1: part.primitive = Primitive::Lines; break;
        case 3: part.primitive = Primitive::LineStrip; break;
        case 4: break;
        case 5: part.indices = trianglesOfStrip(part.indices); break;
        default: throw BadModel(fmt::format("a mesh has the unknown primitive {}", glMode));
    }
    return part;
}

std::optional<CameraDesc> readGpbCamera(ByteReader& in) {
    const std::uint32_t kind = in.integer(1);
    if (kind == 0) return std::nullopt;
    if (kind > 2) throw BadModel("a node has an unknown kind of camera");
    const glm::vec4 values = in.vector(3);
    CameraDesc camera{
        .orthographic = kind == 2, .aspect = values.x, .nearPlane = values.y, .farPlane = values.z};
    if (camera.orthographic) {
        camera.size = in.vector(2);
    } else {
        camera.fieldOfView = in.number();
    }
    return camera;
}

std::optional<Light> readGpbLight(ByteReader& in) {
    constexpr std::array kKinds{LightKind::Directional, LightKind::Point, LightKind::Spot};
    const std::uint32_t kind = in.integer(1);
    if (kind == 0) return std::nullopt;
    if (kind > kKinds.size()) throw BadModel("a node has an unknown kind of light");
    Light light{.kind = kKinds[kind - 1], .color = in.vector(3)};
    if (light.kind != LightKind::Directional) light.range = in.number();
    if (light.kind == LightKind::Spot) {
        light.innerAngle = glm::degrees(in.number());
        light.outerAngle = glm::degrees(in.number());
    }
    return light;
}

/// Exporters write "" or "#" for none. The engine follows only "#id".
std::optional<std::string_view> idOfGpbLink(std::string_view link) {
    return link.size() > 1 && link.front() == '#' ? std::optional(link.substr(1)) : std::nullopt;
}

struct GpbColumn {
    Animated property;
    int size;
    std::optional<int> axis{};
};

/// What the values of each key are, in order. Empty for a property that is not a transform's.
std::vector<GpbColumn> columnsOfGpbProperty(std::uint32_t property) {
    constexpr GpbColumn kScale{Animated::Scale, 3};
    constexpr GpbColumn kRotation{Animated::Rotation, 4};
    constexpr GpbColumn kTranslation{Animated::Translation, 3};
    if (property >= 2 && property <= 4)
        return {{Animated::Scale, 1, static_cast<int>(property - 2)}};
    if (property >= 10 && property <= 12)
        return {{Animated::Translation, 1, static_cast<int>(property - 10)}};
    switch (property) {
        case 1: return {kScale};
        case 8: return {kRotation};
        case 9: return {kTranslation};
        case 16: return {kRotation, kTranslation};
        case 17: return {kScale, kRotation, kTranslation};
        case 18: return {kScale, kTranslation};
        case 19: return {kScale, kRotation};
        default: return {};
    }
}

/// Every channel runs from 0 to 1, however long it is.
std::vector<float> fractionsOfGpbTimes(const std::vector<std::uint32_t>& times) {
    const auto length = static_cast<float>(times.back() - times.front());
    std::vector<float> fractions(times.size());
    for (std::size_t key = 1; key < times.size(); ++key) {
        const auto since = static_cast<float>(times[key] - times.front());
        fractions[key] = since < length ? since / length : 1;
    }
    return fractions;
}

class GpbReader {
public:
    GpbReader(const Bundle& bundle, std::size_t size) : bundle_(bundle), builder_(size) {
        for (const BundleObject& object : bundle.objects) {
            const bool isNode = object.type == BundleType::Node;
            builder_.model.objects.push_back({std::string(object.id), isNode});
            if (isNode) idsByPlace_.emplace(object.content.left(), object.id);
            if (object.type == BundleType::Mesh) meshes_.emplace(object.id, object.content);
        }
    }

    ModelBuilder read() && {
        if (const BundleObject* scene = bundle_.first(BundleType::Scene)) readScene(scene->content);
        if (builder_.model.nodes.empty()) placeLooseMeshes();
        findJoints();
        for (const BundleObject& object : bundle_.objects) {
            if (object.type == BundleType::Animations) readAnimations(object.content);
        }
        return std::move(builder_);
    }

private:
    void readScene(ByteReader in) {
        readNodes(in, std::nullopt);
        ModelDesc& model = builder_.model;
        if (const auto id = idOfGpbLink(in.string())) model.activeCamera = nodeOf(*id);
        if (model.activeCamera && !model.nodes[*model.activeCamera].camera)
            model.activeCamera.reset();
        for (const std::size_t root : model.roots) {
            if (!model.activeCamera && model.nodes[root].camera) model.activeCamera = root;
        }
        model.ambientColor = in.vector(3);
    }

    void readNodes(ByteReader& in, ModelIndex parent) {
        for (std::uint32_t count = in.integer(); count > 0; --count) {
            const std::string_view id = idsByPlace_[in.left()];
            const bool isJoint = in.integer() == kGpbJoint;
            const std::size_t node =
                builder_.addNode({std::string(id), Transform::of(in.matrix()), isJoint}, parent);
            nodes_.emplace(id, node);
            in.string();  // Its parent's id.
            readNodes(in, node);
            builder_.model.nodes[node].camera = readGpbCamera(in);
            builder_.model.nodes[node].light = readGpbLight(in);
            readDrawable(in, node);
        }
    }

    void readDrawable(ByteReader& in, std::size_t node) {
        const auto mesh = idOfGpbLink(in.string());
        if (!mesh) return;
        const ModelIndex skin = in.integer(1) != 0 ? readSkin(in) : ModelIndex();
        std::vector<std::size_t> materials;
        for (std::uint32_t count = in.integer(); count > 0; --count)
            materials.push_back(materialOf(in.string()));
        const GpbParts& parts = partsOf(*mesh);
        for (std::size_t at = 0; at < parts.size(); ++at) {
            builder_.addPart(node,
                             {.geometry = parts[at],
                              .material = at < materials.size() ? materials[at] : ModelIndex(),
                              .skin = skin});
        }
    }

    std::size_t readSkin(ByteReader& in) {
        const glm::mat4 bindShape = in.matrix();
        std::vector<std::string_view>& links = jointLinks_.emplace_back();
        for (std::uint32_t count = in.integer(); count > 0; --count) links.push_back(in.string());
        builder_.spend(links.size(), sizeof(glm::mat4));
        SkinDesc skin{.inverseBinds = std::vector(links.size(), bindShape), .movesWithNode = true};
        if (in.integer() > 0) {
            for (glm::mat4& matrix : skin.inverseBinds) matrix = in.matrix() * bindShape;
        }
        return builder_.addSkin(std::move(skin));
    }

    void findJoints() {
        for (std::size_t skin = 0; skin < jointLinks_.size(); ++skin) {
            for (const std::string_view link : jointLinks_[skin]) {
                const ModelIndex joint = nodeOf(idOfGpbLink(link).value_or(link));
                if (!joint) {
                    throw BadModel(fmt::format("a skin has the joint {}, which is not in its scene",
                                               quote(link)));
                }
                builder_.model.skins[skin].joints.push_back(*joint);
            }
        }
    }

    [[nodiscard]] ModelIndex nodeOf(std::string_view id) const {
        const auto found = nodes_.find(id);
        return found == nodes_.end() ? ModelIndex() : found->second;
    }

    std::size_t materialOf(std::string_view name) {
        builder_.spend(sizeof(MaterialDesc));
        const auto [entry, isNew] = materials_.try_emplace(name, builder_.model.materials.size());
        if (isNew) builder_.model.materials.push_back({.name = std::string(name)});
        return entry->second;
    }

    /// None if the bundle lacks the mesh. A mesh without parts is one.
    const GpbParts& partsOf(std::string_view id) {
        const auto [entry, isNew] = parts_.try_emplace(id);
        const auto mesh = meshes_.find(id);
        if (!isNew || mesh == meshes_.end()) return entry->second;
        ByteReader in = mesh->second;
        auto vertices = std::make_shared<VertexTable>();
        for (std::uint32_t count = in.integer(); count > 0; --count) {
            const auto slot = slotOfGpbUsage(in.integer());
            vertices->attributes.push_back({slot, in.integer()});
        }
        vertices->floats = in.floats(in.integer() / sizeof(float));
        in.skipFloats(6 + 4);  // Its bounding box and sphere.

        GpbParts& parts = entry->second;
        const std::uint32_t count = in.integer();
        if (count == 0) parts.push_back(builder_.keep({vertices, everyVertex(*vertices)}));
        for (std::uint32_t part = 0; part < count; ++part)
            parts.push_back(builder_.keep(readGpbPart(in, vertices)));
        builder_.spend(mesh->second.left() - in.left());
        return parts;
    }

    void placeLooseMeshes() {
        for (const auto& [id, content] : meshes_) {
            const std::size_t node = builder_.addNode({.name = std::string(id)}, std::nullopt);
            for (const auto& part : partsOf(id)) builder_.addPart(node, {.geometry = part});
        }
    }

    void readAnimations(ByteReader in) {
        const std::size_t start = in.left();
        for (std::uint32_t count = in.integer(); count > 0; --count) {
            AnimationDesc animation{std::string(in.string())};
            for (std::uint32_t channels = in.integer(); channels > 0; --channels)
                readChannel(in, animation);
            builder_.addAnimation(std::move(animation), true);
        }
        builder_.spend(start - in.left());
    }

    void readChannel(ByteReader& in, AnimationDesc& animation) {
        const std::string_view target = in.string();
        const std::vector<GpbColumn> columns = columnsOfGpbProperty(in.integer());
        const std::vector<std::uint32_t> times = in.integers(in.integer(), 4);
        ByteReader values(in.take(in.integer(), sizeof(float)));
        // Tangents in and out, and kinds of curve, all of which the engine ignores.
        for (int list = 0; list < 3; ++list) in.skipFloats(in.integer());
        if (columns.empty() || times.empty()) return;

        std::vector<ChannelKeys> keys(columns.size(), {fractionsOfGpbTimes(times)});
        for (std::size_t key = 0; key < times.size(); ++key) {
            for (std::size_t at = 0; at < columns.size(); ++at) {
                const glm::vec4 value = values.vector(columns[at].size);
                keys[at].values.push_back(columns[at].axis ? glm::vec4(value.x) : value);
            }
        }
        // A bundle of animations alone moves the nodes of another.
        if (!nodeOf(target))
            nodes_[target] = builder_.addNode({.name = std::string(target)}, std::nullopt);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            animation.channels.push_back({nodes_[target], columns[at].property,
                                          builder_.keep(std::move(keys[at])), columns[at].axis});
        }
        animation.duration = std::max(animation.duration, (times.back() - times.front()) / 1000.0);
    }

    const Bundle& bundle_;
    ModelBuilder builder_;
    std::map<std::size_t, std::string_view> idsByPlace_;
    std::map<std::string_view, std::size_t> nodes_;
    std::map<std::string_view, std::size_t> materials_;
    std::map<std::string_view, ByteReader> meshes_;
    std::map<std::string_view, GpbParts> parts_;
    std::vector<std::vector<std::string_view>> jointLinks_;  ///< Of each skin.
};

}  // namespace

ModelBuilder readGpb(const ModelFile& file) {
    const Bundle bundle = readBundle(file.bytes, "\xABGPB\xBB\r\n\x1A\n");
    if (bundle.major != 1 || bundle.minor < 2) {
        throw BadModel(fmt::format("it is of version {}.{}; versions 1.2 to 1.x are read",
                                   bundle.major, bundle.minor));
    }
    if (bundle.first(BundleType::Font) && !bundle.first(BundleType::Mesh)) {
        throw BadModel("it holds a font");
    }
    return GpbReader(bundle, file.bytes.size()).read();
}

}  // namespace matc
