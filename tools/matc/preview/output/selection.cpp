#include "preview/output/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "common/exit_code.h"
#include "common/log.h"
#include "preview/engine_view.h"
#include "preview/objects/finder.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"
#include "preview/output/outlet.h"
#include "preview/settings.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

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

void addObjectsAsInputs(const std::vector<Tile>& tiles, Outlet& outlet) {
    for (const Tile& tile : tiles) {
        const Assets& assets = tile.catalog->project->assets;
        for (const Prop& object : tile.objects) {
            if (const auto url = splitMeshUrl(object.mesh)) outlet.addInput(assets, url->file);
            outlet.addInput(assets, object.image);
            for (const auto& [sampler, image] : object.images) outlet.addInput(assets, image);
        }
    }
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

}  // namespace

std::vector<Catalog> openFolder(const Projects& projects, const std::string& folder,
                                Diagnostics& problems) {
    const Walk walk = projects.collectMaterials({folder});
    append(problems, walk.problems);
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
    return catalogs;
}

Catalog openCatalog(const Projects& projects, const Projects::Input& input) {
    return holdsShaders(input.url) ? openShader(projects, input.url) : openMaterials(input);
}

void findObjects(const Projects& projects, std::vector<Tile>& tiles) {
    ObjectFinder finder(projects);
    for (Tile& tile : tiles) {
        if (tile.technique) tile.objects = finder.find(tile.entry->material, tile.program());
    }
}

Selection selectTiles(const Projects& projects, const Projects::Input& input,
                      const PreviewOptions& options, Outlet& outlet) {
    if (options.frames > 0 && outlet.wantsGallery()) {
        throw ToolError(
            "--frames writes numbered images, and a gallery has none; name a .png file or a "
            "folder");
    }
    const bool ofFolder = isFolder(input.url);
    Diagnostics problems;
    std::vector<Catalog> catalogs = ofFolder ? openFolder(projects, input.url, problems)
                                             : std::vector{openCatalog(projects, input)};
    outlet.report(problems);
    if (catalogs.empty()) {
        throw ToolError(
            fmt::format("there are no materials or shaders in '{}'", displayPath(input.url)));
    }
    if (options.asEngine) std::ranges::for_each(catalogs, leaveSyntaxToEngine);
    addInputs(catalogs, options, outlet);
    const std::string path = ofFolder ? input.url : catalogs.front().path;
    std::vector<Tile> tiles =
        listTiles(catalogs, ofFolder ? path : folderOf(path), options.technique);
    if (tiles.empty()) refuseTechnique(catalogs, options.technique.value_or(""));
    dropShadersWithoutReference(tiles, options);
    if (options.mesh.empty()) findObjects(projects, tiles);
    addObjectsAsInputs(tiles, outlet);
    return {ofFolder, std::string(fileNameOf(path)), std::move(catalogs), std::move(tiles)};
}

std::string suggestion(std::string_view word, const std::set<std::string>& names,
                       std::string_view noun) {
    constexpr std::size_t kMostListed = 12;
    std::vector<std::string_view> candidates(names.begin(), names.end());
    if (const auto near = nearest(word, candidates)) return "; did you mean " + quote(*near) + "?";
    if (candidates.empty() || candidates.size() > kMostListed) return "";
    return fmt::format("; the {} are {}", noun, listOf(candidates, "and"));
}

}  // namespace matc::tool
