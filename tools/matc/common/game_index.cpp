#include "common/game_index.h"

#include <fmt/format.h>

#include "base/paths.h"
#include "base/text.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "common/inputs.h"

namespace matc::tool {
namespace {

std::string spellingOfSubject(const Subject& subject) {
    const char* mark = subject.file.empty() || subject.name.empty() ? "" : "#";
    return (subject.file.empty() ? "" : displayPath(subject.file)) + mark + subject.name;
}

}  // namespace

Projects projectsForIndex(const ProjectOptions& options) {
    return Projects(options, withUtf16Decoded(diskFiles()));
}

UseIndex indexAround(const Projects& projects, const std::string& path) {
    const std::string here = absolutePath(".");
    const std::string top = isFolder(path)         ? path
                            : isInside(path, here) ? here
                                                   : projects.of(path)->folder;
    UseIndex index =
        valueOrThrow(UseIndex::make(projects, path, isInside(path, top) ? top : folderOf(path)));
    logInferences(*projects.of(index.folder()));
    return index;
}

UseIndex indexFor(const Projects& projects, const ProjectOptions& options,
                  std::string_view subject) {
    const auto input = subject.empty() ? std::nullopt : projects.find(withoutKind(subject));
    const std::string here = absolutePath(".");
    const std::string root = projects.of(here)->assets.options().roots.front();
    const std::string place = options.roots.empty() || isInside(root, here) ? here : root;
    if (!input || isStockPath(input->url)) return indexAround(projects, place);
    const std::string file(splitUrl(input->project->assets, input->url).path);
    // A file that a root has led to may be the engine's, whose users are not all here.
    const bool isTyped =
        file == absolutePath(splitUrl(input->project->assets, withoutKind(subject)).path);
    return indexAround(projects, isTyped && !isFolder(file) ? file : place);
}

Subject onlySubject(std::string_view text, const std::vector<Subject>& subjects) {
    if (subjects.size() == 1) return subjects.front();
    std::vector<std::string> spellings;
    spellings.reserve(subjects.size());
    for (const Subject& subject : subjects)
        spellings.push_back(
            fmt::format("'{}:{}'", toString(subject.kind), spellingOfSubject(subject)));
    throw ToolError(
        fmt::format("{} may mean {} things; write {}", quote(text), subjects.size(),
                    listOf(std::vector<std::string_view>(spellings.begin(), spellings.end()))));
}

std::string describeSubject(const Subject& subject) {
    return fmt::format("the {} {}", toString(subject.kind), spellingOfSubject(subject));
}

std::string describeNote(const RelatedPlace& note) {
    const Span& span = note.span;
    std::string text = !span.file                  ? ""
                       : span.file->text().empty() ? printable(displayPath(span.file->name()))
                                                   : describePlace(span);
    if (text == "." && !note.message.empty()) text.clear();
    return text + (text.empty() || note.message.empty() ? "" : ": ") + printable(note.message);
}

}  // namespace matc::tool
