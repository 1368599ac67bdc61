#include <glad/gl.h>

#include "render/render_test.h"

namespace matc::test {
namespace {

/// Draws into a framebuffer of the test's own, as an application would.
class Host : public RenderTest {
protected:
    explicit Host(HostState state) : RenderTest({.hostState = state}) {
        (testsEs() ? gladLoadGLES2Context : gladLoadGLContext)(&gl, loader());
        gl.GenTextures(1, &texture);
        gl.BindTexture(GL_TEXTURE_2D, texture);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 16, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        gl.BindTexture(GL_TEXTURE_2D, 0);
        GLuint framebuffer = 0;
        gl.GenFramebuffers(1, &framebuffer);
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        gl.ClearColor(0, 1, 0, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        gl.Viewport(8, 0, 8, 8);

        addCover(scene, {0, 0, 8, 8}, {.texture = quartersTexture()});
        const RenderTarget aside = renderer.makeTarget({4, 4}).value();
        scene.addMesh({.mesh = square(8)})
            .setGroup(Group{aside, glm::vec4{1}, PixelRect{0, 0, 2, 2}});
    }

    /// Any of these would spoil the picture.
    void setAwkwardState() {
        for (const GLenum flag : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_BLEND}) {
            gl.Enable(flag);
        }
        if (!testsEs()) {
            gl.Enable(GL_PRIMITIVE_RESTART);
            gl.Enable(GL_COLOR_LOGIC_OP);
            gl.LogicOp(GL_INVERT);
            gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        }
        gl.Scissor(1, 1, 1, 1);
        gl.CullFace(GL_FRONT);
        gl.BlendFuncSeparate(GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_ONE);
        gl.BlendEquation(GL_MIN);
        gl.BlendColor(0.25f, 0.5f, 0.75f, 1);
        gl.ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        gl.DepthMask(GL_FALSE);
        gl.StencilMaskSeparate(GL_FRONT, 5);
        gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
        gl.PixelStorei(GL_PACK_SKIP_PIXELS, 3);
        GLuint buffer = 0;
        gl.GenBuffers(1, &buffer);
        for (const GLenum target :
             {GL_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER}) {
            gl.BindBuffer(target, buffer);
        }
        gl.BindTexture(GL_TEXTURE_2D, texture);
        gl.ActiveTexture(GL_TEXTURE3);
    }

    std::vector<GLint> read(std::initializer_list<GLenum> names) const {
        std::vector<GLint> values;
        for (const GLenum name : names) {
            std::array<GLint, 4> words{};
            gl.GetIntegerv(name, words.data());
            values.insert(values.end(), words.begin(), words.end());
        }
        return values;
    }

    std::vector<GLint> readDestination() const {
        return read({GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT,
                     GL_SCISSOR_BOX});
    }

    void drawAndCheck() {
        const std::vector<GLint> destination = readDestination();
        renderer.draw(scene, Camera::pixels(8, 8), {.clear = Clear{}});
        EXPECT_EQ(quartersOf(pictureOf(RenderTarget{})), kUprightQuarters);
        EXPECT_EQ(readDestination(), destination);
    }

