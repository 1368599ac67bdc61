#include <map>

#include "base/paths.h"
#include "check/tool_support.h"
#include "conclusion.h"
#include "engine/engine_checks.h"
#include "files/image_checks.h"
#include "files/links.h"
#include "files/path_checks.h"
#include "material/locate.h"
#include "shader/loose.h"
#include "shader/stage.h"

namespace matc {
namespace {

/// The rules of files and engines, over the materials of one file. The order of the calls matters:
/// a rule keeps quiet about a place that an earlier one has explained.
class FileCheck {
public:
    FileCheck(const MaterialFile& file, Reporter& out) : file_(file), out_(out) {
        for (const Diagnostic& diagnostic : file.diagnostics) out.add(diagnostic);
        for (const MaterialEntry& entry : file.materials) {
            for (const Diagnostic& diagnostic : entry.diagnostics) out.add(diagnostic);
            // After a syntax error, what seems to be absent is likely to be its result.
            if (entry.isBase || hasErrors(file.diagnostics)) continue;
            for (const Diagnostic& gap : entry.gaps) gaps_.try_emplace(gap.span.begin, gap);
        }
    }

    void add(const ExaminedMaterial& examined, const Engine* engine) {
        if (engine && engine->dialect != examined.material.dialect) {
            // That is one mistake of the file or the project, and makes the other limits moot.
            const auto first = foreign_.emplace(examined.material.dialect, examined.material.span);
            reportDialect(examined, *engine, first.first->second, out_);
            engine = nullptr;
        }
        checkOverrides(examined, gaps_, out_);
        if (engine) {
            checkPlacement(examined, *engine, out_);
            checkVariables(examined, *engine, out_);
            checkValues(examined, *engine, out_);
            checkStateCascade(examined, *engine, out_);
            checkAliasLines(examined, *engine, out_);
            samplerKeys_.add(examined, *engine, out_);
        }
        checkDefines(examined, engine, out_);
        idleState_.add(examined);
        paths_.add(examined, engine, out_);
        if (engine) blameStockPaths(examined, *engine, out_);
        images_.add(examined, engine, out_);
    }

    void finish() {
        for (auto& [offset, gap] : gaps_) out_.add(std::move(gap));
        samplerKeys_.report(file_.document->syntax(), out_);
        idleState_.report(out_);
        images_.report(out_);
    }

private:
    const MaterialFile& file_;
    Reporter& out_;
    std::map<Dialect, Span> foreign_;  // With the first material in each.
    Gaps gaps_;
    SamplerKeys samplerKeys_;
    IdleState idleState_;
    PathChecks paths_;
    ImageChecks images_;
};

}  // namespace

struct Checker::State {
    State(Assets givenAssets, CheckOptions givenOptions)
        : assets(std::move(givenAssets)), options(std::move(givenOptions)) {}

    /// The stock library is for this project's own renderer, whatever the project's engine is.
    [[nodiscard]] Dialect targetOf(std::string_view file, Dialect written) const {
        if (isStockPath(file)) return Dialect::Native;
        const Dialect target = assets.options().target.value_or(written);
        const Engine* engine = releaseOf(assets, options, target);
        return engine && engine->olderDialect == written ? written : target;
    }

    /// What is left to report of all that the rules found in a file.
    [[nodiscard]] Diagnostics conclude(const SyntaxTree& tree, Diagnostics found) const {
        dropEchoes(tree, found);
        checkIgnoreComments(tree, found);
        dropIgnored(tree, found);
        settleGameEnds(infoOf(assets.options().target.value_or(Dialect::Native)).isEngine(), found);
        sortAndMerge(found);
        excuseAbsentEngines(found);
        dropRepeatsOfAbsentEngines(found);
        return found;
    }

    /// The syntax rules for a scene or a game.config, unless the target has no such files.
    [[nodiscard]] Diagnostics checkAsItsEngine(const Document& document) const {
        const Dialect target = assets.options().target.value_or(levelDialect().dialect);
        if (!infoOf(target).readsGameConfig) return {};
        return checkSceneOrConfig(document, *releaseOf(assets, options, target));
    }

    /// Adds what the materials hold to `reporter`, and returns all that is not silenced.
    [[nodiscard]] Diagnostics checkMaterials(const MaterialFile& file, Reporter reporter,
                                             Diagnostics found) const {
        const SyntaxTree& tree = file.document->syntax();
        std::vector<Supplied> supplied(file.materials.size());
        std::vector<MaterialContext> materials;
        materials.reserve(supplied.size());
        FileCheck check(file, reporter);
        for (const MaterialEntry& entry : file.materials) {
            Supplied& ofEntry = supplied[materials.size()];
            if (options.supplied) ofEntry = options.supplied(tree.file->name(), entry.material.id);
            const Dialect target = targetOf(tree.file->name(), entry.material.dialect);
            const Engine* engine = releaseOf(assets, options, target);
            if (engine) {
                ofEntry.bindings.insert(ofEntry.bindings.end(), engine->addedBindings.begin(),
                                        engine->addedBindings.end());
            }
            materials.push_back({assets, options, file, entry, ofEntry, target});
            check.add(ExaminedMaterial(materials.back(), shaders), engine);
        }
        check.finish();
        append(found, std::move(reporter).take());
        shaders.check(materials, found);
        return conclude(tree, std::move(found));
    }

