#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "material/uniform_type.h"
#include "preview/options.h"

namespace matc::tool {

/// What the shaders read, by name.
using UniformTypes = std::map<std::string, UniformType, std::less<>>;

/// Throws the ToolError for a name that is none of them.
[[noreturn]] void refuseUniform(std::string_view option, std::string_view name,
                                const UniformTypes& uniforms);

/// `NAME=FROM..TO`, or more values with `..` between them. Throws ToolError.
[[nodiscard]] Sweep parseSweep(std::string_view text);

/// What changes from each frame to the next: the time, or else a uniform; and the camera.
class Frames {
public:
    explicit Frames(const PreviewOptions& options) : options_(options), sweep_(options.sweep) {}

    /// Gives the sweep, if there is one, the type of its uniform. Throws ToolError if it cannot.
    void fitSweep(const UniformTypes& uniforms);

    [[nodiscard]] View viewOf(View first, int frame, bool turns) const;

private:
    [[nodiscard]] SweptValue valueAt(const Sweep& sweep, int frame) const;

    const PreviewOptions& options_;
    std::optional<Sweep> sweep_;
    bool isWhole_ = false;
};

}  // namespace matc::tool
