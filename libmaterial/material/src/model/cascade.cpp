#include "model/material_reader.h"

#include <map>
#include <set>

#include "material/as_engine.h"
#include "material/counterparts.h"
#include "material/keys.h"

namespace matc {
namespace {

using ElementKey = std::pair<std::string_view, std::optional<int>>;

void overlayOrigins(Origins& outer, const Origins& inner) {
    for (const auto& [key, span] : inner) outer[key] = span;
}

/// Inner values go last, so that they also win where a whole array meets one of its elements.
void overlayUniforms(std::vector<Uniform>& outer, const std::vector<Uniform>& inner) {
    if (!outer.empty()) {
        std::set<ElementKey> keys;
        for (const Uniform& uniform : inner) keys.emplace(uniform.name, uniform.index);
        std::erase_if(outer, [&](const Uniform& u) { return keys.contains({u.name, u.index}); });
    }
    outer.insert(outer.end(), inner.begin(), inner.end());
}

void overlaySamplers(std::vector<Sampler>& outer, const std::vector<Sampler>& inner) {
    outer.reserve(outer.size() + inner.size());  // The keys are views into it.
    std::map<ElementKey, Sampler*> known;
    for (Sampler& sampler : outer) known[{sampler.name, sampler.index}] = &sampler;
    for (const Sampler& sampler : inner) {
        Sampler*& same = known[{sampler.name, sampler.index}];
        if (same) {
            overlay(*same, sampler);
        } else {
            same = &outer.emplace_back(sampler);
        }
    }
}

}  // namespace

void overlay(Sampler& outer, const Sampler& inner) {
    if (inner.path) outer.path = inner.path;
    outer.state = overlaid(outer.state, inner.state);
    overlayOrigins(outer.stateOrigins, inner.stateOrigins);
    outer.span = inner.span;
}

void overlay(Settings& outer, const Settings& inner) {
    for (const auto& key : textKeys()) {
        if (inner.*key.field) outer.*key.field = inner.*key.field;
    }
    overlayUniforms(outer.uniforms, inner.uniforms);
    overlaySamplers(outer.samplers, inner.samplers);
    outer.state = overlaid(outer.state, inner.state);
    overlayOrigins(outer.stateOrigins, inner.stateOrigins);
}

Settings cascade(const Material& material, const Technique& technique, const Pass& pass) {
    Settings settings = material.settings;
    overlay(settings, technique.settings);
    overlay(settings, pass.settings);
    std::erase_if(settings.samplers, [&](const Sampler& sampler) {
        if (!onlyKeepsFirstUnit(material.dialect, sampler)) return false;
        settings.uniforms.push_back(
            {.name = sampler.name,
             .value = {.kind = Value::Kind::Word, .word = std::string(kNodeTextureWord)}});
        return true;
    });
    return settings;
}

}  // namespace matc
