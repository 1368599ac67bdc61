#include "window/ui/interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/paths.h"
#include "common/console.h"
#include "window/ui/desktop.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

bool playButton(bool playing) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Button("##play", {1.4F * side, side});
    const auto at = [&](float x, float y) {
        return ImVec2(corner.x + x * side, corner.y + y * side);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    if (playing) {
        list.AddRectFilled(at(0.5F, 0.27F), at(0.64F, 0.73F), color);
        list.AddRectFilled(at(0.76F, 0.27F), at(0.9F, 0.73F), color);
    } else {
        list.AddTriangleFilled(at(0.53F, 0.25F), at(0.95F, 0.5F), at(0.53F, 0.75F), color);
    }
    return clicked;
}

std::string_view mouseHintFor(const Session& session) {
    if (session.scene() != nullptr)
        return "Click to edit · drag, scroll, W A S D, Q and E fly · C goes back";
    const std::string_view mesh = session.workbench()->preview().mesh();
    if (mesh.empty() || mesh == kScreenMesh) return "Save a file, and the picture follows.";
    if (mesh == kSpriteMesh) return "Drag to pan · scroll to zoom";
    return "Drag to orbit · right-drag to pan · scroll to zoom · Ctrl-drag to move the light";
}

void beginBar(const char* name, ImVec2 position, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_WindowBg, kBarColor);
    beginPanel(name, position, size,
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleColor();
    ImGui::SetCursorPosY(std::floor((size.y - ImGui::GetFrameHeight()) / 2));
}

/// `corner` is the picture's bottom right, in its panel.
void labelPicture(std::string_view text, ImVec2 corner) {
    const std::string label(text);
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    const float margin = em(0.4F);
    const ImVec2 end(ImGui::GetWindowPos().x + corner.x - 2 * margin,
                     ImGui::GetWindowPos().y + corner.y - 2 * margin);
    const ImVec2 start(end.x - size.x, end.y - size.y);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({start.x - margin, start.y - margin / 2},
                       {end.x + margin, end.y + margin / 2}, ImGui::GetColorU32(ImGuiCol_WindowBg),
                       margin);
    list.AddText(start, ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
}

/// `pixel` is from the top left of the picture's panel.
void ringPixel(glm::ivec2 pixel) {
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    const glm::vec2 at = (glm::vec2(pixel) + 0.5F) / glm::vec2(density.x, density.y);
    const ImVec2 middle(ImGui::GetWindowPos().x + at.x, ImGui::GetWindowPos().y + at.y);
    ImGui::GetWindowDrawList()->AddCircle(middle, em(0.45F), IM_COL32_BLACK, 0, 4);
    ImGui::GetWindowDrawList()->AddCircle(middle, em(0.45F), IM_COL32_WHITE, 0, 1.5F);
}

}  // namespace

void UiContext::pickFile(std::string title, const std::string& neighbour,
                         bool (*accepts)(std::string_view),
                         std::function<void(const std::string&)> action) {
    picker.ask({std::move(title),
                folderOf(isAbsolutePath(neighbour) ? neighbour : session.exhibit().path()), accepts,
                [this, action = std::move(action)](const std::string& path) {
                    later([action, path] { action(path); });
                }});
}

bool Interface::pressed(int key) const {
    return Desktop::isPressed(key) && !ui_.picker.isOpen() && !ui_.session.awaitsAnswer();
}

bool Interface::pressedWithControl(int key) const {
    return (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper) && pressed(key);
}

