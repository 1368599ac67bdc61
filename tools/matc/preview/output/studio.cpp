#include "preview/output/studio.h"

#include <fmt/format.h>

#include <cstdlib>
#include <functional>
#include <string>
#include <utility>

#include "common/exit_code.h"
#include "common/log.h"
#include "common/process.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

/// Beyond this, multisampling would take gigabytes and show little.
constexpr int kMaxMultisampledPixels = 2048 * 2048;

// Only the end of the process frees the driver of a runaway shader. So that one does not cost a
// collection its other pictures, the call starts again, and knows which tiles to leave out.

/// For each tile that was given up, its runawayKey() and the letter of its Overrun.
constexpr const char* kRunawaysVariable = "MATC_RUNAWAYS";

std::string knownRunaways() {
    const char* known = std::getenv(kRunawaysVariable);
    return known == nullptr ? "" : known;
}

std::string runawayKey(const Tile& tile) {
    return fmt::format("/{}:", std::hash<std::string>()(tile.fileStem));
}

/// Returns only if the call cannot be started again.
void restartWithout(const Tile& tile, Overrun overrun, const PictureLimits& limits) {
    logWarning(describeOverrun(suspectOf(tile.entry->material), overrun, limits).message +
               "; starting again without it");
    restartProcess(kRunawaysVariable,
                   knownRunaways() + runawayKey(tile) + static_cast<char>(overrun));
}

/// Why an earlier start of this call gave the tile up, if it did.
std::optional<Overrun> earlierOverrunOf(const Tile& tile) {
    const std::string known = knownRunaways();
    const std::string key = runawayKey(tile);
    const std::size_t at = known.find(key);
    if (at == std::string::npos) return std::nullopt;
    return static_cast<Overrun>(known[at + key.size()]);
}

}  // namespace

Renderer makeRenderer(const HeadlessContext& context, const Assets& assets) {
    return valueOrThrow(Renderer::create(assets, {.loadGl = context.loader()}));
}

RenderTarget makeCanvas(Renderer& renderer, glm::ivec2 size, int samples) {
    if (size.x * size.y > kMaxMultisampledPixels) samples = 1;
    return valueOrThrow(
        renderer.makeTarget({.width = size.x, .height = size.y, .samples = samples}));
}

Image readOpaque(Renderer& renderer, const RenderTarget& target) {
    Pixels pixels = renderer.readPixels(target);
    for (std::size_t alpha = 3; alpha < pixels.rgba.size(); alpha += 4) pixels.rgba[alpha] = 255;
    return {pixels.width, pixels.height, std::move(pixels.rgba)};
}

Image readWithPhone(Renderer& renderer, const RenderTarget& canvas, std::optional<PhoneTwin>& phone,
                    const View& view) {
    Image desktop = readOpaque(renderer, canvas);
    if (!phone) return desktop;
    phone->draw(canvas, view);
    return besideDesktop(desktop, readOpaque(renderer, canvas), phone->label());
}

Studio::Set::Set(const HeadlessContext& context, ProjectPtr of, glm::ivec2 size)
    : project(std::move(of)),
      renderer(makeRenderer(context, project->assets)),
      canvas(makeCanvas(renderer, size, 4)),
      preview(renderer, project->assets),
      settings(*project) {}

Studio::Studio(const PreviewOptions& options, glm::ivec2 size)
    : options_(options),
      size_(size),
      scans_(options.project),
      watchdog_(options.limits, [this](std::optional<Overrun> overrun) {
          // The processor time that is spent would stay spent.
          if (overrun && overrun != Overrun::ProcessorTime && outlivesRunaways_)
              restartWithout(*tile_, *overrun, options_.limits);
      }) {}

Diagnostics Studio::show(const Tile& tile, Drawn& drawn) {
    if (!set_ || set_->project != tile.catalog->project) {
        set_.reset();
        set_ = std::make_unique<Set>(*context_, tile.catalog->project, size_);
        if (options_.asPhone) set_->phone.emplace(set_->renderer, set_->project->assets);
        if (set_->phone && !set_->phone->hasHalfFloats() &&
            !std::exchange(hasWarnedOfPrecision_, true))
            logWarning(kNoHalfFloats);
    }
    const Material& material = tile.entry->material;
    Setup setup = setupFor(options_, *set_->project, material, tile.program(),
                           set_->settings.choicesFor(material));
    setup.technique = tile.technique.value_or(0);
    if (setup.choices.mesh.empty()) setup.objects = tile.objects;
    EngineView* engine = engineView_;
    Diagnostics found = engine != nullptr ? engine->show(set_->renderer, set_->preview, setup)
                                          : set_->preview.show(material, setup);
    if (set_->phone && !hasErrors(found)) {
        append(drawn.diagnostics, engine != nullptr
                                      ? set_->phone->show(engine->material(), engine->setup())
                                      : set_->phone->show(material, setup));
    }
    return found;
}

