#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "preview/options.h"
#include "preview/output/tiles.h"

// The materials and shaders of one side of a review, with all that their pictures depend on.
namespace matc::tool {

/// What a pass is given, by its material or by the project.
struct GivenValue {
    std::string where{};  ///< The technique and the pass; empty if it holds for all.
    std::string name{};
    std::string text{};
    std::string found{};  ///< The file that it leads to.
    std::string file{};   ///< Where it is written, if that is known.
    int line = 0;
    bool isDefault = false;
};

/// The lines of one material, with LF ends.
struct MaterialLines {
    std::string id;
    int first = 0;
    int last = 0;
    std::string text{};
};

struct UsedFile {
    enum class Role : std::uint8_t { Shader, Include, Image, Model };
    Role role = Role::Shader;
    /// Of GLSL: a hash of the tokens that it gives to what is compiled and reached from `main`.
    std::size_t code = 0;

    [[nodiscard]] bool isGlsl() const { return role == Role::Shader || role == Role::Include; }
};

/// A material, one program of a shader, or a file that has neither.
struct Reviewed {
    const Catalog* catalog = nullptr;
    const MaterialEntry* entry = nullptr;
    std::string key{};  ///< Its id, or a shader's partner.
    std::string title{};
    std::vector<const Tile*> tiles{};

    std::vector<GivenValue> values{};
    std::vector<MaterialLines> lineage{};  ///< Its own, then those of its parents.
    std::map<std::string, UsedFile> files{};
    std::size_t code = 0;  ///< A hash of all the tokens that are compiled to draw it.
    Diagnostics diagnostics{};

    [[nodiscard]] const std::string& path() const { return catalog->path; }
    [[nodiscard]] bool isShader() const { return holdsShaders(path()); }
};

/// What is looked at, on both sides.
struct ReviewScope {
    std::string input{};    ///< An absolute folder or `FILE[#ID]`. It may be absent.
    std::string around{};   ///< If not empty, the folder in which to look for users of `input`.
    std::string leftOut{};  ///< Likewise, a folder to pass over.
};

/// It is not copied or moved, since its parts point at each other.
class Edition {
public:
    Edition(Projects projects, const ReviewScope& scope, const PreviewOptions& options);
    Edition(const Edition&) = delete;
    Edition& operator=(const Edition&) = delete;

    [[nodiscard]] const FileSystem& files() const { return projects_.files(); }
    [[nodiscard]] const Projects& projects() const { return projects_; }
    [[nodiscard]] const std::vector<Catalog>& catalogs() const { return catalogs_; }
    [[nodiscard]] const std::vector<Reviewed>& all() const { return all_; }
    /// Of folders that cannot be read.
    [[nodiscard]] const Diagnostics& problems() const { return problems_; }

private:
    void open(const std::string& input, const std::string& around);

    Projects projects_;
    Diagnostics problems_;
    std::vector<Catalog> catalogs_;
    std::vector<Tile> tiles_;
    std::vector<Reviewed> all_;
};

}  // namespace matc::tool
