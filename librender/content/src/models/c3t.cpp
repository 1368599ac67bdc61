// cocos2d-x's model as JSON.
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "models/cocos_model.h"
#include "models/readers.h"

namespace matc {
namespace {

using Json = nlohmann::json;

/// An empty list when the key is absent.
const Json& listAt(const Json& object, const char* key) {
    static const Json none = Json::array();
    return object.contains(key) ? object.at(key) : none;
}

std::uint32_t wholeOf(const Json& number) {
    const auto value = number.get<double>();
    if (value < 0 || value > UINT32_MAX) throw BadModel("an index or a size is out of range");
    return static_cast<std::uint32_t>(value);
}

glm::vec4 vectorOf(const Json& numbers, int size) {
    glm::vec4 value(0);
    for (int at = 0; at < size; ++at) value[at] = numbers.at(at).get<float>();
    return value;
}

glm::mat4 matrixOf(const Json& numbers) {
    return glm::make_mat4(numbers.get<std::array<float, 16>>().data());
}

std::shared_ptr<VertexTable> readC3tVertices(const Json& attributes, const Json& floats) {
    auto vertices = std::make_shared<VertexTable>();
    for (const Json& attribute : attributes) {
        vertices->attributes.push_back(cocosAttribute(attribute.at("attribute").get<std::string>(),
                                                      wholeOf(attribute.at("size"))));
    }
    floats.get_to(vertices->floats);
    return vertices;
}

void readC3tParts(const Json& parts, const std::shared_ptr<VertexTable>& vertices,
                  CocosModel& model) {
    for (const Json& part : parts) {
        PartGeometry geometry{vertices};
        for (const Json& index : part.at("indices")) geometry.indices.push_back(wholeOf(index));
        model.addMeshPart(part.value("id", ""), std::move(geometry));
    }
}

void readC3tMeshes(const Json& root, CocosModel& model) {
    for (const Json& mesh : listAt(root, "meshes")) {
        readC3tParts(mesh.at("parts"), readC3tVertices(mesh.at("attributes"), mesh.at("vertices")),
                     model);
    }
    // Before 0.3: vertices and indices together in "body", or apart in "vertex" and "submesh".
    for (const Json& mesh : listAt(root, "mesh")) {
        const bool together = mesh.contains("body");
        const Json& floats = mesh.at(together ? "body" : "vertex").at(0).at("vertices");
        readC3tParts(mesh.at(together ? "body" : "submesh"),
                     readC3tVertices(mesh.at("attributes"), floats), model);
    }
}

std::vector<CocosBone> readC3tBones(const Json& owner, const char* matrixKey) {
    std::vector<CocosBone> bones;
    for (const Json& bone : listAt(owner, "bones"))
        bones.push_back({bone.at("node").get<std::string>(), matrixOf(bone.at(matrixKey))});
    return bones;
}

void readC3tNode(const Json& json, ModelIndex parent, CocosModel& model) {
    // Before 0.3 the only nodes are bones, and the key is misspelt.
    const bool isEarly = json.contains("tansform");
    CocosNode node{json.value("id", ""), matrixOf(json.at(isEarly ? "tansform" : "transform")),
                   json.value("skeleton", isEarly)};
    for (const Json& part : listAt(json, "parts")) {
        node.parts.push_back({part.value("meshpartid", ""), part.value("materialid", ""),
                              readC3tBones(part, "transform")});
    }
    const std::size_t index = model.addNode(node, parent);
    for (const Json& child : listAt(json, "children")) readC3tNode(child, index, model);
}

void readC3tNodes(const Json& root, CocosModel& model) {
    model.setRootCount(listAt(root, "nodes").size());
    for (const Json& node : listAt(root, "nodes")) readC3tNode(node, std::nullopt, model);
    // Before 0.3: the bones of the mesh, and then the skeleton.
    if (const Json& skin = listAt(root, "skin"); skin.size() >= 2) {
        readC3tNode(skin.at(1), std::nullopt, model);
        model.placeLooseParts(readC3tBones(skin.at(0), "bindshape"));
    }
}

void readC3tMaterials(const Json& root, CocosModel& model) {
    for (const Json& json : listAt(root, "materials")) {
        MaterialDesc material{json.value("id", "")};
        if (json.contains("diffuse")) material.color = {glm::vec3(vectorOf(json["diffuse"], 3)), 1};
        for (const Json& image : listAt(json, "textures")) {
            material.images.push_back(
                cocosImage(image.value("filename", ""), image.value("type", ""),
                           image.value("wrapModeU", ""), image.value("wrapModeV", "")));
        }
        model.addMaterial(std::move(material));
    }
    // Before 0.3 a material is one image.
    for (const Json& json : listAt(root, "material")) {
        const Json& base = listAt(json, "base");
        const std::string path =
            base.empty() ? json.value("textures", "") : base.at(0).value("filename", "");
        model.addMaterial({.images = {cocosImage(path)}});
    }
}

void readC3tAnimation(const Json& json, CocosModel& model) {
    constexpr std::array kProperties{"translation", "rotation", "scale"};
    std::vector<CocosCurves> all;
    for (const Json& bone : listAt(json, "bones")) {
        CocosCurves& curves = all.emplace_back();
        curves.node = bone.at("boneId").get<std::string>();
        for (const Json& key : listAt(bone, "keyframes")) {
            for (std::size_t at = 0; at < kProperties.size(); ++at) {
                if (!key.contains(kProperties[at])) continue;
                const auto property = static_cast<Animated>(at);
                curves.add(property, key.at("keytime").get<float>(),
                           vectorOf(key[kProperties[at]], property == Animated::Rotation ? 4 : 3));
            }
        }
    }
    model.addAnimation(json.value("id", ""), json.value("length", 0.0F), std::move(all));
}

int minorVersionOf(const Json& version) {
    const std::string text = version.is_string() ? version.get<std::string>() : "";
    return text.size() > 2 && text.starts_with("0.") && isDigit(text[2]) ? text[2] - '0' : 1;
}

}  // namespace

ModelBuilder readC3t(const ModelFile& file) {
    checkJsonDepth(file.bytes);
    try {
        // The exporter copies names in whatever encoding the artist's computer uses.
        const Json root = Json::parse(toValidUtf8(file.bytes));
        CocosModel model(minorVersionOf(root.at("version")), file.bytes.size());
        readC3tMeshes(root, model);
        readC3tMaterials(root, model);
        readC3tNodes(root, model);
        for (const char* key : {"animations", "animation"}) {
            for (const Json& animation : listAt(root, key)) readC3tAnimation(animation, model);
        }
        return std::move(model).finish();
    } catch (const Json::exception& error) {
        const std::string_view text = error.what();  // "[json.exception.KIND] reason"
        throw BadModel(std::string(trim(text.substr(text.find(']') + 1, 200))));
    }
}

}  // namespace matc
