#include "texture_rewrite.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "constants.h"
#include "shader/modern_glsl.h"
#include "stage_limits.h"

namespace matc::glsl {
namespace {

struct ModernFunction {
    std::string name;
    bool widens;  ///< The old one gave a vec4, and this gives a float.
};

/// An old name is a family, a shape, variants and a vendor. The modern one lacks shape and vendor.
std::optional<ModernFunction> modernFunctionOf(std::string_view name) {
    const auto take = [&](std::initializer_list<std::string_view> choices) -> std::string_view {
        for (const std::string_view choice : choices) {
            if (!name.starts_with(choice)) continue;
            name.remove_prefix(choice.size());
            return choice;
        }
        return {};
    };
    const std::string_view family = take({"textureSize", "texture", "texelFetch", "shadow"});
    if (family.empty() ||
        take({"1DArray", "2DArray", "2DRect", "1D", "2D", "3D", "Cube"}).empty()) {
        return std::nullopt;
    }
    std::string modern{family == "shadow" ? "texture" : family};
    modern += take({"Proj"});
    modern += take({"Lod", "Grad"});
    modern += take({"Offset"});
    const std::string_view vendor = take({"ARB", "EXT", "OES"});
    if (!name.empty()) return std::nullopt;
    return ModernFunction{std::move(modern), family == "shadow" && vendor != "EXT"};
}

class SamplerIndexRewriter {
public:
    explicit SamplerIndexRewriter(PreprocessedStage& stage)
        : stage_(stage), constants_(stage.code) {}

    Tokens run() && {
        rewrite(stage_.code, 0);
        return out_.size() > kMaxStageTokens ? stage_.code : std::move(out_);
    }

private:
    static constexpr int kMostSamplers = 64;
    static constexpr int kDeepestCall = 16;

    void noteDeclaration(TokenView code, std::size_t at) {
        if (code[at].text == ";" || code[at].text == ")") inSamplers_ = false;
        if (textAt(code, at - 1) == "void") voidFunctions_.insert(code[at].text);
        if (followsType(code, at)) {
            inSamplers_ = code[at - 1].text.starts_with("sampler");
        } else if (!inSamplers_ || textAt(code, at - 1) != ",") {
            return;
        }
        sizes_.erase(code[at].text);
        if (!inSamplers_ || textAt(code, at + 1) != "[") return;
        const auto size = constants_.integerOf(insideBrackets(code, at + 1));
        if (size > 0 && size <= kMostSamplers) sizes_[code[at].text] = *size;
    }

    /// An index with a side effect is left alone, since the choice reads it more than once.
    [[nodiscard]] bool needsChoice(TokenView argument) const {
        if (textAt(argument, 1) != "[" || !sizes_.contains(argument[0].text) ||
            skipBrackets(argument, 1) != argument.size()) {
            return false;
        }
        const TokenView index = insideBrackets(argument, 1);
        return !index.empty() && !constants_.numberOf(index) && !mentions(index, "++") &&
               !mentions(index, "--") && !mentions(index, "=");
    }

    /// The argument of `call` to choose by; empty if it has none.
    [[nodiscard]] TokenView indexedSamplerOf(TokenView call) const {
        if (call.size() < 3) return {};
        for (const TokenView argument : splitAt(call.first(call.size() - 1).subspan(2), ",")) {
            if (needsChoice(argument)) return argument;
        }
        return {};
    }

    void add(const Token& place, std::string code) {
        appendAt(out_, place, stage_.store.inject(std::move(code)));
    }

