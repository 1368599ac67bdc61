#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "project/uses.h"

namespace matc {

/// A file's name up to its first `.`.
[[nodiscard]] std::string_view upToFirstDot(std::string_view path);

/// A file's name without its extension, of which `.pvr.ccz` and `.9.png` are each one. The mark of
/// a resolution follows this.
[[nodiscard]] std::string_view beforeExtensions(std::string_view path);

/// The same for a file and for its copies at other resolutions, such as `hd/a.png` and `a@2x.png`,
/// and its alpha in `a.png@alpha`.
[[nodiscard]] std::string variantKeyOf(std::string_view path);

/// The files of a game that something may name, by their names in any letter case.
class FileTable {
public:
    FileTable(std::span<const std::string> files, std::vector<std::string> roots);

    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
    [[nodiscard]] const std::vector<std::string>& roots() const { return roots_; }
    /// Whether some file has it, or an image could. It is in lower case, with its dot.
    [[nodiscard]] bool knowsExtension(std::string_view extension) const;

    /// What a path in `user` leads to: from a root or beside the user; or else wherever a file's
    /// path ends so, as by a search path; or else, as a guess, by its name alone. Empty if nothing.
    /// The uses have no span yet.
    [[nodiscard]] std::vector<FileUse> match(std::string_view path, const std::string& user) const;

    /// The same for a string that code joins to something before it, to give `pattern`.
    [[nodiscard]] std::vector<FileUse> matchPiece(std::string_view piece, std::string_view pattern,
                                                  const std::string& user) const;

private:
    [[nodiscard]] std::vector<FileUse> matchFrom(std::span<const std::string> bases,
                                                 std::string_view path) const;
    [[nodiscard]] std::vector<FileUse> matchEnding(std::string_view path) const;
    [[nodiscard]] std::span<const std::size_t> namedLike(std::string_view path) const;

    std::vector<std::string> files_;
    std::vector<std::string> roots_;
    std::unordered_map<std::string, std::vector<std::size_t>> byName_;
    std::set<std::string, std::less<>> extensions_;
};

}  // namespace matc
