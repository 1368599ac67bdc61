#include "lsp/requests.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "check/tool_support.h"
#include "lsp/features.h"
#include "lsp/findings.h"
#include "lsp/markdown.h"
#include "material/layout.h"

namespace matc::tool::lsp {
namespace {

std::uint32_t cursorOf(const Request& request) {
    return readOffset(request.analysis.source(), request.params.at("position"));
}

Json markupOf(const std::string& markdown, bool wantsMarkdown) {
    if (wantsMarkdown) return {{"kind", "markdown"}, {"value", markdown}};
    return {{"kind", "plaintext"}, {"value", toPlainText(markdown)}};
}

/// A space asks for completions only where a value or a parent is due.
bool isIdleSpace(const Request& request) {
    if (request.params.value("/context/triggerCharacter"_json_pointer, Json()) != " ") return false;
    const std::string_view before =
        std::string_view(request.analysis.source().text()).substr(0, cursorOf(request));
    return !before.ends_with("= ") && !before.ends_with(": ") && !before.ends_with("sampler ");
}

Json answerCompletion(const Request& request) {
    Json items = Json::array();
    if (isIdleSpace(request)) return items;
    const Completions found = complete(request.analysis, cursorOf(request));
    const Json range = toLspRange(request.analysis.source(), found.replaced);
    for (const Completion& completion : found.items) {
        Json item{
            {"label", completion.label},
            {"kind", completion.kind},
            {"sortText", fmt::format("{:05}", items.size())},
            {"textEdit", {{"range", range}, {"newText", completion.label + completion.suffix}}}};
        if (!completion.detail.empty()) item["detail"] = completion.detail;
        if (!completion.documentation.empty()) {
            // Every client takes a bare string as plain text.
            item["documentation"] = request.client.wantsMarkdownCompletion
                                        ? markupOf(completion.documentation, true)
                                        : Json(toPlainText(completion.documentation));
        }
        items.push_back(std::move(item));
    }
    return items;
}

Json answerHover(const Request& request) {
    const auto found = hover(request.analysis, cursorOf(request));
    if (!found) return nullptr;
    return {{"range", toLspRange(request.analysis.source(), found->range)},
            {"contents", markupOf(found->markdown, request.client.wantsMarkdownHover)}};
}

Json answerDefinition(const Request& request) {
    const auto span = definition(request.analysis, cursorOf(request));
    if (!span) return nullptr;
    return {{"uri", request.workspace.uriOf(span->file->name())}, {"range", toLspRange(*span)}};
}

/// As DocumentSymbol, or for a client that cannot nest them as SymbolInformation.
void addSymbols(const Request& request, const std::vector<Symbol>& symbols, Json& list) {
    const SourceFile& file = request.analysis.source();
    for (const Symbol& symbol : symbols) {
        Json json{{"name", symbol.name}, {"kind", symbol.kind}};
        if (request.client.nestsSymbols) {
            json["detail"] = symbol.detail;
            json["range"] = toLspRange(file, symbol.extent);
            json["selectionRange"] = toLspRange(file, symbol.head);
            addSymbols(request, symbol.children, json["children"] = Json::array());
            list.push_back(std::move(json));
        } else {
            json["location"] = {{"uri", readUri(request.params)},
                                {"range", toLspRange(file, symbol.extent)}};
            list.push_back(std::move(json));
            addSymbols(request, symbol.children, list);
        }
    }
}

Json answerOutline(const Request& request) {
    Json list = Json::array();
    addSymbols(request, outline(request.analysis), list);
    return list;
}

constexpr std::array kChannelNames{"red", "green", "blue", "alpha"};

Json answerColors(const Request& request) {
    Json list = Json::array();
    for (const Swatch& swatch : swatches(request.analysis)) {
        Json json{{"range", toLspRange(request.analysis.source(), swatch.range)}};
        for (std::size_t i = 0; i < swatch.color.size(); ++i)
            json["color"][kChannelNames[i]] = swatch.color[i];
        list.push_back(std::move(json));
    }
    return list;
}

Json answerColorText(const Request& request) {
    Rgba color{};
    for (std::size_t i = 0; i < color.size(); ++i)
        color[i] = request.params.at("color").at(kChannelNames[i]).get<double>();
    const Range range = readRange(request.analysis.source(), request.params.at("range"));
    return Json::array({Json{{"label", spellColor(color, request.analysis.syntax().text(range))}}});
}

/// One edit, of the lines from the first that differs to the last.
Json changedLines(const SourceFile& file, std::string_view after) {
    const std::string_view before = file.text();
    std::size_t begin = std::ranges::mismatch(before, after).in1 - before.begin();
    begin = before.substr(0, begin).rfind('\n') + 1;
    if (begin == 0 && before.starts_with(kByteOrderMark)) begin = kByteOrderMark.size();
    const std::size_t most = std::min(before.size(), after.size()) - begin;
    std::size_t kept =
        std::mismatch(before.rbegin(), before.rbegin() + most, after.rbegin()).first -
        before.rbegin();
    while (kept > 0 && (kept == before.size() || before[before.size() - kept - 1] != '\n')) --kept;
    const Range range{static_cast<std::uint32_t>(begin),
                      static_cast<std::uint32_t>(before.size() - kept)};
    return {{"range", toLspRange(file, range)},
            {"newText", after.substr(begin, after.size() - kept - begin)}};
}

Json answerFormatting(const Request& request) {
    const Analysis& analysis = request.analysis;
    if (!isMaterialFile(analysis.document())) return nullptr;
    const auto formatted = formatDocument(analysis.document());
    if (!formatted) {
        const Diagnostic& first = formatted.diagnostics().front();
        request.warn(
            fmt::format("Not formatted: line {} has a syntax error.", first.span.position().line));
        return nullptr;
    }
    if (formatted.value() == analysis.source().text()) return Json::array();

    Json edit = changedLines(analysis.source(), formatted.value());
    if (edit["newText"].get_ref<std::string&>().find("\xEF\xBF\xBD") != std::string::npos) {
        request.warn(
            "Not formatted: the file has bytes that are not UTF-8. Reopen it in its own encoding, "
            "or run 'matc fmt'.");
        return nullptr;
    }
    const Diagnostics changes =
        engineChanges(analysis.project->assets, analysis.document(), formatted.value());
    if (!changes.empty()) {
        request.warn(fmt::format(
            "The engine misread what was on line {}{}. It now reads what the file says, so the "
            "game may look different.",
            changes.front().span.position().line, changes.size() > 1 ? ", and more below" : ""));
    }
    return Json::array({std::move(edit)});
}

Json codeActionsIn(const Workspace& workspace, const SourceFile& file, const Client& client,
                   const Json& params) {
    const Json only = params.value("/context/only"_json_pointer, Json());
    if (only.is_array() && std::count(only.begin(), only.end(), "quickfix") == 0)
        return Json::array();
    return quickFixes(workspace, file, readRange(file, params.at("range")), client.wantsNotes);
}

Json answerCodeActions(const Request& request) {
    return codeActionsIn(request.workspace, request.analysis.source(), request.client,
                         request.params);
}

Json answerPreviewTarget(const Request& request) {
    const PreviewTarget target = previewTarget(request.analysis, cursorOf(request));
    Json json{{"input", target.input}};
    if (!target.technique.empty()) json["technique"] = target.technique;
    return json;
}

constexpr auto kRequestHandlers = std::to_array<std::pair<std::string_view, RequestHandler>>({
    {"textDocument/completion", answerCompletion},
    {"textDocument/hover", answerHover},
    {"textDocument/definition", answerDefinition},
    {"textDocument/documentSymbol", answerOutline},
    {"textDocument/documentColor", answerColors},
    {"textDocument/colorPresentation", answerColorText},
    {"textDocument/formatting", answerFormatting},
    {"textDocument/codeAction", answerCodeActions},
    {"matc/previewTarget", answerPreviewTarget},
});

}  // namespace

RequestHandler findRequestHandler(std::string_view method) {
    for (const auto& [name, handler] : kRequestHandlers) {
        if (name == method) return handler;
    }
    return nullptr;
}

Json answerOutsideMaterial(std::string_view method, const Workspace& workspace,
                           const SourceFile& file, const Client& client, const Json& params) {
    if (method == "textDocument/codeAction") return codeActionsIn(workspace, file, client, params);
    if (method != "matc/previewTarget") return nullptr;
    const auto shader = workspace.shaderAt(file.name(), readOffset(file, params.at("position")));
    return shader ? Json{{"input", *shader}} : Json();
}

Json serverCapabilities(const Client& client) {
    // Whole texts (`change` 1): after a lost edit of a part, formatting would write a wrong text.
    Json capabilities = Json::parse(R"({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": [" ", "/", "$", "@"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
        "colorProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]}
    })");
    // Only a client that has asked for it may be told of this.
    if (client.preparesRename) capabilities["renameProvider"] = {{"prepareProvider", true}};
    return capabilities;
}

}  // namespace matc::tool::lsp
