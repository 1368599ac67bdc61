#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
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
#include "preview/objects/finder.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"
#include "preview/output/contact_sheet.h"
#include "preview/output/gallery.h"
#include "preview/output/outlet.h"
#include "preview/output/run.h"
#include "preview/output/studio.h"
#include "preview/passes.h"
#include "preview/settings.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

constexpr int kPictureSize = 512;
constexpr int kGalleryPictureSize = 320;

std::vector<Catalog> openFolder(const Projects& projects, const std::string& folder,
                                Outlet& outlet) {
    const Walk walk = projects.collectMaterials({folder});
    outlet.report(walk.problems);
    std::vector<Catalog> catalogs;
    for (const std::string& file : walk.files) {
        Catalog catalog = openMaterials({file, projects.of(file)});
        if (catalog.isForeign) {
            logInfo(fmt::format("skipped {}, which is in another format", displayPath(file)));
        } else {
            catalogs.push_back(std::move(catalog));
        }
    }
    // After the materials, whose pictures so keep their names.
    std::ranges::move(openShadersIn(projects, folder), std::back_inserter(catalogs));
    if (catalogs.empty()) {
        throw ToolError(
            fmt::format("there are no materials or shaders in '{}'", displayPath(folder)));
    }
    return catalogs;
}

std::string suggestion(std::string_view word, const std::set<std::string>& names,
                       std::string_view noun) {
    constexpr std::size_t kMostListed = 12;
    std::vector<std::string_view> candidates(names.begin(), names.end());
    if (const auto near = nearest(word, candidates)) return "; did you mean " + quote(*near) + "?";
    if (candidates.empty() || candidates.size() > kMostListed) return "";
    return fmt::format("; the {} are {}", noun, listOf(candidates, "and"));
}

[[noreturn]] void refuseTechnique(const std::vector<Catalog>& catalogs, const std::string& wanted) {
    std::set<std::string> ids;
    for (const Tile& tile : listTiles(catalogs, "/", std::nullopt)) {
        if (!tile.techniqueLabel.empty()) ids.insert(tile.techniqueLabel);
    }
    throw ToolError("--technique: there is no technique " + quote(wanted) +
                    suggestion(wanted, ids, "techniques"));
}

/// The material files, and what the command line and matc-preview.yaml show them with.
void addInputs(const std::vector<Catalog>& catalogs, const PreviewOptions& options,
               Outlet& outlet) {
    std::map<ProjectPtr, PreviewSettings> settings;
    for (const Catalog& catalog : catalogs) {
        const Project& project = *catalog.project;
        const PreviewSettings& remembered =
            settings.try_emplace(catalog.project, project).first->second;
        const auto addSetupOf = [&](const Material& material, const GameProgram* program) {
            const Setup setup =
                setupFor(options, project, material, program, remembered.choicesFor(material));
            if (const auto url = splitMeshUrl(setup.choices.mesh))
                outlet.addInput(project.assets, url->file);
            outlet.addInput(project.assets, setup.choices.image);
            for (const ValueTexts* values :
                 {&setup.choices.standIns, &setup.overrides, &setup.fromCode}) {
                for (const auto& [key, text] : *values) outlet.addInput(project.assets, text);
            }
        };
        outlet.addInput(project.assets, catalog.path);
        if (catalog.materials.empty()) addSetupOf({}, nullptr);
        for (const MaterialEntry& entry : catalog.materials)
            addSetupOf(entry.material, catalog.programOf(&entry));
        for (const GameProgram& program : catalog.programs) {
            outlet.addInput(project.assets, program.pass().settings.vertexShader->text);
            outlet.addInput(project.assets, program.pass().settings.fragmentShader->text);
            if (program.material.span.file)
                outlet.addInput(project.assets, originOf(program.material));
        }
    }
}

void findObjects(const Projects& projects, std::vector<Tile>& tiles, Outlet& outlet) {
    ObjectFinder finder(projects);
    for (Tile& tile : tiles) {
        if (!tile.technique) continue;
        const Assets& assets = tile.catalog->project->assets;
        tile.objects = finder.find(tile.entry->material, tile.program());
        for (const Prop& object : tile.objects) {
            if (const auto url = splitMeshUrl(object.mesh)) outlet.addInput(assets, url->file);
            outlet.addInput(assets, object.image);
            for (const auto& [sampler, image] : object.images) outlet.addInput(assets, image);
        }
    }
}

