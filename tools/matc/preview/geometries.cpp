#include "preview/geometries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/common.hpp>

#include "base/paths.h"
#include "base/text.h"
#include "material/dialects.h"
#include "preview/objects/framing.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"

namespace matc::tool {
namespace {

constexpr std::size_t kMaxKeptMeshes = 32;
constexpr std::size_t kMaxKeptMeshFiles = 4;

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
        // Only code that makes its own program has vertex data under names of its own.
        if (!predefined && needs.asEngine && !needs.isLoose) continue;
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

const Geometries::MeshFile& Geometries::read(const std::string& file, const std::string& clip) {
    const FileSystem& files = assets_.files();
    const auto known = files_.find({file, clip});
    const auto isCurrent = [&](const auto& one) { return files.revision(one.first) == one.second; };
    if (known != files_.end() && known->second.level &&
        std::ranges::all_of(known->second.revisions, isCurrent)) {
        return known->second;
    }
    if (known != files_.end() || files_.size() >= kMaxKeptMeshFiles) {
        files_.clear();
        made_.clear();
    }
    MeshFile fresh{readMeshFile(assets_, file, clip), {{file, files.revision(file)}}};
    if (fresh.level && !isModelPath(file)) {
        const ModelBounds box = boundsOf(fresh.level->model, poseOf(fresh.level->model));
        fresh.middle = (box.low + box.high) / 2.0F;
        for (const LevelPart& part : fresh.level->parts) {
            if (!fresh.revisions.contains(part.file))
                fresh.revisions[part.file] = files.revision(part.file);
        }
    }
    return files_.emplace(std::pair(file, clip), std::move(fresh)).first->second;
}

Checked<Geometry> Geometries::make(ModelDesc desc, const Prop& prop, const ModelRecipe& recipe,
                                   bool skins, std::optional<glm::vec3> middle) {
    const bool isOwn = !prop.reason.empty();
    const bool isFile = !isBuiltInMesh(prop.mesh);
    const bool isWholeModel = !isOwn && (!isFile || isModelPath(prop.mesh));
    Geometry geometry{.model = {},
                      .bounds = {},
                      .clip = prop.clip.empty() && isOwn && skins ? usualClipOf(desc) : prop.clip};
    const ModelIndex clip = geometry.clip.empty() ? std::nullopt : desc.findClip(geometry.clip);
    if (!isWholeModel || clip) geometry.bounds = frameParts(desc, clip, middle);
    geometry.imageFile = firstImageFileOf(desc);
    for (const auto [node, index] : desc.parts()) {
        const PartDesc& part = desc.nodes[node].parts[index];
        geometry.isSkinned |= part.skin.has_value();
        geometry.hasUvs &= part.geometry->vertices->has(AttributeSlot::TexCoord0);
    }
    // A shader that does not skin would show the bind pose, in which many a model lies flat.
    if (!skins && geometry.isSkinned) {
        if (clip) {
            geometry.posedAt = [this, desc, recipe, clip](double seconds) {
                const std::vector<glm::mat4> pose = poseOf(desc, ClipTime{*clip, seconds});
                const auto posed = makeModel(renderer_, assets_, withoutSkins(desc, pose), recipe);
                return posed ? posed.value() : Model();
            };
        }
        desc = withoutSkins(desc, poseOf(desc));
    }
    const Checked<Model> model = makeModel(renderer_, assets_, std::move(desc), recipe);
    if (!model) return {std::nullopt, model.diagnostics()};
    geometry.model = model.value();
    if (isWholeModel && !clip) geometry.bounds = boundsToFrame(model->bounds(), isFile);
    return {std::move(geometry), model.diagnostics()};
}

Checked<Geometry> Geometries::get(const Prop& prop, Dialect dialect, const Needs& needs,
                                  bool withImages, std::vector<StandIn>& standIns) {
    const std::string& name = prop.mesh;
    const bool isFile = !isBuiltInMesh(name);
    const bool topRowFirst =
        name == kScreenMesh ? !infoOf(dialect).bottomRowFirst : infoOf(dialect).modelsStartAtTop;
    const bool colored = !isFile && name != kScreenMesh && !needs.isTextured &&
                         !needs.hasOwnColor && readsSlot(dialect, needs, AttributeSlot::Color);
    if (colored) listStandIn(standIns, {"vertex colours", "a gradient"});
    const bool skins = needs.anyOf({Builtin::MatrixPalette});
    const ModelRecipe recipe{.meshes = {.asStored = needs.asEngine && isFile,
                                        .aliases = aliasesFor(needs, standIns),
                                        .startsAtTop = topRowFirst},
                             .material = LoadedMaterial(),
                             .images = isFile && withImages,
                             .premultiply = infoOf(dialect).premultipliesAlpha,
                             .lights = false};

    Diagnostics diagnostics;
    const MeshFile* file = nullptr;
    if (isFile) {
        file = &read(splitMeshUrl(name).value_or(MeshUrl{name, ""}).file, prop.clip);
        diagnostics = file->level.diagnostics();
        if (!file->level) return {std::nullopt, std::move(diagnostics)};
    }
    std::string key = fmt::format("{}\n{}\n{} {} {} {} {} {} {}", name, prop.clip, prop.parts,
                                  prop.degrees, topRowFirst, colored, skins, recipe.images,
                                  recipe.images && recipe.premultiply);
    if (recipe.meshes.asStored) key += " as stored";
    for (const AttributeAlias& alias : recipe.meshes.aliases) key += " " + alias.name;
    if (const auto known = made_.find(key); known != made_.end()) return known->second;

    Checked<ModelDesc> desc =
        file != nullptr ? partsToShow(file->level.value(), prop) : builtInModel(name, colored);
    if (!desc) return {std::nullopt, std::move(desc).diagnostics()};
    Checked<Geometry> geometry = make(std::move(desc).value(), prop, recipe, skins,
                                      file != nullptr ? file->middle : std::nullopt);
    append(diagnostics, geometry.diagnostics());
    if (!geometry) return {std::nullopt, std::move(diagnostics)};
    if (made_.size() >= kMaxKeptMeshes) made_.clear();
    // An image that is missing now may be there next time.
    if (geometry.diagnostics().empty()) made_[key] = geometry.value();
    return {std::move(geometry).value(), std::move(diagnostics)};
}

}  // namespace matc::tool
