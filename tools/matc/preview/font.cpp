#include "preview/font.h"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <deque>
#include <map>
#include <string>
#include <utility>

#include "base/paths.h"
#include "base/text.h"
#include "matc/material/file_system.h"

// Defined by embed_file.cmake.
extern "C" const unsigned char matcFontBytes[];
extern "C" const std::size_t matcFontSize;

namespace matc::tool {
namespace {

constexpr std::size_t kMaxFontBytes = std::size_t{128} << 20;
constexpr int kDeepestFontFolder = 4;

struct FontFolder {
    const char* variable;  ///< Of the environment; null for a path from the root.
    std::string_view path;
};
constexpr auto kFontFolders =
    std::to_array<FontFolder>({{nullptr, "/usr/share/fonts"},
                               {nullptr, "/usr/local/share/fonts"},
                               {"HOME", "/.local/share/fonts"},
                               {"HOME", "/.fonts"},
                               {nullptr, "/System/Library/Fonts"},
                               {nullptr, "/Library/Fonts"},
                               {"HOME", "/Library/Fonts"},
                               {"WINDIR", "/Fonts"},
                               {"LOCALAPPDATA", "/Microsoft/Windows/Fonts"}});

/// How the files' names begin, in lower case, the best first: those of Windows, macOS and Linux.
constexpr auto kCjkFontNames = std::to_array<std::string_view>({"msyh.",
                                                                "yugothr.",
                                                                "meiryo.",
                                                                "malgun.",
                                                                "msjh.",
                                                                "simsun.",
                                                                "msgothic.",
                                                                "gulim.",
                                                                "hiragino sans gb",
                                                                "applesdgothicneo",
                                                                "stheiti light",
                                                                "arial unicode",
                                                                "notosanscjk-regular",
                                                                "notosanscjk",
                                                                "sourcehansans",
                                                                "notosanssc",
                                                                "notosanstc",
                                                                "notosansjp",
                                                                "notosanskr",
                                                                "wqy-",
                                                                "droidsansfallback",
                                                                "nanumgothic.",
                                                                "ipaexg",
                                                                "ipag",
                                                                "takaopgothic",
                                                                "vl-gothic",
                                                                "undotum.",
                                                                "notoserifcjk",
                                                                "uming",
                                                                "unifont."});

bool isCjk(char32_t character) {
    const auto within = [&](char32_t first, char32_t last) {
        return character >= first && character <= last;
    };
    return within(0x1100, 0x11FF) || within(0x2E80, 0xD7FF) || within(0xF900, 0xFAFF) ||
           within(0xFE30, 0xFE4F) || within(0xFF00, 0xFFEF) || within(0x20000, 0x3FFFF);
}

/// One file for each of kCjkFontNames, by its place there.
void findCjkFonts(const std::string& folder, int depth,
                  std::map<std::ptrdiff_t, std::string>& out) {
    for (const std::string& name : diskFiles()->list(folder)) {
        const std::string path = joinPath(folder, name);
        if (name.ends_with('/') && depth < kDeepestFontFolder) findCjkFonts(path, depth + 1, out);
        const std::string lower = toLower(name);
        const auto known = std::ranges::find_if(
            kCjkFontNames, [&](std::string_view start) { return lower.starts_with(start); });
        if (known == kCjkFontNames.end() ||
            !(lower.ends_with(".ttf") || lower.ends_with(".ttc") || lower.ends_with(".otf")))
            continue;
        std::string& chosen = out[known - kCjkFontNames.begin()];
        if (chosen.empty() || lower.find("regular") != std::string::npos) chosen = path;
    }
}

class Fonts {
public:
    struct Font {
        std::string file{};
        FontFace face{};
        stbtt_fontinfo info{};
    };

    static Fonts& shared() {
        static Fonts fonts;
        return fonts;
    }

    [[nodiscard]] const Font& embedded() const { return fonts_.front(); }

    const Font& with(char32_t character) {
        if (!isCjk(character)) return embedded();
        for (std::size_t at = 0; at < fonts_.size() || readNext(); ++at) {
            if (stbtt_FindGlyphIndex(&fonts_[at].info, static_cast<int>(character)) != 0)
                return fonts_[at];
        }
        return embedded();
    }

private:
    Fonts() { open(fonts_.emplace_back(), {matcFontBytes, matcFontSize}); }

    static float lineInEms(const stbtt_fontinfo& info) {
        return stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
    }

    bool open(Font& font, std::span<const unsigned char> bytes) const {
        constexpr std::size_t kSmallestFont = 1024;
        const int offset =
            bytes.size() < kSmallestFont ? -1 : stbtt_GetFontOffsetForIndex(bytes.data(), 0);
        if (offset < 0 || stbtt_InitFont(&font.info, bytes.data(), offset) == 0) return false;
        font.face = {bytes, lineInEms(font.info) / lineInEms(embedded().info)};
        return true;
    }

    bool readNext() {
        if (!std::exchange(hasLooked_, true)) {
            for (const FontFolder& folder : kFontFolders) {
                const char* start = folder.variable != nullptr ? std::getenv(folder.variable) : "";
                if (start != nullptr)
                    findCjkFonts(normalizePath(start + std::string(folder.path)), 0, unread_);
            }
        }
        while (!unread_.empty()) {
            auto bytes = diskFiles()->read(unread_.begin()->second, kMaxFontBytes);
            unread_.erase(unread_.begin());
            if (!bytes) continue;
            Font& font = fonts_.emplace_back(Font{std::move(bytes).value()});
            if (open(font,
                     {reinterpret_cast<const unsigned char*>(font.file.data()), font.file.size()}))
                return true;
            fonts_.pop_back();
        }
        return false;
    }

    std::deque<Font> fonts_;
    std::map<std::ptrdiff_t, std::string> unread_;
    bool hasLooked_ = false;
};

}  // namespace

const FontFace& embeddedFont() { return Fonts::shared().embedded().face; }

const FontFace& fontFor(char32_t character) { return Fonts::shared().with(character).face; }

Glyph drawGlyph(char32_t character, float height) {
    const Fonts::Font& font = Fonts::shared().with(character);
    const float scale = stbtt_ScaleForPixelHeight(&font.info, height * font.face.relativeHeight);
    const int code = static_cast<int>(character);
    Glyph glyph;
    stbtt_GetCodepointHMetrics(&font.info, code, &glyph.advance, nullptr);
    glyph.advance = static_cast<int>(std::lround(static_cast<float>(glyph.advance) * scale));
    glm::ivec2 end;
    stbtt_GetCodepointBitmapBox(&font.info, code, scale, scale, &glyph.offset.x, &glyph.offset.y,
                                &end.x, &end.y);
    glyph.size = end - glyph.offset;
    glyph.coverage.resize(static_cast<std::size_t>(glyph.size.x) * glyph.size.y);
    stbtt_MakeCodepointBitmap(&font.info, glyph.coverage.data(), glyph.size.x, glyph.size.y,
                              glyph.size.x, scale, scale, code);
    return glyph;
}

int ascentOf(float height) {
    const stbtt_fontinfo& info = Fonts::shared().embedded().info;
    int ascent = 0;
    stbtt_GetFontVMetrics(&info, &ascent, nullptr, nullptr);
    return static_cast<int>(
        std::lround(static_cast<float>(ascent) * stbtt_ScaleForPixelHeight(&info, height)));
}

}  // namespace matc::tool
