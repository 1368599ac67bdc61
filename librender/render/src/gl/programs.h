#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gl/device.h"
#include "material/dialects.h"
#include "material/locate.h"
#include "material/uniform_type.h"

namespace matc::gl {

struct LinkResult {
    Object program{};  ///< Empty on failure.
    std::optional<ShaderStage> failedStage{};
    std::string log{};
};

[[nodiscard]] LinkResult linkProgram(Device& device, const std::string& vertex,
                                     const std::string& fragment,
                                     std::span<const AttributeName> locations);

/// An active uniform or attribute.
struct Variable {
    std::string name;  ///< As the driver has it, without `[0]`.
    UniformType type;
    int location = -1;
    /// A sampler of any kind, even one that is BaseType::Other.
    bool takesTextureUnit = false;
};

/// Without the members of uniform blocks.
[[nodiscard]] std::vector<Variable> activeUniforms(Device& device, const Object& program);
[[nodiscard]] std::vector<Variable> activeAttributes(Device& device, const Object& program);

// A uniform's value is a word for each component: the bits of a float, or an integer.
// What is BaseType::Other and no sampler, such as a dmat4 or an image, is never read or written.
/// Only a desktop's shaders have initialisers to be read.
void readUniform(Device& device, const Object& program, const Variable& uniform,
                 std::uint32_t* words);
/// To the program in use.
void writeUniform(Device& device, const Variable& uniform, const std::uint32_t* words);

}  // namespace matc::gl
