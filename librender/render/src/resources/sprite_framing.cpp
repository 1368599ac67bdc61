#include "resources/sprite_framing.h"

#include <fmt/format.h>

#include <bit>
#include <glm/common.hpp>

#include "resources/loaded_pass.h"
#include "shader/interface.h"

namespace matc::detail {

SpriteFraming framingOf(std::span<const LoadedPass> passes) {
    SpriteFraming framing;
    for (const LoadedPass& pass : passes) {
        const PassProgram& plain = pass.plain();
        if (!plain.feedsOn(Builtin::SpriteFrame)) continue;
        for (const Feed& feed : plain.feeds) {
            if (feed.builtin == Builtin::SpriteFrame && !framing.isFrame(feed.uniform->name))
                framing.frames.push_back(feed.uniform->name);
        }
        const ProgramInterface declared =
            describeProgram(pass.source().vertex, pass.source().fragment);
        for (const Declaration& declaration : declared.uniforms) {
            const ProgramUniform* uniform = plain.program->findUniform(declaration.name);
            if (uniform == nullptr || uniform->size() != 1 || !declaration.hint().padding) continue;
            const std::uint32_t word = plain.words[uniform->offset];
            framing.reaches.push_back(
                {uniform->name, uniform->type().base == BaseType::Float
                                    ? std::bit_cast<float>(word)
                                    : static_cast<float>(std::bit_cast<std::int32_t>(word))});
        }
    }
    return framing;
}

std::optional<UniformValue> frameValueOf(const glm::vec4& texels, glm::vec2 size) {
    const glm::vec2 first = glm::vec2{texels.x, texels.y} / size;
    const glm::vec2 second = glm::vec2{texels.z, texels.w} / size;
    const glm::vec4 frame{glm::min(first, second), glm::max(first, second)};
    if (frame == glm::vec4{0, 0, 1, 1}) return std::nullopt;
    return frame;
}

void requireTexelLength(float texels, std::string_view what) {
    if (texels < 0 || !std::isfinite(texels))
        throw UsageError{fmt::format("{} cannot be {} texels", what, texels)};
}

}  // namespace matc::detail
