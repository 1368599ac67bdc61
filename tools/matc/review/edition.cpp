#include "review/edition.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/saving.h"
#include "common/progress.h"
#include "preview/origin.h"
#include "preview/output/catalog_check.h"
#include "preview/output/selection.h"
#include "preview/shader_catalog.h"
#include "review/ingredients.h"
#include "review/past_files.h"

namespace matc::tool {
namespace {

std::vector<MaterialLines> linesOfLineage(const Document& document, BlockIndex material) {
    const SyntaxTree& tree = document.syntax();
    const SourceFile& file = *tree.file;
    std::vector<MaterialLines> lineage;
    for (const BlockIndex block : document.lineage(material)) {
        const Range extent = tree.extent(document.block(block).node);
        MaterialLines lines{std::string(document.id(block)), file.position(extent.begin).line,
                            file.position(extent.end).line};
        for (int line = lines.first; line <= lines.last; ++line)
            (lines.text += file.line(line)) += '\n';
        lineage.push_back(std::move(lines));
    }
    return lineage;
}

/// What no material owns goes to those that use its file, or else to all.
void shareOutFindings(const Diagnostics& found, std::span<Reviewed> ofFile) {
    for (const Diagnostic& diagnostic : found) {
        const auto uses = [&](const Reviewed& one) {
            return diagnostic.span.file && one.files.contains(diagnostic.span.file->name());
        };
        const bool isUsed = std::ranges::any_of(ofFile, uses);
        for (Reviewed& one : ofFile) {
            if (!isUsed || uses(one)) one.diagnostics.push_back(diagnostic);
        }
    }
}

/// What examines the files of one project.
struct Examiner {
    Examiner(const Project& project, const PreviewOptions& options)
        : checker(project.assets, project.checkOptions), ingredients(project, options) {}

    [[nodiscard]] std::vector<Reviewed> examine(const Catalog& catalog,
                                                const std::vector<const Tile*>& tiles) const {
        CatalogFindings findings = checkCatalog(checker, catalog);
        DocumentPtr document;
        std::vector<Reviewed> all;
        for (const MaterialEntry& entry : catalog.materials) {
            const Material& material = entry.material;
            const GameProgram* program = catalog.programOf(&entry);
            Reviewed& one = all.emplace_back(
                Reviewed{.catalog = &catalog,
                         .entry = &entry,
                         .key = program != nullptr ? describePartner(*program, originOf(material))
                                                   : material.id,
                         .title = program != nullptr || material.id.empty()
                                      ? std::string(fileNameOf(catalog.path))
                                      : material.id,
                         .diagnostics = std::move(findings[&entry])});
            std::ranges::copy_if(tiles, std::back_inserter(one.tiles), [&](const Tile* tile) {
                return tile->technique && tile->entry == &entry;
            });
            ingredients.addTo(one);
            if (entry.block == kAbsent) continue;
            if (!document) document = Document::parse(material.span.file);
            one.lineage = linesOfLineage(*document, entry.block);
        }
        if (all.empty()) {
            all.push_back({.catalog = &catalog, .title = std::string(fileNameOf(catalog.path))});
            addDrawnDiagnostics(findings[nullptr], catalog.diagnostics);
        }
        shareOutFindings(findings[nullptr], all);
        return all;
    }

    Checker checker;
    Ingredients ingredients;
};

}  // namespace

void Edition::open(const std::string& input, const std::string& around) {
    if (projects_.isFolder(input)) {
        catalogs_ = openFolder(projects_, input, problems_);
    } else if ((around.empty() || holdsShaders(input)) && files().revision(input)) {
        catalogs_ = {openCatalog(projects_, {input, projects_.of(input)})};
    }
    if (around.empty() || isInside(around, input)) return;
    for (Catalog& catalog : openFolder(projects_, around, problems_)) {
        if (!isInside(catalog.path, input)) catalogs_.push_back(std::move(catalog));
    }
}

Edition::Edition(Projects projects, const ReviewScope& scope, const PreviewOptions& options)
    : projects_(std::move(projects)) {
    const std::string& input = scope.input;
    const bool hasId = !holdsShaders(input) &&
                       extensionOf(input.substr(0, input.rfind('#'))) == ".material" &&
                       !files().revision(input);
    const std::size_t mark = hasId ? input.rfind('#') : std::string::npos;
    open(input.substr(0, mark), scope.around);
    std::erase_if(catalogs_, [&](const Catalog& catalog) {
        return !scope.leftOut.empty() && isInside(realNameOf(catalog.path), scope.leftOut);
    });
    tiles_ = listTiles(catalogs_, folderOf(input), std::nullopt);
    findObjects(projects_, tiles_);

    std::map<ProjectPtr, Examiner> examiners;
    for (const Catalog& catalog : catalogs_)
        examiners.try_emplace(catalog.project, *catalog.project, options);
    std::vector<std::vector<const Tile*>> tiles(catalogs_.size());
    for (const Tile& tile : tiles_) tiles[tile.catalog - catalogs_.data()].push_back(&tile);
    std::vector<std::vector<Reviewed>> found(catalogs_.size());
    Progress progress("checking file", catalogs_.size());
    parallelFor(catalogs_.size(), [&](std::size_t at) {
        found[at] = examiners.at(catalogs_[at].project).examine(catalogs_[at], tiles[at]);
        progress.advance();
    });
    for (std::vector<Reviewed>& ofFile : found) {
        for (Reviewed& one : ofFile) {
            if (mark == std::string::npos || one.entry == nullptr ||
                one.key == input.substr(mark + 1))
                all_.push_back(std::move(one));
        }
    }
}

}  // namespace matc::tool
