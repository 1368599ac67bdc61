#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/inputs.h"
#include "common/log.h"
#include "common/progress.h"
#include "material/keys.h"
#include "material/values.h"
#include "preview/output/contact_sheet.h"
#include "preview/output/frames.h"
#include "preview/output/gallery.h"
#include "preview/output/outlet.h"
#include "preview/output/run.h"
#include "preview/output/selection.h"
#include "preview/output/studio.h"
#include "preview/passes.h"

namespace matc::tool {
namespace {

constexpr int kPictureSize = 512;
constexpr int kGalleryPictureSize = 320;

void planPictures(std::span<const Tile> tiles, Outlet& outlet) {
    std::vector<std::string> stems;
    stems.reserve(tiles.size());
    for (const Tile& tile : tiles) stems.push_back(tile.fileStem);
    outlet.plan(stems);
}

/// One call's way through its tiles.
class MaterialRun {
public:
    MaterialRun(const PreviewOptions& options, Outlet& outlet, glm::ivec2 size)
        : options_(options),
          outlet_(outlet),
          studio_(options, size),
          frames_(options),
          view_(options.stillView()) {}

    void drawAlone(const Tile& tile) {
        Drawn drawn = draw(tile);
        for (const Diagnostic& error : drawn.diagnostics) {
            if (error.severity == Severity::Error && error.span.file &&
                error.span.file->name() == kOverridesName) {
                throw ToolError(
                    fmt::format("--set {}: {}", error.span.file->text(), error.message));
            }
        }
        if (!drawn.image && tile.entry != nullptr && drawn.gameEnd() == nullptr)
            append(drawn.diagnostics, tile.entry->gaps);
        if (options_.sweep) {
            // It would be about the value that the sweep replaces.
            std::erase_if(drawn.diagnostics,
                          [](const Diagnostic& one) { return one.rule == rules::kIdlePass.name; });
        }
        outlet_.report(drawn.diagnostics);
        if (!drawn.image) return outlet_.takeFailure(nameOf(tile), drawn.diagnostics, false);
        refuseUnknownNames();
        frames_.fitSweep(uniforms_);
        if (!options_.clip.empty() && studio_.preview().clips().empty()) {
            throw ToolError(
                "--clip: the material is on nothing that has clips; name a model with --mesh");
        }
        explain(tile, drawn, logInfo);
        for (const glm::ivec2 pixel : options_.pixels)
            write(Stream::Out, describePixel(studio_.probe(view_, pixel)));
        Progress progress("drawing", std::max(options_.frames, 1));
        takeFrames(tile, *drawn.image, true, progress);
    }

    void drawAll(const std::vector<Tile>& tiles, ContactSheet* sheet, Gallery* gallery) {
        Progress progress("drawing", tiles.size() * std::max(options_.frames, 1));
        studio_.outliveRunaways();
        std::size_t failed = 0;
        std::size_t unsupplied = 0;
        for (const Tile& tile : tiles) {
            const Drawn drawn = draw(tile);
            outlet_.report(amongOthers(tile, drawn.diagnostics));
            if (sheet != nullptr) sheet->add(tile, drawn);
            if (gallery != nullptr) gallery->add(tile, drawn);
            if (drawn.image) {
                explain(tile, drawn, logDebug);
                unsupplied += std::ranges::any_of(drawn.standIns, &StandIn::isUnsupplied) ? 1 : 0;
                takeFrames(tile, *drawn.image, false, progress);
            } else {
                failed += hasErrors(drawn.diagnostics) ? 1 : 0;
                outlet_.takeFailure(nameOf(tile), drawn.diagnostics, true);
                progress.advance();
            }
        }
        if (failed == 0) refuseUnknownNames();
        logInfo(
            fmt::format("{}: {}{}", summarize(tiles), counted(pictures_, "picture"),
                        failed == 0 ? "" : fmt::format(", and {} that cannot be drawn", failed)));
        if (unsupplied > 0) {
            logInfo(
                fmt::format("in {}, nothing in the game is seen to set a stand-in; -v names "
                            "them, and --as-engine draws without them",
                            counted(unsupplied, "picture")));
        }
    }

private:
    Drawn draw(const Tile& tile) {
        const Project& project = *tile.catalog->project;
        if (projects_.insert(&project).second) {
            if (!isStockPath(tile.catalog->path)) logInferences(project);
            outlet_.report(project.config.diagnostics);
        }
        Drawn drawn = studio_.draw(tile, view_);
        // Why there is no picture is said whatever matc.yaml silences.
        if (!drawn.image) return drawn;
        project.config.applySeverities(drawn.diagnostics);
        ++pictures_;
        for (const ShaderInput& input : studio_.preview().inputs())
            uniforms_.emplace(input.name, input.type);
        if (view_.mode == ViewMode::Varying) varyings_.merge(studio_.varyings(view_));
        return drawn;
    }

    static PictureName nameOf(const Tile& tile) {
        return {.stem = tile.fileStem,
                .title = tile.title,
                .file = tile.file,
                .label = tile.techniqueLabel};
    }

    static void explain(const Tile& tile, const Drawn& drawn, void (*log)(std::string_view)) {
        log(fmt::format(
            "drew {}{} on {}{}", quote(tile.title),
            tile.techniqueLabel.empty() ? "" : fmt::format(" ({})", tile.techniqueLabel),
            isAbsolutePath(drawn.mesh) ? displayPath(drawn.mesh) : "the " + drawn.mesh,
            drawn.standIns.empty() ? "" : ", with stand-ins for what the game supplies:"));
        for (const StandIn& standIn : drawn.standIns) {
            log(fmt::format("  {}: {}", standIn.name, describeStandIn(standIn)));
        }
    }

