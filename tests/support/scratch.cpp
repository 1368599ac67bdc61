#include "support/scratch.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "base/paths.h"
#include "support/places.h"

namespace matc::test {

std::string readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Scratch::Scratch() {
    // Real, as a program's working folder is: macOS reaches this one through a link.
    const auto temporary = std::filesystem::canonical(std::filesystem::temp_directory_path());
    do {
        base_ =
            joinPath(fromNativePath(temporary), "matc-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(base_));
    std::filesystem::create_directory(path());
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(base_, ignored);
}

std::string Scratch::path(const std::string& relative) const {
    return base_ + "/files" + (relative.empty() ? "" : "/" + relative);
}

std::string Scratch::write(const std::string& relative, const std::string& bytes) const {
    std::string file = path(relative);
    std::filesystem::create_directories(std::filesystem::path(file).parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string Scratch::read(const std::string& relative) const { return readFile(path(relative)); }

RunResult Scratch::run(const std::vector<std::string>& command, const std::string& input) const {
    return runIn("", command, input);
}

RunResult Scratch::matc(std::vector<std::string> arguments, const std::string& input) const {
    arguments.insert(arguments.begin(), buildPath("matc"));
    return run(arguments, input);
}

RunResult Scratch::matcIn(const std::string& relative, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), buildPath("matc"));
    return runIn(relative, arguments, "");
}

RunResult Scratch::runIn(const std::string& relative, const std::vector<std::string>& command,
                         const std::string& input) const {
    const StreamFiles streams{base_ + "/in", base_ + "/out", base_ + "/err"};
    std::ofstream(streams.in, std::ios::binary) << input;
    const int exitCode = runProgram(command, path(relative), streams);
    return {.exitCode = exitCode, .out = readFile(streams.out), .err = readFile(streams.err)};
}

}  // namespace matc::test
