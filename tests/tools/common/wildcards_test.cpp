#include "common/wildcards.h"

#include <gmock/gmock.h>

#include "common/exit_code.h"
#include "support/scratch.h"

namespace matc::tool {
namespace {

class Wildcards : public testing::Test {
protected:
    Wildcards() {
        for (const char* name : {"a.material", "B.MATERIAL", ".c.material", "a.frag",
                                 "my fx/水.material", "my fx/d.frag", "other/d.frag"})
            scratch.write(name, "");
    }

    [[nodiscard]] std::vector<std::string> expanded(const std::string& pattern) const {
        std::vector<std::string> paths = expandWildcards({scratch.path(pattern)});
        for (std::string& path : paths) path.erase(0, scratch.path().size() + 1);
        return paths;
    }

    test::Scratch scratch;
};

TEST_F(Wildcards, MatchAnyCaseInAnyPartButNothingHidden) {
    using testing::ElementsAre;
    EXPECT_THAT(expanded("*.material"), ElementsAre("B.MATERIAL", "a.material"));
    EXPECT_THAT(expanded("?.frag"), ElementsAre("a.frag"));
    EXPECT_THAT(expanded("*/*.material"), ElementsAre("my fx/水.material"));
    EXPECT_THAT(expanded("*/d.frag"), ElementsAre("my fx/d.frag", "other/d.frag"));
    EXPECT_THAT(expanded("oth*"), ElementsAre("other"));
    EXPECT_THAT(expanded("*.vert"), ElementsAre("*.vert"));
}

TEST_F(Wildcards, MustMatchOneWhereOneIsTaken) {
    EXPECT_EQ(expandWildcardsToOne(scratch.path("a.m*")), scratch.path("a.material"));
    EXPECT_THROW((void)expandWildcardsToOne(scratch.path("a.*")), ToolError);
}

TEST_F(Wildcards, LeaveAFileThatHasOneInItsName) {
    if (test::onWindows()) GTEST_SKIP() << "no file has one there";
    scratch.write("?.frag", "");
    EXPECT_THAT(expanded("?.frag"), testing::ElementsAre("?.frag"));
}

}  // namespace
}  // namespace matc::tool
