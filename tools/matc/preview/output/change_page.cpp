#include "preview/output/change_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "common/console.h"
#include "material/values.h"
#include "preview/live/private_paths.h"
#include "preview/output/html.h"
#include "preview/output/page_styles.h"
#include "preview/words.h"

namespace matc::tool {
namespace {

constexpr std::string_view kWipeScript =
    R"js(addEventListener("input", ({ target }) => target.closest(".wipe")?.style.setProperty("--at", `${target.value}%`));)js";
/// Only a script with this hash runs. Chromium's console gives that of a changed one.
constexpr std::string_view kWipeScriptHash =
    "'sha256-Z/7Q3ZSreTmL3r9UygjzP6KsPAixfVDmOmcj/xIY/yo='";

constexpr std::size_t kMostDiffRows = 500;
constexpr std::size_t kMostDiffRowBytes = 500;
/// A shared edit with more lines is shown once, and not on each card.
constexpr std::ptrdiff_t kMostRepeatedDiffLines = 20;
constexpr std::size_t kMostRepeatedImages = 8;

std::string rowsOfDiff(const FileEdit& edit) {
    std::string html;
    std::string_view rest = edit.diff;
    rest.remove_prefix(std::min(rest.find("\n@@"), rest.size()));
    long before = 0;
    long after = 0;
    for (std::size_t rows = 0; rest.size() > 1; ++rows) {
        const std::string line(rest.substr(1, rest.find('\n', 1) - 1));
        rest.remove_prefix(line.size() + 1);
        const auto addGap = [&](std::string_view text) {
            html += fmt::format(R"(<tr class="gap"><td><td><td><td>{}</tr>)", text);
        };
        if (rows == kMostDiffRows) {
            addGap(fmt::format("… and {} more lines", std::ranges::count(rest, '\n')));
            break;
        }
        const char mark = line.front();
        if (mark == '@') {
            before = edit.linesBefore + std::strtol(&line[line.find('-') + 1], nullptr, 10);
            after = edit.linesAfter + std::strtol(&line[line.find('+') + 1], nullptr, 10);
            if (rows > 0) addGap("…");
        } else if (mark != '\\') {
            html += fmt::format("<tr{}><td>{}<td>{}<td>{}<td>{}{}</tr>\n",
                                mark == ' '   ? ""
                                : mark == '-' ? R"( class="old")"
                                              : R"( class="new")",
                                mark == '+' ? "" : std::to_string(before++),
                                mark == '-' ? "" : std::to_string(after++), mark,
                                asText(line.substr(1, kMostDiffRowBytes)),
                                line.size() > kMostDiffRowBytes + 1 ? "…" : "");
        }
    }
    return html;
}

std::string sideOfPair(std::string_view side, const std::string& png) {
    if (png.empty())
        return fmt::format(R"(<div class="side {}"><p class="empty">No picture</p></div>)", side);
    return fmt::format(
        R"(<div class="side {0}"><img alt="{0}" src="data:image/png;base64,{1}"></div>)", side,
        asBase64(png));
}

std::string figureOfPair(const ChangeCard& card, const PicturePair& pair) {
    std::string html = "<figure>";
    if (pair.isSame || card.kind == ChangeCard::Kind::Added) {
        html += sideOfPair("now", pair.after);
    } else if (card.kind == ChangeCard::Kind::Removed) {
        html += sideOfPair("before", pair.before);
    } else {
        html += fmt::format(
            R"(<div class="pair wipe">{}{}<input type="range" autocomplete="off" aria-label="Wipe between before and after: {}"></div>)",
            sideOfPair("before", pair.before), sideOfPair("after", pair.after),
            asText(trim(card.title + " " + pair.label)));
    }
    const std::string caption =
        pair.label + (pair.label.empty() || pair.note.empty() ? "" : ": ") + pair.note;
    if (!caption.empty()) html += "<figcaption>" + asText(caption) + "</figcaption>";
    return html + "</figure>\n";
}

/// Empty unless the value is a colour by its name and its numbers.
std::string swatchOf(const std::string& name, const std::string& value) {
    const std::vector<double> rgb = parseNumbers(value).value_or(std::vector<double>());
    const auto isLevel = [](double number) { return number >= 0 && number <= 1; };
    if ((rgb.size() != 3 && rgb.size() != 4) || !std::ranges::all_of(rgb, isLevel) ||
        !Words(name).match("color|colour|tint|albedo|diffuse|emissive|ambient")) {
        return {};
    }
    return fmt::format(
        R"html(<span class="swatch" style="background: rgb({:.0f} {:.0f} {:.0f})"></span>)html",
        255 * rgb[0], 255 * rgb[1], 255 * rgb[2]);
}

class ChangePageWriter {
public:
    explicit ChangePageWriter(const ChangePage& page) : page_(page), sharers_(page.edits.size()) {
        for (std::size_t card = 0; card < page.cards.size(); ++card) {
            for (const ChangeCard::Cause& cause : page.cards[card].causes) {
                if (!cause.isOwn) sharers_[cause.edit].push_back(card);
            }
        }
    }

