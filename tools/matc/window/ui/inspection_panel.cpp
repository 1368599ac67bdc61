#include <fmt/format.h>

#include "base/paths.h"
#include "window/ui/context.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

void drawViewChoice(UiContext& ui) {
    View& view = ui.session.view;
    const std::string current = nameOfView(view);
    viewRow("View");
    if (ImGui::BeginCombo("##view", literal(current).c_str(), ImGuiComboFlags_HeightLargest)) {
        if (ImGui::IsWindowAppearing())
            ui.later([&ui] { ui.varyings = ui.session.exhibit().varyings(ui.session.view); });
        const auto offer = [&](std::string_view name) {
            if (ImGui::Selectable(literal(name).c_str(), name == current)) chooseView(view, name);
        };
        for (const std::string_view name : kViewModeNames) offer(name);
        ImGui::Separator();
        for (const std::string& name : ui.varyings) offer(name);
        ImGui::EndCombo();
    }
    if (view.mode != ViewMode::Color) showWrapped(legendOf(view.mode), kDimColor);
}

void drawWriter(UiContext& ui, const PixelReport& report, const PixelWriter& writer) {
    const bool isLast = &writer == report.writers.data();
    const PassOrigin& origin = writer.origin;
    showWrapped((isLast ? "Written by " : "Over ") + origin.description, kTextColor);
    if (const Span& place = origin.place; place.file)
        tooltip(fmt::format("{}:{}", displayPath(place.file->name()), place.position().line));
    ImGui::Indent();
    for (const std::string& line : describeValues(report, writer)) showWrapped(line, kDimColor);
    ImGui::PushID(&writer);
    if (ui.session.scene() != nullptr && origin.material.file && report.writers.size() > 1 &&
        ImGui::SmallButton("Edit"))
        ui.later([&session = ui.session, origin] { session.edit(origin); });
    ImGui::PopID();
    ImGui::Unindent();
}

}  // namespace

void drawInspection(UiContext& ui) {
    drawViewChoice(ui);
    const std::optional<PixelReport>& report = ui.session.exhibit().probed();
    if (!report) return showWrapped("Click the picture to see what wrote a pixel.", kDimColor);
    showWrapped(describeColor(*report), kAccentColor);
    if (report->writers.empty()) showWrapped("No pass wrote it.", kTextColor);
    for (const PixelWriter& writer : report->writers) drawWriter(ui, *report, writer);
}

}  // namespace matc::tool
