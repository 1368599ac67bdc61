#include "preview/output/contact_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "base/paths.h"
#include "common/exit_code.h"

namespace matc::tool {
namespace {

constexpr int kUsualTileSide = 256;
constexpr int kSmallestTileSide = 64;
constexpr int kGap = 12;
constexpr int kHeadingHeight = 44;
constexpr int kLabelHeight = 44;
constexpr int kNoticeLineHeight = 18;

constexpr std::array<std::uint8_t, 4> kPaper{20, 21, 25, 255};
const glm::u8vec3 kInk{236, 238, 242};
const glm::u8vec3 kFaintInk{150, 156, 170};
const glm::u8vec3 kErrorInk{255, 138, 128};
const glm::u8vec3 kWarningInk{255, 204, 102};
const glm::u8vec3 kBaseInk{140, 190, 255};

glm::ivec2 cellOf(glm::ivec2 tileSize) {
    return tileSize + glm::ivec2(kGap, kLabelHeight + kGap / 2);
}

/// Somewhat wider than high, as a screen is.
int columnsFor(std::size_t tiles, glm::ivec2 tileSize) {
    const glm::dvec2 cell = cellOf(tileSize);
    const auto count = static_cast<double>(tiles);
    const double most = std::clamp(std::ceil(std::sqrt(1.4 * count * cell.y / cell.x)), 1.0, count);
    return static_cast<int>(std::ceil(count / std::ceil(count / most)));
}

glm::i64vec2 sheetSizeFor(std::size_t tiles, glm::ivec2 tileSize) {
    const std::size_t columns = columnsFor(tiles, tileSize);
    const glm::i64vec2 cells(columns, (tiles + columns - 1) / columns);
    return cells * glm::i64vec2(cellOf(tileSize)) + glm::i64vec2(kGap, kHeadingHeight);
}

}  // namespace

glm::ivec2 ContactSheet::tileSizeFor(std::size_t tiles, std::optional<glm::ivec2> asked,
                                     glm::ivec2 pictures) {
    for (glm::ivec2 size = asked.value_or(glm::ivec2(kUsualTileSide));; size /= 2) {
        const glm::i64vec2 whole = sheetSizeFor(tiles, size * pictures);
        if (std::max(whole.x, whole.y) <= kMaxImageSide && whole.x * whole.y <= kMaxImagePixels) {
            return size;
        }
        if (asked || size.x <= kSmallestTileSide) {
            throw ToolError(fmt::format(
                "a sheet of {} pictures would be {}x{} pixels, which is past the limit; use a "
                "smaller --size, or write a gallery (-o NAME.html) or a folder (-o NAME/)",
                tiles, whole.x, whole.y));
        }
    }
}

ContactSheet::ContactSheet(std::string_view title, const std::vector<Tile>& tiles,
                           glm::ivec2 tileSize)
    : tileSize_(tileSize), columns_(columnsFor(tiles.size(), tileSize)) {
    const glm::ivec2 size = sheetSizeFor(tiles.size(), tileSize);
    image_ = {size.x, size.y, std::vector<std::uint8_t>(std::size_t{4} * size.x * size.y)};
    for (std::size_t at = 0; at < image_.pixels.size(); at += kPaper.size()) {
        std::memcpy(&image_.pixels[at], kPaper.data(), kPaper.size());
    }
    const int room = size.x - 2 * kGap;
    large_.write(image_, {kGap, 14}, room, title, kInk);
    const int used = large_.widthOf(title) + kGap;
    const std::string summary = summarize(tiles);
    if (used + small_.widthOf(summary) <= room) {
        small_.write(image_, {kGap + used, 17}, room, summary, kFaintInk);
    }
}

void ContactSheet::add(const Tile& tile, const Drawn& drawn) {
    const glm::ivec2 cell(added_ % columns_, added_ / columns_);
    const glm::ivec2 at = glm::ivec2(kGap, kHeadingHeight) + cell * cellOf(tileSize_);
    ++added_;
    if (drawn.image) {
        const std::size_t rowBytes = std::size_t{4} * tileSize_.x;
        for (int row = 0; row < tileSize_.y; ++row) {
            const std::size_t first = static_cast<std::size_t>(at.y + row) * image_.width + at.x;
            std::memcpy(&image_.pixels[first * 4], &drawn.image->pixels[row * rowBytes], rowBytes);
        }
    } else {
        addNotice(at, drawn);
    }

    glm::ivec2 badge = at + 6;
    if (tile.isBase()) badge = addBadge(badge, "base", kBaseInk);
    if (drawn.first(Severity::Error) != nullptr) {
        addBadge(badge, drawn.gameEnd() != nullptr ? "game ends" : "error", kErrorInk);
    } else if (const Diagnostic* warning = drawn.first(Severity::Warning)) {
        addBadge(badge, warning->rule, kWarningInk);
    }
    if (std::ranges::any_of(drawn.standIns, &StandIn::isUnsupplied) &&
        tileSize_.y >= kSmallestTileSide)
        addBadge(at + glm::ivec2(6, tileSize_.y - 26), "unset in game", kWarningInk);

    const std::string name =
        tile.techniqueLabel.empty() ? tile.title : tile.title + " · " + tile.techniqueLabel;
    const Lettering& letters = large_.widthOf(name) <= tileSize_.x ? large_ : small_;
    letters.write(image_, at + glm::ivec2(0, tileSize_.y + 6), tileSize_.x, name, kInk);
    const bool pathFits = small_.widthOf(tile.file) <= tileSize_.x;
    small_.write(image_, at + glm::ivec2(0, tileSize_.y + 26), tileSize_.x,
                 pathFits ? tile.file : fileNameOf(tile.file), kFaintInk);
}

void ContactSheet::addNotice(glm::ivec2 at, const Drawn& drawn) {
    const Diagnostic* error =
        drawn.gameEnd() != nullptr ? drawn.gameEnd() : drawn.first(Severity::Error);
    fillRect(image_, at, tileSize_, error != nullptr ? kErrorInk : kBaseInk, 24);
    const int width = tileSize_.x - 2 * kGap;
    const int room = (tileSize_.y - 64) / kNoticeLineHeight;
    if (room < 1 || width < kGap) return;
    const auto lines = small_.wrap(
        error != nullptr ? error->message
                         : "It leaves its shaders to the materials that inherit from it.",
        width, room);
    at += glm::ivec2(kGap, (tileSize_.y - static_cast<int>(lines.size()) * kNoticeLineHeight) / 2);
    for (const std::string& line : lines) {
        small_.write(image_, at, width, line, error != nullptr ? kErrorInk : kFaintInk);
        at.y += kNoticeLineHeight;
    }
}

glm::ivec2 ContactSheet::addBadge(glm::ivec2 at, std::string_view text, glm::u8vec3 color) {
    const int width = std::min(small_.widthOf(text), std::max(tileSize_.x / 2, 36));
    fillRect(image_, at, {width + 12, 20}, {kPaper[0], kPaper[1], kPaper[2]}, 215);
    small_.write(image_, at + glm::ivec2(6, 3), width, text, color);
    return at + glm::ivec2(width + 16, 0);
}

}  // namespace matc::tool
