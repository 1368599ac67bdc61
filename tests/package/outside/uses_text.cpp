#include <matc/text/font.h>

// With no context there is no Renderer, so this only links the loader.
int main() {
    const matc::Assets assets;
    const auto noFunction = [](const char* /*name*/) -> void (*)() { return nullptr; };
    auto renderer = matc::Renderer::create(assets, {.loadGl = noFunction});
    return renderer && matc::loadFont(renderer.value(), assets, "title.ttf") ? 1 : 0;
}
