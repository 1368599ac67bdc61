#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "material/uniform_type.h"

namespace matc::tool {

/// Where a uniform's value comes from.
enum class InputSource : std::uint8_t {
    File,      ///< A value or a sampler in the material.
    Engine,    ///< An auto-binding, or a name that the engine sets.
    StandIn,   ///< The game would supply it.
    Override,  ///< Setup::overrides.
};

/// One uniform that a pass's shaders use.
struct ShaderInput {
    std::size_t pass = 0;  ///< Its index in the technique.
    std::string name{};
    UniformType type{};
    InputSource source = InputSource::File;
    /// The components drawn with, from element 0 on. Empty for a sampler, and for what follows the
    /// camera, the lights or the time.
    std::vector<double> numbers{};
    std::string description{};  ///< For people: `0.5`, `res/a.png`, `the world matrix`.
};

/// One thing that the preview made up, because the game would supply it.
struct StandIn {
    std::string name{};         ///< A uniform, or such as `stencil buffer` and `defines`.
    std::string value{};        ///< For people.
    bool chosen = false;        ///< It is from Choices.
    bool isUnsupplied = false;  ///< Nothing in the game is seen to set it.

    bool operator==(const StandIn&) const = default;
};

}  // namespace matc::tool
