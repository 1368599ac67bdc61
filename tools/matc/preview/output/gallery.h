#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "matc/material/check.h"
#include "preview/output/tiles.h"

namespace matc::tool {

/// A web page of tiles, with their diagnostics and the checker's. It needs no other file, and has
/// no script.
class Gallery {
public:
    Gallery(std::string title, const std::vector<Tile>& tiles);

    /// Each tile in turn.
    void add(const Tile& tile, const Drawn& drawn);

    [[nodiscard]] std::string html() const;

private:
    /// One material, or a file that has none to show.
    struct Card {
        const Tile* first = nullptr;
        std::size_t figureCount = 0;
        std::string figures{};
        Diagnostics diagnostics{};
        std::vector<StandIn> standIns{};
    };

    void checkFile(const Catalog& catalog);
    [[nodiscard]] static std::string htmlOf(const Card& card);

    std::string title_;
    std::string summary_;
    std::vector<Card> cards_;
    std::map<ProjectPtr, Checker> checkers_;
    /// What the checker found in the current file, by material; null for the file as a whole.
    std::map<const MaterialEntry*, Diagnostics> checked_;
};

}  // namespace matc::tool
