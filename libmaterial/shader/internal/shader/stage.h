#pragma once

#include <optional>
#include <span>
#include "material/dialects.h"
#include "material/locate.h"
#include "shader/program_source.h"
#include "shader/tokens.h"

// The steps of buildProgramSource() one by one, for whoever puts a stage before a compiler.
namespace matc::glsl {

/// The name of the file that stands for defines which no file has, such as those a game appends.
inline constexpr std::string_view kUnwrittenDefines = "<defines>";

struct Version {
    int number = 110;
    bool isEs = false;
    Place written{};  ///< Of the shader's own `#version`, if it has one.
};

struct Extension {
    std::string_view name;
    std::string_view behavior;
    Token token;               ///< The name.
    bool followsCode = false;  ///< The shader's own.
};

/// One stage as plain code: its includes read, its branches chosen and its macros expanded.
struct PreprocessedStage {
    ShaderStage kind = ShaderStage::Vertex;
    TokenStore store{};
    SourcePtr file{};
    Version version{};
    std::vector<Extension> extensions{};
    Tokens code{};
    Tokens undefinedInConditions{};
    /// Every file that was read or looked for, by its name in Assets::files().
    std::vector<std::string> files{};
    /// What ended preprocessing. `code` is then incomplete.
    std::optional<Diagnostic> error{};
    GlslFlavor flavor = GlslFlavor::Core330;
};

/// All that a pass's GLSL depends on, besides the files.
struct Recipe {
    Dialect dialect = Dialect::Native;
    ShaderLocation vertex{};
    ShaderLocation fragment{};
    Text projectDefines{};
    Text defines{};
    std::vector<std::string> extraDefines{};
    /// Those of the dialect's uniforms that the game's release leaves a shader to declare.
    std::span<const std::string_view> absentUniforms{};
};

/// Fails when a shader is not named or not found.
Checked<Recipe> recipeOf(const Assets& assets, const Material& material, const Settings& pass,
                         std::vector<std::string> extraDefines);

/// Null for a desktop's flavor, and for a dialect that no phone has.
[[nodiscard]] const PhonePreamble* phoneOf(Dialect dialect, GlslFlavor flavor);

/// Preprocessed, behind the dialect's preamble, and rewritten unless the flavor is an engine's.
[[nodiscard]] PreprocessedStage buildStage(const Assets& assets, const Recipe& recipe,
                                           ShaderStage kind, GlslFlavor flavor);

/// The pieces of a `defines` value, as views into it: none empty, and none with `#define` before.
[[nodiscard]] std::vector<std::string_view> splitDefines(std::string_view list);

/// The error for a stage so large that it would stall or crash glslang or a driver.
[[nodiscard]] std::optional<Diagnostic> exceededLimit(const PreprocessedStage& stage);

enum class Layout : std::uint8_t {
    Readable,
    TokenPerLine,  ///< So that the line of a compiler's message names one token.
};

/// The text of a stage that has no error.
[[nodiscard]] StageSource print(PreprocessedStage stage, Layout layout = Layout::Readable);

struct LoggedError {
    int line = 0;  ///< 0 when the message has none.
    std::string_view message;
};

/// The errors in the log of glslang or of a driver, as views into it.
[[nodiscard]] std::vector<LoggedError> readErrors(std::string_view log);

/// The first word in quotes of any kind; empty if there is none.
[[nodiscard]] std::string_view quotedIn(std::string_view message);

}  // namespace matc::glsl
