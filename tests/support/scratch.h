#pragma once

#include <string>
#include <vector>

#include "support/system.h"

namespace matc::test {

std::string readFile(const std::string& path);

struct RunResult {
    int exitCode = -1;
    std::string out;
    std::string err;
};

/// A fresh folder, removed with this object.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] std::string path(const std::string& relative = "") const;
    /// Makes the folders too, and returns the file's path.
    std::string write(const std::string& relative, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& relative) const;

    /// Runs a program in this folder.
    RunResult run(const std::vector<std::string>& command, const std::string& input = "") const;
    /// Runs the built matc in this folder.
    RunResult matc(std::vector<std::string> arguments, const std::string& input = "") const;
    /// Likewise, in a folder below it.
    RunResult matcIn(const std::string& relative, std::vector<std::string> arguments) const;

private:
    RunResult runIn(const std::string& relative, const std::vector<std::string>& command,
                    const std::string& input) const;

    std::string base_;
};

}  // namespace matc::test
