#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "material/uniform_type.h"
#include "shader/stage.h"

// What the rewrites know of how versions of GLSL differ, for whoever edits a shader's own text.
namespace matc::glsl {

/// The names that `code` gives to things of its own, and that GLSL 3.30 or GLSL ES 3 keep.
[[nodiscard]] std::vector<std::string_view> ownNamesThatAreTaken(TokenView code);

/// `texture` for `texture2D`, and so on. Nothing for another name.
[[nodiscard]] std::optional<std::string> modernTextureFunction(std::string_view name);

/// Whether modern GLSL has what this extension adds.
[[nodiscard]] bool isAbsorbedExtension(std::string_view name);

/// The tokens [begin, end) of a stage, which a desktop's compiler converts to `type` by itself.
struct ImplicitConversion {
    std::size_t begin = 0;
    std::size_t end = 0;
    UniformType type{};
};

/// What GLSL ES 3 refuses in code that a desktop takes.
struct LooseTyping {
    std::vector<ImplicitConversion> conversions{};  ///< An inner one before that around it.
    /// The tokens that name the shader's own overloads of built-in functions.
    std::vector<std::size_t> overloads{};
};

/// Of a stage in a rewritten flavor.
[[nodiscard]] LooseTyping findLooseTyping(const PreprocessedStage& stage);

}  // namespace matc::glsl
