#include "material/builtins.h"

#include <algorithm>
#include <array>

#include "material/as_engine.h"
#include "material/dialects.h"

namespace matc {
namespace builtin_tables {
namespace {

using enum Builtin;

constexpr UniformType kFloat{};
constexpr UniformType kVec2{.rows = 2};
constexpr UniformType kVec3{.rows = 3};
constexpr UniformType kVec4{.rows = 4};
constexpr UniformType kMat3{.rows = 3, .columns = 3};
constexpr UniformType kMat4{.rows = 4, .columns = 4};
constexpr UniformType kImage{.base = BaseType::Sampler2D};
constexpr bool kArray = true;
constexpr bool kOne = false;

template <std::size_t... kSizes>
constexpr auto joined(const std::array<BuiltinSpec, kSizes>&... tables) {
    std::array<BuiltinSpec, (kSizes + ...)> all{};
    auto out = all.begin();
    ((out = std::ranges::copy(tables, out).out), ...);
    return all;
}

/// The lights, under one family's names, in the order of Builtin.
constexpr auto lights(const std::array<std::string_view, 11>& name) {
    return std::to_array<BuiltinSpec>({
        {name[0], DirectionalLightColor, kVec3, kArray, "Each directional light's colour."},
        {name[1], DirectionalLightDirection, kVec3, kArray, "The way that each one shines."},
        {name[2], PointLightColor, kVec3, kArray, "Each point light's colour."},
        {name[3], PointLightPosition, kVec3, kArray, "Each point light's position."},
        {name[4], PointLightRangeInverse, kFloat, kArray, "1 / each point light's range."},
        {name[5], SpotLightColor, kVec3, kArray, "Each spot light's colour."},
        {name[6], SpotLightPosition, kVec3, kArray, "Each spot light's position."},
        {name[7], SpotLightDirection, kVec3, kArray, "The way that each spot light shines."},
        {name[8], SpotLightRangeInverse, kFloat, kArray, "1 / each spot light's range."},
        {name[9], SpotLightInnerAngleCos, kFloat, kArray,
         "The cosine of each bright cone's angle."},
        {name[10], SpotLightOuterAngleCos, kFloat, kArray,
         "The cosine of each whole cone's angle."},
    });
}

constexpr auto kSceneBindings = std::to_array<BuiltinSpec>({
    {"WORLD_MATRIX", World, kMat4, kOne, "From the model to the world."},
    {"VIEW_MATRIX", View, kMat4, kOne, "From the world to the camera."},
    {"PROJECTION_MATRIX", Projection, kMat4, kOne, "From the camera to the screen."},
    {"WORLD_VIEW_MATRIX", WorldView, kMat4, kOne, "From the model to the camera."},
    {"VIEW_PROJECTION_MATRIX", ViewProjection, kMat4, kOne, "From the world to the screen."},
    {"WORLD_VIEW_PROJECTION_MATRIX", WorldViewProjection, kMat4, kOne,
     "From the model to the screen."},
    {"INVERSE_TRANSPOSE_WORLD_MATRIX", InverseTransposeWorld, kMat4, kOne,
     "Turns normals into the world."},
    {"INVERSE_TRANSPOSE_WORLD_VIEW_MATRIX", InverseTransposeWorldView, kMat4, kOne,
     "Turns normals into the camera's space."},
    {"CAMERA_WORLD_POSITION", CameraWorldPosition, kVec3, kOne, "The camera, in the world."},
    {"CAMERA_VIEW_POSITION", CameraViewPosition, kVec3, kOne, "The camera, in its own space."},
    {"MATRIX_PALETTE", MatrixPalette, kVec4, kArray, "Three rows of a matrix for each joint."},
    {"SCENE_AMBIENT_COLOR", AmbientColor, kVec3, kOne, "The light that comes from everywhere."},
    {"TERRAIN_LAYER_MAPS", TerrainLayerMaps, kImage, kArray, "A terrain's layer images."},
    {"TERRAIN_NORMAL_MAP", TerrainNormalMap, kImage, kOne, "A terrain's normal map."},
    {"TERRAIN_ROW", TerrainRow, kFloat, kOne, "The row of a terrain's patch."},
    {"TERRAIN_COLUMN", TerrainColumn, kFloat, kOne, "The column of a terrain's patch."},
});

constexpr auto kNativeBindings = joined(
    kSceneBindings,
    std::to_array<BuiltinSpec>({
        {"TIME", Seconds, kFloat, kOne, "The time in seconds."},
        {"RESOLUTION", Resolution, kVec2, kOne, "The size of what is drawn to, in pixels."},
        {"NODE_COLOR", NodeColor, kVec4, kOne, "The node's colour and opacity, not premultiplied."},
        {"NODE_TEXTURE", NodeTexture, kImage, kOne, "The node's own texture; white without one."},
        {"SPRITE_FRAME", SpriteFrame, kVec4, kOne,
         "The sprite's part of its texture: the least u and v, then the greatest."},
    }),
    lights({"DIRECTIONAL_LIGHT_COLOR", "DIRECTIONAL_LIGHT_DIRECTION", "POINT_LIGHT_COLOR",
            "POINT_LIGHT_POSITION", "POINT_LIGHT_RANGE_INVERSE", "SPOT_LIGHT_COLOR",
            "SPOT_LIGHT_POSITION", "SPOT_LIGHT_DIRECTION", "SPOT_LIGHT_RANGE_INVERSE",
            "SPOT_LIGHT_INNER_ANGLE_COS", "SPOT_LIGHT_OUTER_ANGLE_COS"}));

constexpr auto nodeTextureAs(std::string_view name) {
    return std::to_array<BuiltinSpec>({{name, NodeTexture, kImage, kOne, "The node's texture."}});
}

constexpr auto kCocosMeshUniforms = joined(
    std::to_array<BuiltinSpec>({
        {"u_color", NodeColor, kVec4, kOne, "The node's colour and opacity."},
        {"u_matrixPalette", MatrixPalette, kVec4, kArray, "Three rows of a matrix for each joint."},
        {"u_normalTex", NodeNormalMap, kImage, kOne, "The mesh's normal map."},
        {"u_AmbientLightSourceColor", AmbientColor, kVec3, kOne, "The sum of the ambient lights."},
    }),
    lights({"u_DirLightSourceColor", "u_DirLightSourceDirection", "u_PointLightSourceColor",
            "u_PointLightSourcePosition", "u_PointLightSourceRangeInverse",
            "u_SpotLightSourceColor", "u_SpotLightSourcePosition", "u_SpotLightSourceDirection",
            "u_SpotLightSourceRangeInverse", "u_SpotLightSourceInnerAngleCos",
            "u_SpotLightSourceOuterAngleCos"}));

/// P, MV, MVP and the normal matrix: in cocos the camera belongs to the projection.
constexpr auto cocosMatrices(const std::array<std::string_view, 4>& name) {
    return std::to_array<BuiltinSpec>({
        {name[0], ViewProjection, kMat4, kOne, "From the world to the screen."},
        {name[1], World, kMat4, kOne, "From the node to the world."},
        {name[2], WorldViewProjection, kMat4, kOne, "From the node to the screen."},
        {name[3], InverseTransposeWorld, kMat3, kOne, "Turns normals into the world."},
    });
}

constexpr auto kCocos3Uniforms =
    joined(cocosMatrices({"CC_PMatrix", "CC_MVMatrix", "CC_MVPMatrix", "CC_NormalMatrix"}),
           std::to_array<BuiltinSpec>({
               {"CC_MultiViewPMatrix", ViewProjection, kMat4, kArray, "CC_PMatrix for each view."},
               {"CC_MultiViewMVPMatrix", WorldViewProjection, kMat4, kArray,
                "CC_MVPMatrix for each view."},
               {"CC_Time", CocosTime, kVec4, kOne, "(t/10, t, 2t, 4t), t in seconds."},
               {"CC_SinTime", CocosSinTime, kVec4, kOne, "(t/8, t/4, t/2, sin t)."},
               {"CC_CosTime", CocosCosTime, kVec4, kOne, "(t/8, t/4, t/2, cos t)."},
               {"CC_Random01", Random01, kVec4, kOne, "Four random numbers from 0 to 1."},
               {"CC_Texture1", GameSupplied, kImage, kOne, "Texture unit 1."},
               {"CC_Texture2", GameSupplied, kImage, kOne, "Texture unit 2."},
               {"CC_Texture3", GameSupplied, kImage, kOne, "Texture unit 3."},
           }),
           nodeTextureAs("CC_Texture0"), kCocosMeshUniforms);

constexpr auto kBackendUniforms =
    joined(cocosMatrices({"u_PMatrix", "u_MVMatrix", "u_MVPMatrix", "u_NormalMatrix"}),
           kCocosMeshUniforms);
constexpr auto kCocos4Uniforms = joined(kBackendUniforms, nodeTextureAs("u_texture"));
constexpr auto kAxmolUniforms = joined(kBackendUniforms, nodeTextureAs("u_tex0"));
constexpr auto kNativeUniforms = nodeTextureAs("u_texture");

constexpr auto kGamePlayCustoms = joined(
    nodeTextureAs("u_texture"),
    std::to_array<BuiltinSpec>({
        {"u_ambientColor", AmbientColor, kVec3, kOne, "The light that comes from everywhere."},
    }),
    lights({"u_directionalLightColor", "u_directionalLightDirection", "u_pointLightColor",
            "u_pointLightPosition", "u_pointLightRangeInverse", "u_spotLightColor",
            "u_spotLightPosition", "u_spotLightDirection", "u_spotLightRangeInverse",
            "u_spotLightInnerAngleCos", "u_spotLightOuterAngleCos"}));

constexpr BuiltinSpec matrixAs(std::string_view name, Builtin builtin) {
    return {name, builtin, kMat4, kOne, "A matrix of the node or the camera."};
}

constexpr auto kProgramUniforms = joined(
    std::array{matrixAs("u_worldViewProjection", WorldViewProjection),
               matrixAs("u_worldViewProjectionMatrix", WorldViewProjection),
               matrixAs("u_mvp", WorldViewProjection), matrixAs("u_viewProjection", ViewProjection),
               matrixAs("u_viewProjectionMatrix", ViewProjection),
               matrixAs("u_worldView", WorldView), matrixAs("u_worldViewMatrix", WorldView),
               matrixAs("u_world", World), matrixAs("u_worldMatrix", World),
               matrixAs("u_model", World), matrixAs("u_view", View), matrixAs("u_viewMatrix", View),
               matrixAs("u_projection", Projection), matrixAs("u_projectionMatrix", Projection),
               matrixAs("u_inverseTransposeWorldViewMatrix", InverseTransposeWorldView)},
    cocosMatrices({"u_PMatrix", "u_MVMatrix", "u_MVPMatrix", "u_NormalMatrix"}),
    cocosMatrices({"CC_PMatrix", "CC_MVMatrix", "CC_MVPMatrix", "CC_NormalMatrix"}));

}  // namespace
}  // namespace builtin_tables

const BuiltinTables kGamePlayBuiltins{.bindings = builtin_tables::kSceneBindings,
                                      .customary = builtin_tables::kGamePlayCustoms};
const BuiltinTables kCocos3Builtins{.engine = builtin_tables::kCocos3Uniforms};
const BuiltinTables kCocos4Builtins{.engine = builtin_tables::kCocos4Uniforms};
const BuiltinTables kAxmolBuiltins{.engine = builtin_tables::kAxmolUniforms};
const BuiltinTables kNativeBuiltins{.bindings = builtin_tables::kNativeBindings,
                                    .engine = builtin_tables::kNativeUniforms};

std::span<const BuiltinSpec> autoBindings(Dialect dialect) {
    return infoOf(dialect).builtins->bindings;
}

std::span<const BuiltinSpec> engineUniforms(Dialect dialect) {
    return infoOf(dialect).builtins->engine;
}

std::span<const BuiltinSpec> customaryUniforms(Dialect dialect) {
    return infoOf(dialect).builtins->customary;
}

const BuiltinSpec* findBuiltin(std::span<const BuiltinSpec> table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &BuiltinSpec::name);
    return found == table.end() ? nullptr : &*found;
}

