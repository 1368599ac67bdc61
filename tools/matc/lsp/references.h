#pragma once

#include <optional>
#include <string_view>

#include "lsp/requests.h"

namespace matc::tool::lsp {

/// Answers references, prepareRename and rename in any open file; nothing for another method.
[[nodiscard]] std::optional<Json> answerAcrossFiles(
    std::string_view method, const Workspace& workspace, const Client& client, const Json& params,
    const std::function<void(const std::string& message)>& warn);

}  // namespace matc::tool::lsp
