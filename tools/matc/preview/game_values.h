#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "preview/inputs.h"
#include "preview/setup.h"
#include "project/shaders.h"

// What a game is known to give its materials.
namespace matc::tool {

struct GameValues {
    /// Each is the one literal that all calls which set it agree on.
    ValueTexts literals{};
    /// The uniforms and bindings that its code or its matc.yaml names.
    NameSet names{};
    NameSet prefixes{};  ///< Of the names that the code puts together.

    [[nodiscard]] bool sets(std::string_view name) const;
    void add(const Supplied& supplied);
};

/// Scans the code of each game once.
class GameScans {
public:
    explicit GameScans(ProjectOptions options) : projects_(std::move(options)) {}

    /// With all that matc.yaml supplies to any material.
    [[nodiscard]] GameValues ofLevel(const Project& project, const std::string& path);
    [[nodiscard]] GameValues ofMaterial(const Project& project, const Material& material);

private:
    [[nodiscard]] const GameValues& around(const std::string& path);

    Projects projects_;
    std::map<ShaderScope, GameValues> scanned_;
};

/// Whether a game's engine draws it, and some of these inputs of it are stand-ins.
[[nodiscard]] bool leansOnGame(const Material& material, const std::vector<ShaderInput>& inputs);

/// The names of the stand-ins among a material's inputs that nothing in the game supplies.
[[nodiscard]] NameSet findUnsupplied(const Material& material,
                                     const std::vector<ShaderInput>& inputs,
                                     const GameValues& game);

/// Sets StandIn::isUnsupplied.
void markUnsupplied(const NameSet& names, std::vector<StandIn>& standIns);

/// Its value for people, with its marks.
[[nodiscard]] std::string describeStandIn(const StandIn& standIn);

/// A sentence on those that nothing supplies; empty if there are none.
[[nodiscard]] std::string describeUnsupplied(const std::vector<StandIn>& standIns);

}  // namespace matc::tool
