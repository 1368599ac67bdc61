#pragma once

#include <optional>

#include "scenes/level.h"
#include "shader/interface.h"

namespace matc {

/// What the shaders of a pass take, given its cascade(). Nothing if they cannot be read, which
/// loading or checking the material reports.
[[nodiscard]] inline std::optional<ProgramInterface> interfaceOfPass(const Assets& assets,
                                                                     const MaterialUse& use,
                                                                     const Settings& pass) {
    const auto source =
        buildProgramSource(assets, use.material, pass, {.extraDefines = use.options.defines});
    if (!source) return std::nullopt;
    return describeProgram(source->vertex, source->fragment);
}

[[nodiscard]] inline const Technique& techniqueOf(const MaterialUse& use) {
    return use.options.technique.empty() ? use.material.techniques.at(0)
                                         : *use.material.findTechnique(use.options.technique);
}

}  // namespace matc
