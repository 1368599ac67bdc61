// An application with a glad of its own, which makes its own OpenGL calls around librender's.

#include <glad/gl.h>

#include "headless/context.h"
#include "host_checks.h"

#ifdef GLAD_OPTION_GL_MX
#define HOST_GL(name) table.name
#else
#define HOST_GL(name) gl##name
#endif

int main() try {
    using namespace matc::test;
    const matc::tool::HeadlessContext context;
#ifdef GLAD_OPTION_GL_MX
    GladGLContext table{};
    require(gladLoadGLContext(&table, context.loader()) != 0, "the host's glad loads");
#else
    require(gladLoadGL(context.loader()) != 0, "the host's glad loads");
#endif
    GLuint name = 0;
    HOST_GL(GenFramebuffers)(1, &name);
    HOST_GL(BindFramebuffer)(GL_FRAMEBUFFER, name);
    HOST_GL(GenRenderbuffers)(1, &name);
    HOST_GL(BindRenderbuffer)(GL_RENDERBUFFER, name);
    HOST_GL(RenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, kHostSide, kHostSide);
    HOST_GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
    HOST_GL(Viewport)(0, 0, kHostSide, kHostSide);

    for (const matc::HostState state : {matc::HostState::Reset, matc::HostState::Restore}) {
        auto renderer =
            matc::Renderer::create(matc::Assets(), {.loadGl = context.loader(), .hostState = state})
                .value();
        for (int frame = 0; frame < 2; ++frame) {
            HOST_GL(Disable)(GL_SCISSOR_TEST);
            HOST_GL(ColorMask)(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
            HOST_GL(ClearColor)(1, 0, 0, 1);
            HOST_GL(Clear)(GL_COLOR_BUFFER_BIT);
            // Each of these would hide the sprite, if it reached librender's draw.
            HOST_GL(Enable)(GL_SCISSOR_TEST);
            HOST_GL(Scissor)(0, 0, 1, 1);
            HOST_GL(Enable)(GL_CULL_FACE);
            HOST_GL(CullFace)(GL_FRONT_AND_BACK);
            HOST_GL(ColorMask)(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
            drawLeftHalf(renderer);

            const auto colorAt = [&](int x) {
                matc::Color color{0};
                HOST_GL(ReadPixels)(x, kHostSide / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
                return color;
            };
            require(colorAt(4) == matc::Color(0, 255, 0, 255), "the sprite is drawn");
            require(colorAt(kHostSide - 4) == matc::Color(255, 0, 0, 255),
                    "the host's picture stays");
            require((HOST_GL(IsEnabled)(GL_CULL_FACE) == GL_TRUE) ==
                        (state == matc::HostState::Restore),
                    "the host's state is put back when it asks, and else reset");
            require(HOST_GL(GetError)() == GL_NO_ERROR, "OpenGL has no error");
        }
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
