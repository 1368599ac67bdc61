#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace matc::bench {

struct Mode {
    std::string_view name;
    std::string_view environment;
};

/// A figure that a variant counts, and the most that it may be.
struct CounterGoal {
    std::string counter;
    std::string_view title;
    double most;
};

/// The processor time of a variant over that of the best of its peers.
struct Goal {
    Mode mode;
    std::string title;
    std::string ours;
    std::vector<std::string> peers;
    std::optional<double> most{};
    std::vector<CounterGoal> counted{};

    [[nodiscard]] std::string name() const { return std::string(mode.name) + ": " + title; }
};

[[nodiscard]] std::vector<Goal> allGoals();

}  // namespace matc::bench
