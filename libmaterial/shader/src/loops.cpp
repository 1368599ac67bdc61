#include "loops.h"

#include <algorithm>
#include <set>

namespace matc::glsl {
namespace {

/// Each is read on its own, so nested ones take quadratic time.
constexpr std::size_t kMostLoopsRead = 64;

bool startsLoop(std::string_view word) { return word == "for" || word == "while" || word == "do"; }

bool leavesLoop(TokenView body) {
    if (mentions(body, "return") || mentions(body, "discard")) return true;
    for (std::size_t i = 0; i < body.size();) {
        if (body[i].text == "break") return true;
        i = startsLoop(body[i].text) || body[i].text == "switch" ? endOfStatement(body, i) : i + 1;
    }
    return false;
}

TokenView statementBefore(TokenView code, std::size_t at) {
    if (textAt(code, at - 1) != ";") return {};
    std::size_t begin = at - 1;
    while (begin > 0 && code[begin - 1].text.find_first_of(";{}") == std::string_view::npos) {
        --begin;
    }
    const TokenView statement = code.first(at - 1).subspan(begin);
    const bool isPlain = std::ranges::none_of(statement, [](const Token& token) {
        return startsLoop(token.text) || token.text == "if" || token.text == "else";
    });
    return isPlain ? statement : TokenView{};
}

}  // namespace

std::size_t endOfStatement(TokenView code, std::size_t at) {
    std::vector<std::string_view> open;  // Each `if` and `do` that may go on after its body.
    while (at < code.size()) {
        const std::string_view word = code[at].text;
        if (word == "if" || word == "do") open.push_back(word);
        if (startsLoop(word) || word == "if" || word == "switch") {
            at = word == "do" ? at + 1 : skipBrackets(code, at + 1);
            continue;
        }
        while (word != "{" && at < code.size() && code[at].text != ";") {
            at = skipBrackets(code, at);
        }
        at = skipBrackets(code, at);
        bool hasElse = false;
        for (; !open.empty() && !hasElse; open.pop_back()) {
            hasElse = open.back() == "if" && textAt(code, at) == "else";
            if (open.back() == "do") at = skipBrackets(code, at + 1) + 1;
        }
        if (!hasElse) break;
        ++at;
    }
    return std::min(at, code.size());
}

std::vector<Loop> readLoops(TokenView function) {
    std::vector<Loop> loops;
    std::set<std::size_t> tails;  // The `while` of each `do`.
    for (std::size_t i = 0; i < function.size() && loops.size() < kMostLoopsRead; ++i) {
        const std::string_view word = function[i].text;
        if (!startsLoop(word) || tails.contains(i)) continue;
        const std::size_t begin = word == "do" ? i + 1 : skipBrackets(function, i + 1);
        const std::size_t end = endOfStatement(function, begin);
        Loop loop{.keyword = &function[i],
                  .start = statementBefore(function, i),
                  .condition = insideBrackets(function, word == "do" ? end + 1 : i + 1),
                  .body = function.first(end).subspan(begin)};
        if (word == "do") tails.insert(end);
        if (word == "for") {
            const std::vector<TokenView> clauses = splitAt(loop.condition, ";");
            if (clauses.size() != 3) continue;
            loop.start = clauses[0];
            loop.condition = clauses[1];
            loop.step = clauses[2];
        }
        loop.hasExit = leavesLoop(loop.body);
        loops.push_back(loop);
    }
    return loops;
}

}  // namespace matc::glsl