void Interface::drawToolBar() {
    Session& session = ui_.session;
    Workbench* bench = session.workbench();
    const bool typing = ImGui::GetIO().WantTextInput;
    const bool shift = ImGui::GetIO().KeyShift;

    if (button("Open…", true, "Ctrl+O. You can also drop a file on the window.") ||
        pressedWithControl('O')) {
        ui_.pickFile("Open a material, a shader or a scene", "", isOpenable,
                     [&session](const std::string& path) { session.accept(path); });
    }
    ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Button,
        ImGui::GetColorU32(session.hasUnsavedChanges() ? ImGuiCol_Header : ImGuiCol_Button));
    if (button("Save", session.hasUnsavedChanges(),
               "Ctrl+S writes the changed values into the file.") ||
        pressedWithControl('S')) {
        ui_.later([&session] { session.save(); });
    }
    ImGui::PopStyleColor();
    ImGui::SameLine(0, em(1.2F));
    const bool undoKey = bench && !typing && pressedWithControl('Z');
    if (button("Undo", bench && bench->history().canUndo(), "Ctrl+Z") || (undoKey && !shift)) {
        ui_.later([bench] { bench->undo(); });
    }
    ImGui::SameLine();
    if (button("Redo", bench && bench->history().canRedo(), "Ctrl+Y") || (undoKey && shift) ||
        (bench && !typing && pressedWithControl('Y'))) {
        ui_.later([bench] { bench->redo(); });
    }
    ImGui::SameLine(0, em(1.2F));
    if (button("Screenshot", true, "F12 saves the picture as a PNG in the working folder.") ||
        pressed(kF12Key)) {
        ui_.later([&session] { session.saveScreenshot(); });
    }
    if (pressedWithControl('Q')) ui_.later([&session] { session.close(); });

    if (session.hasUnsavedChanges()) {
        ImGui::SameLine(0, em(1.2F));
        showText(counted(bench->draft().changes().size(), "unsaved change"), kChangedColor);
    }
    ImGui::SameLine(0, em(1.2F));
    showText(shortened(session.message.text, ImGui::GetContentRegionAvail().x),
             session.message.isError ? kErrorColor : kDimColor);
    tooltip(session.message.text);
}

void Interface::drawTimeBar() {
    Session& session = ui_.session;
    double& seconds = session.view.seconds;
    scrubbing_ = false;
    if (!session.exhibit().isAnimated()) {
        ImGui::AlignTextToFramePadding();
        showText(shortened(mouseHintFor(session), ImGui::GetContentRegionAvail().x, Cut::End),
                 kDimColor);
        return;
    }
    if (playButton(session.playing) || (!ImGui::GetIO().WantTextInput && pressed(' ')))
        session.playing = !session.playing;
    tooltip("Space plays and pauses.");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const double round = session.scene() != nullptr ? session.scene()->clipSeconds() : 0;
    slider("##time", seconds, {0, round > 0 ? round : timeSpan_}, "%.2f s");
    scrubbing_ = ImGui::IsItemActive();
    if (!scrubbing_) timeSpan_ = 10 * std::exp2(std::ceil(std::log2(std::max(seconds / 10, 1.0))));
}

void Interface::drawPicturePanel(ImVec2 size) {
    const Session& session = ui_.session;
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("camera", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    flying_ = steer(
        ui_, !ImGui::GetIO().WantTextInput && !ui_.picker.isOpen() && !session.awaitsAnswer());
    if (const PhoneTwin* phone = session.exhibit().phone()) {
        labelPicture("Desktop", {size.x / 2, size.y});
        labelPicture(phone->label(), size);
    }
    if (const auto& probed = session.exhibit().probed())
        ringPixel(session.exhibit().pictureCorner() + probed->at);
}

void Interface::drawQuestion() {
    Session& session = ui_.session;
    const bool isOfAlias = !session.aliasWarning().empty();
    const char* title = isOfAlias ? "Replace an alias###question" : "Unsaved changes###question";
    if (session.awaitsAnswer() && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(28), 0});
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
        return;
    if (!session.awaitsAnswer()) ImGui::CloseCurrentPopup();
    const Exhibit& edited =
        session.workbench() != nullptr ? *session.workbench() : session.exhibit();
    showWrapped(isOfAlias ? session.aliasWarning()
                          : fmt::format("Save the changes to {}?", fileNameOf(edited.path())),
                kTextColor);
    if (session.message.isError) showWrapped(session.message.text, kErrorColor);
    ImGui::Spacing();
    const auto offer = [&](const char* label, Session::Answer answer, const char* hint,
                           std::optional<int> key) {
        const bool byKey = key && Desktop::isPressed(*key);
        if ((button(label, true, hint) || byKey) && session.awaitsAnswer()) {
            ui_.later([&session, answer] { session.answer(answer); });
        }
        ImGui::SameLine();
    };
    if (isOfAlias) {
        offer("Replace", Session::Answer::Replace, "", std::nullopt);
    } else {
        offer("Save", Session::Answer::Save, "Enter", kEnterKey);
        offer("Save a copy", Session::Answer::SaveCopy, "Under a new name, beside the file.",
              std::nullopt);
        offer("Discard", Session::Answer::Discard, "", std::nullopt);
    }
    offer("Cancel", Session::Answer::Cancel, "Esc", kEscapeKey);
    ImGui::EndPopup();
}

