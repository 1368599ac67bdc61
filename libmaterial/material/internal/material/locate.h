#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/material.h"
#include "material/dialects.h"

// From a path in a material to a name in Assets::files(), by the rules of its dialect.
namespace matc {

enum class ShaderStage : std::uint8_t { Vertex, Fragment };

/// Two for each stage, in its order and the usual one first; then those that promise less.
inline constexpr std::array<std::string_view, 7> kGlslExtensions{".vert", ".vsh", ".frag", ".fsh",
                                                                 ".glsl", ".vs",  ".fs"};

// What a file is, by its extension.
[[nodiscard]] std::optional<ShaderStage> stageOfFile(std::string_view path);
[[nodiscard]] bool isGlsl(std::string_view path);
/// Axmol 3's language, which matc finds but does not read.
[[nodiscard]] bool isHlsl(const std::string& name);

struct ShaderLocation {
    std::string name;
    bool secondVariant = false;  ///< Axmol's `_1` suffix.
};

Checked<ShaderLocation> locateShader(const Assets& assets, const Material& material,
                                     const Text& path, ShaderStage stage);

/// Any file, which a message calls `what`: an alias, under a root, or beside the file that names
/// it.
Checked<std::string> locateByPath(const Assets& assets, const DialectInfo& dialect,
                                  const Text& path, std::string_view what, bool alsoBeside);

Checked<std::string> locateImage(const Assets& assets, const Material& material, const Text& path);

/// For a file that was not found: the error of whoever needs it, if it is one of `ownFiles` and
/// no root leads to the engine. Nothing if its absence is the project's own mistake.
[[nodiscard]] std::optional<Diagnostic> absentEngine(const Assets& assets,
                                                     const DialectInfo& engine,
                                                     std::string_view file, const Span& place);

/// The folders that hold Axmol shader sources, which its `#include` searches too.
[[nodiscard]] std::vector<std::string> shaderFolders(const Assets& assets);
/// Whether it is Axmol's own folder of shaders, as opposed to a game's.
[[nodiscard]] bool isEngineShaderFolder(const Assets& assets, const std::string& folder);

/// The sources in those folders, by the names that a material gives them: `custom/x_vs`.
[[nodiscard]] std::vector<std::string> compiledShaders(const Assets& assets, ShaderStage stage);

/// What materials need from a GamePlay `game.config`.
struct GameConfig {
    std::map<std::string, Text, std::less<>> aliases;
    Text shaderDefines;
    std::vector<Diagnostic> errors;  ///< Why the file cannot be read.
};

/// Whether a file is `game.config`, or a variant for one platform such as `game.dxt.config`.
[[nodiscard]] bool isGameConfig(std::string_view path);
/// The files of one root that may define aliases: `game*.config`.
[[nodiscard]] std::vector<std::string> gameConfigsIn(const Assets& assets, const std::string& root);

/// By its name in Assets::files(). Empty if the file cannot be read.
[[nodiscard]] std::shared_ptr<const GameConfig> readGameConfig(const Assets& assets,
                                                               const std::string& name);
/// The `game.config` of the first root that has one; empty if none has.
[[nodiscard]] std::shared_ptr<const GameConfig> gameConfig(const Assets& assets);

}  // namespace matc
