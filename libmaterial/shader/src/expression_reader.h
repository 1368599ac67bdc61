#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "shader/modern_glsl.h"
#include "shader/tokens.h"
#include "typed_value.h"

namespace matc::glsl {

/// Finds the types of expressions, and notes what GLSL ES needs written out. It reports nothing:
/// mistakes are for a compiler to judge.
class ExpressionReader {
public:
    explicit ExpressionReader(TokenView code) : code_(code) {}

    /// The code, with all that was noted.
    [[nodiscard]] Tokens rewritten(TokenStore& store) const;
    [[nodiscard]] const LooseTyping& noted() const { return noted_; }

protected:
    struct Expression {
        TypedValue value{};
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    struct Symbol {
        TypedValue value{};
        bool isType = false;
    };
    struct Overload {
        TypedValue result{};
        std::vector<TypedValue> parameters{};
    };
    /// Bounds the recursion, by giving up on the rest of the code.
    class Nesting {
    public:
        explicit Nesting(ExpressionReader& reader);
        ~Nesting() { --reader_.depth_; }
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        ExpressionReader& reader_;
    };

    [[nodiscard]] bool atEnd() const { return at_ >= code_.size(); }
    [[nodiscard]] std::string_view peek() const { return textAt(code_, at_); }
    [[nodiscard]] bool nextIsName() const { return !atEnd() && code_[at_].isName(); }
    bool accept(std::string_view text);

    /// With its array size. Nothing is taken unless a type comes next.
    std::optional<TypedValue> namedType();
    /// `type` itself, unless a size in brackets comes next.
    TypedValue arrayOf(TypedValue type);

    Expression expression();
    /// An expression without commas.
    Expression assignment();
    /// Does nothing unless a desktop's compiler would convert it.
    void convert(const Expression& given, BaseType wanted);
    /// The name at `index` is of one of the shader's functions.
    void markAsOwnFunction(std::size_t index);

    TokenView code_;
    std::size_t at_ = 0;
    std::vector<std::unordered_map<std::string_view, Symbol>> scopes_{1};
    std::multimap<std::string_view, Overload> overloads_;

private:
    [[nodiscard]] const Symbol* findSymbol(std::string_view name) const;
    [[nodiscard]] const Overload* findOverload(std::string_view name,
                                               std::span<const TypedValue> arguments) const;
    void convertBoth(const Expression& left, const Expression& right);
    Expression binary(int loosest);
    Expression unary();
    TypedValue primary();
    std::vector<Expression> arguments();
    TypedValue constructor(const TypedValue& type);
    TypedValue call();

    LooseTyping noted_;
    int depth_ = 0;
};

}  // namespace matc::glsl
