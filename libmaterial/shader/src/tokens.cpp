#include "shader/tokens.h"

#include <algorithm>

#include <fmt/format.h>
#include "base/text.h"

namespace matc::glsl {

const SourceFile* TokenStore::keep(SourcePtr file) {
    const SourceFile* kept = file.get();
    if (std::ranges::find(files_, file) == files_.end()) files_.push_back(std::move(file));
    return kept;
}

std::string_view TokenStore::keep(std::string text) {
    return *texts_.emplace_back(std::make_shared<const std::string>(std::move(text)));
}

Tokens TokenStore::inject(std::string code) { return Lexer{keep(std::move(code))}.rest(); }

Span TokenStore::spanOf(const Place& place) const {
    const auto file = std::ranges::find(files_, place.file, &SourcePtr::get);
    if (file == files_.end()) return {};
    return {*file, place.begin, place.end};
}

int nestingOf(const Token& token) {
    if (token.kind != TokenKind::Symbol) return 0;
    const char symbol = token.text.front();
    if (symbol == '(' || symbol == '[' || symbol == '{') return 1;
    return symbol == ')' || symbol == ']' || symbol == '}' ? -1 : 0;
}

std::size_t skipBrackets(TokenView tokens, std::size_t open) {
    int depth = 0;
    for (std::size_t i = open; i < tokens.size(); ++i) {
        depth += nestingOf(tokens[i]);
        if (depth <= 0) return i + 1;
    }
    return tokens.size();
}

TokenView insideBrackets(TokenView code, std::size_t open) {
    const std::size_t end = skipBrackets(code, open);
    return end < open + 2 ? TokenView{} : code.first(end - 1).subspan(open + 1);
}

TokenView expressionAt(TokenView code, std::size_t at) {
    std::size_t end = at;
    while (end < code.size() && code[end].text != ";" && code[end].text != "," &&
           nestingOf(code[end]) >= 0) {
        end = skipBrackets(code, end);
    }
    return code.first(end).subspan(at);
}

std::vector<TokenView> splitAt(TokenView tokens, std::string_view separator) {
    std::vector<TokenView> parts;
    std::size_t begin = 0;
    for (std::size_t i = 0; i < tokens.size(); i = skipBrackets(tokens, i)) {
        if (tokens[i].text != separator) continue;
        parts.push_back(tokens.subspan(begin, i - begin));
        begin = i + 1;
    }
    parts.push_back(tokens.subspan(begin));
    return parts;
}

bool mentions(TokenView tokens, std::string_view text) {
    return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

bool isOneOf(std::string_view text, std::span<const std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

void appendTokens(Tokens& out, TokenView more) { out.insert(out.end(), more.begin(), more.end()); }

void appendAt(Tokens& out, const Token& place, TokenView code) {
    for (const Token& token : code) {
        Token& added = out.emplace_back(place);
        added.text = token.text;
        added.kind = token.kind;
        added.precision = token.precision;
        added.spaceBefore = token.spaceBefore;
    }
}

Diagnostic errorAt(const TokenStore& store, const Token& token, std::string message,
                   const Rule& rule) {
    const Span site = store.spanOf(token.site);
    const Span written = store.spanOf(token.written);
    Diagnostic error = makeDiagnostic(rule, written.file ? written : site, std::move(message));
    if (written.file && site.file && token.site != token.written) {
        error.related.push_back({site, fmt::format("{} is expanded here", quote(site.text()))});
    }
    return error;
}

}  // namespace matc::glsl
