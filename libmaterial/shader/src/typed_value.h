#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "material/uniform_type.h"

// The types of GLSL's expressions, and the values of constant ones.
namespace matc::glsl {

struct StructField;

/// What is known of an expression. One that is not understood is BaseType::Other, without fields.
struct TypedValue {
    UniformType type{BaseType::Other};
    std::string_view typeName{};  ///< Of a struct or a sampler.
    std::shared_ptr<const std::vector<StructField>> fields{};
    std::size_t structSize = 0;  ///< The numbers in one element of a struct.
    bool isConstant = false;
    /// Element by element, field by field, column by column. Empty unless they could be computed.
    std::vector<double> numbers{};

    [[nodiscard]] std::size_t sizeOfElement() const;
    [[nodiscard]] bool isNumber() const {
        return type.base <= BaseType::UInt && type.arraySize == 0;
    }
    [[nodiscard]] bool hasTypeOf(const TypedValue& other) const {
        return type == other.type && typeName == other.typeName;
    }
};

struct StructField {
    std::string_view name;
    TypedValue value;
};

[[nodiscard]] bool isSamplerName(std::string_view name);

[[nodiscard]] TypedValue valueOfLiteral(std::string_view text);
/// Of a variable such as `gl_FragCoord`.
[[nodiscard]] TypedValue valueOfBuiltInVariable(std::string_view name);

/// What a desktop's compiler converts both operands to; Other unless both are numbers.
[[nodiscard]] BaseType commonBase(const TypedValue& a, const TypedValue& b);

[[nodiscard]] TypedValue applyOperator(std::string_view operation, const TypedValue& left,
                                       const TypedValue& right);
/// A field, or a swizzle.
[[nodiscard]] TypedValue memberOf(const TypedValue& value, std::string_view name);
[[nodiscard]] TypedValue elementOf(const TypedValue& value, const TypedValue& index);
[[nodiscard]] TypedValue construct(TypedValue type, std::span<const TypedValue> arguments);

[[nodiscard]] bool isBuiltInFunction(std::string_view name);

struct BuiltInCall {
    TypedValue result{};
    /// For each argument, what it is converted to; Other for nothing.
    std::vector<BaseType> parameters{};
};
[[nodiscard]] BuiltInCall callBuiltIn(std::string_view name, std::span<const TypedValue> arguments);

}  // namespace matc::glsl
