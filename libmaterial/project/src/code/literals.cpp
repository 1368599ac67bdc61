#include "code/literals.h"

#include <algorithm>

#include "base/text.h"
#include "code/tokens.h"

namespace matc::code {
namespace {

/// The length of the `%02d`, `{}` or `${x}` that `text` starts with, or 0.
std::size_t lengthOfPlaceholder(std::string_view text) {
    if (text.starts_with('{') || text.starts_with("${")) return text.find('}') + 1;
    if (!text.starts_with('%')) return 0;
    const std::size_t letter = text.find_first_not_of("0123456789.-+lzh", 1);
    const bool converts =
        letter != std::string_view::npos &&
        std::string_view("sdiucxXfg@").find(text[letter]) != std::string_view::npos;
    return converts ? letter + 1 : 0;
}

class LiteralReader {
public:
    explicit LiteralReader(std::vector<Token> tokens)
        : tokens_(std::move(tokens)), literals_(tokens_.size()) {}

    std::vector<Literal> run() && {
        std::vector<Literal> all;
        forEachToken([&](std::size_t at, std::string_view call) {
            if (!tokens_[at].isString()) return;
            if (!literals_[at]) readChain(at);
            literals_[at]->call = call;
            all.push_back(std::move(*literals_[at]));
        });
        return all;
    }

    /// With the function among whose arguments it is.
    template <class Visit>
    void forEachToken(Visit visit) const {
        std::vector<std::size_t> opened;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            while (!opened.empty() && tokens_[opened.back()].partner < at) opened.pop_back();
            if (tokens_[at].is("(") && !wrapsString(at)) opened.push_back(at);
            visit(at, opened.empty() ? std::string_view() : token(opened.back() - 1).text);
        }
    }

    [[nodiscard]] const Token& token(std::size_t at) const {
        static const Token kNone;
        return at < tokens_.size() ? tokens_[at] : kNone;
    }

private:
    [[nodiscard]] bool joins(std::size_t at) const { return token(at).isAny({"+", "..", "<<"}); }
    /// As in `std::string("a")`.
    [[nodiscard]] bool wrapsString(std::size_t open) const {
        return token(open).is("(") && token(open - 1).is("string");
    }

    /// As in `FOLDER "a.png"`.
    [[nodiscard]] bool followsMacro(std::size_t at) const {
        return token(at - 1).isWord() && token(at - 1).text.back() <= 'Z' &&
               !token(at - 2).is("#define");
    }

    /// As in `NAME = "a"`, `NAME[] = "a"` and `#define NAME "a"`.
    [[nodiscard]] std::string_view constantBefore(std::size_t at) const {
        if (token(at - 2).is("#define")) return token(at - 1).text;
        const Token& name = token(token(at - 2).is("]") ? token(at - 2).partner - 1 : at - 2);
        return token(at - 1).is("=") && name.isWord() ? name.text : std::string_view();
    }

    [[nodiscard]] std::size_t endOfOperand(std::size_t at) const {
        for (bool followsValue = false; at < tokens_.size(); at = token(at).partner + 1) {
            const Token& next = token(at);
            const bool isValue = next.isWord() || next.kind == TokenKind::Number;
            const bool leadsOn = next.isAny({".", "->", "::", ":", "*", "#"});
            const bool opens = next.isAny({"(", "["}) && next.partner > at;
            if (isValue ? followsValue || next.partner != at : !leadsOn && !opens) break;
            followsValue = !leadsOn;
        }
        return at;
    }

    void readChain(std::size_t first) {
        const bool followsMore = joins(first - 1) || token(first - 1).is("+=") ||
                                 (token(first - 1).is("(") && token(first - 2).is("append")) ||
                                 followsMacro(first);
        std::string pattern(followsMore ? 1 : 0, kAnyText);
        std::vector<std::size_t> pieces;
        std::size_t last = first;
        for (std::size_t at = first; at < tokens_.size();) {
            last = at;
            if (token(at).isString()) {
                pattern += patternOf(token(at).text.substr(0, kLongestPiece));
                pieces.push_back(at++);
                if (token(at).is(")") && wrapsString(token(at).partner)) ++at;
                if (token(at).isString()) continue;
            } else {
                pattern += kAnyText;
                at = endOfOperand(at);
            }
            if (!joins(at++)) break;
        }
        pattern.resize(std::min(pattern.size(), kLongestPiece));
        for (const std::size_t at : pieces) {
            literals_[at] = {.text = token(at).text,
                             .constant = first == last ? constantBefore(at) : std::string_view(),
                             .followsMore = followsMore || at != first,
                             .pattern = pattern};
        }
    }

    /// No path is as long.
    static constexpr std::size_t kLongestPiece = 600;

    std::vector<Token> tokens_;
    std::vector<std::optional<Literal>> literals_;
};

}  // namespace

std::optional<std::vector<Literal>> literalsIn(const SourceFile& file) {
    Tokens tokens = tokenize(file.text(), languageOf(file.name()));
    if (tokens.unclosed) return std::nullopt;
    return LiteralReader(std::move(tokens.list)).run();
}

std::vector<std::string_view> callsGiven(const SourceFile& file, std::string_view name) {
    const LiteralReader reader(tokenize(file.text(), languageOf(file.name())).list);
    std::vector<std::string_view> calls;
    reader.forEachToken([&](std::size_t at, std::string_view call) {
        if (!call.empty() && reader.token(at).is(name)) calls.push_back(call);
    });
    return calls;
}

std::string patternOf(std::string_view text) {
    std::string pattern;
    while (!text.empty()) {
        const std::size_t length = lengthOfPlaceholder(text);
        const bool isNumber =
            length > 0 && std::string_view("diu").find(text[length - 1]) != std::string_view::npos;
        pattern += length == 0 ? text.front() : isNumber ? kAnyNumber : kAnyText;
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return pattern;
}

}  // namespace matc::code
