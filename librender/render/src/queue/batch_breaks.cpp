#include "queue/batch_breaks.h"

#include <array>

namespace matc {

std::string_view toString(BatchBreak reason) {
    constexpr std::array<std::string_view, kBatchBreakCount> kNames{
        "unbatched", "geometry", "shader",    "pass",     "blend",
        "texture",   "uniforms", "perObject", "callback", "group"};
    return kNames.at(static_cast<std::size_t>(reason));
}

namespace detail {

BatchBreak breakBetween(const KeyTable& keys, const Batch& previous, const Batch& next) {
    const DrawKey& a = keys[previous.key];
    const DrawKey& b = keys[next.key];
    const LoadedPass& passA = a.material->passes[previous.pass];
    const LoadedPass& passB = b.material->passes[next.pass];
    if (a.alone || b.alone) return BatchBreak::Unbatched;
    if (a.mesh != b.mesh) return BatchBreak::Geometry;
    if (passA.plain().program != passB.plain().program) return BatchBreak::Shader;
    if (&passA != &passB) return BatchBreak::Pass;
    if (a.drawnAs != b.drawnAs) return BatchBreak::Blend;
    // Values that need the plain program take a node out of its set of textures.
    const bool differInTexture = a.values == b.values && (a.node.texture != b.node.texture ||
                                                          a.node.textures != b.node.textures);
    if (differInTexture || a.node.normalMap != b.node.normalMap) return BatchBreak::Texture;
    if (a.node.overrides != b.node.overrides || previous.color != next.color) {
        return BatchBreak::Uniforms;
    }
    return BatchBreak::PerObject;
}

}  // namespace detail
}  // namespace matc
