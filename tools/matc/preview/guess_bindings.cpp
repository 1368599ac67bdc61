#include "preview/guess_bindings.h"

#include <fmt/format.h>

namespace matc::tool {

std::string bindGuess(Renderer& renderer, Painter& painter, const std::shared_ptr<const Shot>& shot,
                      const Guess& guess, const UniformType& type) {
    if (const auto* quantity = std::get_if<Quantity>(&guess)) {
        const std::string word = fmt::format(
            "PREVIEW_{}_{}_{:d}_{}x{}", static_cast<int>(quantity->builtin),
            static_cast<int>(quantity->form), quantity->inViewSpace, type.columns, type.rows);
        renderer.registerBinding(
            word, [shot, quantity = *quantity, type](const BindingContext& drawn) {
                return UniformValue(
                    std::span<const float>(evaluate(quantity, type, *shot, drawn.world)));
            });
        return word;
    }
    const TestPicture picture = std::get<TestPicture>(guess);
    const std::string word = fmt::format("PREVIEW_PICTURE_{}", static_cast<int>(picture));
    const bool isLight = picture == TestPicture::Light;
    const Texture texture = picture == TestPicture::Own
                                ? Texture()
                                : painter.picture(isLight ? TestPicture::White : picture, true);
    renderer.registerBinding(word, [shot, texture, isLight](const BindingContext&) {
        if (isLight && shot->lightMap) return UniformValue(shot->lightMap);
        return UniformValue(texture ? texture : shot->picture);
    });
    return word;
}

}  // namespace matc::tool
