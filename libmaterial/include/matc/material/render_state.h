#pragma once

#include <cstdint>
#include <optional>

namespace matc {

enum class BlendFactor : std::uint8_t {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    DstColor,
    OneMinusDstColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    ConstantAlpha,
    OneMinusConstantAlpha,
    SrcAlphaSaturate,
};
enum class BlendEquation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };
enum class CullSide : std::uint8_t { Back, Front, FrontAndBack };
enum class Winding : std::uint8_t { CounterClockwise, Clockwise };
enum class Comparison : std::uint8_t {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
};
enum class StencilOp : std::uint8_t {
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    Invert,
    IncrementWrap,
    DecrementWrap,
};

/// The channels that a pass writes.
struct ColorMask {
    bool red = true;
    bool green = true;
    bool blue = true;
    bool alpha = true;
    bool operator==(const ColorMask&) const = default;
};

/// The keys of a `renderState` block, under their own names. An unset key takes its value from
/// the level outside, and at last from what is drawn. The `Alpha` keys fall back on the colour's.
struct RenderState {
    std::optional<bool> blend{};
    std::optional<BlendFactor> blendSrc{};
    std::optional<BlendFactor> blendDst{};
    std::optional<BlendFactor> blendSrcAlpha{};
    std::optional<BlendFactor> blendDstAlpha{};
    std::optional<BlendEquation> blendEquation{};
    std::optional<BlendEquation> blendEquationAlpha{};
    std::optional<ColorMask> colorMask{};
    std::optional<bool> cullFace{};
    std::optional<CullSide> cullFaceSide{};
    std::optional<Winding> frontFace{};
    std::optional<bool> depthTest{};
    std::optional<bool> depthWrite{};
    std::optional<Comparison> depthFunc{};
    std::optional<float> polygonOffsetFactor{};
    std::optional<float> polygonOffsetUnits{};
    std::optional<bool> stencilTest{};
    std::optional<std::uint32_t> stencilWrite{};
    std::optional<Comparison> stencilFunc{};
    std::optional<std::int32_t> stencilFuncRef{};
    std::optional<std::uint32_t> stencilFuncMask{};
    std::optional<StencilOp> stencilOpSfail{};
    std::optional<StencilOp> stencilOpDpfail{};
    std::optional<StencilOp> stencilOpDppass{};
    bool operator==(const RenderState&) const = default;
};

enum class Wrap : std::uint8_t { Repeat, ClampToEdge };
enum class Filter : std::uint8_t {
    Nearest,
    Linear,
    NearestMipmapNearest,
    LinearMipmapNearest,
    NearestMipmapLinear,
    LinearMipmapLinear,
};

/// The keys of a `sampler` block other than its path. An unset key takes the dialect's default.
struct SamplerState {
    std::optional<bool> mipmap{};
    std::optional<Wrap> wrapS{};
    std::optional<Wrap> wrapT{};
    std::optional<Wrap> wrapR{};
    std::optional<Filter> minFilter{};
    std::optional<Filter> magFilter{};
    bool operator==(const SamplerState&) const = default;
};

}  // namespace matc
