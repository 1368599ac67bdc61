#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matc/material/material.h"
#include "source/report.h"

namespace matc {

/// The language that a pass's shaders are prepared for.
enum class GlslFlavor : std::uint8_t {
    Core330,        ///< Rewritten: what librender compiles.
    EngineDesktop,  ///< As the dialect's engine compiles it on a desktop.
    EngineMobile,   ///< As the dialect's engine compiles it on a phone.
};

struct GlslOptions {
    GlslFlavor flavor = GlslFlavor::Core330;
    /// What the game appends to the pass's defines, each `NAME` or `NAME VALUE`.
    std::vector<std::string> extraDefines{};
};

/// One stage as a single text, without `#include` or `#line`.
struct StageSource {
    std::string text;
    /// For each line of `text`, the user's line or define that it came from. Injected text has
    /// none.
    std::vector<Span> lines;
};

struct ProgramSource {
    StageSource vertex;
    StageSource fragment;
    std::vector<std::string> files;  ///< Every file read, by its name in Assets::files().
};

/// The GLSL of a pass, given its cascade(). It fails when a file is missing or past a limit.
Checked<ProgramSource> buildProgramSource(const Assets& assets, const Material& material,
                                          const Settings& pass, const GlslOptions& options = {});

/// The messages of a compiler's log for `stage`, at the user's files and lines.
[[nodiscard]] Diagnostics diagnosticsFromLog(const StageSource& stage, std::string_view log);

}  // namespace matc
