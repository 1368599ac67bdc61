#include "material/as_engine.h"

#include <algorithm>

#include "base/report.h"
#include "material/dialects.h"
#include "material/keys.h"

namespace matc {
namespace {

/// Each level applies `cullFace = false`, then its side; `cullFace = true` does nothing.
bool cullsInTheEnd(const SettingLevels& levels) {
    bool culls = true;
    for (const Settings* level : {levels[1], levels[2]})
        culls = level->state.cullFaceSide || (culls && level->state.cullFace != false);
    return culls;
}

}  // namespace

std::span<const std::string_view> StateGroup::keys() const {
    return {names.begin(), std::ranges::find(names, "")};
}

bool StateGroup::isSameIn(const RenderState& a, const RenderState& b) const {
    return std::ranges::all_of(
        keys(), [&](std::string_view key) { return stateValue(a, key) == stateValue(b, key); });
}

const Span* StateGroup::originIn(const Settings& level) const {
    for (const std::string_view key : keys()) {
        const auto origin = level.stateOrigins.find(key);
        if (origin != level.stateOrigins.end()) return &origin->second;
    }
    return nullptr;
}

std::string stateValue(const RenderState& state, std::string_view key) {
    return findRenderStateKey(key)->show(state).value_or("");
}

StandingState standingState(const StateGroup& group, const SettingLevels& levels,
                            const Engine& engine) {
    const RenderState defaults = engine.blockDefaults();
    StandingState standing{engine.info().meshState};
    for (const Settings* level : levels) {
        const Span* origin = group.originIn(*level);
        if (origin == nullptr) continue;
        if (engine.meshOwnsMaterialLevel && group.setByMesh && level == levels.front()) continue;
        const RenderState block = overlaid(defaults, level->state);
        if (engine.appliesOnlyChangedState && group.isSameIn(block, defaults)) continue;
        standing = {block, origin};
    }
    return standing;
}

RenderState stateAsEngine(const SettingLevels& levels, const Engine& engine) {
    RenderState state;
    for (const StateGroup& group : kStateGroups) {
        const StandingState standing = standingState(group, levels, engine);
        if (standing.origin == nullptr && engine.meshOwnsMaterialLevel) continue;
        for (const std::string_view key : group.keys())
            findRenderStateKey(key)->overlay(state, standing.state);
    }
    if (engine.sideTurnsCullingOn) state.cullFace = cullsInTheEnd(levels);
    if (engine.factorsTurnBlendingOn && state.blendSrc &&
        !kStateGroups[1].isSameIn(state, engine.info().meshState)) {
        state.blend = true;
    }
    return state;
}

bool cannotSurvive(const Engine& engine, const Diagnostic& found) {
    if (found.severity != Severity::Error) return false;
    if (found.rule == rules::kShaderCompile.name) return engine.compileErrorEndsGame;
    return engine.exitsOnBadInput &&
           (found.rule == rules::kShaderLink.name || found.rule == rules::kIncludeCycle.name ||
            found.rule == rules::kMissingFile.name);
}

void sayThatGameEnds(Diagnostic& found) {
    found.severity = Severity::Error;
    found.endsGame = true;
    if (found.message.find("ends the game") == std::string::npos)
        found.message += "; that ends the game";
}

}  // namespace matc
