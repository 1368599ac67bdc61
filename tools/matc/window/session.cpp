#include "window/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/paths.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/log.h"
#include "content/model.h"
#include "image/image.h"
#include "material/locate.h"
#include "preview/shader_catalog.h"
#include "scenes/scene_file.h"
#include "window/editing/fresh_path.h"

namespace matc::tool {
namespace {

constexpr std::string_view kMaterialExtension = ".material";

std::vector<std::string> materialsBeside(const Exhibit& exhibit) {
    std::vector<std::string> files;
    const std::string folder = folderOf(exhibit.path());
    const Assets unwatched;
    for (const std::string& name : unwatched.files().list(folder)) {
        if ((extensionOf(name) == kMaterialExtension || isGlsl(name)) && !name.starts_with('.'))
            files.push_back(joinPath(folder, name));
    }
    return files;
}

}  // namespace

bool isOpenable(std::string_view path) {
    return extensionOf(path) == kMaterialExtension || holdsShaders(path) || isScenePath(path) ||
           (isLevelPath(path) && !isModelPath(path));
}

Session::Session(const PreviewOptions& options, RendererOptions gl)
    : view(options.view),
      playing(!options.timeGiven),
      asPhone(options.asPhone),
      gl_(std::move(gl)),
      watchdog_(options.limits, [this](std::optional<Overrun>) { rescue(); }) {
    open(options);
}

std::unique_ptr<Exhibit> Session::makeExhibit(const std::string& url,
                                              const PreviewOptions& options) {
    const Projects::Input input = openInput(Projects(options.project), url);
    if (isSceneOrLevel(input.url))
        return std::make_unique<SceneExhibit>(input.url, *input.project, options, gl_, watchdog_);
    return std::make_unique<Workbench>(input.url, *input.project, options, gl_, watchdog_);
}

void Session::open(const PreviewOptions& options) {
    if (isFolder(options.input)) {
        std::vector<std::string> files =
            walkFolder(absolutePath(options.input),
                       {.extensions = {std::string(kMaterialExtension)}})
                .files;
        for (const Catalog& shader :
             openShadersIn(Projects(options.project), absolutePath(options.input)))
            files.push_back(shader.path);
        if (files.empty())
            throw ToolError(
                fmt::format("there is no .material file or shader in {}", quote(options.input)));
        exhibit_ = makeExhibit(files.front(), options);
        files_ = std::move(files);
    } else {
        exhibit_ = makeExhibit(options.input, options);
        if (std::ranges::count(files_, exhibit_->path()) == 0) files_ = materialsBeside(*exhibit_);
    }
    if (scene()) view.orbit = options.view.orbit;
    picked_.reset();
    options_ = options;
    message = {};
    view.flight.reset();
    if (scene()) takeViewpoint(options.viewFrom(scene()->viewpoint()));
}

void Session::takeViewpoint(const View& start) {
    view.flight = start.flight;
    view.lighting = start.lighting;
    storedViewpoint_ = scene()->viewpoint();
    settledViewpoint_ = {view.flight, view.lighting};
}

bool Session::hasUnsavedChanges() const {
    return workbench() && !workbench()->draft().changes().empty();
}

std::string Session::title() const {
    const auto errors =
        std::ranges::count(exhibit_->diagnostics(), Severity::Error, &Diagnostic::severity);
    return printable(fmt::format("{}{}{} - matc", hasUnsavedChanges() ? "*" : "",
                                 fileNameOf(exhibit_->path()),
                                 errors > 0 ? " (" + counted(errors, "error") + ")" : ""));
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const ToolError& error) {
        message = {error.what(), true};
    }
}

bool Session::refresh() {
    using enum Exhibit::Refresh;
    // The draft comes first, since the scene is loaded with it.
    const Exhibit::Refresh ofPicked = picked_ ? picked_->refresh() : Nothing;
    if (scene()) scene()->showDraft(picked_.get());
    const Exhibit::Refresh result = exhibit_->refresh();
    if (result == ProjectChanged) attempt([this] { reopen(); });
    if (scene() && scene()->viewpoint() != storedViewpoint_) {
        storedViewpoint_ = scene()->viewpoint();
        // Unless it is this window's own, which may have flown on since.
        if (storedViewpoint_ != settledViewpoint_)
            takeViewpoint(PreviewOptions().viewFrom(storedViewpoint_));
    }
    return result != Nothing || ofPicked != Nothing;
}

bool Session::settle() {
    if (scene()) scene()->showDraft(picked_.get());
    bool isNew = exhibit_->finishChecks();
    const Viewpoint now{view.flight, view.lighting};
    if (scene() && std::exchange(settledViewpoint_, now) != now) {
        attempt([&] { scene()->remember(now); });
        isNew = true;
    }
    if (!playing || !exhibit_->isAnimated())
        attempt([&] { isNew = exhibit_->probeAgain(view) || isNew; });
    return isNew;
}

