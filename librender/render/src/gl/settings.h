#pragma once

#include <array>
#include <cstdint>

#include "gl/limits.h"
#include "gl/object.h"

namespace matc::gl {

/// A piece of a context's state that is set as a whole.
enum class Setting : std::uint8_t {
    Blend,
    CullFace,
    DepthTest,
    StencilTest,
    ScissorTest,
    PolygonOffsetFill,
    ProgramPointSize,
    SeamlessCubeMaps,
    RasterizerDiscard,
    PrimitiveRestart,
    FixedPrimitiveRestart,
    Multisample,
    AlphaToCoverage,
    AlphaToOne,
    SampleCoverage,
    SampleMask,
    PolygonSmooth,
    LogicOp,
    DepthClamp,
    PolygonMode,
    BlendFunc,
    BlendEquation,
    BlendColor,
    ColorMask,
    CullSide,
    FrontFace,
    DepthMask,
    DepthFunc,
    PolygonOffset,
    StencilMaskFront,
    StencilMaskBack,
    StencilFuncFront,
    StencilFuncBack,
    StencilOpFront,
    StencilOpBack,
    Program,
    VertexArray,
    ArrayBuffer,
    CopyReadBuffer,
    CopyWriteBuffer,
    PackBuffer,
    UnpackBuffer,
    PackLayout,
    UnpackLayout,
    Renderbuffer,
    ActiveTexture,
    // These always go back to what the application had.
    Scissor,
    Viewport,
    DrawFramebuffer,
    ReadFramebuffer,
    // Each texture unit has its own of these.
    Texture2d,
    TextureCube,
    Sampler,
};

/// The arguments of the call that sets it. A float is held as its bits.
using SettingValue = std::array<std::uint32_t, 4>;

[[nodiscard]] bool hasSetting(const Limits& limits, Setting setting);
[[nodiscard]] SettingValue initialValue(Setting setting);

/// Both work on the active texture unit, which is `unit`.
[[nodiscard]] SettingValue querySetting(const Api& api, Setting setting);
void applySetting(const Api& api, Setting setting, std::uint32_t unit, const SettingValue& value);

}  // namespace matc::gl
