// Judges librender against SDL2, SFML and plain OpenGL, on Mesa's llvmpipe.
//
//   bench_render [--check] [--filter TEXT]           the goals whose line holds TEXT
//   echo 5 | bench_render --time move/100000/scene   a variant for 5 seconds, as for a profiler
//   bench_render --picture move/100000/scene > a.png

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "common/bench.h"
#include "image/image.h"
#include "render/child.h"
#include "render/goals.h"
#include "render/variants.h"

namespace matc::bench {
namespace {

/// The least processor time that one round measures.
constexpr std::string_view kRoundSeconds = "0.04";
constexpr int kAttempts = 3;

/// What `work` returns, or nothing if its child fails each time. A peer's crash costs only that
/// peer.
template <class Work>
auto attempt(Work work) -> std::optional<decltype(work())> {
    for (int i = 0; i < kAttempts; ++i) {
        try {
            return work();
        } catch (const ChildError& error) {
            fmt::print(stderr, "bench_render: {}\n", error.what());
        }
    }
    return {};
}

/// Of the pixels that either has drawn, the percentage that differ by more than 2 in a colour.
double percentUnlike(const Image& a, const Image& b) {
    double drawn = 0;
    double unlike = 0;
    for (std::size_t at = 0; at < a.pixels.size(); at += 4) {
        int brightest = 0;
        int difference = 0;
        for (std::size_t i = at; i < at + 3; ++i) {
            brightest = std::max<int>({brightest, a.pixels[i], b.pixels.at(i)});
            difference = std::max(difference, std::abs(a.pixels[i] - b.pixels[i]));
        }
        drawn += brightest > 0 ? 1 : 0;
        unlike += difference > 2 ? 1 : 0;
    }
    return drawn > 0 ? 100 * unlike / drawn : 100;
}

std::string_view sceneOf(std::string_view variant) { return variant.substr(0, variant.rfind('/')); }

/// Holds our picture against that of each peer that draws the same workload, once for each pair.
class PictureJudge {
public:
    void judge(const Goal& goal, Report& report) {
        for (const std::string& peer : goal.peers) {
            if (sceneOf(peer) != sceneOf(goal.ours) || !judged_.emplace(goal.ours, peer).second)
                continue;
            const auto unlike =
                attempt([&] { return percentUnlike(pictureOf(goal.ours), pictureOf(peer)); });
            if (unlike) report.atMost("    % of the drawn pixels unlike", *unlike, 0.1, peer);
        }
    }

private:
    static Image pictureOf(const std::string& variant) {
        return decodeImage(Child("", "--picture", variant).readAll(), variant).value().surfaces[0];
    }

    std::set<std::pair<std::string, std::string>> judged_;
};

struct Duel {
    std::string peer;
    double ratio;
    double ourTime;
    double peerTime;
    nlohmann::json counters;  ///< Ours.
};

Duel timeAgainst(const Goal& goal, const std::string& peer) {
    Child ours(goal.mode.environment, "--time", goal.ours);
    nlohmann::json counters = nlohmann::json::parse(ours.ask(kRoundSeconds));  // Set up alone.
    Child theirs(goal.mode.environment, "--time", peer);
    const std::vector<Samples> times = interleave({
        [&] {
            return (counters = nlohmann::json::parse(ours.ask(kRoundSeconds)))
                .at("ms")
                .get<double>();
        },
        [&] { return nlohmann::json::parse(theirs.ask(kRoundSeconds)).at("ms").get<double>(); },
    });
    return {peer, medianRatio(times[0], times[1]), median(times[0]), median(times[1]), counters};
}

void judgeTimes(const Goal& goal, Report& report) {
    std::optional<Duel> hardest;
    for (const std::string& peer : goal.peers) {
        const auto duel = attempt([&] { return timeAgainst(goal, peer); });
        if (duel && (!hardest || duel->ratio > hardest->ratio)) hardest = duel;
    }
    if (!hardest) {
        report.atMost(goal.name(), std::numeric_limits<double>::quiet_NaN(), goal.most.value_or(0),
                      "it did not run");
        return;
    }
    const std::string detail =
        fmt::format("{:.4g} ms, {} draws; {} {:.4g} ms", hardest->ourTime,
                    hardest->counters.value("draws", 0.0), hardest->peer, hardest->peerTime);
    if (goal.most) {
        report.atMost(goal.name(), hardest->ratio, *goal.most, detail);
    } else {
        Report::show(goal.name(), hardest->ratio, detail);
    }
    for (const CounterGoal& counted : goal.counted) {
        report.atMost(fmt::format("    {}", counted.title),
                      hardest->counters.at(counted.counter).get<double>(), counted.most);
    }
}

int judgeGoals(int argc, char** argv) {
    Report report(argc, argv);
    PictureJudge pictures;
    for (const Goal& goal : allGoals()) {
        if (!report.wants(goal.name())) continue;
        judgeTimes(goal, report);
        pictures.judge(goal, report);
    }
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
    const std::string_view option = argc == 3 ? argv[1] : "";
    if (option == "--time") {
        matc::bench::serveTimes(argv[2]);
    } else if (option == "--picture") {
        matc::bench::printPicture(argv[2]);
    } else {
        if (std::getenv("DISPLAY") == nullptr) matc::bench::restartUnderXvfb(argc, argv);
        return matc::bench::judgeGoals(argc, argv);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_render: %s\n", error.what());
    return 2;
}
