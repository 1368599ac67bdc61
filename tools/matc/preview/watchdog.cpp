#include "preview/watchdog.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.h"
#include "base/report.h"
#include "base/text.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "preview/origin.h"

namespace matc::tool {
namespace {

constexpr std::chrono::milliseconds kPatrolInterval{25};
/// A longer gap between two looks means that the process was stopped or the machine asleep.
constexpr std::chrono::duration<double> kLongestPatrolGap{1};

}  // namespace

Suspect suspectOf(const Material& material) {
    if (isLoose(material)) return {spanOfOrigin(material), "the shader"};
    return {material.span, material.id.empty() ? "the material" : "material " + quote(material.id)};
}

Diagnostic describeOverrun(const Suspect& suspect, Overrun overrun, const PictureLimits& limits) {
    const auto say = [&](const std::string& what, const char* help) {
        return makeDiagnostic(rules::kLimit, suspect.span, suspect.name + " " + what, help);
    };
    if (overrun == Overrun::Time) {
        return say(fmt::format("timed out: it was not drawn within {:g} s", limits.seconds),
                   "look in its shaders for a loop that does not end, a huge array or calls that "
                   "multiply; --timeout allows more time");
    }
    if (overrun == Overrun::ProcessorTime) {
        return say("timed out: it was not drawn within the system's limit on processor time",
                   "look in its shaders for a loop that does not end; 'ulimit -t' shows the limit, "
                   "which counts every thread and all the pictures of a call");
    }
    if (overrun == Overrun::Memory) {
        return say(fmt::format("took more than {} MB of memory to draw", limits.megabytes),
                   "look in its shaders for a huge array or calls that multiply; --max-memory "
                   "allows more");
    }
    return say("ran the system out of memory, or crashed as it was drawn",
               "look in its shaders for a huge array or calls that multiply");
}

Watchdog::Watchdog(const PictureLimits& limits, LastAct lastAct)
    : limits_(limits), lastAct_(std::move(lastAct)) {
    if (kHasThreads) thread_ = std::thread([this] { patrol(); });
}

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    stopped_.notify_one();
    if (thread_.joinable()) thread_.join();
}

Watchdog::Turn::Turn(Watchdog& of, std::optional<Suspect> blamed)
    : owner(of), suspect(std::move(blamed)), memoryBefore(suspect ? memoryInUse() : 0) {
    const std::scoped_lock lock(owner.mutex_);
    owner.turn_ = this;
}

Watchdog::Turn::~Turn() {
    const std::scoped_lock lock(owner.mutex_);
    owner.turn_ = nullptr;
}

void Watchdog::blame(Suspect suspect) {
    const std::scoped_lock lock(mutex_);
    turn_->suspect = std::move(suspect);
}

void Watchdog::patrol() {
    std::unique_lock lock(mutex_);
    while (!stopped_.wait_for(lock, kPatrolInterval, [this] { return stopping_; })) {
        if (turn_ == nullptr) continue;
        if (const auto overrun = inspect(*turn_)) end(overrun);
        if (wasInterrupted()) end(std::nullopt);
    }
}

std::optional<Overrun> Watchdog::inspect(Turn& turn) const {
    if (!turn.suspect) return std::nullopt;
    if (CrashTrap::hasSprung()) return Overrun::Crash;
    const Clock::time_point now = Clock::now();
    turn.spent += std::min<std::chrono::duration<double>>(now - std::exchange(turn.lastSeen, now),
                                                          kLongestPatrolGap);
    if (turn.spent.count() > limits_.seconds) return Overrun::Time;
    if (isProcessorTimeRunningOut()) return Overrun::ProcessorTime;
    if (memoryInUse() >> 20 > (turn.memoryBefore >> 20) + limits_.megabytes) return Overrun::Memory;
    return std::nullopt;
}

void Watchdog::end(std::optional<Overrun> overrun) const {
    if (lastAct_) lastAct_(overrun);
    if (overrun) {
        const Diagnostic error = describeOverrun(*turn_->suspect, *overrun, limits_);
        printDiagnostics({&error, 1});
    }
    endProcessAtOnce(overrun ? kExitInputError : kExitOk);
}

}  // namespace matc::tool
