#include "strict_typing.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "expression_reader.h"

namespace matc::glsl {
namespace {

constexpr auto kDeclarationWords =
    std::to_array<std::string_view>({"const", "uniform", "in", "out", "inout", "flat", "smooth",
                                     "noperspective", "centroid", "invariant", "layout"});
constexpr auto kPlainKeywords = std::to_array<std::string_view>(
    {"do", "else", "case", "default", "break", "continue", "discard"});

/// Reads declarations and statements, and leaves their expressions to its base.
class StatementReader : ExpressionReader {
public:
    using ExpressionReader::ExpressionReader;
    using ExpressionReader::noted;
    using ExpressionReader::rewritten;

    GlobalInitializers run() {
        while (!atEnd()) statement();
        return std::move(initializers_);
    }

private:
    void statement() {
        const Nesting nesting{*this};
        const std::size_t start = at_;
        if (accept("{")) {
            scopes_.emplace_back();
            while (!atEnd() && !accept("}")) statement();
            scopes_.pop_back();
        } else if (peek() == "if") {
            do controlled();
            while (accept("else") && peek() == "if");
            if (textAt(code_, at_ - 1) == "else") statement();
        } else if (peek() == "for" || peek() == "while" || peek() == "switch") {
            controlled();
        } else if (accept("return")) {
            convert(expression(), returned_);
            accept(";");
        } else if (isOneOf(peek(), kPlainKeywords)) {
            ++at_;
        } else {
            if (!declaration()) expression();
            if (!accept(";") && at_ == start) ++at_;
        }
    }

    /// A keyword, its brackets, and the statement after them.
    void controlled() {
        const std::size_t end = skipBrackets(code_, at_ + 1);
        at_ += 2;
        scopes_.emplace_back();
        while (at_ + 1 < end) statement();
        at_ = std::max(at_, end);
        statement();
        scopes_.pop_back();
    }

    /// Returns whether `const` is among them.
    bool qualifiers() {
        bool isConst = false;
        while (isOneOf(peek(), kDeclarationWords)) {
            isConst = isConst || peek() == "const";
            at_ = peek() == "layout" ? skipBrackets(code_, at_ + 1) : at_ + 1;
        }
        return isConst;
    }

    /// After the name of a struct or a block.
    TypedValue structBody(std::string_view name) {
        const Nesting nesting{*this};
        const std::size_t end = skipBrackets(code_, at_++);
        TypedValue type{.typeName = name};
        std::vector<StructField> fields;
        while (at_ + 1 < end) {
            qualifiers();
            const std::optional<TypedValue> base = typeSpecifier();
            while (base && nextIsName()) {
                const std::string_view field = code_[at_++].text;
                const TypedValue& added =
                    fields.emplace_back(StructField{field, arrayOf(*base)}).value;
                type.structSize += added.sizeOfElement() * added.type.elements();
                accept(",");
            }
            ++at_;
        }
        at_ = std::max(at_, end);
        type.fields = std::make_shared<const std::vector<StructField>>(std::move(fields));
        return type;
    }

    std::optional<TypedValue> typeSpecifier() {
        if (!accept("struct")) return namedType();
        const std::string_view name = nextIsName() ? code_[at_++].text : "struct";
        TypedValue type = structBody(name);
        scopes_.back()[name] = {type, true};
        return arrayOf(std::move(type));
    }

    bool declaration() {
        const std::size_t start = at_;
        const bool isConst = qualifiers();
        const bool isBlock = at_ > start && peek() != "struct" && textAt(code_, at_ + 1) == "{";
        const auto type = isBlock ? structBody(code_[at_++].text) : typeSpecifier();
        if (!type || peek() == "(") {
            at_ = start;
            return false;
        }
        if (isBlock && !nextIsName()) {
            for (const auto& [name, field] : *type->fields) scopes_.back()[name] = {field};
        } else if (nextIsName() && textAt(code_, at_ + 1) == "(") {
            function(*type);
        } else {
            do variable(*type, isConst);
            while (accept(","));
        }
        return true;
    }

    void variable(const TypedValue& type, bool isConst) {
        if (!nextIsName()) return;
        const std::string_view name = code_[at_++].text;
        TypedValue declared = arrayOf(type);
        if (accept("=")) {
            Expression given = assignment();
            convert(given, declared.type.base);
            if (declared.type.arraySize > 0 && given.value.type.arraySize > 0) {
                declared.type.arraySize = given.value.type.arraySize;
            }
            TypedValue initial = declared;
            initial.isConstant = given.value.isConstant;
            if (given.value.numbers.size() == declared.sizeOfElement() * declared.type.elements()) {
                initial.numbers = std::move(given.value.numbers);
            }
            if (scopes_.size() == 1) initializers_[name] = initial;
            if (isConst) declared = std::move(initial);
        }
        declared.isConstant = isConst;
        scopes_.back()[name] = {std::move(declared)};
    }

    void function(const TypedValue& result) {
        const std::size_t name = at_;
        const std::size_t end = skipBrackets(code_, name + 1);
        Overload overload{result};
        scopes_.emplace_back();
        for (at_ += 2; at_ + 1 < end; ++at_) {
            qualifiers();
            const std::optional<TypedValue> type = peek() == "void" ? std::nullopt : namedType();
            if (!type) continue;
            const std::string_view parameter = nextIsName() ? code_[at_++].text : "";
            scopes_.back()[parameter] = {overload.parameters.emplace_back(arrayOf(*type))};
        }
        at_ = std::max(end, name + 1);
        overloads_.emplace(code_[name].text, std::move(overload));
        markAsOwnFunction(name);
        if (peek() == "{") {
            returned_ = result.type.base;
            statement();
        }
        scopes_.pop_back();
    }

    BaseType returned_ = BaseType::Other;
    GlobalInitializers initializers_;
};

}  // namespace

GlobalInitializers makeTypingStrict(PreprocessedStage& stage) {
    StatementReader reader{stage.code};
    GlobalInitializers initializers = reader.run();
    stage.code = reader.rewritten(stage.store);
    return initializers;
}

LooseTyping findLooseTyping(const PreprocessedStage& stage) {
    StatementReader reader{stage.code};
    reader.run();
    return reader.noted();
}

std::optional<Diagnostic> findImplicitConversion(const PreprocessedStage& stage) {
    const std::vector<ImplicitConversion> found = findLooseTyping(stage).conversions;
    if (found.empty()) return std::nullopt;
    const std::size_t first = std::ranges::min(found, {}, &ImplicitConversion::begin).begin;
    Diagnostic error =
        errorAt(stage.store, stage.code[first],
                "a phone does not compile this: GLSL ES converts no integer by itself");
    error.help = "write 2.0 for 2, or float(i) for i";
    return error;
}

}  // namespace matc::glsl