Diagnostics Studio::read(const Tile& tile) {
    const ProjectPtr& project = tile.catalog->project;
    const bool isLeftToHeirs = tile.isBase() && !tile.entry->gaps.empty();
    engineView_ = nullptr;
    if (!options_.asEngine || isLeftToHeirs ||
        engineThatDraws(*project, tile.entry->material) == nullptr) {
        return tile.catalog->diagnosticsOf(*tile.entry);
    }
    engineView_ = &engineViews_.try_emplace(project, *project, scans_).first->second;
    return engineView_->read(*tile.entry, tile.program(), tile.technique.value_or(0));
}

Drawn Studio::draw(const Tile& tile, const View& view) {
    Drawn drawn{.diagnostics = tile.catalog->diagnostics};
    if (tile.entry == nullptr) return drawn;
    append(drawn.diagnostics, read(tile));
    if (hasErrors(drawn.diagnostics)) return drawn;

    tile_ = &tile;
    const Suspect suspect = suspectOf(tile.entry->material);
    if (const auto overrun = earlierOverrunOf(tile)) {
        drawn.diagnostics.push_back(describeOverrun(suspect, *overrun, options_.limits));
        return drawn;
    }
    if (!context_) context_.emplace(HeadlessOptions{.api = options_.api});
    watchdog_.watch(suspect, [&] { showAndDraw(tile, view, drawn); });
    placeInCode(tile.catalog->project->assets.files(), drawn.diagnostics);
    const Material& material = tile.entry->material;
    if (engineView_ != nullptr) {
        sortAndMerge(drawn.diagnostics);
    } else if (drawn.image && leansOnGame(material, preview().inputs())) {
        markUnsupplied(findUnsupplied(material, preview().inputs(),
                                      scans_.ofMaterial(*tile.catalog->project, material)),
                       drawn.standIns);
    }
    return drawn;
}

void Studio::showAndDraw(const Tile& tile, const View& view, Drawn& drawn) {
    const Diagnostics staging = show(tile, drawn);
    append(drawn.diagnostics, set_->settings.diagnostics());
    if (hasErrors(staging)) {
        const bool isLeftToHeirs = tile.isBase() && !tile.entry->gaps.empty();
        if (!isLeftToHeirs) append(drawn.diagnostics, staging);
        return;
    }
    append(drawn.diagnostics, staging);
    append(drawn.diagnostics, set_->preview.findIdlePasses(view));
    append(drawn.diagnostics, set_->preview.findNan(view));
    drawn.image = takePicture(view);
    append(drawn.diagnostics, set_->renderer.takeDiagnostics());
    drawn.mesh = set_->preview.mesh();
    drawn.standIns = set_->preview.standIns();
    if (engineView_ != nullptr) {
        const std::vector<StandIn>& more = engineView_->standIns();
        drawn.standIns.insert(drawn.standIns.end(), more.begin(), more.end());
    } else if (options_.asEngine) {
        drawn.standIns.push_back(
            {"engine", "none reads this material, so it is as librender has it"});
    }
    if (const GameProgram* program = tile.program()) {
        drawn.standIns.insert(
            drawn.standIns.begin(),
            {"partner", fmt::format("{}, since {}", describePartner(*program, tile.catalog->path),
                                    program->pairingReason)});
    }
}

Image Studio::redraw(const View& view) {
    return watchdog_.watch(suspectOf(tile_->entry->material), [&] { return takePicture(view); });
}

PixelReport Studio::probe(const View& view, glm::ivec2 pixel) {
    return watchdog_.watch(suspectOf(tile_->entry->material), [&] {
        return probePixel(set_->preview.subject(), set_->canvas, view, pixel);
    });
}

std::set<std::string> Studio::varyings(const View& view) {
    return watchdog_.watch(suspectOf(tile_->entry->material), [&] {
        return listVaryings(set_->preview.subject(), set_->canvas, view);
    });
}

Image Studio::takePicture(const View& view) {
    statistics_ = set_->preview.draw(set_->canvas, view);
    return readWithPhone(set_->renderer, set_->canvas, set_->phone, view);
}

}  // namespace matc::tool
