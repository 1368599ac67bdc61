#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "matc/material/dialect.h"

namespace matc::code {

/// What a call of an engine, or of a language's own library, does.
enum class Role : std::uint8_t {
    LoadsFiles,      ///< `(vertex, fragment)`, by path or by Axmol's name for them.
    LoadsSources,    ///< `(vertex, fragment)`, as text.
    LoadsMaterial,   ///< `(url)`, or `(program)`, or as LoadsFiles.
    ReadsFile,       ///< `(path)`
    AddsSearchPath,  ///< `(folder)`
    PassesArgument,  ///< Its result stands for its first argument, as a state does for a program.
    PassesReceiver,  ///< Likewise for the object that it is called on.
    Formats,         ///< `(pattern, ...)`
    Joins,           ///< `list.join(separator)` or `concat(list, separator)`
    Rewrites,        ///< Changes the text that it is called on, or given first.
    Locates,         ///< `program.call(name)` or `call(program, name)`
    Sets,            ///< `program.call(name or location, value...)`
    SetsLocated,     ///< `location.call(value)`
    Binds,           ///< `program.call(name, binding)`
    MakesValue,      ///< `(number...)`. It is also the name of a type.
    LoadsObject,     ///< `(model, level or image)`, or `(model, image)`
    FindsNode,       ///< `object.call(name)`
    PassesObject,    ///< As PassesReceiver, but only for what LoadsObject gives.
};

struct EngineCall {
    std::string_view name;
    Role role;
    std::string_view qualifier{};  ///< The class that must stand before a common name.
    std::optional<Dialect> dialect{};
    std::string_view type{};    ///< In GLSL, of the value that it sets or makes.
    bool attaches = false;      ///< From then on, the object that it is called on has the program.
    bool takesDefines = false;  ///< After the shaders.

    [[nodiscard]] bool loads() const { return role <= Role::LoadsMaterial; }
    [[nodiscard]] bool namesUniform() const { return role >= Role::Locates && role <= Role::Binds; }
};

/// Null if the scan does not know it.
[[nodiscard]] const EngineCall* findEngineCall(std::string_view name,
                                               std::string_view qualifier = {});

/// Whether a variable is named as the engines name the sources of their own shaders.
[[nodiscard]] bool namesBuiltInShader(std::string_view name);

/// False only for code that has no known call of its own, no shader, and no shader's path.
[[nodiscard]] bool mayConcernShaders(std::string_view text);

}  // namespace matc::code
