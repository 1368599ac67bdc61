// One file of a shader and its includes, with only what one pass needs of it.
#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "shader/outline.h"
#include "steps.h"

namespace matc::port {
namespace {

constexpr std::size_t kMaxWholeBytes = std::size_t{4} << 20;

std::string withoutByteOrderMark(const std::string& text) {
    return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

/// A shader that says what it is for after its includes should still do so at its top.
void raiseHeading(ShaderText& shader) {
    const std::string_view all =
        shader.text({0, shader.code().empty() ? 0 : shader.code()[0].written.begin});
    std::optional<Range> includes;
    for (const Directive& directive : shader.directives()) {
        if (directive.name() == "include" && (!includes || includes->end == directive.lines.begin))
            includes = {includes.value_or(directive.lines).begin, directive.lines.end};
    }
    if (!includes || includes->end > all.size()) return;
    const std::uint32_t end =
        shader.withCommentAbove(shader.linesOf(rangeOf(shader.code()[0]))).begin;
    std::string_view heading =
        all.substr(includes->end, std::max(end, includes->end) - includes->end);
    const std::string lineEnd(lineEndOf(all));
    heading = heading.substr(0, heading.rfind(lineEnd + lineEnd) + 1);
    if (!trim(heading).starts_with("//") || !glsl::Lexer(heading).rest().empty()) return;
    shader.insert(includes->begin, fmt::format("{}\n\n", trim(heading)));
    shader.replace({includes->end, includes->end + static_cast<std::uint32_t>(heading.size() +
                                                                              lineEnd.size() - 1)},
                   "");
}

/// `#pragma once` means nothing in a text that is pasted.
void guardByMacro(ShaderText& shader, std::uint32_t size, std::string_view macro) {
    for (const Directive& directive : shader.directives()) {
        if (directive.name() != "pragma" || glsl::textAt(directive.words, 1) != "once") continue;
        shader.replace(directive.lines, fmt::format("#ifndef {0}\n#define {0}\n", macro));
        return shader.insert(size, "\n#endif\n");
    }
}

std::string pasteIncludes(const glsl::Outline& outline, const SourcePtr& file,
                          std::size_t& budget) {
    budget -= std::min(budget, file->text().size() + 1);
    std::string own = withoutByteOrderMark(file->text());
    editShader(own, raiseHeading);
    ShaderText shader(std::move(own));
    auto line = shader.directives().begin();
    for (const glsl::Outline::Include& include : outline.includes) {
        if (include.path.file != file || include.isInComment) continue;
        line = std::ranges::find(line, shader.directives().end(), "include", &Directive::name);
        if (line == shader.directives().end()) break;
        const Range lines = (line++)->lines;
        const auto included = std::ranges::find(outline.files, include.found.value_or(""),
                                                [](const SourcePtr& one) { return one->name(); });
        if (included == outline.files.end() || include.closesCycle || budget == 0) continue;
        std::string text = pasteIncludes(outline, *included, budget);
        const auto size = static_cast<std::uint32_t>(text.size());
        editShader(text, [&](ShaderText& pasted) {
            guardByMacro(pasted, size,
                         fmt::format("HAS_FILE_{}", included - outline.files.begin()));
        });
        shader.replace(lines,
                       fmt::format("{}\n\n{}\n\n{}\n", kIncludeStart, trim(text), kIncludeEnd));
    }
    return shader.edited();
}

/// Whether it only asks if macros are defined, and none of them is.
bool neverHolds(const Directive& test, const Names& defined) {
    if (test.name() != "if" && test.name() != "ifdef") return false;
    return std::ranges::all_of(TokenView(test.words).subspan(1), [&](const Token& word) {
        const std::string_view text = word.text;
        if (!word.isName()) return text == "(" || text == ")" || text == "||" || text == "&&";
        return !defined.contains(text) && !text.starts_with("GL_") && !text.starts_with("__");
    });
}

void dropDeadBranches(ShaderText& shader, Names defined) {
    for (const Directive& directive : shader.directives()) {
        if (directive.name() == "define") defined.emplace(glsl::textAt(directive.words, 1));
    }
    for (const Conditional& parts : shader.conditionals()) {
        if (!neverHolds(*parts[0], defined) || parts[1]->name() == "elif") continue;
        shader.removeLines({parts[0]->lines.begin, parts[1]->lines.end});
        if (parts.size() > 2) shader.removeLines(parts.back()->lines);
    }
}

/// The macro of an include guard; empty for any other conditional.
std::string_view guardOf(const Conditional& parts) {
    if (parts.size() != 2 || parts[0]->name() != "ifndef") return {};
    const std::string_view name = glsl::textAt(parts[0]->words, 1);
    const Directive& next = parts[0][1];
    const bool isGuard =
        next.name() == "define" && next.words.size() == 2 && next.words[1].text == name;
    return isGuard ? name : "";
}

/// Of one guarded file, keeps the first copy without its guard, out of which nothing could move.
void dropAGuard(ShaderText& shader, const Names& defined) {
    for (const Conditional& first : shader.conditionals()) {
        const std::string_view name = guardOf(first);
        if (name.empty() || defined.contains(name)) continue;
        std::vector<Conditional> copies = shader.conditionals();
        std::erase_if(copies, [&](const Conditional& one) { return guardOf(one) != name; });
        if (shader.count(name) != 2 * copies.size() || first != copies[0] ||
            (copies.size() > 1 && !shader.branchesAt(first[0]->lines.begin).empty()))
            continue;
        for (const Directive* line : {first[0], first[0] + 1, first[1]})
            shader.removeLines(line->lines);
        for (const Conditional& copy : std::span(copies).subspan(1))
            shader.removeLines({copy[0]->lines.begin, copy[1]->lines.end});
        return;
    }
}

/// `#define A b`, as is left of a choice between two ways, reads better as `b`.
void writeOutAliases(ShaderText& shader) {
    Renames aliases;
    for (const auto& [words, lines] : shader.directives()) {
        const bool isAlias =
            words.size() == 3 && words[0].text == "define" && shader.declares("in", words[2].text);
        if (!isAlias || !shader.branchesAt(lines.begin).empty()) continue;
        aliases.emplace(words[1].text, words[2].text);
        shader.removeLines(lines);
    }
    shader.rename(aliases);
}

void dropUncalledFunctions(ShaderText& shader) {
    for (const glsl::Global& global : glsl::readGlobals(shader.code())) {
        if (global.kind != glsl::Global::Kind::Function) continue;
        const std::string_view name = global.declarators[0][0].text;
        if (name != "main" && shader.count(name) == 1)
            shader.removeLines(shader.withCommentAbove(shader.linesOf(rangeOf(global.tokens))));
    }
}

void keepWhatIsUsed(std::string& text, const Names& defined) {
    editShader(text, [&](ShaderText& shader) { dropDeadBranches(shader, defined); });
    editShader(text, writeOutAliases);
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        editShader(text, [&](ShaderText& shader) { dropAGuard(shader, defined); });
        editShader(text, dropUncalledFunctions);
    }
}

}  // namespace

Checked<std::string> wholeText(const Assets& assets, const std::string& name, Dialect dialect,
                               const std::optional<Names>& defined) {
    const auto source = readSharedSource(assets, name);
    if (!source) return {std::nullopt, source.diagnostics()};
    const glsl::Outline outline = glsl::readOutline(assets, name, dialect);
    std::size_t budget = kMaxWholeBytes;
    std::string text =
        outline.files.empty() ? "" : pasteIncludes(outline, outline.files.front(), budget);
    if (text.empty() || budget == 0) return fileTooLarge(name, kMaxWholeBytes);
    if (const std::string holder = holderOf(name); !holder.empty()) {
        if (const auto code = assets.files().read(holder, kMaxTextBytes))
            text = asFileText(code.value(), text);
    }
    if (defined) keepWhatIsUsed(text, *defined);
    return text;
}

void dropIncludeMarks(std::string& text) {
    if (text.find(kIncludeStart) == std::string::npos) return;
    const std::string lineEnd(lineEndOf(text));
    for (std::size_t end = 0; (end = text.find(kIncludeEnd)) != std::string::npos;) {
        const std::size_t begin = std::min(text.rfind(kIncludeStart, end), end);
        const std::size_t inside = std::min(begin + kIncludeStart.size(), end);
        const std::string body(trim(std::string_view(text).substr(inside, end - inside)));
        text.replace(
            begin, end + kIncludeEnd.size() - begin,
            glsl::Lexer(body).rest().empty() ? "" : fmt::format("{0}{1}{0}", lineEnd, body));
    }
    const std::string twoEmptyLines = fmt::format("{0}{0}{0}", lineEnd);
    for (std::size_t at = 0; (at = text.find(twoEmptyLines, at)) != std::string::npos;)
        text.erase(at, lineEnd.size());
    text.erase(0, text.find_first_not_of("\r\n"));
}

}  // namespace matc::port
