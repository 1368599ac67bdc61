// What is shown. The user's changes are in workbench_edits.cpp.
#include "window/workbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/paths.h"
#include "base/report.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "image/image.h"
#include "preview/shader_catalog.h"
#include "scenes/level.h"
#include "window/editing/lineage.h"

namespace matc::tool {
namespace {

std::string fileOfUrl(const Assets& assets, const std::string& url) {
    const std::string_view path = splitUrl(assets, url).path;
    return assets.find(path).value_or(std::string(path));
}

/// The first that is complete, since a file often starts with a base that is not.
std::size_t firstToShow(const std::vector<MaterialEntry>& materials) {
    const auto found = std::ranges::find_if(
        materials, [](const MaterialEntry& entry) { return !hasErrors(entry.gaps); });
    return found == materials.end() ? 0 : found - materials.begin();
}

/// By its id, or failing that by its number from 1.
std::optional<BlockName> techniqueCalled(const Material& material, const std::string& name) {
    if (material.findTechnique(name)) return BlockName{name};
    for (std::size_t at = 0; at < material.techniques.size(); ++at) {
        if (name == std::to_string(at + 1)) return nameAt(material.techniques, at, &Technique::id);
    }
    return std::nullopt;
}

}  // namespace

Workbench::Workbench(const std::string& url, const Project& project, PreviewOptions options,
                     const RendererOptions& gl, Watchdog& watchdog)
    : Exhibit(fileOfUrl(project.assets, url), project, gl, watchdog),
      options_(std::move(options)),
      wantedId_(splitUrl(project.assets, url).fragment),
      shader_(holdsShaders(url) ? std::optional(Catalog{}) : std::nullopt),
      draft_(assets(), shader_ ? "" : path()),
      settings_(this->project()),
      editedFiles_(std::make_shared<MemoryFiles>(watchedFiles())),
      checker_(shader_ ? assets() : assetsOver(assets(), editedFiles_), project.checkOptions),
      preview_(std::make_unique<MaterialPreview>(renderer(), assets())) {
    reload({});
}

void Workbench::takeOver(const Workbench& earlier) {
    options_ = earlier.options_;
    wantedId_ = earlier.wantedId_;
    materialName_ = earlier.materialName_;
    techniqueName_ = earlier.techniqueName_;
    history_ = earlier.history_;
    draft_ = earlier.draft_;
    draft_.useAssets(assets());
    startAfresh();
}

void Workbench::reload(const std::vector<std::string>& changed) {
    draft_.reload();
    if (asEngine_) engine_.emplace(project(), scans_);
    if (shader_) reloadShader();
    const auto isImage = [this](const std::string& name) {
        return isImagePath(name) || showsImage(name);
    };
    if (std::ranges::any_of(changed, isImage)) reloadImages();
    if (std::ranges::any_of(changed, isLevelPath)) finder_.reset();
    settings_ = PreviewSettings(project());
    hints_.reset();
    showAgain();
}

/// The whole game is read to find the partners, but only the files that they come from are watched.
void Workbench::reloadShader() {
    (void)assets().files().revision(path());
    shader_ = openShader(Projects(options_.project), path());
    shareGeneratedShaders(*shader_, assets());
    for (const GameProgram& one : shader_->programs) {
        if (const SourcePtr& loader = one.pass().span.file)
            (void)assets().files().revision(loader->name());
    }
}

const GameProgram* Workbench::program() const {
    return shader_ && materialIndex_ < shader_->programs.size() ? &shader_->programs[materialIndex_]
                                                                : nullptr;
}

/// The renderer keeps a texture whose file has been spoilt, and says so only once.
void Workbench::reloadImages() {
    watched([this] { renderer().reloadChanged(); });
    std::set<std::string> suspects;
    append(imageErrors_, renderer().takeDiagnostics());
    for (const Diagnostic& found : std::exchange(imageErrors_, {})) {
        if (found.span.file && showsImage(found.span.file->name()))
            suspects.insert(found.span.file->name());
    }
    for (const std::string& name : suspects) {
        const Checked<std::string> bytes = assets().files().read(name, kMaxImageFileBytes);
        append(imageErrors_,
               bytes ? decodeImage(bytes.value(), name).diagnostics() : bytes.diagnostics());
    }
}

bool Workbench::showsImage(const std::string& name) const {
    return setup_.choices.image == name ||
           std::ranges::any_of(controls_, [&](const PassControls& pass) {
               return std::ranges::count(pass.textures, name, &Control::image) > 0 ||
                      std::ranges::count(pass.standIns, name, &Control::image) > 0;
           });
}

Statistics Workbench::draw(const RenderTarget& target, const View& view) {
    return preview_->draw(target, view);
}

Diagnostics Workbench::showOn(PhoneTwin& phone) {
    if (!hasPicture_) phone.showNothing();
    if (!entry_ || hasErrors(previewDiagnostics_)) return {};
    return watched([&] {
        return isAsEngine() ? phone.show(engine_->material(), engine_->setup())
                            : phone.show(entry_->material, setup_);
    });
}

Suspect Workbench::suspect() const {
    return entry_ ? suspectOf(entry_->material) : Suspect{spanOfFile(path()), "the material"};
}

Diagnostics Workbench::show(const Setup& setup) {
    if (!isAsEngine()) return watched([&] { return preview_->show(entry_->material, setup); });
    Diagnostics found = engine_->read(*entry_, program(), setup.technique);
    if (!hasErrors(found))
        append(found, watched([&] { return engine_->show(renderer(), *preview_, setup); }));
    // The game has no last good picture.
    if (hasErrors(found)) {
        preview_ = std::make_unique<MaterialPreview>(renderer(), assets());
        hasPicture_ = false;
    }
    return found;
}

bool Workbench::isAsEngine() const {
    return engine_ && engineThatDraws(project(), entry_->material) != nullptr;
}

void Workbench::findStandIns() {
    const Material& material = entry_->material;
    standIns_ = preview_->standIns();
    if (isAsEngine()) {
        standIns_.insert(standIns_.end(), engine_->standIns().begin(), engine_->standIns().end());
    } else if (leansOnGame(material, preview_->inputs())) {
        markUnsupplied(
            findUnsupplied(material, preview_->inputs(), scans_.ofMaterial(project(), material)),
            standIns_);
    }
}

void Workbench::findWanted() {
    const Level level = levelAtPath(*draft_.edited(), wantedId_);
    if (level.empty()) return;
    wantedId_.clear();
    materialName_ = level.front();
    if (level.size() > 1 && !options_.technique) techniqueName_ = level[1];
}

/// By name, so that it survives the coming and going of other materials and techniques.
void Workbench::findSelection() {
    if (!wantedId_.empty()) findWanted();
    const auto index = materialName_ ? draft_.findMaterial(*materialName_) : std::nullopt;
    materialIndex_ = index.value_or(firstToShow(draft_.materials()));
    materialName_ = draft_.materialNames()[materialIndex_];
    entry_ = readMaterial(assets(), *draft_.edited(),
                          blocksOf(*draft_.edited(), {*materialName_}).at(0));
}

/// A shader's programs share one name, and so their stand-ins.
void Workbench::findProgram() {
    materialName_ = BlockName{};
    materialIndex_ = std::min(materialIndex_, shader_->materials.size() - 1);
    entry_ = shader_->materials[materialIndex_];
}

void Workbench::findSetup() {
    const Material& material = entry_->material;
    if (!techniqueName_ && options_.technique)
        techniqueName_ = techniqueCalled(material, *options_.technique);
    const auto technique = techniqueName_
                               ? indexOf(material.techniques, *techniqueName_, &Technique::id)
                               : std::nullopt;
    // What was chosen here holds even if it could not be written, until the settings say otherwise.
    if (std::pair now(*materialName_, settings_.choicesFor(material)); now != remembered_) {
        choices_ = now.second;
        remembered_ = std::move(now);
    }
    Setup next = setupFor(options_, project(), material, program(), choices_);
    if (next.choices.mesh.empty()) {
        if (!finder_) finder_.emplace(Projects(options_.project));
        next.objects = finder_->find(material, program());
    }
    next.technique = technique.value_or(0);
    next.hiddenPasses = std::move(setup_.hiddenPasses);
    setup_ = std::move(next);
}

void Workbench::showAgain() {
    previewDiagnostics_ = shader_ ? shader_->diagnostics : Diagnostics();
    if (shader_ ? !shader_->materials.empty() : draft_.edited() != nullptr) {
        shader_ ? findProgram() : findSelection();
        findSetup();
        previewDiagnostics_ = entry_->diagnostics;
        append(previewDiagnostics_, entry_->gaps);
        if (isAsEngine()) previewDiagnostics_.clear();
        if (!hasErrors(previewDiagnostics_)) append(previewDiagnostics_, show(setup_));
        findStandIns();
        hasPicture_ = hasPicture_ || !hasErrors(previewDiagnostics_);
        rebuildControls();
    }
    checksDue_ = true;
    publishDiagnostics();
    redraw();
}

/// With an empty preview, since the last good picture is that of something else.
void Workbench::startAfresh() {
    const auto earlier =
        std::exchange(preview_, std::make_unique<MaterialPreview>(renderer(), assets()));
    hasPicture_ = false;
    setup_.hiddenPasses.clear();
    hints_.reset();
    checkDiagnostics_.clear();
    showAgain();  // What `earlier` has loaded is still cached.
}

void Workbench::rebuildControls() {
    controls_.clear();
    const Material& material = entry_->material;
    if (material.techniques.empty()) return;
    if (!hints_) {
        hints_ =
            hintsOfShaders(assets(), material, setup_,
                           shader_ ? Hints() : hintsOfMaterial(*draft_.edited(), entry_->block));
    }
    const ControlSource source{
        .assets = assets(),
        .material = material,
        .materialName = *materialName_,
        .setup = setup_,
        .inputs = preview_->inputs(),
        .hints = *hints_,
        .onSprite = preview_->mesh() == kSpriteMesh || preview_->mesh() == kScreenMesh,
        .onlyStandIns = isShader()};
    for (std::size_t pass = 0; pass < material.techniques[setup_.technique].passes.size(); ++pass) {
        controls_.push_back(makeControls(source, pass));
    }
}

void Workbench::publishDiagnostics() {
    Diagnostics found = draft_.diskErrors();
    if (found.empty()) found = previewDiagnostics_;
    for (const Diagnostic& error : imageErrors_) {
        if (showsImage(error.span.file->name())) found.push_back(error);
    }
    const bool failed = hasErrors(found);
    if (!failed) append(found, checkDiagnostics_);
    append(found, settings_.diagnostics());
    if (!wantedId_.empty() && entry_) {
        report(found, rules::kMissingId, spanOfFile(path()),
               fmt::format("there is no material {}, so another is shown", quote(wantedId_)));
    }
    if (options_.technique && !techniqueName_ && entry_) {
        report(found, rules::kMissingId, entry_->material.span,
               fmt::format("there is no technique {}, so the first is shown",
                           quote(*options_.technique)));
    }
    setDiagnostics(std::move(found), failed && hasPicture_);
}

Diagnostics Workbench::runChecker() const {
    if (shader_) return program() ? checkProgram(checker_, *program()) : Diagnostics();
    editedFiles_->write(path(), draft_.edited()->syntax().file->text());
    Diagnostics found = checker_.check(path());
    dropThoseOfOthers(found, *draft_.edited(), entry_->block);
    return found;
}

bool Workbench::finishChecks() {
    if (!std::exchange(checksDue_, false) || !entry_) return false;
    checkDiagnostics_.clear();
    if (draft_.diskErrors().empty() && !hasErrors(previewDiagnostics_)) {
        checkDiagnostics_ = watched([this] { return runChecker(); });
        // The engine's view has said which are unset.
        std::erase_if(checkDiagnostics_, [this](const Diagnostic& one) {
            return one.rule == rules::kUnsetUniform.name && isAsEngine();
        });
        append(checkDiagnostics_,
               watched([this] { return preview_->findIdlePasses(options_.view); }));
        append(checkDiagnostics_,
               watched([this] { return preview_->findNan(options_.stillView()); }));
        redraw();
    }
    publishDiagnostics();
    return true;
}

std::vector<std::string> Workbench::materialLabels() const {
    std::vector<std::string> labels;
    if (shader_) {
        for (const GameProgram& one : shader_->programs)
            labels.push_back(describePartner(one, path()));
    }
    for (const MaterialEntry& entry : draft_.materials()) {
        labels.push_back(
            labelOf(draft_.materialNames()[labels.size()].id, "material", labels.size()) +
            (entry.isBase ? " (base)" : ""));
    }
    return labels;
}

void Workbench::selectMaterial(std::size_t index) {
    endGesture();
    wantedId_.clear();
    options_.technique.reset();
    materialIndex_ = index;
    if (!shader_) materialName_ = draft_.materialNames().at(index);
    startAfresh();
}

void Workbench::select(const PassOrigin& origin) {
    std::optional<std::size_t> found;
    const DocumentPtr& text = draft_.edited();
    for (const NamedMaterial& one : text ? namedMaterials(*text) : std::vector<NamedMaterial>()) {
        if (text->id(one.block) != origin.materialId) continue;
        const Span header = readMaterial(assets(), *text, one.block).material.span;
        if (!found || header.begin == origin.material.begin) found = draft_.findMaterial(one.name);
        if (header.begin == origin.material.begin) break;
    }
    if (!found) {
        throw ToolError(fmt::format("{} cannot be edited while {} has errors, or lacks it",
                                    origin.description, quote(fileNameOf(path()))));
    }
    if (*found != materialIndex_ || !wantedId_.empty()) selectMaterial(*found);
    if (origin.technique != setup_.technique &&
        origin.technique < entry_->material.techniques.size())
        selectTechnique(origin.technique);
}

void Workbench::selectTechnique(std::size_t index) {
    techniqueName_ = nameAt(entry_->material.techniques, index, &Technique::id);
    startAfresh();
}

void Workbench::showPass(std::size_t pass, bool shown) {
    setup_.hiddenPasses.erase(pass);
    if (!shown) setup_.hiddenPasses.insert(pass);
    showAgain();
}

void Workbench::chooseMesh(const std::string& mesh) {
    // A clip belongs to the mesh that it was chosen on.
    options_.clip.clear();
    choices_.clip.clear();
    setup_.choices.clip.clear();
    choose(&Choices::mesh, &PreviewOptions::mesh, mesh);
}

void Workbench::chooseClip(const std::string& clip) {
    choose(&Choices::clip, &PreviewOptions::clip, clip);
}

void Workbench::chooseImage(const std::string& path) {
    choose(&Choices::image, &PreviewOptions::image, path);
}

void Workbench::choose(std::string Choices::* choice, std::string PreviewOptions::* option,
                       const std::string& value) {
    if (!entry_) throw ToolError("there is no material to show on it");
    if (!hasErrors(previewDiagnostics_)) {
        Setup trial = setup_;
        trial.choices.*choice = value;
        for (const Diagnostic& found : show(trial)) {
            if (found.severity == Severity::Error) throw ToolError(found.message);
        }
    }
    (options_.*option).clear();
    choices_.*choice = value;
    choicesUnsaved_ = true;
    showAgain();
    endGesture();
}

}  // namespace matc::tool
