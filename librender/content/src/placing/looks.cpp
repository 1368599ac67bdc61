// A model's own materials, as stock materials with other values.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "placing/model_data.h"

namespace matc::detail {
namespace {

struct StockShading {
    std::string_view url;
    std::string_view color;
};
/// By MaterialDesc::Shading.
constexpr auto kStockShadings = std::to_array<StockShading>(
    {{"stock:lit", "u_diffuseColor"}, {"stock:pbr", "u_baseColor"}, {"stock:unlit", "u_tint"}});

struct StockMap {
    ImageUse use;
    std::string_view define;
    std::string_view sampler;
};
constexpr auto kStockMaps = std::to_array<StockMap>(
    {{ImageUse::Normal, "NORMAL_MAP", "u_normalMap"},
     {ImageUse::Emission, "EMISSION_MAP", "u_emissionMap"},
     {ImageUse::MetalAndRoughness, "METAL_ROUGHNESS_MAP", "u_metalRoughnessMap"}});

void setNumbers(Settings& settings, std::string_view name, std::vector<double> numbers) {
    settings.uniforms.push_back(
        {.name = std::string(name), .value = {.numbers = std::move(numbers)}});
}

/// What a pass of the stock material sets in place of its own values.
Settings settingsOf(const MaterialDesc& desc, const PartLook& look, bool vertexColors) {
    using Shading = MaterialDesc::Shading;
    Settings settings;
    std::string defines = desc.twoSided ? "TWO_SIDED;" : "";
    if (vertexColors)
        defines += desc.usesVertexColors ? "VERTEX_COLORS 0.4545;" : "VERTEX_COLORS 1.0;";
    const glm::vec4& color = desc.color;
    setNumbers(settings, kStockShadings[static_cast<std::size_t>(desc.shading)].color,
               {color.r, color.g, color.b, color.a});
    if (desc.shading == Shading::Lit) {
        setNumbers(settings, "u_specularColor",
                   {desc.specular.r, desc.specular.g, desc.specular.b});
        setNumbers(settings, "u_shininess", {desc.shininess});
    } else if (desc.shading == Shading::Physical) {
        setNumbers(settings, "u_metallic", {desc.metallic});
        setNumbers(settings, "u_roughness", {desc.roughness});
    }
    if (desc.shading != Shading::Unlit) {
        for (const StockMap& map : kStockMaps) {
            if (std::ranges::count(look.maps, map.sampler, &decltype(look.maps)::value_type::first))
                defines += fmt::format("{};", map.define);
        }
        if (look.normalMap) {
            setNumbers(settings, "u_tiling", {1, 1});
            setNumbers(settings, "u_relief", {1});
        }
        if (desc.emission != glm::vec3(0)) {
            defines += "EMISSION;";
            setNumbers(settings, "u_emission", {desc.emission.r, desc.emission.g, desc.emission.b});
        }
    }
    if (desc.alphaCutoff > 0) {
        defines += "ALPHA_CUTOFF;";
        setNumbers(settings, "u_alphaCutoff", {desc.alphaCutoff});
    }
    if (!defines.empty()) settings.defines = Text{defines.substr(0, defines.size() - 1)};
    settings.state.cullFace = !desc.twoSided;
    if (desc.blends) {
        settings.state.blend = true;
        settings.state.blendSrc = kBlendPremultiplied.source;
        settings.state.blendDst = kBlendPremultiplied.destination;
        settings.state.depthWrite = false;
    }
    return settings;
}

class LookLoader {
public:
    LookLoader(Renderer& renderer, const Assets& assets, const ModelDesc& model,
               const ModelRecipe& recipe, Diagnostics& diagnostics)
        : renderer_(renderer),
          assets_(assets),
          model_(model),
          recipe_(recipe),
          diagnostics_(diagnostics) {}

