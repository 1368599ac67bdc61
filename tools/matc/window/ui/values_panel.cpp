#include <algorithm>

#include "base/paths.h"
#include "window/ui/context.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

void drawGroup(UiContext& ui, Workbench& bench, const char* title,
               const std::vector<Control>& controls, bool open = true) {
    if (controls.empty() || !section(title, open)) return;
    ImGui::PushID(title);
    for (const Control& control : controls) {
        // Such as the stencil keys, until stencilTest is on or the file sets them.
        const bool irrelevant =
            control.unused && !control.origin.file && control.address.kind == ValueKind::State;
        if (!irrelevant) drawControl(ui, bench, control);
    }
    ImGui::PopID();
}

void drawStandIns(UiContext& ui, Workbench& bench, const PassControls& pass) {
    // Those that are no uniform, such as a stencil mask, have no control.
    std::vector<Control> standIns = pass.standIns;
    for (const StandIn& standIn : bench.standIns()) {
        const auto isUniform = [&](const ShaderInput& input) { return input.name == standIn.name; };
        if (ui.session.scene() == nullptr &&
            std::ranges::none_of(bench.preview().inputs(), isUniform)) {
            standIns.push_back({.address = {.kind = ValueKind::StandIn},
                                .label = standIn.name,
                                .value = standIn.value});
        }
    }
    if (standIns.empty() || !section("Stand-ins", !pass.standIns.empty())) return;
    showWrapped("The game supplies these. They are kept in the preview settings alone.", kDimColor);
    if (const std::string unset = describeUnsupplied(bench.standIns()); !unset.empty())
        showWrapped(unset, kWarningColor);
    ImGui::PushID("stand-ins");
    for (const Control& control : standIns) drawControl(ui, bench, control);
    ImGui::PopID();
    const bool hasConstants = std::ranges::any_of(
        pass.standIns, [](const Control& control) { return !control.numbers().empty(); });
    if (button("Copy as code", hasConstants, "The calls that give these values in the game.")) {
        ui.later([&session = ui.session, &bench] {
            ImGui::SetClipboardText(bench.standInsAsCode().c_str());
            session.message = {"Copied the calls that set these values"};
        });
    }
}

void drawPass(UiContext& ui, Workbench& bench, const PassControls& pass) {
    drawGroup(ui, bench, "Values", pass.uniforms);
    drawGroup(ui, bench, "Textures", pass.textures);
    // A scene file gives its nodes their values itself.
    if (ui.session.scene() == nullptr || ui.session.scene()->isLevel())
        drawStandIns(ui, bench, pass);
    drawGroup(ui, bench, "Render state", pass.state);
    drawGroup(ui, bench, "Shaders", pass.shader);
    drawGroup(ui, bench, "Set by the engine", pass.automatic, false);
}

void drawPickedName(UiContext& ui, const Workbench& bench) {
    if (ImGui::Button("Done")) ui.later([&session = ui.session] { session.stopEditing(); });
    ImGui::SameLine();
    const std::string id = bench.material() != nullptr ? bench.material()->id : "";
    showText(shortened(std::string(fileNameOf(bench.path())) + (id.empty() ? "" : " · " + id),
                       ImGui::GetContentRegionAvail().x),
             kTextColor);
    tooltip(bench.path());
    ImGui::Spacing();
}

}  // namespace

void drawValuesPanel(UiContext& ui, Workbench& bench) {
    if (ui.session.scene() != nullptr) drawPickedName(ui, bench);
    const std::vector<PassControls>& passes = bench.controls();
    if (passes.empty()) {
        showWrapped("The controls appear once the material has a pass to draw.", kDimColor);
    } else if (passes.size() == 1) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        drawPass(ui, bench, passes.front());
    } else if (ImGui::BeginTabBar("passes", ImGuiTabBarFlags_FittingPolicyScroll)) {
        for (std::size_t at = 0; at < passes.size(); ++at) {
            if (!ImGui::BeginTabItem(
                    (literal(passes[at].name) + " ###" + std::to_string(at)).c_str()))
                continue;
            drawPass(ui, bench, passes[at]);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
}

}  // namespace matc::tool
