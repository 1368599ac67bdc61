#include "preview/output/tiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "common/console.h"
#include "preview/origin.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

/// Three of these stay within the 255 bytes that file systems allow a name.
constexpr std::size_t kMaxNamePartBytes = 72;

std::string toNamePart(std::string_view text) {
    text.remove_prefix(text.size() - std::min(text.size(), kMaxNamePartBytes));
    while (!text.empty() && (text[0] & 0xC0) == 0x80) text.remove_prefix(1);
    std::string part = toValidUtf8(text);
    const auto isUnsafe = [](char c) { return (c & 0x80) == 0 && !isWordCharacter(c) && c != '-'; };
    std::ranges::replace_if(part, isUnsafe, '_');
    return part;
}

void nameFiles(std::vector<Tile>& tiles) {
    std::map<std::string, int> uses;
    for (Tile& tile : tiles) {
        tile.fileStem =
            toNamePart(holdsShaders(tile.file) ? tile.file : withoutExtension(tile.file));
        if (!tile.technique) continue;
        const Material& material = tile.entry->material;
        for (const std::string& id : {material.id, material.techniques[*tile.technique].id}) {
            if (!id.empty()) tile.fileStem += "--" + toNamePart(id);
        }
        const int use = ++uses[toLower(tile.fileStem)];
        if (use > 1) tile.fileStem += fmt::format("~{}", use);
    }
}

void addTiles(std::vector<Tile>& tiles, Tile tile, const std::optional<std::string>& wanted) {
    const Material& material = tile.entry->material;
    const GameProgram* program = tile.program();
    if (!material.id.empty()) tile.title = material.id;
    if (program != nullptr)
        tile.title = fileNameOf(program->shader == tile.catalog->path ? program->shader
                                                                      : originOf(material));
    if (material.techniques.empty() && !(wanted && tile.isBase())) tiles.push_back(tile);

    const bool byId = wanted && material.findTechnique(*wanted) != nullptr;
    for (std::size_t index = 0; index < material.techniques.size(); ++index) {
        const std::string& id = material.techniques[index].id;
        const std::string number = std::to_string(index + 1);
        if (wanted && *wanted != (byId ? id : number)) continue;
        tile.technique = index;
        tile.techniqueLabel =
            id.empty() && material.techniques.size() > 1 ? "technique " + number : id;
        if (tile.catalog->programs.size() > 1)
            tile.techniqueLabel = describePartner(*program, originOf(material));
        tiles.push_back(tile);
    }
}

}  // namespace

const Diagnostic* Drawn::first(Severity severity) const {
    const auto found = std::ranges::find(diagnostics, severity, &Diagnostic::severity);
    return found == diagnostics.end() ? nullptr : &*found;
}

const Diagnostic* Drawn::gameEnd() const {
    const auto found = std::ranges::find_if(diagnostics, [](const Diagnostic& one) {
        return one.endsGame && one.severity == Severity::Error;
    });
    return found == diagnostics.end() ? nullptr : &*found;
}

std::vector<Tile> listTiles(const std::vector<Catalog>& catalogs, const std::string& folder,
                            const std::optional<std::string>& technique) {
    std::vector<Tile> tiles;
    for (const Catalog& catalog : catalogs) {
        Tile tile{.catalog = &catalog,
                  .file = isStockPath(catalog.path) ? std::string(fileNameOf(catalog.path))
                                                    : relativePath(catalog.path, folder),
                  .title = std::string(stemOf(catalog.path))};
        if (hasErrors(catalog.diagnostics)) {
            tiles.push_back(tile);
            continue;
        }
        for (std::size_t index = 0; index < catalog.materials.size(); ++index) {
            tile.entry = &catalog.materials[index];
            if (catalog.named.value_or(index) == index) addTiles(tiles, tile, technique);
        }
    }
    nameFiles(tiles);
    return tiles;
}

Diagnostics amongOthers(const Tile& tile, Diagnostics found) {
    const GameProgram* program = tile.program();
    if (program == nullptr ||
        (program->isLoaded && !program->isGuess() && !program->guessesDefines))
        return found;
    for (Diagnostic& diagnostic : found)
        diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
    return found;
}

std::string summarize(const std::vector<Tile>& tiles) {
    std::set<const Catalog*> files;
    std::set<const MaterialEntry*> materials;
    std::set<const Catalog*> shaders;
    for (const Tile& tile : tiles) {
        if (holdsShaders(tile.catalog->path)) {
            shaders.insert(tile.catalog);
            continue;
        }
        files.insert(tile.catalog);
        if (tile.entry != nullptr) materials.insert(tile.entry);
    }
    if (files.empty()) return counted(shaders.size(), "shader");
    return counted(materials.size(), "material") + " in " + counted(files.size(), "file") +
           (shaders.empty() ? "" : ", and " + counted(shaders.size(), "shader"));
}

}  // namespace matc::tool
