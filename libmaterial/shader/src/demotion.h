#pragma once

#include "shader/batching.h"
#include "shader/stage.h"

// The half of instanceProgram() that edits the user's code.
namespace matc::glsl {

/// How an instanced mesh computes a built-in that is declared with this type.
struct Formula {
    Builtin builtin;
    std::string_view type;
    std::string_view value;
};

/// A uniform of one stage that becomes a plain variable.
struct PerInstance {
    std::string_view name;
    /// Without one, it starts as a copy of the uniform, which has another name now.
    const Formula* formula;
};

struct Demoted {
    PreprocessedStage stage;
    std::vector<PerInstance> variables{};
    /// The samplers that became arrays.
    std::vector<std::string_view> choices{};
    /// The calls that give global variables their first values, once those above have theirs.
    std::string initializers{};
    std::string whyNot{};
};

/// The stage in which what differs by instance is a variable or an array of samplers, and `main`
/// is `matc_main`.
[[nodiscard]] Demoted demote(const PreprocessedStage& stage, std::span<const BoundUniform> bound,
                             const Instancing& instancing);

}  // namespace matc::glsl
