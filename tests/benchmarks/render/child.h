#pragma once

#include <sys/types.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

namespace matc::bench {

/// A Child ended, or could not start.
struct ChildError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// This program, run again on Mesa's software driver. It is killed with this object.
class Child {
public:
    /// `environment` is empty or NAME=VALUE.
    Child(std::string_view environment, std::string_view option, std::string variant);
    ~Child();
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// Sends a line, and returns the one that comes back.
    [[nodiscard]] std::string ask(std::string_view line);
    [[nodiscard]] std::string readAll();

private:
    [[nodiscard]] std::string readUntil(int end);

    std::string variant_;
    pid_t process_ = 0;
    std::FILE* channel_ = nullptr;
};

}  // namespace matc::bench
