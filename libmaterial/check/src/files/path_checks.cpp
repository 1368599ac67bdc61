#include "files/path_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "check/tool_support.h"

namespace matc {
namespace {

/// Each suggestion lists folders, so only the first errors of a file get one.
constexpr std::size_t kMaxPathSuggestions = 200;

struct GameConfigNames {
    std::vector<std::string> names;
};

/// Whether a path that starts with `..` climbs above the root that it was found from. It goes by
/// the spelling: where a link leads is the user's own arrangement.
bool leavesRoot(const Assets& assets, const Text& path, const std::string& found) {
    const std::vector<std::string>& roots = assets.options().roots;
    const auto leadsThereFrom = [&](const std::string& folder) {
        return equalIgnoringCase(resolvePath(assets.files(), folder, path.text), found);
    };
    const std::string beside = path.span.file ? folderOf(path.span.file->name()) : roots.front();
    if (!leadsThereFrom(beside)) return std::ranges::any_of(roots, leadsThereFrom);
    const auto isUnderARoot = [&](const std::string& name) {
        return std::ranges::any_of(roots, [&](const auto& root) { return isInside(name, root); });
    };
    return isUnderARoot(beside) && !isUnderARoot(joinPath(beside, path.text));
}

std::vector<std::string> listGameConfigs(const Assets& assets) {
    for (const std::string& root : assets.options().roots) {
        if (auto names = gameConfigsIn(assets, root); !names.empty()) return names;
    }
    return {};
}

/// A folder that was never built is one mistake, at the first alias that leads into it.
void reportLostTarget(const Assets& assets, const GameConfig& config, const Text& target,
                      const Text& use, Reporter& out) {
    const std::string folder = folderOf(target.text);
    const bool folderExists = std::ranges::any_of(assets.options().roots, [&](const auto& root) {
        return !assets.files().list(resolvePath(assets.files(), root, folder)).empty();
    });
    const Text* first = &target;
    int sharing = 0;
    for (const auto& [alias, other] : config.aliases) {
        if (folderExists || folderOf(other.text) != folder) continue;
        ++sharing;
        if (other.span.begin < first->span.begin) first = &other;
    }
    if (sharing > 1) {
        out.add(rules::kAliasGap, first->span,
                fmt::format("there is no folder {}, so a build with this config cannot load the {} "
                            "aliases that lead into it",
                            quote(folder), sharing),
                "make its files, or remove this config if no build takes it");
        return;
    }
    Diagnostic& diagnostic =
        out.add(rules::kAliasGap, target.span,
                fmt::format("cannot find {}, so a build with this config cannot load {}",
                            quote(target.text), quote(use.text)));
    diagnostic.related.push_back({use.span, "the alias is used here"});
    suggestFile(assets, target, diagnostic);
}

/// A build for another platform swaps in its own `game.X.config`, which needs every alias too.
void checkAlias(const Assets& assets, const Text& path, const Engine* engine, Reporter& out) {
    const std::string_view alias = std::string_view(path.text).substr(1);
    const auto configs = derivedFromFile<GameConfigNames>(
        assets, ".", [&] { return GameConfigNames{listGameConfigs(assets)}; });
    std::vector<std::string_view> lacking;
    for (const std::string& name : configs->names) {
        const auto config = readGameConfig(assets, name);
        const auto target = config->aliases.find(alias);
        if (target == config->aliases.end()) {
            if (!config->aliases.empty()) lacking.push_back(fileNameOf(name));
        } else if (const auto found = assets.find(target->second.text)) {
            checkPathSpelling(assets, target->second, *found, engine, out);
        } else {
            reportLostTarget(assets, *config, target->second, path, out);
        }
    }
    if (lacking.empty()) return;
    out.add(rules::kAliasGap, path.span,
            fmt::format("the alias {} is not in {}, so a build with that config cannot load it",
                        quote(alias), listOf(lacking)),
            "add it to the 'aliases' block there");
}

}  // namespace

void checkPathSpelling(const Assets& assets, const Text& path, const std::string& found,
                       const Engine* engine, Reporter& out) {
    if (isStockPath(path.text)) {
        if (!engine) return;
        out.add(rules::kPathForm, path.span,
                fmt::format("'stock:' files are built into matc, so {} finds no such file",
                            engine->name()),
                "copy the file into the project");
        return;
    }
    if (engine && isAbsolutePath(normalizePath(path.text))) {
        out.add(rules::kPathForm, path.span,
                "this path is absolute, so it leads to the file only on this computer",
                "write it from the game's resource folder");
        return;
    }
    if (engine && path.text.find('\\') != std::string::npos) {
        std::string slashed = path.text;
        std::ranges::replace(slashed, '\\', '/');
        writeInstead(
            out.add(rules::kPathForm, path.span,
                    fmt::format("{} finds a path with '\\' only on Windows", engine->name())),
            path.span, slashed);
    }

    const std::string normal = normalizePath(path.text);
    if (normal.starts_with("../") && leavesRoot(assets, path, found)) {
        out.add(rules::kOutsideRoot, path.span,
                fmt::format("{} leads out of its root, so a packaged game will not have the file",
                            quote(path.text)),
                "move the file under the root, or name a root that holds both");
    }
    std::string_view below = normal;
    while (below.starts_with("../")) below.remove_prefix(3);
    if (isAbsolutePath(normal) || below.size() > found.size()) return;
    const std::string saved = found.substr(found.size() - below.size());
    if (saved == below || !equalIgnoringCase(saved, below)) return;
    Diagnostic& warning =
        out.add(rules::kPathCase, path.span,
                fmt::format("the letter case of {} differs from the file's, so it loads on "
                            "Windows and macOS, but not on Android, iOS or Linux",
                            quote(path.text)));
    // The fix would drop a `link/..`, and so name another file.
    const std::size_t climbs = normal.size() - below.size();
    if (path.text.find("..", climbs) != std::string::npos) return;
    writeInstead(warning, path.span, normal.substr(0, climbs) + saved);
}

Checked<std::string> checkPathInCode(const Assets& assets, Dialect engine, const Text& path,
                                     std::optional<ShaderStage> stage) {
    // Only a material's paths can start beside the file that writes them.
    const Text unplaced{path.text};
    const bool isCompiled =
        stage && infoOf(engine).namesCompiledShaders && extensionOf(path.text).empty();
    const auto shader =
        locateShader(assets, {.dialect = engine}, unplaced, stage.value_or(ShaderStage::Vertex));
    if (shader) {
        Reporter spelling;
        if (!isCompiled) checkPathSpelling(assets, path, shader->name, engineOf(engine), spelling);
        return {shader->name, std::move(spelling).take()};
    }
    Diagnostic missing = shader.diagnostics().front();
    missing.span = path.span;
    if (missing.rule != rules::kMissingFile.name) return missing;
    if (!stage) missing.message = "cannot find the material " + quote(path.text);
    if (isCompiled) suggestCompiledShader(assets, path, *stage, missing);
    if (!isCompiled) suggestFile(assets, path, missing);
    return missing;
}

void PathChecks::add(const ExaminedMaterial& examined, const Engine* engine, Reporter& out) {
    const Assets& assets = examined.context.assets;
    const auto isNew = [&](const std::optional<Text>& path) {
        return path && checked_.insert(path->span.begin).second;
    };
    const auto checkShader = [&](const std::optional<Text>& path, ShaderStage stage) {
        if (!isNew(path)) return;
        const bool isCompiled = infoOf(examined.material.dialect).namesCompiledShaders &&
                                extensionOf(path->text).empty();
        const auto shader = locateShader(assets, examined.material, *path, stage);
        if (shader && isCompiled) return;
        if (shader) return checkFound(examined, *path, shader->name, engine, out);
        Diagnostic missing = shader.diagnostics().front();
        if (!isCompiled) return reportMissing(examined, *path, std::move(missing), out);
        if (missing.rule == rules::kMissingFile.name)
            suggestCompiledShader(assets, *path, stage, missing);
        out.add(std::move(missing));
    };
    for (const Settings* level : examined.levels()) {
        checkShader(level->vertexShader, ShaderStage::Vertex);
        checkShader(level->fragmentShader, ShaderStage::Fragment);
        for (const Sampler& sampler : level->samplers) {
            if (!isNew(sampler.path)) continue;
            if (const auto image = locateImage(assets, examined.material, *sampler.path)) {
                checkFound(examined, *sampler.path, image.value(), engine, out);
            } else {
                reportMissing(examined, *sampler.path, image.diagnostics().front(), out);
            }
        }
    }
}

void PathChecks::checkFound(const ExaminedMaterial& examined, const Text& path,
                            const std::string& found, const Engine* engine, Reporter& out) {
    const Assets& assets = examined.context.assets;
    if (path.text.starts_with('@') && infoOf(examined.material.dialect).readsGameConfig) {
        if (aliases_.insert(path.text).second) checkAlias(assets, path, engine, out);
    } else if (!isStockPath(examined.tree.file->name())) {
        checkPathSpelling(assets, path, found, engine, out);
    }
}

void PathChecks::reportMissing(const ExaminedMaterial& examined, const Text& path,
                               Diagnostic missing, Reporter& out) {
    if (missing.rule == rules::kMissingFile.name && suggestions_++ < kMaxPathSuggestions) {
        if (!path.text.starts_with('@')) {
            suggestFile(examined.context.assets, path, missing);
        } else if (!infoOf(examined.material.dialect).readsGameConfig) {
            missing.help = fmt::format("only {} has '@' aliases: write the path itself",
                                       dialectThat(&DialectInfo::readsGameConfig)->engine);
        } else if (!missing.related.empty()) {
            const Span& target = missing.related.front().span;
            suggestFile(examined.context.assets, {std::string(target.text()), target}, missing);
        }
    }
    out.add(std::move(missing));
}

}  // namespace matc
