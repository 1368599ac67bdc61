#pragma once

#include <string>
#include <vector>

// What the tests need of the operating system.
namespace matc::test {

/// For skipping what is POSIX alone: its shell, its modes, and links that need no privilege.
[[nodiscard]] bool onWindows();

/// Whether a test that needs this program is to be skipped. Never on Linux: tools/test installs
/// them.
[[nodiscard]] bool lacksProgram(const std::string& name);

/// For this process and those that it starts. An empty value removes the variable.
void setVariable(const std::string& name, const std::string& value);

struct StreamFiles {
    std::string in;
    std::string out;
    std::string err;
};

/// Runs a program in `folder` and gives its exit code; -1 if it has none.
[[nodiscard]] int runProgram(const std::vector<std::string>& command, const std::string& folder,
                             const StreamFiles& streams);

}  // namespace matc::test
