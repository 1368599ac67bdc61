#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "material/material_file.h"
#include "project/shaders.h"

// Who names which file. `matc deps`, `matc rename` and the language server ask this one index.
namespace matc {

/// One place that names a file, or may.
struct FileUse {
    /// The surest first.
    enum class Way : std::uint8_t {
        Path,      ///< `span` is its path, or the end of that.
        Compiled,  ///< `span` is the stem in Axmol's `custom/STEM_fs`.
        Alias,     ///< By way of an alias, which has a use of its own.
        Fixed,     ///< Certain, but no text spells it: in a binary file, or put together by code.
        Guess,     ///< It fits a pattern in the code, or is a variant of a file that is used.
        Mention,   ///< In a comment, a document or a build file, which load nothing.
    };

    std::string file{};
    Span span{};  ///< Always with a file, which is the user.
    Way way = Way::Path;
    std::string note{};      ///< From Fixed on, a phrase that says why.
    std::string base{};      ///< The folder from which a Path starts.
    bool isBeside = false;   ///< That is the user's own folder, wherever the user lies.
    bool isPiece = false;    ///< The code puts that folder before it.
    Span id{};               ///< What follows `#` in the URL of a material.
    std::string material{};  ///< The id of the user's material that has or inherits it.

    [[nodiscard]] const std::string& user() const { return span.file->name(); }
    [[nodiscard]] bool isSure() const { return way < Way::Guess; }
};

/// A file of materials, or a level with materials in it.
struct IndexedMaterials {
    ProjectPtr project;
    MaterialFile file;
};

/// What one game holds.
struct IndexedGame {
    ShaderScope scope;
    std::vector<std::string> files;  ///< All its own, in order.
    std::vector<IndexedMaterials> materials;
    GameShaders shaders;
    std::vector<std::string> roots{};  ///< The folders from which its paths may start.
};

/// An image or a shader without a sure use.
struct UnnamedFile {
    std::string file;
    /// The best that speaks for it: a guess, a mention or the include of an unused shader; or null.
    const FileUse* hint = nullptr;

    [[nodiscard]] bool mayBeUsed() const { return hint && hint->way == FileUse::Way::Guess; }
};

/// As the files were when it was made.
class UseIndex {
public:
    /// Of the game around `path`, with any games within that; `top` is as for scopeOf(). It fails
    /// for a folder too large to be a project.
    static Checked<UseIndex> make(const Projects& projects, const std::string& path,
                                  const std::string& top);

    [[nodiscard]] const Projects& projects() const { return projects_; }
    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] const std::vector<IndexedGame>& games() const { return games_; }
    /// False for a file of an engine or of the stock library.
    [[nodiscard]] bool owns(const std::string& file) const;

    /// By file, then the surest first.
    [[nodiscard]] const std::vector<FileUse>& uses() const { return uses_; }
    [[nodiscard]] std::span<const FileUse> usesOf(const std::string& file) const;

    /// Among the shaders, and the images that the game ships.
    [[nodiscard]] std::vector<UnnamedFile> unnamed() const;

    /// The files and folders that could not be searched, and so may name anything.
    [[nodiscard]] const std::vector<RelatedPlace>& unread() const { return unread_; }
    /// Those, and where paths are put together at run time.
    [[nodiscard]] const std::vector<RelatedPlace>& blindSpots() const { return blindSpots_; }

private:
    explicit UseIndex(Projects projects) : projects_(std::move(projects)) {}

    Projects projects_;
    std::string folder_;
    std::vector<IndexedGame> games_;
    std::vector<std::string> judged_;
    std::vector<FileUse> uses_;
    std::vector<RelatedPlace> unread_;
    std::vector<RelatedPlace> blindSpots_;
};

/// `files`, in which UTF-16 text reads as UTF-8. Give an index Projects over these.
[[nodiscard]] std::shared_ptr<const FileSystem> withUtf16Decoded(
    std::shared_ptr<const FileSystem> files);

/// `text`, which was read through those, in the encoding of the file's `bytes`.
[[nodiscard]] std::string encodedLike(std::string_view bytes, std::string text);

}  // namespace matc
