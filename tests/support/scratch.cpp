#include "support/scratch.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/places.h"

namespace matc::test {
namespace {

std::string shellWord(const std::string& text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

}  // namespace

std::string readFile(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Scratch::Scratch() : base_((std::filesystem::temp_directory_path() / "matc-XXXXXX").string()) {
    if (mkdtemp(base_.data()) == nullptr) throw std::runtime_error("cannot make " + base_);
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
    std::ofstream(base_ + "/in", std::ios::binary) << input;
    std::string line = "cd " + shellWord(path()) + " && exec";
    for (const std::string& word : command) line += " " + shellWord(word);
    line += " <../in >../out 2>../err";
    const int status = std::system(line.c_str());
    return {.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            .out = readFile(base_ + "/out"),
            .err = readFile(base_ + "/err")};
}

RunResult Scratch::matc(std::vector<std::string> arguments, const std::string& input) const {
    arguments.insert(arguments.begin(), buildPath("matc"));
    return run(arguments, input);
}

}  // namespace matc::test
