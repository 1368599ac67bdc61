#include <algorithm>
#include <nlohmann/json.hpp>

#include "game.h"

namespace matc::test {
namespace {

class Formats : public Game {
protected:
    Formats() { scratch.write("res/a b.material", material(kFixableState)); }

    [[nodiscard]] std::string reportAs(const std::string& format) const {
        return scratch.matc({"validate", ".", "--format", format}).out;
    }
};

TEST_F(Formats, GccIsOneLineForEachDiagnostic) {
    EXPECT_THAT(reportAs("gcc"),
                testing::MatchesRegex("res/a b.material:12:13: warning: .* \\[gl-spelling\\]\n"));
    EXPECT_EQ(std::ranges::count(reportAs("gcc"), '\n'), 1);
}

TEST_F(Formats, JsonHasPlacesFromOneAndTheFix) {
    const auto report = nlohmann::json::parse(reportAs("json"));
    const auto& diagnostic = report.at("diagnostics").at(0);
    EXPECT_EQ(diagnostic.at("severity"), "warning");
    EXPECT_EQ(diagnostic.at("line"), 12);
    EXPECT_EQ(diagnostic.at("column"), 13);
    EXPECT_EQ(diagnostic.at("fix").at("safe"), true);
    EXPECT_EQ(report.at("summary").at("warnings"), 1);
}

TEST_F(Formats, ShaderErrorNamesTheShaderWithThePassAsRelated) {
    scratch.write("res/fx.vert", "void main()\n{\n    gl_Position = nothing;\n}\n");
    const auto diagnostic = nlohmann::json::parse(reportAs("json")).at("diagnostics").at(1);
    EXPECT_EQ(diagnostic.at("file"), "res/fx.vert");
    EXPECT_EQ(diagnostic.at("related").at(0).at("file"), "res/a b.material");
}

TEST_F(Formats, SarifHasTheResultItsRuleAndAnEscapedUri) {
    const auto log = nlohmann::json::parse(reportAs("sarif"));
    EXPECT_EQ(log.at("version"), "2.1.0");
    const auto& run = log.at("runs").at(0);
    const auto& result = run.at("results").at(0);
    EXPECT_EQ(result.at("ruleId"), "gl-spelling");
    EXPECT_EQ(result.at("level"), "warning");
    const auto& place = result.at("locations").at(0).at("physicalLocation");
    EXPECT_EQ(place.at("artifactLocation").at("uri"), "res/a%20b.material");
    EXPECT_EQ(place.at("region").at("startLine"), 12);
    const auto& rules = run.at("tool").at("driver").at("rules");
    EXPECT_TRUE(std::any_of(rules.begin(), rules.end(),
                            [](const auto& rule) { return rule.at("id") == "gl-spelling"; }));
}

TEST_F(Formats, StayValidAndPrintableWhateverTheBytes) {
    const std::string hostile = "\x1b[2J\a\x7f\xC2\x9B\xB2\xC4\"";
    const std::string name = onWindows() ? "a" : hostile;  // Windows refuses such a name.
    scratch.write("res/" + name + ".material",
                  material("renderState\n{\n" + hostile + " = 1\nblend = " + hostile + "\n}\n"));
    for (const std::string format : {"human", "gcc", "json", "sarif"}) {
        const RunResult run = scratch.matc({"validate", ".", "-v", "--format", format});
        EXPECT_EQ(run.exitCode, 1);
        EXPECT_EQ((run.out + run.err).find_first_of("\x1b\a\x7f\x9B\xB2"), std::string::npos)
            << format;
        EXPECT_EQ(nlohmann::json::accept(run.out), format == "json" || format == "sarif");
    }
}

TEST_F(Formats, ColourComesOnlyOnATerminalOrOnRequest) {
    EXPECT_EQ(reportAs("human").find('\x1b'), std::string::npos);
    EXPECT_THAT(scratch.matc({"validate", ".", "--color", "always"}).out,
                testing::StartsWith("\x1b[1;33mwarning[gl-spelling]"));
}

}  // namespace
}  // namespace matc::test
