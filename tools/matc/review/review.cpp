#include "review/review.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/saving.h"
#include "base/text.h"
#include "common/console.h"
#include "common/diagnostic_printer.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/log.h"
#include "common/output_guard.h"
#include "common/process.h"
#include "preview/output/destination.h"
#include "preview/output/selection.h"
#include "preview/watched_scene.h"
#include "review/causes.h"
#include "review/past_files.h"
#include "review/sitting.h"

namespace matc::tool {
namespace {

/// As in git, a revision beats a folder of its name.
Past findPast(const std::string& input, const std::string& against) {
    const std::vector<std::string> around = ancestorsOf(input);
    const auto folder =
        std::ranges::find_if(around, [](const std::string& one) { return isFolder(one); });
    if (folder == around.end()) requireExisting({input});
    try {
        return pastOfRevision(*folder, against);
    } catch (const ToolError&) {
        if (against.empty() || !isFolder(absolutePath(against))) throw;
    }
    return pastOfCopy(*folder, absolutePath(against));
}

/// Whether it matters only through what uses it: a folder without materials, an included file or an
/// image.
bool isOnlyUsed(const Projects& projects, const Projects::Input& input) {
    if (isFolder(input.url)) return projects.collectMaterials({input.url}).files.empty();
    const Catalog catalog = openCatalog(projects, input);
    return catalog.materials.empty() && extensionOf(catalog.path) != ".material";
}

/// Whether it lies in `input`, or uses a file that does.
bool concerns(const Reviewed* one, const std::string& input) {
    const auto isUsedFile = [&](const auto& used) { return isInside(used.first, input); };
    return one != nullptr &&
           (isInside(one->path(), input) || std::ranges::any_of(one->files, isUsedFile));
}

/// A value that changed alike in several passes is listed once.
std::vector<ChangedValue> listChangedValues(const Counterparts<Reviewed>& pair) {
    if (pair.before->entry == nullptr || pair.after->entry == nullptr) return {};
    std::set<std::string> passes;
    for (const Reviewed* side : {pair.before, pair.after}) {
        for (const GivenValue& value : side->values) passes.insert(value.where);
    }
    passes.erase("");
    std::vector<ChangedValue> rows;
    for (const Counterparts<GivenValue>& value : changedValuesOf(pair)) {
        const bool leadsElsewhere = value.hasBoth() && value.before->text == value.after->text;
        const auto shown = [&](const GivenValue* one) -> std::string {
            if (one == nullptr) return {};
            return !leadsElsewhere      ? one->text
                   : one->found.empty() ? one->text + " (not found)"
                                        : one->found;
        };
        ChangedValue row{value.latest().name, passes.size() > 1 ? value.latest().where : "",
                         shown(value.before), shown(value.after)};
        const auto same = std::ranges::find_if(rows, [&](const ChangedValue& known) {
            return known.name == row.name && known.before == row.before && known.after == row.after;
        });
        if (same == rows.end()) {
            rows.push_back(std::move(row));
        } else {
            same->where += "; " + row.where;
        }
    }
    return rows;
}

/// Nothing if there is nothing to say of it.
std::optional<ChangeCard> cardOfPair(const Counterparts<Reviewed>& pair, Portraits portraits) {
    using enum ChangeCard::Kind;
    const Reviewed& named =
        pair.after == nullptr || (pair.hasBoth() && pair.after->entry == nullptr) ? *pair.before
                                                                                  : *pair.after;
    ChangeCard card{.title = named.title,
                    .file = named.path(),
                    .kind = pair.hasBoth()          ? Changed
                            : pair.after != nullptr ? Added
                                                    : Removed,
                    .pictures = std::move(portraits.pictures),
                    .gained = diagnosticsBeyond(portraits.after, portraits.before),
                    .lost = diagnosticsBeyond(portraits.before, portraits.after)};
    if (!pair.hasBoth()) return card;

    card.values = listChangedValues(pair);
    if (pair.before->path() != named.path() ||
        (pair.before->entry != nullptr && pair.before->title != named.title)) {
        const bool hasId = !named.isShader() && !pair.before->key.empty();
        card.formerName = pair.before->path() + (hasId ? "#" + pair.before->key : "");
    }
    if (!std::ranges::all_of(card.pictures, &PicturePair::isSame)) {
        std::erase_if(card.pictures, [](const PicturePair& one) { return one.isSame; });
    } else if (!card.gained.empty() || !card.lost.empty()) {
        card.pictures.resize(std::min<std::size_t>(card.pictures.size(), 1));
    } else {
        if (card.values.empty() && card.formerName.empty()) return std::nullopt;
        card.kind = Unseen;
        card.pictures.clear();
    }
    return card;
}

void addCards(std::vector<Counterparts<Reviewed>> pairs, const Edition& after,
              const FilePairs& files, const PreviewOptions& options, ChangePage& page) {
    page.unchanged = std::erase_if(pairs, [&](const Counterparts<Reviewed>& pair) {
        return pair.hasBoth() && !mayLookOtherwise(pair, files) &&
               pair.before->diagnostics.size() == pair.after->diagnostics.size() &&
               diagnosticsBeyond(pair.after->diagnostics, pair.before->diagnostics).empty();
    });
    logDebug(fmt::format("drawing {} of {}; the others are made of nothing that changed",
                         pairs.size(), pairs.size() + page.unchanged));
    std::vector<Portraits> portraits = drawPairs(pairs, options);
    CauseFinder causes(after, files, page.edits);
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        if (auto card = cardOfPair(pairs[at], std::move(portraits[at]))) {
            card->causes = causes.of(pairs[at], *card);
            page.cards.push_back(*std::move(card));
        } else {
            ++page.unchanged;
        }
    }
}

/// What is wrong with today's projects as a whole.
Diagnostics problemsOfProjects(const Edition& edition) {
    Diagnostics problems = edition.problems();
    std::set<ProjectPtr> seen;
    for (const Catalog& catalog : edition.catalogs()) {
        if (!seen.insert(catalog.project).second) continue;
        logInferences(*catalog.project);
        append(problems, catalog.project->config.diagnostics);
    }
    return problems;
}

void logCards(const ChangePage& page) {
    for (const ChangeCard& card : page.cards) {
        using enum ChangeCard::Kind;
        if (card.kind == Unseen) continue;
        std::vector<std::string> files;
        for (const ChangeCard::Cause& cause : card.causes) {
            const std::string file = displayPath(page.edits[cause.edit].file);
            if (!cause.isOwn && std::ranges::count(files, file) == 0) files.push_back(file);
        }
        const std::vector<std::string_view> names(files.begin(), files.end());
        logInfo(fmt::format("{} {} ({}){}{}",
                            card.kind == Added     ? "added"
                            : card.kind == Removed ? "removed"
                                                   : "changed",
                            quote(card.title), displayPath(card.file), names.empty() ? "" : ", by ",
                            listOf(names, "and")));
    }
}

}  // namespace

