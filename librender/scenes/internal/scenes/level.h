#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/report.h"
#include "content/model.h"
#include "matc/render/loaded_material.h"

// A GamePlay3D level, or any model, put together as that engine does it. Nothing here needs OpenGL.
namespace matc {

class EngineReader;

/// A material as a scene or a level asks for it.
struct MaterialUse {
    Material material{};
    MaterialOptions options{};
    Span mention{};
    bool isOnSprite = false;
};

struct WornMaterial {
    std::string
        url{};  ///< `FILE#ID`, with a name in Assets::files(); the level's, if written there.
    std::optional<MaterialUse> use{};  ///< Nothing if it cannot be read.
};

/// One of the meshes of a terrain's patch, of which the camera chooses one.
struct TerrainDetail {
    glm::vec3 low{0};  ///< The patch's box, in the space of its node.
    glm::vec3 high{0};
    int level = 0;  ///< The finest is 0.
    int coarsest = 0;
};

struct LevelPart {
    PartIndex index{};
    std::string file{};          ///< The model or heightmap that it comes from.
    std::string nodeInFile{};    ///< Its node's name there, before the level renamed it.
    ModelIndex material{};       ///< Among Level::materials.
    Span place{};                ///< Where the level gives it that.
    bool isTransparent = false;  ///< Its node has that tag.
    /// False inside a tree of joints that no skin leads to, which the engine takes out of the
    /// scene.
    bool isWalked = true;
    std::optional<TerrainDetail> detail{};
};

struct Level {
    /// The bundles and terrains as one tree, with cameras, lights and clips.
    ModelDesc model{};
    std::vector<WornMaterial> materials{};
    /// Every part, in the order of the engine's walk.
    std::vector<LevelPart> parts{};
    /// Whether the files are GamePlay3D's. Other models have materials of their own, in `model`.
    bool isEngines = false;

    /// What only the bundles and heightmaps can show to be wrong.
    Diagnostics mistakes{};
    /// What a Checker would report too: of the level's text, and of the files that it names.
    Diagnostics flaws{};

    [[nodiscard]] const std::string& nodeOf(const LevelPart& part) const {
        return model.nodes[part.index.node].name;
    }
    /// The parts that wear the material whose header this is.
    [[nodiscard]] std::vector<const LevelPart*> wearersOf(const Span& header) const;
};

struct LevelOptions {
    /// False gives a terrain one small patch for each of its materials, which is enough to check
    /// it.
    bool wholeTerrains = true;
    /// False leaves out the mistakes that only a material's shaders can show.
    bool checksMeshes = true;
    /// The technique that the game chooses, and what it appends to the defines.
    std::function<MaterialOptions(const Material&)> optionsOf = [](const Material&) {
        return MaterialOptions();
    };
    /// If there is one, materials are as it reads them.
    EngineReader* reader = nullptr;
};

/// A `.scene` or `.terrain` file, or a model.
[[nodiscard]] bool isLevelPath(std::string_view path);

/// `name` is a name in Assets::files(). It fails only if there is nothing to put together.
Checked<Level> readLevel(const Assets& assets, const std::string& name,
                         const LevelOptions& options = {});

/// Adds the clips of the `.animation` files beside a level's own that are meant for it: by their
/// name, by the id of their animation, or by having the clip `wanted`.
void addClipsBeside(const Assets& assets, const std::string& name, std::string_view wanted,
                    Level& level);

}  // namespace matc
