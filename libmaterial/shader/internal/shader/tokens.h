#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/reading.h"
#include "base/report.h"

// GLSL as tokens that know where the user wrote them. Outside this layer they serve only to word a
// diagnostic about code: what a shader declares is in interface.h.
namespace matc::glsl {

/// A Span that owns nothing, so that tokens are cheap to copy. Injected text has no file.
struct Place {
    const SourceFile* file = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool operator==(const Place&) const = default;
};

enum class TokenKind : std::uint8_t {
    End,
    Name,
    Number,
    Symbol,
    Stray,      ///< A character that GLSL does not have.
    Directive,  ///< A whole `#version` or `#extension` line of the output.
};

enum class Precision : std::uint8_t { Unstated, Low, Medium, High };

struct Token {
    std::string_view text{};
    Place written{};         ///< For a token that a macro produced, in the macro's definition.
    Place site{};            ///< For a token that a macro produced, where the macro is used.
    std::uint32_t line = 0;  ///< Tells the lines of the site's file apart.
    TokenKind kind = TokenKind::End;
    /// Of a type in rewritten code, which has no qualifiers: its own or the default.
    Precision precision = Precision::Unstated;
    bool spaceBefore : 1 = false;
    bool startsLine : 1 = false;
    bool unexpandable : 1 = false;  ///< A macro's name that was met inside that macro.

    [[nodiscard]] bool isName() const { return kind == TokenKind::Name; }
};

using Tokens = std::vector<Token>;
using TokenView = std::span<const Token>;

/// Keeps alive what tokens point into. Copies share the bytes.
class TokenStore {
public:
    const SourceFile* keep(SourcePtr file);
    std::string_view keep(std::string text);

    /// The tokens of code that no user wrote.
    [[nodiscard]] Tokens inject(std::string code);

    [[nodiscard]] Span spanOf(const Place& place) const;

private:
    std::vector<SourcePtr> files_;
    std::vector<std::shared_ptr<const std::string>> texts_;
};

/// Empty past either end, so that neighbours can be read without a test.
[[nodiscard]] inline std::string_view textAt(TokenView tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view{};
}

/// 1 for an opening bracket of any kind, -1 for a closing one, else 0.
[[nodiscard]] int nestingOf(const Token& token);

/// The index after the bracket that closes the one at `open`; the size if there is none.
[[nodiscard]] std::size_t skipBrackets(TokenView tokens, std::size_t open);

/// What lies between the bracket at `open` and the one that closes it.
[[nodiscard]] TokenView insideBrackets(TokenView code, std::size_t open);

/// The expression from `at` up to the next `;` or `,`, or the bracket that closes around it.
[[nodiscard]] TokenView expressionAt(TokenView code, std::size_t at);

/// The parts between the separators that are outside all brackets.
[[nodiscard]] std::vector<TokenView> splitAt(TokenView tokens, std::string_view separator);

[[nodiscard]] bool mentions(TokenView tokens, std::string_view text);

[[nodiscard]] bool isOneOf(std::string_view text, std::span<const std::string_view> choices);

void appendTokens(Tokens& out, TokenView more);
/// For code that no user wrote, whose errors belong to `place`.
void appendAt(Tokens& out, const Token& place, TokenView code);

/// An error at the place where `token` is written, with the macro's use as a related place.
[[nodiscard]] Diagnostic errorAt(const TokenStore& store, const Token& token, std::string message,
                                 const Rule& rule = rules::kShaderCompile);

/// Splits GLSL into preprocessing tokens. Comments may hold any bytes, and a `\` at the end of one
/// continues nothing: it is also the second byte of many GBK and Shift-JIS characters.
class Lexer {
public:
    /// `text` is a view into the text of `file`, if there is a file.
    explicit Lexer(std::string_view text, const SourceFile* file = nullptr);

    /// An End token at the end. A comment that is never closed is the Stray token `/*`.
    Token next();
    Tokens rest();

private:
    void skipSpace(Token& token);
    void skipLineEnd();
    [[nodiscard]] std::size_t lengthOfNumber() const;

    std::string_view rest_;
    const SourceFile* file_;
    std::uint32_t line_ = 1;
    bool atStart_ = true;
};

/// One declaration or function at the top level of preprocessed code. All views are into that code.
struct Global {
    enum class Kind : std::uint8_t { Variables, Block, Function, Other };

    Kind kind = Kind::Other;
    TokenView tokens{};      ///< All of it, with its `;`.
    TokenView qualifiers{};  ///< What precedes the type, `layout(...)` included.
    TokenView type{};        ///< For a block, its name.
    /// Each starts with a name: `a`, `b[2]`, `c = 1.0`, a block's instance, or `f(int x)`.
    std::vector<TokenView> declarators{};
    TokenView body{};  ///< Between the braces of a block or function.

    [[nodiscard]] bool has(std::string_view qualifier) const {
        return mentions(qualifiers, qualifier);
    }
};

/// Every token belongs to exactly one. What is no valid GLSL becomes Other, for a compiler to
/// judge.
[[nodiscard]] std::vector<Global> readGlobals(TokenView code);

[[nodiscard]] bool declaresGlobally(std::span<const Global> globals, std::string_view name);

}  // namespace matc::glsl
