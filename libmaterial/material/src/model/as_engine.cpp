#include "material/as_engine.h"

#include <algorithm>

#include "base/text.h"
#include "material/dialects.h"
#include "material/keys.h"
#include "material/uniform_type.h"
#include "material/values.h"

namespace matc {
namespace {

/// To an engine a value is the rest of its line, and the commas there give its type.
bool engineReadsValue(const Value& value) {
    if (!value.span.file) return true;
    const std::string_view rest =
        std::string_view(value.span.file->text()).substr(value.span.begin);
    const std::string_view text = trim(rest.substr(0, rest.find('\n')));
    if (isBinding(value)) return text == value.word;
    const auto count = static_cast<std::size_t>(std::ranges::count(text, ',')) + 1;
    if (count == 1) return isEngineNumber(text);
    return (count <= 4 || count == 16) && scanNumbers(text).size() == count;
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

Settings cascadeAsEngine(const Material& material, const Technique& technique, const Pass& pass,
                         const Engine& engine) {
    Material readable{.settings = material.settings};
    Technique readableTechnique{.settings = technique.settings};
    Pass readablePass{.settings = pass.settings};
    for (Settings* level :
         {&readable.settings, &readableTechnique.settings, &readablePass.settings}) {
        std::erase_if(level->uniforms,
                      [](const Uniform& uniform) { return !engineReadsValue(uniform.value); });
    }
    Settings settings = cascade(readable, readableTechnique, readablePass);
    const SettingLevels levels{&material.settings, &technique.settings, &pass.settings};
    for (const StateGroup& group : kStateGroups) {
        if (group.originIn(settings) == nullptr) continue;
        const RenderState standing = standingState(group, levels, engine).state;
        for (const std::string_view key : group.keys())
            findRenderStateKey(key)->overlay(settings.state, standing);
    }
    return settings;
}

}  // namespace matc
