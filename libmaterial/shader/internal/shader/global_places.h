#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/reading.h"

namespace matc::glsl {

/// Where a shader means one global name, in all its branches and macros.
struct GlobalPlaces {
    /// In order. A local, a parameter or a struct's member of that name is none of them.
    std::vector<Span> places{};
    std::vector<Span> uniforms{};  ///< Those of them that declare it as a uniform.
    bool hasOtherDeclaration = false;
    std::vector<Span> hidden{};  ///< The stretches in which a local or a parameter has the name.
};

/// `files` are a shader and its includes, as they are written.
[[nodiscard]] GlobalPlaces placesOfGlobal(std::span<const SourcePtr> files, std::string_view name);

/// Whether some version of GLSL keeps an identifier for itself.
[[nodiscard]] bool isReservedName(std::string_view name);

}  // namespace matc::glsl
