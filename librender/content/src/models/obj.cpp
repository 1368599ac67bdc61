#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/text.h"
#include "models/readers.h"

namespace matc {
namespace {

/// Zeros for a corner that has no such value.
void appendObjValue(std::vector<float>& out, const std::vector<float>& values, int index,
                    int size) {
    if (index == -1) {
        out.insert(out.end(), size, 0.0F);
        return;
    }
    if (index < 0 || static_cast<std::size_t>(index) >= values.size() / size) {
        throw BadModel("a face uses a vertex, normal or UV that the file does not define");
    }
    const auto first = values.begin() + std::ptrdiff_t{index} * size;
    out.insert(out.end(), first, first + size);
}

/// With the attributes that any of its corners has.
PartGeometry readObjCorners(const tinyobj::attrib_t& values,
                            std::span<const tinyobj::index_t> corners, bool colored) {
    const auto anyHas = [&](int tinyobj::index_t::* index) {
        return std::ranges::any_of(corners, [&](const auto& at) { return at.*index != -1; });
    };
    const bool hasNormals = anyHas(&tinyobj::index_t::normal_index);
    const bool hasUvs = anyHas(&tinyobj::index_t::texcoord_index);
    auto vertices = std::make_shared<VertexTable>();
    vertices->attributes = {{AttributeSlot::Position, 3}};
    if (colored) vertices->attributes.push_back({AttributeSlot::Color, 3});
    if (hasNormals) vertices->attributes.push_back({AttributeSlot::Normal, 3});
    if (hasUvs) vertices->attributes.push_back({AttributeSlot::TexCoord0, 2});

    std::map<std::array<int, 3>, std::uint32_t> known;
    std::vector<std::uint32_t> indices;
    for (const auto& [position, normal, uv] : corners) {
        const auto [entry, isNew] =
            known.try_emplace({position, normal, uv}, static_cast<std::uint32_t>(known.size()));
        indices.push_back(entry->second);
        if (!isNew) continue;
        appendObjValue(vertices->floats, values.vertices, position, 3);
        if (colored) appendObjValue(vertices->floats, values.colors, position, 3);
        if (hasNormals) appendObjValue(vertices->floats, values.normals, normal, 3);
        if (hasUvs) appendObjValue(vertices->floats, values.texcoords, uv, 2);
    }
    return {std::move(vertices), std::move(indices)};
}

/// Hands tinyobjloader the names of the materials that are read already.
class KnownMaterials : public tinyobj::MaterialReader {
public:
    explicit KnownMaterials(const std::vector<MaterialDesc>& materials) : materials_(materials) {}

    bool operator()(const std::string& /*file*/, std::vector<tinyobj::material_t>* /*list*/,
                    std::map<std::string, int>* names, std::string* /*warning*/,
                    std::string* /*error*/) override {
        if (!names->empty()) return true;
        for (std::size_t at = 0; at < materials_.size(); ++at)
            names->emplace(materials_[at].name, static_cast<int>(at));
        // Some releases read `usemtl` as far as its first space.
        for (std::size_t at = 0; at < materials_.size(); ++at) {
            const std::string& name = materials_[at].name;
            names->emplace(name.substr(0, name.find_first_of(" \t")), static_cast<int>(at));
        }
        return true;
    }

private:
    const std::vector<MaterialDesc>& materials_;
};

/// One part for each material that its faces use. `fallback` is for those that name none.
void addObjShape(ModelBuilder& builder, const tinyobj::attrib_t& values,
                 const tinyobj::shape_t& shape, bool colored, ModelIndex fallback) {
    const tinyobj::mesh_t& mesh = shape.mesh;
    std::map<int, std::vector<tinyobj::index_t>> cornersOfMaterial;
    for (std::size_t at = 0; at < mesh.indices.size() && at / 3 < mesh.material_ids.size(); ++at)
        cornersOfMaterial[mesh.material_ids[at / 3]].push_back(mesh.indices[at]);
    if (cornersOfMaterial.empty()) return;
    const std::size_t node = builder.addNode({.name = shape.name}, std::nullopt);
    for (const auto& [material, corners] : cornersOfMaterial) {
        builder.addPart(node, {.geometry = builder.keep(readObjCorners(values, corners, colored)),
                               .material = material < 0 ? fallback : ModelIndex(material)});
    }
}

/// tinyobjloader would read each number as far as its comma, and say nothing.
void refuseDecimalCommas(std::string_view text) {
    for (std::size_t at = text.find(','); at != std::string_view::npos;) {
        const std::size_t start = text.find_last_of("\r\n", at) + 1;
        const std::string_view before = trim(text.substr(start, at - start));
        if (before.starts_with('v') && before.find('#') == std::string_view::npos) {
            throw BadModel("its numbers have decimal commas; export it with points");
        }
        at = text.find(',', text.find_first_of("\r\n", at));
    }
}

}  // namespace

ModelBuilder readObj(const ModelFile& file) {
    refuseDecimalCommas(file.bytes);
    ModelBuilder builder(file.bytes.size());
    readObjMaterials(file, builder);
    const std::vector<MaterialDesc>& known = builder.model.materials;

    tinyobj::attrib_t values;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    std::istringstream stream{std::string(file.bytes)};
    KnownMaterials names(known);
    if (!tinyobj::LoadObj(&values, &shapes, &materials, &warning, &error, &stream, &names)) {
        throw BadModel(std::string(trim(error)));
    }
    const bool colored = std::ranges::any_of(values.colors, [](float part) { return part != 1; });
    const auto painted = std::ranges::find_if(
        known, [](const MaterialDesc& each) { return each.image(ImageUse::Color) != nullptr; });
    const ModelIndex fallback = painted == known.end() ? ModelIndex() : painted - known.begin();
    for (const auto& shape : shapes) addObjShape(builder, values, shape, colored, fallback);
    return builder;
}

}  // namespace matc
