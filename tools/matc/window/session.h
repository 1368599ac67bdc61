#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "window/workbench.h"

namespace matc::tool {

/// What the window has open and how it is viewed. It knows nothing of the widgets.
class Session {
public:
    /// Throws ToolError if there is no such input.
    Session(const PreviewOptions& options, RendererOptions gl);

    [[nodiscard]] Exhibit& exhibit() const { return *exhibit_; }
    /// Null for a scene.
    [[nodiscard]] Workbench* workbench() const { return dynamic_cast<Workbench*>(exhibit_.get()); }
    /// The material files of the folder that was opened, or of the open file's folder.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
    [[nodiscard]] bool hasUnsavedChanges() const;
    [[nodiscard]] std::string title() const;

    /// Runs something that the user asked for; a ToolError becomes the message.
    void attempt(const std::function<void()>& action);

    /// Follows the disk. True if anything changed.
    bool refresh();
    /// A model becomes the shape and an image the picture; anything else is opened.
    void accept(const std::string& path);
    void save();
    /// Writes the picture to a new file in the working folder.
    void saveScreenshot();
    void close();
    [[nodiscard]] bool isClosed() const { return closed_; }

    /// Closing or opening waits for an answer while there are unsaved changes.
    enum class Answer : std::uint8_t { Save, SaveCopy, Discard, Cancel };
    [[nodiscard]] bool awaitsAnswer() const { return static_cast<bool>(afterAnswer_); }
    void answer(Answer answer);
    /// For when there is nobody to ask: puts unsaved changes in a copy, and logs where.
    void rescue() const noexcept;

    struct Message {
        std::string text;
        bool isError = false;
    };

    View view;
    bool playing = true;
    glm::ivec2 pictureSize{1};  ///< In pixels.
    Message message;            ///< How the last action went.

private:
    void open(const PreviewOptions& options);
    [[nodiscard]] std::unique_ptr<Exhibit> makeExhibit(const std::string& url,
                                                       const PreviewOptions& options) const;
    void onceChangesAreSafe(std::function<void()> action);

    PreviewOptions options_;
    RendererOptions gl_;
    std::unique_ptr<Exhibit> exhibit_;
    std::vector<std::string> files_;
    std::function<void()> afterAnswer_;
    bool closed_ = false;
};

/// A material file or a scene.
[[nodiscard]] bool isOpenable(std::string_view path);

}  // namespace matc::tool
