#include "unused_config.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <memory>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "material/locate.h"
#include "material/syntax_tree.h"
#include "project/config.h"
#include "project/glob.h"

namespace matc {
namespace {

/// Asked for by name, since listing every folder above a project would have them all watched.
constexpr auto kMisnamedConfigs = std::to_array<std::string_view>(
    {"matc.yml", ".matc.yaml", ".matc.yml", "matc.yaml.txt", "matc.yml.txt", "matc.yaml.yaml",
     "matc.json", "matc.toml", "Matc.yaml", "MATC.yaml", "matc.YAML", "MATC.YAML",
     "matc-preview.yml"});

/// Bounds the search, which link loops would make endless.
constexpr std::size_t kMaxNamesSearched = 100'000;

std::vector<std::string> materialIdsIn(const FileSystem& files, const std::string& path) {
    auto bytes = files.read(path, kMaxTextBytes);
    if (!bytes) return {};
    const SyntaxTree tree =
        parseSyntax(std::make_shared<const SourceFile>(path, std::move(bytes).value()));
    std::vector<std::string> ids;
    for (const BlockSyntax& block : tree.blocks) {
        const SyntaxNode& header = tree.nodes[block.node];
        if (tree.text(header.name) == "material") ids.emplace_back(tree.text(header.value));
    }
    return ids;
}

void dropPatternsThatFit(const FileSystem& files, const std::string& folder,
                         const std::string& path, std::vector<Text>& patterns) {
    const std::string extension = extensionOf(path);
    if (isGlsl(path)) {
        std::erase_if(patterns,
                      [&](const Text& pattern) { return matchesMaterial(pattern.text, path, ""); });
    }
    if (extension != ".material" && extension != ".scene" && extension != ".terrain") return;
    const auto fitsFile = [&](const Text& pattern) {
        const std::string file = pattern.text.substr(0, pattern.text.rfind('#'));
        return file.empty() || matchesGlob(file, path);
    };
    if (std::ranges::none_of(patterns, fitsFile)) return;
    for (const std::string& id : materialIdsIn(files, joinPath(folder, path))) {
        std::erase_if(patterns,
                      [&](const Text& pattern) { return matchesMaterial(pattern.text, path, id); });
    }
}

}  // namespace

bool isMisnamedConfig(std::string_view path) {
    return std::ranges::count(kMisnamedConfigs, fileNameOf(path)) != 0;
}

Diagnostics findMisnamedConfigs(const FileSystem& files, const std::string& folder) {
    Diagnostics found;
    for (const std::string_view name : kMisnamedConfigs) {
        const std::string path = joinPath(folder, name);
        if (!files.revision(path)) continue;
        const std::string_view meant =
            name.starts_with("matc-preview") ? "matc-preview.yaml" : kConfigName;
        const bool hasMeant = files.revision(joinPath(folder, meant)).has_value();
        // Where letter case does not count, that is the file itself.
        if (hasMeant && equalIgnoringCase(name, meant)) continue;
        report(found, rules::kUnusedConfig, spanOfFile(path),
               fmt::format("{} is not read, so its settings do not apply", quote(name)),
               fmt::format("{} {}", hasMeant ? "move its settings into" : "rename it to",
                           quote(meant)));
    }
    return found;
}

Diagnostics findUnusedPatterns(const FileSystem& files, const std::string& folder,
                               std::vector<Text> patterns) {
    std::size_t searched = 0;
    for (std::deque<std::string> waiting{""}; !waiting.empty() && !patterns.empty();
         waiting.pop_front()) {
        for (const std::string& name : files.list(joinPath(folder, waiting.front()))) {
            if (++searched > kMaxNamesSearched) return {};
            if (name.starts_with('.') || name == "node_modules/") continue;
            if (name.ends_with('/')) {
                waiting.push_back(waiting.front() + name);
            } else {
                dropPatternsThatFit(files, folder, waiting.front() + name, patterns);
            }
        }
    }
    Diagnostics found;
    for (const Text& pattern : patterns) {
        report(found, rules::kUnusedConfig, pattern.span,
               quote(pattern.text) + " matches no material, so nothing is supplied through it",
               "write FILE, FILE#ID or \"#ID\", with FILE named from the folder of matc.yaml");
    }
    return found;
}

}  // namespace matc
