#include <gmock/gmock.h>

#include <algorithm>

#include "base/text.h"
#include "example_project.h"
#include "matc/material/check.h"
#include "matc/material/properties.h"
#include "material/dialects.h"
#include "project/config.h"
#include "project/game_code.h"
#include "scenes/scene_file.h"
#include "support/scratch.h"
#include "validate/scene_check.h"

namespace matc::test {
namespace {

/// What is reported of a project.
struct ExampleVerdict {
    std::string text;
    bool namesRule = false;
    bool hasProblems = false;  ///< A warning or an error of any rule.
};

Diagnostics diagnosticsOfExample(const Rule& rule, const ExampleProject& project) {
    const RuleExample& example = rule.example;
    const Assets assets = assetsOf(project.files, {.target = example.target});
    switch (example.spot) {
        case Spot::Scene: return tool::checkSceneFile(assets, project.input);
        case Spot::GamePlayScene:
            // The examples of links leave out the bundle that has their node.
            if (std::ranges::count(rules::kLevelRules, &rule) == 0) break;
            return tool::checkLevel(Checker(assets), assets, {}, project.input);
        case Spot::Config: return readConfig(assets.files(), project.input).diagnostics;
        case Spot::GameCode: return scanGameCode(assets, {project.input}).diagnostics;
        case Spot::Properties:
            return loadProperties(assets, project.input).value().number("gain").diagnostics();
        default: break;
    }
    return Checker(assets).check(project.input);
}

std::string previewOfExample(const RuleExample& example, const ExampleProject& project) {
    const Scratch scratch;
    for (const auto& [name, bytes] : project.files) scratch.write(name, bytes);
    return scratch
        .matc({"preview", project.input, "-o", "out.png", "--size", "32x32", "--root", ".",
               "--target", std::string(infoOf(example.target).name)})
        .err;
}

ExampleVerdict verdictOn(const Rule& rule, std::string_view lines) {
    const ExampleProject project = exampleProject(rule.example, lines);
    const auto has = [](const std::string& text, const std::string& part) {
        return text.find(part) != std::string::npos;
    };
    if (rule.example.whenDrawn) {
        const std::string said = previewOfExample(rule.example, project);
        return {said, has(said, "[" + std::string(rule.name) + "]"),
                has(said, "error") || has(said, "warning")};
    }
    const Diagnostics found = diagnosticsOfExample(rule, project);
    return {describe(found), std::ranges::count(found, rule.name, &Diagnostic::rule) != 0,
            std::ranges::any_of(found, [](const auto& d) { return d.severity > Severity::Note; })};
}

std::vector<std::string_view> rulesWithFileExamples() {
    std::vector<std::string_view> names = ruleNames();
    std::erase_if(names, [](std::string_view name) {
        return findRule(name)->example.spot == Spot::Application;
    });
    return names;
}

class RuleExamples : public testing::TestWithParam<std::string_view> {
protected:
    const Rule& rule = *findRule(GetParam());
};

TEST_P(RuleExamples, BadOneDrawsTheRule) {
    const ExampleVerdict verdict = verdictOn(rule, rule.example.bad);
    EXPECT_TRUE(verdict.namesRule) << verdict.text;
}

TEST_P(RuleExamples, GoodOneIsClean) {
    const ExampleVerdict verdict = verdictOn(rule, rule.example.good);
    EXPECT_FALSE(verdict.namesRule || verdict.hasProblems) << verdict.text;
}

INSTANTIATE_TEST_SUITE_P(EveryRule, RuleExamples, testing::ValuesIn(rulesWithFileExamples()),
                         [](const auto& rule) {
                             std::string name(rule.param);
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

}  // namespace
}  // namespace matc::test
