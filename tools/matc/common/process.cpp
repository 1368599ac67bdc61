#include "common/process.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <optional>
#include <thread>

#ifdef _WIN32
#include <windows.h>
// It needs windows.h before it.
#include <psapi.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif

namespace matc::tool {
namespace {

// Signal handlers can reach nothing else.
std::atomic<bool> interruptCaught = false;
std::atomic<bool> crashCaught = false;

char** rememberedArguments = nullptr;

[[noreturn]] void parkCrashedThread(int /*signal*/) {
    crashCaught = true;
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

}  // namespace

bool wasInterrupted() { return interruptCaught; }

bool CrashTrap::hasSprung() { return crashCaught; }

void rememberCommandLine(char** argv) { rememberedArguments = argv; }

#ifdef _WIN32

namespace {

/// In a child of allowRestarts(), the handle of a pipe. `NAME=VALUE` on it asks for another start.
constexpr const char* kRestartPipeVariable = "MATC_RESTART_PIPE";
/// More than Windows takes in a variable, so that asking never waits.
constexpr DWORD kRestartPipeBytes = 1 << 16;

LPTOP_LEVEL_EXCEPTION_FILTER untrappedFilter = nullptr;
void (*untrappedAbort)(int) = nullptr;

LONG WINAPI parkOnException(EXCEPTION_POINTERS* /*exception*/) { parkCrashedThread(0); }

BOOL WINAPI noteInterrupt(DWORD event) {
    interruptCaught = true;
    // When the console closes, the process ends as soon as this returns, or else in five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

/// A job whose processes end when this one does.
HANDLE makeDependentJob() {
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/// Runs this program again with the same command line and streams, and gives its exit code.
std::optional<int> runAgainIn(HANDLE job) {
    std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
    GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS);
    std::wstring command = GetCommandLineW();
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    // Without a console to inherit, it would open one of its own.
    const DWORD flags = GetConsoleCP() == 0 ? DETACHED_PROCESS : 0;
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, flags, nullptr,
                       nullptr, &startup, &child) == FALSE) {
        return std::nullopt;
    }
    AssignProcessToJobObject(job, child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD exitCode = EXIT_FAILURE;
    GetExitCodeProcess(child.hProcess, &exitCode);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return static_cast<int>(exitCode);
}

/// Sets the variable that a child has asked for, if it has.
bool takeRestartRequest(HANDLE pipe) {
    DWORD size = 0;
    if (PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) == FALSE || size == 0)
        return false;
    std::string setting(size, '\0');
    return ReadFile(pipe, setting.data(), size, &size, nullptr) != FALSE &&
           _putenv(setting.c_str()) == 0;
}

}  // namespace

void catchInterrupts() { SetConsoleCtrlHandler(noteInterrupt, TRUE); }

bool isRunning(int processId) {
    const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(processId));
    if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
    const bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}

bool isProcessorTimeRunningOut() { return false; }

std::size_t memoryInUse() {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
}

CrashTrap::CrashTrap() {
    // A compiler that recurses too deeply would leave the filter no room.
    ULONG reserve = 1 << 17;
    SetThreadStackGuarantee(&reserve);
    untrappedFilter = SetUnhandledExceptionFilter(parkOnException);
    untrappedAbort = std::signal(SIGABRT, parkCrashedThread);
}

CrashTrap::~CrashTrap() {
    SetUnhandledExceptionFilter(untrappedFilter);
    std::signal(SIGABRT, untrappedAbort);
}

void endProcessAtOnce(int exitCode) {
    TerminateProcess(GetCurrentProcess(), static_cast<UINT>(exitCode));
    std::_Exit(exitCode);
}

void allowRestarts() {
    if (rememberedArguments == nullptr || std::getenv(kRestartPipeVariable) != nullptr) return;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    HANDLE requests = nullptr;
    HANDLE childsEnd = nullptr;
    if (CreatePipe(&requests, &childsEnd, &inherited, kRestartPipeBytes) == FALSE) return;
    _putenv_s(kRestartPipeVariable, std::to_string(HandleToLong(childsEnd)).c_str());
    const HANDLE job = makeDependentJob();
    while (const auto exitCode = runAgainIn(job)) {
        if (!takeRestartRequest(requests)) endProcessAtOnce(*exitCode);
    }
    _putenv_s(kRestartPipeVariable, "");
}

void restartProcess(const char* variable, const std::string& value) {
    const char* pipe = std::getenv(kRestartPipeVariable);
    const std::string setting = std::string(variable) + "=" + value;
    DWORD written = 0;
    if (pipe != nullptr && setting.size() < kRestartPipeBytes &&
        WriteFile(LongToHandle(std::atol(pipe)), setting.data(), static_cast<DWORD>(setting.size()),
                  &written, nullptr) != FALSE) {
        endProcessAtOnce(EXIT_FAILURE);
    }
}

#else

namespace {

constexpr std::array kCrashSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
std::array<struct sigaction, kCrashSignals.size()> untrappedActions{};
// A compiler that recurses too deeply leaves the handler no room on the thread's own stack.
std::array<char, 1 << 17> trapStack{};
stack_t untrappedStack{};

}  // namespace

void catchInterrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        std::signal(number, [](int) { interruptCaught = true; });
}

bool isRunning(int processId) { return kill(processId, 0) == 0 || errno == EPERM; }

bool isProcessorTimeRunningOut() {
    rlimit limit{};
    if (getrlimit(RLIMIT_CPU, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return false;
    const auto allowed = static_cast<double>(limit.rlim_cur);
    // A software driver spends it on every core at once, so the warning must come in good time.
    const double reserve = std::min(allowed / 4, 2.0);
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC > allowed - reserve;
}

std::size_t memoryInUse() {
#ifdef __APPLE__
    task_vm_info_data_t info{};
    mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
    task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&info), &count);
    return info.phys_footprint;
#else
    std::size_t mappedPages = 0;
    std::size_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#endif
}

CrashTrap::CrashTrap() {
    stack_t stack{};
    stack.ss_sp = trapStack.data();
    stack.ss_size = trapStack.size();
    sigaltstack(&stack, &untrappedStack);
    struct sigaction action{};
    action.sa_handler = parkCrashedThread;
    action.sa_flags = SA_ONSTACK;
    for (std::size_t at = 0; at < kCrashSignals.size(); ++at)
        sigaction(kCrashSignals[at], &action, &untrappedActions[at]);
}

CrashTrap::~CrashTrap() {
    for (std::size_t at = 0; at < kCrashSignals.size(); ++at)
        sigaction(kCrashSignals[at], &untrappedActions[at], nullptr);
    sigaltstack(&untrappedStack, nullptr);
}

void endProcessAtOnce(int exitCode) { std::_Exit(exitCode); }

void allowRestarts() {}

void restartProcess(const char* variable, const std::string& value) {
    if (rememberedArguments != nullptr && setenv(variable, value.c_str(), 1) == 0)
        execvp(rememberedArguments[0], rememberedArguments);
}

#endif

}  // namespace matc::tool
