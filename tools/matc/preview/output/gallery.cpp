#include "preview/output/gallery.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <span>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/excerpt.h"
#include "common/log.h"
#include "preview/feeding.h"
#include "preview/game_values.h"
#include "preview/live/private_paths.h"
#include "preview/output/gallery_style.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

/// More than this many of a card's diagnostics are folded away.
constexpr std::size_t kUnfoldedDiagnostics = 2;

/// Safe as an element's text and in a quoted attribute.
std::string asText(std::string_view bytes) {
    std::string escaped;
    for (const char c : printable(bytes)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

std::string asBase64(std::string_view bytes) {
    return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

std::string figureOf(const Tile& tile, const Drawn& drawn, std::optional<std::size_t> bundled) {
    std::string html = bundled ? fmt::format(R"(<figure data-tile="{}">)", *bundled) : "<figure>";
    if (drawn.image) {
        html += fmt::format(R"(<img tabindex="0" alt="{}" src="data:image/png;base64,{}">)",
                            asText(fmt::format("{} {}", tile.title, tile.techniqueLabel)),
                            asBase64(encodePng(*drawn.image)));
    } else if (bundled) {
        html += R"(<p class="empty">The browser draws this with JavaScript and WebGL 2.</p>)";
    } else if (drawn.gameEnd() != nullptr) {
        html += R"(<p class="empty error">The game ends here.</p>)";
    } else if (drawn.first(Severity::Error) != nullptr) {
        html += R"(<p class="empty error">It cannot be drawn.</p>)";
    } else {
        html +=
            R"(<p class="empty">It leaves its shaders to the materials that inherit from it.</p>)";
    }
    if (!tile.techniqueLabel.empty() && tile.entry->material.techniques.size() > 1) {
        html += fmt::format("<figcaption>{}</figcaption>", asText(tile.techniqueLabel));
    }
    return html + "</figure>\n";
}

/// A path that lines may break in after each `/`.
std::string asPath(std::string_view path) {
    std::string html;
    for (const char c : asText(path)) html += c == '/' ? std::string("/<wbr>") : std::string(1, c);
    return html;
}

std::string placeOf(const Span& span) {
    if (!span.file) return {};
    const int line = span.position().line;
    const std::string_view text = trim(span.file->line(line));
    return fmt::format("<p>{}, line {}</p>", asText(fileNameOf(span.file->name())), line) +
           (text.empty() ? "" : "<pre>" + asText(makeExcerpt(text, 0, 0).text) + "</pre>");
}

std::string listOfDiagnostics(std::span<const Diagnostic> diagnostics) {
    std::string html;
    for (const Diagnostic& diagnostic : diagnostics) {
        html += fmt::format("<details class=\"{0}\"><summary><b>{0}</b> {1}</summary>{2}",
                            toString(diagnostic.severity), asText(diagnostic.message),
                            placeOf(diagnostic.span));
        if (!diagnostic.help.empty()) html += "<p>Help: " + asText(diagnostic.help) + "</p>";
        html += "<p><code>matc explain " + asText(diagnostic.rule) + "</code></p></details>\n";
    }
    return html;
}

std::string folded(std::string_view summary, std::string_view html) {
    return fmt::format("<details><summary>{}</summary>{}</details>\n", summary, html);
}

/// The material in whose text a place lies: the last that starts before it.
const MaterialEntry* materialAt(const Catalog& catalog, const Span& span) {
    if (!span.file || span.file->name() != catalog.path) return nullptr;
    const auto after = std::ranges::partition_point(
        catalog.materials,
        [&](const MaterialEntry& entry) { return entry.material.span.begin <= span.begin; });
    return after == catalog.materials.begin() ? nullptr : &*std::prev(after);
}

bool hasSeverity(const Diagnostics& diagnostics, Severity severity) {
    return std::ranges::count(diagnostics, severity, &Diagnostic::severity) > 0;
}

std::string describeScaling(const ScaledImages& scaled) {
    const ImageBudget budget;
    return fmt::format(
        "{} scaled down, to at most {} pixels a side: a page holds {} MiB of images, none over {} "
        "pixels",
        counted(scaled.count, "texture") + (scaled.count == 1 ? " is" : " are"), scaled.side,
        budget.bytes >> 20, budget.side);
}

}  // namespace

Gallery::Gallery(std::string title, const std::vector<Tile>& tiles, const PreviewOptions& options,
                 glm::ivec2 size)
    : title_(std::move(title)), summary_(summarize(tiles)) {
    if (options.live) live_.emplace(Live{findViewerRuntime(), Packer(options, size)});
}

void Gallery::checkFile(const Catalog& catalog) {
    const Project& project = *catalog.project;
    const auto checker =
        checkers_.try_emplace(catalog.project, project.assets, project.checkOptions);
    const auto weighed = [&](Diagnostics found) {
        project.config.applySeverities(found);
        // The stand-ins say the same as the notes.
        std::erase_if(found, [](const Diagnostic& one) { return one.severity == Severity::Note; });
        return found;
    };

    privateFolders_.insert(project.folder);
    for (const std::string& root : project.assets.options().roots) privateFolders_.insert(root);

    checked_.clear();
    if (holdsShaders(catalog.path)) {
        for (const MaterialEntry& entry : catalog.materials)
            checked_[&entry] =
                weighed(checkProgram(checker.first->second, *catalog.programOf(&entry)));
        return;
    }
    for (const Diagnostic& diagnostic : weighed(checker.first->second.check(catalog.path))) {
        std::vector owners{materialAt(catalog, diagnostic.span)};
        for (const RelatedPlace& place : diagnostic.related) {
            owners.push_back(materialAt(catalog, place.span));
        }
        std::erase(owners, nullptr);
        if (owners.empty() || hasErrors(catalog.diagnostics)) owners = {nullptr};
        for (const MaterialEntry* owner : owners) checked_[owner].push_back(diagnostic);
    }
}

void Gallery::add(const Tile& tile, const Drawn& drawn) {
    // What has no picture may be a shader that never ends.
    addFigure(tile, drawn, live_ && drawn.image ? live_->packer.add(tile).place : std::nullopt);
}

Diagnostics Gallery::addUndrawn(const Tile& tile) {
    Packer::Added added = live_.value().packer.add(tile);
    addFigure(tile, {.diagnostics = added.diagnostics}, added.place);
    return std::move(added.diagnostics);
}

void Gallery::addFigure(const Tile& tile, const Drawn& drawn, std::optional<std::size_t> bundled) {
    const bool startsFile = cards_.empty() || cards_.back().first->catalog != tile.catalog;
    if (startsFile) checkFile(*tile.catalog);
    if (startsFile || cards_.back().first->entry != tile.entry) {
        cards_.push_back({.first = &tile, .diagnostics = checked_[tile.entry]});
        if (startsFile) append(cards_.back().diagnostics, checked_[nullptr]);
    }
    Card& card = cards_.back();
    ++card.figureCount;
    card.figures += figureOf(tile, drawn, bundled);
    // The checker and the driver word one mistake differently.
    for (const Diagnostic& diagnostic : drawn.diagnostics) {
        const auto same = std::ranges::find_if(card.diagnostics, [&](const Diagnostic& known) {
            return known.rule == diagnostic.rule && known.span.file && diagnostic.span.file &&
                   known.span.file->name() == diagnostic.span.file->name() &&
                   known.span.position().line == diagnostic.span.position().line;
        });
        if (same == card.diagnostics.end()) {
            card.diagnostics.push_back(diagnostic);
        } else if (diagnostic.endsGame) {
            *same = diagnostic;
        }
    }
    sortAndMerge(card.diagnostics);
    std::ranges::stable_sort(card.diagnostics, std::greater(), &Diagnostic::severity);
    for (const StandIn& standIn : drawn.standIns) listStandIn(card.standIns, standIn);
}

std::string Gallery::htmlOf(Card card) const {
    const auto shorten = [this](std::string& text) {
        text = withoutFolders(std::move(text), privateFolders_);
    };
    for (StandIn& standIn : card.standIns) shorten(standIn.value);
    for (Diagnostic& diagnostic : card.diagnostics) {
        shorten(diagnostic.message);
        shorten(diagnostic.help);
    }

    const Tile& tile = *card.first;
    std::string html = fmt::format(
        "<article class=\"wide{}{}{}\">\n<div class=\"pictures\">{}</div>\n<div class=\"about\">"
        "<h2>{}{}</h2><p class=\"file\">{}</p>\n",
        std::min<std::size_t>(card.figureCount, 5),
        hasSeverity(card.diagnostics, Severity::Error) ? " error" : "",
        hasSeverity(card.diagnostics, Severity::Warning) ? " warning" : "", card.figures,
        asText(tile.title), tile.isBase() ? R"(<span class="badge">base</span>)" : "",
        asPath(tile.file));

    const std::span all(card.diagnostics);
    const std::size_t shown = std::min(all.size(), kUnfoldedDiagnostics);
    html += listOfDiagnostics(all.first(shown));
    if (shown < all.size()) {
        html += folded(fmt::format("{} more", all.size() - shown),
                       listOfDiagnostics(all.subspan(shown)));
    }
    if (const std::string unsupplied = describeUnsupplied(card.standIns); !unsupplied.empty())
        html += "<p class=\"unset\">" + asText(unsupplied) + "</p>\n";
    if (!card.standIns.empty()) {
        std::string terms;
        for (const StandIn& standIn : card.standIns) {
            terms += fmt::format("<dt>{}</dt><dd>{}</dd>", asText(standIn.name),
                                 asText(describeStandIn(standIn)));
        }
        html += folded(counted(card.standIns.size(), "stand-in"), "<dl>" + terms + "</dl>");
    }
    return html + "</div>\n</article>\n";
}

std::string Gallery::html() && {
    std::string policy;
    std::string notice;
    std::string scripts;
    if (live_) {
        Packer::Packed packed = std::move(live_->packer).finish();
        privateFolders_.merge(packed.outerFolders);
        policy = fmt::format("; script-src '{}' 'wasm-unsafe-eval'", asText(live_->runtime.hash));
        if (packed.scaled.count > 0) {
            logInfo(describeScaling(packed.scaled));
            notice = fmt::format(R"(<p class="notice">In the live view, {}.</p>)",
                                 describeScaling(packed.scaled));
        }
        // In base 64, none of the user's text can end the element.
        scripts = fmt::format(
            "<script type=\"text/plain\" id=\"bundle\">{}</script>\n<script>{}</script>\n",
            asBase64(packed.bundle), live_->runtime.script);
    }
    const auto filter = [&](Severity severity) {
        const auto count = std::ranges::count_if(
            cards_, [&](const Card& card) { return hasSeverity(card.diagnostics, severity); });
        return fmt::format(
            R"(<label><input type="radio" name="show" id="{0}s"{1}>With {0}s: {2}</label>)",
            toString(severity), count == 0 ? " disabled" : "", count);
    };
    std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'{5}">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<header><h1>{0}</h1><p>{2}</p>
<nav><label><input type="radio" name="show" checked>All</label>{3}{4}</nav>{6}</header>
<main>
)",
                                   asText(title_), kGalleryStyle, summary_, filter(Severity::Error),
                                   filter(Severity::Warning), policy, notice);
    for (Card& card : cards_) html += htmlOf(std::move(card));
    return html + "</main>\n" + scripts + "</body>\n</html>\n";
}

}  // namespace matc::tool
