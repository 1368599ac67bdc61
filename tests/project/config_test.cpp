#include "project/config.h"

#include <gmock/gmock.h>

#include "project/glob.h"
#include "support/fixtures.h"

namespace matc::tool {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Config configFrom(const std::string& text) {
    MemoryFiles files;
    files.write("/game/matc.yaml", text);
    files.write("/game/res/sub/a.material", "");
    return readConfig(files, "/game/matc.yaml");
}

std::vector<std::string> mistakesIn(const std::string& text) {
    return test::rulesAndLines(configFrom(text).diagnostics);
}

TEST(ConfigFile, ReadsTheSettings) {
    const Config config =
        configFrom("roots: [res, .]\ntarget: cocos4\ndialect: cocos3\nmobile: false\nsources: res");
    EXPECT_EQ(test::describe(config.diagnostics), "");
    EXPECT_THAT(config.options.roots, ElementsAre("/game/res", "/game"));
    EXPECT_EQ(config.options.target, Dialect::Cocos4);
    EXPECT_EQ(config.options.dialect, Dialect::Cocos3);
    EXPECT_EQ(config.options.mobile, false);
    EXPECT_THAT(config.sources, ElementsAre("/game/res"));
}

TEST(ConfigFile, IsReadAsPeopleSaveIt) {
    for (const char* text : {"\xEF\xBB\xBFtarget: axmol\r\nroots:\r\n  - res\\sub  \r\n",
                             "# \xB2\xC4\xD6\xCA\ntarget:\taxmol\nroots: res/sub/ # \x8D\xDE",
                             "target: axmol\rroots:\r  - res/sub\r",
                             "---\ntarget: 'axmol'\nroots:\n- \"./res/sub\"\n"}) {
        const Config config = configFrom(text);
        EXPECT_EQ(test::describe(config.diagnostics), "") << text;
        EXPECT_EQ(config.options.target, Dialect::Axmol);
        EXPECT_THAT(config.options.roots, ElementsAre("/game/res/sub"));
    }
    EXPECT_THAT(mistakesIn(""), IsEmpty());
    EXPECT_THAT(mistakesIn("\xFF\xFEx"), ElementsAre("encoding:1"));
}

TEST(ConfigFile, EachMistakeHasItsLineAndTheRestApplies) {
    const Config config = configFrom(R"(traget: axmol
roots:
  - res
  - nowhere
mobile: perhaps
defines: [A=1]
rules:
  gl-speling: off
  unknown-key: fatal
dialect: native
dialect: axmol
)");
    EXPECT_THAT(test::rulesAndLines(config.diagnostics),
                ElementsAre("config:1", "config:4", "config:5", "config:6", "config:8", "config:9",
                            "config:11"));
    EXPECT_EQ(config.diagnostics[0].help, "did you mean 'target'?");
    EXPECT_EQ(config.diagnostics[4].help, "did you mean 'gl-spelling'?");
    EXPECT_THAT(config.options.roots, ElementsAre("/game/res"));
    EXPECT_EQ(config.options.dialect, Dialect::Native);
}

TEST(ConfigFile, NamesTheCauseOfBrokenYaml) {
    EXPECT_THAT(mistakesIn("target: native\nexclude:\n  - *.bak\n"), ElementsAre("config:3"));
    EXPECT_THAT(configFrom("exclude:\n  - *.bak\n").diagnostics.at(0).help, HasSubstr("quotes"));
    EXPECT_THAT(configFrom("target： native\n").diagnostics.at(0).help, HasSubstr("write ':'"));
    EXPECT_THAT(configFrom("a: b\ntarget:\xC2\xA0native\nmobile: false").diagnostics.at(0).help,
                HasSubstr("line 2 has a no-break space"));
    EXPECT_EQ(configFrom("target:\n").diagnostics.at(0).message, "'target' has no value");
    EXPECT_THAT(mistakesIn("exclude: ['!keep']"), ElementsAre("config:1"));
    EXPECT_THAT(mistakesIn("target: native\n---\nmobile: false\n"), ElementsAre("config:3"));
}

TEST(ConfigFile, RefusesGrowthAndDepth) {
    std::string aliases = "uniforms: &names [u";
    for (int i = 0; i < 5000; ++i) aliases += ",u";
    aliases += "]\nsupplied: [&one {uniforms: *names}";
    for (int i = 0; i < 5000; ++i) aliases += ",*one";
    EXPECT_THAT(mistakesIn(aliases + "]"), ElementsAre("limit:1"));
    EXPECT_THAT(mistakesIn("roots: " + std::string(100'000, '[')), ElementsAre("limit:1"));
    EXPECT_THAT(mistakesIn(std::string(300'000, '#')), ElementsAre("limit:1"));
    EXPECT_THAT(mistakesIn("supplied: &self [*self]"), ElementsAre("config:1"));
}

TEST(ConfigFile, SuppliesAllMaterialsOrSome) {
    const Config config = configFrom(R"(uniforms: [u_all]
supplied:
  - materials: res/water/*.material
    uniforms: u_file
  - materials: ["#sea*", "lake.material#calm"]
    uniforms: u_id
)");
    const auto given = [&](const char* file, const char* id) {
        return config.suppliedTo(std::string("/game/") + file, id).uniforms;
    };
    EXPECT_THAT(given("a.material", "calm"), ElementsAre("u_all"));
    EXPECT_THAT(given("a.material", "seabed"), ElementsAre("u_all", "u_id"));
    EXPECT_THAT(given("res/water/lake.material", "calm"), ElementsAre("u_all", "u_file", "u_id"));
}

TEST(ConfigFile, ChangesSeverities) {
    Diagnostics found{{.rule = "unknown-key", .severity = Severity::Warning},
                      {.rule = "gl-spelling", .severity = Severity::Warning}};
    configFrom("rules: {unknown-key: off, gl-spelling: error}").applySeverities(found);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].rule, "gl-spelling");
    EXPECT_EQ(found[0].severity, Severity::Error);
}

TEST(Globs, FollowGitignore) {
    EXPECT_TRUE(matchesGlob("build", "a/build/x.material"));
    EXPECT_TRUE(matchesGlob("build/", "a/build/x.material"));
    EXPECT_FALSE(matchesGlob("/build", "a/build/x.material"));
    EXPECT_FALSE(matchesGlob("build", "builder/x.material"));
    EXPECT_TRUE(matchesGlob("*.old.material", "a/x.old.material"));
    EXPECT_FALSE(matchesGlob("res/*.material", "res/a/x.material"));
    EXPECT_TRUE(matchesGlob("res/**/?.material", "res/x.material"));
    EXPECT_TRUE(matchesGlob("res\\**\\x.material", "res/a/b/x.material"));
}

}  // namespace
}  // namespace matc::tool
