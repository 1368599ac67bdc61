#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "matc/material/dialect.h"
#include "material/uniform_type.h"

namespace matc {

/// A value that the renderer computes. Lights are in the space that DialectInfo names.
enum class Builtin : std::uint8_t {
    World,
    View,
    Projection,
    WorldView,
    ViewProjection,
    WorldViewProjection,
    InverseTransposeWorld,  ///< As mat4, or as mat3: its upper left.
    InverseTransposeWorldView,
    CameraWorldPosition,
    CameraViewPosition,
    MatrixPalette,  ///< Three rows of a 3x4 matrix per joint.
    NodeColor,
    NodeTexture,
    NodeNormalMap,
    SpriteFrame,  ///< The least u and v, then the greatest.
    Seconds,
    Resolution,
    CocosTime,
    CocosSinTime,
    CocosCosTime,
    Random01,
    AmbientColor,
    DirectionalLightColor,
    DirectionalLightDirection,  ///< The way that the light travels.
    PointLightColor,
    PointLightPosition,
    PointLightRangeInverse,
    SpotLightColor,
    SpotLightPosition,
    SpotLightDirection,
    SpotLightRangeInverse,
    SpotLightInnerAngleCos,
    SpotLightOuterAngleCos,
    TerrainLayerMaps,
    TerrainNormalMap,
    TerrainRow,
    TerrainColumn,
    GameSupplied,  ///< The engine declares it, and only the game's code gives it a value.
};

/// Whether it only names something that the game has, so that the renderer computes nothing.
[[nodiscard]] constexpr bool isLeftToGame(Builtin builtin) {
    return builtin >= Builtin::TerrainLayerMaps;
}

struct BuiltinSpec {
    std::string_view name;
    Builtin builtin;
    UniformType type;  ///< Of one element.
    bool isArray;
    std::string_view doc;
};

/// What a dialect's row points to, and the functions below give.
struct BuiltinTables {
    std::span<const BuiltinSpec> bindings{};
    std::span<const BuiltinSpec> engine{};
    std::span<const BuiltinSpec> customary{};
};
extern const BuiltinTables kGamePlayBuiltins, kCocos3Builtins, kCocos4Builtins, kAxmolBuiltins,
    kNativeBuiltins;

/// The words that a uniform's value may be, such as WORLD_MATRIX. cocos dialects have none.
[[nodiscard]] std::span<const BuiltinSpec> autoBindings(Dialect dialect);
/// The uniforms that the engine sets by their name alone, such as CC_Time or u_color.
[[nodiscard]] std::span<const BuiltinSpec> engineUniforms(Dialect dialect);
/// Uniforms that games set by custom, such as the lights of GamePlay's stock shaders.
/// librender feeds them by name; the engine itself does not.
[[nodiscard]] std::span<const BuiltinSpec> customaryUniforms(Dialect dialect);

[[nodiscard]] const BuiltinSpec* findBuiltin(std::span<const BuiltinSpec> table,
                                             std::string_view name);

/// What gives a uniform its value. Where several could, the first of these does.
enum class FedBy : std::uint8_t {
    GameBinding,  ///< The file names a word that the game's code resolves.
    AutoBinding,
    File,    ///< Numbers or an image.
    Engine,  ///< By the uniform's name.
    Game,    ///< The game's code is known to set it.
    Custom,  ///< Games set a uniform of this name, and librender stands in for them.
    Initializer,
    Nothing,
};

struct UniformSource {
    FedBy by = FedBy::Nothing;
    const BuiltinSpec* builtin = nullptr;  ///< For AutoBinding, Engine and Custom.
};

/// All that can feed the uniforms of a pass, besides its own values.
struct Suppliers {
    Dialect dialect = Dialect::Native;
    std::span<const std::string> gameBindings{};
    std::span<const std::string> gameUniforms{};
    /// Without a material file to bind them, librender feeds matrices by their usual names.
    bool hasFile = true;

    /// `value` is what the pass gives the uniform, if anything. A word that nobody knows is as
    /// none.
    [[nodiscard]] UniformSource sourceOf(std::string_view name, const Value* value = nullptr,
                                         bool hasInitializer = false) const;
};

/// Whether GamePlay once had this auto-binding.
[[nodiscard]] bool isRemovedBinding(std::string_view word);

}  // namespace matc
