#pragma once

#include <string>

namespace matc::tool {

struct ExplainOptions {
    std::string rule{};  ///< Empty lists them all.
    bool markdown = false;
};

int runExplain(const ExplainOptions& options);

/// The text of docs/rules.md.
[[nodiscard]] std::string rulesPage();

}  // namespace matc::tool
