#include "preview/output/gif.h"

#include <cgif.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "common/exit_code.h"

namespace matc::tool {
namespace {

/// All frames are held until their palette is known.
constexpr std::int64_t kMaxGifPixels = 250'000'000;
/// A frame lasts a whole number of hundredths of a second, and browsers make ten of less than two.
constexpr double kFastestGifRate = 50;
constexpr double kSlowestGifRate = 0.01;
/// One more index marks the pixels that stay as they are.
constexpr std::size_t kGifColors = 255;

int appendGifBytes(void* bytes, const std::uint8_t* more, std::size_t size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), size);
    return 0;
}

}  // namespace

GifAnimation::GifAnimation(int frames, double framesPerSecond)
    : expected_(frames), framesPerSecond_(framesPerSecond) {
    if (framesPerSecond > kFastestGifRate || framesPerSecond < kSlowestGifRate) {
        throw ToolError(fmt::format("--fps: a GIF plays from {:g} to {:g} frames a second",
                                    kSlowestGifRate, kFastestGifRate));
    }
}

void GifAnimation::add(const Image& frame) {
    width_ = frame.width;
    height_ = frame.height;
    if (std::int64_t{expected_} * width_ * height_ > kMaxGifPixels) {
        throw ToolError(fmt::format(
            "{} frames of {}x{} are over the {} million pixels of a GIF; lower --size or --frames",
            expected_, width_, height_, kMaxGifPixels / 1'000'000));
    }
    const std::size_t pixels = frame.pixels.size() / 4;
    std::uint8_t* to = frames_.emplace_back(3 * pixels).data();
    const std::uint8_t* from = frame.pixels.data();
    for (std::size_t at = 0; at < 3 * pixels; ++at) to[at] = from[at + at / 3];
}

bool GifAnimation::isStill() const {
    return frames_.size() > 1 &&
           std::ranges::adjacent_find(frames_, std::not_equal_to()) == frames_.end();
}

std::string GifAnimation::encode() const {
    Palette palette(frames_, kGifColors);
    RgbPixels table;
    for (const glm::ivec3& color : palette.colors()) {
        for (int channel = 0; channel < 3; ++channel)
            table.push_back(static_cast<std::uint8_t>(color[channel]));
    }
    std::string bytes;
    CGIF_Config config{};
    config.pGlobalPalette = table.data();
    config.numGlobalPaletteEntries = static_cast<std::uint16_t>(palette.colors().size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.numLoops = CGIF_INFINITE_LOOP;
    config.width = static_cast<std::uint16_t>(width_);
    config.height = static_cast<std::uint16_t>(height_);
    config.pWriteFn = appendGifBytes;
    config.pContext = &bytes;
    CGIF* gif = cgif_newgif(&config);
    if (gif == nullptr) throw ToolError("cannot encode the GIF");

    // Rounding each start, and not each length, keeps the whole at the right speed.
    const auto startOf = [&](std::size_t frame) {
        return std::lround(100 * static_cast<double>(frame) / framesPerSecond_);
    };
    for (std::size_t at = 0; at < frames_.size(); ++at) {
        std::vector<std::uint8_t> indices = palette.indicesOf(frames_[at], width_);
        CGIF_FrameConfig frame{};
        frame.pImageData = indices.data();
        frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
        frame.delay = static_cast<std::uint16_t>(startOf(at + 1) - startOf(at));
        if (cgif_addframe(gif, &frame) != CGIF_OK) break;
    }
    if (cgif_close(gif) != CGIF_OK) throw ToolError("cannot encode the GIF");
    return bytes;
}

}  // namespace matc::tool
