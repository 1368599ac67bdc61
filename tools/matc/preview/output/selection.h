#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "preview/options.h"
#include "preview/output/tiles.h"

// From a command's input to the tiles that are drawn.
namespace matc::tool {

class Outlet;

/// The materials below an absolute folder, and then its shaders. Folders that cannot be read add to
/// `problems`.
[[nodiscard]] std::vector<Catalog> openFolder(const Projects& projects, const std::string& folder,
                                              Diagnostics& problems);
/// Of a material file, or of a shader.
[[nodiscard]] Catalog openCatalog(const Projects& projects, const Projects::Input& input);

/// Sets Tile::objects.
void findObjects(const Projects& projects, std::vector<Tile>& tiles);

/// What an input holds.
struct Selection {
    bool ofFolder = false;
    std::string title{};
    std::vector<Catalog> catalogs{};
    std::vector<Tile> tiles{};
};

/// It tells the outlet of the inputs. Throws ToolError if there is no tile.
[[nodiscard]] Selection selectTiles(const Projects& projects, const Projects::Input& input,
                                    const PreviewOptions& options, Outlet& outlet);

/// The end of a message about a `word` that is none of the `names`, which are some `noun`.
[[nodiscard]] std::string suggestion(std::string_view word, const std::set<std::string>& names,
                                     std::string_view noun);

}  // namespace matc::tool
