#include "support/fixtures.h"

namespace matc::test {

Assets assetsOf(const FileMap& files, AssetsOptions options) {
    auto memory = std::make_shared<MemoryFiles>();
    for (const auto& [path, bytes] : files) memory->write(path, bytes);
    options.files = memory;
    return Assets(std::move(options));
}

std::vector<std::string> rulesAndLines(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> found;
    found.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        found.push_back(diagnostic.rule + ":" + std::to_string(diagnostic.span.position().line));
    }
    return found;
}

std::string describe(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += toString(diagnostic) + "\n";
    return text;
}

}  // namespace matc::test
