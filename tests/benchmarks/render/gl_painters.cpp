#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/vector_uint2_sized.hpp>

#include "render/gl_painter.h"

namespace matc::bench {
namespace {

/// The floor: one frame's quads, built and uploaded beforehand.
class StaticBufferPainter final : public GlPainter {
public:
    explicit StaticBufferPainter(const Crowd& crowd)
        : GlPainter(kSpriteVertexShader, kSpriteFragmentShader, false) {
        struct Corner {
            glm::vec2 position;
            glm::u16vec2 uv;
            std::uint32_t color = ~0U;
        };
        std::vector<Corner> corners;
        std::vector<std::uint32_t> indices;
        crowd.move(kPictureFrame, [&](std::size_t sprite, const Pose& pose) {
            for (const int index : kQuadIndices) indices.push_back(4 * sprite + index);
            const auto places = cornersOf(pose);
            for (int i = 0; i < 4; ++i) corners.push_back({places[i], kCornerUvs[i] * 65535.0F});
        });
        count_ = static_cast<GLsizei>(indices.size());
        fillBuffer(GL_ARRAY_BUFFER, corners);
        fillBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        feed(PositionAt, 2, GL_FLOAT, sizeof(Corner), offsetof(Corner, position));
        feed(TexCoordAt, 2, GL_UNSIGNED_SHORT, sizeof(Corner), offsetof(Corner, uv));
        feed(ColorAt, 4, GL_UNSIGNED_BYTE, sizeof(Corner), offsetof(Corner, color));

        const Image& image = crowd.textures()[0];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        setMatrix(glm::ortho<float>(0, kViewWidth, kViewHeight, 0));
    }

    void paint(int /*frame*/) override {
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_INT, nullptr);
    }

private:
    GLsizei count_ = 0;
};

/// One uniform and one draw for each cube, with nothing else in the loop.
class GlCubePainter final : public GlPainter {
public:
    GlCubePainter() : GlPainter(Cubes::kVertexShader, Cubes::kFragmentShader, true) {
        fillBuffer(GL_ARRAY_BUFFER, Cubes::corners());
        fillBuffer(GL_ELEMENT_ARRAY_BUFFER, Cubes::indices());
        feed(PositionAt, 3, GL_FLOAT, sizeof(Cubes::Corner), offsetof(Cubes::Corner, position));
        feed(ColorAt, 3, GL_FLOAT, sizeof(Cubes::Corner), offsetof(Cubes::Corner, color));
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
    }

    void paint(int frame) override {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        const glm::mat4 projection = Cubes::projection();
        const float cx = std::cos(glm::radians(Cubes::kTilt));
        const float sx = std::sin(glm::radians(Cubes::kTilt));
        for (int i = 0; i < Cubes::kCount; ++i) {
            const float turn = glm::radians(Cubes::turn(i, frame));
            const float cy = std::cos(turn);
            const float sy = std::sin(turn);
            setMatrix(projection * glm::mat4({cy, 0, -sy, 0}, {sy * sx, cx, cy * sx, 0},
                                             {sy * cx, -sx, cy * cx, 0},
                                             {Cubes::position(i, frame), 1}));
            glDrawElements(GL_TRIANGLES, 36, GL_UNSIGNED_SHORT, nullptr);
        }
    }
};

}  // namespace

PainterPtr paintStaticBuffer(const Crowd& crowd) {
    return std::make_unique<StaticBufferPainter>(crowd);
}
PainterPtr paintGlCubes(const Crowd& /*unused*/) { return std::make_unique<GlCubePainter>(); }

double glBufferBytes() {
    constexpr GLuint kNamesSearched = 4096;
    GLint bound = 0;
    glGetIntegerv(GL_COPY_READ_BUFFER, &bound);
    double bytes = 0;
    for (GLuint name = 1; name < kNamesSearched; ++name) {
        if (glIsBuffer(name) == GL_FALSE) continue;
        GLint64 size = 0;
        glBindBuffer(GL_COPY_READ_BUFFER, name);
        glGetBufferParameteri64v(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
        bytes += static_cast<double>(size);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, bound);
    return bytes;
}

void finishGl() { glFinish(); }

}  // namespace matc::bench
