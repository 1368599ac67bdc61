#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "material/as_engine.h"
#include "material/keys.h"
#include "material_port.h"

namespace matc::port {
namespace {

/// A pass's state as its file means it, and as an engine ends up with it.
struct DrawnState {
    RenderState meant;
    RenderState drawn;
};

DrawnState drawnStateOf(const Material& material, const PortedPass& place,
                        const DialectInfo& dialect) {
    const Technique& technique = material.techniques[place.technique];
    const Pass& pass = technique.passes[place.pass];
    const RenderState meant =
        completeState(dialect.meshState, cascade(material, technique, pass).state);
    const Engine* engine = engineOf(dialect.dialect);
    if (engine == nullptr) return {meant, meant};
    SettingLevels levels{&material.settings, &technique.settings, &pass.settings};
    const Settings none;
    if (engine->filesTechniqueStateUnderMaterial)
        levels = {&technique.settings, &none, &pass.settings};
    return {meant, completeState(dialect.meshState, stateAsEngine(levels, *engine))};
}

}  // namespace

std::optional<Diagnostic> findUnportableState(const Settings& pass, const DialectInfo& to) {
    const RenderState usual = completeState(to.meshState, {});
    for (const auto& key : renderStateKeys()) {
        const auto value = key.show(pass.state);
        const auto origin = pass.stateOrigins.find(key.name);
        if (!value || to.reads(key.support) || value == key.show(usual)) continue;
        return notPorted(origin == pass.stateOrigins.end() ? Span{} : origin->second,
                         fmt::format("a material of {} cannot set {}", to.engine, quote(key.name)));
    }
    return std::nullopt;
}

void keepRenderState(MaterialText& text, const Material& original, const PortedPass& pass,
                     const DialectInfo& to, std::vector<PortNote>& notes) {
    const DialectInfo& from = infoOf(original.dialect);
    DrawnState before = drawnStateOf(original, pass, from);
    if (pass.isForSprite) {
        if (engineOf(to.dialect)->meshOwnsMaterialLevel) return;  // Its sprites take no state.
        before.meant = before.drawn = overlaid(before.meant, {.blend = true, .depthWrite = false});
    }
    const Span& place = original.techniques[pass.technique].passes[pass.pass].span;
    for (const StateGroup& group : kStateGroups) {
        if (group.enabledBy != nullptr && !*(before.meant.*group.enabledBy)) continue;
        const auto now = [&] {
            return drawnStateOf(text.file().materials[pass.material].material, pass, to);
        };
        const DrawnState found = now();
        const bool isKept =
            group.isSameIn(found.meant, before.meant) && group.isSameIn(found.drawn, before.drawn);
        if (isKept) continue;
        const std::string_view first = group.keys().front();
        if (group.isSameIn(before.meant, before.drawn)) {
            const bool isDefault = from.isEngine() &&
                                   group.isSameIn(before.meant, from.meshState) &&
                                   !group.isSameIn(from.meshState, to.meshState);
            for (const std::string_view key : group.keys()) {
                text.set(pass, "renderState", key, stateValue(before.meant, key),
                         isDefault ? fmt::format("As {} has it by default.", from.engine) : "");
            }
        }
        const RenderState drawn = now().drawn;
        if (group.isSameIn(drawn, before.drawn)) continue;
        notes.push_back({place, fmt::format("{} drew this pass with {} = {}, and {} will with {}",
                                            from.engine, first, stateValue(before.drawn, first),
                                            to.engine, stateValue(drawn, first))});
    }
}

}  // namespace matc::port
