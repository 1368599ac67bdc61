#include "window/editing/draft.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "common/exit_code.h"
#include "support/scratch.h"
#include "window/editing/history.h"

namespace matc::test {
namespace {

std::string lamp(const std::string& gain, const std::string& size, const std::string& id = "lamp") {
    return "material " + id + "\n{\n    u_gain = " + gain + "\n    u_size = " + size + "\n}\n";
}

const tool::ValueAddress kGain{{{"lamp"}}, tool::ValueKind::Uniform, "u_gain"};
const tool::ValueAddress kSize{{{"lamp"}}, tool::ValueKind::Uniform, "u_size"};

/// u_gain has been changed from 1 to 5.
class DraftTest : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(draft.set(kGain, "1", "5")); }
    void write(const std::string& text) const { scratch.write("lamp.material", text); }
    [[nodiscard]] std::string onDisk() const { return scratch.read("lamp.material"); }

    Scratch scratch;
    tool::Draft draft{Assets(), scratch.write("lamp.material", lamp("1.0", "2"))};
};

TEST_F(DraftTest, TheFileChangesOnlyOnSaving) {
    EXPECT_EQ(onDisk(), lamp("1.0", "2"));
    draft.save();
    EXPECT_EQ(onDisk(), lamp("5", "2"));
    EXPECT_TRUE(draft.changes().empty());
}

TEST_F(DraftTest, GoingBackToTheFilesValueIsNoChange) {
    draft.set(kGain, "5", "1");
    EXPECT_TRUE(draft.changes().empty());
    EXPECT_EQ(draft.edited()->syntax().file->text(), lamp("1.0", "2"));
}

TEST_F(DraftTest, SavingKeepsAnEditThatWasNotEvenSeenYet) {
    write("// New\n" + lamp("1.00", "3"));
    draft.save();
    EXPECT_EQ(onDisk(), "// New\n" + lamp("5", "3"));
}

TEST_F(DraftTest, TheSameValueChangedOnDiskMustBeSettled) {
    write(lamp("9", "3"));
    EXPECT_THROW(draft.save(), tool::ToolError);
    EXPECT_EQ(onDisk(), lamp("9", "3"));
    ASSERT_TRUE(draft.hasConflicts());
    EXPECT_EQ(draft.changes().front().theirs, "9");

    draft.keepMine(kGain);
    draft.save();
    EXPECT_EQ(onDisk(), lamp("5", "3"));
}

TEST_F(DraftTest, TheFileCanWinAConflict) {
    draft.set(kSize, "2", "4");
    write(lamp("9", "2"));
    draft.reload();
    draft.drop(kGain);
    draft.save();
    EXPECT_EQ(onDisk(), lamp("9", "4"));
}

TEST_F(DraftTest, TheSameChangeOnBothSidesIsNoConflict) {
    write(lamp("5.0", "2"));
    draft.reload();
    EXPECT_TRUE(draft.changes().empty());
}

TEST_F(DraftTest, ABrokenFileIsNeverOverwritten) {
    write("material lamp\n{\n  u_gain = 1\n");
    EXPECT_THROW(draft.save(), tool::ToolError);
    EXPECT_EQ(onDisk(), "material lamp\n{\n  u_gain = 1\n");
    EXPECT_TRUE(hasErrors(draft.diskErrors()));

    write(lamp("1", "7"));
    draft.save();
    EXPECT_EQ(onDisk(), lamp("5", "7"));
}

TEST_F(DraftTest, ADeletedFileComesBack) {
    std::filesystem::remove(draft.path());
    draft.save();
    EXPECT_EQ(onDisk(), lamp("5", "2"));
}

TEST_F(DraftTest, AReadOnlyFileKeepsItsTextAndTheChanges) {
    std::filesystem::permissions(draft.path(), std::filesystem::perms::owner_read);
    EXPECT_THROW(draft.save(), tool::ToolError);
    EXPECT_EQ(onDisk(), lamp("1.0", "2"));
    EXPECT_EQ(draft.changes().size(), 1U);
}

TEST_F(DraftTest, AChangeWaitsForItsBlockAndACopyStillHoldsIt) {
    write(lamp("1", "2", "torch"));
    EXPECT_THROW(draft.save(), tool::ToolError);
    EXPECT_EQ(readFile(draft.saveCopy()),
              lamp("1", "2", "torch") + "\n// Its block is gone: u_gain of lamp = 5\n");

    write(lamp("1", "2"));
    draft.save();
    EXPECT_EQ(onDisk(), lamp("5", "2"));
}

TEST_F(DraftTest, ACopyNeverReplacesAnEarlierOne) {
    EXPECT_EQ(draft.saveCopy(), scratch.path("lamp.unsaved.material"));
    draft.set(kGain, "5", "6");
    EXPECT_EQ(readFile(draft.saveCopy()), lamp("6", "2"));
    EXPECT_EQ(scratch.read("lamp.unsaved.material"), lamp("5", "2"));
}

TEST(EditHistory, AGestureIsOneStep) {
    tool::History history;
    history.record({kGain, "1", "2"});
    history.record({kGain, "2", "3"});
    history.endGesture();
    history.record({kGain, "3", "4"});
    EXPECT_EQ(history.undo()->after, "3");
    EXPECT_EQ(history.undo()->after, "1");
    EXPECT_FALSE(history.undo());
    EXPECT_EQ(history.redo()->after, "3");

    history.record({kSize, "2", "8"});
    EXPECT_FALSE(history.canRedo());
}

TEST(EditHistory, AGestureThatEndsWhereItBeganIsNone) {
    tool::History history;
    history.record({kGain, "1", "2"});
    history.record({kGain, "2", "1"});
    EXPECT_FALSE(history.canUndo());
}

}  // namespace
}  // namespace matc::test
