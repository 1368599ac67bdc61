#pragma once

#include <map>
#include <string>

#include "render/imitation.h"
#include "resources/material_data.h"
#include "resources/texture_cache.h"

namespace matc::detail {

/// Compiles materials, shares equal ones, and reloads them.
class MaterialCache {
public:
    MaterialCache(Assets assets, gl::Device& device, ProgramCache& programs, TextureCache& textures,
                  Owner owner);

    Checked<LoadedMaterial> load(MaterialRecipe recipe);
    Checked<LoadedMaterial> loadProgram(std::string_view name);
    /// What draws a mesh with so many joints in place of `material`: itself, unless it is a native
    /// one whose shaders skin when SKINNING_JOINT_COUNT is defined. Built on first use.
    [[nodiscard]] MaterialData& skinning(MaterialData& material, std::size_t joints,
                                         DiagnosticLog& log);

    void registerProgram(std::string name, const ShaderPair& shaders);
    void registerBinding(std::string word, BindingResolver resolver);

    /// Returns how many were reloaded.
    int reloadChanged(DiagnosticLog& log);

    Imitation imitation = Imitation::None;

private:
    Checked<LoadedMaterial> share(std::string key, MaterialRecipe recipe);
    /// For one made in code: equal copies become one material, and so share draw calls.
    Checked<LoadedMaterial> shareByContent(MaterialRecipe recipe);
    /// Fills `into` from its recipe, and stamps what it reads even if it fails.
    [[nodiscard]] Diagnostics build(MaterialData& into);
    [[nodiscard]] Diagnostics buildTechnique(MaterialData& into, const Material& material,
                                             const Technique& technique);
    [[nodiscard]] GlslFlavor flavor() const;
    void addPass(MaterialData& into, const Material& material, const Settings& settings,
                 const Span& place, Diagnostics& diagnostics);
    PassValues loadValues(MaterialData& into, const Material& material, const Settings& settings,
                          Diagnostics& diagnostics);

    Assets assets_;
    gl::Device& device_;
    ProgramCache& programs_;
    TextureCache& textures_;
    Owner owner_;
    Resolvers resolvers_;
    std::map<std::string, ShaderPair, std::less<>> registered_;
    WeakCache<std::string, MaterialData> materials_;
    /// Part of the keys of `materials_`, since a registration changes what a name means.
    std::uint64_t registrations_ = 0;
    std::uint64_t serial_ = 0;
};

/// The URL of a material for sprites that is part of the library.
[[nodiscard]] std::string builtinUrl(std::string_view id);

}  // namespace matc::detail
