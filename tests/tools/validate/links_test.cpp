#include <filesystem>

#include "game.h"

namespace matc::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

class LinkedFolders : public Game {
protected:
    void link(const std::string& target, const std::string& name) const {
        std::filesystem::create_directories(scratch.path(target));
        std::filesystem::create_directory_symlink(scratch.path(target), scratch.path(name));
    }
};

TEST_F(LinkedFolders, DotDotAfterOneLeadsAboveItsTarget) {
    if (onWindows()) GTEST_SKIP() << "Windows drops `a/..` unseen";
    link("shared/shaders", "res/shaders");
    scratch.write("shared/inc/common.glsl", scratch.read("res/fx.frag"));
    scratch.write("shared/shaders/a.frag", "#include \"../inc/common.glsl\"\n");
    scratch.write("res/inc/common.glsl", "#error the file that the spelling suggests\n");
    scratch.write("shared/b.vert", scratch.read("res/fx.vert"));
    scratch.write("res/a.material",
                  replacedEverywhere(replacedEverywhere(material(), "fx.frag", "shaders/a.frag"),
                                     "fx.vert", "shaders/../b.vert"));
    EXPECT_THAT(found({"res/a.material"}), IsEmpty());
}

TEST_F(LinkedFolders, SoItDoesInArgumentsAndRoots) {
    if (onWindows()) GTEST_SKIP() << "Windows drops `a/..` unseen";
    link("other/deep", "way");
    scratch.write("other/res/fx.frag", scratch.read("res/fx.frag"));
    scratch.write("other/res/fx.vert", scratch.read("res/fx.vert"));
    scratch.write("other/a.material", material());
    scratch.write("res/fx.frag", "#error the file that the spelling suggests\n");
    scratch.write("matc.yaml", "roots: [way/..]\ntarget: gameplay\n");
    EXPECT_THAT(found({"way/../a.material"}), IsEmpty());
}

TEST_F(LinkedFolders, AFixKeepsTheWayThroughOne) {
    if (onWindows()) GTEST_SKIP() << "Windows drops `a/..` unseen";
    link("shared/res/deep", "res/deep");
    scratch.write("shared/res/b.vert", scratch.read("res/fx.vert"));
    const std::string text = replacedEverywhere(material(), "fx.vert", "deep/../B.vert");
    scratch.write("res/a.material", text);
    EXPECT_EQ(scratch.matc({"validate", "--fix", "res/a.material"}).exitCode, 0);
    EXPECT_THAT(found({"res/a.material"}), ElementsAre(EndsWith("path-case")));
    EXPECT_EQ(scratch.read("res/a.material"), text);
}

TEST_F(LinkedFolders, LeavingTheRootIsAWarning) {
    scratch.write("game/res/fx.vert", scratch.read("res/fx.vert"));
    scratch.write("game/res/fx.frag",
                  "#include \"../inside.glsl\"\n#include \"../../outside.glsl\"\n");
    scratch.write("game/inside.glsl", "");
    scratch.write("outside.glsl", scratch.read("res/fx.frag"));
    scratch.write("game/res/a.material", material());
    EXPECT_THAT(found({"game/res/a.material", "--root", "game", "--target", "gameplay"}),
                ElementsAre(EndsWith("fx.frag:2:outside-root")));
}

TEST_F(LinkedFolders, LeavingARootThatIsOnlyGuessedIsNoWarning) {
    const Scratch loose;
    loose.write("shaders/fx.vert", scratch.read("res/fx.vert"));
    loose.write("shaders/fx.frag", scratch.read("res/fx.frag"));
    const std::string path =
        loose.write("materials/a.material", replacedEverywhere(material(), "res/", "../shaders/"));
    EXPECT_THAT(found({path}), IsEmpty());
    const auto bothLeave = ElementsAre(EndsWith("outside-root"), EndsWith("outside-root"));
    EXPECT_THAT(found({path, "--root", loose.path("materials")}), bothLeave);
    ASSERT_EQ(loose.matc({"init"}).exitCode, 0);
    EXPECT_THAT(found({path}), IsEmpty());
    std::filesystem::remove(loose.path("matc.yaml"));
    loose.write("materials/game.config", "");
    EXPECT_THAT(found({path}), bothLeave);
}

}  // namespace
}  // namespace matc::test
