#include "window/scene_exhibit.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/paths.h"
#include "material/values.h"
#include "scenes/scene_file.h"
#include "validate/scene_check.h"
#include "window/workbench.h"

namespace matc::tool {

SceneExhibit::SceneExhibit(const std::string& path, const Project& project,
                           const PreviewOptions& options, const RendererOptions& gl,
                           Watchdog& watchdog)
    : Exhibit(path, projectOfScene(project, path), gl, watchdog),
      loader_(this->project(), path, options),
      settings_(this->project()),
      suspect_{spanOfFile(path), "the scene"} {
    load();
}

void SceneExhibit::reload(const std::vector<std::string>& changed) {
    const bool onlySettings =
        std::ranges::count(changed, kPreviewSettingsName, fileNameOf) == std::ssize(changed);
    const PreviewSettings before = std::exchange(settings_, PreviewSettings(project()));
    // Each flight writes the settings, and a level takes long to load.
    if (changed.empty() || !onlySettings || !settings_.hasSameChoices(before)) load();
}

void SceneExhibit::load() {
    loadIsDue_ = false;
    shownNumbers_.clear();
    watched([this] { renderer().reloadChanged(); });
    WatchedScene scene = loader_.load(watchdog(), renderer());
    Diagnostics found = scene.loadedScene.diagnostics();
    // A level's materials are loaded anew, and report for themselves.
    const Diagnostics ofReloading = renderer().takeDiagnostics();
    if (!isLevel()) append(found, ofReloading);
    const bool isFresh = static_cast<bool>(scene.loadedScene);
    if (isFresh) {
        suspect_ = scene.suspect;
        scene_.emplace(std::move(scene));
        animated_ = changesWithTime();
        if (chosenClip_) scene_->play(*chosenClip_);
    }
    // The renderer reports a file that has been spoilt only once.
    if (!isLevel() && !hasErrors(found) && isStale())
        append(found, checkSceneFile(assets(), path()));
    const bool stale = scene_ && (isLevel() ? !isFresh : hasErrors(found));
    append(found, settings_.diagnostics());
    setDiagnostics(std::move(found), stale);
    redraw();
}

bool SceneExhibit::finishChecks() {
    if (!loadIsDue_) return false;
    load();
    return true;
}

void SceneExhibit::showDraft(const Workbench* bench) {
    const bool hasChanges = bench != nullptr && !bench->draft().changes().empty();
    const SourcePtr text = hasChanges ? bench->draft().edited()->syntax().file : nullptr;
    if (text == draft_ ||
        (text && draft_ && text->name() == draft_->name() && text->text() == draft_->text()))
        return;
    if (draft_) unsavedFiles().remove(draft_->name());
    if (text) unsavedFiles().write(text->name(), text->text());
    draft_ = text;
    loadIsDue_ = true;
}

void SceneExhibit::showNumbers(const Workbench& bench) {
    if (!scene_ || bench.material() == nullptr) return;
    ValueTexts numbers;
    for (const PassControls& pass : bench.controls()) {
        for (const Control& control : pass.uniforms) {
            if (bench.draft().findChange(control.address) != nullptr)
                numbers[control.label] = control.value;
        }
        for (const Control& control : pass.standIns) {
            if (isLevel() && bench.setup().choices.standIns.contains(control.label))
                numbers[control.label] = control.value;
        }
    }
    if (std::exchange(shownNumbers_, numbers) == numbers) return;
    for (const Wearer& wearer : scene_->loadedScene->wearers) {
        const Material* worn = wearer.use != nullptr ? &wearer.use->material : nullptr;
        if (worn == nullptr || worn->id != bench.material()->id || !worn->span.file ||
            worn->span.file->name() != bench.path())
            continue;
        for (const auto& [key, text] : numbers) {
            if (const auto value = parseNumbers(text))
                wearer.node.setUniform(key, UniformValue(std::span(*value)));
        }
    }
    redraw();
}

std::vector<std::string> SceneExhibit::clips() const {
    std::vector<std::string> names;
    if (!scene_) return names;
    for (const PlacedLevel& placed : scene_->loadedScene->levels) {
        for (const ClipDesc& one : placed.level->model.clips) {
            if (!one.name.empty() && std::ranges::count(names, one.name) == 0)
                names.push_back(one.name);
        }
    }
    return names;
}

std::string SceneExhibit::clip() const {
    std::string first;
    if (!scene_) return first;
    for (const PlacedLevel& placed : scene_->loadedScene->levels) {
        if (first.empty() || placed.clip == chosenClip_) first = placed.clip;
    }
    return first;
}

double SceneExhibit::clipSeconds() const {
    const std::string name = clip();
    if (name.empty() || (!isLevel() && !chosenClip_)) return 0;
    for (const PlacedLevel& placed : scene_->loadedScene->levels) {
        for (const ClipDesc& one : placed.level->model.clips) {
            if (one.name == name && one.speed != 0)
                return (one.end - one.start) / std::abs(one.speed);
        }
    }
    return 0;
}

void SceneExhibit::chooseClip(const std::string& name) {
    chosenClip_ = name;
    if (scene_) scene_->play(name);
    redraw();
}

void SceneExhibit::remember(const Viewpoint& viewpoint) {
    // Not through `settings_`, so that reload() sees what others have written meanwhile.
    PreviewSettings(project()).remember(path(), viewpoint);
}

/// By trying, so that a still scene costs nothing to look at.
bool SceneExhibit::changesWithTime() {
    const RenderTarget target = renderer().makeTarget({.width = 256, .height = 256}).value();
    const auto pictureAt = [&](double seconds) {
        return watched([&] {
            scene_->draw(renderer(), target, {.seconds = seconds, .flight = viewpoint().flight});
            return renderer().readPixels(target);
        });
    };
    const Pixels first = pictureAt(0);
    return pictureAt(0.37) != first || pictureAt(2.9) != first;
}

Statistics SceneExhibit::draw(const RenderTarget& target, const View& view) {
    return scene_ ? scene_->draw(renderer(), target, view) : Statistics();
}

std::optional<Subject> SceneExhibit::subject() {
    return scene_ ? std::optional(scene_->subject(renderer())) : std::nullopt;
}

Diagnostics SceneExhibit::showOn(PhoneTwin& phone) {
    // It would take a whole load for each move of a slider.
    if (loadIsDue_) return {};
    Diagnostics errors = phone.show(loader_, watchdog());
    if (chosenClip_) phone.play(*chosenClip_);
    return errors;
}

glm::ivec2 SceneExhibit::fit(glm::ivec2 room) const {
    if (!scene_ || scene_->level) return room;
    const glm::vec2 size = scene_->loadedScene->view.size;
    const glm::vec2 scales = glm::vec2(room) / size;
    return size * std::min(scales.x, scales.y);
}

}  // namespace matc::tool
