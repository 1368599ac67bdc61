#include "samples.h"

#include <bit>
#include <glm/ext/matrix_transform.hpp>

namespace matc::test {
namespace {

const std::vector<float> kPositionsAndUvs{0, 0, 0, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0, 1};
const glm::mat4 kParentTransform = glm::scale(glm::mat4(1), glm::vec3(2));
const glm::mat4 kOwnTransform = glm::translate(glm::mat4(1), {1, 0, 0});

std::uint32_t sizeOf(const std::string& bytes) { return static_cast<std::uint32_t>(bytes.size()); }

std::string bundleOf(const std::string& header, const std::vector<SampleObject>& objects) {
    std::uint32_t offset = sizeOf(header) + 4;
    std::uint32_t count = 0;
    for (const SampleObject& object : objects) {
        offset += sizeOf(object.id) + 12;
        for (const auto& [id, place] : object.nodes) offset += sizeOf(id) + 12;
        count += 1 + static_cast<std::uint32_t>(object.nodes.size());
    }
    Bytes file{header};
    file.ints({count});
    for (const SampleObject& object : objects) {
        file.string(object.id).ints({object.type, offset});
        for (const auto& [id, place] : object.nodes)
            file.string(id).ints({2, offset + static_cast<std::uint32_t>(place)});
        offset += sizeOf(object.content.text);
    }
    for (const SampleObject& object : objects) file.raw(object.content.text);
    return file.text;
}

std::string gltfJson(const std::string& nodes, const std::string& uri) {
    const std::string usual = R"([{"scale": [2, 2, 2], "children": [1]},
                                  {"translation": [1, 0, 0], "mesh": 0}])";
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": )" +
           (nodes.empty() ? usual : nodes) + R"(,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2,
                                    "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "my%20skin.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 12, "componentType": 5123, "normalized": true,
             "count": 3, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 16},
                        {"buffer": 0, "byteOffset": 48, "byteLength": 3}],
        "buffers": [{)" +
           uri + R"("byteLength": 52}]})";
}

}  // namespace

Bytes& Bytes::raw(std::string_view bytes) {
    text += bytes;
    return *this;
}

Bytes& Bytes::ints(const std::vector<std::uint32_t>& values, int size) {
    for (const std::uint32_t value : values) {
        for (int byte = 0; byte < size; ++byte) text += static_cast<char>(value >> (8 * byte));
    }
    return *this;
}

Bytes& Bytes::floats(const std::vector<float>& values) {
    for (const float value : values) ints({std::bit_cast<std::uint32_t>(value)});
    return *this;
}

Bytes& Bytes::matrix(const glm::mat4& value) {
    for (int at = 0; at < 16; ++at) floats({value[at / 4][at % 4]});
    return *this;
}

Bytes& Bytes::string(std::string_view value) {
    return ints({static_cast<std::uint32_t>(value.size())}).raw(value);
}

std::string sampleObj() {
    return "mtllib skin.mtl\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
}

std::string sampleC3t(const std::string& version) {
    return R"({"version": ")" + version + R"(",
        "meshes": [{
            "attributes": [{"size": 3, "type": "GL_FLOAT", "attribute": "VERTEX_ATTRIB_POSITION"},
                           {"size": 2, "type": "GL_FLOAT", "attribute": "VERTEX_ATTRIB_TEX_COORD"}],
            "vertices": [0, 0, 0, 0, 0,  2, 0, 0, 1, 0,  0, 1, 0, 0, 1],
            "parts": [{"id": "part", "type": "TRIANGLES", "indices": [0, 1, 2]}]}],
        "materials": [{"id": "m", "textures": [{"filename": "skin.png", "type": "DIFFUSE"}]}],
        "nodes": [{"id": "top", "transform": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,0,1], "children": [
            {"id": "leaf", "transform": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1],
             "parts": [{"meshpartid": "part", "materialid": "m"}]}]}]})";
}

