#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/excerpt.h"
#include "window/ui/context.h"
#include "window/ui/theme.h"
#include "window/ui/widgets.h"

namespace matc::tool {
namespace {

constexpr std::size_t kMaxProblemsShown = 50;

std::string shortPlace(const Span& span) {
    if (!span.file) return {};
    const std::string name(fileNameOf(span.file->name()));
    return span.file->text().empty() ? name : fmt::format("{}:{}", name, span.position().line);
}

void drawConflict(UiContext& ui, Workbench& bench, const Change& change) {
    showText(change.placed ? fmt::format("{} also changed on disk: there it is {}, and here {}.",
                                         describe(change.address),
                                         change.theirs.value_or("not set"), change.value)
                           : fmt::format("You set {} to {}, but the file no longer has that block.",
                                         describe(change.address), change.value),
             kChangedColor);
    if (change.placed) {
        if (ImGui::Button("Keep mine"))
            ui.later([&bench, address = change.address] { bench.keepMine(address); });
        ImGui::SameLine();
    }
    if (ImGui::Button(change.placed ? "Take the file's" : "Drop the change")) {
        ui.later([&bench, address = change.address] { bench.revert(address); });
    }
}

void drawDiagnostic(const Diagnostic& diagnostic) {
    const bool isError = diagnostic.severity == Severity::Error;
    const Span& span = diagnostic.span;
    ImGui::Spacing();
    ImGui::BeginGroup();
    showText(span.file ? shortPlace(span) : toString(diagnostic.severity),
             isError ? kErrorColor : kWarningColor);
    ImGui::SameLine();
    showText(diagnostic.message, kTextColor);
    ImGui::Indent();
    if (isError && span.file && !span.file->text().empty()) {
        const std::string_view line = trim(span.file->line(span.position().line));
        if (!line.empty()) showText(makeExcerpt(line, 0, 0).text, kAccentColor);
    }
    if (!diagnostic.help.empty()) showText(diagnostic.help, kDimColor);
    ImGui::Unindent();
    ImGui::EndGroup();

    std::string details = span.file ? span.file->name() + "\n" : "";
    for (const RelatedPlace& place : diagnostic.related)
        details += fmt::format("{}: {}\n", shortPlace(place.span), place.message);
    tooltip(details + "For more: matc explain " + diagnostic.rule);
}

std::string summaryOf(const Exhibit& exhibit, std::size_t errors) {
    const std::size_t warnings = exhibit.diagnostics().size() - errors;
    std::string summary = errors > 0 ? counted(errors, "error") : "";
    if (warnings > 0) summary += (errors > 0 ? ", " : "") + counted(warnings, "warning");
    const auto endsGame = [](const Diagnostic& one) {
        return one.endsGame && one.severity == Severity::Error;
    };
    if (std::ranges::any_of(exhibit.diagnostics(), endsGame)) summary += " · the game ends here";
    return exhibit.isStale() ? summary + " · this is the last good picture" : summary;
}

}  // namespace

bool hasProblems(const Session& session) {
    return !session.exhibit().diagnostics().empty() ||
           (session.workbench() && session.workbench()->draft().hasConflicts());
}

void drawProblems(UiContext& ui, float width) {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    if (Workbench* bench = ui.session.workbench()) {
        for (const Change& change : bench->draft().changes()) {
            ImGui::PushID(describe(change.address).c_str());
            if (change.conflicts()) drawConflict(ui, *bench, change);
            ImGui::PopID();
        }
    }
    const Diagnostics& diagnostics = ui.session.exhibit().diagnostics();
    if (!diagnostics.empty()) {
        const std::size_t errors =
            std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
        // Errors fold apart from warnings, so that they show even when the warnings were put away.
        ImGui::PushStyleColor(ImGuiCol_Text, errors > 0 ? kErrorColor : kWarningColor);
        const bool open =
            ImGui::TreeNodeEx(errors > 0 ? "errors" : "warnings",
                              ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_NoTreePushOnOpen,
                              "%s", summaryOf(ui.session.exhibit(), errors).c_str());
        ImGui::PopStyleColor();
        const std::size_t shown = open ? std::min(diagnostics.size(), kMaxProblemsShown) : 0;
        for (std::size_t at = 0; at < shown; ++at) drawDiagnostic(diagnostics[at]);
        if (open && shown < diagnostics.size())
            showText("matc validate lists the rest.", kDimColor);
    }
    ImGui::PopTextWrapPos();
}

}  // namespace matc::tool
