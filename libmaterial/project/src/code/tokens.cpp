#include "code/tokens.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/paths.h"
#include "base/text.h"

namespace matc::code {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

constexpr auto kLongMarks =
    std::to_array<std::string_view>({"::", "->", "..", "==", "!=", "~=", "<=", ">=", "+=", "-=",
                                     "*=", "/=", "|=", "&=", "<<", "&&", "||", "=>", "++", "--"});

bool isInName(char c) { return isWordCharacter(c) || c == '$' || (c & 0x80) != 0; }

class Lexer {
public:
    Lexer(std::string_view text, Language language) : text_(text), language_(language) {}

    Tokens run() && {
        if (text_.starts_with(kByteOrderMark)) at_ = kByteOrderMark.size();
        while (at_ < text_.size() && !out_.unclosed) step();
        endDefine();
        return std::move(out_);
    }

private:
    struct Opened {
        std::size_t token;
        bool holdsShader = false;
    };
    struct Conditional {
        std::size_t depth;     ///< Of brackets, at the `#if`.
        bool isTaken = false;  ///< It is `#if 1`.
    };

    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    [[nodiscard]] std::size_t lineEnd(std::size_t from) const {
        return std::find_if(text_.begin() + from, text_.end(), isLineEnd) - text_.begin();
    }
    [[nodiscard]] std::size_t nameEnd(std::size_t from) const {
        while (from < text_.size() && isInName(text_[from])) ++from;
        return from;
    }

    void add(TokenKind kind, std::string_view text) {
        out_.list.push_back({kind, text, out_.list.size()});
    }
    void take(TokenKind kind, std::size_t end) {
        add(kind, text_.substr(at_, end - at_));
        at_ = end;
    }

    void step() {
        const char c = text_[at_];
        if (isSpace(c)) {
            if (isLineEnd(c)) endDefine();
            startsLine_ |= isLineEnd(c);
            ++at_;
            return;
        }
        if (skipComment()) return;
        const bool startsLine = std::exchange(startsLine_, false);
        if (c == '#' && startsLine && language_ == Language::Cpp) return directive();
        if (c == '\\' && isLineEnd(peek(1))) {
            at_ += peek(1) == '\r' && peek(2) == '\n' ? 3 : 2;
        } else if (isDigit(c) || (c == '.' && isDigit(peek(1)))) {
            number();
        } else if (isInName(c)) {
            word();
        } else if (c == '"' || c == '\'') {
            quoted();
        } else if (c == '`' && language_ == Language::JavaScript) {
            templateString();
        } else if (!longString() && !skipPattern()) {
            mark();
        }
    }

    /// Moves past `closer`, and returns what stands between `inside` and it.
    std::string_view upTo(std::size_t inside, std::string_view closer) {
        const std::size_t end = text_.find(closer, inside);
        if (end == kNowhere) {
            out_.unclosed = text_.substr(at_, 1);
            return {};
        }
        at_ = end + closer.size();
        return text_.substr(inside, end - inside);
    }

    std::optional<std::string_view> longBrackets(std::size_t from) {
        if (language_ != Language::Lua || !text_.substr(from).starts_with('[')) return {};
        const std::size_t second = text_.find_first_not_of('=', from + 1);
        if (second == kNowhere || text_[second] != '[') return {};
        return upTo(second + 1, ']' + std::string(second - from - 1, '=') + ']');
    }

    bool longString() {
        const auto inside = longBrackets(at_);
        if (inside) add(TokenKind::Raw, *inside);
        return inside.has_value();
    }

    bool skipComment() {
        const char mark = language_ == Language::Lua ? '-' : '/';
        if (peek() != mark) return false;
        if (peek(1) == mark) {
            if (!longBrackets(at_ + 2)) at_ = lineEnd(at_);
            return true;
        }
        if (language_ == Language::Lua || peek(1) != '*') return false;
        upTo(at_ + 2, "*/");
        return true;
    }

    /// JavaScript's `/pattern/`, which may hold quotes and brackets.
    bool skipPattern() {
        if (language_ != Language::JavaScript || peek() != '/' || out_.list.empty()) return false;
        const Token& last = out_.list.back();
        const bool followsValue =
            last.kind != TokenKind::Mark || last.isAny({")", "]", "++", "--"});
        if ((followsValue && !last.is("return")) || at_ < patternsFrom_) return false;
        bool inClass = false;
        std::size_t n = at_ + 1;
        for (; n < text_.size() && !isLineEnd(text_[n]); n += text_[n] == '\\' ? 2 : 1) {
            if (text_[n] == '[' || text_[n] == ']') inClass = text_[n] == '[';
            if (text_[n] != '/' || inClass) continue;
            take(TokenKind::Number, nameEnd(n + 1));
            return true;
        }
        patternsFrom_ = n;
        return false;
    }

