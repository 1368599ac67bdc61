#include <gmock/gmock.h>

#include <random>

#include "base/paths.h"
#include "base/report.h"
#include "common/diagnostic_printer.h"
#include "common/diff.h"
#include "common/excerpt.h"
#include "support/scratch.h"

namespace matc::tool {
namespace {

Span spanIn(const std::string& name, const std::string& text, std::string_view part) {
    const auto file = std::make_shared<const SourceFile>(name, text);
    return spanOf(file, std::string_view(file->text()).substr(text.find(part), part.size()));
}

TEST(Printing, ShowsThePlaceRelatedPlacesHelpAndTheMendedLine) {
    const Span span = spanIn("a.material", "pass\r\n\tu_tnit = 1\r\n", "u_tnit");
    Diagnostic diagnostic =
        makeDiagnostic({"typo", Severity::Warning, "", "", {}}, span, "no such", "hint");
    diagnostic.related.push_back({spanIn("a.frag", "uniform float u_tint;", "u_tint"), "here"});
    diagnostic.fix = safeFix("Rename", span, "u_tint");
    EXPECT_EQ(renderDiagnostic(diagnostic, false), R"(warning[typo]: no such
 --> a.material:2:2
  |
2 |     u_tnit = 1
  |     ^^^^^^
 ::: a.frag:1:15
  |
1 | uniform float u_tint;
  |               ------ here
  = help: hint
  = fix: Rename
2 ~     u_tint = 1

)");
}

TEST(Printing, NeverPassesOnAControlCharacter) {
    const std::string hostile = "\x1b[2J\a\xC2\x9B";
    const Span span = spanIn(hostile, "k = " + hostile, hostile);
    Diagnostic diagnostic =
        makeDiagnostic({"rule", Severity::Error, "", "", {}}, span, hostile, hostile);
    diagnostic.related.push_back({span, hostile});
    diagnostic.fix = safeFix(hostile, span, hostile);
    EXPECT_EQ(renderDiagnostic(diagnostic, false).find_first_of("\x1b\a\x9B"), std::string::npos);
}

TEST(Printing, UnderlinesByTerminalColumns) {
    const Excerpt excerpt = makeExcerpt("é石 头x", 6, 10);
    EXPECT_EQ(excerpt.column, 4U);
    EXPECT_EQ(excerpt.width, 3U);
}

TEST(Printing, CutsALongLineAroundTheMistake) {
    const std::string filler(100'000, 'a');
    const Excerpt excerpt = makeExcerpt(filler + "X" + filler, filler.size(), filler.size() + 1);
    EXPECT_LT(excerpt.text.size(), 300U);
    EXPECT_EQ(excerpt.text.substr(excerpt.column, excerpt.width), "X");
}

TEST(Printing, UrisEscapeWhatRfc3986Reserves) {
    EXPECT_EQ(uriOfPath("/a b/#é%.material"), "file:///a%20b/%23%C3%A9%25.material");
    EXPECT_EQ(uriOfPath("C:/a"), "file:///C:/a");
    EXPECT_EQ(uriOfPath("//host/a"), "file://host/a");
}

TEST(Printing, DiffHasTheOldLinesFirst) {
    EXPECT_EQ(unifiedDiff("f", "a\nb\n", "a\nx\ny\nz\n"),
              "--- a/f\n+++ b/f\n@@ -1,2 +1,4 @@\n a\n-b\n+x\n+y\n+z\n");
}

TEST(Printing, DiffKeepsEveryLineThatItCan) {
    // Myers's own example, whose longest common subsequence has four of the 7 and 6 lines.
    const std::string diff = unifiedDiff("f", "a\nb\nc\na\nb\nb\na\n", "c\nb\na\nb\na\nc\n");
    int kept = 0;
    for (auto at = diff.find("\n "); at != std::string::npos; at = diff.find("\n ", at + 1)) ++kept;
    EXPECT_EQ(kept, 4) << diff;
}

TEST(Printing, GitAppliesEveryDiff) {
    if (test::lacksProgram("git")) GTEST_SKIP() << "needs git";
    const test::Scratch scratch;
    std::mt19937 random(1);
    std::string patch;
    std::vector<std::string> wanted;
    while (wanted.size() < 50) {
        std::string before;
        std::string after;
        for (int line = 0; line < (wanted.empty() ? 12000 : 30); ++line) {
            const std::string text = std::to_string(random() % 9) + (line % 2 != 0 ? "\r\n" : "\n");
            const auto fate = random() % 16;
            if (fate != 0) before += text;
            if (fate != 1) after += text;
        }
        if (random() % 3 == 0) before.pop_back();
        if (random() % 3 == 0) after.pop_back();
        const std::string name = "file " + std::to_string(wanted.size());
        scratch.write(name, before);
        patch += unifiedDiff(name, before, after);
        wanted.push_back(after);
    }
    const test::RunResult run = scratch.run({"git", "apply"}, patch);
    ASSERT_EQ(run.exitCode, 0) << run.err;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        EXPECT_EQ(scratch.read("file " + std::to_string(i)), wanted[i]);
    }
}

}  // namespace
}  // namespace matc::tool
