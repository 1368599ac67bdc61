#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "image/image.h"
#include "levels/height_field.h"
#include "levels/level_builder.h"
#include "material/builtins.h"
#include "scene_file/scene_library.h"

namespace matc {
namespace {

constexpr std::int64_t kMaxTerrainHeights = std::int64_t{2049} * 2049;
constexpr std::int64_t kMaxTerrainPatches = 16'384;

/// Turns a terrain's material into that of each patch: its layers become defines, and the TERRAIN_
/// auto-bindings become samplers and numbers.
class PatchMaterials {
public:
    PatchMaterials(const LevelTerrain& terrain, LevelBuilder& builder)
        : terrain_(terrain), builder_(builder), base_(builder.readMaterial(terrain.material)) {
        if (base_) eachLevel(*base_, [&](const Settings& level) { notePlaces(level); });
        for (const TerrainLayer& layer : terrain.layers) {
            checkImage(layer.texture);
            if (layer.blend) checkImage(*layer.blend);
        }
        if (terrain.normalMap) checkImage(*terrain.normalMap);
    }

    /// The engine never starts its count of columns anew, so `column` is the patch's number.
    std::size_t of(int row, int column) {
        std::map<int, const TerrainLayer*> byIndex;
        for (const TerrainLayer& layer : terrain_.layers) {
            if (layer.row.value_or(row) == row && layer.column.value_or(column) == column)
                byIndex[layer.index] = &layer;
        }
        Layers layers;
        for (const auto& [index, layer] : byIndex) {
            if (layers.empty() || layer->blend) {
                layers.push_back(layer);
            } else if (unblended_.insert(layer).second) {
                report(builder_.level.mistakes, rules::kInvalidLevel, layer->span,
                       "a layer over another needs a blend map, or the shader does not compile",
                       "add a 'blend' block with 'path' and 'channel'")
                    .endsGame = true;
            }
        }
        const auto [entry, isNew] = made_.try_emplace({layers, readsPlace_ ? column : 0});
        if (isNew) entry->second = make(layers, {row, column});
        return entry->second;
    }

private:
    using Layers = std::vector<const TerrainLayer*>;

    static void eachLevel(auto& material, const auto& visit) {
        visit(material.settings);
        for (auto& technique : material.techniques) {
            visit(technique.settings);
            for (auto& pass : technique.passes) visit(pass.settings);
        }
    }

    static std::optional<Builtin> builtinOf(const Uniform& uniform) {
        const BuiltinSpec* spec =
            findBuiltin(autoBindings(levelDialect().dialect), uniform.value.word);
        return spec != nullptr ? std::optional(spec->builtin) : std::nullopt;
    }

    void notePlaces(const Settings& level) {
        for (const Uniform& uniform : level.uniforms) {
            const auto builtin = builtinOf(uniform);
            readsPlace_ |= builtin == Builtin::TerrainRow || builtin == Builtin::TerrainColumn;
        }
    }

    /// An absent image is for the check of links, and for whoever draws.
    void checkImage(const LevelLink& link) {
        const auto name = locateLink(builder_.assets, link);
        if (!name || images_.contains(link.path.text)) return;
        const auto bytes = builder_.assets.files().read(name.value(), kMaxImageFileBytes);
        const auto info = bytes ? probeImage(bytes.value(), name.value())
                                : Checked<ImageInfo>(std::nullopt, bytes.diagnostics());
        images_[link.path.text] = info ? info.value() : ImageInfo();
        keepErrors(info.diagnostics(), link.path.span, builder_.level.mistakes);
    }

    std::size_t make(const Layers& layers, glm::ivec2 place) {
        if (!base_) return builder_.addUnreadMaterial(terrain_.material.path.text);
        std::vector<Text> images;
        const auto indexOf = [&](const LevelLink& image) {
            auto found = std::ranges::find(images, image.path.text, &Text::text);
            if (found == images.end()) found = images.insert(found, image.path);
            return found - images.begin();
        };
        std::vector<std::string> defines{fmt::format("LAYER_COUNT {}", layers.size())};
        for (std::size_t at = 0; at < layers.size(); ++at) {
            const TerrainLayer& layer = *layers[at];
            defines.push_back(fmt::format("TEXTURE_INDEX_{} {}", at, indexOf(layer.texture)));
            defines.push_back(fmt::format("TEXTURE_REPEAT_{} vec2({:g},{:g})", at, layer.repeat.x,
                                          layer.repeat.y));
            if (at == 0 || !layer.blend) continue;
            defines.push_back(fmt::format("BLEND_INDEX_{} {}", at, indexOf(*layer.blend)));
            defines.push_back(fmt::format("BLEND_CHANNEL_{} {}", at, layer.channel));
        }
        defines.push_back(fmt::format("SAMPLER_COUNT {}", images.size()));
        if (terrain_.normalMap) defines.emplace_back("NORMAL_MAP");

        Material material = *base_;
        eachLevel(material, [&](Settings& level) { bindTerrain(level, images, place); });
        return builder_.addMaterial(material, std::move(defines), terrain_.material.path.span);
    }

