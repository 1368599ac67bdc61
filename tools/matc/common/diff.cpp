#include "common/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>
#include <vector>

#include "common/console.h"
#include "common/files.h"
#include "source/text.h"

namespace matc::tool {
namespace {

constexpr std::size_t kContextLines = 3;

struct DiffLine {
    char mark;
    std::string_view text;
};

/// Each with its LF.
std::vector<std::string_view> linesWithEnds(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::vector<DiffLine> editScript(std::string_view before, std::string_view after) {
    dtl::Diff<std::string_view> diff(linesWithEnds(before), linesWithEnds(after));
    diff.compose();
    std::vector<DiffLine> script;
    for (const auto& [text, info] : diff.getSes().getSequence()) {
        const char change = info.type == dtl::SES_ADD ? '+' : '-';
        script.push_back({info.type == dtl::SES_COMMON ? ' ' : change, text});
    }
    // Within a change, readers expect the old lines first.
    for (auto run = script.begin(); run != script.end();) {
        const auto end = std::ranges::find(run, script.end(), ' ', &DiffLine::mark);
        std::stable_partition(run, end, [](const DiffLine& line) { return line.mark == '-'; });
        run = end == script.end() ? end : end + 1;
    }
    return script;
}

/// `first,count` for the side that lacks the lines marked `other`. Moves `line` past the hunk.
std::string hunkRange(std::span<const DiffLine> hunk, char other, std::size_t& line) {
    const std::size_t count = hunk.size() - std::ranges::count(hunk, other, &DiffLine::mark);
    const std::size_t first = count == 0 ? line : line + 1;
    line += count;
    return fmt::format("{},{}", first, count);
}

Style styleOfDiffLine(std::string_view line) {
    if (line.starts_with('+')) return Style::Green;
    if (line.starts_with('-')) return Style::Red;
    return line.starts_with('@') ? Style::Cyan : Style::Plain;
}

}  // namespace

// dtl's own hunk printer knows nothing of a missing final newline, which is common in these files.
std::string unifiedDiff(std::string_view name, std::string_view before, std::string_view after) {
    if (before == after) return {};
    const std::vector<DiffLine> script = editScript(before, after);
    const char* nameEnd = name.find(' ') == std::string_view::npos ? "" : "\t";
    std::string out = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, nameEnd);
    std::size_t oldLine = 0;
    std::size_t newLine = 0;
    std::size_t printed = 0;
    for (std::size_t change = 0; change < script.size(); ++change) {
        if (script[change].mark == ' ') continue;
        const std::size_t begin = change - std::min(change, kContextLines);
        for (std::size_t i = change; i < script.size() && i <= change + 2 * kContextLines + 1;
             ++i) {
            if (script[i].mark != ' ') change = i;
        }
        const std::size_t end = std::min(script.size(), change + kContextLines + 1);
        const auto hunk = std::span(script).subspan(begin, end - begin);
        oldLine += begin - printed;
        newLine += begin - printed;
        printed = end;
        out += fmt::format("@@ -{} +{} @@\n", hunkRange(hunk, '+', oldLine),
                           hunkRange(hunk, '-', newLine));
        for (const auto& [mark, text] : hunk) {
            (out += mark) += text;
            if (!text.ends_with('\n')) out += "\n\\ No newline at end of file\n";
        }
    }
    return out;
}

void printDiff(std::string_view path, std::string_view before, std::string_view after) {
    const std::string diff = unifiedDiff(displayPath(path), before, after);
    const bool color = usesColor(Stream::Out);
    if (!color && !isTerminal(Stream::Out)) return write(Stream::Out, diff);
    std::string shown;
    for (std::string_view line : linesWithEnds(diff)) {
        line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        shown += styled(printable(line), styleOfDiffLine(line), color) + "\n";
    }
    write(Stream::Out, shown);
}

}  // namespace matc::tool
