#include "window/editing/draft.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/report.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/exit_code.h"
#include "window/editing/fresh_path.h"
#include "window/editing/save_back.h"

namespace matc::tool {

Draft::Draft(Assets assets, std::string path) : assets_(std::move(assets)), path_(std::move(path)) {
    reload();
}

void Draft::reload() {
    if (path_.empty()) return;
    const Checked<DocumentPtr> document = loadDocument(assets_, path_);
    if (!document) {
        diskErrors_ = document.diagnostics();
        return;
    }
    MaterialFile file = readMaterialFile(assets_, document.value());
    file.diagnostics = editingDiagnostics(*file.document);
    std::vector<BlockName> names;
    for (NamedMaterial& material : namedMaterials(*file.document)) {
        if (names.size() == file.materials.size())  // Past those at the top of the file.
            file.materials.push_back(readMaterial(assets_, *file.document, material.block));
        names.push_back(std::move(material.name));
    }
    if (hasErrors(file.diagnostics) || file.materials.empty()) {
        diskErrors_ = file.diagnostics;
        if (!hasErrors(diskErrors_)) {
            report(diskErrors_, rules::kNotAMaterial, spanOfFile(path_),
                   "the file holds no material");
        }
        return;
    }
    diskErrors_.clear();
    base_ = std::move(file);
    materialNames_ = std::move(names);
    for (Change& change : changes_)
        change.theirs = readValue(assets_, *base_.document, change.address);
    std::erase_if(changes_, [](const Change& change) {
        return change.theirs == change.value && change.theirs != change.base;
    });
    applyChanges();
}

std::optional<std::size_t> Draft::findMaterial(const BlockName& name) const {
    const auto found = std::ranges::find(materialNames_, name);
    if (found == materialNames_.end()) return std::nullopt;
    return found - materialNames_.begin();
}

void Draft::useAssets(Assets assets) {
    assets_ = std::move(assets);
    reload();
}

void Draft::applyChanges() {
    edited_ = base_.document;
    for (Change& change : changes_) {
        const DocumentPtr written = writeValue(assets_, *edited_, change.address, change.value);
        change.placed = written != nullptr;
        if (written) edited_ = written;
    }
}

bool Draft::set(const ValueAddress& address, const std::string& shown, const std::string& value) {
    if (!edited_ || !writeValue(assets_, *edited_, address, value)) return false;
    const auto inFile = readValue(assets_, *base_.document, address);
    Change change{address, value, shown, inFile, inFile};
    if (const Change* earlier = findChange(address)) {
        change.original = earlier->original;
        change.base = earlier->base;
    }
    std::erase_if(changes_, [&](const Change& other) { return other.address == address; });
    if (value != inFile.value_or(change.original)) changes_.push_back(change);
    applyChanges();
    // Through a variable, another change may still reach this value.
    if (inFile == value && readValue(assets_, *edited_, address) != value) {
        changes_.push_back(change);
        applyChanges();
    }
    return true;
}

const Change* Draft::findChange(const ValueAddress& address) const {
    const auto found = std::ranges::find(changes_, address, &Change::address);
    return found == changes_.end() ? nullptr : &*found;
}

bool Draft::hasConflicts() const { return std::ranges::any_of(changes_, &Change::conflicts); }

void Draft::keepMine(const ValueAddress& address) {
    for (Change& change : changes_) {
        if (change.address == address) change.base = change.theirs;
    }
}

void Draft::drop(const ValueAddress& address) {
    // `address` may belong to the change that goes.
    const auto found = std::ranges::find(changes_, address, &Change::address);
    if (found != changes_.end()) changes_.erase(found);
    applyChanges();
}

void Draft::save() {
    if (isStockPath(path_)) {
        throw ToolError(
            "a stock material cannot be changed; start your own with 'matc new --from'");
    }
    reload();
    if (changes_.empty()) return;
    const bool deleted = !assets_.files().revision(path_);
    if (!diskErrors_.empty() && !deleted)
        throw ToolError("the file on disk has errors; mend them, then save");
    if (hasConflicts())
        throw ToolError("some of these values also changed on disk; choose which to keep");
    const std::string_view earlier = base_.document->syntax().file->text();
    throwIfFailed(saveFile(path_, deleted ? std::nullopt : std::optional(earlier),
                           edited_->syntax().file->text()));
    changes_.clear();
    reload();
}

std::string Draft::saveCopy() const {
    std::string text = edited_->syntax().file->text();
    const std::string_view lineEnd = lineEndOf(base_.document->syntax().file->text());
    for (const Change& change : changes_) {
        if (change.placed) continue;
        text += fmt::format("{0}// Its block is gone: {1} = {2}{0}", lineEnd,
                            describe(change.address), change.value);
    }
    const auto writeIn = [&](const std::string& folder) {
        std::string copy = freshPath(folder, std::string(stemOf(path_)) + ".unsaved", ".material");
        throwIfFailed(saveFile(copy, std::nullopt, text));
        return copy;
    };
    try {
        return writeIn(isStockPath(path_) ? absolutePath(".") : folderOf(path_));
    } catch (const ToolError&) {
        std::error_code ignored;
        return writeIn(fromNativePath(std::filesystem::temp_directory_path(ignored)));
    }
}

}  // namespace matc::tool
