#include <sys/wait.h>

#include <cstdlib>

#include "support/system.h"

namespace matc::test {
namespace {

std::string shellWord(const std::string& text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

}  // namespace

bool onWindows() { return false; }

bool lacksProgram([[maybe_unused]] const std::string& name) {
#ifdef __linux__
    return false;
#else
    return std::system(("command -v " + shellWord(name) + " >/dev/null").c_str()) != 0;
#endif
}

void setVariable(const std::string& name, const std::string& value) {
    if (value.empty()) {
        unsetenv(name.c_str());
    } else {
        setenv(name.c_str(), value.c_str(), 1);
    }
}

int runProgram(const std::vector<std::string>& command, const std::string& folder,
               const StreamFiles& streams) {
    std::string line = "cd " + shellWord(folder) + " && exec";
    for (const std::string& word : command) line += " " + shellWord(word);
    line += " <" + shellWord(streams.in) + " >" + shellWord(streams.out) + " 2>" +
            shellWord(streams.err);
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace matc::test
