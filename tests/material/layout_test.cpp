#include "material/layout.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "base/text.h"
#include "support/fixtures.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

DocumentPtr parsed(const std::string& text) {
    return Document::parse(std::make_shared<SourceFile>("a.material", text));
}

std::string laidOut(const std::string& text) { return formatDocument(*parsed(text)).value(); }

/// The tree after inheritance, as the library's users see it.
std::string treeOf(const Properties& block) {
    std::string text = "<" + std::string(block.type()) + "|" + std::string(block.id());
    for (const Property& pair : block.properties())
        text.append("|").append(pair.name).append("=").append(pair.value);
    for (const Properties& child : block.children()) text += treeOf(child);
    return text + ">";
}

void expectStableAndFaithful(const std::string& text) {
    const std::string once = laidOut(text);
    EXPECT_EQ(laidOut(once), once) << text;
    EXPECT_EQ(treeOf(parseProperties(once).value()), treeOf(parseProperties(text).value())) << text;
}

TEST(Layout, GivesEachStatementAndBraceALine) {
    EXPECT_EQ(laidOut("material  wet stone:stone{\tu_k=1,2\nrenderState { blend = true } }"),
              "material wet stone : stone\n{\n    u_k = 1,2\n    renderState\n    {\n        blend "
              "= true\n    }\n}\n");
}

TEST(Layout, KeepsOneBlankLineBetweenGroups) {
    EXPECT_EQ(laidOut("\n\nm\n{\n\n a = 1\n\n\n\n b = 2\n c = 3\n\n}\n\n"),
              "m\n{\n    a = 1\n\n    b = 2\n    c = 3\n}\n");
}

TEST(Layout, MovesCommentsToWhereEnginesIgnoreThem) {
    EXPECT_EQ(
        laidOut("m a // one\n{\nk = true // two\n/* three */\n} // four\nm b {\n} // k = 5\n"),
        "// one\nm a\n{\n    // two\n    k = true\n    // three\n} // four\nm b\n{\n}\n// k = 5\n");
}

TEST(Layout, ShiftsALongCommentAsAWhole) {
    EXPECT_EQ(laidOut("m\n{\n/* a\n   b\n*/\n}\n"), "m\n{\n    /* a\n       b\n    */\n}\n");
}

TEST(Layout, WritesTheSpacesThatEnginesNeed) {
    EXPECT_EQ(laidOut("defines=\n"), "defines = \n");
    EXPECT_EQ(laidOut("technique:base\n{\n}\n"), "technique  : base\n{\n}\n");
}

TEST(Layout, KeepsLineEndsAndEncodings) {
    EXPECT_EQ(laidOut("\xEF\xBB\xBFm {\r\n// \xD6\xD0\xCE\xC4\r\nk=1 }"),
              "\xEF\xBB\xBFm\r\n{\r\n    // \xD6\xD0\xCE\xC4\r\n    k = 1\r\n}\r\n");
    EXPECT_EQ(laidOut("a=1\r\nb=2\n"), "a = 1\r\nb = 2\n");
    EXPECT_EQ(laidOut("a=1\rb=2\r"), "a = 1\nb = 2\n");
    EXPECT_EQ(laidOut(""), "");
}

TEST(Layout, RefusesSyntaxErrors) {
    const auto result = formatDocument(*parsed("m\n{\n    = 3\n}\n"));
    EXPECT_FALSE(result);
    EXPECT_EQ(rulesAndLines(result.diagnostics()), std::vector<std::string>{"syntax:3"});
}

TEST(Layout, IsStableAndFaithfulOnTheCorpus) {
    const auto corpus = sharedPath("corpus");
    if (!corpus) GTEST_SKIP() << "there is no shared/corpus beside the checkout";
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*corpus)) {
        if (entry.path().extension() != ".material") continue;
        SCOPED_TRACE(entry.path().generic_string());
        expectStableAndFaithful(readFile(entry.path().generic_string()));
        ++files;
    }
    EXPECT_GT(files, 10);
}

/// Writes valid files in the untidiest ways, with a number in each comment.
class UntidyWriter {
public:
    explicit UntidyWriter(unsigned seed) : random_(seed), lineEnd_(seed % 2 == 0 ? "\n" : "\r\n") {}

