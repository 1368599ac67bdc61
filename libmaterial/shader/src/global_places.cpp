#include "shader/global_places.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "constants.h"
#include "loops.h"
#include "shader/tokens.h"
#include "texture_rewrite.h"
#include "typed_value.h"

namespace matc::glsl {
namespace {

/// Those of GLSL 3.30 and GLSL ES 3.10, but for the types that typeNamed() and isSamplerName()
/// know.
constexpr std::string_view kReservedWords =
    "active asm atomic_uint attribute break buffer case cast centroid class coherent common const "
    "continue default defined discard do double dvec2 dvec3 dvec4 else enum extern external false "
    "filter fixed flat for fvec2 fvec3 fvec4 goto half highp hvec2 hvec3 hvec4 if in inline inout "
    "input interface invariant layout long lowp main mediump namespace noinline noperspective out "
    "output packed partition patch precise precision public readonly resource restrict return "
    "row_major sample shared short sizeof smooth static struct subroutine superp switch template "
    "this true typedef uniform union unsigned using varying void volatile while writeonly";

/// A file's code, with its directives set apart.
struct WrittenCode {
    struct Line {
        std::size_t before;  ///< The index of the code that follows it.
        Tokens tokens;       ///< After the `#`.
    };

    explicit WrittenCode(SourcePtr source) : file(std::move(source)) {
        int depth = 0;
        bool inDirective = false;
        for (const Token& token : Lexer(file->text(), file.get()).rest()) {
            if (token.startsLine) inDirective = token.text == "#";
            if (!inDirective) {
                code.push_back(token);
                conditions.push_back(depth);
            } else if (token.startsLine) {
                directives.push_back({code.size(), {}});
            } else {
                Tokens& line = directives.back().tokens;
                if (line.empty()) depth += token.text.starts_with("if") - (token.text == "endif");
                line.push_back(token);
            }
        }
    }

    [[nodiscard]] Span span(const Token& first, const Token& last) const {
        return {file, first.written.begin, last.written.end};
    }

    /// Whether the `{` at `open` is that of a block of uniforms.
    [[nodiscard]] bool opensUniformBlock(std::size_t open) const {
        return textAt(code, open) == "{" && textAt(code, open - 2) == "uniform" &&
               textAt(code, open - 1) != "struct";
    }

    SourcePtr file;
    Tokens code;
    std::vector<int> conditions;  ///< How many `#if`s are around each token of code.
    std::vector<Line> directives;
};

class GlobalFinder {
public:
    /// `owners` are the names of the blocks that have the global as a member.
    GlobalFinder(const WrittenCode& written, std::string_view name,
                 const std::set<std::string_view>& owners, GlobalPlaces& out)
        : written_(written), code_(written.code), name_(name), owners_(owners), out_(out) {}

    void run() && {
        auto line = written_.directives.begin();
        for (std::size_t i = 0; i <= code_.size(); ++i) {
            for (; line != written_.directives.end() && line->before == i; ++line)
                readDirective(line->tokens);
            if (i < code_.size()) readToken(i);
        }
    }

private:
    enum class Holds : std::uint8_t { Globals, Uniforms, Members, Locals, Qualifiers };

    struct Bracket {
        Holds holds = Holds::Globals;
        std::size_t open = 0;
        bool inDeclaration = false;
        bool inUniform = false;
    };

    void add(const Token& token) { out_.places.push_back(written_.span(token, token)); }

    [[nodiscard]] bool isOthersMember(TokenView code, std::size_t at) const {
        if (textAt(code, at - 1) != ".") return false;
        return !owners_.contains(textAt(code, at - 2));
    }

    void readDirective(TokenView line) {
        const std::string_view kind = textAt(line, 0);
        // Each branch starts among the same brackets, and may open what is closed once.
        if (kind.starts_with("if")) atConditions_.push_back(brackets_);
        if (kind.starts_with("el") && !atConditions_.empty()) brackets_ = atConditions_.back();
        if (kind == "endif" && !atConditions_.empty()) atConditions_.pop_back();
        if (!kind.starts_with("if") && kind != "elif" && kind != "define" && kind != "undef")
            return;
        if (kind == "define" && textAt(line, 2) == "(" && !line[2].spaceBefore &&
            mentions(insideBrackets(line, 2), name_)) {
            return out_.hidden.push_back(written_.span(line.front(), line.back()));
        }
        out_.hasOtherDeclaration |= kind == "define" && textAt(line, 1) == name_;
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (line[i].text == name_ && !isOthersMember(line, i)) add(line[i]);
        }
    }

