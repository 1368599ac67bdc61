#include <yaml-cpp/binary.h>

#include <map>

#include "preview_fixture.h"

namespace matc::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;

/// The fixture's project, with more materials, as the one commit of a repository.
class Reviewing : public PreviewFixture {
protected:
    void SetUp() override {
        if (lacksProgram("git")) GTEST_SKIP() << "there is no git";
        scratch.write("res/gain.glsl", "float gain() { return 1.0; }\n");
        scratch.write("res/other.glsl", "float unused() { return 1.0; }\n");
        scratch.write("res/lit.frag",
                      "#include \"gain.glsl\"\n#include \"other.glsl\"\nuniform vec4 u_tint;\n"
                      "void main() { gl_FragColor = vec4(u_tint.rgb * gain(), 1.0); }\n");
        scratch.write("res/image.frag",
                      "uniform sampler2D u_image;\n"
                      "void main() { gl_FragColor = texture2D(u_image, vec2(0.5)); }\n");
        scratch.write("res/木.png", encodePng({1, 1, {0, 255, 0, 255}}));
        scratch.write("res/wood.material",
                      material("wood", technique("", "sampler u_image\n{\npath = res/木.png\n}",
                                                 "res/image.frag")));
        writeFamily("0, 0, 1, 1");
    }

    void writeFamily(const std::string& tint) const {
        scratch.write(
            "res/family.material",
            material("mother", "u_tint = " + tint + "\n" + technique("", "", "res/lit.frag")) +
                material("heir : mother", "") +
                material("rebel : mother", "u_tint = 1, 1, 0, 1\n"));
    }

    void git(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(),
                         {"git", "-c", "user.name=a", "-c", "user.email=a@a.invalid"});
        const RunResult run = scratch.run(arguments);
        ASSERT_EQ(run.exitCode, 0) << run.err;
    }

    void commit(const std::string& folder = ".") const {
        git({"-C", folder, "init", "-q"});
        git({"-C", folder, "add", "-A"});
        git({"-C", folder, "commit", "-qm", "all"});
    }

    RunResult review(std::vector<std::string> arguments = {"--against", "HEAD"}) const {
        arguments.insert(arguments.begin(), {"review", "-v", "--size", "24", "-o", "page.html"});
        return scratch.matc(arguments);
    }

    /// The HTML of each card of the page, by its title.
    [[nodiscard]] std::map<std::string, std::string> cards() const {
        const std::string page = scratch.read("page.html");
        std::map<std::string, std::string> found;
        for (auto at = page.find("<article"); at != std::string::npos;
             at = page.find("<article", at + 1)) {
            const std::string card = page.substr(at, page.find("</article>", at) - at);
            const std::size_t title = card.find("<h2>") + 4;
            found[card.substr(title, card.find('<', title) - title)] = card;
        }
        return found;
    }

    static Rgba middleOfSide(const std::string& card, const std::string& side) {
        const std::size_t start = card.find("base64,", card.find("alt=\"" + side)) + 7;
        const auto png = YAML::DecodeBase64(card.substr(start, card.find('"', start) - start));
        const Image image =
            decodeImage(std::string(png.begin(), png.end()), side).value().surfaces[0];
        return pixelAt(image, image.width / 2, image.height / 2);
    }

    /// Every file but the page, with the repository's own.
    [[nodiscard]] auto snapshot() const {
        std::map<std::filesystem::path, std::filesystem::file_time_type> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
            if (entry.path().filename() != "page.html")
                files[entry.path()] = entry.last_write_time();
        }
        return files;
    }
};

TEST_F(Reviewing, ShowsBothSidesWithTheValueAndTheParentThatChanged) {
    commit();
    writeFamily("0, 1, 0, 1");
    EXPECT_THAT(review(), ExitsWith(0, "2 changed; 3 as before"));
    ASSERT_THAT(cards(), ElementsAre(Key("heir"), Key("mother")));
    const std::string heir = cards()["heir"];
    EXPECT_EQ(middleOfSide(heir, "before"), kBlue);
    EXPECT_EQ(middleOfSide(heir, "after"), kGreen);
    EXPECT_THAT(heir, AllOf(HasSubstr("<del>0, 0, 1, 1</del>"), HasSubstr("<ins>0, 1, 0, 1</ins>"),
                            HasSubstr("the parent material &#39;mother&#39;"),
                            HasSubstr("<td>3<td>+<td>u_tint = 0, 1, 0, 1")));
    EXPECT_THAT(scratch.read("page.html"), Not(HasSubstr(scratch.path())));
}