    void number() {
        std::size_t n = 1;
        while (isWordCharacter(peek(n)) || (peek(n) == '.' && peek(n + 1) != '.') ||
               (peek(n) == '\'' && language_ == Language::Cpp && isWordCharacter(peek(n + 1))) ||
               ((peek(n) == '-' || peek(n) == '+') && (peek(n - 1) | ' ') == 'e')) {
            ++n;
        }
        take(TokenKind::Number, at_ + n);
    }

    void word() {
        const std::string_view name = text_.substr(at_, nameEnd(at_) - at_);
        if (language_ == Language::Cpp && peek(name.size()) == '"') {
            if (name == "R" || name == "u8R" || name == "LR") return rawString(name.size() + 1);
            if (name == "u8" || name == "L") return void(at_ += name.size());
        }
        // Only a macro's argument can have this within parentheses.
        if (name == "main" && !opened_.empty() && out_.list.back().is("void")) {
            opened_.back().holdsShader = true;
        }
        take(TokenKind::Word, at_ + name.size());
        if (language_ != Language::Lua) return;
        const Token& token = out_.list.back();
        if (token.isAny({"function", "if", "do", "repeat"})) open();
        if (token.isAny({"end", "until"})) close({"function", "if", "do", "repeat"});
    }

    void rawString(std::size_t prefix) {
        constexpr std::size_t kMaxDelimiter = 16;
        const std::string_view head = text_.substr(at_ + prefix, kMaxDelimiter + 1);
        const std::string_view delimiter = head.substr(0, head.find('('));
        add(TokenKind::Raw,
            upTo(at_ + prefix + delimiter.size() + 1, ')' + std::string(delimiter) + '"'));
        at_ = nameEnd(at_);
    }

    /// In Shift JIS and GBK, a character's second byte may be that of a backslash.
    [[nodiscard]] std::size_t closingQuote(bool hasDoubleBytes) const {
        for (std::size_t n = 1; at_ + n < text_.size() && !isLineEnd(peek(n)); ++n) {
            if (peek(n) == peek()) return at_ + n;
            const bool leads = hasDoubleBytes && (peek(n) & 0x80) != 0 &&
                               (peek(n + 1) == '\\' || (peek(n + 1) & 0x80) != 0);
            if (peek(n) != '\\' && !leads) continue;
            ++n;
            if (peek(n) == '\r' && peek(n + 1) == '\n') ++n;
            if (peek(n) != 'z' || language_ != Language::Lua) continue;
            while (isSpace(peek(n + 1))) ++n;
        }
        return kNowhere;
    }

    void quoted() {
        std::size_t end = closingQuote(false);
        const std::string_view inside = text_.substr(at_, end == kNowhere ? 0 : end - at_);
        if (end == kNowhere || (inside.find('\\') != kNowhere && toValidUtf8(inside) != inside))
            end = std::min(end, closingQuote(true));
        if (end == kNowhere) {
            out_.unclosed = text_.substr(at_, 1);
            return;
        }
        ++at_;
        take(TokenKind::Quoted, end);
        at_ = language_ == Language::Cpp ? nameEnd(end + 1) : end + 1;  // As in "a"sv.
    }

    void templateString() {
        int holes = 0;
        for (std::size_t n = 1; at_ + n < text_.size(); n += peek(n) == '\\' ? 2 : 1) {
            if (peek(n) == '{' && (holes > 0 || peek(n - 1) == '$')) ++holes;
            if (peek(n) == '}' && holes > 0) --holes;
            if (peek(n) != '`' || holes > 0) continue;
            add(TokenKind::Template, text_.substr(at_ + 1, n - 1));
            at_ += n + 1;
            return;
        }
        out_.unclosed = text_.substr(at_, 1);
    }

    void mark() {
        const char c = peek();
        if (c == '@' && peek(1) == '"') return void(++at_);
        const bool isLong = !isInName(peek(1)) && !isSpace(peek(1)) &&
                            std::ranges::count(kLongMarks, text_.substr(at_, 2)) != 0;
        take(TokenKind::Mark, at_ + (isLong ? 2 : 1));
        if (c == '(' || c == '[' || c == '{') open();
        if (c == ']') close({"["});
        if (c == '}') close({"{"});
        if (c == ')' && !stringify()) close({"("});
    }

    void open() { opened_.push_back({out_.list.size() - 1}); }

