#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shader/program_source.h"

// Rewrites by which a program shows something about itself in place of its colour.
namespace matc {

/// The `vec4` uniform that some views read.
inline constexpr std::string_view kViewValue = "matc_viewValue";

struct ShaderView {
    enum class Kind : std::uint8_t {
        Color,
        /// Magenta for a NaN, and cyan for an infinity. Alpha is left out: opaque shaders often
        /// never set it, and a compiler may then call it NaN.
        Faults,
        Alpha,     ///< In every channel.
        Constant,  ///< kViewValue.
        Solid,     ///< The same, even where the shader discards.
        /// The upper 24 bits of the component that kViewValue.x numbers, as red, green and blue.
        Bits,
    };
    Kind kind = Kind::Color;
    /// Takes the place of the colour: `NAME`, or `NAME[INDEX]` of an array or a matrix. It is
    /// filled up from (0, 0, 0, 1), and one number is a grey. A program that lacks it is hatched.
    std::string varying{};

    bool operator==(const ShaderView&) const = default;
};

/// `program` is core GLSL. Depth and, but for Solid, discards stay as they are.
[[nodiscard]] ProgramSource viewProgram(const ProgramSource& program, const ShaderView& view);

/// All that ShaderView::varying can be for it.
[[nodiscard]] std::vector<std::string> viewableVaryings(const ProgramSource& program);

}  // namespace matc