TEST_F(Reviewing, BlamesOnlyTheSharedFilesThatMatterAndWritesNothingElse) {
    commit();
    scratch.write("res/gain.glsl", "float gain() { return 0.0; }\n");
    scratch.write("res/other.glsl", "float unused() { return 2.0; }\n");
    scratch.write("res/flat.vert", "// A remark.\n" + scratch.read("res/flat.vert"));
    scratch.write("res/木.png", encodePng({1, 1, {255, 0, 0, 255}}));
    scratch.write("res/red.material", scratch.read("res/red.material"));
    const auto before = snapshot();
    EXPECT_THAT(review(), ExitsWith(0, "drawing 4 of 5"));
    EXPECT_EQ(snapshot(), before);
    auto all = cards();
    ASSERT_THAT(all, ElementsAre(Key("heir"), Key("mother"), Key("rebel"), Key("wood")));
    EXPECT_THAT(all["rebel"],
                AllOf(HasSubstr("gain.glsl</b>: an included file"), HasSubstr("return 0.0"),
                      Not(HasSubstr("other.glsl")), Not(HasSubstr("flat.vert"))));
    EXPECT_THAT(all["wood"], HasSubstr("木.png</b>: an image"));
    EXPECT_EQ(middleOfSide(all["wood"], "before"), kGreen);
}

TEST_F(Reviewing, TakesWhatHoldsNoMaterialForItsUsers) {
    scratch.write("res/parts/gain.glsl", scratch.read("res/gain.glsl"));
    scratch.write("res/gain.glsl", "#include \"parts/gain.glsl\"\n");
    commit();
    scratch.write("res/parts/gain.glsl", "float gain() { return 0.0; }\n");
    scratch.write("res/木.png", encodePng({1, 1, {255, 0, 0, 255}}));
    EXPECT_THAT(review({"res/parts", "--against", "HEAD"}), ExitsWith(0, ": 3 changed\n"));
    EXPECT_THAT(cards(), ElementsAre(Key("heir"), Key("mother"), Key("rebel")));
    EXPECT_THAT(review({"res/parts/gain.glsl", "--against", "HEAD"}), ExitsWith(0, " changed\n"));
    EXPECT_THAT(review({"res/木.png", "--against", "HEAD"}), ExitsWith(0, ": 1 changed\n"));
    EXPECT_THAT(cards(), ElementsAre(Key("wood")));
}

TEST_F(Reviewing, FollowsWhatCameWentAndMoved) {
    scratch.write("res/old/sky.frag", "void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }\n");
    commit();
    std::filesystem::remove_all(scratch.path("res/old"));
    std::filesystem::rename(scratch.path("res/red.material"), scratch.path("res/rouge.material"));
    scratch.write("res/new.material", material("<b>&", technique("", "u_tint = 0, 1, 0, 1")));
    EXPECT_THAT(review({"res", "--against", "HEAD"}), ExitsWith(0, "1 added, 1 removed"));
    auto all = cards();
    ASSERT_THAT(all, ElementsAre(Key("&lt;b&gt;&amp;"), Key("red"), Key("sky.frag")));
    EXPECT_THAT(all["red"], AllOf(HasSubstr("renamed"), Not(HasSubstr("<img"))));
    EXPECT_EQ(middleOfSide(all["sky.frag"], "before"), kBlue);
    EXPECT_THAT(scratch.read("page.html"), Not(HasSubstr("<b>&\n")));
    EXPECT_THAT(review({"res/old", "--against", "HEAD"}), ExitsWith(0, "1 removed"));
}

TEST_F(Reviewing, FailsOnANewErrorAndNotOnAnOldOneThatMoved) {
    const std::string broken = material("broken", technique("", "", "res/absent.frag"));
    scratch.write("res/broken.material", broken);
    commit();
    scratch.write("res/broken.material", "\n\n" + broken);
    EXPECT_THAT(review(), ExitsWith(0, "nothing changed"));
    scratch.write("res/flat.frag", "void main() { gl_FragColor = oops; }\n");
    EXPECT_THAT(review(), ExitsWith(1, "oops"));
    ASSERT_THAT(cards(), ElementsAre(Key("red")));
    EXPECT_THAT(cards()["red"], AllOf(HasSubstr("New problems"), HasSubstr("flat.frag</b>")));
}

