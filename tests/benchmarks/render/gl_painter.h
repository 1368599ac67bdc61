#pragma once

#include <GL/gl.h>

#include <glm/gtc/type_ptr.hpp>
#include <span>
#include <stdexcept>

#include "headless/context.h"
#include "render/painter.h"

namespace matc::bench {

enum AttributeLocation : GLuint { PositionAt, ColorAt, TexCoordAt, NormalAt, JointsAt, WeightsAt };

/// Plain OpenGL, with one program and one vertex array. The context takes its objects with it.
class GlPainter : public Painter {
public:
    GlPainter(const char* vertexShader, const char* fragmentShader, bool depth) {
        GLuint name = 0;
        glGenFramebuffers(1, &name);
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
        if (depth) attach(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
        glViewport(0, 0, kViewWidth, kViewHeight);
        glClearColor(0, 0, 0, 1);
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);

        const GLuint program = glCreateProgram();
        for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, stage == GL_VERTEX_SHADER ? &vertexShader : &fragmentShader,
                           nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glBindAttribLocation(program, PositionAt, "a_position");
        glBindAttribLocation(program, ColorAt, "a_color");
        glBindAttribLocation(program, TexCoordAt, "a_texCoord");
        glBindAttribLocation(program, NormalAt, "a_normal");
        glBindAttribLocation(program, JointsAt, "a_joints");
        glBindAttribLocation(program, WeightsAt, "a_weights");
        glLinkProgram(program);
        glUseProgram(program);
        matrixAt_ = glGetUniformLocation(program, "u_matrix");
        if (matrixAt_ < 0) throw std::runtime_error("the peer's shaders do not link");
    }

    Image picture() final {
        Image image{kViewWidth, kViewHeight,
                    std::vector<std::uint8_t>(std::size_t{4} * kViewWidth * kViewHeight)};
        glReadPixels(0, 0, kViewWidth, kViewHeight, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
        flipRows(image);
        return image;
    }

protected:
    [[nodiscard]] static GLint locationOf(const char* uniform) {
        GLint program = 0;
        glGetIntegerv(GL_CURRENT_PROGRAM, &program);
        return glGetUniformLocation(program, uniform);
    }

    void setMatrix(const glm::mat4& matrix) const {
        glUniformMatrix4fv(matrixAt_, 1, GL_FALSE, glm::value_ptr(matrix));
    }

    template <class Items>
    static void fillBuffer(GLenum target, const Items& items) {
        GLuint name = 0;
        glGenBuffers(1, &name);
        glBindBuffer(target, name);
        glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(),
                     GL_STATIC_DRAW);
    }

    static void feed(AttributeLocation at, int size, GLenum type, int stride, std::size_t offset) {
        glEnableVertexAttribArray(at);
        glVertexAttribPointer(at, size, type, type != GL_FLOAT, stride,
                              reinterpret_cast<void*>(offset));
    }

private:
    static void attach(GLenum point, GLenum format) {
        GLuint name = 0;
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, format, kViewWidth, kViewHeight);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    }

    tool::HeadlessContext context_;
    GLint matrixAt_ = -1;
};

}  // namespace matc::bench
