#pragma once

#include <optional>
#include <string>
#include <vector>

#include "preview/settings.h"
#include "preview/watched_scene.h"
#include "window/exhibit.h"

namespace matc::tool {

class Workbench;

/// A scene file, a level or a model, through its own cameras and lights.
class SceneExhibit final : public Exhibit {
public:
    SceneExhibit(const std::string& path, const Project& project, const PreviewOptions& options,
                 const RendererOptions& gl, Watchdog& watchdog);

    [[nodiscard]] bool isAnimated() const override { return animated_ || !clip().empty(); }
    /// Loads it again, if a draft has changed.
    bool finishChecks() override;

    /// Null until it has once loaded.
    [[nodiscard]] const WatchedScene* scene() const { return scene_ ? &*scene_ : nullptr; }
    [[nodiscard]] bool isLevel() const { return isLevelPath(path()); }

    /// From finishChecks() on, the bench's file is read with its unsaved changes; with null, none
    /// is.
    void showDraft(const Workbench* bench);
    /// Gives the bench's numbers to the nodes that wear its material until then. This is quick
    /// enough for each move of a slider.
    void showNumbers(const Workbench& bench);

    /// Of all its models.
    [[nodiscard]] std::vector<std::string> clips() const;
    /// The one that was chosen, or else the first that plays. Empty if none does.
    [[nodiscard]] std::string clip() const;
    /// The length of that, if the time is the clip's own; otherwise 0.
    [[nodiscard]] double clipSeconds() const;
    /// Every model that has it plays it. An empty name stops them all.
    void chooseClip(const std::string& name);

    [[nodiscard]] Viewpoint viewpoint() const { return settings_.viewpointOf(path()); }
    /// Throws ToolError if it cannot be written.
    void remember(const Viewpoint& viewpoint);

private:
    void reload(const std::vector<std::string>& changed) override;
    void load();
    Statistics draw(const RenderTarget& target, const View& view) override;
    [[nodiscard]] std::optional<Subject> subject() override;
    Diagnostics showOn(PhoneTwin& phone) override;
    [[nodiscard]] Suspect suspect() const override { return suspect_; }
    [[nodiscard]] glm::ivec2 fit(glm::ivec2 room) const override;

    [[nodiscard]] bool changesWithTime();

    SceneLoader loader_;
    PreviewSettings settings_;
    std::optional<WatchedScene> scene_;  // The last that loaded.
    Suspect suspect_;
    std::optional<std::string> chosenClip_;
    SourcePtr draft_;  // The text that is among the unsaved files.
    ValueTexts shownNumbers_;
    bool loadIsDue_ = false;
    bool animated_ = false;
};

}  // namespace matc::tool