TEST_F(Reviewing, BlamesTheSettingsAndSeesWhatShowsOnlyLater) {
    scratch.write("res/gain.glsl",
                  "float gain() {\n#ifdef DARK\nreturn 0.0;\n#endif\nreturn 1.0; }\n");
    const auto writeClock = [&](const std::string& end) {
        scratch.write("res/clock.frag",
                      "uniform float u_time;\nvoid main() { gl_FragColor = vec4(step(u_time, " +
                          end + "), 0.0, 0.0, 1.0); }\n");
    };
    writeClock("2.0");
    commit();
    writeClock("4.0");
    scratch.write("matc.yaml", "supplied:\n  - materials: ['#rebel']\n    defines: [DARK]\n");
    EXPECT_THAT(review(), ExitsWith(0, "2 changed"));
    EXPECT_THAT(cards()["rebel"], HasSubstr("matc.yaml</b>: settings, added"));
    EXPECT_EQ(middleOfSide(cards()["clock.frag"], "after"), kRed);
}

TEST_F(Reviewing, TakesACheckoutWithOtherLineEndsForTheSame) {
    commit();
    std::filesystem::remove_all(scratch.path("res"));
    git({"-c", "core.autocrlf=true", "checkout", "."});
    scratch.write("res/red.material", scratch.read("res/red.material"));
    ASSERT_THAT(scratch.read("res/red.material"), HasSubstr("\r\n"));
    EXPECT_THAT(review(), ExitsWith(0, "drawing 0 of 5"));
    EXPECT_THAT(cards(), IsEmpty());
}

TEST_F(Reviewing, ReadsAnEarlierImageFromTheStoreOfGitLfs) {
    const std::string id(64, 'a');
    const std::string green = scratch.read("res/木.png");
    scratch.write("res/木.png",
                  "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 1\n");
    commit();
    scratch.write("res/木.png", encodePng({1, 1, {255, 0, 0, 255}}));
    EXPECT_THAT(review(), ExitsWith(0, "git lfs fetch"));
    scratch.write(".git/lfs/objects/aa/aa/" + id, green);
    EXPECT_THAT(review(), ExitsWith(0, "1 changed"));
    EXPECT_EQ(middleOfSide(cards()["wood"], "before"), kGreen);
}

TEST_F(Reviewing, LooksIntoASubmodule) {
    commit("res");
    commit();
    writeFamily("0, 1, 0, 1");
    commit("res");
    EXPECT_THAT(review({"--against", "HEAD", "."}), ExitsWith(0, "2 changed"));
}

TEST_F(Reviewing, TakesACopyOfTheProjectOrOfTheFolder) {
    scratch.write("old/game.config", "");
    std::filesystem::copy(scratch.path("res"), scratch.path("old/res"));
    writeFamily("0, 1, 0, 1");
    scratch.write("res/more/new.material", material("new", technique("", "u_tint = 0, 1, 0, 1")));
    EXPECT_THAT(review({"--against", "old"}), ExitsWith(0, "2 changed, 1 added; 3 as before"));
    EXPECT_THAT(review({"res", "--against", "old/res"}), ExitsWith(0, "2 changed, 1 added; 3"));
    EXPECT_THAT(review({"res/family.material#heir", "--against", "old"}),
                ExitsWith(0, ": 1 changed\n"));
}

TEST_F(Reviewing, RefusesAWrongCall) {
    commit();
    EXPECT_THAT(review({"--against", "absent"}), ExitsWith(2, "neither a revision"));
    EXPECT_THAT(review({"--against=--output=stolen"}), ExitsWith(2, "neither a revision"));
    EXPECT_THAT(review({"--against", "."}), ExitsWith(2, "name a copy"));
    EXPECT_THAT(review({"absent", "--against", "HEAD"}), ExitsWith(2, "cannot open 'absent'"));
    EXPECT_THAT(scratch.matc({"review", "--against", "HEAD", "-o", "a.png"}),
                ExitsWith(2, ".html"));
    EXPECT_FALSE(exists("page.html") || exists("stolen"));
}

TEST_F(Reviewing, IsAlsoThePageOfAComparison) {
    preview({"res", "--compare", "refs", "--accept"});
    preview({"res/family.material#heir", "-o", "heir.png"});
    writeFamily("0, 1, 0, 1");
    std::filesystem::remove(scratch.path("res/red.material"));
    scratch.write("res/image.frag", "oops");
    EXPECT_THAT(preview({"res", "--compare", "refs", "-o", "page.html"}),
                ExitsWith(1, "2 changed"));
    ASSERT_THAT(cards(),
                ElementsAre(Key("heir"), Key("mother"), Key("red--red--main.png"), Key("wood")));
    EXPECT_THAT(preview({"res/family.material#heir", "--compare", "heir.png", "-o", "page.html"}),
                ExitsWith(1, "1 changed"));
    EXPECT_EQ(middleOfSide(cards()["heir"], "before"), kBlue);
    EXPECT_EQ(middleOfSide(cards()["heir"], "after"), kGreen);
}

}  // namespace
}  // namespace matc::test
