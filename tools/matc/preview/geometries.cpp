#include "preview/geometries.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "base/paths.h"
#include "base/text.h"
#include "content/placing.h"
#include "material/dialects.h"
#include "preview/origin.h"

namespace matc::tool {
namespace {

constexpr std::size_t kMaxKeptMeshes = 32;

AttributeSlot slotOf(Dialect dialect, std::string_view name) {
    const auto slot = findAttribute(dialect, name);
    return slot ? *slot : guessAttribute(name);
}

bool readsSlot(Dialect dialect, const Needs& needs, AttributeSlot slot) {
    return std::ranges::any_of(needs.attributes,
                               [&](const auto& name) { return slotOf(dialect, name) == slot; });
}

/// The name that librender gives a predefined attribute, since it has them all.
std::optional<std::string> predefinedName(std::string_view name) {
    for (const DialectInfo& info : dialects()) {
        const auto slot = findAttribute(info.dialect, name);
        if (!slot) continue;
        const auto names = infoOf(Dialect::Native).attributes;
        return std::string(std::ranges::find(names, *slot, &AttributeName::slot)->name);
    }
    return std::nullopt;
}

std::vector<AttributeAlias> aliasesFor(const Needs& needs, std::vector<StandIn>& standIns) {
    std::vector<AttributeAlias> aliases;
    aliases.reserve(needs.attributes.size());
    for (const std::string& read : needs.attributes) {
        const auto predefined = predefinedName(read);
        const std::string name = predefined.value_or(read);
        aliases.push_back({name, slotOf(Dialect::Native, name)});
        if (!predefined) listStandIn(standIns, {read, "vertex data that suits its name"});
    }
    return aliases;
}

Shape screenQuad() {
    Shape shape{.indices = {0, 1, 2, 2, 1, 3}};
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        shape.vertices.push_back({.position = {uv * 2.0F - 1.0F, 0},
                                  .normal = {0, 0, 1},
                                  .tangent = {1, 0, 0},
                                  .binormal = {0, 1, 0},
                                  .uv = {uv, uv}});
    }
    return shape;
}

ModelDesc builtInModel(std::string_view name, bool colored) {
    Shape shape = makeShape(name).value_or(screenQuad());
    for (ModelVertex& vertex : shape.vertices) {
        if (colored) vertex.color = {glm::clamp(0.55F + 0.7F * vertex.position, 0.0F, 1.0F), 1};
    }
    return modelOf(shape.geometry());
}

/// Built-in shapes fill the unit sphere.
Bounds boundsToFrame(const ModelBounds& box, bool isFile) {
    Bounds bounds{.center = isFile ? (box.low + box.high) / 2.0F : glm::vec3(0),
                  .radius = isFile && box.radius > 0 ? box.radius : 1};
    bounds.bottom = std::min(box.low.y, bounds.center.y);
    bounds.isFlat = bounds.center.y - bounds.bottom < 0.05F * bounds.radius;
    return bounds;
}

std::string firstImageFileOf(const ModelDesc& model) {
    for (const auto [node, part] : model.parts()) {
        const ModelIndex material = model.nodes[node].parts[part].material;
        if (!material) continue;
        if (const ImageDesc* image = model.materials[*material].image(ImageUse::Color))
            return image->path;
    }
    return {};
}

bool hasSpriteVertices(Dialect dialect, const Needs& needs) {
    using enum AttributeSlot;
    return std::ranges::all_of(needs.attributes, [&](const auto& name) {
        const auto slot = findAttribute(dialect, name);
        return slot == Position || slot == Color || slot == TexCoord0;
    });
}

/// It paints by the pixel's place or by its texture coordinates, rather than showing a picture.
bool isProcedural(Dialect dialect, const Needs& needs) {
    if (!hasSpriteVertices(dialect, needs)) return false;
    if (needs.screen) return true;
    if (needs.readsWindowPosition && needs.anyOf({Builtin::Resolution}) && !needs.isTextured)
        return true;
    return needs.isLoose && !needs.isTextured &&
           (needs.readsWindowPosition || readsSlot(dialect, needs, AttributeSlot::TexCoord0));
}

bool suitsSprite(Dialect dialect, const Needs& needs) {
    using enum AttributeSlot;
    if (!hasSpriteVertices(dialect, needs)) return false;
    // Only a sprite's vertices are in world space already.
    if (!needs.anyOf({Builtin::World, Builtin::WorldView, Builtin::WorldViewProjection})) {
        return !needs.hasCubeMap;
    }
    // In cocos a mesh has its colour in a uniform, and a sprite in its vertices.
    const bool tintsAsSprite = readsSlot(dialect, needs, Color) ||
                               ((needs.isLoose || needs.anyOf({Builtin::NodeTexture})) &&
                                !needs.anyOf({Builtin::NodeColor}));
    return infoOf(dialect).structure == Structure::KeysInShader && tintsAsSprite &&
           readsSlot(dialect, needs, TexCoord0);
}

}  // namespace

