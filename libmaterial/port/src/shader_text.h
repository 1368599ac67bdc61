#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "material/syntax_tree.h"
#include "shader/tokens.h"

namespace matc::port {

using glsl::Token;
using glsl::TokenView;
using Renames = std::map<std::string, std::string, std::less<>>;

[[nodiscard]] inline Range rangeOf(const Token& token) {
    return {token.written.begin, token.written.end};
}
[[nodiscard]] inline Range rangeOf(TokenView tokens) {
    return {tokens.front().written.begin, tokens.back().written.end};
}

/// They stand around an included file until it is known what is left of it.
inline constexpr std::string_view kIncludeStart = "/* matc: include */";
inline constexpr std::string_view kIncludeEnd = "/* matc: end of include */";

struct Directive {
    glsl::Tokens words;  ///< Those after the `#`.
    Range lines;

    [[nodiscard]] std::string_view name() const { return glsl::textAt(words, 0); }
    [[nodiscard]] bool opens() const { return name().starts_with("if"); }
};

/// An `#if`, each `#elif` and `#else` of it, and its `#endif`.
using Conditional = std::vector<const Directive*>;

/// A shader as it is written, with every branch, and the edits to be made to it. An edit that
/// overlaps an earlier one is dropped. New text gets the shader's own line ends.
class ShaderText {
public:
    explicit ShaderText(std::string text);
    ShaderText(const ShaderText&) = delete;
    ShaderText& operator=(const ShaderText&) = delete;

    [[nodiscard]] std::string_view text(Range range) const;
    [[nodiscard]] TokenView tokens() const { return tokens_; }
    /// The tokens that are in no directive.
    [[nodiscard]] TokenView code() const { return code_; }
    [[nodiscard]] const std::vector<Directive>& directives() const { return directives_; }
    /// An outer one before those in it.
    [[nodiscard]] const std::vector<Conditional>& conditionals() const { return conditionals_; }

    [[nodiscard]] std::size_t count(std::string_view name) const;
    /// `wanted`, with as much after it as makes it new to this shader.
    [[nodiscard]] std::string freeName(std::string wanted) const;
    /// The declarations of variables that have this qualifier, in order.
    [[nodiscard]] std::vector<glsl::Global> declarations(std::string_view qualifier) const;
    [[nodiscard]] bool declares(std::string_view qualifier, std::string_view name) const;

    /// For each conditional around an offset, outermost first, its directives up to that branch.
    [[nodiscard]] std::vector<Conditional> branchesAt(std::uint32_t offset) const;
    /// The lines of the outermost conditional around a range, or else its own.
    [[nodiscard]] Range topLevelLinesOf(Range range) const;
    /// Its lines if nothing but a comment shares them, and else itself.
    [[nodiscard]] Range linesOf(Range range) const;
    /// Takes in the `//` lines just above, unless they are the head of the file.
    [[nodiscard]] Range withCommentAbove(Range lines) const;
    [[nodiscard]] std::string_view indentationAt(std::uint32_t offset) const;
    /// One level, as the shader first shows it.
    [[nodiscard]] std::string_view indentationStep() const;
    /// Where declarations can start: after the file's heading, `#version` and `#extension`.
    [[nodiscard]] std::uint32_t top() const;

    void replace(Range range, std::string_view replacement);
    void insert(std::uint32_t offset, std::string_view addition);
    /// Inserts whole lines, with an empty one on each side.
    void insertParagraph(std::uint32_t offset, std::string_view lines);
    /// Removes whole lines, and an empty one that would then follow another.
    void removeLines(Range lines);
    /// Removes one name from its declaration, or all of that if it has no other.
    void removeDeclarator(const glsl::Global& global, std::size_t index);
    /// Every such name, in macros too.
    void rename(const Renames& names);

    [[nodiscard]] std::string edited() const;

private:
    [[nodiscard]] std::uint32_t lineStart(std::uint32_t offset) const;
    [[nodiscard]] std::uint32_t nextLine(std::uint32_t offset) const;
    [[nodiscard]] bool followsEmptyLine(std::uint32_t offset) const;
    [[nodiscard]] bool isEmptyLine(std::uint32_t offset) const;
    void findConditionals();

    SourcePtr file_;
    glsl::Tokens tokens_;
    glsl::Tokens code_;
    std::vector<Directive> directives_;
    std::vector<Conditional> conditionals_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> edits_;
};

/// Lines that move to another place in a shader, each under the conditions that it had.
class MovedLines {
public:
    explicit MovedLines(const ShaderText& shader) : shader_(shader) {}

    /// `from` is where they were, and is past that of those before. They lack the last line end.
    void add(std::uint32_t from, std::string_view lines);
    [[nodiscard]] std::string text() &&;

private:
    void enter(const std::vector<Conditional>& branches);

    const ShaderText& shader_;
    std::string text_;
    std::vector<Conditional> open_;
};

/// Runs one step of editing on a text.
template <class Step>
void editShader(std::string& text, Step step) {
    ShaderText shader(std::move(text));
    step(shader);
    text = shader.edited();
}

/// Removes the conditionals that hold nothing.
void dropEmptyConditionals(std::string& text);

}  // namespace matc::port
