#include "window/session.h"

#include <fmt/format.h>

#include <algorithm>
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
#include "window/scene_exhibit.h"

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
    options_ = options;
    message = {};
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
    const Exhibit::Refresh result = exhibit_->refresh();
    if (result != Exhibit::Refresh::ProjectChanged) return result == Exhibit::Refresh::Reloaded;
    attempt([this] {
        const auto earlier = std::exchange(exhibit_, makeExhibit(exhibit_->path(), options_));
        if (workbench()) workbench()->takeOver(dynamic_cast<const Workbench&>(*earlier));
    });
    return true;
}

void Session::accept(const std::string& path) {
    const std::string name = normalizePath(path);
    if (isModelPath(name) || isImagePath(name)) {
        if (!workbench()) throw ToolError("a scene has its own models and images");
        return isModelPath(name) ? workbench()->chooseMesh(name) : workbench()->chooseImage(name);
    }
    if (!isOpenable(name) && !isFolder(name)) {
        throw ToolError(fmt::format("{} is no material, shader, scene, model or image",
                                    quote(fileNameOf(name))));
    }
    onceChangesAreSafe([this, name] {
        open({.input = name, .project = options_.project, .view = options_.view});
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
    message = {fmt::format("Saved {}", fileNameOf(exhibit_->path()))};
}

void Session::saveScreenshot() {
    Pixels pixels = exhibit_->snapshot(view, pictureSize);
    const std::string path =
        freshPath(absolutePath("."), stemOf(exhibit_->path()) + "-screenshot", ".png");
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
