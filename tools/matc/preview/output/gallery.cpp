#include "preview/output/gallery.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/log.h"
#include "preview/feeding.h"
#include "preview/game_values.h"
#include "preview/live/private_paths.h"
#include "preview/output/html.h"
#include "preview/output/page_styles.h"

namespace matc::tool {
namespace {

/// More than this many of a card's diagnostics are folded away.
constexpr std::size_t kUnfoldedDiagnostics = 2;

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
    privateFolders_.insert(project.folder);
    for (const std::string& root : project.assets.options().roots) privateFolders_.insert(root);

    checked_ = checkCatalog(checker.first->second, catalog);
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
    addDrawnDiagnostics(card.diagnostics, drawn.diagnostics);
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
        policy = fmt::format("'{}' 'wasm-unsafe-eval'", asText(live_->runtime.hash));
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
    std::string html = pageStart(title_, kGalleryStyle, policy);
    html += fmt::format(R"(<header><h1>{}</h1><p>{}</p>
<nav><label><input type="radio" name="show" checked>All</label>{}{}</nav>{}</header>
<main>
)",
                        asText(title_), summary_, filter(Severity::Error),
                        filter(Severity::Warning), notice);
    for (Card& card : cards_) html += htmlOf(std::move(card));
    return html + "</main>\n" + scripts + "</body>\n</html>\n";
}

}  // namespace matc::tool
