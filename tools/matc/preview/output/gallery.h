#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "matc/material/check.h"
#include "preview/live/packer.h"
#include "preview/live/runtime.h"
#include "preview/output/catalog_check.h"
#include "preview/output/tiles.h"

namespace matc::tool {

/// A web page of tiles, with their diagnostics and the checker's. It needs no other file. Only
/// a live one has a script.
class Gallery {
public:
    /// `size` is that of its pictures. Throws ToolError if it is to be live, and there is no
    /// runtime.
    Gallery(std::string title, const std::vector<Tile>& tiles, const PreviewOptions& options,
            glm::ivec2 size);

    /// Each tile in turn.
    void add(const Tile& tile, const Drawn& drawn);
    /// Instead, in a live gallery whose pictures are left to the browser. Returns what is known to
    /// be wrong without drawing.
    Diagnostics addUndrawn(const Tile& tile);

    [[nodiscard]] std::string html() &&;

private:
    /// One material, or a file that has none to show.
    struct Card {
        const Tile* first = nullptr;
        std::size_t figureCount = 0;
        std::string figures{};
        Diagnostics diagnostics{};
        std::vector<StandIn> standIns{};
    };

    struct Live {
        ViewerRuntime runtime;
        Packer packer;
    };

    void checkFile(const Catalog& catalog);
    /// `bundled` is the tile's place in the bundle.
    void addFigure(const Tile& tile, const Drawn& drawn, std::optional<std::size_t> bundled);
    [[nodiscard]] std::string htmlOf(Card card) const;

    std::string title_;
    std::string summary_;
    std::optional<Live> live_;
    std::vector<Card> cards_;
    std::set<std::string> privateFolders_;
    std::map<ProjectPtr, Checker> checkers_;
    CatalogFindings checked_;  ///< Of the current file.
};

}  // namespace matc::tool
