#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "material/builtins.h"
#include "shader/program_source.h"

// The proof and the rewrite that let a renderer cull nodes and draw many in one call.
namespace matc {

/// A uniform, by the user's name for it, that takes a built-in's value.
struct BoundUniform {
    std::string name;
    Builtin builtin;
};

/// What a vertex shader provably writes to gl_Position, for a position attribute whose w is 1.
enum class PositionTransform : std::uint8_t {
    Unknown,
    WorldViewProjection,  ///< Projection x view x world x position, in any grouping.
    ViewProjection,  ///< No world matrix: standard only for world-space vertices, as a sprite's.
};

/// It follows `*`, brackets, `vec4(position.xyz, 1.0)`, local variables that are written once, and
/// functions without parameters. Anything else is Unknown. The program is Core330.
[[nodiscard]] PositionTransform provePosition(const ProgramSource& program, Dialect dialect,
                                              std::span<const BoundUniform> bound);

/// Per-instance attributes, a vec4 each. This location and the next two hold the upper three rows
/// of the world matrix, whose fourth row is (0, 0, 0, 1).
inline constexpr int kInstanceWorldLocation = 12;
/// The value of Builtin::NodeColor.
inline constexpr int kInstanceColorLocation = 15;

/// The mat4 uniforms that an instanced program may have gained.
inline constexpr const char* kInstanceView = "matc_view";
inline constexpr const char* kInstanceViewProjection = "matc_viewProjection";

// An instance is a mesh, or four vertices of a sprite. The table of tags has a word for each: the
// row of its values, shifted left by kUnitBits, and which of the textures it samples.

inline constexpr int kUnitBits = 4;
/// In texels. A table is a `usampler2D` that is read line by line.
inline constexpr int kTableWidth = 2048;
/// As a value's first word, it leaves the uniform as the pass has it. As a float it is a NaN.
inline constexpr std::uint32_t kAbsentWord = 0xFFEA'B5E7;

/// The table of tags, with a word to a texel.
inline constexpr const char* kInstanceTags = "matc_tags";
/// An int: the tag at which a draw call starts.
inline constexpr const char* kFirstTag = "matc_firstTag";
/// The table of rows, with four words to a texel.
inline constexpr const char* kInstanceRows = "matc_rows";

/// A uniform, or some elements of one, for which a row has room.
struct RowValue {
    std::string name;  ///< The user's, such as `u_lights[1].color`.
    UniformType type;  ///< Of the whole uniform.
    int firstElement = 0;
    int elements = 1;
    int firstWord = 0;
    bool operator==(const RowValue&) const = default;
};

/// What may differ between the instances of one draw call.
struct Instancing {
    /// Meshes differ in their world matrix and colour. Sprites have those in their vertices.
    bool meshes = true;
    /// Where two overlap, the later wins.
    std::vector<RowValue> values{};
    int rowTexels = 0;
    /// Above 1, a sampler of Builtin::NodeTexture becomes an array of so many.
    int textures = 1;
    /// The driver takes, and is quicker with, a variable for an index into that array.
    bool indexesSamplers = false;
    /// Above 0, the vec4 of each mesh's Builtin::MatrixPalette. They follow one another in the
    /// table of rows, so there can be no `values`.
    int paletteRows = 0;
    bool operator==(const Instancing&) const = default;
};

struct InstancedProgram {
    std::optional<ProgramSource> source{};
    std::string whyNot{};  ///< A phrase, when there is no source.
};

/// The same Core330 program, in which what `instancing` names is no longer uniform. For meshes,
/// each of `bound` that depends on the world matrix or colour is computed from the instance's
/// attributes. What the fragment stage reads takes up varyings, so linking may still fail.
[[nodiscard]] InstancedProgram instanceProgram(const ProgramSource& program, Dialect dialect,
                                               std::span<const BoundUniform> bound,
                                               const Instancing& instancing = {});

}  // namespace matc
