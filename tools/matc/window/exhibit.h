#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/watcher.h"
#include "matc/render/renderer.h"
#include "preview/phone.h"
#include "preview/probe.h"
#include "preview/watchdog.h"
#include "project/project.h"

namespace matc::tool {

/// What the window shows: a material file or a scene, kept up to date with the disk.
/// The context of its `loadGl` must be current for every call.
class Exhibit {
public:
    virtual ~Exhibit() = default;
    Exhibit(const Exhibit&) = delete;
    Exhibit& operator=(const Exhibit&) = delete;

    /// Its name in assets().files().
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const Project& project() const { return project_; }
    [[nodiscard]] const Assets& assets() const { return project_.assets; }

    enum class Refresh : std::uint8_t {
        Nothing,
        Reloaded,
        ProjectChanged,  ///< Its roots or its target may be others now, so open it again.
    };
    /// Looks for changed files, and reloads if there are any.
    Refresh refresh();
    /// Does the slow checks that earlier changes call for. True if there were any.
    virtual bool finishChecks() { return false; }

    /// Errors first, then warnings.
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
    /// Whether errors have left the picture as it was before them.
    [[nodiscard]] bool isStale() const { return stale_; }
    [[nodiscard]] virtual bool isAnimated() const = 0;

    /// Puts a phone's picture beside the desktop's, or takes it away.
    void showAsPhone(bool shown);
    /// Null unless it is shown.
    [[nodiscard]] const PhoneTwin* phone() const { return phone_ ? &*phone_ : nullptr; }

    /// Shows the picture in part of the window's framebuffer, and blacks out the rest. It is drawn
    /// anew only if it would differ.
    void present(const View& view, const PixelRect& place, glm::ivec2 windowSize);
    [[nodiscard]] Pixels snapshot(const View& view, glm::ivec2 size);

    /// The pixel of the picture under a point of the place where it was presented. Both are from
    /// the top left.
    [[nodiscard]] std::optional<glm::ivec2> pixelUnder(glm::ivec2 point) const;
    [[nodiscard]] glm::ivec2 pictureCorner() const { return pictureCorner_; }
    [[nodiscard]] glm::ivec2 pictureSize() const {
        return target_ ? glm::ivec2(target_.width(), target_.height()) : glm::ivec2(1);
    }
    /// Looks into a pixel of the last picture, or into none.
    void probe(std::optional<glm::ivec2> pixel, const View& view);
    /// Looks into the same one again, if the picture has changed. True if so.
    bool probeAgain(const View& view);
    [[nodiscard]] std::set<std::string> varyings(const View& view);
    [[nodiscard]] const std::optional<PixelReport>& probed() const { return probed_; }

    /// Of the last picture drawn.
    [[nodiscard]] const Statistics& statistics() const { return statistics_; }

protected:
    /// Throws ToolError if the context will not do. The watchdog outlives this.
    Exhibit(std::string path, const Project& project, const RendererOptions& gl,
            Watchdog& watchdog);

    virtual void reload(const std::vector<std::string>& changed) = 0;
    virtual Statistics draw(const RenderTarget& target, const View& view) = 0;
    /// Nothing until something has loaded.
    [[nodiscard]] virtual std::optional<Subject> subject() = 0;
    /// Gives it what is shown, and returns the errors.
    virtual Diagnostics showOn(PhoneTwin& phone) = 0;
    /// What is blamed for a picture that does not end.
    [[nodiscard]] virtual Suspect suspect() const = 0;
    /// The size of the picture in a space of this size.
    [[nodiscard]] virtual glm::ivec2 fit(glm::ivec2 room) const { return room; }

    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] const std::shared_ptr<WatchedFiles>& watchedFiles() const { return watched_; }
    /// What is written here, assets() read in place of the disk's.
    [[nodiscard]] MemoryFiles& unsavedFiles() { return *unsaved_; }
    [[nodiscard]] Watchdog& watchdog() const { return watchdog_; }
    /// For all that compiles or runs the user's shaders.
    template <class Work>
    auto watched(Work work) {
        return watchdog_.watch(suspect(), work);
    }
    void redraw() {
        drawnView_.reset();
        probedView_.reset();
        phoneIsBehind_ = true;
    }
    void setDiagnostics(Diagnostics found, bool stale);

private:
    void update(const View& view, glm::ivec2 size);

    std::string path_;
    std::shared_ptr<WatchedFiles> watched_ = std::make_shared<WatchedFiles>();
    std::shared_ptr<MemoryFiles> unsaved_ = std::make_shared<MemoryFiles>(watched_);
    Project project_;
    Renderer renderer_;
    GlFunction finishGl_;
    Watchdog& watchdog_;
    RenderTarget target_;
    std::optional<PhoneTwin> phone_;
    RenderTarget phoneTarget_;
    std::optional<View> drawnView_;
    glm::ivec2 pictureCorner_{0};
    std::optional<PixelReport> probed_;
    std::optional<View> probedView_;
    Statistics statistics_;
    Diagnostics diagnostics_;
    bool stale_ = false;
    bool phoneIsBehind_ = true;
};

/// By its extension.
[[nodiscard]] bool isImagePath(std::string_view path);

/// The same roots and target, over other files.
[[nodiscard]] Assets assetsOver(const Assets& assets, std::shared_ptr<const FileSystem> files);

}  // namespace matc::tool
