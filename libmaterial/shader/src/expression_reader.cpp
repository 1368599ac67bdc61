#include "expression_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "core_rewrite.h"

namespace matc::glsl {
namespace {

constexpr int kDeepestNesting = 200;

/// From the loosest to the tightest.
constexpr auto kOperatorRanks =
    std::to_array<std::array<std::string_view, 4>>({{"||"},
                                                    {"^^"},
                                                    {"&&"},
                                                    {"|"},
                                                    {"^"},
                                                    {"&"},
                                                    {"==", "!="},
                                                    {"<", ">", "<=", ">="},
                                                    {"<<", ">>"},
                                                    {"+", "-"},
                                                    {"*", "/", "%"}});
constexpr auto kConvertingAssignments =
    std::to_array<std::string_view>({"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
constexpr auto kPrefixOperators = std::to_array<std::string_view>({"+", "-", "!", "~", "++", "--"});

/// -1 for what is no binary operator.
int rankOfOperator(std::string_view text) {
    for (std::size_t rank = 0; rank < kOperatorRanks.size() && !text.empty(); ++rank) {
        if (isOneOf(text, kOperatorRanks[rank])) return static_cast<int>(rank);
    }
    return -1;
}

bool isConvertedTo(const TypedValue& given, BaseType wanted) {
    return given.type.base != wanted && commonBase(given, {{wanted}}) == wanted &&
           wanted != BaseType::Other;
}

bool canPass(const TypedValue& given, const TypedValue& wanted) {
    return given.hasTypeOf(wanted) ||
           (wanted.isNumber() && isConvertedTo(given, wanted.type.base) &&
            given.type.components() == wanted.type.components());
}

template <class Expressions>
std::vector<TypedValue> valuesOf(const Expressions& expressions) {
    std::vector<TypedValue> values;
    values.reserve(expressions.size());
    for (const auto& each : expressions) values.push_back(each.value);
    return values;
}

}  // namespace

ExpressionReader::Nesting::Nesting(ExpressionReader& reader) : reader_(reader) {
    if (++reader.depth_ > kDeepestNesting) reader.at_ = reader.code_.size();
}

Tokens ExpressionReader::rewritten(TokenStore& store) const {
    struct TokenEdit {
        std::vector<UniformType> opens{};  ///< The conversions that start here, innermost first.
        int closes = 0;
        bool isRenamed = false;
    };
    std::vector<TokenEdit> edits(code_.size());
    for (const auto& [begin, end, type] : noted_.conversions) {
        edits[begin].opens.push_back(type);
        ++edits[end - 1].closes;
    }
    for (const std::size_t name : noted_.overloads) edits[name].isRenamed = true;

    Tokens out;
    out.reserve(code_.size());
    for (std::size_t i = 0; i < code_.size(); ++i) {
        const TokenEdit& edit = edits[i];
        for (const UniformType& type : std::views::reverse(edit.opens)) {
            appendAt(out, code_[i], store.inject(toString(type) + "("));
        }
        Token& token = out.emplace_back(code_[i]);
        if (edit.isRenamed)
            token.text = store.keep(fmt::format("{}{}", kRenamedPrefix, token.text));
        if (edit.closes > 0) appendAt(out, code_[i], store.inject(std::string(edit.closes, ')')));
    }
    return out;
}

bool ExpressionReader::accept(std::string_view text) {
    if (peek() != text) return false;
    ++at_;
    return true;
}

const ExpressionReader::Symbol* ExpressionReader::findSymbol(std::string_view name) const {
    for (const auto& scope : std::views::reverse(scopes_)) {
        if (const auto found = scope.find(name); found != scope.end()) return &found->second;
    }
    return nullptr;
}

std::optional<TypedValue> ExpressionReader::namedType() {
    if (!nextIsName()) return std::nullopt;
    const std::string_view name = peek();
    TypedValue type{typeNamed(name)};
    if (const Symbol* symbol = findSymbol(name)) {
        if (!symbol->isType) return std::nullopt;
        type = symbol->value;
    } else if (isSamplerName(name)) {
        type.typeName = name;
    } else if (type.type.base == BaseType::Other && name != "void") {
        return std::nullopt;
    }
    ++at_;
    return arrayOf(std::move(type));
}

TypedValue ExpressionReader::arrayOf(TypedValue type) {
    constexpr double kLongestArray = 1 << 20;
    if (!accept("[")) return type;
    const std::vector<double> size = expression().value.numbers;
    const bool isKnown = size.size() == 1 && size[0] >= 1 && size[0] <= kLongestArray;
    type.type.arraySize = isKnown ? static_cast<int>(size[0]) : 1;
    accept("]");
    return type;
}

void ExpressionReader::convert(const Expression& given, BaseType wanted) {
    if (!isConvertedTo(given.value, wanted) || given.begin >= given.end || given.end > code_.size())
        return;
    noted_.conversions.push_back({given.begin, given.end, {wanted, given.value.type.rows}});
}

void ExpressionReader::convertBoth(const Expression& left, const Expression& right) {
    const BaseType base = commonBase(left.value, right.value);
    convert(left, base);
    convert(right, base);
}

void ExpressionReader::markAsOwnFunction(std::size_t index) {
    if (isBuiltInFunction(code_[index].text)) noted_.overloads.push_back(index);
}

ExpressionReader::Expression ExpressionReader::expression() {
    Expression whole = assignment();
    while (accept(",")) whole = {assignment().value, whole.begin, at_};
    return whole;
}

ExpressionReader::Expression ExpressionReader::assignment() {
    const Nesting nesting{*this};
    Expression left = binary(0);
    if (accept("?")) {
        const Expression ifTrue = expression();
        accept(":");
        const Expression ifFalse = assignment();
        convertBoth(ifTrue, ifFalse);
        const bool isKnown = left.value.numbers.size() == 1;
        TypedValue chosen = isKnown && left.value.numbers[0] == 0 ? ifFalse.value : ifTrue.value;
        if (!isKnown) chosen.numbers.clear();
        if (chosen.isNumber()) chosen.type.base = commonBase(ifTrue.value, ifFalse.value);
        chosen.isConstant =
            left.value.isConstant && ifTrue.value.isConstant && ifFalse.value.isConstant;
        left.value = std::move(chosen);
    } else if (isOneOf(peek(), kConvertingAssignments)) {
        ++at_;
        convert(assignment(), left.value.type.base);
    } else if (accept("<<=") || accept(">>=")) {
        assignment();
    }
    left.end = at_;
    return left;
}

ExpressionReader::Expression ExpressionReader::binary(int loosest) {
    Expression left = unary();
    for (int rank = rankOfOperator(peek()); rank >= loosest; rank = rankOfOperator(peek())) {
        const std::string_view operation = code_[at_++].text;
        const Expression right = binary(rank + 1);
        if (operation != "<<" && operation != ">>") convertBoth(left, right);
        left = {applyOperator(operation, left.value, right.value), left.begin, at_};
    }
    return left;
}

ExpressionReader::Expression ExpressionReader::unary() {
    const Nesting nesting{*this};
    const std::size_t begin = at_;
    if (const std::string_view operation = peek(); isOneOf(operation, kPrefixOperators)) {
        ++at_;
        TypedValue value = unary().value;
        if (operation != "-" && operation != "+") value.numbers.clear();
        for (double& number : value.numbers) number = operation == "-" ? 0 - number : number;
        return {std::move(value), begin, at_};
    }
    TypedValue value = primary();
    for (;;) {
        if (accept("[")) {
            value = elementOf(value, expression().value);
            accept("]");
        } else if (accept(".") && nextIsName()) {
            value = memberOf(value, code_[at_++].text);
            if (accept("(") && accept(")")) value = {.type = {BaseType::Int}, .isConstant = true};
        } else if (!accept("++") && !accept("--")) {
            return {std::move(value), begin, at_};
        }
    }
}

TypedValue ExpressionReader::primary() {
    if (atEnd()) return {};
    const Token& token = code_[at_];
    if (token.kind == TokenKind::Number || token.text == "true" || token.text == "false") {
        ++at_;
        return valueOfLiteral(token.text);
    }
    if (accept("(")) {
        TypedValue inner = expression().value;
        accept(")");
        return inner;
    }
    if (!token.isName()) return {};
    if (const std::optional<TypedValue> type = namedType()) return constructor(*type);
    if (textAt(code_, at_ + 1) == "(") return call();
    ++at_;
    const Symbol* symbol = findSymbol(token.text);
    return symbol != nullptr ? symbol->value : valueOfBuiltInVariable(token.text);
}

std::vector<ExpressionReader::Expression> ExpressionReader::arguments() {
    std::vector<Expression> given;
    if (!accept("(") || accept(")")) return given;
    do given.push_back(assignment());
    while (accept(","));
    accept(")");
    return given;
}

TypedValue ExpressionReader::constructor(const TypedValue& type) {
    const std::vector<Expression> given = arguments();
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (type.type.arraySize > 0) {
            convert(given[i], type.type.base);
        } else if (type.fields && i < type.fields->size()) {
            convert(given[i], (*type.fields)[i].value.type.base);
        }
    }
    return construct(type, valuesOf(given));
}

const ExpressionReader::Overload* ExpressionReader::findOverload(
    std::string_view name, std::span<const TypedValue> arguments) const {
    const Overload* convertible = nullptr;
    const auto [first, last] = overloads_.equal_range(name);
    for (auto each = first; each != last; ++each) {
        const Overload& overload = each->second;
        if (std::ranges::equal(arguments, overload.parameters, &TypedValue::hasTypeOf))
            return &overload;
        if (std::ranges::equal(arguments, overload.parameters, canPass)) convertible = &overload;
    }
    return convertible;
}

TypedValue ExpressionReader::call() {
    const std::size_t name = at_++;
    const std::vector<Expression> given = arguments();
    const std::vector<TypedValue> values = valuesOf(given);
    if (const Overload* overload = findOverload(code_[name].text, values)) {
        markAsOwnFunction(name);
        for (std::size_t i = 0; i < given.size(); ++i)
            convert(given[i], overload->parameters[i].type.base);
        return overload->result;
    }
    BuiltInCall builtIn = callBuiltIn(code_[name].text, values);
    for (std::size_t i = 0; i < given.size(); ++i) convert(given[i], builtIn.parameters[i]);
    return std::move(builtIn.result);
}

}  // namespace matc::glsl
