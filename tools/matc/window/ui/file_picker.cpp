#include "window/ui/file_picker.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "matc/material/file_system.h"
#include "window/exhibit.h"
#include "window/ui/desktop.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {

void FilePicker::ask(Request request) {
    request_ = std::move(request);
    opening_ = true;
    enter(isFolder(request_.folder) ? request_.folder : absolutePath("."));
}

void FilePicker::enter(const std::string& folder) {
    request_.folder = folder;
    names_ = diskFiles()->list(folder);
    std::erase_if(names_, [this](const std::string& name) {
        return name.starts_with('.') || !(name.ends_with('/') || request_.accepts(name));
    });
    std::ranges::stable_partition(names_,
                                  [](const std::string& name) { return name.ends_with('/'); });
    if (folderOf(folder) != folder) names_.insert(names_.begin(), "../");
    typed_.clear();
    complaint_.clear();
}

void FilePicker::pick(const std::string& name) {
    const std::string path = joinPath(request_.folder, name);
    if (isFolder(path)) {
        enter(path);
    } else if (!diskFiles()->revision(path)) {
        complaint_ = "There is no file " + quote(name) + ".";
    } else {
        ImGui::CloseCurrentPopup();
        request_.onPicked(path);
    }
}

std::optional<std::string> FilePicker::drawNames(Thumbnails& thumbnails) const {
    std::optional<std::string> picked;
    const float side = std::floor(em(6.3F));
    bool followsImage = false;
    for (const std::string& name : names_) {
        const bool isImage = !name.ends_with('/') && isImagePath(name);
        if (std::exchange(followsImage, isImage) && isImage) {
            ImGui::SameLine();
            if (ImGui::GetContentRegionAvail().x < side) ImGui::NewLine();
        }
        ImGui::PushID(name.c_str());
        ImGui::PushStyleColor(ImGuiCol_Text, name.ends_with('/') ? kAccentColor : kTextColor);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        if (isImage ? ImGui::Selectable("##image", false, 0, {side, side + em(1.3F)})
                    : ImGui::Selectable(literal(name).c_str()))
            picked = name;
        ImGui::PopStyleColor();
        ImGui::PopID();
        if (!isImage || !ImGui::IsItemVisible()) continue;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImVec2 end(corner.x + side, corner.y + side);
        list.AddRectFilled(corner, end, kBarColor);
        if (const ImTextureID picture = thumbnails.of(disk_, joinPath(request_.folder, name)))
            list.AddImage(picture, corner, end);
        list.AddText({corner.x, end.y + em(0.15F)}, kTextColor, shortened(name, side).c_str());
        tooltip(name);
    }
    return picked;
}

void FilePicker::draw(Thumbnails& thumbnails) {
    const std::string title = literal(request_.title) + "###picker";
    if (std::exchange(opening_, false)) ImGui::OpenPopup(title.c_str());
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(38), em(27)});
    open_ = ImGui::BeginPopupModal(title.c_str(), nullptr,
                                   ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    if (!open_) return;

    showText(shortened(request_.folder, ImGui::GetContentRegionAvail().x, Cut::Start), kDimColor);
    ImGui::BeginChild("names", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
    std::optional<std::string> picked = drawNames(thumbnails);
    if (picked) ImGui::SetScrollY(0);
    ImGui::EndChild();

    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    askForGlyphs(typed_);
    if (ImGui::InputTextWithHint("##path", "Click a file, or type a path and press Enter", &typed_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        picked = typed_;
    }
    if (ImGui::Button("Cancel") || Desktop::isPressed(kEscapeKey)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    showText(complaint_, kErrorColor);
    if (picked) pick(*picked);
    ImGui::EndPopup();
}

}  // namespace matc::tool
