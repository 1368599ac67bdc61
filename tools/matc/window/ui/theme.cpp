#include "window/ui/theme.h"

#include <utf8.h>

#include <array>
#include <cmath>
#include <initializer_list>
#include <map>
#include <set>
#include <vector>

#include "preview/font.h"

namespace matc::tool {
namespace {

constexpr float kFontHeight = 15;

/// Like ImGui's own state, there is one for the program.
struct ExtraGlyphs {
    std::set<char32_t> asked;
    /// For each font of the system, ImGui's ranges of one character each, and their end.
    std::map<const FontFace*, std::vector<ImWchar>> ranges;
    bool areBuilt = true;
};

ExtraGlyphs& extraGlyphs() {
    static ExtraGlyphs glyphs;
    return glyphs;
}

void paint(std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts)
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
}

void setColors() {
    paint({ImGuiCol_Text}, kTextColor);
    paint({ImGuiCol_TextDisabled}, kDimColor);
    paint({ImGuiCol_WindowBg}, IM_COL32(31, 33, 38, 255));
    paint({ImGuiCol_PopupBg}, IM_COL32(38, 40, 47, 255));
    paint({ImGuiCol_Border, ImGuiCol_Separator}, IM_COL32(62, 66, 76, 255));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab}, IM_COL32(49, 52, 61, 255));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_TabHovered},
          IM_COL32(63, 68, 81, 255));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive},
          IM_COL32(71, 78, 95, 255));
    paint({ImGuiCol_Header, ImGuiCol_TabActive}, IM_COL32(48, 88, 156, 255));
    paint({ImGuiCol_CheckMark}, IM_COL32(130, 178, 255, 255));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarBg}, 0);
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, kBarColor);
    paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 130));
}

void buildFont(float pixels) {
    // Latin, Greek and Cyrillic; punctuation; arrows; geometric shapes; the replacement character.
    static constexpr std::array<ImWchar, 13> kRanges{0x20,   0x52F,  0x1E00, 0x1EFF, 0x2000,
                                                     0x203A, 0x2190, 0x21BB, 0x25A0, 0x25CF,
                                                     0xFFFD, 0xFFFD, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    const auto add = [&](const FontFace& face, const ImWchar* ranges) {
        fonts.AddFontFromMemoryTTF(const_cast<unsigned char*>(face.bytes.data()),
                                   static_cast<int>(face.bytes.size()),
                                   pixels * face.relativeHeight, &config, ranges);
    };
    add(embeddedFont(), kRanges.data());
    config.MergeMode = true;
    for (const auto& [face, ranges] : extraGlyphs().ranges) add(*face, ranges.data());
    extraGlyphs().areBuilt = true;
}

}  // namespace

void askForGlyphs(std::string_view text) {
    ExtraGlyphs& extra = extraGlyphs();
    for (auto at = text.begin(); at != text.end();) {
        const char32_t character = utf8::unchecked::next(at);
        if (character < 0x80 || character > IM_UNICODE_CODEPOINT_MAX ||
            !extra.asked.insert(character).second)
            continue;
        const FontFace& face = fontFor(character);
        if (&face == &embeddedFont()) continue;
        std::vector<ImWchar>& ranges = extra.ranges.try_emplace(&face, 1, ImWchar{0}).first->second;
        ranges.insert(ranges.begin(), 2, static_cast<ImWchar>(character));
        extra.areBuilt = false;
    }
}

bool lacksGlyphs() { return !extraGlyphs().areBuilt; }

void applyTheme(float scale, float density) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {7, 6};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;
    style.GrabMinSize = 1;
    style.IndentSpacing = 14;
    style.FrameRounding = style.TabRounding = style.PopupRounding = style.ChildRounding = 4;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    setColors();
    const float pixels = std::round(kFontHeight * scale * density);
#if IMGUI_VERSION_NUM < 19200
    buildFont(pixels);
    ImGui::GetIO().FontGlobalScale = 1 / density;
#else  // It draws glyphs at whatever size and density they are needed.
    if (ImGui::GetIO().Fonts->Fonts.empty() || lacksGlyphs()) buildFont(pixels);
    style.FontSizeBase = pixels / density;
#endif
}

}  // namespace matc::tool
