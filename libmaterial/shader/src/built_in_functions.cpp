#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "typed_value.h"

namespace matc::glsl {
namespace {

/// The type of a result, mostly by the widest argument.
enum class Yields : std::uint8_t {
    Floats,
    Numbers,  ///< Floats if an argument is one, else integers.
    OneFloat,
    Booleans,
    OneBoolean,
    Texel,
    Size,
    Transposed,
    BitsAsInts,
    BitsAsUInts,
    BitsAsFloats,
    Packed,
    Unpacked,
};

/// One component of each argument. Those that are not given are NaN.
using Operands = std::array<double, 3>;

struct FunctionRow {
    std::string_view name;
    Yields yields = Yields::Floats;
    double (*fold)(const Operands&) = nullptr;
};

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// clang-format off
/// Those of GLSL ES 3.00.
constexpr auto kFunctionRows = std::to_array<FunctionRow>({
    {"radians", Yields::Floats, [](const Operands& x) { return x[0] * kRadiansPerDegree; }},
    {"degrees", Yields::Floats, [](const Operands& x) { return x[0] / kRadiansPerDegree; }},
    {"sin", Yields::Floats, [](const Operands& x) { return std::sin(x[0]); }},
    {"cos", Yields::Floats, [](const Operands& x) { return std::cos(x[0]); }},
    {"tan", Yields::Floats, [](const Operands& x) { return std::tan(x[0]); }},
    {"asin", Yields::Floats, [](const Operands& x) { return std::asin(x[0]); }},
    {"acos", Yields::Floats, [](const Operands& x) { return std::acos(x[0]); }},
    {"atan", Yields::Floats, [](const Operands& x) { return std::atan2(x[0], std::isnan(x[1]) ? 1 : x[1]); }},
    {"pow", Yields::Floats, [](const Operands& x) { return std::pow(x[0], x[1]); }},
    {"exp", Yields::Floats, [](const Operands& x) { return std::exp(x[0]); }},
    {"exp2", Yields::Floats, [](const Operands& x) { return std::exp2(x[0]); }},
    {"log", Yields::Floats, [](const Operands& x) { return std::log(x[0]); }},
    {"log2", Yields::Floats, [](const Operands& x) { return std::log2(x[0]); }},
    {"sqrt", Yields::Floats, [](const Operands& x) { return std::sqrt(x[0]); }},
    {"inversesqrt", Yields::Floats, [](const Operands& x) { return 1 / std::sqrt(x[0]); }},
    {"floor", Yields::Floats, [](const Operands& x) { return std::floor(x[0]); }},
    {"ceil", Yields::Floats, [](const Operands& x) { return std::ceil(x[0]); }},
    {"trunc", Yields::Floats, [](const Operands& x) { return std::trunc(x[0]); }},
    {"round", Yields::Floats, [](const Operands& x) { return std::nearbyint(x[0]); }},
    {"fract", Yields::Floats, [](const Operands& x) { return x[0] - std::floor(x[0]); }},
    {"mod", Yields::Floats, [](const Operands& x) { return x[0] - x[1] * std::floor(x[0] / x[1]); }},
    {"mix", Yields::Floats, [](const Operands& x) { return std::lerp(x[0], x[1], x[2]); }},
    {"step", Yields::Floats, [](const Operands& x) { return x[1] < x[0] ? 0.0 : 1.0; }},
    {"abs", Yields::Numbers, [](const Operands& x) { return std::abs(x[0]); }},
    {"sign", Yields::Numbers, [](const Operands& x) { return x[0] == 0 ? 0 : std::copysign(1.0, x[0]); }},
    {"min", Yields::Numbers, [](const Operands& x) { return std::min(x[0], x[1]); }},
    {"max", Yields::Numbers, [](const Operands& x) { return std::max(x[0], x[1]); }},
    {"clamp", Yields::Numbers, [](const Operands& x) { return std::min(std::max(x[0], x[1]), x[2]); }},
    {"sinh"}, {"cosh"}, {"tanh"}, {"asinh"}, {"acosh"}, {"atanh"}, {"roundEven"}, {"modf"},
    {"smoothstep"}, {"cross"}, {"normalize"}, {"faceforward"}, {"reflect"}, {"refract"},
    {"matrixCompMult"}, {"outerProduct"}, {"inverse"}, {"dFdx"}, {"dFdy"}, {"fwidth"},
    {"transpose", Yields::Transposed},
    {"length", Yields::OneFloat}, {"distance", Yields::OneFloat}, {"dot", Yields::OneFloat},
    {"determinant", Yields::OneFloat},
    {"lessThan", Yields::Booleans}, {"lessThanEqual", Yields::Booleans}, {"equal", Yields::Booleans},
    {"greaterThan", Yields::Booleans}, {"greaterThanEqual", Yields::Booleans},
    {"notEqual", Yields::Booleans}, {"not", Yields::Booleans}, {"isnan", Yields::Booleans},
    {"isinf", Yields::Booleans}, {"any", Yields::OneBoolean}, {"all", Yields::OneBoolean},
    {"floatBitsToInt", Yields::BitsAsInts}, {"floatBitsToUint", Yields::BitsAsUInts},
    {"intBitsToFloat", Yields::BitsAsFloats}, {"uintBitsToFloat", Yields::BitsAsFloats},
    {"packSnorm2x16", Yields::Packed}, {"packUnorm2x16", Yields::Packed}, {"packHalf2x16", Yields::Packed},
    {"unpackSnorm2x16", Yields::Unpacked}, {"unpackUnorm2x16", Yields::Unpacked},
    {"unpackHalf2x16", Yields::Unpacked},
    {"textureSize", Yields::Size}, {"texture", Yields::Texel}, {"textureProj", Yields::Texel},
    {"textureLod", Yields::Texel}, {"textureGrad", Yields::Texel}, {"textureOffset", Yields::Texel},
    {"textureProjLod", Yields::Texel}, {"textureProjGrad", Yields::Texel},
    {"textureProjOffset", Yields::Texel}, {"textureLodOffset", Yields::Texel},
    {"textureGradOffset", Yields::Texel}, {"textureProjLodOffset", Yields::Texel},
    {"textureProjGradOffset", Yields::Texel}, {"texelFetch", Yields::Texel},
    {"texelFetchOffset", Yields::Texel},
});
// clang-format on

const FunctionRow* findFunctionRow(std::string_view name) {
    const auto row = std::ranges::find(kFunctionRows, name, &FunctionRow::name);
    return row == kFunctionRows.end() ? nullptr : &*row;
}

bool hasPart(std::string_view name, std::string_view part) {
    return name.find(part) != std::string_view::npos;
}

UniformType texelTypeOf(std::string_view sampler) {
    if (sampler.empty()) return {BaseType::Other};
    if (sampler.ends_with("Shadow")) return {BaseType::Float};
    if (sampler.starts_with('i')) return {BaseType::Int, 4};
    return {sampler.starts_with('u') ? BaseType::UInt : BaseType::Float, 4};
}

UniformType resultTypeOf(Yields yields, UniformType widest, std::string_view sampler) {
    switch (yields) {
        case Yields::Numbers: return widest;
        case Yields::OneFloat: return {BaseType::Float};
        case Yields::Booleans: return {BaseType::Bool, widest.rows};
        case Yields::OneBoolean: return {BaseType::Bool};
        case Yields::Texel: return texelTypeOf(sampler);
        case Yields::Size:
            if (hasPart(sampler, "Buffer")) return {BaseType::Int};
            return {BaseType::Int, hasPart(sampler, "3D") || hasPart(sampler, "Array") ? 3 : 2};
        case Yields::Transposed: return {BaseType::Float, widest.columns, widest.rows};
        case Yields::BitsAsInts: return {BaseType::Int, widest.rows};
        case Yields::BitsAsUInts: return {BaseType::UInt, widest.rows};
        case Yields::Packed: return {BaseType::UInt};
        case Yields::Unpacked: return {BaseType::Float, 2};
        default: return {BaseType::Float, widest.rows, widest.columns};
    }
}

BaseType parameterOf(const FunctionRow& row, std::size_t index, BaseType common) {
    const std::string_view name = row.name;
    switch (row.yields) {
        case Yields::Floats:
        case Yields::OneFloat: return BaseType::Float;
        case Yields::Numbers:
        case Yields::Booleans: return common;
        case Yields::Texel: {
            const std::size_t offsetAt = hasPart(name, "Grad") ? 4 : hasPart(name, "Lod") ? 3 : 2;
            const bool isWhole =
                hasPart(name, "Fetch") || (hasPart(name, "Offset") && index == offsetAt);
            return isWhole ? BaseType::Other : BaseType::Float;
        }
        default: return BaseType::Other;
    }
}

std::vector<double> foldCall(const FunctionRow& row, std::span<const TypedValue> arguments,
                             std::size_t size) {
    if (std::ranges::any_of(arguments, [](const auto& each) { return each.numbers.empty(); }))
        return {};
    std::vector<double> numbers = arguments.front().numbers;
    const std::vector<double>& last = arguments.back().numbers;
    if (row.name == "dot" || row.name == "length" || row.name == "normalize") {
        if (last.size() != numbers.size()) return {};
        const double dot = std::inner_product(last.begin(), last.end(), numbers.begin(), 0.0);
        if (size == 1 && row.name != "normalize") return {row.name == "dot" ? dot : std::sqrt(dot)};
        for (double& number : numbers) number /= std::sqrt(dot);
        return numbers;
    }
    if (row.fold == nullptr) return {};
    numbers.resize(size);
    for (std::size_t i = 0; i < size; ++i) {
        Operands operands;
        operands.fill(std::nan(""));
        for (std::size_t k = 0; k < std::min(arguments.size(), operands.size()); ++k) {
            operands[k] = arguments[k].numbers[i % arguments[k].numbers.size()];
        }
        numbers[i] = row.fold(operands);
    }
    return numbers;
}

}  // namespace

bool isBuiltInFunction(std::string_view name) { return findFunctionRow(name) != nullptr; }

BuiltInCall callBuiltIn(std::string_view name, std::span<const TypedValue> arguments) {
    BuiltInCall call{.parameters = std::vector(arguments.size(), BaseType::Other)};
    const FunctionRow* row = findFunctionRow(name);
    if (row == nullptr || arguments.empty()) return call;

    TypedValue widest{arguments.front().type};
    for (const TypedValue& argument : arguments) {
        const BaseType base = commonBase(widest, argument);
        if (argument.type.components() > widest.type.components()) widest.type = argument.type;
        widest.type.base = base;
    }
    if (name == "outerProduct") {
        widest.type = {BaseType::Float, arguments.front().type.rows, arguments.back().type.rows};
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        call.parameters[i] = parameterOf(*row, i, widest.type.base);
    }
    TypedValue& result = call.result;
    result.type = resultTypeOf(row->yields, widest.type, arguments.front().typeName);
    result.isConstant = std::ranges::all_of(arguments, &TypedValue::isConstant);
    result.numbers = foldCall(*row, arguments, result.sizeOfElement());
    if (result.numbers.size() != result.sizeOfElement()) result.numbers.clear();
    return call;
}

}  // namespace matc::glsl
