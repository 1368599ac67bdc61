#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace matc::tool {

/// Values as a file would write them, by key: `name` or `name[index]`. That of a sampler is the
/// path of an image.
using ValueTexts = std::map<std::string, std::string, std::less<>>;

/// What a material can be shown on, besides the built-in shapes and model files.
inline constexpr std::string_view kSpriteMesh = "sprite";
inline constexpr std::string_view kScreenMesh = "screen";

/// What the project's preview settings remember of one material. Its paths are absolute.
struct Choices {
    /// A built-in shape, `sprite`, `screen` or `FILE[#NODE]` of a model or a level. Empty: its own
    /// object, or else whatever suits the shader.
    std::string mesh{};
    /// The picture of the sprite, the mesh or the screen. Empty: a test picture.
    std::string image{};
    /// For uniforms that the file leaves to the game. They never replace a value of the file.
    ValueTexts standIns{};
    /// Of the model. Empty: one that suits it, or none.
    std::string clip{};

    bool operator==(const Choices&) const = default;
};

/// The index of a node in a ModelDesc, and of a part in that.
using PartOfNode = std::array<std::size_t, 2>;

/// What a material is shown on. Its paths are absolute.
struct Prop {
    std::string mesh{};               ///< As in Choices, but never empty.
    std::vector<PartOfNode> parts{};  ///< In place of all that `mesh` names.
    std::string image{};
    std::string clip{};
    std::array<float, 3> degrees{};  ///< By which the game's code turns it.
    /// What a terrain gives its material.
    std::vector<std::string> defines{};
    ValueTexts images{};
    /// Why it is the material's own object, as a phrase. Empty if it is not.
    std::string reason{};
    bool isGuess = false;  ///< Nothing says that the game puts the material on it.

    bool operator==(const Prop&) const = default;
};

/// How a material is shown.
struct Setup {
    std::size_t technique = 0;
    std::set<std::size_t> hiddenPasses{};
    Choices choices{};
    /// They beat the file, in every pass: uniforms, samplers, render state keys and `defines`.
    ValueTexts overrides{};
    /// What the game appends to each pass's defines, each `NAME` or `NAME VALUE`.
    std::vector<std::string> suppliedDefines{};
    /// The literals that the game's code gives. They come after the stand-ins that were chosen.
    ValueTexts fromCode{};
    /// Meshes and the frame get nothing that the engine would not give them.
    bool asEngine = false;
    /// What the game puts it on, the best first. They yield to a mesh that is chosen.
    std::vector<Prop> objects{};

    bool operator==(const Setup&) const = default;
};

}  // namespace matc::tool
