#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shader/program_source.h"

// Rewrites by which a program shows something about itself in place of its colour, or takes
// part in a clip or a filter.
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

/// A clipped program reads a picture, and an `ivec3`: the pixel at which that begins, and 1 to draw
/// where it is at most half opaque, in place of where it is more.
inline constexpr std::string_view kClipMask = "matc_clipMask";
inline constexpr std::string_view kClipPlace = "matc_clipPlace";

struct Confinement {
    bool clipped = false;
    /// Its alpha is 1.
    bool opaque = false;
    bool operator==(const Confinement&) const = default;
};

/// `program` is core GLSL, which may have been through any other rewrite.
[[nodiscard]] ProgramSource confineProgram(const ProgramSource& program,
                                           const Confinement& confinement);

/// All that ShaderView::varying can be for it.
[[nodiscard]] std::vector<std::string> viewableVaryings(const ProgramSource& program);

}  // namespace matc
