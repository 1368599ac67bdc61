#pragma once

#include "source/report.h"

namespace matc::rules {

// How the engine reads lines.
inline constexpr Rule kByteOrderMark{"byte-order-mark", Severity::Warning};
inline constexpr Rule kLineBreak{"line-break", Severity::Warning};
inline constexpr Rule kOneLineBlock{"one-line-block", Severity::Warning};
inline constexpr Rule kMissingEquals{"missing-equals", Severity::Warning};
inline constexpr Rule kEmptyValue{"empty-value", Severity::Warning};
inline constexpr Rule kTrailingComment{"trailing-comment", Severity::Warning};
inline constexpr Rule kBlockComment{"block-comment", Severity::Warning};
inline constexpr Rule kCommentBeforeBrace{"comment-before-brace", Severity::Warning};

// Inheritance, ids and variables.
inline constexpr Rule kParentAsId{"parent-as-id", Severity::Warning};
inline constexpr Rule kParentLookup{"parent-lookup", Severity::Warning};
inline constexpr Rule kMissedOverride{"missed-override", Severity::Warning};
inline constexpr Rule kRepeatedId{"repeated-id", Severity::Warning};
inline constexpr Rule kVariableScope{"variable-scope", Severity::Warning};

// Keys and values.
inline constexpr Rule kWrongDialect{"wrong-dialect", Severity::Warning};
inline constexpr Rule kWrongLevel{"wrong-level", Severity::Warning};
inline constexpr Rule kUnsupportedKey{"unsupported-key", Severity::Warning};
inline constexpr Rule kUnsupportedValue{"unsupported-value", Severity::Warning};
inline constexpr Rule kNumberForm{"number-form", Severity::Warning};
inline constexpr Rule kValueSpelling{"value-spelling", Severity::Warning};
inline constexpr Rule kDefinesForm{"defines-form", Severity::Warning};
inline constexpr Rule kDefinesIgnored{"defines-ignored", Severity::Warning};

// State and samplers.
inline constexpr Rule kNoEffect{"no-effect", Severity::Warning};
inline constexpr Rule kSplitState{"split-state", Severity::Warning};
inline constexpr Rule kStateNotReset{"state-not-reset", Severity::Warning};
inline constexpr Rule kConflictingState{"conflicting-state", Severity::Warning};
inline constexpr Rule kMeshOverwrites{"mesh-overwrites", Severity::Warning};
inline constexpr Rule kTechniqueState{"technique-state", Severity::Warning};
inline constexpr Rule kSpriteState{"sprite-state", Severity::Warning};
inline constexpr Rule kIncompleteSampler{"incomplete-sampler", Severity::Warning};
inline constexpr Rule kSharedTexture{"shared-texture", Severity::Warning};
inline constexpr Rule kDoubleAlpha{"double-alpha", Severity::Warning};

}  // namespace matc::rules
