#include "gl/drawing.h"

#include <array>
#include <bit>

#include "gl/api.h"

namespace matc::gl {
namespace {

// Each table is in the order of its enumeration.
constexpr auto kGlFactors = std::to_array<GLenum>(
    {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
     GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_ALPHA,
     GL_ONE_MINUS_CONSTANT_ALPHA, GL_SRC_ALPHA_SATURATE});
constexpr auto kGlEquations = std::to_array<GLenum>(
    {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX});
constexpr auto kGlSides = std::to_array<GLenum>({GL_BACK, GL_FRONT, GL_FRONT_AND_BACK});
constexpr auto kGlWindings = std::to_array<GLenum>({GL_CCW, GL_CW});
constexpr auto kGlComparisons = std::to_array<GLenum>(
    {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS});
constexpr auto kGlStencilOps = std::to_array<GLenum>(
    {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP});
constexpr auto kGlComponentTypes =
    std::to_array<GLenum>({GL_FLOAT, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT});
constexpr auto kGlPrimitives =
    std::to_array<GLenum>({GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_LINES, GL_LINE_STRIP, GL_POINTS});

template <std::size_t Size, class Enum>
GLenum toGl(const std::array<GLenum, Size>& table, Enum value) {
    return table.at(static_cast<std::size_t>(value));
}

void applyBlending(StateCache& cache, const RenderState& state, const glm::vec4& blendColor) {
    cache.set(Setting::Blend, {*state.blend});
    if (!*state.blend) return;
    cache.set(Setting::BlendFunc,
              {toGl(kGlFactors, *state.blendSrc), toGl(kGlFactors, *state.blendDst),
               toGl(kGlFactors, *state.blendSrcAlpha), toGl(kGlFactors, *state.blendDstAlpha)});
    cache.set(Setting::BlendEquation, {toGl(kGlEquations, *state.blendEquation),
                                       toGl(kGlEquations, *state.blendEquationAlpha)});
    cache.set(Setting::BlendColor, std::bit_cast<SettingValue>(std::array{
                                       blendColor.r, blendColor.g, blendColor.b, blendColor.a}));
}

void applyDepth(StateCache& cache, const RenderState& state) {
    cache.set(Setting::DepthTest, {*state.depthTest});
    if (*state.depthTest) {
        cache.set(Setting::DepthMask, {*state.depthWrite});
        cache.set(Setting::DepthFunc, {toGl(kGlComparisons, *state.depthFunc)});
    }
    const bool offsets = *state.polygonOffsetFactor != 0 || *state.polygonOffsetUnits != 0;
    cache.set(Setting::PolygonOffsetFill, {offsets});
    if (offsets) {
        cache.set(Setting::PolygonOffset,
                  {std::bit_cast<std::uint32_t>(*state.polygonOffsetFactor),
                   std::bit_cast<std::uint32_t>(*state.polygonOffsetUnits)});
    }
}

void applyStencil(StateCache& cache, const RenderState& state) {
    cache.set(Setting::StencilTest, {*state.stencilTest});
    if (!*state.stencilTest) return;
    const auto setBoth = [&](Setting front, Setting back, const SettingValue& value) {
        cache.set(front, value);
        cache.set(back, value);
    };
    setBoth(Setting::StencilMaskFront, Setting::StencilMaskBack, {*state.stencilWrite});
    setBoth(Setting::StencilFuncFront, Setting::StencilFuncBack,
            {toGl(kGlComparisons, *state.stencilFunc),
             static_cast<std::uint32_t>(*state.stencilFuncRef), *state.stencilFuncMask});
    setBoth(
        Setting::StencilOpFront, Setting::StencilOpBack,
        {toGl(kGlStencilOps, *state.stencilOpSfail), toGl(kGlStencilOps, *state.stencilOpDpfail),
         toGl(kGlStencilOps, *state.stencilOpDppass)});
}

void drawRange(const Api& api, const DrawCall& call, GLenum primitive, std::size_t first,
               std::size_t corners) {
    const auto count = static_cast<GLsizei>(corners);
    const auto instances = static_cast<GLsizei>(call.instances);
    const GLenum type = call.indexSize == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const auto* indices = reinterpret_cast<const void*>(first * call.indexSize);
    if (call.indexSize == 0) {
        api.DrawArraysInstanced(primitive, static_cast<GLint>(first), count, instances);
    } else if (call.baseVertex == 0) {
        api.DrawElementsInstanced(primitive, count, type, indices, instances);
    } else {
        api.DrawElementsInstancedBaseVertex(primitive, count, type, indices, instances,
                                            static_cast<GLint>(call.baseVertex));
    }
}

}  // namespace

void moveAttribute(Device& device, const Buffer& buffer, const AttributePointer& pointer) {
    const Api& api = device.api();
    device.state().set(Setting::ArrayBuffer, {buffer.object().name()});
    const auto location = static_cast<GLuint>(pointer.location);
    const GLenum type = toGl(kGlComponentTypes, pointer.type);
    const auto stride = static_cast<GLsizei>(pointer.stride);
    const auto* offset = reinterpret_cast<const void*>(pointer.offset);
    if (pointer.integer) {
        api.VertexAttribIPointer(location, pointer.components, type, stride, offset);
    } else {
        api.VertexAttribPointer(location, pointer.components, type, pointer.normalized, stride,
                                offset);
    }
}

void pointAttribute(Device& device, const Buffer& buffer, const AttributePointer& pointer) {
    moveAttribute(device, buffer, pointer);
    const auto location = static_cast<GLuint>(pointer.location);
    device.api().VertexAttribDivisor(location, pointer.divisor);
    device.api().EnableVertexAttribArray(location);
}

void bindIndices(Device& device, const Buffer& buffer) {
    device.api().BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.object().name());
    ++device.statistics().stateChanges;
}

