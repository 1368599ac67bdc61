#include <matc/render/renderer.h>

// With no context there is no Renderer, and a diagnostic says so.
int main() {
    const auto noFunction = [](const char* /*name*/) -> void (*)() { return nullptr; };
    const auto renderer = matc::Renderer::create(matc::Assets(), {.loadGl = noFunction});
    return !renderer && !renderer.diagnostics().empty() ? 0 : 1;
}
