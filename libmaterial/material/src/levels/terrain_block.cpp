#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "levels/level_reading.h"

namespace matc {
namespace {

constexpr std::string_view kDefaultTerrainMaterial = "res/materials/terrain.material";

std::optional<Properties> innerBlock(const Properties& block, std::string_view type) {
    const std::vector<Properties> inner = block.children();
    const auto found = std::ranges::find(inner, type, &Properties::type);
    return found == inner.end() ? std::nullopt : std::optional(*found);
}

void readHeightmap(const Properties& block, LevelTerrain& terrain, LevelReading& reading) {
    const auto inner = innerBlock(block, "heightmap");
    if (inner) reading.ignoreOthers(*inner, {"path", "size"});
    const auto link =
        reading.path(inner.value_or(block), inner ? "path" : "heightmap", "heightmap");
    if (!link) {
        reading.fail(inner.value_or(block).span(), "this terrain has no heightmap",
                     inner ? "add 'path = FILE'" : "add 'heightmap = FILE.png'");
        return;
    }
    const std::string extension = extensionOf(link->path.text);
    if (extension == ".raw" || extension == ".r16") {
        const auto size = inner ? reading.numbers(*inner, "size", 2) : std::nullopt;
        if (!size || std::min(size->x, size->y) < 2 || std::max(size->x, size->y) > 1e6F) {
            reading.fail(link->path.span, "a heightmap without a header needs its size",
                         "write a 'heightmap' block with 'path = FILE' and 'size = COLUMNS, ROWS'");
            return;
        }
        terrain.rawSize = glm::ivec2(*size);
    } else if (extension != ".png" && !link->path.text.starts_with('@')) {
        reading.fail(link->path.span, "a heightmap is a .png, .raw or .r16 file");
        return;
    }
    terrain.heightmap = link;
}

int readBlendChannel(const Properties& blend, LevelReading& reading) {
    const auto pair = blend.find("channel");
    if (!pair || pair->value.empty()) return 0;
    const std::size_t at = std::string_view("rgba0123").find(toLower(pair->value).front());
    if (at != std::string_view::npos) return static_cast<int>(at % 4);
    reading.ignore(pair->valueSpan, quote(pair->value) + " is no channel, so red is taken",
                   "write R, G, B or A");
    return 0;
}

std::optional<TerrainLayer> readLayer(const Properties& block, int index, LevelReading& reading) {
    reading.ignoreOthers(block, {"index", "row", "column"}, {"texture", "blend"});
    const auto texture = innerBlock(block, "texture");
    const auto image = texture ? reading.path(*texture, "path", "image") : std::nullopt;
    if (!texture || !image) {
        reading.fail(block.span(), "this layer has no image",
                     "add a 'texture' block with 'path = FILE'");
        return std::nullopt;
    }
    reading.ignoreOthers(*texture, {"path", "repeat"});
    TerrainLayer layer{.index = index,
                       .texture = *image,
                       .repeat = reading.numbers(*texture, "repeat", 2).value_or(glm::vec4(1)),
                       .row = reading.whole(block, "row"),
                       .column = reading.whole(block, "column"),
                       .span = block.span()};
    if (layer.row == -1) layer.row.reset();
    if (layer.column == -1) layer.column.reset();
    if (const auto blend = innerBlock(block, "blend")) {
        reading.ignoreOthers(*blend, {"path", "channel"});
        layer.blend = reading.path(*blend, "path", "image");
        layer.channel = readBlendChannel(*blend, reading);
    }
    return layer;
}

}  // namespace

LevelTerrain readTerrainBlock(const Properties& block, LevelReading& reading) {
    reading.ignoreOthers(
        block,
        {"heightmap", "size", "patchSize", "detailLevels", "skirtScale", "normalMap", "material"},
        {"heightmap", "layer"});
    LevelTerrain terrain{
        .size = reading.numbers(block, "size", 3).value_or(glm::vec4(0)),
        .patchSize = reading.whole(block, "patchSize").value_or(0),
        .detailLevels = std::max(reading.whole(block, "detailLevels").value_or(1), 1),
        .skirtScale = std::max(reading.number(block, "skirtScale").value_or(0), 0.0F),
        .material = {.path = {std::string(kDefaultTerrainMaterial), block.span()},
                     .what = "material file",
                     .isMaterial = true},
        .span = block.span()};
    readHeightmap(block, terrain, reading);
    if (const auto pair = block.find("normalMap")) {
        terrain.normalMap = reading.link({.path = textOf(*pair), .what = "image"});
    }
    const auto material = block.find("material");
    terrain.hasDefaultMaterial = !material || material->value.empty();
    if (material && !terrain.hasDefaultMaterial) {
        terrain.material.path = textOf(*material);
        reading.link(terrain.material);
    }
    int index = -1;
    for (const Properties& inner : block.children()) {
        if (inner.type() != "layer") continue;
        index = reading.whole(inner, "index").value_or(index + 1);
        if (auto layer = readLayer(inner, index, reading)) terrain.layers.push_back(*layer);
    }
    return terrain;
}

}  // namespace matc