    void bindTerrain(Settings& level, const std::vector<Text>& images, glm::ivec2 place) {
        std::vector<Uniform> kept;
        for (Uniform& uniform : level.uniforms) {
            const auto builtin = builtinOf(uniform);
            if (builtin == Builtin::TerrainLayerMaps) {
                for (int index = 0; const Text& image : images) {
                    level.samplers.push_back(
                        samplerOf(uniform, image, Wrap::Repeat, Filter::LinearMipmapLinear));
                    level.samplers.back().index = index++;
                }
            } else if (builtin == Builtin::TerrainNormalMap) {
                if (terrain_.normalMap)
                    level.samplers.push_back(normalMapFor(uniform, terrain_.normalMap->path));
            } else {
                if (builtin == Builtin::TerrainRow) uniform.value = {.numbers = {1.0 * place.x}};
                if (builtin == Builtin::TerrainColumn) uniform.value = {.numbers = {1.0 * place.y}};
                kept.push_back(std::move(uniform));
            }
        }
        level.uniforms = std::move(kept);
    }

    Sampler normalMapFor(const Uniform& uniform, const Text& path) {
        const ImageInfo& info = images_[path.text];
        const bool hasMipmaps = info.kind == ImageKind::Png || info.mipLevels > 1;
        return samplerOf(uniform, path, Wrap::ClampToEdge,
                         hasMipmaps ? Filter::NearestMipmapLinear : Filter::Linear);
    }

    static Sampler samplerOf(const Uniform& uniform, const Text& path, Wrap wrap,
                             Filter shrinking) {
        return {.name = uniform.name,
                .path = path,
                .state = {.mipmap = usesMipmaps(shrinking),
                          .wrapS = wrap,
                          .wrapT = wrap,
                          .minFilter = shrinking,
                          .magFilter = Filter::Linear},
                .span = uniform.span};
    }

    const LevelTerrain& terrain_;
    LevelBuilder& builder_;
    std::shared_ptr<const Material> base_;
    bool readsPlace_ = false;
    std::map<std::string, ImageInfo> images_;
    std::set<const TerrainLayer*> unblended_;
    std::map<std::pair<Layers, int>, std::size_t> made_;
};

}  // namespace

void buildTerrain(std::size_t node, LevelBuilder& builder) {
    LevelNode& known = builder.nodes[node];
    const LevelTerrain& terrain = *known.terrain;
    const auto name = terrain.heightmap ? builder.locate(*terrain.heightmap) : std::nullopt;
    if (!name) return;
    const Span& mention = terrain.heightmap->path.span;
    auto field = readHeightField(builder.assets.files(), *name, terrain);
    keepErrors(field.diagnostics(), mention, builder.level.mistakes);
    if (!field) return;

    const auto heights = std::ssize(field->heights);
    const TerrainSurface surface(std::move(field).value(), terrain);
    const glm::ivec2 counts = surface.patchCounts();
    if (heights > kMaxTerrainHeights || std::int64_t{counts.x} * counts.y > kMaxTerrainPatches) {
        report(builder.level.flaws, rules::kLimit, mention,
               fmt::format("matc takes terrains of up to {} heights in {} patches",
                           kMaxTerrainHeights, kMaxTerrainPatches));
        return;
    }
    known.file = *name;
    PatchMaterials materials(terrain, builder);
    std::vector<PartDesc>& parts = builder.level.model.nodes[node].parts;
    const bool isWhole = builder.options.wholeTerrains;
    std::set<std::size_t> worn;
    for (int number = 0; PatchArea patch : surface.patches()) {
        const std::size_t material = materials.of(number / counts.x, number);
        ++number;
        if (!worn.insert(material).second && !isWhole) continue;
        if (!isWhole) patch.last = patch.first + 1;
        TerrainDetail detail = surface.detailOf(patch, 0);
        if (!isWhole) detail.coarsest = 0;
        for (; detail.level <= detail.coarsest; ++detail.level) {
            known.ofPart[parts.size()] = {material, terrain.material.path.span};
            known.details.push_back(detail);
            parts.push_back({.geometry = std::make_shared<const PartGeometry>(
                                 surface.meshOf(patch, detail.level))});
        }
    }
}

}  // namespace matc
