#include "common/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"

namespace matc::tool {
namespace {

constexpr std::size_t kContextLines = 3;
constexpr std::size_t kMostChangesSought = 500;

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

using Lines = std::span<const std::string_view>;

/// The end of a way through both texts: how many lines of each it has passed, and its last change.
struct Reach {
    std::size_t before = 0;
    std::size_t after = 0;
    char mark = 0;  ///< 0 where there is no such way.
};

/// Myers's search for the fewest changes. Past kMostChangesSought it settles for the way that got
/// furthest, so that a file whose every line changes takes linear time. Drops the lines it passes.
void appendChanges(Lines& before, Lines& after, std::vector<DiffLine>& script) {
    const auto slide = [&](Reach at) {
        while (at.before < before.size() && at.after < after.size() &&
               before[at.before] == after[at.after]) {
            at = {at.before + 1, at.after + 1, at.mark};
        }
        return at;
    };
    const auto passed = [](const Reach& at) { return at.before + at.after; };
    // By the number of changes, then by how many of them remove a line.
    std::vector<std::vector<Reach>> ways{{slide({0, 0, ' '})}};
    std::size_t best = 0;
    while (passed(ways.back()[best]) < before.size() + after.size() &&
           ways.size() <= kMostChangesSought) {
        std::vector<Reach> next(ways.size() + 1);
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const Reach at = ways.back()[i];
            if (at.mark == 0) continue;
            if (at.after < after.size() && at.before >= next[i].before)
                next[i] = slide({at.before, at.after + 1, '+'});
            if (at.before < before.size()) next[i + 1] = slide({at.before + 1, at.after, '-'});
        }
        best = std::ranges::max_element(next, {}, passed) - next.begin();
        ways.push_back(std::move(next));
    }
    const Reach end = ways.back()[best];
    const auto first = std::ssize(script);
    for (; !ways.empty(); ways.pop_back()) {
        const Reach at = ways.back()[best];
        if (at.mark == '-') --best;
        const Reach from = at.mark == ' ' ? Reach{} : ways[ways.size() - 2][best];
        for (std::size_t i = at.before; i > from.before + (at.mark == '-' ? 1 : 0); --i)
            script.push_back({' ', before[i - 1]});
        if (at.mark != ' ')
            script.push_back({at.mark, at.mark == '-' ? before[from.before] : after[from.after]});
    }
    std::reverse(script.begin() + first, script.end());
    before = before.subspan(end.before);
    after = after.subspan(end.after);
}

std::vector<DiffLine> editScript(Lines before, Lines after) {
    std::vector<DiffLine> script;
    while (!before.empty() || !after.empty()) appendChanges(before, after, script);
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

std::string unifiedDiff(std::string_view name, std::string_view before, std::string_view after) {
    if (before == after) return {};
    const std::vector<DiffLine> script = editScript(linesWithEnds(before), linesWithEnds(after));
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
    printPatch(unifiedDiff(displayPath(path), before, after));
}

void printPatch(std::string_view diff) {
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
