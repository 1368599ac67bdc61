// A BMFont file as a Face. Its glyphs are cut from its pages, so that any text needs one texture.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <glm/vector_relational.hpp>
#include <unordered_map>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "bmfont.h"
#include "characters.h"

namespace matc::text {
namespace {

bool hasTransparency(const Image& image) {
    for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
        if (image.pixels[at] != 255) return true;
    }
    return false;
}

struct BitmapPage {
    Image image;
    /// False for white on black.
    bool hasAlpha = true;
    bool isPremultiplied = false;
};

Checked<BitmapPage> readPage(const Assets& assets, const std::string& fontName,
                             const std::string& path) {
    // Tools may write the path that the page had on the artist's computer.
    auto name = assets.find(resolvePath(assets.files(), folderOf(fontName), path));
    for (const std::string& relative :
         {normalizePath(path), std::string{fileNameOf(normalizePath(path))}}) {
        if (!name) name = findInAnyCase(assets.files(), folderOf(fontName), relative);
    }
    if (!name) {
        return makeDiagnostic(rules::kMissingFile, spanOfFile(fontName),
                              fmt::format("cannot find the font's page {}", quote(path)));
    }
    auto bytes = assets.files().read(*name, kMaxImageFileBytes);
    if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
    auto file = decodeImage(bytes.value(), *name);
    if (!file) return {std::nullopt, std::move(file).diagnostics()};
    Image& image = file->surfaces.front();
    const bool hasAlpha = hasTransparency(image);
    return BitmapPage{std::move(image), hasAlpha, file->info.premultiplied};
}

class BitmapFace final : public Face {
public:
    /// Throws BadBmFont.
    BitmapFace(BmFont font, std::map<int, BitmapPage> pages)
        : font_(std::move(font)), pages_(std::move(pages)) {
        // A size below zero is that of the characters, rather than of their cells.
        const auto em =
            static_cast<float>(font_.size != 0 ? std::abs(font_.size) : font_.lineHeight);
        metrics = {static_cast<float>(font_.base) / em, static_cast<float>(font_.lineHeight) / em,
                   em};
        glyphs_.reserve(font_.characters.size() + 1);
        glyphs_.push_back({.id = -1, .advance = static_cast<int>(em / 2)});
        for (const BmFont::Character& character : font_.characters) {
            requireOnPage(character);
            if (character.id == -1) {
                glyphs_[kUnknownGlyph] = character;
                continue;
            }
            glyphOf_[static_cast<char32_t>(character.id)] =
                static_cast<std::uint32_t>(glyphs_.size());
            glyphs_.push_back(character);
        }
        // Many fonts leave out the space.
        if (glyphOf_.try_emplace(' ', static_cast<std::uint32_t>(glyphs_.size())).second) {
            glyphs_.push_back({.id = ' ', .advance = static_cast<int>(em / 4)});
        }
        glyphOf_.try_emplace(0xA0, glyphOf_.at(' '));
    }

    [[nodiscard]] bool has(char32_t character) const override {
        return glyphOf_.contains(character);
    }

    void shape(const Run& run, std::vector<ShapedGlyph>& out) override {
        const std::size_t first = out.size();
        for (std::size_t i = run.begin; i < run.end; ++i) {
            const std::size_t at = run.rightToLeft ? run.end - 1 - (i - run.begin) : i;
            if (isInvisible(run.line[at])) continue;
            const auto found = glyphOf_.find(run.line[at]);
            const std::uint32_t id = found != glyphOf_.end() ? found->second : kUnknownGlyph;
            if (out.size() > first) out.back().advance += kerningOf(out.back().id, id);
            out.push_back({this, id, static_cast<std::uint32_t>(at),
                           static_cast<float>(glyphs_[id].advance) / metrics.fixedEm});
        }
    }

