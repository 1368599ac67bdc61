#pragma once

#include <cstddef>
#include <string>

// What only the operating system can say or do about a process: this one, unless it says otherwise.
namespace matc::tool {

/// Whether there is a process with this id, whoever owns it.
[[nodiscard]] bool isRunning(int processId);

/// Whether the system is about to kill it for the processor time that it has used (`ulimit -t`).
[[nodiscard]] bool isProcessorTimeRunningOut();

/// The memory that it has in use; 0 where the system does not say.
[[nodiscard]] std::size_t memoryInUse();

/// From now on Ctrl-C, a request to terminate and a hang-up only set a flag.
void catchInterrupts();
[[nodiscard]] bool wasInterrupted();

/// While one exists, a thread that crashes or aborts stops for good and leaves the others running,
/// so that one of them can say what happened. One at a time.
class CrashTrap {
public:
    CrashTrap();
    ~CrashTrap();
    CrashTrap(const CrashTrap&) = delete;
    CrashTrap& operator=(const CrashTrap&) = delete;

    [[nodiscard]] static bool hasSprung();
};

/// Ends it without destructors, exit handlers or the unloading of a driver, which may never finish.
[[noreturn]] void endProcessAtOnce(int exitCode);

/// main() calls it, for the next two.
void rememberCommandLine(char** argv);

/// Call it before anything is read or printed, if restartProcess() may follow. Windows cannot
/// replace a process, so there the first one does not return from this: it runs the command line in
/// a child, as often as that asks, and ends with its exit code.
void allowRestarts();

/// Abandons every thread and runs the same command line again, with one more environment variable.
/// It returns only if that cannot be done.
void restartProcess(const char* variable, const std::string& value);

}  // namespace matc::tool
