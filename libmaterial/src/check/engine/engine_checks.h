#pragma once

#include <cstdint>
#include <map>

#include "check/engine/engines.h"
#include "check/reporter.h"
#include "check/subject.h"

// Where the target engine does something other than what the file says. Each function is in the
// file of its topic. Those that take an `Engine*` also hold for Native, where it is null.
namespace matc {

// Of a file's text.
void checkLines(const SyntaxTree& tree, const Engine& engine, Reporter& out);
void checkComments(const SyntaxTree& tree, const Engine& engine, Reporter& out);
void checkParents(const Document& document, const Engine& engine, Reporter& out);
void checkRepeatedIds(const Document& document, const Engine* engine, Reporter& out);

// Of one material.
/// Says that the material's dialect is not the engine's, and why that matters.
void reportDialect(const Subject& subject, const Engine& engine, Reporter& out);
void checkPlacement(const Subject& subject, const Engine& engine, Reporter& out);
void checkVariables(const Subject& subject, const Engine& engine, Reporter& out);
void checkValues(const Subject& subject, const Engine& engine, Reporter& out);
void checkDefines(const Subject& subject, const Engine* engine, Reporter& out);
void checkStateCascade(const Subject& subject, const Engine& engine, Reporter& out);

/// What the materials of a file lack, by offset.
using Gaps = std::map<std::uint32_t, Diagnostic>;
/// A block that was meant to override another leaves gaps. This reports the cause in their place.
void checkOverrides(const Subject& subject, Gaps& gaps, Reporter& out);

}  // namespace matc
