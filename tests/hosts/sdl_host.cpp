// An application whose window and context come from SDL2.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>

#include "host_checks.h"

namespace {

matc::GlFunction findGlFunction(const char* name) {
    return reinterpret_cast<matc::GlFunction>(SDL_GL_GetProcAddress(name));
}

void drawInWindow() {
    using namespace matc::test;
    auto renderer = matc::Renderer::create(matc::Assets(), {.loadGl = findGlFunction}).value();
    renderer.clear({}, {.color = glm::vec4(0, 0, 1, 1)});
    drawLeftHalf(renderer);

    const auto readPixels =
        reinterpret_cast<decltype(&glReadPixels)>(findGlFunction("glReadPixels"));
    std::array<glm::u8vec3, kHostSide> row{};
    readPixels(0, kHostSide / 2, kHostSide, 1, GL_RGB, GL_UNSIGNED_BYTE, row.data());
    require(row.front() == glm::u8vec3(0, 255, 0), "the sprite is drawn");
    require(row.back() == glm::u8vec3(0, 0, 255), "the window is cleared");
}

}  // namespace

int main() try {
    using namespace matc::test;
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "SDL starts");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* window = SDL_CreateWindow("host", 0, 0, kHostSide, kHostSide, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    require(context != nullptr, "SDL makes a context");
    drawInWindow();
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