    [[nodiscard]] std::string html() const {
        std::string edits;
        for (std::size_t edit = 0; edit < sharers_.size(); ++edit) edits += sharedEdit(edit);
        std::string seen;
        std::string unseen;
        for (std::size_t card = 0; card < page_.cards.size(); ++card)
            (page_.cards[card].kind == ChangeCard::Kind::Unseen ? unseen : seen) += article(card);
        return fmt::format(
            "{}{}<main>\n{}{}{}</main>\n<script>{}</script>\n</body>\n</html>\n",
            pageStart(page_.title, kChangeStyle, kWipeScriptHash), header(),
            section("Edits of shared files and parents", edits), section("Changes", seen),
            section("Edited, with the same picture and diagnostics", unseen), kWipeScript);
    }

private:
    [[nodiscard]] std::string shortened(std::string text) const {
        return withoutFolders(std::move(text), page_.privateFolders);
    }

    static std::string section(std::string_view title, const std::string& html) {
        return html.empty() ? "" : fmt::format("<section><h2>{}</h2>\n{}</section>\n", title, html);
    }

    static std::string headed(std::string_view title, const std::string& html) {
        return html.empty() ? "" : fmt::format("<h3>{}</h3>{}\n", title, html);
    }

    [[nodiscard]] std::string header() const {
        std::string html =
            fmt::format("<header><h1>{}</h1><p>{}</p>\n", asText(page_.title), summaryOf(page_));
        if (std::ranges::count(page_.cards, ChangeCard::Kind::Changed, &ChangeCard::kind) > 0) {
            html +=
                R"(<nav><label><input type="radio" name="show" id="wipe" checked>Wipe</label>)"
                R"(<label><input type="radio" name="show" id="beside">Side by side</label>)"
                R"(<label><input type="radio" name="show" id="difference">Difference</label></nav>)";
        }
        for (const std::string& notice : page_.notices)
            html += R"(<p class="notice">)" + asText(shortened(notice)) + "</p>";
        return html + "</header>\n";
    }

    [[nodiscard]] std::string nameOf(const FileEdit& edit) const {
        return fmt::format("<b>{}</b>: {}", asPath(shortened(edit.file)),
                           asText(shortened(edit.what)));
    }

    static std::string contentOf(const FileEdit& edit) {
        if (!edit.diff.empty()) return R"(<table class="diff">)" + rowsOfDiff(edit) + "</table>";
        if (edit.texels.before.empty() && edit.texels.after.empty()) return {};
        return fmt::format(R"(<div class="pair apart texels">{}{}</div>)",
                           sideOfPair("before", edit.texels.before),
                           sideOfPair("after", edit.texels.after));
    }

