#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/rules/engine.h"
#include "base/rules/file.h"
#include "base/rules/level.h"
#include "base/rules/library.h"
#include "base/rules/material.h"
#include "base/rules/phone.h"
#include "base/rules/shader.h"
#include "base/rules/syntax.h"
#include "base/rules/tool.h"

// The register behind `matc explain`, docs/rules.md, SARIF, matc.yaml and `matc-ignore`.
namespace matc {

struct RuleFamily {
    std::string_view title;
    std::span<const Rule* const> rules;
};

inline constexpr auto kRuleFamilies = std::to_array<RuleFamily>({
    {"Syntax and inheritance", rules::kSyntaxRules},
    {"Blocks, keys and values", rules::kMaterialRules},
    {"Files and images", rules::kFileRules},
    {"Shaders", rules::kShaderRules},
    {"Phones, Metal and the web", rules::kPhoneRules},
    {"The target engine", rules::kEngineRules},
    {"Levels", rules::kLevelRules},
    {"Configuration, scenes and drawing", rules::kToolRules},
    {"Drawing with the library", rules::kLibraryRules},
});

[[nodiscard]] std::vector<std::string_view> ruleNames();
/// Null if no rule has this name.
[[nodiscard]] const Rule* findRule(std::string_view name);
/// A rule's detail, and after it what its severity depends on.
[[nodiscard]] std::string fullDetailOf(const Rule& rule);

}  // namespace matc