void applyRenderState(Device& device, const RenderState& state, const glm::vec4& blendColor) {
    StateCache& cache = device.state();
    applyBlending(cache, state, blendColor);
    applyDepth(cache, state);
    applyStencil(cache, state);
    const ColorMask mask = *state.colorMask;
    cache.set(Setting::ColorMask, {mask.red, mask.green, mask.blue, mask.alpha});
    cache.set(Setting::FrontFace, {toGl(kGlWindings, *state.frontFace)});
    cache.set(Setting::CullFace, {*state.cullFace});
    if (*state.cullFace) cache.set(Setting::CullSide, {toGl(kGlSides, *state.cullFaceSide)});

    cache.set(Setting::SeamlessCubeMaps, {1});
    cache.set(Setting::Multisample, {1});
    cache.set(Setting::PolygonMode, {GL_FILL});
    for (const Setting unwanted :
         {Setting::RasterizerDiscard, Setting::PrimitiveRestart, Setting::FixedPrimitiveRestart,
          Setting::AlphaToCoverage, Setting::AlphaToOne, Setting::SampleCoverage,
          Setting::SampleMask, Setting::PolygonSmooth, Setting::LogicOp, Setting::DepthClamp}) {
        cache.set(unwanted, {0});
    }
}

void draw(Device& device, const DrawCall& call) {
    if (call.primitive == Primitive::Points) device.state().set(Setting::ProgramPointSize, {1});
    if (call.edgesOnly) device.state().set(Setting::PolygonMode, {GL_LINE});
    if (call.edgesOnly && device.limits().es && call.primitive <= Primitive::TriangleStrip) {
        // OpenGL ES has no polygon mode.
        const std::size_t step = call.primitive == Primitive::Triangles ? 3 : 1;
        for (std::size_t at = 0; at + 3 <= call.count; at += step)
            drawRange(device.api(), call, GL_LINE_LOOP, call.first + at, 3);
    } else {
        drawRange(device.api(), call, toGl(kGlPrimitives, call.primitive), call.first, call.count);
    }
    ++device.statistics().drawCalls;
    device.statistics().vertices += call.count * call.instances;
}

}  // namespace matc::gl
