#include "window/ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "window/ui/theme.h"

namespace matc::tool {
namespace {

constexpr std::size_t kMaxLabelBytes = 400;

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

std::string literal(std::string_view text) {
    std::string label;
    for (const char byte : printable(text.substr(0, kMaxLabelBytes))) {
        if (byte == '#' && label.ends_with('#')) label += "\u200B";
        label += byte;
    }
    askForGlyphs(label);
    return label;
}

void showText(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    const std::string shown = printable(text);
    askForGlyphs(shown);
    ImGui::TextUnformatted(shown.c_str());
    ImGui::PopStyleColor();
}

void showWrapped(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    showText(text, color);
    ImGui::PopTextWrapPos();
}

std::string shortened(std::string_view text, float width, Cut cut) {
    const std::string whole = literal(text);
    std::string shown = whole;
    for (std::size_t kept = whole.size();
         kept > 0 && ImGui::CalcTextSize(shown.c_str()).x > width;) {
        --kept;
        std::size_t headEnd = cut == Cut::Start ? 0 : cut == Cut::End ? kept : kept / 2;
        std::size_t tailBegin = whole.size() - (kept - headEnd);
        while (continuesCharacter(whole[headEnd])) --headEnd;
        while (continuesCharacter(whole[tailBegin])) ++tailBegin;
        shown = whole.substr(0, headEnd) + "…" + whole.substr(tailBegin);
    }
    return shown;
}

void tooltip(std::string_view text) {
    if (text.empty() || ImGui::IsAnyItemActive() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    for (const std::string_view line : split(text, '\n')) showText(line, kTextColor);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void beginPanel(const char* name, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(position);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

bool section(const char* title, bool openAtFirst) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, kBarColor);
    const bool open =
        ImGui::CollapsingHeader(title, openAtFirst ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

void beginRow(std::string_view label, ImU32 color, float labelShare) {
    const float column = std::floor(ImGui::GetWindowWidth() * labelShare);
    ImGui::AlignTextToFramePadding();
    showText(shortened(label, column - ImGui::GetCursorPosX() - em(0.3F)), color);
    ImGui::SameLine(column);
}

bool button(const char* label, bool enabled, std::string_view hint) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    tooltip(hint);
    return pressed;
}

std::optional<std::size_t> pickOne(const char* id, std::string_view current,
                                   std::span<const std::string> items) {
    const float room = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - em(0.6F);
    if (!ImGui::BeginCombo(id, shortened(current, room).c_str(), ImGuiComboFlags_HeightLarge))
        return std::nullopt;
    std::optional<std::size_t> picked;
    for (std::size_t at = 0; at < items.size(); ++at) {
        ImGui::PushID(static_cast<int>(at));
        if (ImGui::Selectable(literal(items[at]).c_str(), items[at] == current)) picked = at;
        if (items[at] == current) ImGui::SetItemDefaultFocus();
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return picked;
}

bool slider(const char* id, double& value, ValueRange range, const char* format) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(low.x + ImGui::CalcItemWidth(), low.y + ImGui::GetFrameHeight());
    const auto placeOf = [&](double number) {
        const double share = std::clamp((number - range.low) / (range.high - range.low), 0.0, 1.0);
        return std::lerp(low.x, high.x, static_cast<float>(share));
    };
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    list.PushClipRect({placeOf(std::min(value, 0.0)), low.y},
                      {placeOf(std::max(value, 0.0)), high.y}, true);
    list.AddRectFilled(low, high, ImGui::GetColorU32(kSliderColor), rounding);
    list.PopClipRect();

    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, IM_COL32(255, 255, 255, 18));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, IM_COL32(255, 255, 255, 30));
    const bool moved =
        ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &range.low, &range.high, format);
    ImGui::PopStyleColor(3);
    return moved;
}

std::string formatFor(ValueRange range) {
    const double decimals = 2 - std::floor(std::log10((range.high - range.low) / 2));
    return fmt::format("%.{}f", static_cast<int>(std::clamp(decimals, 0.0, 9.0)));
}

}  // namespace matc::tool
