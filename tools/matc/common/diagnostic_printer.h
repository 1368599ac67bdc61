#pragma once

#include <span>
#include <string>

#include "common/console.h"
#include "matc/material/diagnostic.h"

namespace matc::tool {

/// A diagnostic for people: its message, the source underlined, related places, help and what the
/// fix would write. Printable lines, the last of them empty.
[[nodiscard]] std::string renderDiagnostic(const Diagnostic& diagnostic, bool color);

/// Writes them to standard error in that form. Notes only if asked for.
void printDiagnostics(std::span<const Diagnostic> diagnostics, bool withNotes = false);

[[nodiscard]] Style styleOf(Severity severity);

/// `file:line:column`, with the file as displayPath() gives it. Printable.
[[nodiscard]] std::string describePlace(const Span& span);

}  // namespace matc::tool
