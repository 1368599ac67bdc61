#pragma once

#include <map>
#include <stdexcept>
#include <utility>

#include "text/face.h"

// AngelCode's BMFont format. Lengths are in texels.
namespace matc::text {

struct BmFont {
    struct Character {
        /// -1 is drawn for those that the font lacks.
        int id = 0;
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
        /// From the pen, at the top of the line.
        glm::ivec2 offset{0};
        int advance = 0;
        int page = 0;
        /// 1 is blue, 2 green, 4 red and 8 alpha.
        int channels = 0;
    };

    int size = 0;
    int lineHeight = 0;
    int base = 0;
    /// Each channel has characters of its own.
    bool packed = false;
    std::map<int, std::string> pages;
    std::vector<Character> characters;
    std::map<std::pair<int, int>, int> kerning;
};

class BadBmFont : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[nodiscard]] bool isBmFont(std::string_view bytes);
/// Text, XML or binary. Throws BadBmFont.
[[nodiscard]] BmFont readBmFont(std::string_view bytes);

/// With its pages, which lie beside the file `name`.
Checked<FacePtr> openBitmapFace(const Assets& assets, const std::string& name,
                                std::string_view bytes);

}  // namespace matc::text
