// cocos2d-x's binary model, versions 0.1 and later.
#include <fmt/format.h>

#include "models/bundle.h"
#include "models/cocos_model.h"
#include "models/readers.h"

namespace matc {
namespace {

constexpr int kFirstC3bWithNodes = 3;
constexpr int kFirstC3bWithPartialKeys = 4;
constexpr int kFirstC3bWithAnimationsApart = 5;
constexpr int kFirstC3bWithBounds = 6;

std::vector<std::uint32_t> readC3bIndices(ByteReader& in) { return in.integers(in.integer(), 2); }

/// One mesh, whose attributes are numbered. Version 0.1 has one part, and does not count it.
void readEarlyC3bMesh(ByteReader in, int version, CocosModel& model) {
    using enum AttributeSlot;
    constexpr std::array kSlots{Position, Color, TexCoord0, Normal, BlendWeights, BlendIndices};
    auto vertices = std::make_shared<VertexTable>();
    for (std::uint32_t count = in.integer(); count > 0; --count) {
        const std::uint32_t usage = in.integer();
        const auto slot = usage < kSlots.size() ? std::optional(kSlots[usage]) : std::nullopt;
        vertices->attributes.push_back({slot, in.integer()});
    }
    vertices->floats = in.floats(in.integer());
    for (std::uint32_t count = version == 1 ? 1 : in.integer(); count > 0; --count) {
        model.addMeshPart("", {vertices, readC3bIndices(in)});
    }
}

void readC3bMeshes(ByteReader in, int version, CocosModel& model) {
    for (std::uint32_t meshes = in.integer(); meshes > 0; --meshes) {
        auto vertices = std::make_shared<VertexTable>();
        for (std::uint32_t count = in.integer(); count > 0; --count) {
            const std::uint32_t size = in.integer();
            in.string();  // Its type; the data is floats whatever that says.
            vertices->attributes.push_back(cocosAttribute(in.string(), size));
        }
        vertices->floats = in.floats(in.integer());
        for (std::uint32_t parts = in.integer(); parts > 0; --parts) {
            const std::string_view id = in.string();
            model.addMeshPart(id, {vertices, readC3bIndices(in)});
            if (version >= kFirstC3bWithBounds) in.skipFloats(6);
        }
    }
}

std::vector<CocosBone> readC3bBones(ByteReader& in) {
    std::vector<CocosBone> bones;
    for (std::uint32_t count = in.integer(); count > 0; --count)
        bones.push_back({std::string(in.string()), in.matrix()});
    return bones;
}

void readC3bNodes(ByteReader& in, ModelIndex parent, CocosModel& model) {
    const std::uint32_t nodeCount = in.integer();
    if (!parent) model.setRootCount(nodeCount);
    for (std::uint32_t index = 0; index < nodeCount; ++index) {
        CocosNode node{std::string(in.string())};
        node.isBone = in.integer(1) != 0;
        node.transform = in.matrix();
        for (std::uint32_t count = in.integer(); count > 0; --count) {
            node.parts.push_back(
                {std::string(in.string()), std::string(in.string()), readC3bBones(in)});
            for (std::uint32_t uvSets = in.integer(); uvSets > 0; --uvSets)
                in.take(in.integer(), 4);
        }
        readC3bNodes(in, model.addNode(node, parent), model);
    }
}

/// The bones of the mesh, the root of the skeleton, and then each other bone with its parent.
void readEarlyC3bSkin(ByteReader in, CocosModel& model) {
    in.string();
    in.matrix();
    const std::vector<CocosBone> bones = readC3bBones(in);
    if (bones.empty()) return;
    std::map<std::string_view, std::size_t> nodes;
    const std::string_view root = in.string();
    nodes[root] = model.addNode({std::string(root), in.matrix(), true}, std::nullopt);
    for (std::uint32_t count = in.integer(); count > 0; --count) {
        const std::string_view id = in.string();
        const auto parent = nodes.find(in.string());
        if (parent == nodes.end()) throw BadModel("a bone comes before its parent");
        nodes[id] = model.addNode({std::string(id), in.matrix(), true}, parent->second);
    }
    model.placeLooseParts(bones);
}

MaterialDesc readC3bMaterial(ByteReader& in) {
    MaterialDesc material{std::string(in.string())};
    material.color = {glm::vec3(in.vector(3)), 1};
    in.skipFloats(3 + 3 + 1 + 3 + 1);  // Ambient, emissive, opacity, specular and shininess.
    for (std::uint32_t textures = in.integer(); textures > 0; --textures) {
        in.string();
        const std::string_view path = in.string();
        in.skipFloats(4);  // The offset and scale of its UVs, which the engine ignores.
        const std::string_view type = in.string();
        const std::string_view wrapU = in.string();
        material.images.push_back(cocosImage(path, type, wrapU, in.string()));
    }
    return material;
}

void readC3bMaterials(ByteReader in, int version, CocosModel& model) {
    for (std::uint32_t count = version == 1 ? 1 : in.integer(); count > 0; --count) {
        model.addMaterial(version >= kFirstC3bWithNodes
                              ? readC3bMaterial(in)
                              : MaterialDesc{.images = {cocosImage(in.string())}});
    }
}

CocosCurves readC3bCurves(ByteReader& in, int version) {
    CocosCurves curves{std::string(in.string())};
    for (std::uint32_t keys = in.integer(); keys > 0; --keys) {
        const float time = in.number();
        const std::uint32_t given = version >= kFirstC3bWithPartialKeys ? in.integer(1) : 7;
        if ((given & 1) != 0) curves.add(Animated::Rotation, time, in.vector(4));
        if ((given & 2) != 0) curves.add(Animated::Scale, time, in.vector(3));
        if ((given & 4) != 0) curves.add(Animated::Translation, time, in.vector(3));
    }
    return curves;
}

void readC3bAnimations(ByteReader in, int version, CocosModel& model) {
    const std::size_t start = in.left();
    const bool counted = version >= kFirstC3bWithNodes && version < kFirstC3bWithAnimationsApart;
    for (std::uint32_t count = counted ? in.integer() : 1; count > 0; --count) {
        std::string name(in.string());
        const float seconds = in.number();
        std::vector<CocosCurves> curves;
        for (std::uint32_t nodes = in.integer(); nodes > 0; --nodes)
            curves.push_back(readC3bCurves(in, version));
        model.addAnimation(std::move(name), seconds, std::move(curves));
    }
    model.builder.spend(start - in.left());
}

}  // namespace

ModelBuilder readC3b(const ModelFile& file) {
    const Bundle bundle = readBundle(file.bytes, {"C3B\0", 4});
    const int version = bundle.minor;
    if (bundle.major != 0 || version == 0) {
        throw BadModel(fmt::format("it is of version {}.{}; versions 0.1 to 0.x are read",
                                   bundle.major, version));
    }
    const bool isEarly = version < kFirstC3bWithNodes;
    CocosModel model(version, file.bytes.size());
    if (const BundleObject* meshes = bundle.first(BundleType::Mesh))
        (isEarly ? readEarlyC3bMesh : readC3bMeshes)(meshes->content, version, model);
    if (const BundleObject* materials = bundle.first(BundleType::Material))
        readC3bMaterials(materials->content, version, model);
    // A mesh without joints has the stub of a skin.
    const BundleObject* skin = bundle.first(BundleType::Skin);
    if (skin != nullptr && isEarly && model.hasJointIndices())
        readEarlyC3bSkin(skin->content, model);
    if (const BundleObject* nodes = bundle.first(BundleType::Node); nodes != nullptr && !isEarly) {
        ByteReader in = nodes->content;
        readC3bNodes(in, std::nullopt, model);
    }
    for (const BundleObject& object : bundle.objects) {
        if (object.type == BundleType::Animations)
            readC3bAnimations(object.content, version, model);
    }
    return std::move(model).finish();
}

}  // namespace matc
