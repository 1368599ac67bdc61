#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "material/dialects.h"
#include "shader/interface.h"
#include "shader/stage.h"
#include "shader_text.h"

// The steps that a shader's text goes through. program_port.cpp puts them in order.
namespace matc::port {

using Names = std::set<std::string, std::less<>>;

// whole_text.cpp

/// The shader with the text of each file that it includes. Given all the macros that are `defined`
/// for it, it lacks the branches for others, and the functions that nothing then calls.
Checked<std::string> wholeText(const Assets& assets, const std::string& name, Dialect dialect,
                               const std::optional<Names>& defined);

/// The last step: drops the marks around included files, and those files of which nothing is left.
void dropIncludeMarks(std::string& text);

// string_text.cpp

/// The file that has a shader in a string, for one named `FILE#NAME`; empty for any other.
[[nodiscard]] std::string holderOf(const std::string& name);
[[nodiscard]] std::string asFileText(std::string_view holder, std::string_view text);

// typing.cpp

/// Writes out what a desktop's compiler converts by itself. For ES 3, it also renames the overloads
/// of built-in functions, and defines as 0 what conditions take for that. `recipe` is the pass's.
void writeOutTyping(std::string& text, const Assets& assets, glsl::Recipe recipe, ShaderStage stage,
                    bool isForEs3);

// legacy_glsl.cpp

/// Writes out `%`, and makes `textureSize(s, 0)` a uniform, which is returned by the sampler's
/// name.
[[nodiscard]] Renames avoidWhatEs2Lacks(std::string& text);

/// From GLSL 3.30 to what both 1.10 and ES 1.00 take.
void lowerToLegacy(std::string& text, ShaderStage stage);

/// The numbers of a uniform's initializer by its name; none if it is more than a constructor of
/// them.
using InitialValues = std::map<std::string, std::vector<double>, std::less<>>;
/// Removes the initializers of uniforms, which GLSL ES does not have.
void takeInitializers(std::string& text, InitialValues& values);

/// Drops the `f` of numbers.
void dropNumberSuffixes(std::string& text);

/// Hides precision statements and qualifiers from a desktop's GLSL 1.10, which has none.
void keepPrecisionForPhones(std::string& text);

/// Turns derivatives on for OpenGL ES 2. False if the engine allows only constants in their place.
bool provideDerivatives(std::string& text, const DialectInfo& to);

// conventions.cpp

/// Makes up for how `to` lays out images, texture coordinates and colours differently from `from`.
void keepConventions(std::string& text, ShaderStage stage, const DialectInfo& from,
                     const DialectInfo& to, bool isForSprite);

// es310.cpp

/// Where attributes and varyings stand, by name.
using Locations = std::map<std::string, int, std::less<>>;

/// For the varyings of both stages. A name has the place that it has in `earlier`, if that is free.
[[nodiscard]] Locations locateVaryings(const std::string& vertex, const std::string& fragment,
                                       const ProgramInterface& program, const Locations& earlier);

/// The names that this shader must give up in Axmol's GLSL.
[[nodiscard]] Names namesTakenByEs310(const ShaderText& shader, const DialectInfo& to);

/// From any GLSL to `#version 310 es`, but for its uniform block.
void raiseToEs310(std::string& text, ShaderStage stage, const DialectInfo& to,
                  const Locations& varyings);

// uniform_block.cpp

inline constexpr std::string_view kPackedArraysFile = "packed_arrays.glsl";

/// Whether a uniform of this type becomes an array of vec4s.
[[nodiscard]] bool needsPacking(const UniformType& type);

/// Gathers the uniforms that are no samplers in one block. True if it includes kPackedArraysFile.
/// `live` are those that the pass's defines leave it.
bool gatherUniformBlock(std::string& text, ShaderStage stage, const std::vector<Declaration>& live);

}  // namespace matc::port
