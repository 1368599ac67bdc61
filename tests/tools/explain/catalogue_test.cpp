#include "base/report.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "explain/explain.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using testing::HasSubstr;

/// The name in each `constexpr Rule kName{"name", ...}` of the libraries and the tools.
std::vector<std::string> declaredRuleNames() {
    std::vector<std::string> names;
    for (const char* top : {"libmaterial", "librender", "tools/matc"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(top))) {
            if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
            const std::string text = readFile(entry.path().generic_string());
            for (std::size_t at = 0;
                 (at = text.find("constexpr Rule k", at)) != std::string::npos;) {
                at = text.find('"', at) + 1;
                names.push_back(text.substr(at, text.find('"', at) - at));
            }
        }
    }
    return names;
}

TEST(Catalogue, HasOneRowForEachRule) {
    const std::vector<std::string> declared = declaredRuleNames();
    const std::vector<std::string_view> rows = ruleNames();
    for (const std::string& name : declared) {
        EXPECT_EQ(std::ranges::count(rows, name), 1) << "rows for " << name;
    }
    EXPECT_EQ(rows.size(), declared.size());
}

TEST(Catalogue, IsWhatTheManualPrints) {
    EXPECT_TRUE(readFile(sourcePath("docs/rules.md")) == tool::rulesPage())
        << "run: tools/run explain --markdown > docs/rules.md";
}

TEST(Catalogue, ExplainPrintsARuleWithItsExample) {
    const RunResult run = Scratch().matc({"explain", "gl-spelling"});
    EXPECT_EQ(run.exitCode, 0);
    EXPECT_THAT(run.out, testing::StartsWith("gl-spelling (warning)\n"));
    EXPECT_THAT(run.out, HasSubstr("    wrapS = GL_REPEAT\n\nGood:\n\n    wrapS = REPEAT\n"));
}

TEST(Catalogue, ExplainListsEveryRule) {
    const std::string list = Scratch().matc({"explain"}).out;
    for (const std::string_view name : ruleNames()) {
        EXPECT_THAT(list, HasSubstr("  " + std::string(name) + " "));
    }
}

TEST(Catalogue, ExplainSuggestsANearName) {
    const RunResult run = Scratch().matc({"explain", "gl-speling"});
    EXPECT_EQ(run.exitCode, 2);
    EXPECT_THAT(run.err, HasSubstr("did you mean 'gl-spelling'?"));
}

}  // namespace
}  // namespace matc::test
