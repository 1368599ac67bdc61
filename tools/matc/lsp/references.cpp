#include "lsp/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/paths.h"
#include "base/text.h"
#include "common/game_index.h"

namespace matc::tool::lsp {
namespace {

constexpr std::size_t kMostPlacesInMessage = 3;

std::string listOfNotes(const std::vector<RelatedPlace>& notes) {
    std::string text;
    for (std::size_t n = 0; n < std::min(notes.size(), kMostPlacesInMessage); ++n)
        text += (n == 0 ? "" : "; ") + describeNote(notes[n]);
    if (notes.size() > kMostPlacesInMessage)
        text += fmt::format("; and {} more", notes.size() - kMostPlacesInMessage);
    return text;
}

[[noreturn]] void refuseRequest(const std::string& reason) {
    throw ProtocolError(ErrorCode::RequestFailed, reason);
}

/// Outside a game, the editor's folder is the project.
UseIndex indexOfWorkspace(const Workspace& workspace, const Client& client,
                          const std::string& path) {
    const Projects projects = workspace.snapshot();
    std::vector<std::string> tops = client.folders;
    tops.insert(tops.end(), {projects.of(path)->folder, folderOf(path)});
    const auto top = std::ranges::find_if(
        tops, [&](const std::string& folder) { return isInside(path, folder); });
    auto index = UseIndex::make(projects, path, *top);
    if (!index) refuseRequest(index.diagnostics().front().message);
    return std::move(index).value();
}

Json locationsOf(const Workspace& workspace, const std::vector<Reference>& references,
                 bool withDefinitions) {
    Json list = Json::array();
    for (const auto& [span, isDefinition] : references) {
        if ((withDefinitions || !isDefinition) && !isStockPath(span.file->name()))
            list.push_back(
                {{"uri", workspace.uriOf(span.file->name())}, {"range", toLspRange(span)}});
    }
    return list;
}

/// A path is from the file's own folder. Axmol's names of shaders have no extension.
std::string newNameAt(const SubjectAt& found, std::string name) {
    const std::string& file = found.subject.file;
    if (found.subject.kind != Subject::Kind::File) return name;
    if (extensionOf(found.name.text()) != extensionOf(file) && !isGlsl(name))
        name += extensionOf(file);
    return absolutePath(name, folderOf(file));
}

Json workspaceEditOf(const Renaming& plan, const Workspace& workspace, const Client& client) {
    if (plan.refusal) refuseRequest(describeNote(*plan.refusal));
    if (!plan.breaks.empty()) {
        refuseRequest("The game would break, since this cannot be rewritten: " +
                      listOfNotes(plan.breaks) + ". 'matc rename --force' renames all the rest.");
    }
    if (!plan.moves.empty() && !(client.takesDocumentChanges && client.renamesFiles))
        refuseRequest("This editor cannot rename files for a server. Run 'matc rename'.");

    std::map<std::string, Json> byFile;
    for (const Edit& edit : plan.edits) {
        const SourceFile& file = *edit.span.file;
        if (!byFile.contains(file.name()) && toValidUtf8(file.text()) != file.text()) {
            refuseRequest(fmt::format(
                "{} has bytes that are not UTF-8, which an editor may spoil. Run 'matc rename'.",
                quote(displayPath(file.name()))));
        }
        byFile[file.name()].push_back(
            {{"range", toLspRange(edit.span)}, {"newText", edit.replacement}});
    }
    Json changes = client.takesDocumentChanges ? Json::array() : Json::object();
    for (auto& [path, edits] : byFile) {
        const std::string uri = workspace.uriOf(path);
        const Buffer* buffer = workspace.find(path);
        if (client.takesDocumentChanges) {
            changes.push_back(
                {{"textDocument",
                  {{"uri", uri}, {"version", buffer ? Json(buffer->version) : Json()}}},
                 {"edits", std::move(edits)}});
        } else {
            changes[uri] = std::move(edits);
        }
    }
    for (const FileMove& move : plan.moves)
        changes.push_back({{"kind", "rename"},
                           {"oldUri", workspace.uriOf(move.from)},
                           {"newUri", uriOfPath(move.to)}});
    return {{client.takesDocumentChanges ? "documentChanges" : "changes", std::move(changes)}};
}

}  // namespace

std::optional<Json> answerAcrossFiles(std::string_view method, const Workspace& workspace,
                                      const Client& client, const Json& params,
                                      const std::function<void(const std::string&)>& warn) {
    const bool prepares = method == "textDocument/prepareRename";
    const bool renames = method == "textDocument/rename";
    if (!prepares && !renames && method != "textDocument/references") return std::nullopt;
    const Buffer* buffer = workspace.find(Workspace::pathOf(readUri(params)));
    if (buffer == nullptr || !pathOfUri(buffer->uri)) return Json();
    const SourceFile& file = *buffer->source;
    const std::uint32_t offset = readOffset(file, params.at("position"));
    if (!mayHoldSubject(file, offset)) return Json();

    const UseIndex index = indexOfWorkspace(workspace, client, file.name());
    const auto found = subjectAt(index, file, offset);
    if (!found) return Json();
    if (prepares) {
        // A range must hold the position, which may be in the folders of a path.
        const Range range{std::min(found->name.begin, offset), found->name.end};
        return Json{{"range", toLspRange(file, range)}, {"placeholder", found->name.text()}};
    }
    if (!renames) {
        return locationsOf(workspace, referencesTo(index, found->subject),
                           params.value("/context/includeDeclaration"_json_pointer, true));
    }
    const Renaming plan = planRenaming(index, found->subject,
                                       newNameAt(*found, params.at("newName").get<std::string>()));
    Json edit = workspaceEditOf(plan, workspace, client);
    if (!plan.doubts.empty()) warn("Left as it is: " + listOfNotes(plan.doubts));
    return edit;
}

}  // namespace matc::tool::lsp
