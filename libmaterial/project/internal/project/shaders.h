#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "project/game_code.h"
#include "project/project.h"
#include "shader/loose.h"

namespace matc {

/// One way in which a game compiles a shader. CheckerAccess::check() takes it.
struct GameProgram : ShaderProgram {
    ProjectPtr project{};  ///< Its Assets read the shaders.
    /// The call that makes it, with the uniforms that the code is certain to set on it. Others are
    /// among GameCode::strayUniforms.
    std::optional<CodeProgram> call{};
};

/// Whether a name is that of a shader file, of a file of code, or of a shader in one of its
/// strings.
[[nodiscard]] bool holdsShaders(std::string_view path);

/// The folder in which the materials and the code that load a shader are looked for.
struct ShaderScope {
    std::string folder;
    bool isShallow = false;  ///< Nothing marks a game, so the folders below may be anyone's.
    auto operator<=>(const ShaderScope&) const = default;
};

/// Of an absolute file or folder: its game, or else the folder of its matc.yaml, or else `top`,
/// which is a folder around it that the user named, if there is one.
[[nodiscard]] ShaderScope scopeOf(const Projects& projects, const std::string& path,
                                  const std::string& top = {});

/// The scopes of all that a walk of `top` has met.
[[nodiscard]] std::set<ShaderScope> scopesIn(const Projects& projects, const Walk& walk,
                                             const std::string& top);

/// The code of a scope, and its files with these extensions.
[[nodiscard]] Walk walkScope(const Projects& projects, const ShaderScope& scope,
                             std::vector<std::string> extensions);

/// Scans the code that such a walk has met, but for that of engines.
[[nodiscard]] GameCode scanScope(const Projects& projects, const ShaderScope& scope,
                                 const Walk& walk);

/// The shaders of a scope, and what loads each, as they were when it was made. Thread-safe.
class GameShaders {
public:
    GameShaders(Projects projects, ShaderScope scope);

    /// The files that are named like shaders, and the StringShaders, in order.
    [[nodiscard]] const std::vector<std::string>& shaders() const { return shaders_; }
    [[nodiscard]] const GameCode& code() const { return code_; }

    /// Each way in which a shader is compiled, the best known first; for an included file, those of
    /// what includes it; for a file of code, those of its strings. Without any, a warning says why.
    /// The file need not be one of shaders().
    Checked<std::vector<GameProgram>> programsOf(const std::string& shader) const;

    /// The programs of all shaders that no material holds, each pair once.
    [[nodiscard]] std::vector<GameProgram> programs() const;

private:
    void findMaterialUses(const std::vector<std::string>& materialFiles);
    [[nodiscard]] std::vector<GameProgram> knownProgramsOf(const std::string& shader) const;
    Checked<std::vector<GameProgram>> ownProgramsOf(const std::string& shader) const;
    void addProgramThatIncludes(const std::string& file, std::vector<GameProgram>& programs) const;
    [[nodiscard]] GameProgram make(ShaderRequest request) const;
    [[nodiscard]] bool seemsLoaded(const GameProgram& program) const;

    Projects projects_;
    ShaderScope scope_;
    std::vector<std::string> shaders_;
    GameCode code_;
    Includers includers_;
    std::multimap<std::string, GameProgram> ofMaterials_;  // By shader.
};

}  // namespace matc