    const PartLook& lookOf(const PartDesc& part) {
        const MaterialDesc& desc = part.material ? model_.materials[*part.material] : plain_;
        const bool vertexColors = part.geometry->vertices->has(AttributeSlot::Color) &&
                                  (!part.material || desc.usesVertexColors);
        const auto [entry, isNew] = looks_.try_emplace({part.material, vertexColors});
        PartLook& look = entry->second;
        if (!isNew) return look;
        if (recipe_.images) loadImages(desc, look);
        if (recipe_.material) {
            look.material = *recipe_.material;
            look.maps.clear();
        } else {
            if (desc.written) look.material = loadWritten(desc.written);
            if (!look.material)
                look.material = loadStock(desc, settingsOf(desc, look, vertexColors));
        }
        return look;
    }

private:
    void loadImages(const MaterialDesc& desc, PartLook& look) {
        look.texture = loadImage(desc.image(ImageUse::Color), recipe_.premultiply);
        for (const StockMap& map : kStockMaps) {
            const Texture texture = loadImage(desc.image(map.use), false);
            if (texture) look.maps.emplace_back(map.sampler, texture);
            if (map.use == ImageUse::Normal) look.normalMap = texture;
        }
    }

    Texture loadImage(const ImageDesc* image, bool premultiply) {
        if (image == nullptr) return {};
        const auto [entry, isNew] =
            images_.try_emplace({image->path, image->embedded.get(), premultiply});
        if (isNew) {
            const TextureOptions options{.premultiply = premultiply};
            const Checked<Texture> texture =
                image->embedded ? renderer_.decodeTexture(*image->embedded, options)
                                : renderer_.loadTexture(image->path, options);
            if (texture && !texture->isCubeMap()) entry->second = texture.value();
            append(diagnostics_,
                   texture ? texture.diagnostics()
                           : aboutModelTexture(texture.diagnostics(), spanOfFile(model_.file)));
        }
        return entry->second ? entry->second.withSampler(image->sampler) : Texture();
    }

    LoadedMaterial take(const Checked<LoadedMaterial>& loaded) {
        append(diagnostics_, loaded.diagnostics());
        return loaded ? loaded.value() : LoadedMaterial();
    }

    /// Empty, with warnings, if it does not load: the model is worth having without it.
    LoadedMaterial loadWritten(const std::shared_ptr<const Material>& material) {
        const auto [entry, isNew] = written_.try_emplace(material.get());
        const std::size_t before = diagnostics_.size();
        if (isNew) entry->second = take(renderer_.loadMaterial(*material));
        for (Diagnostic& found : std::span(diagnostics_).subspan(before)) {
            if (found.severity == Severity::Error) found.severity = Severity::Warning;
        }
        return entry->second;
    }

    LoadedMaterial loadStock(const MaterialDesc& desc, const Settings& own) {
        const std::string_view url = kStockShadings[static_cast<std::size_t>(desc.shading)].url;
        Material material = loadMaterial(assets_, url).value();
        Technique& technique = material.techniques.front();
        Pass& pass = technique.passes.front();
        material.settings = cascade(material, technique, pass);
        technique.settings = {};
        pass.settings = own;
        return take(renderer_.loadMaterial(material));
    }

    Renderer& renderer_;
    const Assets& assets_;
    const ModelDesc& model_;
    const ModelRecipe& recipe_;
    Diagnostics& diagnostics_;
    MaterialDesc plain_;
    std::map<std::pair<ModelIndex, bool>, PartLook> looks_;
    std::map<std::tuple<std::string, const std::string*, bool>, Texture> images_;
    std::map<const Material*, LoadedMaterial> written_;
};

}  // namespace

std::vector<PartLook> loadPartLooks(Renderer& renderer, const Assets& assets,
                                    const ModelDesc& model, const ModelRecipe& recipe,
                                    Diagnostics& diagnostics) {
    LookLoader loader(renderer, assets, model, recipe, diagnostics);
    const std::vector<PartIndex> parts = model.parts();
    std::vector<PartLook> looks;
    looks.reserve(parts.size());
    for (const auto [node, part] : parts)
        looks.push_back(loader.lookOf(model.nodes[node].parts[part]));
    return looks;
}

}  // namespace matc::detail
