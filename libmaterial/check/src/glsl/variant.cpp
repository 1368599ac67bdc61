#include "glsl/variant.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "glsl/compiler.h"
#include "glsl/compiler_errors.h"
#include "glsl/driver_limits.h"
#include "glsl/engine_code.h"
#include "glsl/foreign_names.h"
#include "glsl/phone_code.h"
#include "glsl/stage_match.h"
#include "shader/hazards.h"
#include "shader/interface.h"
#include "shader/stage.h"

namespace matc::shader {
namespace {

/// Its text is empty, and `errors` says why, if it is not fit for glslang.
StageSource prepareStage(const Assets& assets, const glsl::Recipe& recipe, ShaderStage kind,
                         GlslFlavor flavor, Diagnostics& errors) {
    glsl::PreprocessedStage stage = glsl::buildStage(assets, recipe, kind, flavor);
    if (!stage.error) stage.error = glsl::exceededLimit(stage);
    if (!stage.error) return glsl::print(std::move(stage), glsl::Layout::TokenPerLine);
    errors.push_back(*stage.error);
    return {};
}

std::string languageOf(const glsl::Version& version) {
    return fmt::format("GLSL {}{}.{:02}", version.isEs ? "ES " : "", version.number / 100,
                       version.number % 100);
}

/// Our own comparison comes first, since it knows both places and glslang neither.
void link(const StageSource& vertex, const StageSource& fragment, std::string_view log,
          Dialect dialect, Compiled& result) {
    const auto program =
        std::make_shared<const ProgramInterface>(describeProgram(vertex, fragment));
    const StageInterface& inVertex = program->vertex;
    const StageInterface& inFragment = program->fragment;
    Diagnostics found;
    if (inVertex.hasMain && inFragment.hasMain) {
        result.declarations = program;
        matchStages(inVertex, inFragment, found);
        matchLocations(inVertex, inFragment, *vertex.stage, *fragment.stage, found);
    }
    if (!hasErrors(found) && !log.empty()) found.push_back(linkError(vertex, fragment, log));
    if (!hasErrors(found) && !inVertex.writesPosition) {
        report(found, rules::kShaderLink, {vertex.stage->file},
               "the vertex shader never writes gl_Position");
    }
    matchAttributes(inVertex, dialect, found);
    checkDriverLimits(*vertex.stage, inVertex, found);
    checkDriverLimits(*fragment.stage, inFragment, found);
    for (const StageSource* source : {&vertex, &fragment}) {
        glsl::findEndlessLoops(*source->stage, found);
        if (!hasErrors(found)) glsl::findUnsetValues(*source->stage, found);
    }
    result.factorsOfColor = glsl::factorsOfColor(*fragment.stage);
    for (Diagnostic& diagnostic : found) {
        const bool isError = diagnostic.severity == Severity::Error;
        (isError ? result.errors : result.warnings).push_back(std::move(diagnostic));
    }
}

Compiled compile(const Assets& assets, const glsl::Recipe& recipe, GlslFlavor flavor,
                 StageCompiler& compiler) {
    Compiled result;
    const StageSource vertex =
        prepareStage(assets, recipe, ShaderStage::Vertex, flavor, result.errors);
    const StageSource fragment =
        prepareStage(assets, recipe, ShaderStage::Fragment, flavor, result.errors);
    if (fragment.stage) result.language = languageOf(fragment.stage->version);

    const SourceFile& defines = *recipe.defines.span.file;
    if (flavor == GlslFlavor::Core330) {
        const CompilerLogs logs = runGlslang(vertex.text, fragment.text);
        append(result.errors, compileErrors(vertex, logs.vertex, defines));
        append(result.errors, compileErrors(fragment, logs.fragment, defines));
        adviseOnForeignNames(result.errors, recipe.dialect);
        result.compiles = result.errors.empty();
        if (result.compiles) link(vertex, fragment, logs.link, recipe.dialect, result);
        return result;
    }

    const PhonePreamble* phone = glsl::phoneOf(recipe.dialect, flavor);
    const bool isEs2 = phone != nullptr && !phone->isMetal;
    for (const StageSource* source : {&vertex, &fragment}) {
        if (!source->stage) continue;
        const StageLog log = compiler.compile(source->stage->kind, source->text);
        append(result.errors, compileErrors(*source, log.errors, defines));
        if (!isEs2 || !log.errors.empty()) continue;
        for (const Diagnostic& limitation : compileErrors(*source, log.limitations, defines)) {
            result.warnings.push_back(
                recast(limitation, rules::kPhoneLoop,
                       "WebGL 1, ANGLE and a few old phones refuse the shader"));
        }
    }
    result.compiles = result.errors.empty();
    if (result.compiles && isEs2) checkForEs2(vertex, fragment, recipe.dialect, result);
    if (result.compiles && !phone && keepsUniformsInBlocks(recipe.dialect)) {
        checkTranslation(describeProgram(vertex, fragment), recipe.dialect, result.warnings);
    }
    for (const StageSource* source : {&vertex, &fragment}) {
        if (source->stage) checkEngineCode(*source->stage, recipe.dialect, flavor, result);
    }
    return result;
}

}  // namespace

Variant::Variant(Assets assets, glsl::Recipe recipe, Outlines outlines,
                 std::shared_ptr<StageCompiler> compiler)
    : assets_(std::move(assets)),
      recipe_(std::move(recipe)),
      outlines_(std::move(outlines)),
      compiler_(std::move(compiler)) {
    const auto file = std::make_shared<const SourceFile>("defines", recipe_.defines.text);
    recipe_.defines.span = spanOf(file, file->text());
}

const Compiled& Variant::compiledAs(GlslFlavor flavor) const {
    Slot& slot = slots_.at(static_cast<std::size_t>(flavor));
    std::call_once(slot.once,
                   [&] { slot.compiled = compile(assets_, recipe_, flavor, *compiler_); });
    return slot.compiled;
}

const std::vector<Declaration>& Variant::writtenUniforms() const {
    std::call_once(uniformsRead_, [&] {
        for (const ShaderStage kind : {ShaderStage::Vertex, ShaderStage::Fragment}) {
            const glsl::PreprocessedStage stage =
                glsl::buildStage(assets_, recipe_, kind, GlslFlavor::EngineDesktop);
            for (const auto& [name, uniform] :
                 outlines_.at(static_cast<std::size_t>(kind))->uniforms) {
                // After an error in a directive, no branch is known to be dead.
                if (!uniform.typeName.empty() && (stage.error || glsl::mentions(stage.code, name)))
                    writtenUniforms_.push_back(uniform);
            }
        }
    });
    return writtenUniforms_;
}

bool Variant::mentions(std::string_view name) const {
    return std::ranges::any_of(outlines_,
                               [&](const auto& outline) { return outline->names.contains(name); });
}

const Declaration* Variant::findPossibleUniform(std::string_view name) const {
    for (const auto& outline : outlines_) {
        const auto found = outline->uniforms.find(name);
        if (found != outline->uniforms.end()) return &found->second;
    }
    return nullptr;
}

}  // namespace matc::shader
