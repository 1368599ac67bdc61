#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"
#include "matc/material/assets.h"
#include "material/locate.h"

// What a game's C++, Lua and JavaScript load and set, as far as a scan of their tokens can tell.
namespace matc {

/// One stage of a program, as a call gives it.
struct CodeShader {
    enum class Kind : std::uint8_t {
        Unknown,  ///< Decided at run time, or a file that is absent.
        File,     ///< `name` is its name in Assets::files().
        String,   ///< `name` is that of a StringShader, which Assets::files() serves too.
        BuiltIn,  ///< `name` is the engine's, such as `ccPositionTextureColor_noMVP_vert`.
    };
    Kind kind = Kind::Unknown;
    std::string name{};
};

/// A call that sets a uniform, or asks where it is.
struct CodeUniform {
    std::string name{};
    std::optional<int> index{};
    Span span{};  ///< Of the name.
    /// As GLSL spells what the call gives, such as `vec2` or `sampler2D`; empty if it does not say.
    std::string type{};
    std::vector<double> numbers{};  ///< The value, if it is literal.
    std::string image{};            ///< A sampler's image as the code writes it, if it is literal.
    std::string binding{};          ///< GamePlay3D's auto-binding.
};

/// A mesh or a sprite that a call gives a material or a program. Files are names in
/// Assets::files().
struct CodeWearer {
    std::string file{};  ///< A model, a level, or a sprite's image.
    std::string node{};  ///< Empty for all of it.
    std::optional<std::size_t> part{};
    std::string image{};            ///< The texture that the code gives it.
    std::vector<double> degrees{};  ///< By which the code turns it about x, y and z.
    Span call{};
    bool isGuess = false;  ///< The call gives it one of the programs of its file.
};

/// A call that makes a program. One in a helper of the game's counts for each pair that it is
/// given.
struct CodeProgram {
    CodeShader vertex{};
    CodeShader fragment{};
    std::string defines{};         ///< `NAME;NAME VALUE`, as far as they are known.
    bool hasOtherDefines = false;  ///< More are put together at run time.
    Span call{};
    std::optional<Dialect> dialect{};     ///< If only one engine has that call.
    std::vector<CodeUniform> uniforms{};  ///< Those that are seen to be set on it.
    std::vector<CodeWearer> wearers{};
};

/// A shader that is written in a string.
struct StringShader {
    std::string name{};  ///< `FILE#NAME`, after the variable that holds it, or else `FILE#LINE`.
    ShaderStage stage = ShaderStage::Fragment;
    Span span{};         ///< Where it starts in the code.
    bool isUsed = true;  ///< False if no other code has the name of its variable.
};

using NameSet = std::set<std::string, std::less<>>;

struct GameCode {
    std::vector<std::string> files{};  ///< All that were looked at.
    std::vector<CodeProgram> programs{};
    /// By `FILE[#ID]` of the material, as the code asks for it.
    std::multimap<std::string, CodeWearer> wearers{};
    std::vector<StringShader> strings{};
    /// Files that are named like shaders, but are C++ around a shader in a string.
    NameSet wrappers{};
    /// Uniforms that are set on a program which the scan could not follow.
    std::vector<CodeUniform> strayUniforms{};
    /// Each string literal that is one word, and each word in capitals.
    NameSet words{};
    /// In lower case, the last part of each string literal that could be a path.
    NameSet fileNames{};
    /// Wrong paths, names and types in calls, and notes on code that was skipped.
    Diagnostics diagnostics{};
    /// How the names of uniforms start that are put together at run time.
    NameSet uniformPrefixes{};
    bool setsUnknownUniforms = false;  ///< Also if some code was skipped.
    bool hasCode = false;

    /// Whether a literal names this shader file: whole, as Axmol's `NAME_fs`, or by its stem where
    /// the code has its extension apart.
    [[nodiscard]] bool names(std::string_view shaderFile) const;
    /// Whether all the code is there, and none of it can be setting this uniform.
    [[nodiscard]] bool neverSets(std::string_view uniform) const;
};

/// The extensions of the files that hold code, and of those that may be wrappers.
[[nodiscard]] const std::vector<std::string>& codeExtensions();

/// Scans `files`, which are names in Assets::files(), on every core.
[[nodiscard]] GameCode scanGameCode(const Assets& assets, std::vector<std::string> files);

/// `files`, and each StringShader as a file of its name. It changes when its code does.
[[nodiscard]] std::shared_ptr<const FileSystem> withStringShaders(
    std::shared_ptr<const FileSystem> files);

/// The shaders in the strings of one file.
[[nodiscard]] std::vector<StringShader> stringShadersIn(const FileSystem& files,
                                                        const std::string& file);

/// Moves what is said of StringShaders to its place in the code. A fix that would not be right
/// there is dropped.
void placeInCode(const FileSystem& files, Diagnostics& diagnostics);

}  // namespace matc
