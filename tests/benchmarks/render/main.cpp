// Judges librender against SDL2, SFML and plain OpenGL, on Mesa's llvmpipe.
//
//   bench_render [--check] [--filter TEXT]         the goals whose line holds TEXT
//   bench_render --benchmark_filter=one/scene ...  one variant as Google Benchmark, for a profiler
//   bench_render --picture one/scene > a.png       what a variant draws

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "common/bench.h"
#include "image/image.h"
#include "render/variants.h"

namespace matc::bench {
namespace {

struct Mode {
    std::string_view name;
    std::string_view environment;
    double seconds;  ///< The least CPU time that one run measures.
};
constexpr Mode kSubmit{"submit", "GALLIUM_NOOP=1", 0.25};
constexpr Mode kFull{"full", "", 0.8};
constexpr Mode kNoRaster{"no raster", "LP_NO_RAST=1", 0.25};

/// A figure that a variant counts, and the most that it may be.
struct CounterGoal {
    std::string counter;
    std::string_view title;
    double most;
};

/// The CPU time of a variant over that of the best of its peers.
struct Goal {
    const Mode& mode;
    std::string_view title;
    std::string ours;
    std::vector<std::string> peers;
    std::optional<double> most{};
    std::optional<CounterGoal> counted{};

    [[nodiscard]] std::string name() const { return fmt::format("{}: {}", mode.name, title); }
};

std::vector<Goal> allGoals() {
    const std::vector<std::string> eightPeers{"eight/sdl", "eight/sdlGeometry", "eight/sfml"};
    const CounterGoal twoDraws{"draws", "draw calls", 2};
    // clang-format off
    return {
        {kSubmit, "scene / SDL2", "one/scene", {"one/sdl"}, 0.33},
        {kSubmit, "scene with a custom shader / SDL2", "one/material", {"one/sdl"}},
        {kSubmit, "SpriteBatch, a call each / SFML", "one/calls", {"one/sfml"}, 1.0},
        {kSubmit, "SpriteBatch, a span / SFML", "one/span", {"one/sfml"}, 0.5},
        {kSubmit, "8 textures, scene / best peer", "eight/scene", eightPeers, 0.05, twoDraws},
        {kSubmit, "8 textures, SpriteBatch / best peer", "eight/calls", eightPeers, 0.05, twoDraws},
        {kSubmit, "8 textures, custom shader / best peer", "eight/material", eightPeers},
        {kSubmit, "still scene / SDL2", "still/scene", {"still/sdl"}, 0.01},
        {kSubmit, "1% of a scene moving / SDL2", "few/scene", {"few/sdl"}, 0.05},
        {kSubmit, "10,000 cubes / a draw each", "cubes/scene", {"cubes/gl"}, 0.25,
         CounterGoal{"draws", "draw calls", 1}},
        {kSubmit, "1,000,000 sprites / 100,000", "million/scene", {"one/scene"}, 12,
         CounterGoal{"bytesEach", "bytes a sprite, GL buffers aside", 256}},
        {kFull, "scene / static buffer", "one/scene", {"one/static"}, 1.1},
        {kFull, "SpriteBatch, a call each / static buffer", "one/calls", {"one/static"}, 1.1},
        {kFull, "scene with a custom shader / static buffer", "one/material", {"one/static"}},
        {kFull, "8 textures, scene / best peer", "eight/scene", eightPeers, 0.35},
        {kFull, "8 textures, SpriteBatch / best peer", "eight/calls", eightPeers, 0.35},
        {kNoRaster, "scene / static buffer", "one/scene", {"one/static"}},
        {kNoRaster, "SpriteBatch, a span / static buffer", "one/span", {"one/static"}},
        {kNoRaster, "scene with a custom shader / static buffer", "one/material", {"one/static"}},
        {kNoRaster, "10,000 cubes / a draw each", "cubes/scene", {"cubes/gl"}},
    };
    // clang-format on
}

/// Runs this program again, and gives what it prints.
std::string outputOfSelf(std::string_view environment, const std::string& arguments) {
    const std::string command =
        fmt::format("env -u GALLIUM_NOOP -u LP_NO_RAST LIBGL_ALWAYS_SOFTWARE=1 {} /proc/{}/exe {}",
                    environment, getpid(), arguments);
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
    std::string output;
    std::array<char, 4096> chunk{};
    while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), pipe)) {
        output.append(chunk.data(), size);
    }
    if (pclose(pipe) != 0) throw std::runtime_error("this failed: " + command);
    return output;
}

std::set<std::string> variantsOf(const std::vector<Goal>& goals) {
    std::set<std::string> variants;
    for (const Goal& goal : goals) {
        variants.insert(goal.ours);
        variants.insert(goal.peers.begin(), goal.peers.end());
    }
    return variants;
}

