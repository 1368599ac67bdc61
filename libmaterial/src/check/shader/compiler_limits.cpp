#include "check/shader/compiler_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "glsl/failure.h"
#include "glsl/globals.h"
#include "source/source_rules.h"

namespace matc::shader {
namespace {

using StructSizes = std::map<std::string_view, std::size_t>;

/// In `Inner a, b;` the struct Inner counts twice.
std::size_t expandedSize(glsl::TokenView definition, const StructSizes& known) {
    std::size_t size = definition.size();
    std::size_t ofMemberType = 0;
    for (const glsl::Token& token : definition) {
        if (const auto inner = known.find(token.text); inner != known.end()) {
            ofMemberType = std::max(ofMemberType, inner->second);
        }
        if (token.text == "," || token.text == ";") size += ofMemberType;
        if (token.text == ";") ofMemberType = 0;
    }
    return size;
}

std::optional<Diagnostic> exceededGlobalLimit(const glsl::Stage& stage) {
    std::set<std::string_view> functions;
    std::size_t globals = 0;
    std::size_t callPairs = 0;
    for (const glsl::Global& global : glsl::readGlobals(stage.code)) {
        if (global.declarators.empty()) continue;
        const glsl::TokenView first = global.declarators.front();
        if (glsl::textAt(first, 1) == "(") functions.insert(first[0].text);
        std::set<std::string_view> called;
        for (const glsl::Token& token : global.body) {
            if (functions.contains(token.text)) called.insert(token.text);
        }
        globals += global.declarators.size();
        callPairs += called.size();
        if (globals <= kMaxGlobals && callPairs <= kMaxCallPairs) continue;
        return glsl::errorAt(
            stage.store, first[0],
            globals > kMaxGlobals
                ? fmt::format("the shader has more than {} global names", kMaxGlobals)
                : fmt::format("more than {} pairs of functions call each other", kMaxCallPairs),
            rules::kLimit);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> exceededLimit(const glsl::Stage& stage) {
    const glsl::TokenView code = stage.code;
    StructSizes structs;
    std::size_t statementBegin = 0;
    int depth = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const auto refuse = [&](std::string message) {
            return glsl::errorAt(stage.store, code[i], std::move(message), rules::kLimit);
        };
        depth = std::max(0, depth + glsl::nestingOf(code[i]));
        if (depth > kMaxBracketDepth) {
            return refuse(fmt::format("brackets nest more than {} deep", kMaxBracketDepth));
        }
        if (code[i].text == ";") statementBegin = i;
        if (i - statementBegin > kMaxStatementTokens) {
            return refuse(fmt::format("a statement is longer than {} tokens", kMaxStatementTokens));
        }
        if (code[i].text == "struct" && glsl::textAt(code, i + 2) == "{") {
            const glsl::TokenView definition =
                code.first(glsl::skipBrackets(code, i + 2)).subspan(i + 2);
            const std::size_t size = expandedSize(definition, structs);
            if (size > kMaxStructTokens) {
                return refuse(
                    fmt::format("a struct grows past {} tokens with the structs that it holds",
                                kMaxStructTokens));
            }
            std::size_t& largest = structs[code[i + 1].text];
            largest = std::max(largest, size);
        }
    }
    return exceededGlobalLimit(stage);
}

}  // namespace matc::shader
