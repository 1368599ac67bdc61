#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <map>
#include <utility>

#ifdef __EMSCRIPTEN__
#include <poll.h>
#include <unistd.h>
#endif

#include "base/paths.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "common/process.h"
#include "lsp/findings.h"
#include "lsp/inbox.h"
#include "lsp/lsp.h"
#include "lsp/references.h"
#include "lsp/requests.h"

namespace matc::tool {
namespace lsp {
namespace {

constexpr std::chrono::milliseconds kDiskPollInterval{200};
/// A large project is polled less often, so that watching takes a fiftieth of a core at most.
constexpr int kRestPerPoll = 50;

#ifdef __EMSCRIPTEN__
std::optional<std::string> pollStandardInput(Inbox::Clock::duration patience) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(patience).count();
    if (::poll(&input, 1, static_cast<int>(milliseconds)) == 0) return "";
    std::string bytes(std::size_t{1} << 16, '\0');
    const auto size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (size <= 0) return std::nullopt;
    bytes.resize(size);
    return bytes;
}

Inbox openInbox() { return Inbox(pollStandardInput); }
#else
Inbox openInbox() {
    // Reading must not flush std::cout from the other thread.
    std::cin.tie(nullptr);
    return Inbox(std::cin);
}
#endif

void send(Json message) {
    message["jsonrpc"] = "2.0";
    write(Stream::Out, withHeader(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

void notify(std::string_view method, Json params) {
    send({{"method", method}, {"params", std::move(params)}});
}

void showWarning(const std::string& message) {
    notify("window/showMessage", {{"type", 2}, {"message", message}});
}

bool isSet(const Json& params, const std::string& pointer) {
    const Json::json_pointer at(pointer);
    return params.contains(at) && params.at(at) == true;
}

/// The client lists the formats that it takes, the one that it likes best first.
bool prefersMarkdown(const Json& params, const std::string& pointer) {
    const Json::json_pointer at(pointer);
    if (!params.contains(at)) return false;
    for (const Json& format : params.at(at)) {
        if (format == "markdown" || format == "plaintext") return format == "markdown";
    }
    return false;
}

bool lists(const Json& params, const std::string& pointer, std::string_view word) {
    const Json::json_pointer at(pointer);
    return params.contains(at) && std::count(params.at(at).begin(), params.at(at).end(), word) != 0;
}

std::vector<std::string> foldersOfClient(const Json& params) {
    std::vector<std::string> folders;
    const auto add = [&](const Json& holder, const char* key) {
        if (holder.contains(key) && holder.at(key).is_string())
            folders.push_back(Workspace::pathOf(holder.at(key).get<std::string>()));
    };
    if (params.contains("workspaceFolders")) {
        for (const Json& folder : params.at("workspaceFolders")) add(folder, "uri");
    }
    add(params, "rootUri");
    return folders;
}

class Server {
public:
    explicit Server(const LspOptions& options)
        : workspace_(options.project), clientProcess_(options.clientProcessId) {}

    int run() {
        using Clock = Inbox::Clock;
        Inbox inbox = openInbox();
        for (auto nextPoll = Clock::now();;) {
            if (const auto message = inbox.take(nextPoll - Clock::now())) {
                if (message->isExit()) return exitCode();
                handle(*message);
            } else {
                // Another process may hold the input open, and nothing else ends a read of it.
                if (clientProcess_ != 0 && !isRunning(clientProcess_)) std::_Exit(exitCode());
                const auto start = Clock::now();
                workspace_.noticeChanges();
                nextPoll = start + std::max<Clock::duration>(kDiskPollInterval,
                                                             (Clock::now() - start) * kRestPerPoll);
            }
            // Of a burst of edits, only the last is checked.
            if (phase_ == Phase::Running && !inbox.nextIs("textDocument/didChange")) publish();
        }
    }

private:
    enum class Phase : std::uint8_t { Starting, Running, ShutDown };

    struct Published {
        std::string uri;
        Json diagnostics;
    };

    [[nodiscard]] int exitCode() const {
        return phase_ == Phase::ShutDown ? kExitOk : kExitInputError;
    }

    void handle(const Message& message) {
        const auto fail = [&](ErrorCode code, const std::string& reason) {
            if (message.id.is_null() && !message.error)
                return logWarning(message.method + ": " + reason);
            send({{"id", message.id}, {"error", {{"code", code}, {"message", reason}}}});
        };
        try {
            if (message.error) return fail(message.error->code(), message.error->what());
            if (message.id.is_null()) return takeNote(message.method, message.params);
            Json result = answer(message.method, message.params);
            send({{"id", message.id}, {"result", std::move(result)}});
        } catch (const ProtocolError& error) {
            fail(error.code(), error.what());
        } catch (const Json::exception& error) {
            fail(ErrorCode::InvalidParams, error.what());
        } catch (const std::exception& error) {
            fail(ErrorCode::InternalError, error.what());
        }
    }

    Json answer(const std::string& method, const Json& params) {
        if (phase_ == Phase::Starting) {
            if (method == "initialize") return initialize(params);
            throw ProtocolError(ErrorCode::ServerNotInitialized, "'initialize' comes first");
        }
        if (phase_ == Phase::ShutDown)
            throw ProtocolError(ErrorCode::InvalidRequest, "the server has shut down");
        if (method == "initialize")
            throw ProtocolError(ErrorCode::InvalidRequest, "the server is initialized already");
        if (method == "shutdown") {
            phase_ = Phase::ShutDown;
            return nullptr;
        }
        if (auto result = answerAcrossFiles(method, workspace_, client_, params, showWarning))
            return std::move(*result);
        const RequestHandler handler = findRequestHandler(method);
        if (!handler) throw ProtocolError(ErrorCode::MethodNotFound, "unknown method " + method);
        const std::string path = Workspace::pathOf(readUri(params));
        if (const Analysis* analysis = workspace_.analysis(path))
            return handler({workspace_, *analysis, client_, params, showWarning});
        const Buffer* buffer = workspace_.find(path);
        return buffer ? answerOutsideMaterial(method, workspace_, *buffer->source, client_, params)
                      : Json();
    }

    Json initialize(const Json& params) {
        client_ = {
            .wantsNotes = isSet(params, "/initializationOptions/notes"),
            .nestsSymbols = isSet(
                params,
                "/capabilities/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            .wantsMarkdownHover =
                prefersMarkdown(params, "/capabilities/textDocument/hover/contentFormat"),
            .wantsMarkdownCompletion = prefersMarkdown(
                params, "/capabilities/textDocument/completion/completionItem/documentationFormat"),
            .preparesRename = isSet(params, "/capabilities/textDocument/rename/prepareSupport"),
            .takesDocumentChanges =
                isSet(params, "/capabilities/workspace/workspaceEdit/documentChanges"),
            .renamesFiles =
                lists(params, "/capabilities/workspace/workspaceEdit/resourceOperations", "rename"),
            .folders = foldersOfClient(params)};
        // From inside a container, the editor's process cannot be seen even while it runs.
        const Json process = params.contains("processId") ? params.at("processId") : Json();
        if (clientProcess_ == 0 && process.is_number_integer() && process > 0 &&
            process <= std::numeric_limits<int>::max() && isRunning(process.get<int>())) {
            clientProcess_ = process.get<int>();
        }
        phase_ = Phase::Running;
        return {{"capabilities", serverCapabilities(client_)},
                {"serverInfo", {{"name", "matc"}, {"version", MATC_VERSION}}}};
    }

    void takeNote(const std::string& method, const Json& params) {
        if (phase_ != Phase::Running) return;
        if (method == "textDocument/didOpen") {
            open(params);
        } else if (method == "textDocument/didChange") {
            change(params);
        } else if (method == "textDocument/didClose") {
            workspace_.close(Workspace::pathOf(readUri(params)));
        } else if (method == "textDocument/didSave") {
            workspace_.reconsiderRoots();
        } else if (method == "workspace/didChangeWatchedFiles") {
            workspace_.noticeChanges();
        }
    }

    void open(const Json& params) {
        const Json& document = params.at("textDocument");
        const std::string path = Workspace::pathOf(readUri(params));
        put({.uri = readUri(params),
             .source = std::make_shared<SourceFile>(path, document.at("text").get<std::string>()),
             .version = document.value("version", std::int64_t{0}),
             .isMaterial = extensionOf(path) == ".material" ||
                           document.value("languageId", "") == "material"});
    }

    void change(const Json& params) {
        const std::string path = Workspace::pathOf(readUri(params));
        const Buffer* known = workspace_.find(path);
        if (!known) throw ProtocolError(ErrorCode::InvalidParams, "the document is not open");
        Buffer buffer = *known;
        for (const Json& edit : params.at("contentChanges")) {
            auto text = edit.at("text").get<std::string>();
            if (edit.contains("range") && !edit["range"].is_null()) {
                const Range range = readRange(*buffer.source, edit["range"]);
                text = std::string(buffer.source->text())
                           .replace(range.begin, range.end - range.begin, text);
            }
            buffer.source = std::make_shared<SourceFile>(path, std::move(text));
        }
        buffer.version = params.at("textDocument").value("version", buffer.version);
        put(std::move(buffer));
    }

    void put(Buffer buffer) {
        // Each version gets an answer, even the same one.
        if (const auto known = published_.find(buffer.source->name()); known != published_.end()) {
            known->second.diagnostics = nullptr;
        }
        workspace_.put(std::move(buffer));
    }

    void publish() {
        if (!workspace_.check()) return;
        std::map<std::string, Json> files = diagnosticsByFile(workspace_, client_.wantsNotes);
        std::erase_if(published_, [&](const auto& old) {
            if (files.contains(old.first)) return false;
            notify("textDocument/publishDiagnostics",
                   {{"uri", old.second.uri}, {"diagnostics", Json::array()}});
            return true;
        });
        for (auto& [path, diagnostics] : files) {
            Published& published = published_[path];
            if (published.diagnostics == diagnostics) continue;
            published = {workspace_.uriOf(path), std::move(diagnostics)};
            Json params{{"uri", published.uri}, {"diagnostics", published.diagnostics}};
            if (const Buffer* buffer = workspace_.find(path)) params["version"] = buffer->version;
            notify("textDocument/publishDiagnostics", std::move(params));
        }
    }

    Workspace workspace_;
    int clientProcess_;
    Client client_;
    Phase phase_ = Phase::Starting;
    std::map<std::string, Published> published_;
};

}  // namespace
}  // namespace lsp

int runLsp(const LspOptions& options) {
    if (isTerminal(Stream::Out))
        logInfo("this is a language server: an editor starts it and talks to it");
    return lsp::Server(options).run();
}

}  // namespace matc::tool
