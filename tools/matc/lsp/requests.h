#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lsp/protocol.h"
#include "lsp/workspace.h"

namespace matc::tool::lsp {

/// What the editor said at `initialize`.
struct Client {
    bool wantsNotes = false;
    bool nestsSymbols = false;
    bool wantsMarkdownHover = false;
    bool wantsMarkdownCompletion = false;
    bool preparesRename = false;
    bool takesDocumentChanges = false;
    bool renamesFiles = false;
    std::vector<std::string> folders{};  ///< Those that it has open.
};

/// A question about an open material.
struct Request {
    const Workspace& workspace;
    const Analysis& analysis;
    const Client& client;
    const Json& params;
    std::function<void(const std::string& message)> warn;  ///< Shows the user a message.
};

using RequestHandler = Json (*)(const Request& request);

/// Null for a method that is not served.
[[nodiscard]] RequestHandler findRequestHandler(std::string_view method);

/// The same for a shader or for code, where all but quick fixes and the preview's target are null.
[[nodiscard]] Json answerOutsideMaterial(std::string_view method, const Workspace& workspace,
                                         const SourceFile& file, const Client& client,
                                         const Json& params);

/// The ServerCapabilities that announce those methods.
[[nodiscard]] Json serverCapabilities(const Client& client);

}  // namespace matc::tool::lsp
