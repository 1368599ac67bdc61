#pragma once

#include <map>
#include <string>
#include <vector>

#include "preview/catalog.h"
#include "preview/setup.h"

// Shaders as a source of materials.
namespace matc::tool {

/// The games that were scanned for earlier shaders of the same Projects.
using ScannedGames = std::map<ShaderScope, GameShaders>;

/// Each way in which the game compiles a shader, or the shaders in a file of code. It has errors if
/// there is none.
[[nodiscard]] Catalog openShader(const Projects& projects, const std::string& shader,
                                 ScannedGames* scanned = nullptr);

/// One for each shader in an absolute folder, but for included files, the engine's own, and pairs
/// that a material makes.
[[nodiscard]] std::vector<Catalog> openShadersIn(const Projects& projects,
                                                 const std::string& folder,
                                                 ScannedGames* scanned = nullptr);

/// Lets `assets` read the partners that were generated for the catalog's shaders.
void shareGeneratedShaders(const Catalog& catalog, const Assets& assets);

/// Adds the defines and the literal values that the game gives a program.
void addGameValues(const GameProgram& program, Setup& setup);

/// What `validate` finds, with a checker that can read the program's shaders.
[[nodiscard]] Diagnostics checkProgram(const Checker& checker, const GameProgram& program);

/// For people: the vertex shader and the defines, and the fragment shader unless it is `known`.
[[nodiscard]] std::string describePartner(const GameProgram& program, const std::string& known);

}  // namespace matc::tool
