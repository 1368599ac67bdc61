#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "levels/level_reading.h"

namespace matc {
namespace {

int readClipFrame(const Properties& clip, std::string_view key, int frameCount,
                  LevelReading& reading) {
    const auto pair = clip.find(key);
    const int frame = reading.whole(clip, key).value_or(0);
    if (pair && (frame < 0 || frame > frameCount)) {
        reading.ignore(
            pair->valueSpan,
            fmt::format("the animation has frames 0 to {}; a debug build of {} ends here",
                        frameCount, levelDialect().engine));
    }
    return std::clamp(frame, 0, frameCount);
}

LevelClip readClipBlock(const Properties& block, int frameCount, LevelReading& reading) {
    reading.ignoreOthers(block, {"begin", "end", "repeatCount", "speed", "loopBlendTime"});
    LevelClip clip{.id = {std::string(block.id()), block.span()},
                   .begin = readClipFrame(block, "begin", frameCount, reading),
                   .end = readClipFrame(block, "end", frameCount, reading),
                   .speed = reading.number(block, "speed").value_or(1),
                   .loopBlendMilliseconds = reading.number(block, "loopBlendTime").value_or(0)};
    if (clip.end < clip.begin) {
        reading.fail(block.span(), "this clip ends before it begins",
                     "to play it backwards, give it a 'speed' below 0");
        clip.end = clip.begin;
    }
    const auto repeat = block.find("repeatCount");
    if (repeat && repeat->value == "INDEFINITE") {
        clip.repeatCount.reset();
    } else {
        clip.repeatCount = reading.number(block, "repeatCount").value_or(1);
    }
    return clip;
}

}  // namespace

LevelAnimation readAnimationBlock(const Properties& block, LevelReading& reading) {
    LevelAnimation animation{.id = std::string(block.id()),
                             .frameCount = reading.whole(block, "frameCount").value_or(0)};
    const std::vector<Properties> inner = block.children();
    // A scene's own animation has keys in place of frames, and need have no clips.
    if (block.find("keyCount") && inner.empty()) return animation;
    if (animation.frameCount <= 0) {
        const auto written = block.find("frameCount");
        reading.end(written ? written->valueSpan : block.span(),
                    "an animation needs a 'frameCount' above 0");
        return animation;
    }
    for (const Properties& clip : inner) {
        if (clip.type() != "clip") {
            reading.ignore(typeSpanOf(clip),
                           fmt::format("{} stops at {}, and reads no clip from here on",
                                       levelDialect().engine, quote(clip.type())),
                           "an animation holds only 'clip' blocks");
            break;
        }
        animation.clips.push_back(readClipBlock(clip, animation.frameCount, reading));
    }
    return animation;
}

}  // namespace matc