void Session::advance(double seconds) {
    view.seconds += seconds;
    if (const double round = scene() ? scene()->clipSeconds() : 0; round > 0)
        view.seconds = std::fmod(view.seconds, round);
}

void Session::pick(glm::ivec2 pixel) {
    exhibit_->probe(pixel, view);
    if (!scene() || !exhibit_->probed()) return;
    const std::vector<PixelWriter>& writers = exhibit_->probed()->writers;
    const auto seen = std::ranges::find_if(writers, &PixelWriter::shows);
    if (seen != writers.end()) edit(seen->origin);
}

std::unique_ptr<Workbench> Session::makePicked(const std::string& url, bool isOnSprite) {
    PreviewOptions options{.project = options_.project, .overrides = options_.overrides};
    options.mesh = isOnSprite ? kSpriteMesh : "sphere";
    return std::make_unique<Workbench>(url, exhibit_->project(), options, gl_, watchdog_);
}

void Session::edit(const PassOrigin& origin) {
    if (!origin.material.file) {
        message = {fmt::format("That is {}, which has no file to edit", origin.description)};
        return;
    }
    const std::string& file = origin.material.file->name();
    if (picked_ && picked_->path() == file) return picked_->select(origin);
    onceChangesAreSafe([this, origin, file] {
        auto bench = makePicked(origin.materialId.empty() ? file : file + "#" + origin.materialId,
                                origin.isOnSprite);
        bench->select(origin);
        picked_ = std::move(bench);
    });
}

void Session::returnToOwnCamera() {
    view.flight.reset();
    view.orbit = {};
    exhibit_->probe(std::nullopt, view);
}

void Session::stopEditing() {
    onceChangesAreSafe([this] { picked_.reset(); });
}

void Session::reopen() {
    const auto earlier = std::exchange(exhibit_, makeExhibit(exhibit_->path(), options_));
    if (!scene()) workbench()->takeOver(dynamic_cast<const Workbench&>(*earlier));
    if (!picked_) return;
    const auto edited = std::exchange(picked_, makePicked(picked_->path(), false));
    picked_->takeOver(*edited);
}

void Session::showAsEngine(bool shown) {
    options_.asEngine = shown;
    reopen();
}

void Session::accept(const std::string& path) {
    const std::string name = normalizePath(path);
    if (isModelPath(name) || isImagePath(name)) {
        if (scene()) throw ToolError("a scene has its own models and images");
        return isModelPath(name) ? workbench()->chooseMesh(name) : workbench()->chooseImage(name);
    }
    if (!isOpenable(name) && !isFolder(name)) {
        throw ToolError(fmt::format("{} is no material, shader, scene, model or image",
                                    quote(fileNameOf(name))));
    }
    onceChangesAreSafe([this, name] {
        open({.input = name,
              .project = options_.project,
              .asEngine = options_.asEngine,
              .view = options_.view});
    });
}

void Session::setImage(const Control& control, const std::string& path) {
    if (!workbench()) return;
    const std::string value = workbench()->spellImage(control, path);
    if (!control.hasAlias() || value == control.value) return workbench()->set(control, value);
    aliasWarning_ = fmt::format(
        "{} uses the alias {}, which game.config may point at another file on each platform. "
        "Replace it with {}?",
        control.label, quote(control.value), quote(value));
    afterAnswer_ = [this, control, value] { workbench()->set(control, value); };
    message = {};
}

void Session::save() {
    if (!hasUnsavedChanges()) return;
    workbench()->save();
    message = {fmt::format("Saved {}", fileNameOf(workbench()->path()))};
}

void Session::saveScreenshot() {
    Pixels pixels = exhibit_->snapshot(view, pictureSize);
    const std::string path =
        freshPath(absolutePath("."), std::string(stemOf(exhibit_->path())) + "-screenshot", ".png");
    throwIfFailed(saveFile(path, std::nullopt,
                           encodePng({pixels.width, pixels.height, std::move(pixels.rgba)})));
    message = {"Saved " + path};
}

void Session::close() {
    onceChangesAreSafe([this] { closed_ = true; });
}

void Session::onceChangesAreSafe(std::function<void()> action) {
    afterAnswer_ = nullptr;
    aliasWarning_.clear();
    if (!hasUnsavedChanges()) return action();
    afterAnswer_ = std::move(action);
    message = {};
}

void Session::answer(Answer answer) {
    std::string copy;
    if (answer == Answer::Save) save();
    if (answer == Answer::SaveCopy)
        copy = "Saved the changes in " + workbench()->draft().saveCopy();
    const std::function<void()> action = std::exchange(afterAnswer_, nullptr);
    aliasWarning_.clear();
    if (answer != Answer::Cancel) action();
    if (copy.empty()) return;
    logInfo(copy);
    message = {copy};
}

void Session::rescue() const noexcept {
    if (closed_ || !hasUnsavedChanges()) return;
    try {
        logWarning("the unsaved changes are in " + displayPath(workbench()->draft().saveCopy()));
    } catch (const std::exception& error) {
        logError(error.what());
    }
}

}  // namespace matc::tool
