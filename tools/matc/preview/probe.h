#pragma once

#include <glm/gtc/type_precision.hpp>
#include <optional>
#include <string>
#include <vector>

#include "preview/views.h"

// What a pixel holds, and which passes wrote it.
namespace matc::tool {

struct PixelWriter {
    PassOrigin origin{};
    RenderState state{};
    glm::vec4 output{0};  ///< Of its shader, before clamping and blending, to four digits.
    std::optional<glm::vec4> varying{};  ///< That of the view, if the pass has it.

    /// False for the clear part of something that blends, such as the corner of a sprite.
    [[nodiscard]] bool shows() const;
};

struct PixelReport {
    glm::ivec2 at{0};      ///< From the top left.
    glm::u8vec3 color{0};  ///< In the picture, as the view `color` has it.
    /// The last first, back to one that hides all before it. At most kMostPixelWriters.
    std::vector<PixelWriter> writers{};
    std::string varying{};
};

inline constexpr std::size_t kMostPixelWriters = 16;

/// It spoils `canvas`, which is the picture's. Throws ToolError if the pixel lies outside that.
[[nodiscard]] PixelReport probePixel(const Subject& subject, const RenderTarget& canvas, View view,
                                     glm::ivec2 at);

/// `pixel 3,4 is 255, 0, 0 (#ff0000)`.
[[nodiscard]] std::string describeColor(const PixelReport& report);
/// Lines on what it gave.
[[nodiscard]] std::vector<std::string> describeValues(const PixelReport& report,
                                                      const PixelWriter& writer);
/// All of it, for a terminal.
[[nodiscard]] std::string describePixel(const PixelReport& report);

}  // namespace matc::tool
