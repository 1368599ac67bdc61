#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/paths.h"
#include "base/text.h"
#include "material/values.h"
#include "window/ui/context.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

constexpr float kLabelShare = 0.41F;
constexpr std::size_t kMaxRowsUnfolded = 4;

/// A guess that stays put while the value is in it, so that a slider does not change under the
/// hand.
ValueRange steadyRange(double value, bool whole) {
    float& sample =
        *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("range"), static_cast<float>(value));
    const ValueRange range = guessRange(sample, whole);
    if (!ImGui::IsAnyItemActive() && (value < range.low || value > range.high))
        sample = static_cast<float>(value);
    return range;
}

/// The widget of one control. Each function gives the new value if the user changed it.
class ControlRow {
public:
    ControlRow(UiContext& ui, Workbench& bench, const Control& control)
        : ui_(ui),
          bench_(bench),
          control_(control),
          isStandIn_(control.address.kind == ValueKind::StandIn),
          changed_(isStandIn_ ? bench.setup().choices.standIns.contains(control.label)
                              : bench.draft().findChange(control.address) != nullptr) {}

    void draw() {
        drawLabel();
        width_ = ImGui::GetContentRegionAvail().x - em(1.3F);
        const ImVec2 end(ImGui::GetCursorPosX() + width_, ImGui::GetCursorPosY());
        ImGui::BeginGroup();
        ImGui::PushItemWidth(width_);
        if (const auto value = drawWidget()) set(*value);
        ImGui::PopItemWidth();
        ImGui::EndGroup();
        if (changed_) drawRevert(end);
        for (const DefineBox& box : control_.boxes) {
            bool on = box.isOn;
            if (ImGui::Checkbox(literal(box.name).c_str(), &on)) set(box.toggled);
        }
    }

private:
    void set(const std::string& value) const {
        ui_.later([&bench = bench_, control = control_, value] { bench.set(control, value); });
    }

    [[nodiscard]] bool canBeAdopted() const {
        return isStandIn_ && !bench_.isShader() && !control_.numbers().empty() &&
               control_.widget != Widget::Label;
    }

    [[nodiscard]] std::string details() const {
        std::string text = control_.label;
        const ValueKind kind = control_.address.kind;
        if (control_.widget != Widget::Label && (kind == ValueKind::Uniform || isStandIn_))
            text += ": " + toString(control_.type);
        if (!control_.hint.description.empty()) text += "\n" + control_.hint.description;
        if (control_.unused) text += "\nIt has no effect as the pass stands.";
        if (control_.widget == Widget::Label) return text + "\n" + control_.value;
        if (isStandIn_)
            return text + (canBeAdopted() ? "\nRight-click to put it in the material." : "");
        if (!control_.origin.file) return text + "\nThe file does not set it.";
        const int line = control_.origin.position().line;
        if (!bench_.isInherited(control_)) return fmt::format("{}\nSet on line {}.", text, line);
        return fmt::format("{}\nInherited from line {}. A change is saved as an override.", text,
                           line);
    }

    void drawLabel() const {
        const bool readOnly = control_.widget == Widget::Label;
        ImU32 color = control_.unused || readOnly ? kDimColor : kTextColor;
        if (isStandIn_ && !readOnly) color = kStandInColor;
        if (changed_ && !isStandIn_) color = kChangedColor;
        beginRow(control_.label, color, kLabelShare);
        if (ImGui::IsItemHovered()) tooltip(details());
        if (canBeAdopted() && ImGui::BeginPopupContextItem("menu")) {
            if (ImGui::MenuItem("Put this value in the material")) {
                ui_.later([&bench = bench_, control = control_] { bench.adopt(control); });
            }
            ImGui::EndPopup();
        }
    }

    void drawRevert(ImVec2 place) const {
        ImGui::SameLine();
        ImGui::SetCursorPos({place.x + em(0.2F), place.y});
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        ImGui::PushStyleColor(ImGuiCol_Text, isStandIn_ ? kStandInColor : kChangedColor);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
        const bool clicked = ImGui::Button("↺", {em(1.3F), 0});
        ImGui::PopStyleVar();
        ImGui::PopStyleColor(2);
        tooltip(isStandIn_ ? "Back to the preview's own value" : "Back to the saved value");
        if (clicked && isStandIn_) set("");
        if (clicked && !isStandIn_)
            ui_.later([&bench = bench_, address = control_.address] { bench.revert(address); });
    }