/// The percentage of the pixels that differ by more than 2 in red, green or blue.
double percentUnlike(const Image& a, const Image& b) {
    std::size_t unlike = 0;
    for (std::size_t at = 0; at < a.pixels.size(); at += 4) {
        const auto differs = [&](std::size_t i) {
            return std::abs(a.pixels[i] - b.pixels.at(i)) > 2;
        };
        if (differs(at) || differs(at + 1) || differs(at + 2)) ++unlike;
    }
    return 100.0 * static_cast<double>(unlike) / (a.width * a.height);
}

/// Holds each variant's picture against that of the first of its workload.
void judgePictures(const std::vector<Goal>& goals, Report& report) {
    struct Comparison {
        Image first;
        std::string names;
        std::optional<double> worst;
    };
    std::map<std::string, Comparison> workloads;
    for (const std::string& variant : variantsOf(goals)) {
        const std::size_t slash = variant.find('/');
        if (variant.starts_with("million")) continue;  // It has no peer.
        const Image picture =
            decodeImage(outputOfSelf("", "--picture " + variant), variant).value().surfaces[0];
        const Image blank{picture.width, picture.height,
                          std::vector<std::uint8_t>(picture.pixels.size())};
        if (percentUnlike(picture, blank) < 5) throw std::runtime_error(variant + " draws nothing");
        const auto [entry, isNew] =
            workloads.try_emplace(variant.substr(0, slash), Comparison{picture, {}, {}});
        Comparison& comparison = entry->second;
        const double unlike = percentUnlike(picture, comparison.first);
        comparison.names += fmt::format("{} {:.2g}  ", variant.substr(slash + 1), unlike);
        if (!isNew) comparison.worst = std::max(comparison.worst.value_or(0), unlike);
    }
    for (const auto& [workload, comparison] : workloads) {
        if (!comparison.worst) continue;
        report.atMost(fmt::format("pictures of '{}': % of pixels unlike", workload),
                      *comparison.worst, 0.1, comparison.names);
    }
}

void judgeTimes(const Mode& mode, const std::vector<Goal>& wanted, Report& report) {
    std::vector<Goal> goals;
    for (const Goal& goal : wanted) {
        if (&goal.mode == &mode) goals.push_back(goal);
    }
    const std::set<std::string> variants = variantsOf(goals);
    std::map<std::string, nlohmann::json> lastRuns;
    std::vector<Measurement> measurements;
    measurements.reserve(variants.size());
    for (const std::string& variant : variants) {
        measurements.emplace_back([&] {
            const std::string arguments = fmt::format(
                "--benchmark_filter=^{}/ --benchmark_min_time={} --benchmark_format=json", variant,
                mode.seconds);
            const auto output = nlohmann::json::parse(outputOfSelf(mode.environment, arguments));
            return (lastRuns[variant] = output.at("benchmarks").at(0)).at("cpu_time").get<double>();
        });
    }
    const std::vector<Samples> samples = interleave(measurements);
    const auto timesOf = [&](const std::string& variant) -> const Samples& {
        return samples[std::distance(variants.begin(), variants.find(variant))];
    };

    for (const Goal& goal : goals) {
        const std::string& peer = *std::ranges::min_element(
            goal.peers, {}, [&](const std::string& name) { return median(timesOf(name)); });
        const double ratio = medianRatio(timesOf(goal.ours), timesOf(peer));
        const nlohmann::json& run = lastRuns[goal.ours];
        const std::string detail =
            fmt::format("{:.4g} ms, {} draws; {} {:.4g} ms", median(timesOf(goal.ours)),
                        run.value("draws", 0.0), peer, median(timesOf(peer)));
        if (goal.most) {
            report.atMost(goal.name(), ratio, *goal.most, detail);
        } else {
            Report::show(goal.name(), ratio, detail);
        }
        if (const auto& counted = goal.counted) {
            report.atMost(fmt::format("    {}", counted->title),
                          run.at(counted->counter).get<double>(), counted->most);
        }
    }
}

int judgeGoals(int argc, char** argv) {
    Report report(argc, argv);
    std::vector<Goal> goals;
    for (const Goal& goal : allGoals()) {
        if (report.wants(goal.name())) goals.push_back(goal);
    }
    judgePictures(goals, report);
    for (const Mode* mode : {&kSubmit, &kFull, &kNoRaster}) judgeTimes(*mode, goals, report);
    return report.exitCode();
}

/// SFML gets its context from an X server.
[[noreturn]] void restartUnderXvfb(int argc, char** argv) {
    std::vector<const char*> command{"xvfb-run", "-a", "-s", "-screen 0 640x480x24 -noreset"};
    command.insert(command.end(), argv, argv + argc + 1);
    execvp(command[0], const_cast<char**>(command.data()));
    throw std::runtime_error("there is no display, and no xvfb-run to make one");
}

}  // namespace
}  // namespace matc::bench

int main(int argc, char** argv) try {
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first.starts_with("--benchmark_")) return matc::bench::timeVariants(argc, argv);
    if (first == "--picture" && argc == 3) return matc::bench::printPicture(argv[2]);
    if (std::getenv("DISPLAY") == nullptr) matc::bench::restartUnderXvfb(argc, argv);
    return matc::bench::judgeGoals(argc, argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_render: %s\n", error.what());
    return 2;
}
