#include "shader_text.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace matc::port {

ShaderText::ShaderText(std::string text)
    : file_(std::make_shared<const SourceFile>("", std::move(text))),
      tokens_(glsl::Lexer(file_->text(), file_.get()).rest()) {
    for (std::size_t at = 0; at < tokens_.size();) {
        const Token& first = tokens_[at++];
        if (!first.startsLine || first.text != "#") {
            code_.push_back(first);
            continue;
        }
        Directive& directive = directives_.emplace_back();
        while (at < tokens_.size() && !tokens_[at].startsLine)
            directive.words.push_back(tokens_[at++]);
        directive.lines = linesOf({first.written.begin, tokens_[at - 1].written.end});
    }
    findConditionals();
}

void ShaderText::findConditionals() {
    std::vector<std::size_t> open;
    for (const Directive& directive : directives_) {
        const std::string_view name = directive.name();
        if (directive.opens()) {
            open.push_back(conditionals_.size());
            conditionals_.push_back({&directive});
        } else if (!open.empty() && (name == "elif" || name == "else" || name == "endif")) {
            conditionals_[open.back()].push_back(&directive);
            if (name == "endif") open.pop_back();
        }
    }
    std::erase_if(conditionals_,
                  [](const Conditional& one) { return one.back()->name() != "endif"; });
}

std::string_view ShaderText::text(Range range) const {
    return std::string_view(file_->text()).substr(range.begin, range.end - range.begin);
}

std::size_t ShaderText::count(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::count(tokens_, name, &Token::text));
}

std::string ShaderText::freeName(std::string wanted) const {
    // GLSL keeps the names with two underscores in a row.
    while (count(wanted) != 0) wanted += wanted.ends_with('_') ? '2' : '_';
    return wanted;
}

std::vector<glsl::Global> ShaderText::declarations(std::string_view qualifier) const {
    std::vector<glsl::Global> found;
    std::size_t start = 0;
    for (std::size_t at = 0; at < code_.size(); ++at) {
        const std::string_view word = code_[at].text;
        if (word == ";" || word == "}" || word == "{") start = at + 1;
        if (word == "(") at = glsl::skipBrackets(code_, at) - 1;
        if (word != qualifier) continue;
        std::size_t end = at;
        while (end < code_.size() && code_[end].text != ";") end = glsl::skipBrackets(code_, end);
        const TokenView statement = code().first(std::min(end + 1, code_.size())).subspan(start);
        const glsl::Global global = glsl::readGlobals(statement).front();
        if (global.kind == glsl::Global::Kind::Variables && !global.declarators.empty())
            found.push_back(global);
        at = end;
        start = end + 1;
    }
    return found;
}

bool ShaderText::declares(std::string_view qualifier, std::string_view name) const {
    return glsl::declaresGlobally(declarations(qualifier), name);
}

std::vector<Conditional> ShaderText::branchesAt(std::uint32_t offset) const {
    std::vector<Conditional> branches;
    for (const Conditional& parts : conditionals_) {
        const auto after = std::ranges::find_if(
            parts, [&](const Directive* part) { return part->lines.end > offset; });
        if (after != parts.begin() && after != parts.end())
            branches.emplace_back(parts.begin(), after);
    }
    return branches;
}

Range ShaderText::topLevelLinesOf(Range range) const {
    for (const Conditional& parts : conditionals_) {
        const Range whole{parts.front()->lines.begin, parts.back()->lines.end};
        if (whole.begin <= range.begin && range.begin < whole.end) return whole;
    }
    return linesOf(range);
}

std::uint32_t ShaderText::lineStart(std::uint32_t offset) const {
    while (offset > 0 && !isLineEnd(file_->text()[offset - 1])) --offset;
    return offset;
}

std::uint32_t ShaderText::nextLine(std::uint32_t offset) const {
    const std::string& all = file_->text();
    const std::size_t end = all.find_first_of("\r\n", offset);
    if (end == std::string::npos) return static_cast<std::uint32_t>(all.size());
    return static_cast<std::uint32_t>(end + (all.compare(end, 2, "\r\n") == 0 ? 2 : 1));
}

Range ShaderText::linesOf(Range range) const {
    const Range lines{lineStart(range.begin), nextLine(range.end)};
    const bool isAlone = trim(text({lines.begin, range.begin})).empty() &&
                         glsl::Lexer(text({range.end, lines.end})).rest().empty();
    return isAlone ? lines : range;
}

Range ShaderText::withCommentAbove(Range lines) const {
    std::uint32_t begin = lines.begin;
    while (begin > 0 && begin == lineStart(begin)) {
        const bool isTwoBytes = begin > 1 && text({begin - 2, begin}) == "\r\n";
        const std::uint32_t above = lineStart(begin - (isTwoBytes ? 2 : 1));
        const std::string_view line = trim(text({above, begin}));
        if (!line.starts_with("//") || line.find("*/") != std::string_view::npos) break;
        begin = above;
    }
    return begin == 0 ? lines : Range{begin, lines.end};
}

