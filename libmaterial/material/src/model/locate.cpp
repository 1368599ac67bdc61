#include "material/locate.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "material/dialects.h"
#include "material/document.h"

namespace matc {
namespace {

constexpr std::string_view kEngineInclude = "base.glsl";

/// Bounds the search for shader sources, which link loops would make endless.
constexpr std::size_t kMaxSearchedFolders = 5000;
constexpr int kMaxSearchDepth = 8;

struct ShaderFolders {
    std::vector<std::string> names;
};

std::span<const std::string_view> extensionsOf(ShaderStage stage) {
    return std::span(kGlslExtensions).subspan(stage == ShaderStage::Vertex ? 0 : 2, 2);
}

std::string_view compiledSuffixOf(ShaderStage stage) {
    return stage == ShaderStage::Vertex ? "_vs" : "_fs";
}

ShaderFolders searchShaderFolders(const Assets& assets) {
    std::deque<std::pair<std::string, int>> waiting;
    for (const std::string& root : assets.options().roots) {
        waiting.emplace_back(joinPath(root, "../Source/shaders"), 0);
        waiting.emplace_back(root, 0);
    }
    ShaderFolders found;
    for (std::size_t n = 0; n < kMaxSearchedFolders && !waiting.empty(); ++n, waiting.pop_front()) {
        const auto& [folder, depth] = waiting.front();
        const std::vector<std::string> names = assets.files().list(folder);
        if ((std::ranges::any_of(names, isGlsl) || std::ranges::any_of(names, isHlsl)) &&
            std::ranges::find(found.names, folder) == found.names.end()) {
            found.names.push_back(folder);
        }
        for (const std::string& name : names) {
            if (name.ends_with('/') && !name.starts_with('.') && depth < kMaxSearchDepth) {
                waiting.emplace_back(joinPath(folder, name), depth + 1);
            }
        }
    }
    return found;
}

Diagnostic missingAt(const Text& path, std::string_view what, std::string_view written) {
    return makeDiagnostic(rules::kMissingFile,
                          path.span.file ? path.span : spanOfFile(std::string(written)),
                          fmt::format("cannot find the {} {}", what, quote(written)));
}

/// `custom/x_vs` is the game's x.vert, and `x_vs` the engine's.
Checked<ShaderLocation> locateCompiledShader(const Assets& assets, const DialectInfo& dialect,
                                             const Text& path, ShaderStage stage) {
    Diagnostic missing = missingAt(path, "source of the shader", path.text);
    const std::string normal = normalizePath(path.text);
    const bool isCustom = folderOf(normal) == "custom";
    std::string_view stem = fileNameOf(normal);
    const bool secondVariant = stem.ends_with("s_1");
    if (secondVariant) stem.remove_suffix(2);
    const std::string_view suffix = compiledSuffixOf(stage);
    if (!stem.ends_with(suffix) || (!isCustom && folderOf(normal) != ".")) {
        missing.help =
            fmt::format("{1} calls it 'custom/NAME{0}', or 'NAME{0}' if it is the engine's own",
                        suffix, dialect.engine);
        return missing;
    }
    stem.remove_suffix(suffix.size());

    const auto extensions = extensionsOf(stage);
    std::optional<std::string> ofOtherOwner;
    bool knowsEngine = false;
    for (const std::string& folder : shaderFolders(assets)) {
        const bool isEngines = isEngineShaderFolder(assets, folder);
        knowsEngine |= isEngines;
        for (const std::string_view extension : extensions) {
            std::string name = joinPath(folder, std::string(stem).append(extension));
            if (!assets.files().revision(name)) continue;
            if (isEngines != isCustom) return ShaderLocation{std::move(name), secondVariant};
            ofOtherOwner = std::move(name);
        }
    }
    // A game may keep a copy of base.glsl among its own shaders.
    if (ofOtherOwner && isCustom) return ShaderLocation{std::move(*ofOtherOwner), secondVariant};
    for (const std::string& folder : shaderFolders(assets)) {
        std::string name = joinPath(folder, fmt::format("{}{}.hlsl", stem, suffix));
        if (assets.files().revision(name)) return ShaderLocation{std::move(name), secondVariant};
    }
    if (!isCustom) {
        auto absent =
            absentEngine(assets, dialect, std::string(stem).append(extensions[0]), missing.span);
        if (absent) return std::move(*absent);
    }
    if (ofOtherOwner) {
        missing.help = fmt::format("it is the game's own, so write {}", quote("custom/" + normal));
    } else if (isCustom || knowsEngine) {
        missing.help = fmt::format("no root or Source/shaders folder has {}",
                                   quote(std::string(stem).append(extensions[0])));
    } else {
        missing.help = fmt::format(
            "Axmol 2 has no such shader; if it is the game's own, write {}, and otherwise name "
            "your checkout of Axmol as a root",
            quote("custom/" + normal));
    }
    return missing;
}

/// `game.config` decides; the others, such as `game.dxt.config`, replace it on some platforms.
Checked<Text> resolveAlias(const Assets& assets, const Text& path) {
    const std::string_view alias = std::string_view(path.text).substr(1);
    std::vector<std::shared_ptr<const GameConfig>> configs{gameConfig(assets)};
    if (!configs.front()->aliases.contains(alias)) {
        for (const std::string& root : assets.options().roots) {
            for (const std::string& name : gameConfigsIn(assets, root)) {
                configs.push_back(readGameConfig(assets, name));
            }
        }
    }
    std::vector<std::string> known;
    for (const auto& config : configs) {
        const auto found = config->aliases.find(alias);
        if (found != config->aliases.end()) return found->second;
        for (const auto& entry : config->aliases) known.push_back("@" + entry.first);
    }
    if (hasErrors(configs.front()->errors)) return {std::nullopt, configs.front()->errors};
    Diagnostic error = makeDiagnostic(rules::kUnknownAlias, path.span,
                                      fmt::format("there is no alias {}", quote(alias)),
                                      "add it to the 'aliases' block of game.config");
    suggestNearest(error, path.span, std::vector<std::string_view>(known.begin(), known.end()));
    return error;
}

GameConfig parseGameConfig(const Assets& assets, const std::string& name) {
    GameConfig config;
    const auto source = readSource(assets, name);
    config.errors = source.diagnostics();
    if (!source) return config;
    for (const Properties& block : Document::parse(source.value())->handle(kRootBlock).children()) {
        for (const Property& pair : block.properties()) {
            const Text text{std::string(pair.value), pair.valueSpan};
            if (block.type() == "aliases") config.aliases[std::string(pair.name)] = text;
            if (block.type() == "graphics" && pair.name == "shaderDefines") {
                config.shaderDefines = text;
            }
        }
    }
    return config;
}

bool isEngineAtHand(const Assets& assets, const DialectInfo& engine) {
    const auto folders = engine.copiesOwnFiles ? assets.options().roots : shaderFolders(assets);
    return std::ranges::any_of(folders, [&](const std::string& folder) {
        // A game may keep copies of the engine's includes, so those show nothing.
        return engine.copiesOwnFiles
                   ? assets.files().revision(joinPath(folder, engine.checkoutMark)).has_value()
                   : folder.ends_with(engine.checkoutMark);
    });
}

}  // namespace

Checked<std::string> locateByPath(const Assets& assets, const DialectInfo& dialect,
                                  const Text& path, std::string_view what, bool alsoBeside) {
    const auto missingOf = [&](std::string_view written) {
        Diagnostic missing = missingAt(path, what, written);
        if (dialect.namesCompiledShaders) return missing;
        return absentEngine(assets, dialect, written, missing.span).value_or(missing);
    };
    if (dialect.readsGameConfig && path.text.starts_with('@')) {
        auto target = resolveAlias(assets, path);
        if (!target) return {std::nullopt, std::move(target).diagnostics()};
        if (auto name = assets.find(target->text)) return std::move(*name);
        Diagnostic missing = missingOf(target->text);
        missing.related.push_back({target->span, "the alias is defined here"});
        return missing;
    }
    const std::string_view writtenIn = path.span.file ? path.span.file->name() : std::string_view();
    auto name = assets.find(isStockPath(writtenIn) ? joinPath(kStockPrefix, path.text) : path.text);
    if (!name && alsoBeside && !writtenIn.empty() && !isAbsolutePath(path.text)) {
        name = findInAnyCase(assets.files(), folderOf(writtenIn), path.text);
    }
    if (name) return std::move(*name);
    return missingOf(path.text);
}

std::optional<Diagnostic> absentEngine(const Assets& assets, const DialectInfo& engine,
                                       std::string_view file, const Span& place) {
    const std::string name = normalizePath(file);
    if (assets.options().target.value_or(engine.dialect) != engine.dialect ||
        std::ranges::count(engine.ownFiles, name) == 0 || isEngineAtHand(assets, engine)) {
        return std::nullopt;
    }
    const std::string_view title = engine.engine;
    Diagnostic error = makeDiagnostic(
        rules::kEngineNotFound, place,
        fmt::format("the engine was not found, and {} is one of {}'s own files", quote(name),
                    title),
        fmt::format("name your checkout of {} with --root DIR, or add it to 'roots' in matc.yaml",
                    title));
    error.severity = Severity::Error;
    return error;
}

std::optional<ShaderStage> stageOfFile(std::string_view path) {
    const std::string extension = extensionOf(path);
    for (const ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
        if (std::ranges::count(extensionsOf(stage), extension) != 0) return stage;
    }
    return std::nullopt;
}

bool isGlsl(std::string_view path) {
    return std::ranges::count(kGlslExtensions, extensionOf(path)) != 0;
}

bool isHlsl(const std::string& name) { return extensionOf(name) == ".hlsl"; }

bool isEngineShaderFolder(const Assets& assets, const std::string& folder) {
    return assets.files().revision(joinPath(folder, kEngineInclude)).has_value();
}

Checked<ShaderLocation> locateShader(const Assets& assets, const Material& material,
                                     const Text& path, ShaderStage stage) {
    const DialectInfo& dialect = infoOf(material.dialect);
    if (dialect.namesCompiledShaders && extensionOf(path.text).empty()) {
        return locateCompiledShader(assets, dialect, path, stage);
    }
    auto name = locateByPath(assets, dialect, path, "shader", dialect.shadersBesideMaterial);
    if (!name) return {std::nullopt, std::move(name).diagnostics()};
    return ShaderLocation{std::move(name).value()};
}

Checked<std::string> locateImage(const Assets& assets, const Material& material, const Text& path) {
    const DialectInfo& dialect = infoOf(material.dialect);
    return locateByPath(assets, dialect, path, "image", dialect.imagesBesideMaterial);
}

std::vector<std::string> shaderFolders(const Assets& assets) {
    return derivedFromFile<ShaderFolders>(assets, ".", [&] { return searchShaderFolders(assets); })
        ->names;
}

std::vector<std::string> compiledShaders(const Assets& assets, ShaderStage stage) {
    std::vector<std::string> found;
    for (const std::string& folder : shaderFolders(assets)) {
        const std::string_view owner = isEngineShaderFolder(assets, folder) ? "" : "custom/";
        for (const std::string& file : assets.files().list(folder)) {
            if (stageOfFile(file) != stage) continue;
            const std::string stem(withoutExtension(file));
            found.push_back(fmt::format("{}{}{}", owner, stem, compiledSuffixOf(stage)));
        }
    }
    return found;
}

bool isGameConfig(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return name.starts_with("game.") && name.ends_with(".config");
}

std::vector<std::string> gameConfigsIn(const Assets& assets, const std::string& root) {
    std::vector<std::string> names;
    for (const std::string& name : assets.files().list(root)) {
        if (name.starts_with("game") && name.ends_with(".config")) {
            names.push_back(joinPath(root, name));
        }
    }
    return names;
}

std::shared_ptr<const GameConfig> readGameConfig(const Assets& assets, const std::string& name) {
    return derivedFromFile<GameConfig>(assets, name, [&] { return parseGameConfig(assets, name); });
}

std::shared_ptr<const GameConfig> gameConfig(const Assets& assets) {
    for (const std::string& root : assets.options().roots) {
        const std::string name = joinPath(root, "game.config");
        if (assets.files().revision(name)) return readGameConfig(assets, name);
    }
    return std::make_shared<const GameConfig>();
}

}  // namespace matc