    std::string body(int depth) {
        std::string text;
        std::string earlierId;
        for (unsigned count = random_() % 5; count > 0; --count) {
            text += gap();
            if (depth < 3 && chance(2)) {
                const std::string id =
                    chance(4) ? "" : pick({"a", "wet stone ", "石头"}) + std::to_string(++ids_);
                text += pick({"material", "pass", "sampler"}) + " " + id;
                if (!earlierId.empty() && chance(2)) text += blanks() + ":" + blanks() + earlierId;
                text += gap() + "{";
                text += body(depth + 1);
                text += "}";
                earlierId = id;
            } else {
                text += pick({"k", "u_a[1]", "two words", "${v}"}) + blanks() + "=" + blanks();
                text +=
                    pick({"1", "1,2 , 3", "a//b.png", "A;B 2", "x=y", "#ff8800", "", "\xB0\xA1"});
                text += chance(3) ? " // " + note() + lineEnd_ : blanks() + lineEnd_;
            }
        }
        return text + gap();
    }

    [[nodiscard]] int notes() const { return notes_; }

private:
    bool chance(unsigned oneIn) { return random_() % oneIn == 0; }
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[random_() % choices.size()];
    }
    std::string blanks() { return pick({"", " ", "\t", "   "}); }
    std::string note() {
        return "note" + std::to_string(++notes_) + "." +
               pick({"", " k = 1", " }", " {", " \xD6\xD0"});
    }

    std::string gap() {
        std::string text = blanks();
        for (unsigned count = random_() % 3; count > 0; --count) {
            switch (random_() % 6) {
                case 0: text += " // " + note() + lineEnd_; break;
                case 1: text += " /* " + note() + " */"; break;
                case 2: text += " /* " + note() + lineEnd_ + blanks() + "more */"; break;
                default: text += lineEnd_;
            }
            text += blanks();
        }
        return text;
    }

    std::mt19937 random_;
    std::string lineEnd_;
    int ids_ = 0;
    int notes_ = 0;
};

/// The shapes of line that the engines' line-based parser reads as they are meant.
bool enginesRead(std::string_view line) {
    const auto has = [&](std::string_view part) {
        return line.find(part) != std::string_view::npos;
    };
    if (line.empty() || line.starts_with("//") || line == "{" || line == "}") return true;
    if (line.starts_with("} //")) return !has("=");
    if (line.starts_with("/*")) return !has("*/");
    if (line.ends_with("more */")) return true;
    return !has(" //") && !has("/*") && (line.starts_with("${v} =") || !(has("{") || has("}")));
}

TEST(Layout, HoldsItsPromisesOnRandomFiles) {
    for (unsigned seed = 0; seed < 600 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        UntidyWriter writer(seed);
        const std::string text = writer.body(0);
        expectStableAndFaithful(text);

        const std::string once = laidOut(text);
        for (int note = 1; note <= writer.notes(); ++note) {
            EXPECT_NE(once.find("note" + std::to_string(note) + "."), std::string::npos) << text;
        }
        for (const std::string_view line : split(once, '\n'))
            EXPECT_TRUE(enginesRead(line)) << line;
        if (text.find('\r') != std::string::npos) {
            EXPECT_EQ(std::ranges::count(once, '\r'), std::ranges::count(once, '\n'));
        }
    }
}

TEST(Layout, IsStableOnAnyTextThatItAccepts) {
    constexpr std::array kParts{"a", "b c", " ",  "\n", "\r\n", "\r",   "=",    ":", "{\n}",
                                "{", "}",   "//", "/*", "*/",   "/**/", "${v}", "\t"};
    std::mt19937 random(1);
    int accepted = 0;
    for (int round = 0; round < 8000 && !HasFailure(); ++round) {
        std::string text;
        for (unsigned count = random() % 10; count > 0; --count)
            text += kParts[random() % kParts.size()];
        const auto once = formatDocument(*parsed(text));
        if (!once) continue;
        ++accepted;
        EXPECT_EQ(laidOut(once.value()), once.value()) << text;
    }
    EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace matc::test