    GladGLContext gl{};
    GLuint texture = 0;
};

struct ResettingHost : Host {
    ResettingHost() : Host(HostState::Reset) {}
};
struct RestoringHost : Host {
    RestoringHost() : Host(HostState::Restore) {}
};
struct ExclusiveHost : Host {
    ExclusiveHost() : Host(HostState::Exclusive) {}
};

TEST_F(ResettingHost, MayLeaveAnyStateAndGetsTheDefaultsBack) {
    const auto readUsed = [&] {
        return read({GL_BLEND, GL_BLEND_SRC_RGB, GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST,
                     GL_COLOR_WRITEMASK, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
                     GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING});
    };
    const std::vector<GLint> defaults = readUsed();
    for (int frame = 0; frame < 2; ++frame) {
        setAwkwardState();
        drawAndCheck();
        EXPECT_EQ(readUsed(), defaults);
    }
    gl.Viewport(0, 0, 8, 8);
    EXPECT_EQ(pixelAt(pictureOf(RenderTarget{}), 7, 4), kGreen) << "outside the viewport";
}

TEST_F(RestoringHost, MayLeaveAnyMultisampleState) {
    gl.SampleCoverage(0, GL_FALSE);
    gl.Enable(GL_SAMPLE_COVERAGE);
    if (!testsEs()) {
        gl.SampleMaski(0, 0);
        gl.Enable(GL_SAMPLE_MASK);
        gl.Enable(GL_SAMPLE_ALPHA_TO_ONE);
        gl.Disable(GL_MULTISAMPLE);
    }
    Scene half;
    addCover(half, {0, 0, 0.5f, 1}, {255, 0, 0, 128}).setBlend(kBlendOff);
    const RenderTarget target =
        renderer.makeTarget({.width = 1, .height = 1, .samples = 4}).value();
    renderer.draw(half, Camera::pixels(1, 1),
                  {.target = target, .clear = Clear{.color = glm::vec4{0}}});
    EXPECT_THAT(pixelAt(pictureOf(target), 0, 0), isNear({64, 0, 0, 64}));
    EXPECT_EQ(gl.IsEnabled(GL_SAMPLE_COVERAGE), GL_TRUE);
    if (testsEs()) return;
    EXPECT_EQ(gl.IsEnabled(GL_SAMPLE_MASK), GL_TRUE);
    EXPECT_EQ(gl.IsEnabled(GL_MULTISAMPLE), GL_FALSE);
}

TEST_F(RestoringHost, GetsItsOwnStateBack) {
    setAwkwardState();
    const auto readAll = [&] {
        std::vector<GLint> values = read({GL_BLEND,
                                          GL_BLEND_SRC_RGB,
                                          GL_BLEND_SRC_ALPHA,
                                          GL_BLEND_EQUATION_RGB,
                                          GL_BLEND_COLOR,
                                          GL_DEPTH_TEST,
                                          GL_DEPTH_WRITEMASK,
                                          GL_CULL_FACE,
                                          GL_CULL_FACE_MODE,
                                          GL_SCISSOR_TEST,
                                          GL_STENCIL_WRITEMASK,
                                          GL_COLOR_WRITEMASK,
                                          GL_RASTERIZER_DISCARD,
                                          GL_CURRENT_PROGRAM,
                                          GL_VERTEX_ARRAY_BINDING,
                                          GL_ARRAY_BUFFER_BINDING,
                                          GL_PIXEL_UNPACK_BUFFER_BINDING,
                                          GL_PIXEL_PACK_BUFFER_BINDING,
                                          GL_UNPACK_ROW_LENGTH,
                                          GL_PACK_SKIP_PIXELS,
                                          GL_ACTIVE_TEXTURE});
        if (testsEs()) return std::array{values, std::vector<GLint>{}};
        return std::array{values, read({GL_POLYGON_MODE, GL_PRIMITIVE_RESTART, GL_COLOR_LOGIC_OP,
                                        GL_TEXTURE_CUBE_MAP_SEAMLESS})};
    };
    const auto before = readAll();
    drawAndCheck();
    scene.addCallback([](const glm::mat4&, const Camera&) {});
    drawAndCheck();
    EXPECT_EQ(readAll(), before);
    gl.ActiveTexture(GL_TEXTURE0);
    EXPECT_EQ(read({GL_TEXTURE_BINDING_2D})[0], static_cast<GLint>(texture));
}

TEST_F(ExclusiveHost, SeesNoStateSetTwice) {
    drawAndCheck();
    Scene still;
    for (int i = 0; i < 10; ++i) addCover(still, {0, 0, 8, 8}, kRed).setBatched(false);
    renderer.draw(still, Camera::pixels(8, 8));
    renderer.takeStatistics();
    renderer.draw(still, Camera::pixels(8, 8));
    const Statistics second = renderer.takeStatistics();
    EXPECT_EQ(second.drawCalls, 10U);
    EXPECT_EQ(second.stateChanges, 0U);
    EXPECT_EQ(second.uniformUploads, 0U);
}

}  // namespace
}  // namespace matc::test
