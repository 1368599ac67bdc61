#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "material/builtins.h"
#include "material/document.h"
#include "shader/loose.h"

// Rewrites materials and shaders for another engine, in memory. It edits their text, so comments,
// names, layout and line ends stay. Whether a result is right is for a checker and a renderer to
// say.
namespace matc {

/// Why there is no way between two dialects, as a sentence; nothing if there is one.
[[nodiscard]] std::optional<std::string> whyNotPortable(Dialect from, Dialect to);

/// Where the results go. Both folders are absolute.
struct PortPlace {
    Dialect engine = Dialect::Native;
    std::string root{};    ///< Where the engine's paths start.
    std::string folder{};  ///< Each file keeps its way from its own root, below this.
    std::string name{};    ///< If not empty, the first material and its shaders take it.
};

/// The layout of a game of that engine, in a folder of its own.
[[nodiscard]] PortPlace portPlaceIn(const std::string& folder, Dialect engine);

struct PortedFile {
    std::string path;
    std::string bytes;
    bool isShared = false;  ///< An include or an image, which other materials may have too.
};

/// A uniform that neither the engine nor the file gives its value.
struct GameUniform {
    std::string name{};
    std::string formerName{};
    UniformType type{};                ///< As the former shader declared it.
    std::optional<Builtin> meaning{};  ///< What the former engine gave it.
    bool isPacked = false;             ///< An array that is declared as vec4s without gaps.
    std::vector<double>
        initialValue{};     ///< What the former shader gave it, and the new one cannot.
    std::string binding{};  ///< The word of the game's own that the file gives it.
};

struct PortedShader {
    /// The file; or the name of one of the engine's own; or empty if it is made to fit its partner.
    std::string path{};
    std::string reference{};  ///< As a material or the game's code names it.
    bool isBuiltIn = false;
    std::string madeToFit{};  ///< The text of such a one.
};

struct PortedPass {
    std::size_t material = 0;  ///< Each is an index.
    std::size_t technique = 0;
    std::size_t pass = 0;
    bool isForSprite = false;
    PortedShader vertex{};
    PortedShader fragment{};
    /// From each former name to the new one, or to two if each stage now has its own.
    std::multimap<std::string, std::string> renamedUniforms{};
    std::vector<GameUniform> gameUniforms{};
};

/// Something that the new engine will not do as the old one did.
struct PortNote {
    Span span{};
    std::string text{};
};

/// A material file, or a pair of shaders that no material names.
struct Ported {
    std::string path{};       ///< Of the material file; empty for a pair.
    std::string reference{};  ///< As the game's code names that.
    std::vector<Material> originals{};
    std::vector<Material> materials{};  ///< Of a file. Their paths lead nowhere until it is saved.
    std::vector<PortedPass> passes{};
    std::vector<PortNote> notes{};
};

/// A value of the kind that an engine gives, for one element. Empty for a matrix or an image.
[[nodiscard]] std::vector<double> typicalValueOf(Builtin builtin);

/// Gathers the files of several ports, so that they share what is equal and keep apart what is not.
/// A port that fails adds no file.
class Porter {
public:
    explicit Porter(PortPlace place);
    ~Porter();
    Porter(const Porter&) = delete;
    Porter& operator=(const Porter&) = delete;

    /// What the game appends to the defines of a material, by its id.
    using SuppliedDefines = std::function<std::vector<std::string>(const std::string& id)>;
    Checked<Ported> addMaterials(const Assets& assets, const SourcePtr& file,
                                 const SuppliedDefines& supplied = {});

    /// `setByCode` are the uniforms that the game's code is seen to set.
    Checked<Ported> addProgram(const Assets& assets, const ShaderProgram& program,
                               const std::set<std::string>& setByCode);

    /// Copies an image, by its name in `assets`, and returns the path by which the engine finds it.
    Checked<std::string> addImage(const Assets& assets, const std::string& name);

    [[nodiscard]] const std::vector<PortedFile>& files() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace matc
