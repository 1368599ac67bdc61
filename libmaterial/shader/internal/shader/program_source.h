#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/report.h"
#include "matc/material/material.h"

// From a pass to the GLSL that a compiler gets. Start here: interface.h says what that declares.
namespace matc {

namespace glsl {
struct PreprocessedStage;
}

/// The language that a pass's shaders are prepared for.
enum class GlslFlavor : std::uint8_t {
    Core330,        ///< Rewritten: what librender compiles.
    EngineDesktop,  ///< As the dialect's engine compiles it on a desktop.
    EngineAndroid,
    EngineIos,
    Es300,  ///< As Core330, but with GL_ES defined. lowerToEs() finishes it.
    Phone,  ///< As Es300, behind the preamble of the engine's least precise phone.
};

struct GlslOptions {
    GlslFlavor flavor = GlslFlavor::Core330;
    /// What the game appends to the pass's defines, each `NAME` or `NAME VALUE`. One whose name the
    /// pass defines is passed over.
    std::vector<std::string> extraDefines{};
};

/// One stage as a single text, preprocessed: its only directives are `#version` and `#extension`.
struct StageSource {
    std::string text;
    /// The tokens of `text`, each with its place in the user's files.
    std::shared_ptr<const glsl::PreprocessedStage> stage;
    /// For each line of `text`, the index of its first token.
    std::vector<std::uint32_t> lineStarts;
};

struct ProgramSource {
    StageSource vertex;
    StageSource fragment;
    std::vector<std::string> files;  ///< Every file read, by its name in Assets::files().
};

/// The GLSL of a pass, given its cascade(). It fails when a file is missing or past a limit, or a
/// preprocessor directive is wrong.
Checked<ProgramSource> buildProgramSource(const Assets& assets, const Material& material,
                                          const Settings& pass, const GlslOptions& options = {});

/// The errors in the log of a compiler that refused `stage`, at the user's files and lines.
/// Never empty: a log of unknown form is quoted whole.
[[nodiscard]] Diagnostics diagnosticsFromLog(const StageSource& stage, std::string_view log);

/// The name that the user wrote for one that a driver or the rewritten code has. The two differ
/// where legacy GLSL has a name, such as `texture`, that 3.30 took for itself.
[[nodiscard]] std::string userNameOf(std::string_view reported);

/// What a GamePlay terrain of three layers appends to a pass's defines; nothing if the pass has no
/// TERRAIN_ auto-binding. Layer n is sampler n, and sampler 3 blends layers 1 and 2 by red and
/// green.
[[nodiscard]] std::vector<std::string> terrainDefines(const Settings& pass);

}  // namespace matc
