#include "preview/engine_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "base/text.h"
#include "check/shader_checker.h"
#include "material/as_engine.h"
#include "material/values.h"
#include "preview/origin.h"
#include "preview/passes.h"
#include "preview/shader_catalog.h"
#include "scenes/engine_programs.h"
#include "window/editing/lineage.h"

namespace matc::tool {
namespace {

/// How far from the origin a sprite is taken to stand, in pixels along x and y.
constexpr float kSpriteOffset = 48;

EngineReader readerOf(const Project& project) {
    const Dialect target = project.assets.options().target.value_or(Dialect::Native);
    return {releaseOf(project.assets, project.checkOptions, target), true};
}

CheckOptions forDesktop(CheckOptions options) {
    options.mobile = options.web = false;
    return options;
}

bool isOnSameLine(const Span& one, const Span& other) {
    return one.position().line == other.position().line;
}

Diagnostic unsetInGame(const Declaration& uniform, const Material& material) {
    Diagnostic warning = makeDiagnostic(
        rules::kUnsetUniform, uniform.span.file ? uniform.span : spanOfOrigin(material),
        fmt::format("nothing in the game is seen to set {}, so it {}", quote(uniform.name),
                    uniform.type.isSampler() ? "reads whatever its texture unit holds" : "is 0"),
        "if the game does set it, list it under 'uniforms' in matc.yaml");
    warning.severity = Severity::Warning;
    if (material.span.file) warning.related.push_back({material.span, "in this material"});
    return warning;
}

}  // namespace

const Engine* engineThatDraws(const Project& project, const Material& material) {
    return readerOf(project).engineFor(material);
}

void leaveSyntaxToEngine(Catalog& catalog) {
    if (catalog.materials.empty() ||
        engineThatDraws(*catalog.project, catalog.materials.front().material) == nullptr) {
        return;
    }
    for (Diagnostic& found : catalog.diagnostics) {
        if (found.rule == rules::kSyntax.name || found.rule == rules::kUnbalancedBrace.name ||
            found.rule == rules::kLookalikeCharacter.name) {
            found.severity = Severity::Warning;
        }
    }
}

EngineView::EngineView(const Project& project, GameScans& scans)
    : project_(project),
      scans_(scans),
      checker_(project.assets, forDesktop(project.checkOptions)) {}

Diagnostics EngineView::check(const MaterialEntry& entry, const GameProgram* program) {
    if (program != nullptr) return checkProgram(checker_, *program);
    const SourcePtr& source = entry.material.span.file;
    if (!checkedFile_ || checkedFile_->document->syntax().file != source) {
        checkedFile_ = readMaterialFile(project_.assets, Document::parse(source));
        ofCheckedFile_ = CheckerAccess::check(checker_, *checkedFile_);
    }
    Diagnostics found = ofCheckedFile_;
    if (entry.block != kAbsent) dropThoseOfOthers(found, *checkedFile_->document, entry.block);
    return found;
}

Diagnostics EngineView::read(const MaterialEntry& entry, const GameProgram* program,
                             std::size_t technique) {
    meant_ = entry.material;
    standIns_.clear();
    EngineReader reader = readerOf(project_);
    engine_ = reader.engineFor(meant_);
    isGuess_ = program != nullptr && (program->isGuess() || program->guessesDefines);

    Diagnostics found = check(entry, program);
    isKnownOnSprite_ =
        std::ranges::count(found, rules::kSpriteMovedTwice.name, &Diagnostic::rule) > 0;
    std::erase_if(found, [](const Diagnostic& one) {
        return one.severity == Severity::Note || one.rule == rules::kUnsetUniform.name;
    });
    for (Diagnostic& one : found) {
        if (one.endsGame || cannotSurvive(*engine_, one)) {
            sayThatGameEnds(one);
        } else {
            one.severity = Severity::Warning;
        }
    }
    // The checker names the cause, where the reader only meets its effect.
    if (hasErrors(found)) return found;
    Checked<Material> read = reader.read(meant_, Fetch::ByUrl);
    append(found, read.diagnostics());
    if (hasErrors(found)) return found;

    read_ = std::move(read).value();
    game_ = scans_.ofMaterial(project_, meant_);
    technique_ = 0;
    if (meant_.span.file && technique < meant_.techniques.size())
        append(found, findTechnique(meant_.techniques[technique], program == nullptr));
    return found;
}

Diagnostics EngineView::findTechnique(const Technique& meant, bool withOtherPasses) {
    const auto twin = std::ranges::find_if(
        read_.techniques, [&](const Technique& one) { return isOnSameLine(one.span, meant.span); });
    if (twin == read_.techniques.end()) {
        return {makeDiagnostic(rules::kMissingId, meant.span,
                               fmt::format("{} does not find this technique", engine_->name()))};
    }
    technique_ = twin - read_.techniques.begin();
    if (!withOtherPasses) {
        std::erase_if(twin->passes, [&](const Pass& pass) {
            return !isOnSameLine(pass.span, meant.passes.front().span);
        });
    }
    return {};
}

bool EngineView::keepMesh(MaterialPreview& preview) {
    if (!setup_.choices.mesh.empty()) return true;
    if (hasErrors(preview.show(meant_, setup_))) return false;
    if (!preview.isOnOwnObject()) {
        setup_.choices.mesh = preview.mesh();
        return false;
    }
    std::erase_if(setup_.objects, [&](const auto& own) { return own.mesh != preview.mesh(); });
    return !setup_.objects.empty() && !setup_.objects.front().isGuess;
}

Diagnostics EngineView::show(Renderer& renderer, MaterialPreview& preview, Setup setup) {
    setup_ = std::move(setup);
    const bool isMeshKnown = keepMesh(preview);
    const std::string& mesh = setup_.choices.mesh.empty() && !setup_.objects.empty()
                                  ? setup_.objects.front().mesh
                                  : setup_.choices.mesh;
    // A label's shader looks like a sprite's, and rightly takes the node's matrix.
    const WornBy flat = isMeshKnown || isKnownOnSprite_ ? WornBy::Sprite : WornBy::FlatNode;
    const WornBy wornBy = mesh == kSpriteMesh ? flat : WornBy::Mesh;

    setup_.asEngine = true;
    setup_.technique = technique_;
    std::vector<StandIn> ofFrame;
    auto chosen = choosePasses(read_, setup_, ofFrame);
    if (!chosen) return std::move(chosen).diagnostics();
    MaterialUse use{read_, {.defines = chosen->defines}};
    for (std::size_t at = 0; at < chosen->indices.size(); ++at) {
        use.material.techniques[technique_].passes[chosen->indices[at]].settings.defines =
            chosen->passes()[at].settings.defines;
    }

    Diagnostics found;
    EnginePrograms programs(renderer, project_.assets, *engine_, [this](std::string_view name) {
        return game_.sets(name) || setup_.overrides.contains(name);
    });
    const std::size_t known = programs.add(std::move(use), technique_, wornBy, found);
    for (Diagnostic& ofImage : found) {
        ofImage.severity = Severity::Warning;
        if (ofImage.endsGame) sayThatGameEnds(ofImage);
    }
    if (hasErrors(found)) return found;
    for (const Declaration& unset : programs.unsetIn(known)) {
        found.push_back(unsetInGame(unset, meant_));
        std::erase_if(setup_.choices.standIns, [&](const auto& chosenValue) {
            return splitElementName(chosenValue.first).name == unset.name;
        });
    }
    const glm::mat4 place = glm::translate(glm::mat4(1), {kSpriteOffset, kSpriteOffset, 0});
    shown_ = programs.draw(known, place).material;
    if (programs.movesAgain(known)) {
        standIns_.push_back({"the sprite's place", fmt::format("({0}, {0}), by which its shader "
                                                               "moves it a second time",
                                                               kSpriteOffset)});
    }
    setup_.technique = 0;
    setup_.fromCode.insert(game_.literals.begin(), game_.literals.end());

    for (Diagnostic& one : preview.show(shown_, setup_)) {
        // A file that is missing by now is the mesh or the picture that it is shown with.
        if (!isGuess_ && one.rule != rules::kMissingFile.name && cannotSurvive(*engine_, one))
            sayThatGameEnds(one);
        found.push_back(std::move(one));
    }
    return found;
}

}  // namespace matc::tool
