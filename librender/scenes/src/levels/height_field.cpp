#include "levels/height_field.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/reading.h"
#include "image/image.h"

namespace matc {
namespace {

constexpr int kUsualPatchSize = 32;
constexpr float kUsualHeightRatio = 0.3F;

Diagnostic badHeightmap(const std::string& name, std::string message) {
    return makeDiagnostic(rules::kInvalidLevel, spanOfFile(name), std::move(message));
}

Checked<HeightField> readRawHeights(std::string_view bytes, const std::string& name,
                                    glm::ivec2 size) {
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    const std::size_t depth = bytes.size() / count;
    if (depth != 1 && depth != 2) {
        return badHeightmap(name,
                            fmt::format("{} by {} heights of 8 or 16 bits are {} or {} bytes, "
                                        "and the file has {}",
                                        size.x, size.y, count, 2 * count, bytes.size()));
    }
    HeightField field{size, std::vector<float>(count)};
    const auto byte = [&](std::size_t at) {
        return static_cast<float>(static_cast<std::uint8_t>(bytes[at]));
    };
    for (std::size_t at = 0; at < count; ++at) {
        field.heights[at] =
            depth == 1 ? byte(at) / 255 : (byte(2 * at) + 256 * byte(2 * at + 1)) / 65535;
    }
    return field;
}

/// Red, green and blue are the bytes of one number, so grey serves too.
Checked<HeightField> readImageHeights(std::string_view bytes, const std::string& name) {
    const auto file = decodeImage(bytes, name);
    if (!file) return {std::nullopt, file.diagnostics()};
    const Image& image = file->surfaces.front();
    if (file->info.kind != ImageKind::Png) return badHeightmap(name, "the heightmap is no PNG");
    if (image.width < 2 || image.height < 2)
        return badHeightmap(name, "a heightmap needs two rows and two columns");
    HeightField field{{image.width, image.height}, std::vector<float>(image.pixels.size() / 4)};
    for (std::size_t at = 0; at < field.heights.size(); ++at) {
        const glm::vec3 digits(image.pixels[4 * at], image.pixels[4 * at + 1],
                               image.pixels[4 * at + 2]);
        field.heights[at] = glm::dot(digits, glm::vec3(256, 1, 1.0F / 256)) / 65536;
    }
    return field;
}

/// One line of a patch's grid.
struct GridLine {
    int at = 0;
    int skirtSide = 0;  ///< -1 or 1 for the skirt before or after the others.
};

std::vector<GridLine> gridLines(int first, int last, int step, bool hasSkirt) {
    std::vector<GridLine> lines;
    if (hasSkirt) lines.push_back({first, -1});
    for (int at = first; at < last; at += step) lines.push_back({at});
    lines.push_back({last});
    if (hasSkirt) lines.push_back({last, 1});
    return lines;
}

/// Each cell is cut from its corner of greatest x and least z, as the engine's strips cut it.
std::vector<std::uint32_t> gridTriangles(std::uint32_t columns, std::uint32_t rows) {
    std::vector<std::uint32_t> indices;
    indices.reserve(std::size_t{6} * columns * rows);
    for (std::uint32_t row = 0; row + 1 < rows; ++row) {
        for (std::uint32_t corner = row * columns; corner + 1 < (row + 1) * columns; ++corner) {
            indices.insert(indices.end(), {corner, corner + columns, corner + 1, corner + 1,
                                           corner + columns, corner + columns + 1});
        }
    }
    return indices;
}

}  // namespace

Checked<HeightField> readHeightField(const FileSystem& files, const std::string& name,
                                     const LevelTerrain& terrain) {
    const auto bytes = files.read(name, kMaxImageFileBytes);
    if (!bytes) return {std::nullopt, bytes.diagnostics()};
    if (isLfsPointer(bytes.value())) return unreadableFile(name, "it is a Git LFS pointer");
    return terrain.rawSize ? readRawHeights(bytes.value(), name, *terrain.rawSize)
                           : readImageHeights(bytes.value(), name);
}

TerrainSurface::TerrainSurface(HeightField field, const LevelTerrain& terrain)
    : field_(std::move(field)),
      patchSize_(terrain.patchSize),
      skirt_(terrain.skirtScale),
      hasNormals_(!terrain.normalMap) {
    const glm::vec2 counts = field_.size;
    const glm::vec3 size =
        terrain.size != glm::vec3(0)
            ? terrain.size
            : glm::vec3(counts.x, (counts.x + counts.y) / 2 * kUsualHeightRatio, counts.y);
    scale_ = size / glm::vec3(counts.x - 1, 1, counts.y - 1);
    const int shorter = std::min(field_.size.x, field_.size.y);
    if (patchSize_ <= 0 || patchSize_ > shorter) patchSize_ = std::min(shorter, kUsualPatchSize);
    while (coarsest_ + 1 < terrain.detailLevels && (1 << coarsest_) < patchSize_) ++coarsest_;
}

glm::ivec2 TerrainSurface::patchCounts() const { return (field_.size - 2) / patchSize_ + 1; }

std::vector<PatchArea> TerrainSurface::patches() const {
    std::vector<PatchArea> areas;
    const glm::ivec2 last = field_.size - 1;
    for (int z = 0; z < last.y; z += patchSize_) {
        for (int x = 0; x < last.x; x += patchSize_)
            areas.push_back({{x, z}, glm::min(glm::ivec2(x, z) + patchSize_, last)});
    }
    return areas;
}

glm::vec3 TerrainSurface::pointAt(glm::ivec2 place) const {
    const glm::vec2 fromMiddle = glm::vec2(place) - glm::vec2(field_.size - 1) / 2.0F;
    return glm::vec3(fromMiddle.x, field_.at(place), fromMiddle.y) * scale_;
}

glm::vec3 TerrainSurface::normalAt(glm::ivec2 place, int step) const {
    const auto across = [&](int axis) {
        glm::ivec2 before = place;
        glm::ivec2 after = place;
        if (before[axis] >= step) before[axis] -= step;
        if (after[axis] + step < field_.size[axis]) after[axis] += step;
        return pointAt(after) - pointAt(before);
    };
    const glm::vec3 normal = glm::cross(across(1), across(0));
    return glm::length(normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 1, 0);
}

PartGeometry TerrainSurface::meshOf(const PatchArea& patch, int level) const {
    const int step = 1 << level;
    const std::vector<GridLine> columns = gridLines(patch.first.x, patch.last.x, step, skirt_ > 0);
    const std::vector<GridLine> rows = gridLines(patch.first.y, patch.last.y, step, skirt_ > 0);
    VertexTable table{.attributes = {{AttributeSlot::Position, 3}, {AttributeSlot::TexCoord0, 2}}};
    if (hasNormals_) table.attributes.push_back({AttributeSlot::Normal, 3});
    table.floats.reserve(columns.size() * rows.size() * table.stride());
    const glm::vec2 counts = field_.size;
    for (const GridLine& row : rows) {
        for (const GridLine& column : columns) {
            const glm::ivec2 place{column.at, row.at};
            const glm::vec2 side(column.skirtSide, column.skirtSide == 0 ? row.skirtSide : 0);
            glm::vec3 point = pointAt(place);
            if (side != glm::vec2(0)) point.y -= skirt_ * scale_.y;
            const glm::vec2 along = glm::vec2(place) / (counts - 1.0F);
            const glm::vec2 uv = glm::vec2(along.x, 1 - along.y) + side * skirt_ / counts;
            table.floats.insert(table.floats.end(), {point.x, point.y, point.z, uv.x, uv.y});
            if (!hasNormals_) continue;
            const glm::vec3 normal = normalAt(place, step);
            table.floats.insert(table.floats.end(), {normal.x, normal.y, normal.z});
        }
    }
    return {std::make_shared<const VertexTable>(std::move(table)),
            gridTriangles(static_cast<std::uint32_t>(columns.size()),
                          static_cast<std::uint32_t>(rows.size()))};
}

TerrainDetail TerrainSurface::detailOf(const PatchArea& patch, int level) const {
    TerrainDetail detail{pointAt(patch.first), pointAt(patch.first), level, coarsest_};
    for (int z = patch.first.y; z <= patch.last.y; ++z) {
        for (int x = patch.first.x; x <= patch.last.x; ++x) {
            const glm::vec3 point = pointAt({x, z});
            detail.low = glm::min(detail.low, point);
            detail.high = glm::max(detail.high, point);
        }
    }
    return detail;
}

}  // namespace matc
