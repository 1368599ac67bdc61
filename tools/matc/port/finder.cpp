#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/paths.h"
#include "common/inputs.h"
#include "port/jobs.h"
#include "preview/shader_catalog.h"
#include "shader/stage.h"

namespace matc::tool {
namespace {

/// A shader that was named by itself is ported without the material that has it.
GameProgram withoutMaterial(GameProgram program) {
    const Assets& assets = program.project->assets;
    const Settings& pass = program.pass().settings;
    const auto recipe = glsl::recipeOf(assets, program.material, pass, {});
    if (!recipe) return program;
    const Dialect dialect = program.material.dialect;
    GameProgram loose{makeProgram(assets, {.shader = recipe->fragment.name,
                                           .partner = recipe->vertex.name,
                                           .defines = recipe->defines.text,
                                           .suppliedDefines = program.suppliedDefines,
                                           .hasOtherDefines = false}),
                      program.project};
    loose.material.dialect = dialect;
    return loose;
}

/// In a game that has moved on, a shader is taken for the new engine's whatever names it has.
void seeThroughTarget(GameProgram& program) {
    const Assets& assets = program.project->assets;
    const DialectInfo& older =
        *dialectThat([](const DialectInfo& row) { return !row.preamble.uniforms.empty(); });
    if (assets.options().dialect || infoOf(program.material.dialect).structure != older.structure)
        return;
    const Settings& pass = program.pass().settings;
    for (const std::string& shader : {pass.vertexShader->text, pass.fragmentShader->text}) {
        const glsl::Outline outline = glsl::readOutline(assets, shader, older.dialect);
        const auto isUsed = [&](const DeclaredUniform& uniform) {
            return outline.names.contains(uniform.name) && !outline.uniforms.contains(uniform.name);
        };
        if (std::ranges::any_of(older.preamble.uniforms, isUsed))
            program.material.dialect = older.dialect;
    }
}

/// `u_texture` alone is taken for cocos2d-x 4's, but games for 3 use that name too. Unless the
/// project says which, a port takes the older, for which it leaves nothing out.
void doubtSamplerName(GameProgram& program) {
    const Assets& assets = program.project->assets;
    if (assets.options().target || program.material.dialect != Dialect::Cocos4 ||
        program.pairing < Pairing::BuiltIn ||
        program.shader != program.pass().settings.fragmentShader->text ||
        !glsl::readOutline(assets, program.shader, Dialect::Cocos4).uniforms.contains("u_texture"))
        return;
    static_cast<ShaderProgram&>(program) =
        makeProgram(assets, {.shader = program.shader,
                             .suppliedDefines = program.suppliedDefines,
                             .dialectOfCode = Dialect::Cocos3});
}

class JobFinder {
public:
    JobFinder(const Projects& projects, OutputGuard& guard, std::string output)
        : projects_(projects), guard_(guard), output_(std::move(output)) {}

    void addArgument(const std::string& argument) {
        if (isFolder(argument)) return addFolder(absolutePath(argument));
        const Projects::Input input = openInput(projects_, argument);
        if (holdsShaders(input.url)) return addShader(openShader(projects_, input.url, &scanned_));
        const std::string_view path = splitUrl(input.project->assets, input.url).path;
        addMaterials(openMaterials({std::string(path), input.project}));
    }

    std::vector<PortJob> take() && { return std::move(jobs_); }

private:
    void addFolder(const std::string& folder) {
        // An earlier port may lie within it.
        const auto isOutput = [&](const std::string& path) {
            return output_ != folder && isInside(output_, folder) && isInside(path, output_);
        };
        for (const std::string& file : projects_.collectMaterials({folder}).files) {
            if (isOutput(file)) continue;
            const Catalog catalog = openMaterials({file, projects_.of(file)});
            if (!catalog.isForeign) addMaterials(catalog);
        }
        for (const Catalog& catalog : openShadersIn(projects_, folder, &scanned_)) {
            if (!isOutput(catalog.path)) addShader(catalog);
        }
    }

    PortJob* add(const std::string& key, const Catalog& catalog) {
        if (!seen_.insert(key).second) return nullptr;
        if (logged_.insert(catalog.project).second) logInferences(*catalog.project);
        guard_.addInput(catalog.project->assets, catalog.path);
        return &jobs_.emplace_back(PortJob{.source = catalog.path, .project = catalog.project});
    }

    void addMaterials(const Catalog& catalog) {
        PortJob* job = add(catalog.path, catalog);
        if (job == nullptr) return;
        if (hasErrors(catalog.diagnostics)) job->errors = catalog.diagnostics;
        if (!catalog.materials.empty())
            job->game.engine = catalog.materials.front().material.dialect;
    }

    void addShader(const Catalog& catalog) {
        if (catalog.programs.empty()) {
            if (PortJob* job = add(catalog.path, catalog)) job->errors = catalog.diagnostics;
        }
        for (GameProgram program : catalog.programs) {
            if (program.pairing == Pairing::Material) program = withoutMaterial(std::move(program));
            doubtSamplerName(program);
            seeThroughTarget(program);
            const Settings& pass = program.pass().settings;
            PortJob* job =
                add(fmt::format("{}\n{}\n{}", pass.vertexShader->text, pass.fragmentShader->text,
                                pass.defines.value_or(Text{}).text),
                    catalog);
            if (job == nullptr) continue;
            program.isLoaded = true;
            job->game.engine = program.material.dialect;
            job->program = std::move(program);
        }
    }

    const Projects& projects_;
    OutputGuard& guard_;
    std::string output_;
    ScannedGames scanned_;
    std::vector<PortJob> jobs_;
    std::set<std::string> seen_;
    std::set<ProjectPtr> logged_;
};

}  // namespace

std::vector<PortJob> findPortJobs(const PortOptions& options, const Projects& projects,
                                  OutputGuard& guard) {
    JobFinder finder(projects, guard, absolutePath(options.output));
    for (const std::string& argument : options.paths) finder.addArgument(argument);
    return std::move(finder).take();
}

}  // namespace matc::tool
