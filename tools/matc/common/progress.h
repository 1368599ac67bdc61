#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace matc::tool {

/// Shows how far a long run is, on standard error: one changing line on a terminal, a line every
/// few seconds elsewhere. A short run shows nothing. Thread-safe.
class Progress {
public:
    /// `activity` is such as "checking".
    Progress(std::string activity, std::size_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance();

private:
    std::string activity_;
    std::size_t total_;
    bool onTerminal_;
    std::mutex mutex_;
    std::size_t done_ = 0;
    std::chrono::steady_clock::time_point nextShown_;
};

}  // namespace matc::tool
