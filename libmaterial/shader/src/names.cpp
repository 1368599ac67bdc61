#include "names.h"

#include <map>
#include <set>
#include <vector>

#include <array>
#include "constants.h"

namespace matc::glsl {
namespace {

constexpr auto kWritingOperators = std::to_array<std::string_view>(
    {"=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=", "++", "--"});

/// The index of the operator that assigns to the name at `at`, past its swizzles, indices and
/// brackets.
std::optional<std::size_t> assignmentOf(TokenView code, std::size_t at) {
    std::size_t before = at - 1;
    while (textAt(code, before) == "(") --before;
    if (textAt(code, before) == "++" || textAt(code, before) == "--") return before;
    for (std::size_t next = at + 1;;) {
        const std::string_view text = textAt(code, next);
        if (isOneOf(text, kWritingOperators)) return next;
        if (text != "." && text != "[" && text != ")") return std::nullopt;
        next = text == "." ? next + 2 : skipBrackets(code, next);
    }
}

/// Calls `use` for each name that is no field, and that no parameter or local variable hides.
template <class Use>
void forEachGlobalName(TokenView code, Use use) {
    std::multiset<std::string_view> hidden;
    std::vector<std::vector<std::string_view>> scopes(1);
    for (std::size_t i = 1; i < code.size(); ++i) {
        const Token& token = code[i];
        const Token& previous = code[i - 1];
        if (token.text == "{") {
            scopes.emplace_back();
        } else if (token.text == "}" && scopes.size() > 1) {
            for (const std::string_view name : scopes.back()) hidden.erase(hidden.find(name));
            scopes.pop_back();
        } else if (!token.isName() || previous.text == ".") {
            continue;
        } else if (followsType(code, i)) {
            if (textAt(code, i + 1) != "(") hidden.insert(scopes.back().emplace_back(token.text));
        } else if (!hidden.contains(token.text)) {
            use(token);
        }
    }
}

}  // namespace

NameSet ownNames(TokenView code, const std::function<bool(std::string_view)>& isCandidate) {
    constexpr auto kAfterVariable = std::to_array<std::string_view>({"=", ";", ",", ")", "."});
    NameSet names;
    for (std::size_t i = 1; i + 1 < code.size(); ++i) {
        if (!code[i].isName()) continue;
        const bool isDeclared = followsType(code, i) && !code[i + 1].isName();
        if ((isDeclared || isOneOf(code[i + 1].text, kAfterVariable)) &&
            isCandidate(code[i].text)) {
            names.insert(code[i].text);
        }
    }
    return names;
}

NameSet liveNames(std::span<const Global> globals) {
    NameSet live;
    std::vector<std::string_view> unvisited;
    const auto use = [&](const Token& name) {
        if (live.insert(name.text).second) unvisited.push_back(name.text);
    };
    use({.text = "main"});
    std::multimap<std::string_view, TokenView> functions;
    for (const Global& global : globals) {
        if (global.kind == Global::Kind::Function) {
            functions.emplace(global.declarators[0][0].text, global.tokens);
        } else if (global.kind == Global::Kind::Variables) {
            for (const TokenView declarator : global.declarators) {
                forEachGlobalName(declarator, use);
            }
        }
    }
    while (!unvisited.empty()) {
        const auto [first, last] = functions.equal_range(unvisited.back());
        unvisited.pop_back();
        for (auto overload = first; overload != last; ++overload) {
            forEachGlobalName(overload->second, use);
        }
    }
    return live;
}

std::vector<const Token*> globalUses(TokenView global, std::span<const std::string_view> names) {
    std::vector<const Token*> uses;
    forEachGlobalName(global, [&](const Token& name) {
        if (isOneOf(name.text, names)) uses.push_back(&name);
    });
    return uses;
}

std::vector<Global> liveFunctions(std::span<const Global> globals) {
    const NameSet live = liveNames(globals);
    std::vector<Global> functions;
    for (const Global& global : globals) {
        if (global.kind == Global::Kind::Function && live.contains(global.declarators[0][0].text)) {
            functions.push_back(global);
        }
    }
    return functions;
}

NameSet functionsThatWrite(std::span<const Global> globals) {
    NameSet writers{"modf", "frexp", "uaddCarry", "usubBorrow", "umulExtended", "imulExtended"};
    for (const Global& global : globals) {
        for (const TokenView declarator : global.declarators) {
            if (mentions(declarator, "out") || mentions(declarator, "inout"))
                writers.insert(declarator[0].text);
        }
    }
    return writers;
}

std::vector<Write> findWrites(TokenView code, std::string_view name, const NameSet& writers) {
    std::vector<Write> writes;
    std::size_t endOfWritingCall = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (i >= endOfWritingCall && writers.contains(code[i].text))
            endOfWritingCall = skipBrackets(code, i + 1);
        if (code[i].text != name || textAt(code, i - 1) == ".") continue;
        const auto operation = i < endOfWritingCall ? std::nullopt : assignmentOf(code, i);
        if (i < endOfWritingCall || operation) writes.push_back({i, operation});
    }
    return writes;
}

}  // namespace matc::glsl
