#include "material/counterparts.h"

#include <algorithm>

#include "base/paths.h"
#include "material/dialects.h"

namespace matc {

const BuiltinSpec* engineUniformFor(Dialect dialect, Builtin builtin) {
    const auto uniforms = engineUniforms(dialect);
    const auto found = std::ranges::find(uniforms, builtin, &BuiltinSpec::builtin);
    return found == uniforms.end() || isLeftToGame(builtin) ? nullptr : &*found;
}

Counterpart counterpartOf(const BuiltinSpec& uniform, Dialect to, bool isOnSprite) {
    // Where a sprite's shader does not take the camera's matrix by name, it gets that as the whole.
    const bool isWhole = isOnSprite && uniform.builtin == Builtin::ViewProjection &&
                         !infoOf(to).spritesComeInWorldSpace;
    const BuiltinSpec* same =
        engineUniformFor(to, isWhole ? Builtin::WorldViewProjection : uniform.builtin);
    if (same != nullptr && same->isArray == uniform.isArray)
        return {std::string(same->name), same->type};

    const BuiltinSpec* texture = engineUniformFor(to, Builtin::NodeTexture);
    std::string name = "u" + std::string(uniform.name.substr(uniform.name.find('_')));
    if (uniform.builtin == Builtin::GameSupplied && texture != nullptr) {
        // The next texture units are numbered after the node's.
        name = texture->name.substr(0, texture->name.find('0'));
        name += uniform.name.back();
    }
    return {std::move(name), uniform.type, false};
}

bool onlyKeepsFirstUnit(Dialect dialect, const Sampler& sampler) {
    if (!sampler.path || fileNameOf(sampler.path->text) != kUnitKeeperImage) return false;
    const Engine* engine = engineOf(dialect);
    return engine != nullptr && engine->numbersSamplersFromZero &&
           sampler.name == engineUniformFor(dialect, Builtin::NodeTexture)->name;
}

}  // namespace matc
