#include "rename/rename.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/diff.h"
#include "common/exit_code.h"
#include "common/game_index.h"
#include "common/log.h"
#include "material/edits.h"
#include "rename/all_or_none.h"

namespace matc::tool {
namespace {

/// A bare name stays in the file's folder. A path starts where that of the old name did.
std::string newPathOf(const std::string& file, std::string_view oldName,
                      const std::string& newName) {
    if (newName.empty()) throw ToolError("the new name is empty");
    const std::string typed = '/' + normalizePath(withoutKind(oldName));
    const bool isFromRoot =
        file != absolutePath(withoutKind(oldName)) && typed.rfind('/') > 0 && file.ends_with(typed);
    const bool isBare = fileNameOf(newName) == newName && newName != "." && newName != "..";
    const std::string path = isBare ? joinPath(folderOf(file), newName)
                             : isFromRoot
                                 ? absolutePath(newName, file.substr(0, file.size() - typed.size()))
                                 : absolutePath(newName);
    return fileNameOf(newName).empty() || (!isBare && isFolder(path))
               ? joinPath(path, fileNameOf(file))
               : path;
}

/// NEW may repeat what OLD has before its name.
std::string newNameOf(const Subject& subject, const RenameOptions& options) {
    const std::string name(withoutKind(options.newName));
    if (subject.kind == Subject::Kind::File) return newPathOf(subject.file, options.oldName, name);
    const std::string_view old = withoutKind(options.oldName);
    const std::string_view file = old.substr(0, old.rfind('#') + 1);
    return name.starts_with(file) ? name.substr(file.size()) : name;
}

/// `edits` are in order. With `asText`, UTF-16 stays decoded.
std::vector<Rewrite> rewritesOf(std::span<const Edit> edits, bool asText) {
    std::vector<Rewrite> rewrites;
    while (!edits.empty()) {
        const SourceFile& file = *edits.front().span.file;
        const auto count = std::ranges::count_if(
            edits, [&](const Edit& edit) { return edit.span.file->name() == file.name(); });
        const std::string bytes =
            asText ? "" : valueOrThrow(diskFiles()->read(file.name(), std::string().max_size()));
        rewrites.push_back({file.name(), encodedLike(bytes, file.text()),
                            encodedLike(bytes, applyEdits(file.text(), edits.first(count)))});
        edits = edits.subspan(count);
    }
    return rewrites;
}

/// `git apply` takes the edits of a moved file only under the header of its move.
void printRenaming(const Renaming& plan) {
    const std::vector<Rewrite> rewrites = rewritesOf(plan.edits, true);
    for (const Rewrite& file : rewrites) {
        if (std::ranges::count(plan.moves, file.path, &FileMove::from) == 0)
            printDiff(file.path, file.before, file.after);
    }
    for (const FileMove& move : plan.moves) {
        const std::string from = printable(displayPath(move.from));
        const std::string to = printable(displayPath(move.to));
        std::string patch =
            fmt::format("diff --git a/{0} b/{1}\nrename from {0}\nrename to {1}\n", from, to);
        const auto file = std::ranges::find(rewrites, move.from, &Rewrite::path);
        if (file != rewrites.end() && file->before != file->after) {
            const std::string diff = unifiedDiff("", file->before, file->after);
            patch +=
                fmt::format("--- a/{}\t\n+++ b/{}\t\n{}", from, to, diff.substr(diff.find("@@")));
        }
        printPatch(patch);
    }
}

}  // namespace

int runRename(const RenameOptions& options) {
    const Projects projects = projectsForIndex(options.project);
    const UseIndex index = indexFor(projects, options.project, options.oldName);
    const std::vector<Subject> subjects = subjectsNamed(index, options.oldName);
    if (subjects.empty()) {
        throw ToolError(
            isFolder(absolutePath(options.oldName))
                ? fmt::format("{} is a folder; rename its files one by one", quote(options.oldName))
                : fmt::format("there is no file, material or uniform {} in {}",
                              quote(options.oldName), quote(displayPath(index.folder()))));
    }
    const Subject subject = onlySubject(options.oldName, subjects);
    logInfo(fmt::format("{} is {}", quote(options.oldName), describeSubject(subject)));

    const Renaming plan = planRenaming(index, subject, newNameOf(subject, options));
    if (plan.refusal) throw ToolError("nothing is renamed: " + describeNote(*plan.refusal));
    for (const RelatedPlace& doubt : plan.doubts)
        logWarning("left as it is: " + describeNote(doubt));
    for (const RelatedPlace& place : plan.breaks)
        (options.force ? logWarning : logError)("cannot be rewritten: " + describeNote(place));
    if (!plan.breaks.empty() && !options.force)
        throw ToolError(
            "nothing is renamed, since the game would break; --force renames all the rest");

    const std::vector<Rewrite> rewrites = rewritesOf(plan.edits, false);
    if (options.diff) {
        printRenaming(plan);
    } else {
        throwIfFailed(changeAllOrNone(rewrites, plan.moves));
        for (const Rewrite& file : rewrites) logInfo("changed " + displayPath(file.path));
        for (const FileMove& move : plan.moves)
            logInfo(fmt::format("moved {} to {}", displayPath(move.from), displayPath(move.to)));
    }
    logInfo(fmt::format("{} in {} {}", counted(plan.edits.size(), "place"),
                        counted(rewrites.size(), "file"),
                        options.diff ? "would change" : "changed"));
    return kExitOk;
}

}  // namespace matc::tool
