#include "preview/phone.h"

#include <algorithm>

#include "preview/output/lettering.h"
#include "preview/painter.h"

namespace matc::tool {
namespace {

class Imitating {
public:
    Imitating(Renderer& renderer, Imitation imitation)
        : renderer_(renderer), before_(imitate(renderer, imitation)) {}
    ~Imitating() { imitate(renderer_, before_); }
    Imitating(const Imitating&) = delete;
    Imitating& operator=(const Imitating&) = delete;

private:
    Renderer& renderer_;
    Imitation before_;
};

/// At the bottom right of the picture that ends at `right`.
void labelHalf(Image& image, int right, std::string_view text) {
    constexpr int kMargin = 6;
    constexpr int kHeight = 20;
    constexpr int kSmallestLabelled = 160;
    const int room = image.width / 2;
    if (room < kSmallestLabelled || image.height < 4 * kHeight) return;
    const Lettering letters{14};
    const int width = std::min(letters.widthOf(text), room - 4 * kMargin);
    const glm::ivec2 at{right - width - 3 * kMargin, image.height - kHeight - kMargin};
    fillRect(image, at, {width + 2 * kMargin, kHeight}, {20, 21, 25}, 215);
    letters.write(image, at + glm::ivec2(kMargin, 3), width, text, {230, 232, 236});
}

}  // namespace

PhoneTwin::PhoneTwin(Renderer& renderer, Assets assets)
    : renderer_(renderer), assets_(std::move(assets)) {
    imitate(renderer, Imitation::Desktop);
    const Imitating phone(renderer, Imitation::Phone);
    hasHalfFloats_ = Painter(renderer).losesPrecision();
}

PhoneTwin::~PhoneTwin() { imitate(renderer_, Imitation::None); }

Diagnostics PhoneTwin::show(const Material& material, const Setup& setup) {
    const Imitating phone(renderer_, Imitation::Phone);
    if (!preview_) preview_.emplace(renderer_, assets_);
    return keepErrors(preview_->show(material, setup));
}

Diagnostics PhoneTwin::show(const SceneLoader& loader, Watchdog& watchdog) {
    const Imitating phone(renderer_, Imitation::Phone);
    Diagnostics errors =
        keepErrors(scene_.emplace(loader.load(watchdog, renderer_)).loadedScene.diagnostics());
    failed_ = !scene_->loadedScene;
    return errors;
}

/// The desktop's picture has had the rest.
Diagnostics PhoneTwin::keepErrors(Diagnostics found) {
    std::erase_if(found, [](const Diagnostic& one) { return one.severity != Severity::Error; });
    failed_ = !found.empty();
    return found;
}

void PhoneTwin::draw(const RenderTarget& target, const View& view) {
    // Only a scene file chooses how the textures of its nodes are sampled.
    const Imitating phone(renderer_,
                          scene_ && !scene_->level ? Imitation::PhoneWithNodes : Imitation::Phone);
    if (failed_ || (!scene_ && !preview_)) {
        renderer_.clear(target, {.color = glm::vec4(0, 0, 0, 1)});
    } else if (scene_) {
        scene_->draw(renderer_, target, view);
    } else {
        preview_->draw(target, view);
    }
}

std::string_view PhoneTwin::label() const {
    if (failed_) return "Phone: fails";
    return hasHalfFloats_ ? "Phone" : "Phone, in 32 bits";
}

Image besideDesktop(const Image& desktop, const Image& phone, std::string_view label) {
    Image both{2 * desktop.width, desktop.height};
    both.pixels.reserve(2 * desktop.pixels.size());
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * desktop.width;
    for (int row = 0; row < desktop.height; ++row) {
        for (const Image* half : {&desktop, &phone}) {
            const auto first = half->pixels.begin() + row * rowBytes;
            both.pixels.insert(both.pixels.end(), first, first + rowBytes);
        }
    }
    labelHalf(both, desktop.width, "Desktop");
    labelHalf(both, both.width, label);
    return both;
}

}  // namespace matc::tool