std::vector<std::string> suitableMeshes(const Material& material, const Needs& needs) {
    const std::string screen(kScreenMesh);
    const std::string sprite(kSpriteMesh);
    const Dialect dialect = material.dialect;
    const bool readsNormals = readsSlot(dialect, needs, AttributeSlot::Normal);
    if (!needs.projects() && !readsNormals) return {screen};
    if (isProcedural(dialect, needs)) return {screen, sprite, "sphere"};

    const std::string file(fileNameOf(originOf(material)));
    const Words name(material.id.empty() ? file : material.id);
    const bool isFor3d = needs.isLoose && toLower(file).find("3d") != std::string::npos;
    if (suitsSprite(dialect, needs) && !isFor3d) {
        const bool coversScreen = Words(fmt::format("{} {}", file, material.id))
                                      .match("post*|vignette|screen|fullscreen");
        return {coversScreen ? screen : sprite, "sphere"};
    }
    if (needs.hasCubeMap && !name.match("water|ocean|sea")) return {"sphere"};
    if (needs.anyOf({Builtin::TerrainLayerMaps, Builtin::TerrainNormalMap}) ||
        name.match("water|ocean|sea|terrain|ground|floor|road|decal|*shadow")) {
        return {"plane", "sphere"};
    }
    // Without shading a sphere is a disc, and wraps a picture out of sight.
    const bool isUnlitPicture = !readsNormals &&
                                readsSlot(dialect, needs, AttributeSlot::TexCoord0) &&
                                !name.match("sky*|ball|sphere|planet");
    if (isUnlitPicture || name.match("box|crate|cube") || Words(file).match("box|crate"))
        return {"cube", "sphere"};
    return {"sphere"};
}

bool isBuiltInMesh(std::string_view name) {
    return name == kSpriteMesh || name == kScreenMesh || std::ranges::count(shapeNames(), name) > 0;
}

Geometries::Geometries(Renderer& renderer, Assets assets)
    : renderer_(renderer), assets_(std::move(assets)) {}

Checked<Geometry> Geometries::get(const std::string& name, Dialect dialect, const Needs& needs,
                                  bool withImages, std::vector<StandIn>& standIns) {
    const bool isFile = !isBuiltInMesh(name);
    const bool topRowFirst =
        name == kScreenMesh ? !infoOf(dialect).bottomRowFirst : infoOf(dialect).modelsStartAtTop;
    const bool colored = !isFile && name != kScreenMesh && !needs.isTextured &&
                         !needs.hasOwnColor && readsSlot(dialect, needs, AttributeSlot::Color);
    if (colored) listStandIn(standIns, {"vertex colours", "a gradient"});
    const bool skins = needs.anyOf({Builtin::MatrixPalette});
    const ModelRecipe recipe{
        .meshes = {.aliases = aliasesFor(needs, standIns), .startsAtTop = topRowFirst},
        .material = LoadedMaterial(),
        .images = isFile && withImages,
        .premultiply = infoOf(dialect).premultipliesAlpha,
        .lights = false};

    std::string key = fmt::format(
        "{}\n{} {} {} {} {} {}", name, isFile ? assets_.files().revision(name).value_or(0) : 0,
        topRowFirst, colored, skins, recipe.images, recipe.images && recipe.premultiply);
    for (const AttributeAlias& alias : recipe.meshes.aliases) key += " " + alias.name;
    if (const auto known = made_.find(key); known != made_.end()) return known->second;

    Checked<ModelDesc> read =
        isFile ? readVisibleModel(assets_.files(), name) : builtInModel(name, colored);
    Diagnostics diagnostics = read.diagnostics();
    if (!read) return {std::nullopt, std::move(diagnostics)};
    ModelDesc& desc = read.value();
    // A shader that does not skin would show the bind pose, in which many a model lies flat.
    if (!skins && !desc.skins.empty()) desc = withoutSkins(desc, poseOf(desc));
    const Checked<Model> model = makeModel(renderer_, assets_, desc, recipe);
    append(diagnostics, model.diagnostics());
    if (!model) return {std::nullopt, std::move(diagnostics)};

    Geometry geometry{model.value(), boundsToFrame(model->bounds(), isFile), !desc.skins.empty(),
                      firstImageFileOf(desc)};
    if (isFile || made_.size() >= kMaxKeptMeshes) made_.clear();
    // An image that is missing now may be there next time.
    if (model.diagnostics().empty()) made_[key] = geometry;
    return {std::move(geometry), std::move(diagnostics)};
}

}  // namespace matc::tool
