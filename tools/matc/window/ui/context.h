#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "window/session.h"
#include "window/ui/file_picker.h"
#include "window/ui/thumbnails.h"

namespace matc::tool {

/// What the panels share.
struct UiContext {
    Session& session;
    FilePicker picker{};
    Thumbnails thumbnails{};
    /// What the user asked for in this frame. It is done once the panels are drawn, since it
    /// replaces the things that they are going through.
    std::vector<std::function<void()>> actions{};
    /// Of flying, in reaches of the scene to a second.
    double speed = 0.2;
    bool keysAreOfShortcut = false;    ///< The S of Ctrl+S may stay down longer than Ctrl.
    std::set<std::string> varyings{};  ///< As of when the list of views was opened.

    void later(std::function<void()> action) { actions.push_back(std::move(action)); }
    /// Asks for a file, starting beside `neighbour` or else beside the open file.
    void pickFile(std::string title, const std::string& neighbour,
                  bool (*accepts)(std::string_view),
                  std::function<void(const std::string&)> action);
};

// Each fills the ImGui window that is current.

/// What is shown, on what, and in what light.
void drawViewPanel(UiContext& ui);
/// The choice of a view, and what is known of the pixel that was clicked.
void drawInspection(UiContext& ui);
/// Moves the camera and the light by the mouse and, if `takesKeys`, the keys. The last item is the
/// picture. True while a key keeps the camera moving.
bool steer(UiContext& ui, bool takesKeys);
/// The material's values.
void drawValuesPanel(UiContext& ui, Workbench& bench);
/// Conflicts, errors and warnings, with their lines broken at `width`.
void drawProblems(UiContext& ui, float width);
[[nodiscard]] bool hasProblems(const Session& session);

/// Starts a row of the view panel.
void viewRow(std::string_view label);
/// One control, as a row or several.
void drawControl(UiContext& ui, Workbench& bench, const Control& control);

}  // namespace matc::tool
