#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "common/process.h"
#include "matc/material/diagnostic.h"
#include "matc/material/material.h"
#include "preview/options.h"

namespace matc::tool {

/// What is blamed if a picture is not finished.
struct Suspect {
    Span span;
    std::string name;  ///< As the subject of a sentence.
};

[[nodiscard]] Suspect suspectOf(const Material& material);

/// Why a picture was given up.
enum class Overrun : char { Time = 't', ProcessorTime = 'p', Memory = 'm', Crash = 'c' };

[[nodiscard]] Diagnostic describeOverrun(const Suspect& suspect, Overrun overrun,
                                         const PictureLimits& limits);

/// Ends the process when a picture passes its limits or crashes, or when the user interrupts one.
/// A call into the driver cannot be cancelled, so a thread of its own looks on. That thread acts
/// only during watched work, and from then on the work never returns: what the work leaves alone
/// can be read safely, and no file is being written. Watched work does not nest. Without threads
/// nothing looks on: a browser stops a page that hangs.
class Watchdog {
public:
    /// Runs on the watchdog's thread just before the end. Null for an interruption.
    using LastAct = std::function<void(std::optional<Overrun>)>;

    explicit Watchdog(const PictureLimits& limits, LastAct lastAct = {});
    ~Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

    /// Returns what `work` does. The driver must have finished by then, and not merely queued it.
    template <class Work>
    auto watch(Suspect suspect, Work work) {
        const CrashTrap trap;
        const Turn turn(*this, std::move(suspect));
        try {
            return work();
        } catch (const std::bad_alloc&) {
            const std::scoped_lock lock(mutex_);
            end(Overrun::Crash);
        }
    }

    /// For a wait that may rightly take any time, and that only an interruption ends.
    template <class Work>
    void wait(Work work) {
        const Turn turn(*this, std::nullopt);
        work();
    }

    /// Names another suspect, from inside watched work. Its time and memory run on.
    void blame(Suspect suspect);

private:
    using Clock = std::chrono::steady_clock;

    /// Watched work, for as long as it lasts.
    struct Turn {
        Turn(Watchdog& of, std::optional<Suspect> blamed);
        ~Turn();
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

        Watchdog& owner;
        std::optional<Suspect> suspect;
        std::size_t memoryBefore;
        Clock::time_point lastSeen = Clock::now();
        std::chrono::duration<double> spent{0};
    };

    void patrol();
    [[nodiscard]] std::optional<Overrun> inspect(Turn& turn) const;
    /// With the mutex held.
    [[noreturn]] void end(std::optional<Overrun> overrun) const;

    PictureLimits limits_;
    LastAct lastAct_;
    std::mutex mutex_;
    std::condition_variable stopped_;
    bool stopping_ = false;
    Turn* turn_ = nullptr;
    std::thread thread_;
};

}  // namespace matc::tool
