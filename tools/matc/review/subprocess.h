#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace matc::tool {

/// What every system's pipe holds before anything reads it.
inline constexpr std::size_t kMaxProgramInput = 4096;

struct ProgramOutput {
    bool succeeded = false;
    std::string out{};
    std::string err{};
};

/// Runs a program of the PATH to its end, with no shell between. Nothing if it cannot be started.
[[nodiscard]] std::optional<ProgramOutput> runProgram(std::vector<std::string> command,
                                                      std::string_view input = {});

/// For this process, and those that it starts.
void unsetVariable(const char* name);

}  // namespace matc::tool
