#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "image/image.h"
#include "preview/catalog.h"
#include "preview/inputs.h"
#include "preview/setup.h"

namespace matc::tool {

/// One technique of a material; or a material, or a whole file, that has none to show.
struct Tile {
    const Catalog* catalog = nullptr;
    const MaterialEntry* entry = nullptr;
    std::optional<std::size_t> technique{};

    std::string file{};            ///< From the folder that was asked for.
    std::string title{};           ///< The material's id, or else its file's name.
    std::string techniqueLabel{};  ///< Empty for an only technique without an id.
    std::string fileStem{};        ///< Legal on every system, and unlike those of the other tiles.
    std::vector<Prop> objects{};   ///< For Setup::objects.

    [[nodiscard]] bool isBase() const { return entry != nullptr && entry->isBase; }
    [[nodiscard]] const GameProgram* program() const { return catalog->programOf(entry); }
};

/// What came of drawing a tile.
struct Drawn {
    std::optional<Image> image{};
    Diagnostics diagnostics{};
    std::string mesh{};
    std::vector<StandIn> standIns{};

    /// The first of that severity, or null.
    [[nodiscard]] const Diagnostic* first(Severity severity) const;
    /// The error that ends the game, or null.
    [[nodiscard]] const Diagnostic* gameEnd() const;
};

/// The tiles of every material that the catalogs hold or name, in order. With `technique`, only
/// techniques of that id, or failing that of that number from 1.
[[nodiscard]] std::vector<Tile> listTiles(const std::vector<Catalog>& catalogs,
                                          const std::string& folder,
                                          const std::optional<std::string>& technique);

/// A shader that nothing loads, or that is drawn by a guess, does not fail a whole collection.
[[nodiscard]] Diagnostics amongOthers(const Tile& tile, Diagnostics found);

/// "12 materials in 3 files, and 2 shaders".
[[nodiscard]] std::string summarize(const std::vector<Tile>& tiles);

}  // namespace matc::tool