int runReview(const ReviewOptions& options) {
    allowRestarts();
    const PreviewOptions& preview = options.preview;
    const Destination output(preview.output);
    if (!output.isWebPage()) throw ToolError("a review is a web page; name it with -o FILE.html");
    output.prepare();

    OutputGuard guard;
    const Projects present(preview.project, guard.files());
    const auto found = present.find(preview.input);
    // It may be what was removed.
    const std::string input = found ? found->url : absolutePath(preview.input);
    if (isStockPath(input) || (isSceneOrLevel(input) && !isFolder(input)))
        throw ToolError(
            "a review is of materials and shaders; name a file of the project's, or their folder");

    const Past past = findPast(input, options.against);
    ReviewScope scope{.input = input, .leftOut = past.copy};
    if (found && isOnlyUsed(present, *found))
        scope.around = scopeOf(present, input, past.top).folder;
    const Edition after(present, scope, preview);
    const Edition before(Projects(preview.project, past.files, Projects::Walks::OfFiles), scope,
                         preview);
    const FilePairs files(before, after);
    std::vector<Counterparts<Reviewed>> pairs = pairUp(before, after, files);
    std::erase_if(pairs, [&](const Counterparts<Reviewed>& pair) {
        return !scope.around.empty() && !concerns(pair.before, input) &&
               !concerns(pair.after, input);
    });
    if (pairs.empty()) {
        if (!found) requireExisting({preview.input});
        throw ToolError(fmt::format("no material or shader is in '{}' or uses it, now or in {}",
                                    displayPath(input), past.name));
    }
    guard.claim(output.path(), "-o");
    Diagnostics problems = problemsOfProjects(after);

    ChangePage page{.title = fmt::format("{} against {}", fileNameOf(input), past.name),
                    .privateFolders = {past.top}};
    // The same top, as the user's path spells it.
    for (std::string& folder : ancestorsOf(input)) {
        if (realNameOf(folder) == realNameOf(past.top))
            page.privateFolders.insert(std::move(folder));
    }
    addCards(std::move(pairs), after, files, preview, page);
    page.notices = past.files->notices();
    guard.write(output.path(), "-o", pageHtml(page));

    for (const ChangeCard& card : page.cards) append(problems, card.gained);
    sortAndMerge(problems);
    printDiagnostics(problems);
    for (const std::string& notice : page.notices) logWarning(notice);
    logCards(page);
    logInfo(fmt::format("against {}: {}", past.name, summaryOf(page)));
    logInfo("wrote " + displayPath(output.path()));
    return hasErrors(problems) ? kExitInputError : kExitOk;
}

}  // namespace matc::tool