std::string_view ShaderText::indentationAt(std::uint32_t offset) const {
    const std::string_view line = text({lineStart(offset), offset});
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view ShaderText::indentationStep() const {
    for (std::size_t at = 1; at < code_.size(); ++at) {
        const std::string_view step = indentationAt(code_[at].written.begin);
        if (code_[at - 1].text == "{" && code_[at].startsLine && !step.empty()) return step;
    }
    return "    ";
}

std::uint32_t ShaderText::top() const {
    std::uint32_t start = 0;
    for (const Directive& directive : directives_) {
        const bool precedesCode = code_.empty() || directive.lines.begin < code_[0].written.begin;
        if (precedesCode && (directive.name() == "version" || directive.name() == "extension"))
            start = topLevelLinesOf(directive.lines).end;
    }
    const auto first = std::ranges::find_if(
        tokens_, [&](const Token& token) { return token.written.begin >= start; });
    if (first == tokens_.end()) return start;
    const std::uint32_t at = first->written.begin;
    const std::uint32_t line = trim(text({lineStart(at), at})).empty() ? lineStart(at) : at;
    const auto included = static_cast<std::uint32_t>(
        std::min<std::size_t>(file_->text().find(kIncludeStart, start), line));
    return std::max(start, std::min(included, withCommentAbove({line, line}).begin));
}

void ShaderText::replace(Range range, std::string_view replacement) {
    auto next = edits_.lower_bound({range.begin, range.begin + 1});
    if (next != edits_.end() && next->first.first < range.end) return;
    if (next != edits_.begin() && std::prev(next)->first.second > range.begin) return;
    std::string& out = edits_[{range.begin, range.end}];
    const std::string_view lineEnd = lineEndOf(file_->text());
    for (char before = 0; const char c : replacement) {
        if (std::exchange(before, c) != '\r' && c == '\n') {
            out += lineEnd;
        } else {
            out += c;
        }
    }
}

void ShaderText::insert(std::uint32_t offset, std::string_view addition) {
    replace({offset, offset}, addition);
}

bool ShaderText::followsEmptyLine(std::uint32_t offset) const {
    if (offset == 0) return true;
    const bool isTwoBytes = offset > 1 && text({offset - 2, offset}) == "\r\n";
    return offset == lineStart(offset) && isEmptyLine(lineStart(offset - (isTwoBytes ? 2 : 1)));
}

bool ShaderText::isEmptyLine(std::uint32_t offset) const {
    return trim(text({offset, nextLine(offset)})).empty();
}

void ShaderText::insertParagraph(std::uint32_t offset, std::string_view lines) {
    if (lines.empty()) return;
    const auto earlier = edits_.find({offset, offset});
    if (earlier == edits_.end() ? !followsEmptyLine(offset) : isEmptyLine(offset))
        insert(offset, "\n");
    insert(offset, lines);
    if (!isEmptyLine(offset)) insert(offset, "\n");
}

void ShaderText::removeLines(Range lines) {
    // What lies above may be going too.
    std::uint32_t begin = lines.begin;
    for (auto edit = edits_.lower_bound({begin, begin}); edit != edits_.begin();) {
        --edit;
        if (edit->first.second != begin || !edit->second.empty()) break;
        begin = edit->first.first;
    }
    if (followsEmptyLine(begin) && lines.end == lineStart(lines.end) && isEmptyLine(lines.end))
        lines.end = nextLine(lines.end);
    replace(lines, "");
}

void ShaderText::removeDeclarator(const glsl::Global& global, std::size_t index) {
    const std::vector<TokenView>& all = global.declarators;
    if (all.size() == 1) return removeLines(linesOf(rangeOf(global.tokens)));
    replace(index == 0 ? Range{rangeOf(all[0]).begin, rangeOf(all[1]).begin}
                       : Range{rangeOf(all[index - 1]).end, rangeOf(all[index]).end},
            "");
}

void ShaderText::rename(const Renames& names) {
    for (const Token& token : tokens_) {
        const auto found = token.isName() ? names.find(token.text) : names.end();
        if (found != names.end()) replace(rangeOf(token), found->second);
    }
}

std::string ShaderText::edited() const {
    std::string result;
    std::uint32_t at = 0;
    for (const auto& [range, replacement] : edits_) {
        result.append(text({at, range.first})).append(replacement);
        at = range.second;
    }
    return result.append(file_->text(), at);
}

void MovedLines::add(std::uint32_t from, std::string_view lines) {
    enter(shader_.branchesAt(from));
    text_.append(lines) += '\n';
}

std::string MovedLines::text() && {
    enter({});
    return std::move(text_);
}

void MovedLines::enter(const std::vector<Conditional>& branches) {
    auto kept =
        static_cast<std::size_t>(std::ranges::mismatch(open_, branches).in1 - open_.begin());
    std::size_t written = 0;  // Of the directives of the first conditional that differs.
    if (kept < std::min(open_.size(), branches.size()) && open_[kept][0] == branches[kept][0])
        written = open_[kept].size();
    for (std::size_t depth = open_.size(); depth > kept + (written > 0 ? 1 : 0); --depth)
        text_ += "#endif\n";
    for (; kept < branches.size(); ++kept, written = 0) {
        for (const Directive* directive : std::span(branches[kept]).subspan(written))
            text_.append(trim(shader_.text(directive->lines))) += '\n';
    }
    open_ = branches;
}

void dropEmptyConditionals(std::string& text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        editShader(text, [](ShaderText& shader) {
            for (const Conditional& parts : shader.conditionals()) {
                const auto holdsText = [&](const Directive* part, const Directive* next) {
                    return !trim(shader.text({part->lines.end, next->lines.begin})).empty();
                };
                if (std::ranges::adjacent_find(parts, holdsText) == parts.end())
                    shader.removeLines({parts.front()->lines.begin, parts.back()->lines.end});
            }
        });
    }
}

}  // namespace matc::port
