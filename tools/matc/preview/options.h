#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <vector>

#include "headless/context.h"
#include "matc/material/material.h"
#include "preview/setup.h"
#include "preview/view.h"
#include "project/shaders.h"

namespace matc::tool {

/// How far two pictures may differ and still count as the same.
struct Tolerance {
    int level = 2;         ///< Per channel, out of 255.
    double percent = 0.1;  ///< Of the pixels may be beyond that.
};

/// What compiling and drawing one picture may take.
struct PictureLimits {
    double seconds = 25;
    std::size_t megabytes = 2048;  ///< By which the memory in use may grow.
};

/// A uniform that passes evenly through some values during the frames.
struct Sweep {
    std::string key{};
    std::vector<std::vector<double>> stops{};  ///< Two or more, of one size.
};

/// The time of a still picture. At 0 many an animated shader has not begun, or divides by zero.
inline constexpr double kStillSeconds = 1;

/// The command line of `matc preview`.
struct PreviewOptions {
    std::string input{};
    ProjectOptions project{};

    std::optional<std::string> technique{};
    std::string mesh{};
    std::string image{};
    std::string clip{};     ///< Of a level, a model, or what a material is on.
    bool asEngine = false;  ///< Draw what the target would, and not what the files mean.
    ValueTexts overrides{};
    View view{};
    bool timeGiven = false;  ///< Whether View::seconds is the user's.
    std::optional<glm::ivec2> size{};

    std::string output{};
    std::string stats{};
    std::vector<glm::ivec2> pixels{};  ///< To report on, from the top left.
    bool sheet = false;
    bool live = false;

    int frames = 0;
    double framesPerSecond = 30;
    bool turntable = false;
    std::optional<Sweep> sweep{};

    std::string reference{};
    std::string difference{};
    Tolerance tolerance{};
    bool accept = false;

    PictureLimits limits{};
    GlApi api = GlApi::Gl;
    bool asPhone = false;  ///< Each picture has the phone's beside it, and so is twice as wide.

    /// The view of a material's still picture.
    [[nodiscard]] View stillView() const {
        View still = view;
        if (!timeGiven) still.seconds = kStillSeconds;
        return still;
    }

    /// The view of a level or a scene. The camera that is remembered gives way to one asked for.
    [[nodiscard]] View viewFrom(const Viewpoint& remembered) const {
        View start = view;
        start.lighting = remembered.lighting;
        if (view.orbit == Orbit{} && !turntable) start.flight = remembered.flight;
        return start;
    }

    /// False when it asks for a file or a comparison.
    [[nodiscard]] bool wantsWindow() const {
        return output.empty() && stats.empty() && reference.empty() && pixels.empty() && !live;
    }
};

/// The setup of a material's first technique: what is remembered of it and what the game supplies,
/// under what the command line asks for. `program` is null unless the material is made of one.
[[nodiscard]] Setup setupFor(const PreviewOptions& options, const Project& project,
                             const Material& material, const GameProgram* program,
                             Choices remembered);

}  // namespace matc::tool