    [[nodiscard]] Diagnostics checkLevel(const DocumentPtr& document, Diagnostics found) const {
        const LevelFile level = readLevelFile(assets, *document);
        Reporter reporter;
        checkLinks(assets, level, reporter);
        append(found, level.diagnostics);
        append(found, checkAsItsEngine(*document));
        MaterialFile file{document, {}, {}};
        for (const BlockIndex block : level.inlineMaterials) {
            file.materials.push_back(readMaterial(assets, *document, block));
        }
        return checkMaterials(file, std::move(reporter), std::move(found));
    }

    /// The rules of shaders alone: there is no file for the others to speak of.
    [[nodiscard]] Diagnostics checkProgram(const ShaderProgram& program) const {
        const Material& material = program.material;
        const Span& written = material.span;
        const MaterialFile file{
            Document::parse(written.file ? written.file : spanOfFile({}).file), {}, {}};
        const MaterialEntry entry{material, kAbsent, false, program.dialectReason, {}, {}};
        Supplied supplied;
        if (options.supplied) {
            supplied =
                options.supplied(written.file ? written.file->name() : program.shader, material.id);
        }
        const MaterialContext context{assets, options,  file,
                                      entry,  supplied, targetOf(program.shader, material.dialect)};
        Diagnostics found =
            glsl::recipeOf(assets, material, program.pass().settings, {}).diagnostics();
        shaders.check({&context, 1}, found);
        weighGuesses(assets, program, found);
        return conclude(file.document->syntax(), std::move(found));
    }

    [[nodiscard]] Diagnostics checkShader(const std::string& name) const {
        std::vector<std::string> neighbours;
        for (const std::string& neighbour : assets.files().list(folderOf(name))) {
            if (isGlsl(neighbour)) neighbours.push_back(joinPath(folderOf(name), neighbour));
        }
        Includers includers = includersAmong(assets, neighbours);
        Diagnostics found;
        for (const std::string& shader : includers.try_emplace(name, 1, name).first->second) {
            const auto stage = stageOfShader(assets, shader);
            append(found, stage.diagnostics());
            if (!stage) continue;
            ShaderRequest request{.shader = shader, .stage = stage.value()};
            if (options.supplied) request.suppliedDefines = options.supplied(shader, "").defines;
            append(found, checkProgram(makeProgram(assets, request)));
        }
        sortAndMerge(found);
        return found;
    }

    Assets assets;
    CheckOptions options;
    ShaderChecker shaders;
};

Checker::Checker(Assets assets, CheckOptions options)
    : state_(std::make_shared<State>(std::move(assets), std::move(options))) {}

std::vector<Diagnostic> Checker::check(std::string_view path) const {
    if (isGlsl(path)) {
        const auto name = findFile(state_->assets, path);
        return name ? state_->checkShader(name.value()) : name.diagnostics();
    }
    auto document = loadDocument(state_->assets, path);
    if (!document) return std::move(document).diagnostics();
    if (isGameConfig(path)) {
        return state_->conclude(document.value()->syntax(),
                                state_->checkAsItsEngine(*document.value()));
    }
    if (isLevelFile(path)) return state_->checkLevel(document.value(), {});
    return CheckerAccess::check(*this, readMaterialFile(state_->assets, document.value()));
}

const ShaderChecker& CheckerAccess::shaders(const Checker& checker) {
    return checker.state_->shaders;
}

Diagnostics CheckerAccess::check(const Checker& checker, const ShaderProgram& program) {
    return checker.state_->checkProgram(program);
}

Diagnostics CheckerAccess::checkLevel(const Checker& checker, const DocumentPtr& level,
                                      Diagnostics ofBundles) {
    return checker.state_->checkLevel(level, std::move(ofBundles));
}

Diagnostics CheckerAccess::check(const Checker& checker, const MaterialFile& file) {
    const Checker::State& state = *checker.state_;
    if (isLevelFile(file.document->syntax().file->name()))
        return state.checkLevel(file.document, {});
    Reporter reporter;
    Diagnostics found;
    if (!file.materials.empty()) {
        const Engine* engine = releaseOf(state.assets, state.options,
                                         state.targetOf(file.document->syntax().file->name(),
                                                        file.materials.front().material.dialect));
        std::vector<BlockIndex> loaded;
        for (const MaterialEntry& entry : file.materials) {
            if (!entry.isBase) loaded.push_back(entry.block);
        }
        if (engine) checkEngineSyntax(*file.document, loaded, *engine, found);
        if (!hasErrors(file.diagnostics)) checkRepeatedIds(*file.document, engine, reporter);
    }
    return state.checkMaterials(file, std::move(reporter), std::move(found));
}

}  // namespace matc
