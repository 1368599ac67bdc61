#pragma once

#include <array>

#include "port/porter.h"
#include "steps.h"

namespace matc::port {

inline constexpr std::array kStages{ShaderStage::Vertex, ShaderStage::Fragment};

template <class T>
struct ByStage : std::array<T, 2> {
    T& of(ShaderStage stage) { return (*this)[static_cast<std::size_t>(stage)]; }
    [[nodiscard]] const T& of(ShaderStage stage) const {
        return (*this)[static_cast<std::size_t>(stage)];
    }
};

/// Whether a loose shader's partner is one that matc wrote in place of the engine's, or to fit.
[[nodiscard]] bool isGeneratedShader(const std::string& name);

/// The two shaders of a pass, and what decides how they are converted.
struct ProgramRequest {
    const Assets& assets;
    const Material& material;
    Settings pass;  ///< Its cascade().
    std::vector<std::string> suppliedDefines{};
    bool isLoose = false;
    Names setByCode{};
    Names mustRename{};  ///< Uniforms whose names are of no use in the result.
};

struct PortedProgram {
    ByStage<std::string> sources{};  ///< Their names in the request's Assets.
    ByStage<std::string> texts{};
    ProgramInterface former{};
    PortedPass pass{};  ///< But for its shaders and its place.
    bool packsArrays = false;
    bool readsNodeTexture = false;
    std::vector<PortNote> notes{};
};

/// `locations` are those of the varyings of earlier programs, and get this one's.
Checked<PortedProgram> portProgram(const ProgramRequest& request, const DialectInfo& to,
                                   Locations& locations);

/// Uniforms that a shader must now declare itself, each as `TYPE NAME`.
using Lacking = std::vector<std::string>;

/// Gives the uniforms, attributes and varyings the names and the declarations that `to` has for
/// them, in the texts and in the rest of `program`.
ByStage<Lacking> convertNames(const ProgramRequest& request, const DialectInfo& to,
                              PortedProgram& program);

}  // namespace matc::port