    void close(std::initializer_list<std::string_view> openers) {
        // Branches of an `#if` may each open what is closed once.
        if (opened_.empty() || !out_.list[opened_.back().token].isAny(openers)) return;
        out_.list.back().partner = opened_.back().token;
        out_.list[opened_.back().token].partner = out_.list.size() - 1;
        opened_.pop_back();
    }

    /// At its `)`, makes one string of `MACRO(...)`.
    bool stringify() {
        if (language_ != Language::Cpp || opened_.empty()) return false;
        const auto [index, holdsShader] = opened_.back();
        std::vector<Token>& list = out_.list;
        if (index == 0 || !list[index].is("(") || !list[index - 1].isWord()) return false;
        const bool isDefinition = index > 1 && list[index - 2].is("#define");
        if (isDefinition || !(holdsShader || list[index - 1].text.ends_with("STRINGIFY"))) {
            return false;
        }
        const std::string_view inside(std::to_address(list[index].text.end()),
                                      std::to_address(list.back().text.begin()));
        opened_.pop_back();
        list.resize(index - 1);
        add(TokenKind::Stringified, inside);
        return true;
    }

    /// Moves past the line of the directive at hand, and returns its name and the rest.
    std::pair<std::string_view, std::string_view> readDirective() {
        do ++at_;
        while (isBlank(peek()));
        const std::size_t begin = std::exchange(at_, nameEnd(at_));
        const std::string_view name = text_.substr(begin, at_ - begin);
        if (name == "define") return {name, {}};
        const std::size_t rest = at_;
        std::size_t restEnd = kNowhere;
        while (at_ < text_.size() && !isLineEnd(peek()) && !out_.unclosed) {
            const std::size_t before = at_;
            if (name != "include" && skipComment()) {
                restEnd = std::min(restEnd, before);
            } else {
                at_ += peek() != '\\' ? 1 : peek(1) == '\r' && peek(2) == '\n' ? 3 : 2;
            }
        }
        at_ = std::min(at_, text_.size());
        return {name, trim(text_.substr(rest, std::min(restEnd, at_) - rest))};
    }

    void directive() {
        const auto [name, condition] = readDirective();
        if (name == "define") {
            add(TokenKind::Directive, "#define");
            define_ = opened_.size();
            open();
        } else if (name.starts_with("if")) {
            const bool isNever = name == "if" && (condition == "0" || condition == "false");
            if (isNever && skipBranches(false)) return;
            conditionals_.push_back({opened_.size(), name == "if" && condition == "1"});
            add(TokenKind::Directive, "#if");
        } else if (!conditionals_.empty() && (name.starts_with("el") || name == "endif")) {
            const Conditional conditional = conditionals_.back();
            if (name == "endif" || (conditional.isTaken && skipBranches(true))) {
                conditionals_.pop_back();
                return add(TokenKind::Directive, "#endif");
            }
            opened_.resize(std::min(opened_.size(), conditional.depth));
            add(TokenKind::Directive, "#else");
        }
    }

    /// Skips one branch of a conditional, or `all` the rest. True if that reaches its `#endif`.
    bool skipBranches(bool all) {
        for (int depth = 0; at_ < text_.size() && !out_.unclosed;) {
            at_ = lineEnd(at_);
            while (isSpace(peek())) ++at_;
            if (peek() != '#') continue;
            const std::string_view name = readDirective().first;
            if (name.starts_with("if")) ++depth;
            if (name == "endif" && depth-- == 0) return true;
            if (name.starts_with("el") && depth == 0 && !all) return false;
        }
        return true;
    }

    void endDefine() {
        const std::size_t depth = std::exchange(define_, kNowhere);
        if (depth == kNowhere) return;
        opened_.resize(depth + 1);
        add(TokenKind::Directive, "#end");
        close({"#define"});
    }

    std::string_view text_;
    Language language_;
    std::size_t at_ = 0;
    bool startsLine_ = true;
    std::size_t patternsFrom_ = 0;   ///< No pattern ends before this.
    std::size_t define_ = kNowhere;  ///< Where in `opened_` the `#define` at hand is.
    std::vector<Opened> opened_;
    std::vector<Conditional> conditionals_;
    Tokens out_;
};

}  // namespace

bool Token::isAny(std::initializer_list<std::string_view> spellings) const {
    return !isString() && std::ranges::find(spellings, text) != spellings.end();
}

Language languageOf(std::string_view path) {
    const std::string extension = extensionOf(path);
    if (extension == ".lua") return Language::Lua;
    return extension == ".js" || extension == ".ts" ? Language::JavaScript : Language::Cpp;
}

Tokens tokenize(std::string_view text, Language language) { return Lexer(text, language).run(); }

}  // namespace matc::code
