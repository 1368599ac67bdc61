#include "review/sitting.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/progress.h"
#include "preview/output/catalog_check.h"
#include "preview/output/comparison.h"

namespace matc::tool {
namespace {

/// So many have their earlier pictures held at a time. A Studio is slow to change sides.
constexpr std::size_t kPairsAtATime = 32;

struct Glance {
    double later;  ///< Seconds that no usual period divides.
    bool isFromBehind;
};
constexpr std::array<Glance, 3> kGlances{{{0, false}, {1.63, false}, {6.41, true}}};

/// The page holds every picture.
int sideOfPortraits(std::size_t count) { return count <= 60 ? 384 : count <= 240 ? 256 : 160; }

class Sitting {
public:
    Sitting(const PreviewOptions& options, glm::ivec2 size)
        : options_(options), studio_(options, size) {
        studio_.outliveRunaways();
    }

    /// One for each glance; none if it cannot be drawn.
    [[nodiscard]] std::vector<Image> drawBefore(const Counterparts<Tile>& tiles,
                                                Diagnostics& diagnostics) {
        if (tiles.before == nullptr) return {};
        // That a level or the code puts it on something else is no change of the material's.
        earlier_ = *tiles.before;
        earlier_.objects = tiles.latest().objects;
        // By its stem a runaway is known again.
        earlier_.fileStem.insert(0, "before/");
        std::vector<Image> images;
        if (auto first = drawFirst(&earlier_, diagnostics)) images.push_back(*std::move(first));
        while (!images.empty() && images.size() < kGlances.size())
            images.push_back(drawAgain(kGlances[images.size()], images.front()));
        return images;
    }

    [[nodiscard]] PicturePair drawAfter(const Counterparts<Tile>& tiles,
                                        const std::vector<Image>& before,
                                        Diagnostics& diagnostics) {
        PicturePair pair{.label = tiles.latest().techniqueLabel};
        const std::optional<Image> first = drawFirst(tiles.after, diagnostics);
        if (first) pair.after = encodePng(*first);
        if (!first || before.empty()) {
            if (!before.empty()) pair.before = encodePng(before.front());
            return pair;
        }
        for (std::size_t at = 0; at < kGlances.size(); ++at) {
            const Image after = at == 0 ? *first : drawAgain(kGlances[at], *first);
            if (after == before[at]) continue;
            pair.note = describeDifference(
                differenceOf(after, before[at], options_.tolerance.level), options_.tolerance);
            if (pair.note.empty()) continue;
            pair.before = encodePng(before[at]);
            if (at == 0) return pair;
            pair.after = encodePng(after);
            pair.note += fmt::format(", at {:g} s{}", viewOf(kGlances[at]).seconds,
                                     kGlances[at].isFromBehind ? " and from behind" : "");
            return pair;
        }
        pair.isSame = true;
        pair.note = "the same picture";
        return pair;
    }

private:
    [[nodiscard]] View viewOf(const Glance& glance) const {
        View view = options_.stillView();
        view.seconds += glance.later;
        if (glance.isFromBehind) view.orbit.yaw += 180;
        return view;
    }

    [[nodiscard]] std::optional<Image> drawFirst(const Tile* tile, Diagnostics& diagnostics) {
        if (tile == nullptr) return std::nullopt;
        Drawn drawn = studio_.draw(*tile, viewOf(kGlances.front()));
        // Why there is no picture is said whatever matc.yaml silences.
        if (drawn.image) tile->catalog->project->config.applySeverities(drawn.diagnostics);
        std::erase_if(drawn.diagnostics,
                      [](const Diagnostic& one) { return one.severity == Severity::Note; });
        addDrawnDiagnostics(diagnostics, amongOthers(*tile, std::move(drawn.diagnostics)));
        return std::move(drawn.image);
    }

    [[nodiscard]] Image drawAgain(const Glance& glance, const Image& first) {
        return glance.isFromBehind || studio_.preview().isAnimated()
                   ? studio_.redraw(viewOf(glance))
                   : first;
    }

    const PreviewOptions& options_;
    Tile earlier_;
    Studio studio_;
};

}  // namespace

std::vector<Portraits> drawPairs(std::span<const Counterparts<Reviewed>> pairs,
                                 const PreviewOptions& options) {
    struct Job {
        Counterparts<Tile> tiles;
        Portraits* result;
    };
    std::vector<Portraits> results(pairs.size());
    std::vector<Job> jobs;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
        if (pairs[at].before != nullptr) results[at].before = pairs[at].before->diagnostics;
        if (pairs[at].after != nullptr) results[at].after = pairs[at].after->diagnostics;
        for (const Counterparts<Tile>& tiles : pairTiles(pairs[at]))
            jobs.push_back({tiles, &results[at]});
    }
    Sitting sitting(options, options.size.value_or(glm::ivec2(sideOfPortraits(jobs.size()))));
    Progress progress("drawing", 2 * jobs.size());
    for (std::span rest(jobs); !rest.empty();) {
        const std::span batch = rest.first(std::min(rest.size(), kPairsAtATime));
        rest = rest.subspan(batch.size());
        std::vector<std::vector<Image>> before;
        before.reserve(batch.size());
        for (const Job& job : batch) {
            before.push_back(sitting.drawBefore(job.tiles, job.result->before));
            progress.advance();
        }
        for (std::size_t at = 0; at < batch.size(); ++at) {
            Portraits& result = *batch[at].result;
            PicturePair pair = sitting.drawAfter(batch[at].tiles, before[at], result.after);
            if (!pair.before.empty() || !pair.after.empty())
                result.pictures.push_back(std::move(pair));
            progress.advance();
        }
    }
    return results;
}

}  // namespace matc::tool
