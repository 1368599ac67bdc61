#include <matc/content/model.h>

// With no context there is no Renderer, so this only links the loader.
int main() {
    const matc::Assets assets;
    const auto noFunction = [](const char* /*name*/) -> void (*)() { return nullptr; };
    auto renderer = matc::Renderer::create(assets, {.loadGl = noFunction});
    if (renderer) return matc::loadModel(renderer.value(), assets, "hero.glb") ? 1 : 2;
    try {
        matc::Scene scene;
        matc::Model().addTo(scene);
    } catch (const matc::UsageError&) {
        return 0;
    }
    return 3;
}
