#pragma once

#include "window/ui/context.h"

namespace matc::tool {

/// Lays out the window: the tool bar, the panels, and the picture between them.
class Interface {
public:
    explicit Interface(Session& session) : ui_{session} {}

    /// Builds ImGui's frame, does what the user asked for in it, and draws the picture. True if
    /// there was something to do.
    bool draw();

    /// Whether a widget is being dragged or typed in, or a key moves the camera.
    [[nodiscard]] bool isMidGesture() const { return midGesture_; }
    [[nodiscard]] bool isScrubbing() const { return scrubbing_; }
    bool finishThumbnails() { return ui_.thumbnails.finishDecoded(); }

private:
    /// Desktop::isPressed, outside any dialog.
    [[nodiscard]] bool pressed(int key) const;
    [[nodiscard]] bool pressedWithControl(int key) const;
    void drawToolBar();
    void drawTimeBar();
    void drawQuestion();
    void drawPicturePanel(ImVec2 size);
    bool runActions();

    UiContext ui_;
    double timeSpan_ = 10;
    bool midGesture_ = false;
    bool flying_ = false;
    bool scrubbing_ = false;
};

}  // namespace matc::tool
