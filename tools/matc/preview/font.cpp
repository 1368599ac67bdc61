#include "preview/font.h"

#include <algorithm>
#include <array>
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
    static Fonts& shared() {
        static Fonts fonts;
        return fonts;
    }

    [[nodiscard]] const FontFace& embedded() const { return fonts_.front(); }

    const FontFace& with(char32_t character) {
        if (!isCjk(character)) return embedded();
        for (std::size_t at = 0; at < fonts_.size() || readNext(); ++at) {
            if (fonts_[at].face->has(character)) return fonts_[at];
        }
        return embedded();
    }

private:
    Fonts() { add({reinterpret_cast<const char*>(matcFontBytes), matcFontSize}, nullptr); }

    bool add(std::string_view bytes, const std::shared_ptr<const void>& keeper) {
        const Checked<text::FacePtr> face = text::openOutlineFace({}, bytes, 0, keeper);
        if (!face) return false;
        FontFace& font = fonts_.emplace_back(FontFace{
            {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()}, face.value()});
        font.relativeHeight = font.face->metrics.lineHeight / embedded().face->metrics.lineHeight;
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
            auto bytes = diskFiles()->read(unread_.begin()->second, text::kMaxFontBytes);
            unread_.erase(unread_.begin());
            if (!bytes) continue;
            const auto file = std::make_shared<const std::string>(std::move(bytes).value());
            if (add(*file, file)) return true;
        }
        return false;
    }

    std::deque<FontFace> fonts_;
    std::map<std::ptrdiff_t, std::string> unread_;
    bool hasLooked_ = false;
};

}  // namespace

const FontFace& embeddedFont() { return Fonts::shared().embedded(); }

const FontFace& fontFor(char32_t character) { return Fonts::shared().with(character); }

}  // namespace matc::tool
