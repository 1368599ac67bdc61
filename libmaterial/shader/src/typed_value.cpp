#include "typed_value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "material/values.h"
#include "shader/tokens.h"

namespace matc::glsl {
namespace {

/// More than a driver has room for in uniforms.
constexpr std::size_t kMostFoldedNumbers = 1 << 14;

double asBase(double number, BaseType base) {
    if (base == BaseType::Bool) return number != 0 ? 1 : 0;
    return base == BaseType::Float ? number : std::trunc(number);
}

/// The part of `whole` that has the type of `part`, from its number `first` on.
TypedValue partOf(const TypedValue& whole, TypedValue part, std::size_t first) {
    const std::size_t size = part.sizeOfElement() * part.type.elements();
    part.isConstant = whole.isConstant;
    part.numbers.clear();
    if (first <= whole.numbers.size() && size <= whole.numbers.size() - first) {
        const auto numbers = std::span{whole.numbers}.subspan(first, size);
        part.numbers.assign(numbers.begin(), numbers.end());
    }
    return part;
}

TypedValue multiplyMatrices(const TypedValue& left, const TypedValue& right) {
    // A vector on the left is a row.
    const bool isRow = left.type.columns == 1;
    const int rows = isRow ? 1 : left.type.rows;
    const int inner = isRow ? left.type.rows : left.type.columns;
    const int columns = right.type.columns;
    TypedValue product{.type = {BaseType::Float, isRow ? columns : rows, isRow ? 1 : columns}};
    if (left.numbers.empty() || right.numbers.empty() || inner != right.type.rows) return product;
    product.numbers.resize(product.sizeOfElement());
    for (int i = 0; i < rows * columns; ++i) {
        for (int k = 0; k < inner; ++k) {
            product.numbers[i] +=
                left.numbers[k * rows + i % rows] * right.numbers[i / rows * inner + k];
        }
    }
    return product;
}

TypedValue applyToComponents(char operation, const TypedValue& left, const TypedValue& right) {
    TypedValue result{.type =
                          left.sizeOfElement() >= right.sizeOfElement() ? left.type : right.type};
    result.type.base = commonBase(left, right);
    if (left.numbers.empty() || right.numbers.empty()) return result;
    for (std::size_t i = 0; i < result.sizeOfElement(); ++i) {
        const double a = left.numbers[i % left.numbers.size()];
        const double b = right.numbers[i % right.numbers.size()];
        double number = 0;
        switch (operation) {
            case '+': number = a + b; break;
            case '-': number = a - b; break;
            case '*': number = a * b; break;
            case '/': number = a / b; break;
            case '%': number = std::fmod(a, b); break;
            default: return result;
        }
        result.numbers.push_back(asBase(number, result.type.base));
    }
    return result;
}

/// A matrix from one number, or from another matrix.
std::vector<double> fillMatrix(const UniformType& type, const TypedValue& from) {
    const bool isDiagonal = from.type.columns == 1;
    std::vector<double> numbers(type.components());
    for (int i = 0; i < type.components(); ++i) {
        const int column = i / type.rows;
        const int row = i % type.rows;
        if (!isDiagonal && column < from.type.columns && row < from.type.rows) {
            numbers[i] = from.numbers[column * from.type.rows + row];
        } else if (row == column) {
            numbers[i] = isDiagonal ? from.numbers[0] : 1;
        }
    }
    return numbers;
}

}  // namespace

std::size_t TypedValue::sizeOfElement() const {
    return fields ? structSize : static_cast<std::size_t>(type.components());
}

bool isSamplerName(std::string_view name) {
    constexpr auto kShapes = std::to_array<std::string_view>(
        {"2D", "3D", "Cube", "2DShadow", "CubeShadow", "2DArray", "2DArrayShadow", "2DMS", "Buffer",
         "CubeArray", "ExternalOES"});
    constexpr std::string_view kStem = "sampler";
    if (name.starts_with('i') || name.starts_with('u')) name.remove_prefix(1);
    return name.starts_with(kStem) && isOneOf(name.substr(kStem.size()), kShapes);
}

TypedValue valueOfLiteral(std::string_view text) {
    TypedValue value{.isConstant = true};
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    if (text == "true" || text == "false") {
        value.type = {BaseType::Bool};
        value.numbers = {text == "true" ? 1.0 : 0.0};
    } else if (!isHex && text.find_first_of(".eEfF") != std::string_view::npos) {
        value.type = {BaseType::Float};
        const auto number = parseNumber(text.substr(0, text.find_first_of("fFlL")));
        if (number) value.numbers = {*number};
    } else {
        const bool isUnsigned = text.ends_with('u') || text.ends_with('U');
        std::uint32_t bits = 0;
        std::from_chars(text.data() + (isHex ? 2 : 0), text.data() + text.size(), bits,
                        isHex                   ? 16
                        : text.starts_with('0') ? 8
                                                : 10);
        value.type = {isUnsigned ? BaseType::UInt : BaseType::Int};
        value.numbers = {isUnsigned ? static_cast<double>(bits) : static_cast<std::int32_t>(bits)};
    }
    return value;
}

TypedValue valueOfBuiltInVariable(std::string_view name) {
    if (name == "gl_Position" || name == "gl_FragCoord") return {{BaseType::Float, 4}};
    if (name == "gl_PointCoord") return {{BaseType::Float, 2}};
    if (name == "gl_PointSize" || name == "gl_FragDepth") return {{BaseType::Float}};
    if (name == "gl_VertexID" || name == "gl_InstanceID") return {{BaseType::Int}};
    if (name.starts_with("gl_Max")) return {.type = {BaseType::Int}, .isConstant = true};
    return {};
}

BaseType commonBase(const TypedValue& a, const TypedValue& b) {
    if (!a.isNumber() || !b.isNumber()) return BaseType::Other;
    if (a.type.base == BaseType::Float || b.type.base == BaseType::Float) return BaseType::Float;
    return std::max(a.type.base, b.type.base);
}

TypedValue applyOperator(std::string_view operation, const TypedValue& left,
                         const TypedValue& right) {
    constexpr auto kTests =
        std::to_array<std::string_view>({"<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^"});
    TypedValue result;
    if (isOneOf(operation, kTests)) {
        result.type = {BaseType::Bool};
    } else if (operation == "<<" || operation == ">>") {
        result.type = left.type;
    } else if (left.isNumber() && right.isNumber()) {
        const bool isProduct = operation == "*" && left.type.rows > 1 && right.type.rows > 1 &&
                               (left.type.columns > 1 || right.type.columns > 1);
        result = isProduct ? multiplyMatrices(left, right)
                           : applyToComponents(operation.front(), left, right);
    }
    result.isConstant = left.isConstant && right.isConstant;
    return result;
}

TypedValue memberOf(const TypedValue& value, std::string_view name) {
    if (value.fields) {
        std::size_t first = 0;
        for (const auto& [known, field] : *value.fields) {
            if (known == name) return partOf(value, field, first);
            first += field.sizeOfElement() * field.type.elements();
        }
        return {};
    }
    if (value.type.base > BaseType::Bool || name.size() > 4) return {};
    TypedValue swizzle{.type = {value.type.base, static_cast<int>(name.size())},
                       .isConstant = value.isConstant};
    for (const char letter : name) {
        const std::size_t index = std::string_view{"xyzwrgbastpq"}.find(letter) % 4;
        if (index < value.numbers.size()) swizzle.numbers.push_back(value.numbers[index]);
    }
    if (swizzle.numbers.size() != name.size()) swizzle.numbers.clear();
    return swizzle;
}

TypedValue elementOf(const TypedValue& value, const TypedValue& index) {
    TypedValue element{value.type, value.typeName, value.fields, value.structSize};
    UniformType& type = element.type;
    if (type.arraySize > 0) {
        type.arraySize = 0;
    } else {
        (type.columns > 1 ? type.columns : type.rows) = 1;
    }
    if (index.numbers.size() == 1 && index.numbers[0] >= 0 &&
        index.numbers[0] < kMostFoldedNumbers) {
        return partOf(value, element,
                      static_cast<std::size_t>(index.numbers[0]) * element.sizeOfElement());
    }
    element.isConstant = value.isConstant && index.isConstant;
    return element;
}

TypedValue construct(TypedValue type, std::span<const TypedValue> arguments) {
    if (type.type.arraySize > 0)
        type.type.arraySize = std::max(static_cast<int>(arguments.size()), 1);
    type.isConstant = std::ranges::all_of(arguments, &TypedValue::isConstant);
    const std::size_t size = type.sizeOfElement() * type.type.elements();
    std::vector<double> numbers;
    for (const TypedValue& argument : arguments) {
        if (argument.numbers.empty() || size > kMostFoldedNumbers) return type;
        numbers.insert(numbers.end(), argument.numbers.begin(), argument.numbers.end());
    }
    if (!type.fields && type.type.arraySize == 0 && arguments.size() == 1) {
        if (type.type.columns > 1 && (numbers.size() == 1 || arguments[0].type.columns > 1)) {
            numbers = fillMatrix(type.type, arguments[0]);
        } else if (numbers.size() == 1) {
            numbers.assign(size, arguments[0].numbers[0]);
        }
    }
    if (numbers.size() < size) return type;
    numbers.resize(size);
    if (!type.fields) {
        for (double& number : numbers) number = asBase(number, type.type.base);
    }
    type.numbers = std::move(numbers);
    return type;
}

}  // namespace matc::glsl
