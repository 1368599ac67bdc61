#pragma once

#include <string>
#include <vector>

#include "uses/file_table.h"

// What one file says of the others.
namespace matc {

/// Text that names no one file, and may stand for some.
struct Clue {
    enum class Kind : std::uint8_t {
        Word,     ///< A string in code or a value in data: perhaps a stem or a folder.
        Pattern,  ///< A path with the wildcards of code/literals.h, which the code puts together.
        Ending,   ///< A path that leads nowhere as it stands.
        Folder,   ///< A search path; `*` for one that is decided at run time.
    };
    Kind kind = Kind::Word;
    std::string text{};  ///< In lower case, with `/`.
    Span span{};
};

struct FileFindings {
    std::vector<FileUse> uses{};
    std::vector<Clue> clues{};
    std::vector<RelatedPlace> unread{};
    std::vector<RelatedPlace> blindSpots{};
};

/// For a file of any role. Materials and includes get more exact uses from their own readers.
[[nodiscard]] FileFindings findNamesIn(const FileSystem& files, const std::string& name,
                                       const FileTable& table);

}  // namespace matc
