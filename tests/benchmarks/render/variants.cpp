#include "render/variants.h"

#include <fmt/format.h>

#include <iostream>
#include <stdexcept>

#include "common/bench.h"
#include "render/painter.h"

namespace matc::bench {
namespace {

constexpr double kOneSprite = 1e-9;

const std::map<std::string_view, Workload> kWorkloads{
    {"still", {}},
    {"move", {.moving = 1}},
    {"shake", {.moving = 1, .shakes = true}},
    {"moveFew", {.moving = 0.01}},
    {"eight", {.textures = 8, .moving = 1}},
    {"spawnOne", {.replaced = kOneSprite}},
    {"spawn", {.replaced = 0.01}},
    {"blink", {.blinking = 0.01}},
    {"sort", {.order = Order::LocalZ, .moving = 1}},
    {"sortFew", {.order = Order::LocalZ, .moving = 0.01}},
    {"byY", {.order = Order::KeptByY, .moving = 1}},
    {"byYFew", {.order = Order::KeptByY, .moving = 0.01}},
    {"reframe", {.reframed = 0.1}},
    {"retexture", {.textures = 8, .retextured = 0.1}},
    {"values", {.wearsFlash = true, .revalued = 0.1}},
    {"flash", {.wearsFlash = true, .flashed = 0.01}},
    {"eightFlash", {.textures = 8, .wearsFlash = true, .moving = 1}},
    {"scroll", {.scroll = Scroll::Camera, .inView = 0.01}},
    {"actors", {.scroll = Scroll::Camera, .inView = 0.01, .actors = 50}},
    {"layer", {.scroll = Scroll::Layer, .inView = 0.01}},
    {"wide", {.scroll = Scroll::Camera, .inView = 0.001}},
    {"narrow", {.scroll = Scroll::Camera, .inView = 0.1}},
    {"nested", {.nested = true}},
    {"shapes", {.shapes = 1000}},
    {"cubes", {}},
    {"characters", {}},
    // Two names, so that the pictures are not compared: SFML hints and spaces its glyphs otherwise.
    {"labels", {}},
    {"texts", {}},
};

const std::map<std::string_view, PainterPtr (*)(const Crowd&)> kContestants{
    {"scene", paintScene},      {"material", paintSceneWithMaterial}, {"calls", paintBatchCalls},
    {"span", paintBatchSpan},   {"meshes", paintSceneCubes},          {"sdl", paintSdlRuns},
    {"copies", paintSdlCopies}, {"sfml", paintSfmlVertices},          {"static", paintStaticBuffer},
    {"gl", paintGlCubes},       {"models", paintModelCharacters},     {"glm", paintGlCharacters},
    {"label", paintLabels},     {"sfmlText", paintSfmlTexts},
};

template <class Value>
const Value& named(const std::map<std::string_view, Value>& table, std::string_view name) {
    const auto found = table.find(name);
    if (found == table.end()) throw std::runtime_error(fmt::format("there is no '{}'", name));
    return found->second;
}

Workload workloadOf(std::string_view variant) {
    const std::size_t slash = variant.find('/');
    Workload workload = named(kWorkloads, variant.substr(0, slash));
    workload.count = std::stoul(std::string(variant.substr(slash + 1)));
    workload.onEs = variant.ends_with(kOnEs);
    return workload;
}

std::string_view contestantOf(std::string_view variant) {
    const std::string_view last = variant.substr(variant.rfind('/') + 1);
    return last.substr(0, last.find(kOnEs));
}

/// A variant, set up and going.
struct Running {
    explicit Running(std::string_view variant)
        : crowd(workloadOf(variant)), painter(named(kContestants, contestantOf(variant))(crowd)) {}

    void paint() {
        painter->paint(frame++);
        finishGl();
    }

    /// Enough frames to go round a ring of buffers; fewer for a peer that needs long for each.
    void warmUp() {
        constexpr int kFrames = 20;
        constexpr double kSeconds = 0.6;
        paint();
        for (double spent = 0; frame < kFrames && spent < kSeconds;) {
            spent += cpuSeconds([&] { paint(); });
        }
    }

    /// The seconds of a frame. The clock is read ever more rarely, so as not to be what is timed.
    double time(double seconds) {
        const int first = frame;
        double spent = 0;
        for (int frames = 1; spent < seconds; frames += frames / 2 + 1) {
            spent += cpuSeconds([&] {
                for (int i = 0; i < frames; ++i) paint();
            });
        }
        return spent / (frame - first);
    }

    Crowd crowd;
    PainterPtr painter;
    int frame = 0;
};

}  // namespace

void serveTimes(std::string_view variant) {
    Running running(variant);
    running.warmUp();
    for (double seconds = 0; std::cin >> seconds;) {
        std::string answer = fmt::format(R"({{"ms": {})", running.time(seconds) * 1000);
        for (const auto& [name, value] : running.painter->counters()) {
            answer += fmt::format(R"(, "{}": {})", name, value);
        }
        std::cout << answer << "}\n" << std::flush;
    }
}

void printPicture(std::string_view variant) {
    Running running(variant);
    while (running.frame <= kPictureFrame) running.paint();
    std::cout << encodePng(running.painter->picture()) << std::flush;
}

}  // namespace matc::bench
