#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "base/reading.h"
#include "base/report.h"
#include "check/tool_support.h"
#include "engine/engine_checks.h"
#include "material/locate.h"
#include "material/material_file.h"

namespace matc {
namespace {

Diagnostics misreadingsOf(const Document& document, const Engine& engine) {
    Reporter reporter;
    checkLines(document.syntax(), engine, reporter);
    checkComments(document.syntax(), engine, reporter);
    checkParents(document, engine, reporter);
    return std::move(reporter).take();
}

void checkShaderDefinesKey(const Document& config, const Engine& engine, Diagnostics& out) {
    if (engine.readsShaderDefines) return;
    for (const BlockIndex block : config.children(kRootBlock)) {
        for (const NodeIndex pair : config.pairs(block)) {
            if (config.nameOf(pair) != "shaderDefines") continue;
            report(out, rules::kUnsupportedKey,
                   config.syntax().span(config.syntax().nodes[pair].name),
                   fmt::format("{} ignores 'shaderDefines'", engine.name()),
                   "put them in the 'defines' of each pass");
        }
    }
}

Dialect engineReading(const Assets& assets, const Document& document) {
    if (const auto target = assets.options().target) return *target;
    const std::vector<BlockIndex> materials = materialBlocks(document);
    if (materials.empty()) return Dialect::Native;
    return readMaterial(assets, document, materials.front()).material.dialect;
}

struct ConfigMisreadings {
    Diagnostics findings;
};

}  // namespace

void checkEngineSyntax(const Document& document, std::span<const BlockIndex> loaded,
                       const Engine& engine, Diagnostics& out) {
    Diagnostics found = misreadingsOf(document, engine);
    // With a syntax error, there is no telling what was meant.
    if (!hasErrors(document.syntax().diagnostics)) {
        markFatalMisreadings(document, loaded, engine, found);
    }
    append(out, found);
}

Diagnostics checkSceneOrConfig(const Document& document, const Engine& engine) {
    const bool isConfig = isGameConfig(document.syntax().file->name());
    const auto top = document.children(kRootBlock);
    const auto main = std::ranges::find_if(top, [&](BlockIndex block) {
        const std::string_view type = document.type(block);
        return type == "scene" || type == "terrain" || type == "animation";
    });
    // Other engines use these extensions too.
    if (!isConfig && main == top.end()) return {};

    Diagnostics found = document.syntax().diagnostics;
    for (Diagnostic& unparsed : found) unparsed.severity = Severity::Warning;
    append(found, misreadingsOf(document, engine));
    std::vector<BlockIndex> loaded;
    if (!isConfig && document.syntax().diagnostics.empty()) loaded.push_back(*main);
    markFatalMisreadings(document, loaded, engine, found);
    if (isConfig) checkShaderDefinesKey(document, engine, found);
    return found;
}

void checkAliasLines(const ExaminedMaterial& examined, const Engine& engine, Reporter& out) {
    if (!engine.info().readsGameConfig) return;
    const Assets& assets = examined.context.assets;
    const auto checkPath = [&](const std::optional<Text>& path) {
        if (!path || !path->text.starts_with('@')) return;
        const auto config = gameConfig(assets);
        const auto alias = config->aliases.find(std::string_view(path->text).substr(1));
        if (alias == config->aliases.end()) return;
        const Span& target = alias->second.span;
        const auto misread = derivedFromFile<ConfigMisreadings>(assets, target.file->name(), [&] {
            return ConfigMisreadings{misreadingsOf(*Document::parse(target.file), engine)};
        });
        for (const Diagnostic& finding : misread->findings) {
            if (finding.rule != rules::kTrailingComment.name ||
                finding.span.position().line != target.position().line) {
                continue;
            }
            out.add(finding);
            endsGame(examined, rules::kTrailingComment, finding.span, out);
        }
    };
    for (const PassContext& pass : examined.passes) {
        checkPath(pass.settings.vertexShader);
        checkPath(pass.settings.fragmentShader);
        for (const Sampler& sampler : pass.settings.samplers) checkPath(sampler.path);
    }
}

Diagnostics engineChanges(const Assets& assets, const Document& before,
                          const std::string& formatted) {
    const Engine* engine = engineOf(engineReading(assets, before));
    if (!engine) return {};
    Diagnostics changes = misreadingsOf(before, *engine);
    if (changes.empty()) return changes;

    std::map<std::string, int> cured;
    for (const Diagnostic& old : changes) ++cured[old.rule];
    const DocumentPtr after =
        Document::parse(std::make_shared<SourceFile>(before.syntax().file->name(), formatted));
    for (const Diagnostic& remaining : misreadingsOf(*after, *engine)) --cured[remaining.rule];
    std::erase_if(changes, [&](const Diagnostic& old) { return cured[old.rule] <= 0; });

    for (Diagnostic& change : changes) {
        change.message = "formatting changes what the engine reads. As written, " + change.message;
        change.help =
            "in the new layout it reads what the file says, so check the look in the game";
        change.fix.reset();
    }
    sortAndMerge(changes);
    return changes;
}

}  // namespace matc