std::string sampleC3b(int minorVersion) {
    Bytes mesh;
    mesh.ints({1, 2});
    mesh.ints({3}).string("GL_FLOAT").string("VERTEX_ATTRIB_POSITION");
    mesh.ints({2}).string("GL_FLOAT").string("VERTEX_ATTRIB_TEX_COORD");
    mesh.ints({15}).floats(kPositionsAndUvs);
    mesh.ints({1}).string("part").ints({3}).ints({0, 1, 2}, 2);
    if (minorVersion >= 6) mesh.floats({0, 0, 0, 2, 1, 0});

    Bytes materials;
    materials.ints({1}).string("m").floats(std::vector<float>(14));
    materials.ints({1}).string("t").string("skin.png").floats({0, 0, 1, 1}).string("DIFFUSE");
    materials.string("REPEAT").string("CLAMP");

    Bytes nodes;
    nodes.ints({1}).string("top").ints({0}, 1).matrix(kParentTransform).ints({0});
    nodes.ints({1}).string("leaf").ints({0}, 1).matrix(kOwnTransform);
    nodes.ints({1}).string("part").string("m").ints({0, 0}).ints({0});

    return c3bOf(minorVersion,
                 {{"mesh", 34, mesh}, {"material", 16, materials}, {"node", 2, nodes}});
}

std::string sampleGpb(std::uint32_t lastIndex, const std::string& emptyLink) {
    Bytes mesh;
    mesh.ints({2, 1, 3, 8, 2}).ints({60}).floats(kPositionsAndUvs).floats(std::vector<float>(10));
    mesh.ints({1, 4, 0x1403, 6}).ints({0, 1, lastIndex}, 2);

    Bytes scene;
    scene.ints({1, 1}).matrix(kParentTransform).string("");
    scene.ints({1, 1}).matrix(kOwnTransform).string("top").ints({0});
    scene.ints({0, 0}, 1).string("#mesh").ints({0}, 1).ints({0});
    // The parent has a perspective camera and a point light, but no model.
    scene.ints({1}, 1).floats({1, 1, 100, 45}).ints({2}, 1).floats({1, 1, 1, 9}).string(emptyLink);
    scene.string("#top").floats({0.25F, 0.5F, 0.75F});

    return gpbOf({{"mesh", 34, mesh}, {"scene", 1, scene, {{"top", 4}, {"leaf", 80}}}});
}

std::string sampleGltf(const std::string& nodes) {
    return gltfJson(nodes, R"("uri": "my%20data.bin", )");
}

std::string sampleGltfBuffer() {
    Bytes buffer;
    buffer.floats({0, 0, 0}).ints({0, 65535}, 2);
    buffer.floats({2, 0, 0}).ints({65535, 65535}, 2);
    buffer.floats({0, 1, 0}).ints({0, 0}, 2);
    return buffer.ints({0, 1, 2, 0}, 1).text;
}

std::string sampleGlb() {
    std::string json = gltfJson("", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string buffer = sampleGltfBuffer();
    Bytes file{"glTF"};
    file.ints({2, 28 + sizeOf(json) + sizeOf(buffer)}).ints({sizeOf(json)}).raw("JSON").raw(json);
    return file.ints({sizeOf(buffer)}).raw({"BIN\0", 4}).raw(buffer).text;
}

std::string c3bOf(int minorVersion, const std::vector<SampleObject>& objects) {
    return bundleOf(std::string("C3B\0\0", 5) + static_cast<char>(minorVersion), objects);
}

std::string gpbOf(const std::vector<SampleObject>& objects) {
    return bundleOf("\xABGPB\xBB\r\n\x1A\n\x01\x05", objects);
}

std::vector<glm::vec3> cornersOf(const ModelDesc& model, std::optional<ClipTime> at) {
    const std::vector<glm::mat4> pose = poseOf(model, at);
    const ModelDesc still = withoutSkins(model, pose);
    std::vector<glm::vec3> corners;
    for (const auto [node, part] : still.parts()) {
        const PartGeometry& geometry = *still.nodes[node].parts[part].geometry;
        const auto positions = geometry.vertices->column(AttributeSlot::Position);
        for (const std::uint32_t index : geometry.indices)
            corners.emplace_back((node < pose.size() ? pose[node] : glm::mat4(1)) *
                                 positions[index]);
    }
    return corners;
}

ImageDesc imageOf(const Checked<ModelDesc>& model) {
    const auto [node, part] = model->parts().at(0);
    const ModelIndex material = model->nodes[node].parts[part].material;
    const ImageDesc* image =
        material ? model->materials[*material].image(ImageUse::Color) : nullptr;
    return image != nullptr ? *image : ImageDesc();
}

Checked<ModelDesc> loadSample(const std::string& name, const std::string& bytes,
                              const FileMap& others) {
    MemoryFiles files;
    files.write("/m/" + name, bytes);
    files.write("/m/my data.bin", sampleGltfBuffer());
    for (const auto& [other, content] : others) files.write("/m/" + other, content);
    return readModel(files, "/m/" + name);
}

}  // namespace matc::test
