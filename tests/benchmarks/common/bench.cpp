#include "common/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace matc::bench {
namespace {

void printRow(std::string_view name, double figure, std::string_view goal, std::string_view verdict,
              std::string_view detail) {
    fmt::print("{:<58} {:>9.4g}  {:<8} {:<6} {}\n", name, figure, goal, verdict, detail);
    std::fflush(stdout);
}

}  // namespace

double cpuSeconds(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double wallSeconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<Samples> interleave(const std::vector<Measurement>& measurements, int rounds) {
    std::vector<Samples> samples(measurements.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < measurements.size(); ++i) {
            const std::size_t which = (i + round) % measurements.size();
            samples[which].push_back(measurements[which]());
        }
    }
    return samples;
}

double median(Samples samples) {
    std::ranges::sort(samples);
    return (samples.at(samples.size() / 2) + samples.at((samples.size() - 1) / 2)) / 2;
}

double medianRatio(const Samples& ours, const Samples& peer) {
    Samples ratios(ours.size());
    std::ranges::transform(ours, peer, ratios.begin(), std::divides());
    return median(std::move(ratios));
}

Report::Report(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (argument == "--check") {
            check_ = true;
        } else if (argument == "--filter" && i + 1 < argc) {
            filter_ = argv[++i];
        } else {
            fmt::print(stderr, "usage: {} [--check] [--filter TEXT]\n", argv[0]);
            std::exit(2);
        }
    }
}

bool Report::wants(std::string_view name) const {
    return name.find(filter_) != std::string_view::npos;
}

void Report::atMost(std::string_view name, double figure, double goal, std::string_view detail) {
    judge(name, figure, fmt::format("<= {}", goal), figure <= goal, detail);
}

void Report::atLeast(std::string_view name, double figure, double goal, std::string_view detail) {
    judge(name, figure, fmt::format(">= {}", goal), figure >= goal, detail);
}

void Report::show(std::string_view name, double figure, std::string_view detail) {
    printRow(name, figure, "", "", detail);
}

void Report::judge(std::string_view name, double figure, const std::string& goal, bool met,
                   std::string_view detail) {
    missed_ = missed_ || !met;
    printRow(name, figure, goal, met ? "ok" : "MISSED", detail);
}

}  // namespace matc::bench
