#include "gl_support/webgl_rules.h"

#include <GL/glcorearb.h>
#include <gtest/gtest.h>

#include <map>
#include <string_view>

// WebGL 2.0, sections 5.1, 5.2 and 5.14.
namespace matc::test {
namespace {

tool::HeadlessContext::Loader realLoader = nullptr;
std::map<GLuint, bool> holdsIndices;
std::map<GLenum, GLuint> boundBuffers;

template <class Function>
Function realFunction(const char* name) {
    return reinterpret_cast<Function>(realLoader(name));
}

const GLubyte* APIENTRY webGetString(GLenum name) {
    if (name == GL_VERSION) return reinterpret_cast<const GLubyte*>("OpenGL ES 3.0 (WebGL 2.0)");
    return realFunction<PFNGLGETSTRINGPROC>("glGetString")(name);
}

void APIENTRY webGenBuffers(GLsizei count, GLuint* names) {
    realFunction<PFNGLGENBUFFERSPROC>("glGenBuffers")(count, names);
    for (GLsizei i = 0; i < count; ++i) holdsIndices.erase(names[i]);
}

void APIENTRY webBindBuffer(GLenum target, GLuint buffer) {
    const bool asIndices = target == GL_ELEMENT_ARRAY_BUFFER;
    const bool role = holdsIndices.try_emplace(buffer, asIndices).first->second;
    if (buffer != 0 && target != GL_COPY_READ_BUFFER && target != GL_COPY_WRITE_BUFFER) {
        EXPECT_EQ(role, asIndices) << "a buffer keeps the role of its first binding";
    }
    boundBuffers[target] = buffer;
    realFunction<PFNGLBINDBUFFERPROC>("glBindBuffer")(target, buffer);
}

void APIENTRY webCopyBuffer(GLenum read, GLenum write, GLintptr from, GLintptr to,
                            GLsizeiptr size) {
    EXPECT_EQ(holdsIndices[boundBuffers[read]], holdsIndices[boundBuffers[write]]);
    realFunction<PFNGLCOPYBUFFERSUBDATAPROC>("glCopyBufferSubData")(read, write, from, to, size);
}

tool::HeadlessContext::GlFunction findWebFunction(const char* name) {
    using Function = tool::HeadlessContext::GlFunction;
    const std::string_view wanted = name;
    if (wanted == "glGetString") return reinterpret_cast<Function>(webGetString);
    if (wanted == "glGenBuffers") return reinterpret_cast<Function>(webGenBuffers);
    if (wanted == "glBindBuffer") return reinterpret_cast<Function>(webBindBuffer);
    if (wanted == "glCopyBufferSubData") return reinterpret_cast<Function>(webCopyBuffer);
    return wanted == "glMapBufferRange" ? nullptr : realLoader(name);
}

}  // namespace

tool::HeadlessContext::Loader underWebGlRules(tool::HeadlessContext::Loader real) {
    realLoader = real;
    return findWebFunction;
}

}  // namespace matc::test