    [[nodiscard]] GlyphImage draw(std::uint32_t glyph, const Raster& /*raster*/) override {
        const BmFont::Character& character = glyphs_[glyph];
        if (character.size.x == 0 || character.size.y == 0) return {};
        const BitmapPage& page = pages_.at(character.page);
        const std::optional<int> channel = channelOf(character, page);
        GlyphImage cut{{character.size.x, character.size.y},
                       {character.offset.x, character.offset.y - font_.base}};
        std::vector<std::uint8_t>& pixels = cut.image.pixels;
        pixels.reserve(std::size_t{4} * cut.image.width * cut.image.height);
        for (int y = 0; y < character.size.y; ++y) {
            const std::size_t row =
                static_cast<std::size_t>(character.corner.y + y) * page.image.width;
            const std::uint8_t* texel = &page.image.pixels[4 * (row + character.corner.x)];
            for (int x = 0; x < character.size.x; ++x, texel += 4) {
                for (int own = 0; own < 4; ++own) pixels.push_back(texel[channel.value_or(own)]);
            }
        }
        if (!channel && !page.isPremultiplied) premultiplyAlpha(cut.image);
        return cut;
    }

private:
    void requireOnPage(const BmFont::Character& character) const {
        if (character.size.x == 0 || character.size.y == 0) return;
        const auto page = pages_.find(character.page);
        if (page == pages_.end()) {
            throw BadBmFont{fmt::format("character {} is on page {}, which it does not name",
                                        character.id, character.page)};
        }
        const Image& image = page->second.image;
        const glm::ivec2 end = character.corner + character.size;
        if (std::min({character.corner.x, character.corner.y, character.size.x, character.size.y}) <
                0 ||
            end.x > image.width || end.y > image.height) {
            throw BadBmFont{fmt::format("character {} reaches outside {}, which is {}x{}",
                                        character.id, quote(font_.pages.at(character.page)),
                                        image.width, image.height)};
        }
    }

    /// The byte of a texel that is the glyph's coverage; nothing if it has colours of its own.
    [[nodiscard]] std::optional<int> channelOf(const BmFont::Character& character,
                                               const BitmapPage& page) const {
        constexpr std::array kByteOfBit{2, 1, 0, 3};
        const auto channels = static_cast<unsigned>(character.channels) % 16;
        if (font_.packed && std::has_single_bit(channels))
            return kByteOfBit[std::countr_zero(channels)];
        return page.hasAlpha ? std::nullopt : std::optional{0};
    }

    [[nodiscard]] float kerningOf(std::uint32_t left, std::uint32_t right) const {
        const auto found = font_.kerning.find({glyphs_[left].id, glyphs_[right].id});
        return found != font_.kerning.end() ? static_cast<float>(found->second) / metrics.fixedEm
                                            : 0;
    }

    BmFont font_;
    std::map<int, BitmapPage> pages_;
    std::vector<BmFont::Character> glyphs_;
    std::unordered_map<char32_t, std::uint32_t> glyphOf_;
};

}  // namespace

Checked<FacePtr> openBitmapFace(const Assets& assets, const std::string& name,
                                std::string_view bytes) {
    try {
        BmFont font = readBmFont(bytes);
        std::map<int, BitmapPage> pages;
        std::int64_t texels = 0;
        for (const auto& [id, path] : font.pages) {
            auto page = readPage(assets, name, path);
            if (!page) return {std::nullopt, std::move(page).diagnostics()};
            texels += std::int64_t{page->image.width} * page->image.height;
            if (texels > kMaxImagePixels)
                throw BadBmFont{"its pages hold more than 8192x8192 texels"};
            pages.emplace(id, std::move(page).value());
        }
        FacePtr face = std::make_shared<BitmapFace>(std::move(font), std::move(pages));
        face->name = name;
        return face;
    } catch (const BadBmFont& error) {
        return makeDiagnostic(rules::kBadFont, spanOfFile(name),
                              fmt::format("cannot read the font: {}", error.what()));
    }
}

}  // namespace matc::text
