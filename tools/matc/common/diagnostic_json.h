#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "matc/material/diagnostic.h"

namespace matc::tool {

/// A diagnostic as `validate --format json` prints it.
[[nodiscard]] nlohmann::ordered_json toJson(const Diagnostic& diagnostic);

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string dumpJson(const nlohmann::ordered_json& json);

}  // namespace matc::tool
