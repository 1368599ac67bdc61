#pragma once

#include <string_view>

#include "matc/material/dialect.h"

namespace matc::tool {

/// How one engine loads and wears shaders, in one language. The patterns are for fmt, and are empty
/// where there is no such call. `node` is the sprite or the mesh.
struct EngineSpelling {
    Dialect engine = Dialect::Native;
    std::string_view extension{};  ///< Of the language's files; empty for C++.
    std::string_view comment = "//";

    std::string_view program{};  ///< Of a {vertex} and a {fragment} shader, which are these:
    std::string_view shaderFile = "\"{}\"";
    std::string_view builtInShader = "\"{}\"";

    std::string_view material{};       ///< The first of a {file}.
    std::string_view laterMaterial{};  ///< Another, by its {id}.
    std::string_view wearMaterial{};
    std::string_view stateOfPass{};  ///< By the indices of a {technique} and a {pass}.
    std::string_view wearState{};
    /// For a sprite that takes no material: from a {vertex} and a {fragment} file, with {defines}.
    std::string_view spriteEffect{};
    std::string_view resolver{};  ///< The function that gives the game's own auto-bindings.

    /// Gives a uniform's {name} the {value} of an expression of a {type}, by way of a {variable}.
    std::string_view setExpression{};
    std::string_view setTexture{};  ///< Gives a sampler's {name} a {texture} on a {unit}.
    std::string_view repeatTexture{};
    std::string_view imageTexture{};  ///< Of a path.
    std::string_view spriteTexture{};
    std::string_view textureWidth{};
    std::string_view textureHeight{};

    std::string_view eachFrame{};  ///< Runs some {lines}, under a {key}.
    std::string_view clock{};      ///< Puts the seconds in `t`.
    std::string_view camera{};     ///< Puts its position in `eye`.
    std::string_view maths = "std::";
    std::string_view random{};
};

/// In the language of `codeFile` if the engine has that, and else in C++. Null for librender.
[[nodiscard]] const EngineSpelling* findEngineSpelling(Dialect engine, std::string_view codeFile);

}  // namespace matc::tool
