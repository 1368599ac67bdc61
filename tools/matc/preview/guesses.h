#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <string_view>
#include <variant>

#include "material/builtins.h"
#include "material/dialects.h"
#include "preview/words.h"

// What a game most likely gives a shader, judged by types and names.
namespace matc::tool {

enum class TestPicture : std::uint8_t {
    Own,  ///< That of the mesh, the sprite or the screen.
    Tiles,
    Robot,
    Letters,  ///< A distance field.
    Photo,
    Bumps,
    Hills,
    Ground,
    Noise,
    Ramp,
    White,
    Black,
    Sky,    ///< A cube map.
    Light,  ///< White, but dimmed with the lights.
};

/// Something that follows the camera, the lights, the time or the size of the picture.
struct Quantity {
    enum class Form : std::uint8_t {
        Plain,
        Inverse,  ///< Of a matrix, or of each component.
        Second,   ///< Only y.
        Half,
    };

    Builtin builtin = Builtin::World;
    Form form = Form::Plain;
    bool inViewSpace = false;
};

/// A constant gives as many components as the uniform has.
using Guess = std::variant<glm::vec4, Quantity, TestPicture>;

struct GuessClues {
    /// Of the uniform, and of its binding if it has one; `inpixels`, `summand` and `shifting` as in
    /// ShaderClues.
    Words name;
    Words context;  ///< Of the pass's shader files and uniforms; `textured` if it has a sampler.
    Dialect dialect = Dialect::Native;
};

/// A matrix whose name says nothing is Builtin::GameSupplied.
[[nodiscard]] Guess guessUniform(const UniformType& type, const GuessClues& clues);

/// The meaning of an attribute whose name is none of its dialect's.
[[nodiscard]] AttributeSlot guessAttribute(std::string_view name);

/// For people: "the world matrix".
[[nodiscard]] std::string_view describe(Builtin builtin);
[[nodiscard]] std::string_view describe(TestPicture picture);

}  // namespace matc::tool