    /// A link into it unfolds it.
    [[nodiscard]] std::string sharedEdit(std::size_t index) const {
        if (sharers_[index].empty()) return {};
        std::vector<std::string> links;
        links.reserve(sharers_[index].size());
        for (const std::size_t card : sharers_[index])
            links.push_back(
                fmt::format(R"(<a href="#c{}">{}</a>)", card, asText(page_.cards[card].title)));
        const FileEdit& edit = page_.edits[index];
        return fmt::format(
            R"(<details class="edit"><summary>{} ({})</summary><p id="e{}">It changes {}.</p>{}</details>)"
            "\n",
            nameOf(edit), links.size(), index, fmt::join(links, ", "), contentOf(edit));
    }

    [[nodiscard]] std::string causesOf(const ChangeCard& card) const {
        std::string html;
        for (const auto [index, isOwn] : card.causes) {
            const FileEdit& edit = page_.edits[index];
            const std::size_t others = isOwn ? 0 : sharers_[index].size() - 1;
            html += "<p>" + nameOf(edit);
            if (others > 0)
                html += fmt::format(R"(. <a href="#e{}">It also changes {}</a>)", index,
                                    counted(others, "other"));
            html += "</p>";
            const bool isShort =
                edit.diff.empty() ? others < kMostRepeatedImages
                                  : std::ranges::count(edit.diff, '\n') <= kMostRepeatedDiffLines;
            if (others == 0 || isShort) html += contentOf(edit);
        }
        return html;
    }

    [[nodiscard]] std::string valuesOf(const ChangeCard& card) const {
        std::string rows;
        for (const ChangedValue& value : card.values) {
            const auto cell = [&](std::string_view tag, const std::string& text) {
                if (text.empty()) return std::string("<td><i>unset</i>");
                return fmt::format("<td>{1}<{0}>{2}</{0}>", tag, swatchOf(value.name, text),
                                   asText(shortened(text)));
            };
            rows += fmt::format("<tr><th>{}<small>{}</small>{}<td>→{}\n", asText(value.name),
                                asText(value.where), cell("del", value.before),
                                cell("ins", value.after));
        }
        return rows.empty() ? "" : "<table>" + rows + "</table>";
    }

    [[nodiscard]] std::string listed(Diagnostics diagnostics) const {
        for (Diagnostic& diagnostic : diagnostics) {
            diagnostic.message = shortened(diagnostic.message);
            diagnostic.help = shortened(diagnostic.help);
        }
        return listOfDiagnostics(diagnostics);
    }

    [[nodiscard]] std::string article(std::size_t index) const {
        const ChangeCard& card = page_.cards[index];
        std::string html = fmt::format(R"(<article id="c{}"{}>)", index,
                                       hasErrors(card.gained) ? R"( class="error")" : "");
        if (!card.pictures.empty()) {
            html += R"(<div class="pictures">)";
            for (const PicturePair& pair : card.pictures) html += figureOfPair(card, pair);
            html += "</div>";
        }
        html += R"(<div class="about"><h2>)" + asText(card.title);
        const auto addBadge = [&](bool applies, std::string_view word) {
            if (applies) html += fmt::format(R"(<span class="badge">{}</span>)", word);
        };
        addBadge(card.kind == ChangeCard::Kind::Added, "added");
        addBadge(card.kind == ChangeCard::Kind::Removed, "removed");
        addBadge(!card.formerName.empty(), "renamed");
        html += R"(</h2><p class="file">)" + asPath(shortened(card.file));
        if (!card.formerName.empty()) html += ", formerly " + asPath(shortened(card.formerName));
        html += "</p>\n" + headed("New problems", listed(card.gained));
        if (!card.lost.empty())
            html += headed("Problems that are gone",
                           R"(<div class="gone">)" + listed(card.lost) + "</div>");
        return html + headed("Values", valuesOf(card)) + headed("Cause", causesOf(card)) +
               "</div></article>\n";
    }

    const ChangePage& page_;
    std::vector<std::vector<std::size_t>> sharers_;  // For each edit, the cards that do not own it.
};

}  // namespace

std::string summaryOf(const ChangePage& page) {
    using enum ChangeCard::Kind;
    const auto countOf = [&](ChangeCard::Kind kind) -> std::size_t {
        return std::ranges::count(page.cards, kind, &ChangeCard::kind);
    };
    std::vector<std::string> parts;
    for (const auto& [kind, word] :
         {std::pair(Changed, "changed"), {Added, "added"}, {Removed, "removed"}}) {
        if (countOf(kind) > 0) parts.push_back(fmt::format("{} {}", countOf(kind), word));
    }
    if (parts.empty()) parts.emplace_back("nothing changed its look");
    const std::size_t same = page.unchanged + countOf(Unseen);
    return fmt::format("{}{}", fmt::join(parts, ", "),
                       same == 0 ? "" : fmt::format("; {} as before", same));
}

std::string pageHtml(const ChangePage& page) { return ChangePageWriter(page).html(); }

}  // namespace matc::tool