UniformSource Suppliers::sourceOf(std::string_view name, const Value* value,
                                  bool hasInitializer) const {
    if (value != nullptr) {
        if (!isBinding(*value)) return {FedBy::File};
        if (std::ranges::count(gameBindings, value->word) > 0) return {FedBy::GameBinding};
        const BuiltinSpec* bound = value->word == kNodeTextureWord
                                       ? builtin_tables::kNativeUniforms.data()
                                       : findBuiltin(autoBindings(dialect), value->word);
        if (bound != nullptr) return {FedBy::AutoBinding, bound};
    }
    const BuiltinSpec* spec = findBuiltin(engineUniforms(dialect), name);
    if (spec == nullptr && !hasFile) spec = findBuiltin(builtin_tables::kProgramUniforms, name);
    if (spec != nullptr && spec->builtin != Builtin::GameSupplied) return {FedBy::Engine, spec};
    if (std::ranges::count(gameUniforms, name) > 0) return {FedBy::Game};
    if (spec == nullptr) spec = findBuiltin(customaryUniforms(dialect), name);
    if (spec != nullptr) return {FedBy::Custom, spec};
    return {hasInitializer ? FedBy::Initializer : FedBy::Nothing};
}

bool isRemovedBinding(std::string_view word) {
    return word == "SCENE_LIGHT_COLOR" || word == "SCENE_LIGHT_DIRECTION";
}

}  // namespace matc
