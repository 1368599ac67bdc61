#include <cmath>
#include <map>

#include "base/paths.h"
#include "models/gltf_data.h"

namespace matc {
namespace {

/// glTF's colours are linear, and a material file's are as the screen shows them.
glm::vec4 screenColorOf(const std::vector<double>& linear, glm::vec4 color) {
    for (int at = 0; at < std::min(static_cast<int>(linear.size()), 4); ++at) {
        const double part = std::max(linear[at], 0.0);
        color[at] = static_cast<float>(at < 3 ? std::pow(part, 1 / 2.2) : part);
    }
    return color;
}

SamplerState samplerOfGltf(const tinygltf::Sampler& sampler) {
    const auto wrap = [](int mode) {
        return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? Wrap::ClampToEdge : Wrap::Repeat;
    };
    SamplerState state{.wrapS = wrap(sampler.wrapS), .wrapT = wrap(sampler.wrapT)};
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) state.magFilter = Filter::Nearest;
    if (sampler.minFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) state.minFilter = Filter::Nearest;
    const int mipmapped = sampler.minFilter - TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST;
    if (sampler.minFilter >= TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST && mipmapped < 4) {
        state.mipmap = true;
        state.minFilter =
            static_cast<Filter>(static_cast<int>(Filter::NearestMipmapNearest) + mipmapped);
    }
    return state;
}

class GltfMaterialReader {
public:
    GltfMaterialReader(const tinygltf::Model& model, ModelBuilder& builder)
        : model_(model), builder_(builder) {}

    MaterialDesc read(const tinygltf::Material& given) {
        const tinygltf::PbrMetallicRoughness& surface = given.pbrMetallicRoughness;
        const bool unlit = given.extensions.contains("KHR_materials_unlit");
        MaterialDesc material{
            .name = given.name,
            .shading = unlit ? MaterialDesc::Shading::Unlit : MaterialDesc::Shading::Physical,
            .color = screenColorOf(surface.baseColorFactor, glm::vec4(1)),
            .emission = screenColorOf(given.emissiveFactor, glm::vec4(0)),
            .metallic = static_cast<float>(surface.metallicFactor),
            .roughness = static_cast<float>(surface.roughnessFactor),
            .blends = given.alphaMode == "BLEND",
            .alphaCutoff = given.alphaMode == "MASK" ? static_cast<float>(given.alphaCutoff) : 0,
            .twoSided = given.doubleSided,
            .usesVertexColors = true};
        addImage(material, ImageUse::Color, surface.baseColorTexture.index);
        addImage(material, ImageUse::MetalAndRoughness, surface.metallicRoughnessTexture.index);
        addImage(material, ImageUse::Normal, given.normalTexture.index);
        addImage(material, ImageUse::Emission, given.emissiveTexture.index);
        addImage(material, ImageUse::Occlusion, given.occlusionTexture.index);
        return material;
    }

private:
    void addImage(MaterialDesc& material, ImageUse use, int index) {
        if (index < 0) return;
        const tinygltf::Texture& texture = itemAt(model_.textures, index);
        if (texture.source < 0) return;
        const std::string& uri = itemAt(model_.images, texture.source).uri;
        builder_.spend(sizeof(ImageDesc) + uri.size());
        ImageDesc image{use, percentDecoded(uri), embeddedBytes(texture.source)};
        if (texture.sampler >= 0)
            image.sampler = samplerOfGltf(itemAt(model_.samplers, texture.sampler));
        material.images.push_back(std::move(image));
    }

    /// Null for an image that is a file of its own.
    std::shared_ptr<const std::string> embeddedBytes(int index) {
        const tinygltf::Image& image = model_.images[index];
        std::shared_ptr<const std::string>& known = embedded_[index];
        if (known) return known;
        std::string_view bytes(reinterpret_cast<const char*>(image.image.data()),
                               image.image.size());
        if (image.bufferView >= 0) {
            ByteReader view = viewAt(model_, image.bufferView, 0);
            bytes = view.take(view.left());
        }
        builder_.spend(bytes.size());
        if (!bytes.empty()) known = std::make_shared<const std::string>(bytes);
        return known;
    }

    const tinygltf::Model& model_;
    ModelBuilder& builder_;
    std::map<int, std::shared_ptr<const std::string>> embedded_;
};

}  // namespace

void readGltfMaterials(const tinygltf::Model& model, ModelBuilder& builder) {
    GltfMaterialReader reader(model, builder);
    for (const tinygltf::Material& material : model.materials)
        builder.model.materials.push_back(reader.read(material));
}

}  // namespace matc
