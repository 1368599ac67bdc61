#include "render/child.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace matc::bench {

Child::Child(std::string_view environment, std::string_view option, std::string variant)
    : variant_(std::move(variant)) {
    std::string command = fmt::format(
        "exec env -u GALLIUM_NOOP -u LP_NO_RAST LIBGL_ALWAYS_SOFTWARE=1 "
        "MESA_GLES_VERSION_OVERRIDE=3.0 {} /proc/{}/exe {} {}",
        environment, getpid(), option, variant_);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw ChildError("there is no channel to " + variant_);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    std::string shell = "sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
    const int failure = posix_spawnp(&process_, "sh", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) {
        close(ends[0]);
        throw ChildError("cannot run " + command);
    }
    channel_ = fdopen(ends[0], "r");
}

Child::~Child() {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
    std::fclose(channel_);
}

std::string Child::ask(std::string_view line) {
    const std::string sent = fmt::format("{}\n", line);
    send(fileno(channel_), sent.data(), sent.size(), MSG_NOSIGNAL);  // A failure leaves no answer.
    return readUntil('\n');
}

std::string Child::readAll() { return readUntil(EOF); }

std::string Child::readUntil(int end) {
    std::string text;
    for (int byte = 0; (byte = std::getc(channel_)) != EOF && byte != end;) {
        text += static_cast<char>(byte);
    }
    if (text.empty()) throw ChildError(variant_ + " ended without an answer");
    return text;
}

}  // namespace matc::bench