    void takeFrames(const Tile& tile, const Image& first, bool isAlone, Progress& progress) {
        // Frames of a material that does not move would all be alike.
        const bool turns =
            options_.turntable || (!options_.sweep && !studio_.preview().isAnimated());
        for (int frame = 0; frame < std::max(options_.frames, 1); ++frame) {
            const Image image = frame == 0 && !options_.sweep
                                    ? first
                                    : studio_.redraw(frames_.viewOf(view_, frame, turns));
            PictureName name = nameOf(tile);
            if (options_.frames > 0) name.frame = frame;
            outlet_.count(studio_.statistics());
            outlet_.takeForFolder(name, image);
            if (isAlone) outlet_.takeForFile(name, image);
            progress.advance();
        }
    }

    void refuseUnknownNames() const {
        requireVarying(view_, varyings_);
        for (const auto& [key, text] : options_.overrides) {
            const std::string name(splitElementName(key).name);
            if (uniforms_.contains(name) || key == "defines" || findRenderStateKey(key) != nullptr)
                continue;
            refuseUniform("--set", name, uniforms_);
        }
    }

    const PreviewOptions& options_;
    Outlet& outlet_;
    Studio studio_;
    Frames frames_;
    View view_;
    std::set<const Project*> projects_;
    UniformTypes uniforms_;
    std::set<std::string> varyings_;
    std::size_t pictures_ = 0;
};

void drawCollection(const std::vector<Tile>& tiles, const std::string& title,
                    const PreviewOptions& options, Outlet& outlet) {
    if (options.frames > 0 && outlet.wantsOneImage()) {
        throw ToolError(
            outlet.wantsAnimation()
                ? "an animation shows one material; name it, as in FILE#ID"
                : "--frames needs one material, as in FILE#ID, or a folder to write to");
    }
    if (options.sweep)
        throw ToolError("--sweep needs one technique of one material, as in FILE#ID");
    glm::ivec2 size = options.size.value_or(
        glm::ivec2(outlet.wantsGallery() ? kGalleryPictureSize : kPictureSize));
    std::optional<ContactSheet> sheet;
    std::optional<Gallery> gallery;
    if (outlet.wantsOneImage()) {
        const glm::ivec2 halves{options.asPhone ? 2 : 1, 1};
        size = ContactSheet::tileSizeFor(tiles.size(), options.size, halves);
        sheet.emplace(title, tiles, size * halves);
    }
    if (outlet.wantsGallery()) gallery.emplace(title, tiles, options, size);
    planPictures(tiles, outlet);

    MaterialRun(options, outlet, size)
        .drawAll(tiles, sheet ? &*sheet : nullptr, gallery ? &*gallery : nullptr);
    if (sheet) outlet.takeForFile({.stem = "sheet"}, sheet->image());
    if (gallery) outlet.takeGallery(std::move(*gallery).html());
}

}  // namespace

void packMaterials(const Projects& projects, const Projects::Input& input,
                   const PreviewOptions& options, Outlet& outlet) {
    const Selection selection = selectTiles(projects, input, options, outlet);
    Gallery gallery(selection.title, selection.tiles, options,
                    options.size.value_or(glm::ivec2(kGalleryPictureSize)));
    planPictures(selection.tiles, outlet);
    for (const Tile& tile : selection.tiles) {
        outlet.report(tile.catalog->project->config.diagnostics);
        outlet.report(amongOthers(tile, gallery.addUndrawn(tile)));
    }
    logInfo(summarize(selection.tiles) + ": with no OpenGL here, the browser draws the pictures");
    outlet.takeGallery(std::move(gallery).html());
}

void drawMaterials(const Projects& projects, const Projects::Input& input,
                   const PreviewOptions& options, Outlet& outlet) {
    Selection selection = selectTiles(projects, input, options, outlet);
    const bool ofFolder = selection.ofFolder;
    const Catalog& file = selection.catalogs.front();
    std::vector<Tile>& tiles = selection.tiles;

    // As in code, `stock:NAME` is the material of that name, unless all its variants are asked for.
    // So is a shader the best known of its programs.
    const bool hasVariants = isStockPath(file.path) ||
                             (!file.programs.empty() && file.programs.front().shader == file.path);
    if (!ofFolder && hasVariants && (outlet.wantsOneImage() || !options.pixels.empty()) &&
        !options.sheet) {
        std::erase_if(
            tiles, [first = tiles.front().entry](const Tile& tile) { return tile.entry != first; });
    }

    const bool isOneMaterial = !ofFolder && tiles.front().entry == tiles.back().entry;
    const bool isAlone = isOneMaterial && !options.sheet && !outlet.wantsGallery() &&
                         (!outlet.wantsFolder() || outlet.wantsOneImage() || tiles.size() == 1);
    if (!isAlone) {
        if (!options.pixels.empty())
            throw ToolError("--pixel needs one picture of one material, as in FILE#ID");
        drawCollection(tiles, selection.title, options, outlet);
        return;
    }
    planPictures({tiles.data(), 1}, outlet);
    MaterialRun(options, outlet, options.size.value_or(glm::ivec2(kPictureSize)))
        .drawAlone(tiles.front());
    if (tiles.size() > 1) {
        logInfo(fmt::format(
            "that is the first of {} techniques; --technique picks another, and --sheet shows all",
            tiles.size()));
    }
}

}  // namespace matc::tool
