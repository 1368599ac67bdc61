#pragma once

#include <string>
#include <vector>

#include "image/image.h"
#include "preview/output/palette.h"

namespace matc::tool {

/// Three seconds, at the usual rate.
inline constexpr int kUsualGifFrames = 90;

/// Opaque frames of one size, which loop for ever. They share one palette, so it does not flicker.
class GifAnimation {
public:
    /// Throws ToolError for a rate that a GIF cannot be played at.
    GifAnimation(int frames, double framesPerSecond);

    /// Throws ToolError, at the first, if all would be past the limit.
    void add(const Image& frame);

    [[nodiscard]] bool isEmpty() const { return frames_.empty(); }
    /// Whether it has several frames, and they are all alike.
    [[nodiscard]] bool isStill() const;

    [[nodiscard]] std::string encode() const;

private:
    int expected_;
    double framesPerSecond_;
    int width_ = 0;
    int height_ = 0;
    std::vector<RgbPixels> frames_;
};

}  // namespace matc::tool