    /// `call` is a function's name and its arguments in brackets. WebGL takes no `?:` between calls
    /// that return nothing, so a whole statement is chosen by `if`.
    void choose(TokenView call, TokenView sampler, int depth, bool isStatement) {
        const auto begin = static_cast<std::size_t>(sampler.data() - call.data());
        const int size = sizes_.at(sampler[0].text);
        if (!isStatement) add(call[0], "(");
        for (int element = 0; element < size && out_.size() <= kMaxStageTokens; ++element) {
            if (element + 1 < size) {
                add(sampler[0], isStatement ? " if ((" : "(");
                appendTokens(out_, insideBrackets(sampler, 1));
                add(sampler[0], fmt::format(") == {}{}", element, isStatement ? ")" : " ?"));
            }
            out_.push_back(call[0]);
            rewrite(call.subspan(1, begin), depth + 1);
            add(sampler[0], fmt::format("[{}]", element));
            rewrite(call.subspan(begin + sampler.size()), depth + 1);
            if (element + 1 < size) add(sampler[0], isStatement ? "; else" : " :");
        }
        if (!isStatement) add(call.back(), ")");
    }

    [[nodiscard]] bool isVoidStatement(TokenView code, std::size_t at, std::size_t length) const {
        constexpr auto kBefore = std::to_array<std::string_view>({";", "{", "}", ")", "else"});
        return voidFunctions_.contains(code[at].text) && textAt(code, at + length) == ";" &&
               isOneOf(textAt(code, at - 1), kBefore);
    }

    void rewrite(TokenView code, int depth) {
        for (std::size_t i = 0; i < code.size(); ++i) {
            if (depth == 0) noteDeclaration(code, i);
            if (!sizes_.empty() && depth < kDeepestCall && code[i].isName() &&
                textAt(code, i + 1) == "(") {
                // A longer call is no real one, and nested ones would take quadratic time.
                constexpr std::size_t kLongestCall = 512;
                const TokenView ahead = code.subspan(i, std::min(code.size() - i, kLongestCall));
                const TokenView call = ahead.first(skipBrackets(ahead, 1));
                const TokenView sampler =
                    call.size() < kLongestCall ? indexedSamplerOf(call) : TokenView{};
                if (!sampler.empty()) {
                    choose(call, sampler, depth, isVoidStatement(code, i, call.size()));
                    i += call.size() - 1;
                    continue;
                }
            }
            out_.push_back(code[i]);
        }
    }

    PreprocessedStage& stage_;
    Constants constants_;
    std::map<std::string_view, int> sizes_;
    std::set<std::string_view> voidFunctions_;
    bool inSamplers_ = false;
    Tokens out_;
};

}  // namespace

bool isLegacyTextureFunction(std::string_view name) { return modernFunctionOf(name).has_value(); }

std::optional<std::string> modernTextureFunction(std::string_view name) {
    const auto modern = modernFunctionOf(name);
    return modern && !modern->widens ? std::optional(modern->name) : std::nullopt;
}

void rewriteTextureFunctions(PreprocessedStage& stage) {
    // A depth texture reads as luminance unless the application says otherwise.
    const Tokens opening = stage.store.inject("vec4(vec3(");
    const Tokens closing = stage.store.inject("), 1.0)");
    Tokens out;
    out.reserve(stage.code.size());
    std::vector<int> widenedAt;  // The depth of each open call that is widened.
    int depth = 0;
    for (std::size_t i = 0; i < stage.code.size(); ++i) {
        Token token = stage.code[i];
        depth += nestingOf(token);
        if (auto modern = modernFunctionOf(token.text);
            modern && textAt(stage.code, i + 1) == "(") {
            if (modern->widens) {
                appendAt(out, token, opening);
                widenedAt.push_back(depth);
            }
            token.text = stage.store.keep(std::move(modern->name));
        }
        out.push_back(token);
        if (token.text == ")" && !widenedAt.empty() && widenedAt.back() == depth) {
            appendAt(out, token, closing);
            widenedAt.pop_back();
        }
    }
    stage.code = std::move(out);
}

void rewriteSamplerIndexing(PreprocessedStage& stage) {
    const TokenView code = stage.code;
    const bool hasSamplers = std::ranges::any_of(
        code, [](const Token& token) { return token.text.starts_with("sampler"); });
    if (hasSamplers && mentions(code, "[")) stage.code = SamplerIndexRewriter{stage}.run();
}

}  // namespace matc::glsl
