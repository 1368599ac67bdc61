#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "window/scene_exhibit.h"
#include "window/workbench.h"

namespace matc::tool {

/// What the window has open and how it is viewed. It knows nothing of the widgets.
class Session {
public:
    /// Throws ToolError if there is no such input.
    Session(const PreviewOptions& options, RendererOptions gl);

    /// It rescues the unsaved changes before it ends the process.
    [[nodiscard]] Watchdog& watchdog() { return watchdog_; }
    [[nodiscard]] Exhibit& exhibit() const { return *exhibit_; }
    /// Null unless a scene, a level or a model is open.
    [[nodiscard]] SceneExhibit* scene() const {
        return dynamic_cast<SceneExhibit*>(exhibit_.get());
    }
    /// In a scene, that of the material which was picked, if one was.
    [[nodiscard]] Workbench* workbench() const {
        return picked_ ? picked_.get() : dynamic_cast<Workbench*>(exhibit_.get());
    }
    /// The material files and shaders of the folder that was opened, or of the open file's folder.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
    [[nodiscard]] bool hasUnsavedChanges() const;
    [[nodiscard]] std::string title() const;

    /// Runs something that the user asked for; a ToolError becomes the message.
    void attempt(const std::function<void()>& action);

    [[nodiscard]] bool asEngine() const { return options_.asEngine; }
    /// Unsaved changes stay.
    void showAsEngine(bool shown);

    /// Follows the disk. True if anything changed.
    bool refresh();
    /// Does what waits for the end of a gesture: checks, loading a draft into the scene, and
    /// remembering the viewpoint. True if there is something new to show.
    bool settle();
    /// Looks into a pixel of the picture. In a scene, the material that shows there is then edited.
    void pick(glm::ivec2 pixel);
    /// In a scene.
    void edit(const PassOrigin& origin);
    void stopEditing();
    void returnToOwnCamera();
    /// Lets the picture's time pass.
    void advance(double seconds);
    /// A model becomes the shape and an image the picture; anything else is opened.
    void accept(const std::string& path);
    /// Gives a sampler of the workbench the image at this absolute path.
    void setImage(const Control& control, const std::string& path);
    void save();
    /// Writes the picture to a new file in the working folder.
    void saveScreenshot();
    void close();
    [[nodiscard]] bool isClosed() const { return closed_; }

    /// Closing or opening waits for an answer while there are unsaved changes, and so does an image
    /// that would take the place of an alias.
    enum class Answer : std::uint8_t { Save, SaveCopy, Discard, Cancel, Replace };
    [[nodiscard]] bool awaitsAnswer() const { return static_cast<bool>(afterAnswer_); }
    /// Empty unless the question is about an alias, to which the answers are Replace and Cancel.
    [[nodiscard]] const std::string& aliasWarning() const { return aliasWarning_; }
    void answer(Answer answer);
    /// For when there is nobody to ask: puts unsaved changes in a copy, and logs where.
    void rescue() const noexcept;

    struct Message {
        std::string text;
        bool isError = false;
    };

    View view;
    bool playing = true;
    bool asPhone = false;
    glm::ivec2 pictureSize{1};  ///< In pixels.
    Message message;            ///< How the last action went.

private:
    void open(const PreviewOptions& options);
    void reopen();
    [[nodiscard]] std::unique_ptr<Exhibit> makeExhibit(const std::string& url,
                                                       const PreviewOptions& options);
    [[nodiscard]] std::unique_ptr<Workbench> makePicked(const std::string& url, bool isOnSprite);
    void takeViewpoint(const View& start);
    void onceChangesAreSafe(std::function<void()> action);

    PreviewOptions options_;
    RendererOptions gl_;
    Watchdog watchdog_;
    std::unique_ptr<Exhibit> exhibit_;
    std::unique_ptr<Workbench> picked_;
    Viewpoint storedViewpoint_;   // As last read from the settings.
    Viewpoint settledViewpoint_;  // As the user last left it.
    std::vector<std::string> files_;
    std::function<void()> afterAnswer_;
    std::string aliasWarning_;
    bool closed_ = false;
};

/// A material file, a shader or a scene.
[[nodiscard]] bool isOpenable(std::string_view path);

}  // namespace matc::tool