    std::optional<std::string> drawWidget() const {
        switch (control_.widget) {
            case Widget::Numbers:
            case Widget::Color: return drawNumbers();
            case Widget::Toggle: return drawToggle();
            case Widget::Choice: {
                const auto picked = pickOne("##choice", control_.value, control_.words);
                return picked ? std::optional(control_.words[*picked]) : std::nullopt;
            }
            case Widget::Channels: return drawChannels();
            case Widget::Text: {
                std::string text = toValidUtf8(control_.value);
                askForGlyphs(text);
                return ImGui::InputText("##text", &text) ? std::optional(std::string(trim(text)))
                                                         : std::nullopt;
            }
            case Widget::Image: drawImage(); break;
            case Widget::Guessed: return drawGuessed();
            case Widget::Label: showText(shortened(control_.value, width_), kDimColor); break;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::string> drawGuessed() const {
        const bool clicked = ImGui::Button(
            (shortened(control_.value, width_ - em(1)) + " ###guess").c_str(), {width_, 0});
        tooltip(control_.value + "\nClick to give it a value of your own.");
        return clicked ? std::optional(control_.words.front()) : std::nullopt;
    }

    [[nodiscard]] std::optional<std::string> drawToggle() const {
        bool on =
            parseBoolean(control_.value).value_or(parseNumber(control_.value).value_or(0) != 0);
        return ImGui::Checkbox("##on", &on) ? std::optional(control_.words[on ? 1 : 0])
                                            : std::nullopt;
    }

    [[nodiscard]] std::optional<std::string> drawChannels() const {
        std::string mask;
        for (const std::string letter : {"R", "G", "B", "A"}) {
            bool on = control_.value.find(letter) != std::string::npos;
            if (letter != "R") ImGui::SameLine();
            ImGui::Checkbox(letter.c_str(), &on);
            if (on) mask += letter;
        }
        if (mask.empty()) mask = "NONE";
        return mask == control_.value ? std::nullopt : std::optional(mask);
    }

    static bool drawColor(std::span<double> numbers) {
        std::array<float, 4> color{0, 0, 0, 1};
        std::ranges::transform(numbers, color.begin(),
                               [](double number) { return static_cast<float>(number); });
        const ImGuiColorEditFlags flags =
            ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_NoOptions |
            (numbers.size() == 3
                 ? ImGuiColorEditFlags_NoAlpha
                 : ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf);
        if (ImGui::ColorButton("##swatch", {color[0], color[1], color[2], color[3]}, flags,
                               {ImGui::CalcItemWidth(), 0})) {
            ImGui::OpenPopup("picker");
        }
        if (!ImGui::BeginPopup("picker")) return false;
        ImGui::SetNextItemWidth(em(16));
        const bool moved = ImGui::ColorPicker4("##picker", color.data(),
                                               flags | ImGuiColorEditFlags_NoSidePreview |
                                                   ImGuiColorEditFlags_DisplayRGB |
                                                   ImGuiColorEditFlags_DisplayHex);
        ImGui::EndPopup();
        std::copy_n(color.begin(), numbers.size(), numbers.begin());
        return moved;
    }

    /// Side by side: sliders for a lone number or a hinted range, and otherwise fields to drag.
    [[nodiscard]] bool drawVector(std::span<double> numbers) const {
        const bool whole = control_.type.base != BaseType::Float;
        const float gap = em(0.2F);
        const auto count = static_cast<float>(numbers.size());
        bool moved = false;
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            ImGui::PushID(static_cast<int>(at));
            if (at > 0) ImGui::SameLine(0, gap);
            ImGui::SetNextItemWidth(std::floor((width_ - gap * (count - 1)) / count));
            const ValueRange range = control_.hint.range.value_or(steadyRange(numbers[at], whole));
            const std::string format = whole ? "%.0f" : formatFor(range);
            if (numbers.size() == 1 || control_.hint.range) {
                moved |= slider("##number", numbers[at], range, format.c_str());
            } else {
                moved |= ImGui::DragScalar("##number", ImGuiDataType_Double, &numbers[at],
                                           static_cast<float>(range.high / 200), nullptr, nullptr,
                                           format.c_str());
            }
            ImGui::PopID();
        }
        return moved;
    }

    /// A line for each element of an array, or column of a matrix.
    [[nodiscard]] std::optional<std::string> drawNumbers() const {
        std::vector<double> numbers = control_.numbers();
        const std::size_t perLine = control_.type.rows;
        const std::size_t lines = (numbers.size() + perLine - 1) / perLine;
        if (lines > kMaxRowsUnfolded &&
            !ImGui::TreeNodeEx("all", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%zu numbers",
                               numbers.size())) {
            return std::nullopt;
        }
        bool moved = false;
        for (std::size_t first = 0; first < numbers.size(); first += perLine) {
            const auto line =
                std::span(numbers).subspan(first, std::min(perLine, numbers.size() - first));
            ImGui::PushID(static_cast<int>(first));
            moved |= control_.widget == Widget::Color ? drawColor(line) : drawVector(line);
            ImGui::PopID();
        }
        return moved ? std::optional(control_.textOf(numbers)) : std::nullopt;
    }

    void drawImage() const {
        const float side = ImGui::GetFrameHeight();
        const ImTextureID thumbnail = control_.image.empty()
                                          ? ImTextureID{}
                                          : ui_.thumbnails.of(bench_.assets(), control_.image);
        if (thumbnail) {
            ImGui::Image(thumbnail, {side, side});
            if (ImGui::IsItemHovered()) {
                ImGui::BeginTooltip();
                ImGui::Image(thumbnail, {em(8.5F), em(8.5F)});
                ImGui::EndTooltip();
            }
            ImGui::SameLine(0, em(0.2F));
        }
        const float width = thumbnail ? width_ - side - em(0.2F) : width_;
        const std::string name =
            shortened(control_.value.empty() ? "none" : fileNameOf(control_.value), width - em(1));
        if (ImGui::Button((name + " ###image").c_str(), {width, 0})) {
            ui_.pickFile("Choose an image for " + control_.label, control_.image, isImagePath,
                         [&session = ui_.session, control = control_](const std::string& path) {
                             session.setImage(control, path);
                         });
        }
        tooltip(control_.value);
    }

    UiContext& ui_;
    Workbench& bench_;
    const Control& control_;
    bool isStandIn_;
    bool changed_;
    float width_ = 0;
};

}  // namespace

void drawControl(UiContext& ui, Workbench& bench, const Control& control) {
    // By material too, so that each starts with its own ranges.
    ImGui::PushID((bench.path() + bench.material()->id + "#" + control.label).c_str());
    ControlRow(ui, bench, control).draw();
    ImGui::PushStyleColor(ImGuiCol_Text, kDimColor);
    const bool open = !control.parts.empty() && ImGui::TreeNode("sampling");
    ImGui::PopStyleColor();
    if (open) {
        for (const Control& part : control.parts) drawControl(ui, bench, part);
        ImGui::TreePop();
    }
    ImGui::PopID();
}

}  // namespace matc::tool
