#pragma once

#include <array>
#include <set>
#include <string>

#include "resources/atlas.h"
#include "resources/material_cache.h"
#include "resources/pass_binder.h"
#include "resources/target_pool.h"
#include "resources/vertex_bindings.h"

namespace matc::detail {

/// What is drawn with when there is no material. All but Mesh take texture coordinates in texels,
/// and Shapes draws sprites too. The fields are the distance fields of fonts.
enum class BuiltinShading : std::uint8_t { Sprites, Shapes, FlatQuads, Field, FlatField, Mesh };

/// One context, with all that is loaded for it.
class Resources {
public:
    Resources(const Assets& assets, RendererOptions options);

    /// Loaded on first use, inside a Device::Scope.
    [[nodiscard]] MaterialData& builtin(BuiltinShading shading);
    /// `fallback` when it is empty.
    [[nodiscard]] MaterialData& materialOr(const LoadedMaterial& material, BuiltinShading fallback);

    /// Returns how many were reloaded.
    int reloadChanged();

    /// A copy that lives as long as this does, for Statistics::fallbackReason.
    [[nodiscard]] std::string_view keepReason(std::string_view reason);

    const Owner owner = std::make_shared<char>();
    gl::Device device;
    DiagnosticLog log;
    ProgramCache programs;
    TextureCache textures;
    MaterialCache materials;
    Atlas atlas;
    TargetPool targets{owner};
    /// Set once there is a context.
    DefaultTextures defaults;
    AttributeDefaults attributeDefaults;
    PassBinder binder;
    /// Changes when whatever was derived from resources, or kept in buffers, must be made again.
    std::uint64_t epoch = 1;
    /// Changes with the context.
    std::uint64_t connections = 0;

    /// Takes the current context, or says why it will not do.
    [[nodiscard]] Diagnostics connect();

private:
    std::array<LoadedMaterial, 6> builtins_;
    std::set<std::string, std::less<>> reasons_;
};

}  // namespace matc::detail
