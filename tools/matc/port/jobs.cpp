#include "port/jobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/generated_file.h"
#include "base/paths.h"
#include "check/shader_checker.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

bool hasRule(const Diagnostics& found, std::string_view rule) {
    return std::ranges::count(found, rule, &Diagnostic::rule) != 0;
}

/// What leaves nothing to convert, or to compare a result with.
Diagnostics faultsOfOriginal(const Diagnostics& found) {
    Diagnostics faults;
    std::ranges::copy_if(found, std::back_inserter(faults), [](const Diagnostic& one) {
        return one.severity == Severity::Error &&
               (one.rule == rules::kShaderCompile.name || one.rule == rules::kShaderLink.name);
    });
    return faults;
}

void takeCalls(PortJob& job, Porter& porter) {
    const std::optional<CodeProgram>& call = job.program->call;
    if (!call) return;
    if (call->call.file) job.game.codeFile = call->call.file->name();
    const Assets& assets = job.project->assets;
    for (const GameUniform& uniform : job.ported->passes.front().gameUniforms) {
        const CodeUniform* best = nullptr;
        for (const CodeUniform& one : call->uniforms) {
            const bool hasValue = !one.numbers.empty() || !one.image.empty();
            if (one.name == uniform.formerName &&
                (best == nullptr || ((hasValue || !one.type.empty()) && best->type.empty())))
                best = &one;
        }
        if (best == nullptr) continue;
        CodeUniform& kept = job.game.calls[uniform.formerName] = *best;
        const auto image = kept.image.empty() ? std::nullopt : assets.find(kept.image);
        if (const auto copy =
                image ? porter.addImage(assets, *image) : Checked<std::string>(kept.image))
            kept.image = copy.value();
    }
}

Checked<Ported> portOf(const PortJob& job, Porter& porter) {
    const Project& project = *job.project;
    if (job.program) {
        std::set<std::string> setByCode;
        if (job.program->call) {
            for (const CodeUniform& uniform : job.program->call->uniforms)
                setByCode.insert(uniform.name);
        }
        return porter.addProgram(project.assets, *job.program, setByCode);
    }
    const auto file = readSource(project.assets, job.source);
    if (!file) return {std::nullopt, file.diagnostics()};
    return porter.addMaterials(project.assets, file.value(), [&](const std::string& id) {
        return project.config.suppliedTo(job.source, id).defines;
    });
}

ShaderProgram programOf(const PortedPass& pass, const Project& result) {
    const auto nameOf = [&](const PortedShader& shader, std::string_view standIn) {
        return shader.path.empty() ? addGeneratedFile(result.assets, standIn, shader.madeToFit)
                                   : shader.path;
    };
    ShaderRequest request{.shader = nameOf(pass.fragment, "fitted.frag"),
                          .partner = nameOf(pass.vertex, "fitted.vert"),
                          .hasOtherDefines = false};
    if (pass.fragment.path.empty()) {
        std::swap(request.shader, request.partner);
        request.stage = ShaderStage::Vertex;
    }
    return makeProgram(result.assets, request);
}

}  // namespace

void convert(PortJob& job, Porter& porter, Dialect engine) {
    const Dialect from = std::exchange(job.game.engine, engine);
    if (!job.errors.empty()) return;
    job.isForEngineAlready = from == engine && infoOf(engine).isEngine();
    if (job.isForEngineAlready) return;
    job.game.isNew = !infoOf(from).isEngine();
    job.game.hasSameCalls = !job.game.isNew && engineOf(from)->numbersSamplersFromZero;

    const Project& project = *job.project;
    if (!whyNotPortable(from, engine)) {
        const Checker checker(project.assets, project.checkOptions);
        job.ofOriginal =
            job.program ? checkProgram(checker, *job.program) : checker.check(job.source);
        job.errors = faultsOfOriginal(job.ofOriginal);
        if (!job.errors.empty()) return;
    }
    auto ported = portOf(job, porter);
    if (!ported) {
        job.errors = std::move(ported).diagnostics();
        return placeInCode(project.assets.files(), job.errors);
    }
    job.ported = std::move(ported).value();
    if (job.program) takeCalls(job, porter);
}

void checkResult(PortJob& job, const ProjectPtr& result, const Checker& checker) {
    if (job.program) {
        job.portedProgram = programOf(job.ported->passes.front(), *result);
    } else {
        // What is proved is what was saved.
        job.ported->materials.clear();
        Catalog saved = openMaterials({job.ported->path, result});
        for (MaterialEntry& entry : saved.materials)
            job.ported->materials.push_back(std::move(entry.material));
        if (job.ported->materials.size() != job.ported->originals.size())
            throw ToolError(
                fmt::format("'{}' is not as it was saved", displayPath(job.ported->path)));
    }
    const Diagnostics found = job.program ? CheckerAccess::check(checker, *job.portedProgram)
                                          : checker.check(job.ported->path);
    // These only warn, but say that the engine will not draw what matc does.
    const auto defeatsPort = [](const Diagnostic& one) {
        return one.endsGame || one.rule == rules::kEngineGlsl.name ||
               one.rule == rules::kWrongDialect.name || one.rule == rules::kParentLookup.name ||
               one.rule == rules::kTextureUnitClash.name || one.rule == rules::kDefinesIgnored.name;
    };
    for (Diagnostic one : found) {
        if (one.severity == Severity::Note) continue;
        if (defeatsPort(one)) one.severity = Severity::Error;
        if (one.severity == Severity::Error) {
            job.errors.push_back(std::move(one));
        } else if (!hasRule(job.ofOriginal, one.rule)) {
            job.warnings.push_back(std::move(one));
        }
    }
    const auto isInherited = [&](const Diagnostic& one) {
        return hasRule(job.ofOriginal, one.rule);
    };
    if (std::ranges::any_of(job.errors, isInherited))
        job.doubts.emplace_back(
            "the original has a fault of this kind too, which 'matc validate' shows");
}

}  // namespace matc::tool
