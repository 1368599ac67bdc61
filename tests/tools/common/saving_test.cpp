#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "base/paths.h"
#include "base/saving.h"
#include "matc/material/file_system.h"
#include "support/scratch.h"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace matc::tool {
namespace {

class SavingAFile : public testing::TestWithParam<bool> {
protected:
    SavingAFile() {
        if (GetParam()) std::filesystem::create_hard_link(path, scratch.path("twin"));
    }

    test::Scratch scratch;
    const std::string path = scratch.write("file", "the old text");
};

INSTANTIATE_TEST_SUITE_P(HardLinked, SavingAFile, testing::Bool());

TEST_P(SavingAFile, LeavesOneThatChanged) {
    EXPECT_NE(saveFile(path, "an older text", "new"), std::nullopt);
    EXPECT_NE(saveFile(path, std::nullopt, "new"), std::nullopt);
    EXPECT_EQ(saveFile(path, "an older text", "the old text"), std::nullopt);
    EXPECT_EQ(scratch.read("file"), "the old text");
    EXPECT_NE(saveFile(scratch.path("deleted"), "old", "new"), std::nullopt);
    EXPECT_EQ(diskFiles()->list(scratch.path()).size(), GetParam() ? 2U : 1U);
}

TEST_P(SavingAFile, KeepsItsLinks) {
    EXPECT_EQ(saveFile(path, "the old text", "new"), std::nullopt);
    EXPECT_EQ(scratch.read(GetParam() ? "twin" : "file"), "new");
}

#ifndef _WIN32
TEST_P(SavingAFile, KeepsItsOwnerAndMode) {
    const uid_t owner = ::chown(path.c_str(), 1000, 1001) == 0 ? 1000 : ::geteuid();
    ASSERT_EQ(::chmod(path.c_str(), 0664), 0);
    struct stat before{};
    ASSERT_EQ(::stat(path.c_str(), &before), 0);
    EXPECT_EQ(saveFile(path, "the old text", "new"), std::nullopt);
    struct stat after{};
    ASSERT_EQ(::stat(path.c_str(), &after), 0);
    EXPECT_EQ(after.st_uid, owner);
    EXPECT_EQ(after.st_gid, before.st_gid);
    EXPECT_EQ(after.st_mode, before.st_mode);
}
#endif

#ifdef __linux__
TEST_P(SavingAFile, KeepsItsExtendedAttributes) {
    if (::setxattr(path.c_str(), "user.tag", "red", 3, 0) != 0)
        GTEST_SKIP() << "this disk has none";
    EXPECT_EQ(saveFile(path, "the old text", "new"), std::nullopt);
    std::string tag(3, ' ');
    EXPECT_EQ(::getxattr(path.c_str(), "user.tag", tag.data(), tag.size()), 3);
    EXPECT_EQ(tag, "red");
}
#endif

TEST_P(SavingAFile, NeverShowsAReaderAPart) {
    const std::string brief(10, 'a');
    const std::string lengthy(200'000, 'b');
    EXPECT_EQ(replaceFile(path, brief), std::nullopt);
    std::atomic<bool> isDone = false;
    std::thread writer([&] {
        for (int round = 0; round < 100; ++round)
            EXPECT_EQ(replaceFile(path, round % 2 == 0 ? lengthy : brief), std::nullopt);
        isDone = true;
    });
    int torn = 0;
    while (!isDone) {
        const auto bytes = diskFiles()->read(path, lengthy.size());
        torn += bytes && (bytes.value() == brief || bytes.value() == lengthy) ? 0 : 1;
        std::this_thread::yield();
    }
    writer.join();
    EXPECT_EQ(torn, 0);
}

TEST(SavingANewFile, GoesThroughALinkToIt) {
    if (test::onWindows()) GTEST_SKIP() << "needs symbolic links";
    const test::Scratch scratch;
    std::filesystem::create_symlink("real", scratch.path("link"));
    EXPECT_EQ(saveFile(scratch.path("link"), std::nullopt, "new"), std::nullopt);
    EXPECT_EQ(scratch.read("real"), "new");
    EXPECT_THAT(diskFiles()->list(scratch.path()), testing::ElementsAre("link", "real"));
}

TEST(RelativePaths, DoNotLeadToAnotherDrive) {
    EXPECT_EQ(relativePath("D:/art/wood.png", "C:/game"), "D:/art/wood.png");
    EXPECT_EQ(relativePath("C:/game/wood.png", "C:/game"), "wood.png");
}

TEST(RelativePaths, LeadBackFromALinkedFolder) {
    if (test::onWindows()) GTEST_SKIP() << "needs symbolic links";
    const test::Scratch scratch;
    scratch.write("far/away/game/matc.yaml", "");
    const std::string image = scratch.write("wood.png", "wood");
    std::filesystem::create_directory_symlink("far/away/game", scratch.path("game"));
    const std::string way = relativePath(image, scratch.path("game"));
    EXPECT_EQ(scratch.read("game/" + way), "wood");
    EXPECT_EQ(test::readFile(absolutePath(way, scratch.path("game"))), "wood");
}

}  // namespace
}  // namespace matc::tool
