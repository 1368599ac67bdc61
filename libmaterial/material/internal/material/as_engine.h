#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "matc/material/material.h"
#include "material/engine.h"

// What an engine makes of a material, where that is not what the file says.
namespace matc {

/// Keys that an engine keeps as one state.
struct StateGroup {
    std::array<std::string_view, 3> names;
    std::optional<bool> RenderState::* enabledBy = nullptr;
    bool setByMesh = false;

    [[nodiscard]] std::span<const std::string_view> keys() const;
    [[nodiscard]] bool isSameIn(const RenderState& a, const RenderState& b) const;
    /// Where a level first writes one of them; null if it does not.
    [[nodiscard]] const Span* originIn(const Settings& level) const;
};

inline constexpr auto kStateGroups = std::to_array<StateGroup>({
    {{"blend"}, nullptr, true},
    {{"blendSrc", "blendDst"}, &RenderState::blend, true},
    {{"cullFace"}, nullptr, true},
    {{"cullFaceSide"}, &RenderState::cullFace},
    {{"frontFace"}},
    {{"depthTest"}, nullptr, true},
    {{"depthWrite"}, &RenderState::depthTest, true},
    {{"depthFunc"}, &RenderState::depthTest},
    {{"stencilTest"}},
    {{"stencilWrite"}, &RenderState::stencilTest},
    {{"stencilFunc", "stencilFuncRef", "stencilFuncMask"}, &RenderState::stencilTest},
    {{"stencilOpSfail", "stencilOpDpfail", "stencilOpDppass"}, &RenderState::stencilTest},
});

/// As a file would spell it; empty when unset.
[[nodiscard]] std::string stateValue(const RenderState& state, std::string_view key);

/// A material's, a technique's and a pass's own.
using SettingLevels = std::array<const Settings*, 3>;

struct StandingState {
    RenderState state;             ///< Only the group's keys count.
    const Span* origin = nullptr;  ///< Null for what the mesh starts with.
};
/// The value of a group that an engine draws with.
[[nodiscard]] StandingState standingState(const StateGroup& group, const SettingLevels& levels,
                                          const Engine& engine);

/// The state that an engine arrives at for a pass. What it leaves to the node is unset.
[[nodiscard]] RenderState stateAsEngine(const SettingLevels& levels, const Engine& engine);

/// A value that gives a sampler the texture of its node, in any dialect. No file can spell it.
inline constexpr std::string_view kNodeTextureWord = "(the node's texture)";

/// Whether the engine does not survive this error of a material's shaders or files.
[[nodiscard]] bool cannotSurvive(const Engine& engine, const Diagnostic& found);

/// Makes it an error that says that the game ends.
void sayThatGameEnds(Diagnostic& found);

}  // namespace matc