bool Interface::runActions() {
    Session& session = ui_.session;
    const auto actions = std::exchange(ui_.actions, {});
    const auto opened = [&] { return std::pair(&session.exhibit(), session.workbench()); };
    const auto before = opened();
    for (const auto& action : actions) {
        if (opened() != before) break;  // The rest were meant for the file that was open.
        session.message = {};
        session.attempt(action);
    }
    midGesture_ = ImGui::IsAnyItemActive() || flying_;
    if (session.scene() != nullptr && session.workbench() != nullptr && !actions.empty()) {
        session.scene()->showDraft(session.workbench());
        if (midGesture_) session.scene()->showNumbers(*session.workbench());
    }
    if (!midGesture_ && session.workbench())
        session.attempt([&] { session.workbench()->endGesture(); });
    return !actions.empty();
}

bool Interface::draw() {
    Session& session = ui_.session;
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    const float bar = std::floor(em(2.6F));
    const float left = std::floor(std::min(em(18), whole.x * 0.25F));
    // Even while nothing is edited, so that a click does not move the picture.
    const float right = std::floor(std::min(em(26), whole.x * 0.36F));
    const ImVec2 picture(std::max(whole.x - left - right, 1.0F), std::max(whole.y - 2 * bar, 1.0F));

    beginBar("tools", {0, 0}, {whole.x, bar});
    drawToolBar();
    ImGui::End();
    beginPanel("stage", {0, bar}, {left, whole.y - bar});
    drawViewPanel(ui_);
    ImGui::End();
    beginPanel("values", {whole.x - right, bar}, {right, whole.y - bar});
    if (session.workbench()) {
        drawValuesPanel(ui_, *session.workbench());
    } else {
        showWrapped("Click something in the picture to edit its material here.", kDimColor);
    }
    ImGui::End();
    beginBar("time", {left, whole.y - bar}, {picture.x, bar});
    drawTimeBar();
    ImGui::End();
    beginPanel("picture", {left, bar}, picture,
               ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                   ImGuiWindowFlags_NoScrollWithMouse);
    drawPicturePanel(picture);
    ImGui::End();

    if (hasProblems(session)) {
        const float margin = std::floor(em(0.7F));
        const float width = picture.x - 2 * margin;
        ImGui::SetNextWindowPos({left + margin, bar + margin});
        ImGui::SetNextWindowSizeConstraints({0, 0}, {width, picture.y * 0.42F});
        ImGui::SetNextWindowBgAlpha(0.9F);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4F));
        ImGui::Begin("problems", nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
        ImGui::PopStyleVar();
        drawProblems(ui_, width - em(2.4F));
        ImGui::End();
    }
    ui_.picker.draw(ui_.thumbnails);
    drawQuestion();
    const bool acted = runActions();

    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    const auto pixels = [&](float x, float y) {
        return glm::ivec2(std::lround(x * density.x), std::lround(y * density.y));
    };
    const glm::ivec2 corner = pixels(left, bar);
    session.pictureSize = pixels(picture.x, picture.y);
    session.exhibit().showAsPhone(session.asPhone);
    session.exhibit().present(session.view,
                              {corner.x, corner.y, session.pictureSize.x, session.pictureSize.y},
                              pixels(whole.x, whole.y));
    return acted || flying_ || lacksGlyphs();
}

}  // namespace matc::tool
