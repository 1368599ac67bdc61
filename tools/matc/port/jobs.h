#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/game_lines.h"
#include "common/output_guard.h"
#include "port/port.h"
#include "port/porter.h"
#include "project/shaders.h"

// The steps of `matc port`, in order.
namespace matc::tool {

/// One material file, or one pair of shaders, on its way through them.
struct PortJob {
    std::string source{};  ///< Its name in the project's Assets.
    ProjectPtr project{};
    std::optional<GameProgram> program{};  ///< Of a pair.
    bool isForEngineAlready = false;

    std::optional<Ported> ported{};
    PortedGame game{};
    Diagnostics ofOriginal{};
    std::optional<ShaderProgram> portedProgram{};

    Diagnostics errors{};    ///< Why it was not ported, or its result is not valid.
    Diagnostics warnings{};  ///< Those of the result that the original had not.
    std::size_t samePictures = 0;
    std::vector<std::string> doubts{};  ///< Each technique that differs, or could not be compared.

    [[nodiscard]] bool isValid() const { return ported && errors.empty(); }
};

// finder.cpp

/// Throws ToolError for a path that leads nowhere.
[[nodiscard]] std::vector<PortJob> findPortJobs(const PortOptions& options,
                                                const Projects& projects, OutputGuard& guard);

// jobs.cpp

void convert(PortJob& job, Porter& porter, Dialect engine);
/// Checks the result, as it is saved in `result`, for its engine.
void checkResult(PortJob& job, const ProjectPtr& result, const Checker& checker);

// folder.cpp

/// Saves the files with a matc.yaml, and returns the project that they make. Throws ToolError, with
/// nothing written, if one would replace an input or, unless that is forced, any other bytes.
[[nodiscard]] ProjectPtr savePort(const PortOptions& options, const std::vector<PortJob>& jobs,
                                  const Porter& porter, OutputGuard& guard);

// port.cpp

/// Draws each valid result and its original, as pictures.cpp does. Returns why not, if it cannot.
using PictureStep = std::string (*)(std::vector<PortJob>& jobs, const ProjectPtr& result);
/// `pictures` is null in a program that cannot draw.
int runPortWith(const PortOptions& options, PictureStep pictures);

}  // namespace matc::tool
