#include "preview/shader_catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/generated_file.h"
#include "base/paths.h"
#include "base/reading.h"
#include "check/shader_checker.h"
#include "material/dialects.h"
#include "material/values.h"
#include "preview/origin.h"

namespace matc::tool {
namespace {

/// A uniform that the scan could not follow to a program most likely belongs to one near it.
void addStrayUniforms(const GameCode& code, GameProgram& program) {
    if (!program.call) program.call.emplace();
    const SourcePtr& loader = program.call->call.file;
    for (const CodeUniform& uniform : code.strayUniforms) {
        if (!loader || loader->name() == uniform.span.file->name())
            program.call->uniforms.push_back(uniform);
    }
}

void addProgram(const GameShaders& game, GameProgram program, Catalog& catalog) {
    if (!catalog.project) catalog.project = program.project;
    if (catalog.project != program.project) return;
    if (program.pairing != Pairing::Material) addStrayUniforms(game.code(), program);
    catalog.materials.emplace_back().material = program.material;
    catalog.programs.push_back(std::move(program));
}

/// What the engine's build copies into every game, and the game's code does not load.
bool isEnginesShader(const GameProgram& program) {
    const DialectInfo& dialect = infoOf(program.material.dialect);
    return !program.call && dialect.copiesOwnFiles &&
           std::ranges::any_of(dialect.ownFiles,
                               [&](std::string_view own) { return program.shader.ends_with(own); });
}

const GameShaders& scannedOnce(ScannedGames& scanned, const Projects& projects,
                               const ShaderScope& scope) {
    return scanned.try_emplace(scope, projects, scope).first->second;
}

}  // namespace

Catalog openShader(const Projects& projects, const std::string& shader, ScannedGames* scanned) {
    ScannedGames own;
    const ShaderScope scope = scopeOf(projects, shader);
    const GameShaders& game = scannedOnce(scanned != nullptr ? *scanned : own, projects, scope);
    Catalog catalog;
    catalog.path = shader;
    if (auto programs = game.programsOf(shader)) {
        for (GameProgram& program : programs.value()) addProgram(game, std::move(program), catalog);
    } else {
        catalog.project = projects.of(shader);
        catalog.diagnostics = programs.diagnostics();
        for (Diagnostic& reason : catalog.diagnostics) reason.severity = Severity::Error;
    }
    return catalog;
}

std::vector<Catalog> openShadersIn(const Projects& projects, const std::string& folder,
                                   ScannedGames* scanned) {
    std::map<std::string, Catalog> byShader;
    for (const ShaderScope& scope :
         scopesIn(projects, projects.collectMaterials({folder}), folder)) {
        ScannedGames own;
        const GameShaders& game = scannedOnce(scanned != nullptr ? *scanned : own, projects, scope);
        for (GameProgram& program : game.programs()) {
            const std::string shader = originOf(program.material);
            if (isInside(shader, folder) && !isEnginesShader(program))
                addProgram(game, std::move(program), byShader[shader]);
        }
    }
    std::vector<Catalog> catalogs;
    catalogs.reserve(byShader.size());
    for (auto& [shader, catalog] : byShader)
        catalogs.emplace_back(std::move(catalog)).path = shader;
    return catalogs;
}

void shareGeneratedShaders(const Catalog& catalog, const Assets& assets) {
    for (const GameProgram& program : catalog.programs) {
        const Settings& pass = program.pass().settings;
        for (const std::string& name : {pass.vertexShader->text, pass.fragmentShader->text}) {
            if (!isStockPath(name)) continue;
            if (const auto source = readSharedSource(program.project->assets, name))
                (void)addGeneratedFile(assets, fileNameOf(name), source.value()->text());
        }
    }
}

void addGameValues(const GameProgram& program, Setup& setup) {
    setup.suppliedDefines = program.suppliedDefines;
    if (!program.call) return;
    for (const CodeUniform& uniform : program.call->uniforms) {
        const std::string key = keyOf(Uniform{.name = uniform.name, .index = uniform.index});
        if (!uniform.numbers.empty()) {
            setup.fromCode.emplace(key, toString(Value{.numbers = uniform.numbers}));
        } else if (!uniform.image.empty()) {
            if (const auto image = program.project->assets.find(uniform.image))
                setup.fromCode.emplace(key, *image);
        }
    }
}

Diagnostics checkProgram(const Checker& checker, const GameProgram& program) {
    Diagnostics found = CheckerAccess::check(checker, program);
    placeInCode(program.project->assets.files(), found);
    return found;
}

std::string describePartner(const GameProgram& program, const std::string& known) {
    const Settings& pass = program.pass().settings;
    std::string text(fileNameOf(pass.vertexShader->text));
    if (pass.fragmentShader->text != known)
        text += fmt::format(" + {}", fileNameOf(pass.fragmentShader->text));
    return pass.defines ? fmt::format("{} ({})", text, pass.defines->text) : text;
}

}  // namespace matc::tool
