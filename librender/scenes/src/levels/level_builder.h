#pragma once

#include <map>
#include <string>
#include <vector>

#include "material/engine_reader.h"
#include "material/level_file.h"
#include "scenes/level.h"

namespace matc {

/// A material of Level::materials, and the line that names it.
struct Wearing {
    std::size_t material = 0;
    Span place{};
};

/// What a level knows of a node, besides its NodeDesc.
struct LevelNode {
    std::string file{};
    std::string nameInFile{};
    ModelIndex joints{};   ///< The top of the tree that holds those of its skin.
    bool isListed = true;  ///< False for such a top, which only its skin leads to.
    bool isTransparent = false;
    std::optional<Wearing> fallback{};
    std::map<std::size_t, Wearing> ofPart{};
    const LevelTerrain* terrain = nullptr;
    std::vector<TerrainDetail> details{};  ///< One for each part, once a terrain is made.
};

/// A level while it is put together.
struct LevelBuilder {
    const Assets& assets;
    const LevelOptions& options;
    Level level{};
    std::vector<LevelNode> nodes{};  ///< Beside those of the model.

    /// Nothing if it cannot be had. It is read once.
    const ModelDesc* bundle(const LevelLink& link);
    /// Notes the nodes that the model has gained from a bundle.
    void adoptNodes(const std::string& file, const Span& mention);

    /// The name of a file that the level needs.
    std::optional<std::string> locate(const LevelLink& link);
    /// Null if it cannot be read.
    std::shared_ptr<const Material> readMaterial(const LevelLink& link);
    std::size_t wear(const LevelMaterial& material);
    /// addMaterial(), of what LevelOptions::reader makes of it.
    std::size_t addWritten(const Material& material, Fetch fetch, const Span& mention);
    std::size_t addMaterial(const Material& material, std::vector<std::string> defines,
                            const Span& mention);
    std::size_t addUnreadMaterial(std::string url);

    /// Without `under`, those at the top that the engine lists.
    [[nodiscard]] std::vector<std::size_t> childrenOf(ModelIndex under) const;

    std::map<std::string, std::optional<ModelDesc>> bundles{};
    /// By the file and the offset of the header.
    std::map<std::pair<std::string, std::uint32_t>, std::size_t> plainMaterials{};
};

/// Loads the scene's bundle, matches its blocks to nodes, and applies them.
void assembleScene(const LevelScene& scene, LevelBuilder& builder);

/// Gives a node the patches of its terrain, and their materials.
void buildTerrain(std::size_t node, LevelBuilder& builder);

/// Holds each material against the meshes that wear it.
void checkMeshFit(const Assets& assets, Level& level);

}  // namespace matc
