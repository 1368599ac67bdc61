#include "gl/settings.h"

#include <bit>

#include "gl/api.h"

namespace matc::gl {
namespace {

struct SettingSpec {
    Setting setting;
    /// One for each word of the value, or a single one that gives them all.
    std::array<GLenum, 4> queries;
    SettingValue initial{};
};

constexpr std::uint32_t kAllBits = ~0U;

constexpr auto kSettingSpecs = std::to_array<SettingSpec>({
    {Setting::Blend, {GL_BLEND}},
    {Setting::CullFace, {GL_CULL_FACE}},
    {Setting::DepthTest, {GL_DEPTH_TEST}},
    {Setting::StencilTest, {GL_STENCIL_TEST}},
    {Setting::ScissorTest, {GL_SCISSOR_TEST}},
    {Setting::PolygonOffsetFill, {GL_POLYGON_OFFSET_FILL}},
    {Setting::ProgramPointSize, {GL_PROGRAM_POINT_SIZE}},
    {Setting::SeamlessCubeMaps, {GL_TEXTURE_CUBE_MAP_SEAMLESS}},
    {Setting::RasterizerDiscard, {GL_RASTERIZER_DISCARD}},
    {Setting::PrimitiveRestart, {GL_PRIMITIVE_RESTART}},
    {Setting::FixedPrimitiveRestart, {GL_PRIMITIVE_RESTART_FIXED_INDEX}},
    {Setting::Multisample, {GL_MULTISAMPLE}, {1}},
    {Setting::AlphaToCoverage, {GL_SAMPLE_ALPHA_TO_COVERAGE}},
    {Setting::AlphaToOne, {GL_SAMPLE_ALPHA_TO_ONE}},
    {Setting::SampleCoverage, {GL_SAMPLE_COVERAGE}},
    {Setting::SampleMask, {GL_SAMPLE_MASK}},
    {Setting::PolygonSmooth, {GL_POLYGON_SMOOTH}},
    {Setting::LogicOp, {GL_COLOR_LOGIC_OP}},
    {Setting::DepthClamp, {GL_DEPTH_CLAMP}},
    {Setting::PolygonMode, {GL_POLYGON_MODE}, {GL_FILL}},
    {Setting::BlendFunc,
     {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA},
     {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}},
    {Setting::BlendEquation,
     {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA},
     {GL_FUNC_ADD, GL_FUNC_ADD}},
    {Setting::BlendColor, {GL_BLEND_COLOR}},
    {Setting::ColorMask, {GL_COLOR_WRITEMASK}, {1, 1, 1, 1}},
    {Setting::CullSide, {GL_CULL_FACE_MODE}, {GL_BACK}},
    {Setting::FrontFace, {GL_FRONT_FACE}, {GL_CCW}},
    {Setting::DepthMask, {GL_DEPTH_WRITEMASK}, {1}},
    {Setting::DepthFunc, {GL_DEPTH_FUNC}, {GL_LESS}},
    {Setting::PolygonOffset, {GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS}},
    {Setting::StencilMaskFront, {GL_STENCIL_WRITEMASK}, {kAllBits}},
    {Setting::StencilMaskBack, {GL_STENCIL_BACK_WRITEMASK}, {kAllBits}},
    {Setting::StencilFuncFront,
     {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK},
     {GL_ALWAYS, 0, kAllBits}},
    {Setting::StencilFuncBack,
     {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK},
     {GL_ALWAYS, 0, kAllBits}},
    {Setting::StencilOpFront,
     {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS},
     {GL_KEEP, GL_KEEP, GL_KEEP}},
    {Setting::StencilOpBack,
     {GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS},
     {GL_KEEP, GL_KEEP, GL_KEEP}},
    {Setting::Program, {GL_CURRENT_PROGRAM}},
    {Setting::VertexArray, {GL_VERTEX_ARRAY_BINDING}},
    {Setting::ArrayBuffer, {GL_ARRAY_BUFFER_BINDING}},
    {Setting::CopyReadBuffer, {GL_COPY_READ_BUFFER}},
    {Setting::CopyWriteBuffer, {GL_COPY_WRITE_BUFFER}},
    {Setting::PackBuffer, {GL_PIXEL_PACK_BUFFER_BINDING}},
    {Setting::UnpackBuffer, {GL_PIXEL_UNPACK_BUFFER_BINDING}},
    {Setting::PackLayout,
     {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS},
     {4}},
    {Setting::UnpackLayout,
     {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS},
     {4}},
    {Setting::Renderbuffer, {GL_RENDERBUFFER_BINDING}},
    {Setting::ActiveTexture, {GL_ACTIVE_TEXTURE}, {GL_TEXTURE0}},
    {Setting::Scissor, {GL_SCISSOR_BOX}},
    {Setting::Viewport, {GL_VIEWPORT}},
    {Setting::DrawFramebuffer, {GL_DRAW_FRAMEBUFFER_BINDING}},
    {Setting::ReadFramebuffer, {GL_READ_FRAMEBUFFER_BINDING}},
    {Setting::Texture2d, {GL_TEXTURE_BINDING_2D}},
    {Setting::TextureCube, {GL_TEXTURE_BINDING_CUBE_MAP}},
    {Setting::Sampler, {GL_SAMPLER_BINDING}},
});
static_assert([] {
    for (std::size_t i = 0; i < kSettingSpecs.size(); ++i) {
        if (static_cast<std::size_t>(kSettingSpecs[i].setting) != i) return false;
    }
    return kSettingSpecs.back().setting == Setting::Sampler;
}());

const SettingSpec& specOf(Setting setting) {
    return kSettingSpecs[static_cast<std::size_t>(setting)];
}

}  // namespace

bool hasSetting(const Limits& limits, Setting setting) {
    switch (setting) {
        case Setting::ProgramPointSize:
        case Setting::SeamlessCubeMaps:
        case Setting::PrimitiveRestart:
        case Setting::Multisample:
        case Setting::AlphaToOne:
        case Setting::PolygonSmooth:
        case Setting::LogicOp:
        case Setting::DepthClamp:
        case Setting::PolygonMode: return !limits.es;
        case Setting::SampleMask: return !limits.es || limits.glslEs >= 310;
        case Setting::FixedPrimitiveRestart: return limits.glslEs > 0 && !limits.web;
        default: return true;
    }
}

SettingValue initialValue(Setting setting) { return specOf(setting).initial; }

SettingValue querySetting(const Api& api, Setting setting) {
    const auto& queries = specOf(setting).queries;
    const auto read = [&](auto get, auto words) {
        for (std::size_t i = 0; i < queries.size() && queries[i] != 0; ++i) {
            get(queries[i], &words[i]);
        }
        return std::bit_cast<SettingValue>(words);
    };
    if (setting == Setting::BlendColor || setting == Setting::PolygonOffset) {
        return read(api.GetFloatv, std::array<GLfloat, 4>{});
    }
    return read(api.GetIntegerv, std::array<GLint, 4>{});
}

void applySetting(const Api& api, Setting setting, std::uint32_t unit, const SettingValue& value) {
    const auto [a, b, c, d] = value;
    const auto ints = std::bit_cast<std::array<GLint, 4>>(value);
    const auto floats = std::bit_cast<std::array<GLfloat, 4>>(value);
    const auto& queries = specOf(setting).queries;
    switch (setting) {
        case Setting::PolygonMode: api.PolygonMode(GL_FRONT_AND_BACK, a); break;
        case Setting::BlendFunc: api.BlendFuncSeparate(a, b, c, d); break;
        case Setting::BlendEquation: api.BlendEquationSeparate(a, b); break;
        case Setting::BlendColor: api.BlendColor(floats[0], floats[1], floats[2], floats[3]); break;
        case Setting::ColorMask: api.ColorMask(a != 0, b != 0, c != 0, d != 0); break;
        case Setting::CullSide: api.CullFace(a); break;
        case Setting::FrontFace: api.FrontFace(a); break;
        case Setting::DepthMask: api.DepthMask(a != 0); break;
        case Setting::DepthFunc: api.DepthFunc(a); break;
        case Setting::PolygonOffset: api.PolygonOffset(floats[0], floats[1]); break;
        case Setting::StencilMaskFront: api.StencilMaskSeparate(GL_FRONT, a); break;
        case Setting::StencilMaskBack: api.StencilMaskSeparate(GL_BACK, a); break;
        case Setting::StencilFuncFront: api.StencilFuncSeparate(GL_FRONT, a, ints[1], c); break;
        case Setting::StencilFuncBack: api.StencilFuncSeparate(GL_BACK, a, ints[1], c); break;
        case Setting::StencilOpFront: api.StencilOpSeparate(GL_FRONT, a, b, c); break;
        case Setting::StencilOpBack: api.StencilOpSeparate(GL_BACK, a, b, c); break;
        case Setting::Program: api.UseProgram(a); break;
        case Setting::VertexArray: api.BindVertexArray(a); break;
        case Setting::ArrayBuffer: api.BindBuffer(GL_ARRAY_BUFFER, a); break;
        case Setting::CopyReadBuffer: api.BindBuffer(GL_COPY_READ_BUFFER, a); break;
        case Setting::CopyWriteBuffer: api.BindBuffer(GL_COPY_WRITE_BUFFER, a); break;
        case Setting::PackBuffer: api.BindBuffer(GL_PIXEL_PACK_BUFFER, a); break;
        case Setting::UnpackBuffer: api.BindBuffer(GL_PIXEL_UNPACK_BUFFER, a); break;
        case Setting::PackLayout:
        case Setting::UnpackLayout:
            for (std::size_t i = 0; i < queries.size(); ++i) api.PixelStorei(queries[i], ints[i]);
            break;
        case Setting::Renderbuffer: api.BindRenderbuffer(GL_RENDERBUFFER, a); break;
        case Setting::ActiveTexture: api.ActiveTexture(a); break;
        case Setting::Scissor: api.Scissor(ints[0], ints[1], ints[2], ints[3]); break;
        case Setting::Viewport: api.Viewport(ints[0], ints[1], ints[2], ints[3]); break;
        case Setting::DrawFramebuffer: api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, a); break;
        case Setting::ReadFramebuffer: api.BindFramebuffer(GL_READ_FRAMEBUFFER, a); break;
        case Setting::Texture2d: api.BindTexture(GL_TEXTURE_2D, a); break;
        case Setting::TextureCube: api.BindTexture(GL_TEXTURE_CUBE_MAP, a); break;
        case Setting::Sampler: api.BindSampler(unit, a); break;
        default: (a != 0 ? api.Enable : api.Disable)(queries[0]); break;
    }
}

}  // namespace matc::gl
