#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/saving.h"
#include "base/walk.h"
#include "base/watcher.h"
#include "common/exit_code.h"
#include "matc/material/assets.h"
#include "support/scratch.h"

namespace matc::tool {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class Disk : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> walked(const std::string& folder) const {
        auto files = walkFolder(scratch.path(folder), {.extensions = {".material"}}).files;
        for (std::string& file : files) file = relativePath(file, scratch.path());
        return files;
    }

    test::Scratch scratch;
};

TEST_F(Disk, ReplacingKeepsPermissionsAndLinksAndLeavesNothingElse) {
    if (test::onWindows()) GTEST_SKIP() << "needs symbolic links";
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(scratch.write("real", "old"), mode);
    fs::create_symlink("real", scratch.path("link"));
    EXPECT_EQ(replaceFile(scratch.path("link"), "new"), std::nullopt);
    EXPECT_EQ(scratch.read("real"), "new");
    EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
    EXPECT_EQ(fs::status(scratch.path("real")).permissions(), mode);
    EXPECT_THAT(diskFiles()->list(scratch.path()), ElementsAre("link", "real"));
}

TEST_F(Disk, ReplacingRefusesWhatItMayNotWrite) {
    fs::permissions(scratch.write("locked", "old"), fs::perms::owner_read);
    EXPECT_NE(replaceFile(scratch.path("locked"), "new"), std::nullopt);
    EXPECT_EQ(scratch.read("locked"), "old");
    EXPECT_NE(replaceFile(scratch.path(), "new"), std::nullopt);
    EXPECT_NE(replaceFile(scratch.path("absent/file"), "new"), std::nullopt);
}

TEST_F(Disk, WalkIsSortedAndTakesAnyCaseButNothingHidden) {
    for (const char* name : {"b.material", "a/Z.MATERIAL", "a/x.png", ".git/c.material"}) {
        scratch.write(name, "");
    }
    EXPECT_THAT(walked(""), ElementsAre("a/Z.MATERIAL", "b.material"));
}

TEST_F(Disk, WalkFollowsLinksAndTakesEachFileOnce) {
    if (test::onWindows()) GTEST_SKIP() << "needs symbolic links";
    scratch.write("game/res/a.material", "");
    scratch.write("outside/b.material", "");
    scratch.write("beside.material", "");
    fs::create_directory_symlink("..", scratch.path("game/res/loop"));
    fs::create_directory_symlink("..", scratch.path("game/up"));
    fs::create_directory_symlink("res", scratch.path("game/alias"));
    fs::create_directory_symlink("../outside", scratch.path("game/shared"));
    EXPECT_THAT(walked("game"), ElementsAre("game/res/a.material", "game/shared/b.material"));
}

TEST_F(Disk, WatcherSeesEditsNewFilesAndSavesByRenaming) {
    WatchedFiles files;
    const std::string read = scratch.write("read", "1");
    const std::string missing = scratch.path("missing");
    ASSERT_TRUE(files.read(read, 10));
    ASSERT_FALSE(files.revision(missing));
    scratch.write("unrelated", "");
    EXPECT_THAT(files.takeChanges(), IsEmpty());

    EXPECT_EQ(replaceFile(read, "22"), std::nullopt);
    scratch.write("missing", "");
    EXPECT_THAT(files.waitForChanges(), ElementsAre(missing, read));
    EXPECT_THAT(files.takeChanges(), IsEmpty());
}

TEST_F(Disk, EachSaveWithinASecondIsARevision) {
    std::set<std::optional<std::uint64_t>> revisions;
    for (const char* text : {"1", "2", "3", "4"}) {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));  // Past a tick of the clock.
        revisions.insert(diskFiles()->revision(scratch.write("file", text)));
    }
    EXPECT_EQ(revisions.size(), 4U);
}

TEST_F(Disk, AFileIsFoundByTheNameThatItIsSavedBy) {
    const std::string saved = scratch.write("Art/été.PNG", "");
    const Assets assets({.roots = {scratch.path()}});
    EXPECT_EQ(assets.find("art\\été.png"), saved);
    EXPECT_EQ(assets.find("Art/été.PNG."), std::nullopt);
    EXPECT_EQ(assets.find("Art/\xB2\xC4\xD6\xCA.png"), std::nullopt);  // GBK, not UTF-8.
}

TEST(NativePaths, KeepANetworkFolderAndEveryCharacter) {
    for (const char* path : {"//server/share/水😀.png", "C:/été/a b"})
        EXPECT_EQ(fromNativePath(toNativePath(path)), path);
}

TEST_F(Disk, SnapshotAsksOnce) {
    const WatchedFiles files(diskFiles(), WatchedFiles::Answers::Remembered);
    ASSERT_FALSE(files.revision(scratch.path("late")));
    ASSERT_THAT(files.list(scratch.path()), IsEmpty());
    scratch.write("late", "");
    EXPECT_FALSE(files.revision(scratch.path("late")));
    EXPECT_THAT(files.list(scratch.path()), IsEmpty());
    EXPECT_TRUE(files.revision(scratch.write("new", "")));
}

TEST(Parallel, DoesEachIndexOnceAndPassesOnAFailure) {
    std::atomic<std::size_t> sum = 0;
    parallelFor(1000, [&](std::size_t index) { sum += index + 1; });
    EXPECT_EQ(sum, 1000U * 1001 / 2);
    const auto failAtFifty = [](std::size_t index) {
        if (index == 50) throw ToolError("failed");
    };
    EXPECT_THROW(parallelFor(100, failAtFifty), ToolError);
}

}  // namespace
}  // namespace matc::tool
