// A shader that was a string in the game's code, as a file that a person would keep.
#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "steps.h"

namespace matc::port {
namespace {

/// The argument of a macro such as STRINGIFY, which still has the comments that its string lacks.
/// Nothing unless it is the same code as `text`.
std::optional<std::string> argumentWithComments(std::string_view holder, std::string_view text) {
    const glsl::Tokens wanted = glsl::Lexer(text).rest();
    const glsl::Tokens code = glsl::Lexer(holder).rest();
    for (std::size_t at = 2; at < code.size(); ++at) {
        if (code[at].text != "(" || code[at - 2].text != "=") continue;
        const std::string_view closing = code[glsl::skipBrackets(code, at) - 1].text;
        if (closing != ")") continue;
        const std::size_t first = code[at].text.data() + 1 - holder.data();
        std::string argument(holder.substr(first, closing.data() - holder.data() - first));
        // Such a macro needs `\n` around each directive.
        for (std::size_t mark = 0; (mark = argument.find("\\n", mark)) != std::string::npos;) {
            const std::size_t start = argument.find_last_of("\r\n", mark) + 1;
            const std::size_t end = std::min(argument.find_first_of("\r\n", mark), argument.size());
            const std::string_view line =
                trim(std::string_view(argument).substr(start, end - start));
            const bool isAtEdge =
                line.data() == &argument[mark] || line.data() + line.size() == &argument[mark] + 2;
            argument.replace(mark, 2, isAtEdge ? "" : lineEndOf(holder));
        }
        if (std::ranges::equal(glsl::Lexer(argument).rest(), wanted, {}, &Token::text,
                               &Token::text))
            return argument;
    }
    return std::nullopt;
}

/// Without the code's indentation, blanks at the ends of lines, and runs of empty lines.
std::string tidied(std::string_view text, std::string_view lineEnd) {
    std::vector<std::string_view> lines;
    std::size_t margin = text.size();
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        // A blank after a backslash may be all that keeps two lines apart.
        while (!line.empty() && isSpace(line.back()) && !line.ends_with("\\ "))
            line.remove_suffix(1);
        if (!line.empty()) margin = std::min(margin, line.find_first_not_of(" \t"));
        if (!line.empty() || (!lines.empty() && !lines.back().empty())) lines.push_back(line);
    }
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    std::string result;
    for (const std::string_view line : lines)
        result.append(line.substr(std::min(margin, line.size()))).append(lineEnd);
    return result;
}

}  // namespace

std::string holderOf(const std::string& name) {
    const bool isString = !isGlsl(name) && fileNameOf(name).find('#') != std::string_view::npos;
    return isString ? name.substr(0, name.rfind('#')) : "";
}

std::string asFileText(std::string_view holder, std::string_view text) {
    return tidied(argumentWithComments(holder, text).value_or(std::string(text)),
                  lineEndOf(holder));
}

}  // namespace matc::port
