#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "material/level_file.h"
#include "scenes/level.h"

namespace matc {

/// Heights from 0 to 1. x runs along a row, and z from the file's first row to its last.
struct HeightField {
    glm::ivec2 size{0};
    std::vector<float> heights{};

    [[nodiscard]] float at(glm::ivec2 place) const {
        return heights[static_cast<std::size_t>(place.y) * size.x + place.x];
    }
};

/// `name` is that of the terrain's heightmap in `files`.
Checked<HeightField> readHeightField(const FileSystem& files, const std::string& name,
                                     const LevelTerrain& terrain);

/// The heights from `first` to `last`, both included.
struct PatchArea {
    glm::ivec2 first{0};
    glm::ivec2 last{0};
};

/// A terrain in the space of its node, about whose origin it lies.
class TerrainSurface {
public:
    TerrainSurface(HeightField field, const LevelTerrain& terrain);

    /// Row by row.
    [[nodiscard]] std::vector<PatchArea> patches() const;
    [[nodiscard]] glm::ivec2 patchCounts() const;
    /// Past this level of detail, a patch has no vertex left to lose.
    [[nodiscard]] int coarsest() const { return coarsest_; }

    /// With a vertex at every 2^level-th height, and a skirt around it that hides cracks.
    [[nodiscard]] PartGeometry meshOf(const PatchArea& patch, int level) const;
    [[nodiscard]] TerrainDetail detailOf(const PatchArea& patch, int level) const;

private:
    [[nodiscard]] glm::vec3 pointAt(glm::ivec2 place) const;
    [[nodiscard]] glm::vec3 normalAt(glm::ivec2 place, int step) const;

    HeightField field_;
    glm::vec3 scale_{1};
    int patchSize_;
    int coarsest_ = 0;
    float skirt_;
    bool hasNormals_;
};

}  // namespace matc
