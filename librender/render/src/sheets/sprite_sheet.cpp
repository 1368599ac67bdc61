#include <algorithm>
#include <cmath>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "sheets/sheet_formats.h"

namespace matc {
namespace {

SpriteSheet readEitherSheet(std::string_view text) {
    const std::string_view content =
        trim(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    if (content.starts_with('<')) return sheets::readPlistSheet(text);
    if (content.starts_with('{')) return sheets::readJsonSheet(text);
    throw sheets::BadSheet("it is neither an XML property list nor JSON", 0);
}

}  // namespace

void sheets::completeSprite(PackedSprite& sprite, const PackedPolygon& polygon, glm::vec2 sheetSize,
                            std::size_t offset) {
    const Rect& rect = *sprite.frame.rect;
    const glm::vec2 size = *sprite.frame.untrimmedSize;
    for (const float number : {rect.x, rect.y, rect.width, rect.height, size.x, size.y}) {
        if (number < 0 || !std::isfinite(number)) {
            throw BadSheet("a frame has a negative or absurd place or size", offset);
        }
    }
    if (polygon.indices.empty()) return;

    const std::size_t count = polygon.corners.size() / 2;
    const auto isCorner = [&](double index) {
        return index >= 0 && index < static_cast<double>(count);
    };
    if (polygon.corners.size() != polygon.texels.size() || polygon.indices.size() % 3 != 0 ||
        !std::ranges::all_of(polygon.indices, isCorner)) {
        throw BadSheet("a frame's triangles do not match its vertices", offset);
    }
    if (sheetSize.x <= 0 || sheetSize.y <= 0) {
        throw BadSheet("it has polygons, and does not give the size of its image", offset);
    }
    for (std::size_t i = 0; i < 2 * count; i += 2) {
        sprite.triangles.vertices.push_back(
            {.position = {polygon.corners[i], size.y - polygon.corners[i + 1], 0},
             .uv = glm::vec2(polygon.texels[i], polygon.texels[i + 1]) / sheetSize});
    }
    sprite.triangles.indices.assign(polygon.indices.begin(), polygon.indices.end());
}

Checked<SpriteSheet> loadSpriteSheet(const Assets& assets, std::string_view path) {
    auto name = findFile(assets, path);
    if (!name) return {std::nullopt, std::move(name).diagnostics()};
    auto file = readSource(assets, name.value());
    if (!file) return {std::nullopt, std::move(file).diagnostics()};
    const std::string_view text = file.value()->text();

    SpriteSheet sheet;
    try {
        sheet = readEitherSheet(text);
    } catch (const sheets::BadSheet& error) {
        const Span place =
            spanOf(file.value(), text.substr(std::min(error.offset, text.size()), 0));
        return makeDiagnostic(rules::kInvalidSpriteSheet, place,
                              std::string("cannot read the sprite sheet: ") + error.what());
    }
    const Span mention =
        spanOf(file.value(),
               text.substr(std::min(text.find(sheet.image), text.size()), sheet.image.size()));
    if (sheet.image.empty()) {
        const std::string_view own = fileNameOf(path);
        sheet.image = std::string(withoutExtension(own)) + ".png";
    }
    if (!isAbsolutePath(sheet.image))
        sheet.image.insert(0, path.substr(0, path.size() - fileNameOf(path).size()));
    // Dropping a `..` that follows a symbolic link would name another file.
    if (std::string normal = normalizePath(sheet.image);
        assets.find(normal) == assets.find(sheet.image))
        sheet.image = std::move(normal);
    auto image = findFile(assets, sheet.image, mention);
    if (!image) return {std::nullopt, std::move(image).diagnostics()};
    return sheet;
}

}  // namespace matc
