#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "base/report.h"

// The web page of what has changed, for `matc review` and `--compare`. It needs no other file. All
// strings are plain text.
namespace matc::tool {

struct PicturePair {
    std::string label{};
    /// PNG files. An empty one has no picture.
    std::string before{};
    std::string after{};
    std::string note{};
    bool isSame = false;  ///< Then `after` stands for both.
};

/// An empty side has no such value.
struct ChangedValue {
    std::string name{};
    std::string where{};  ///< The passes, if there are several.
    std::string before{};
    std::string after{};
};

/// What was done to a file, or to one material of it.
struct FileEdit {
    std::string file{};
    std::string what{};  ///< A phrase, such as "an image, removed".
    std::string diff{};  ///< Of unifiedDiff(); empty for what is no text.
    /// How many lines of the file precede the two texts.
    int linesBefore = 0;
    int linesAfter = 0;
    PicturePair texels{};  ///< Of an image.
};

struct ChangeCard {
    enum class Kind : std::uint8_t {
        Changed,
        Added,
        Removed,
        Unseen,  ///< Its values or its name changed, but neither its look nor its diagnostics.
    };
    /// An index in ChangePage::edits.
    struct Cause {
        std::size_t edit = 0;
        bool isOwn = false;  ///< In its own lines, and not in what it may share.
    };

    std::string title{};
    std::string file{};
    Kind kind = Kind::Changed;
    std::string formerName{};
    std::vector<PicturePair> pictures{};
    std::vector<ChangedValue> values{};
    Diagnostics gained{};
    Diagnostics lost{};
    std::vector<Cause> causes{};
};

struct ChangePage {
    std::string title{};
    std::vector<ChangeCard> cards{};
    std::vector<FileEdit> edits{};
    std::size_t unchanged = 0;           ///< Those without a card.
    std::vector<std::string> notices{};  ///< What could not be compared.
    /// Absolute folders from which the page's paths start.
    std::set<std::string> privateFolders{};
};

/// "2 changed, 1 added; 40 look the same".
[[nodiscard]] std::string summaryOf(const ChangePage& page);

[[nodiscard]] std::string pageHtml(const ChangePage& page);

}  // namespace matc::tool
