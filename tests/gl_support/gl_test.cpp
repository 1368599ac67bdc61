#include "gl_support/gl_test.h"

#include <GL/glcorearb.h>

#include <cstdlib>
#include <string_view>

#include "gl_support/webgl_rules.h"

namespace matc::test {
namespace {

// A shader that does not compile is the user's mistake, which the renderer reports itself.
void APIENTRY failOnError(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                          GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        ADD_FAILURE() << "OpenGL: " << message;
    }
}

std::string_view nameOfTestedApi() {
    const char* name = std::getenv("MATC_TEST_API");
    return name != nullptr ? name : "";
}

}  // namespace

tool::GlApi testedApi() { return nameOfTestedApi().empty() ? tool::GlApi::Gl : tool::GlApi::Gles; }

tool::HeadlessContext::Loader GlTest::loader() const {
    return nameOfTestedApi() == "webgl" ? underWebGlRules(context_.loader()) : context_.loader();
}

GlTest::GlTest() { watchForErrors(); }

GlTest::~GlTest() { expectNoError(); }

void GlTest::recreateContext() {
    expectNoError();
    context_.recreate();
    watchForErrors();
}

void GlTest::watchForErrors() const {
    const auto setCallback =
        reinterpret_cast<PFNGLDEBUGMESSAGECALLBACKPROC>(loader()("glDebugMessageCallback"));
    if (setCallback == nullptr) return;  // macOS has only glGetError.
    setCallback(failOnError, nullptr);
    const auto enable = reinterpret_cast<PFNGLENABLEPROC>(loader()("glEnable"));
    enable(GL_DEBUG_OUTPUT);
    enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

void GlTest::expectNoError() const {
    EXPECT_EQ(reinterpret_cast<PFNGLGETERRORPROC>(loader()("glGetError"))(), GLenum{GL_NO_ERROR});
}

}  // namespace matc::test
