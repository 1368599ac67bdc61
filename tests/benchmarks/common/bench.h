#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// A shared machine's speed drifts, so every goal is a ratio between runs made side by side.
namespace matc::bench {

inline constexpr int kRounds = 9;

/// Does some work once and returns its cost.
using Measurement = std::function<double()>;
/// A cost for each round.
using Samples = std::vector<double>;

/// The CPU time that all the threads of this process spend on `work`, in seconds.
[[nodiscard]] double cpuSeconds(const std::function<void()>& work);
[[nodiscard]] double wallSeconds(const std::function<void()>& work);

/// Takes each measurement once in every round, starting each round one further on.
[[nodiscard]] std::vector<Samples> interleave(const std::vector<Measurement>& measurements,
                                              int rounds = kRounds);

[[nodiscard]] double median(Samples samples);

/// The median, over the rounds, of one cost divided by the other.
[[nodiscard]] double medianRatio(const Samples& ours, const Samples& peer);

/// Prints figures beside their goals, and remembers the misses.
class Report {
public:
    /// Reads `--check` and `--filter TEXT`; exits with 2 on anything else.
    Report(int argc, char** argv);

    /// Whether the filter lets a workload of this name run.
    [[nodiscard]] bool wants(std::string_view name) const;

    void atMost(std::string_view name, double figure, double goal, std::string_view detail = {});
    void atLeast(std::string_view name, double figure, double goal, std::string_view detail = {});
    /// A figure that has no goal.
    static void show(std::string_view name, double figure, std::string_view detail = {});

    /// 1 when `--check` was given and a goal was missed, else 0.
    [[nodiscard]] int exitCode() const { return check_ && missed_ ? 1 : 0; }

private:
    void judge(std::string_view name, double figure, const std::string& goal, bool met,
               std::string_view detail);

    std::string filter_;
    bool check_ = false;
    bool missed_ = false;
};

}  // namespace matc::bench
