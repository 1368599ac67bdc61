// The user's changes. What is shown is in workbench.cpp.
#include <fmt/format.h>

#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "common/uniform_lines.h"
#include "material/locate.h"
#include "window/editing/save_back.h"
#include "window/workbench.h"

namespace matc::tool {

bool Workbench::isInherited(const Control& control) const {
    if (shader_) return false;
    const SyntaxTree& tree = draft_.edited()->syntax();
    const Range own = tree.extent(draft_.edited()->block(entry_->block).node);
    return control.origin.file &&
           (control.origin.begin < own.begin || control.origin.begin >= own.end);
}

void Workbench::take(const Step& step) {
    const ValueAddress& address = step.address;
    if (address.level.front() != materialName_) {  // Undo shows what it undoes.
        const auto index = draft_.findMaterial(address.level.front());
        if (!index) throw ToolError(fmt::format("the file no longer has {}", describe(address)));
        selectMaterial(*index);
    }
    if (address.kind == ValueKind::StandIn) {
        choices_.standIns.erase(address.key);
        if (!step.after.empty()) choices_.standIns.emplace(address.key, step.after);
        choicesUnsaved_ = true;
    } else if (!draft_.set(address, step.before, step.after)) {
        throw ToolError(fmt::format("the file cannot give {} the value {}", describe(address),
                                    quote(step.after)));
    }
    const bool isImage = address.key == "path";
    options_.overrides.erase(isImage ? address.sampler : address.key);
    if (address.kind == ValueKind::Defines) hints_.reset();
    showAgain();
}

void Workbench::set(const Control& control, const std::string& value) {
    Step step{control.address, control.value, value};
    if (control.address.kind == ValueKind::StandIn) {
        const auto chosen = choices_.standIns.find(control.address.key);
        step.before = chosen == choices_.standIns.end() ? "" : chosen->second;
    }
    if (step.before == step.after) return;
    take(step);
    history_.record(std::move(step));
}

std::string Workbench::spellImage(const Control& control, const std::string& path) const {
    if (control.address.kind == ValueKind::StandIn) return path;
    std::vector<std::string> spellings;
    if (control.hasAlias()) spellings.push_back(control.value);
    const auto config = gameConfig(assets());
    for (const auto& alias : config->aliases) spellings.push_back("@" + alias.first);
    std::vector<std::string> folders = assets().options().roots;
    folders.push_back(folderOf(this->path()));
    for (const std::string& folder : folders) {
        if (isInside(path, folder)) spellings.push_back(relativePath(path, folder));
    }
    for (const std::string& written : spellings) {
        const auto found =
            locateImage(assets(), entry_->material, {written, entry_->material.span});
        if (found && found.value() == path) return written;
    }
    throw ToolError(fmt::format("the game would not find {}; move it under {}",
                                quote(fileNameOf(path)), quote(displayPath(folders.front()))));
}

void Workbench::adopt(const Control& standIn) {
    Step step{standIn.address, "", standIn.value};
    step.address.kind = ValueKind::Uniform;
    take(step);
    history_.record(std::move(step));
}

std::string Workbench::standInsAsCode() const {
    const SourcePtr loader = program() ? program()->pass().span.file : nullptr;
    const std::string name = loader ? loader->name() : "";
    return uniformLines(preview_->inputs(), targetOf(assets(), entry_->material),
                        name.substr(0, name.rfind('#')));
}

void Workbench::revert(const ValueAddress& address) {
    const Change* change = draft_.findChange(address);
    if (!change) return;
    history_.endGesture();
    if (change->placed)
        history_.record({address, change->value, change->theirs.value_or(change->original)});
    history_.endGesture();
    draft_.drop(address);
    showAgain();
}

void Workbench::keepMine(const ValueAddress& address) { draft_.keepMine(address); }

void Workbench::endGesture() {
    history_.endGesture();
    if (!std::exchange(choicesUnsaved_, false)) return;
    settings_.remember(entry_->material, choices_);
    remembered_.second = settings_.choicesFor(entry_->material);
}

void Workbench::undo() {
    if (const auto step = history_.undo()) take(*step);
}

void Workbench::redo() {
    if (const auto step = history_.redo()) take(*step);
}

void Workbench::save() {
    history_.endGesture();
    draft_.reload();
    showAgain();  // So that a refusal's cause is on show.
    draft_.save();
    showAgain();
}

}  // namespace matc::tool
