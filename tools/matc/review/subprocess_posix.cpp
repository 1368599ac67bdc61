#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <future>
#include <system_error>
#include <utility>

#include "review/subprocess.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS's headers lack it.

namespace matc::tool {
namespace {

class Pipe {
public:
    Pipe() {
        if (pipe(ends_.data()) != 0) throw std::system_error(errno, std::generic_category());
        for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    ~Pipe() {
        close(ends_[0]);
        endWriting();
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    [[nodiscard]] int reader() const { return ends_[0]; }
    [[nodiscard]] int writer() const { return ends_[1]; }
    void endWriting() {
        if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
    }

    [[nodiscard]] std::string drain() {
        endWriting();
        std::string bytes;
        std::array<char, 1 << 16> buffer{};
        for (;;) {
            const auto size = read(reader(), buffer.data(), buffer.size());
            if (size > 0) {
                bytes.append(buffer.data(), static_cast<std::size_t>(size));
            } else if (size == 0 || errno != EINTR) {
                return bytes;
            }
        }
    }

private:
    std::array<int, 2> ends_{};
};

}  // namespace

std::optional<ProgramOutput> runProgram(std::vector<std::string> command, std::string_view input) {
    Pipe in;
    Pipe out;
    Pipe err;
    if (!input.empty() && ::write(in.writer(), input.data(), input.size()) != std::ssize(input))
        return std::nullopt;
    in.endWriting();

    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t at = 0; at < command.size(); ++at) arguments[at] = command[at].data();
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, in.reader(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, out.writer(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, err.writer(), STDERR_FILENO);
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, command.front().c_str(), &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure != 0) return std::nullopt;

    auto errors = std::async(std::launch::async, [&] { return err.drain(); });
    ProgramOutput output{.out = out.drain(), .err = errors.get()};
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    output.succeeded = status == 0;
    return output;
}

void unsetVariable(const char* name) { unsetenv(name); }

}  // namespace matc::tool
