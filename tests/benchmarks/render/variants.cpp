#include "render/variants.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <optional>

#include "common/bench.h"
#include "render/painter.h"

namespace matc::bench {
namespace {

struct Variant {
    const char* name;
    Workload workload;
    PainterPtr (*make)(const Crowd&);
};

constexpr Workload kOne{};
constexpr Workload kEight{.textures = 8};
constexpr Workload kStill{.motion = Motion::None};
constexpr Workload kFew{.motion = Motion::OnePercent};

constexpr auto kVariants = std::to_array<Variant>({
    {"one/scene", kOne, paintScene},
    {"one/material", kOne, paintSceneWithMaterial},
    {"one/calls", kOne, paintBatchCalls},
    {"one/span", kOne, paintBatchSpan},
    {"one/sdl", kOne, paintSdlCopies},
    {"one/sfml", kOne, paintSfmlVertices},
    {"one/static", kOne, paintStaticBuffer},
    {"eight/scene", kEight, paintScene},
    {"eight/material", kEight, paintSceneWithMaterial},
    {"eight/calls", kEight, paintBatchCalls},
    {"eight/sdl", kEight, paintSdlCopies},
    {"eight/sdlGeometry", kEight, paintSdlGeometry},
    {"eight/sfml", kEight, paintSfmlVertices},
    {"still/scene", kStill, paintScene},
    {"still/sdl", kStill, paintSdlCopies},
    {"few/scene", kFew, paintScene},
    {"few/sdl", kFew, paintSdlCopies},
    {"cubes/scene", {.count = 0}, paintSceneCubes},
    {"cubes/gl", {.count = 0}, paintGlCubes},
    {"million/scene", {.count = 1'000'000}, paintScene},
});

/// A variant, set up and going.
struct Running {
    explicit Running(const Variant& from)
        : variant(from), crowd(from.workload), painter(from.make(crowd)) {}

    void paint() {
        painter->paint(frame++);
        finishGl();
    }

    /// Enough frames to go round a ring of buffers; fewer for a peer that needs a second for each.
    void warmUp() {
        constexpr int kFrames = 6;
        constexpr double kSeconds = 1.5;
        for (double spent = 0; frame < kFrames && spent < kSeconds;) {
            spent += cpuSeconds([&] { paint(); });
        }
    }

    const Variant& variant;
    Crowd crowd;
    PainterPtr painter;
    int frame = 0;
};

}  // namespace

int timeVariants(int argc, char** argv) {
    // Google Benchmark calls a function again while it finds the number of iterations.
    std::optional<Running> running;
    for (const Variant& variant : kVariants) {
        const auto measure = [&](benchmark::State& state) {
            if (!running || &running->variant != &variant) running.emplace(variant).warmUp();
            while (state.KeepRunning()) running->paint();
            for (const auto& [name, value] : running->painter->counters())
                state.counters[name] = value;
        };
        benchmark::RegisterBenchmark(variant.name, measure)
            ->MeasureProcessCPUTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::Initialize(&argc, argv);
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}

int printPicture(std::string_view variant) {
    const auto* found = std::ranges::find_if(
        kVariants, [&](const Variant& known) { return known.name == variant; });
    if (found == kVariants.end()) return 2;
    Running running(*found);
    while (running.frame <= kPictureFrame) running.paint();
    const std::string png = encodePng(running.painter->picture());
    return std::fwrite(png.data(), 1, png.size(), stdout) == png.size() ? 0 : 2;
}

}  // namespace matc::bench