void planPictures(std::span<const Tile> tiles, Outlet& outlet) {
    std::vector<std::string> stems;
    stems.reserve(tiles.size());
    for (const Tile& tile : tiles) stems.push_back(tile.fileStem);
    outlet.plan(stems);
}

/// A shader that nothing loads, or that is drawn by a guess, does not fail a whole collection.
Diagnostics amongOthers(const Tile& tile, Diagnostics found) {
    const GameProgram* program = tile.program();
    if (program == nullptr ||
        (program->isLoaded && !program->isGuess() && !program->guessesDefines))
        return found;
    for (Diagnostic& diagnostic : found)
        diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
    return found;
}

/// References that were made of a folder's materials alone go on passing.
void dropShadersWithoutReference(std::vector<Tile>& tiles, const PreviewOptions& options) {
    const Destination reference(options.reference);
    if (!reference.isFolder() || options.accept || holdsShaders(tiles.front().catalog->path))
        return;
    const std::size_t dropped = std::erase_if(tiles, [&](const Tile& tile) {
        const PictureName first{tile.fileStem,
                                options.frames > 0 ? std::optional(0) : std::nullopt};
        return tile.program() != nullptr && !diskFiles()->revision(reference.pathOf(first));
    });
    if (dropped > 0)
        logInfo(fmt::format("left out {} without a reference; --accept makes them",
                            counted(dropped, "shader")));
}

/// One call's way through its tiles.
class MaterialRun {
public:
    MaterialRun(const PreviewOptions& options, Outlet& outlet, glm::ivec2 size)
        : options_(options), outlet_(outlet), studio_(options, size), view_(options.stillView()) {}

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
        outlet_.report(drawn.diagnostics);
        if (!drawn.image) return;
        refuseUnknownNames();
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
        for (const ShaderInput& input : studio_.preview().inputs()) uniforms_.insert(input.name);
        if (view_.mode == ViewMode::Varying) varyings_.merge(studio_.varyings(view_));
        return drawn;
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
        const bool turns = options_.turntable || !studio_.preview().isAnimated();
        for (int frame = 0; frame < std::max(options_.frames, 1); ++frame) {
            const Image image =
                frame == 0 ? first : studio_.redraw(viewOfFrame(view_, options_, frame, turns));
            const PictureName name{tile.fileStem,
                                   options_.frames > 0 ? std::optional(frame) : std::nullopt};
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
            throw ToolError("--set: no shader uses a uniform " + quote(name) +
                            suggestion(name, uniforms_, "uniforms"));
        }
    }

    const PreviewOptions& options_;
    Outlet& outlet_;
    Studio studio_;
    View view_;
    std::set<const Project*> projects_;
    std::set<std::string> uniforms_;
    std::set<std::string> varyings_;
    std::size_t pictures_ = 0;
};

/// What an input holds.
struct Selection {
    bool ofFolder = false;
    std::string title{};
    std::vector<Catalog> catalogs{};
    std::vector<Tile> tiles{};
};

Selection selectTiles(const Projects& projects, const Projects::Input& input,
                      const PreviewOptions& options, Outlet& outlet) {
    if (options.frames > 0 && outlet.wantsGallery()) {
        throw ToolError(
            "--frames writes numbered images, and a gallery has none; name a .png file or a "
            "folder");
    }
    const bool ofFolder = isFolder(input.url);
    std::vector<Catalog> catalogs =
        ofFolder ? openFolder(projects, input.url, outlet)
                 : std::vector{holdsShaders(input.url) ? openShader(projects, input.url)
                                                       : openMaterials(input)};
    if (options.asEngine) std::ranges::for_each(catalogs, leaveSyntaxToEngine);
    addInputs(catalogs, options, outlet);
    const std::string path = ofFolder ? input.url : catalogs.front().path;
    std::vector<Tile> tiles =
        listTiles(catalogs, ofFolder ? path : folderOf(path), options.technique);
    if (tiles.empty()) refuseTechnique(catalogs, options.technique.value_or(""));
    dropShadersWithoutReference(tiles, options);
    if (options.mesh.empty()) findObjects(projects, tiles, outlet);
    return {ofFolder, std::string(fileNameOf(path)), std::move(catalogs), std::move(tiles)};
}

void drawCollection(const std::vector<Tile>& tiles, const std::string& title,
                    const PreviewOptions& options, Outlet& outlet) {
    if (options.frames > 0 && outlet.wantsOneImage()) {
        throw ToolError("--frames needs one material, as in FILE#ID, or a folder to write to");
    }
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