    [[nodiscard]] Holds holdingsOf(std::size_t open) const {
        const Bracket& outer = brackets_.back();
        if (textAt(code_, open - 1) == "layout") return Holds::Qualifiers;
        if (written_.opensUniformBlock(open)) return Holds::Uniforms;
        if (code_[open].text == "{") {
            const bool isType = textAt(code_, open - 1) == "struct" ||
                                textAt(code_, open - 2) == "struct" ||
                                (outer.holds == Holds::Globals && textAt(code_, open - 1) != ")");
            return isType ? Holds::Members : Holds::Locals;
        }
        // Axmol declares an array by a macro, as in `vfloat_def(u_weights, 4)`.
        return outer.holds == Holds::Uniforms && code_[open].text == "(" ? Holds::Uniforms
                                                                         : Holds::Locals;
    }

    [[nodiscard]] bool declares(std::size_t at) const {
        if (at == 0 || !code_[at].isName()) return false;
        const std::string_view before = code_[at - 1].text;
        const Bracket& bracket = brackets_.back();
        // A macro may stand for a whole statement, without a `;`.
        const bool followsMacro = code_[at].startsLine && bracket.holds == Holds::Locals &&
                                  std::ranges::none_of(before, [](char c) { return c >= 'a'; });
        return (followsType(code_, at) && !followsMacro) || before == "]" ||
               (before == "," && bracket.inDeclaration) ||
               (before == "}" && bracket.holds == Holds::Globals) ||
               (before == "(" && bracket.holds == Holds::Uniforms);
    }

    void readToken(std::size_t at) {
        const Token& token = code_[at];
        if (nestingOf(token) > 0) return brackets_.push_back({holdingsOf(at), at});
        if (nestingOf(token) < 0 && brackets_.size() > 1) return brackets_.pop_back();
        const bool isDeclared = declares(at);
        Bracket& bracket = brackets_.back();
        if (token.text == ";") bracket = {bracket.holds, bracket.open};
        bracket.inUniform |= token.text == "uniform";
        bracket.inDeclaration |= isDeclared;
        if (token.text != name_ || isOthersMember(code_, at)) return;
        if (bracket.holds == Holds::Qualifiers || (bracket.holds == Holds::Members && isDeclared))
            return;
        if (bracket.holds == Holds::Locals && isDeclared && hideFrom(at)) return;
        const auto hides = [&](const auto& stretch) {
            return stretch.first <= at && at < stretch.second;
        };
        if (textAt(code_, at - 1) != "." && std::ranges::any_of(hidden_, hides)) return;
        add(token);
        if (!isDeclared || bracket.holds == Holds::Locals) return;
        if (bracket.inUniform || bracket.holds == Holds::Uniforms) {
            out_.uniforms.push_back(out_.places.back());
        } else {
            out_.hasOtherDeclaration = true;
        }
    }

    /// False for a local that only some defines declare: the code after it means now the local and
    /// now the global, so the two must keep one name.
    bool hideFrom(std::size_t declared) {
        const std::size_t open = brackets_.back().open;
        std::size_t end = skipBrackets(code_, open);
        if (code_[open].text == "(") end = endOfStatement(code_, end);
        std::size_t last = declared;
        while (last + 1 < end && written_.conditions[last + 1] >= written_.conditions[declared])
            ++last;
        if (mentions(code_.first(end).subspan(last + 1), name_)) return false;
        // Its scope starts after its initialiser.
        const std::size_t begin = declared + expressionAt(code_, declared).size();
        hidden_.emplace_back(begin, end);
        if (begin < end) out_.hidden.push_back(written_.span(code_[begin], code_[end - 1]));
        return true;
    }

    const WrittenCode& written_;
    TokenView code_;
    std::string_view name_;
    const std::set<std::string_view>& owners_;
    GlobalPlaces& out_;
    std::vector<Bracket> brackets_{Bracket{}};
    std::vector<std::vector<Bracket>> atConditions_;
    std::vector<std::pair<std::size_t, std::size_t>> hidden_;
};

}  // namespace

GlobalPlaces placesOfGlobal(std::span<const SourcePtr> files, std::string_view name) {
    std::vector<WrittenCode> written;
    std::set<std::string_view> owners;
    for (const SourcePtr& file : files) {
        if (file->text().find(name) == std::string::npos) continue;
        const WrittenCode& each = written.emplace_back(file);
        for (std::size_t i = 0; i < each.code.size(); ++i) {
            if (!each.opensUniformBlock(i) || !mentions(insideBrackets(each.code, i), name))
                continue;
            const std::string_view instance = textAt(each.code, skipBrackets(each.code, i));
            if (isIdentifier(instance)) owners.insert(instance);
        }
    }
    GlobalPlaces found;
    for (const WrittenCode& each : written) GlobalFinder(each, name, owners, found).run();
    return found;
}

bool isReservedName(std::string_view name) {
    return isOneOf(name, split(kReservedWords, ' ')) || typeNamed(name).base != BaseType::Other ||
           isSamplerName(name) || isBuiltInFunction(name) || isLegacyTextureFunction(name) ||
           name.starts_with("gl_") || name.starts_with("GL_") ||
           name.find("__") != std::string_view::npos;
}

}  // namespace matc::glsl
