#include "bmfont.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <pugixml.hpp>

#include "base/text.h"

namespace matc::text {
namespace {

/// Larger than any code point or page.
constexpr int kLargestNumber = 1 << 21;

std::string_view withoutLeadIn(std::string_view bytes) {
    return trim(bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
}

/// A line of the text form, or an element of the XML one.
struct Record {
    std::string_view tag;
    std::vector<std::pair<std::string_view, std::string_view>> pairs{};

    [[nodiscard]] std::string_view text(std::string_view key) const {
        const auto found =
            std::ranges::find_if(pairs, [&](const auto& pair) { return pair.first == key; });
        return found != pairs.end() ? found->second : std::string_view{};
    }

    /// 0 when it is absent. Some tools write fractions, which are dropped.
    [[nodiscard]] int number(std::string_view key) const {
        const std::string_view digits = text(key);
        int value = 0;
        if (digits.empty()) return value;
        const auto error = std::from_chars(digits.data(), digits.data() + digits.size(), value).ec;
        if (error != std::errc{} || value > kLargestNumber || value < -kLargestNumber) {
            throw BadBmFont{fmt::format("the '{}' of a '{}' is {}", key, tag, quote(digits))};
        }
        return value;
    }

    void addTo(BmFont& font) const {
        if (tag == "info") {
            font.size = number("size");
        } else if (tag == "common") {
            font.lineHeight = number("lineHeight");
            font.base = number("base");
            font.packed = number("packed") != 0;
        } else if (tag == "page") {
            font.pages[number("id")] = text("file");
        } else if (tag == "char") {
            font.characters.push_back({number("id"),
                                       {number("x"), number("y")},
                                       {number("width"), number("height")},
                                       {number("xoffset"), number("yoffset")},
                                       number("xadvance"),
                                       number("page"),
                                       number("chnl")});
        } else if (tag == "kerning") {
            font.kerning[{number("first"), number("second")}] = number("amount");
        }
    }
};

/// Removes and returns what comes before the first of `ends`, and removes that too.
std::string_view takeUntil(std::string_view& rest, std::string_view ends) {
    const std::string_view taken = rest.substr(0, rest.find_first_of(ends));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

void readTextForm(std::string_view text, BmFont& font) {
    while (!text.empty()) {
        std::string_view line = trim(takeUntil(text, "\r\n"));
        Record record{takeUntil(line, " \t")};
        while (!line.empty()) {
            const std::string_view key = trim(takeUntil(line, "="));
            const bool isQuoted = line.starts_with('"');
            line.remove_prefix(isQuoted ? 1 : 0);
            record.pairs.emplace_back(key, takeUntil(line, isQuoted ? "\"" : " \t"));
        }
        record.addTo(font);
    }
}

void readXmlForm(std::string_view text, BmFont& font) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
        !result) {
        throw BadBmFont{fmt::format("its XML is broken: {}", toLower(result.description()))};
    }
    const auto add = [&](const pugi::xml_node& element) {
        Record record{element.name()};
        for (const pugi::xml_attribute& pair : element.attributes()) {
            record.pairs.emplace_back(pair.name(), pair.value());
        }
        record.addTo(font);
    };
    for (const pugi::xml_node& element : document.child("font").children()) {
        add(element);
        for (const pugi::xml_node& item : element.children()) add(item);
    }
}

/// Little-endian numbers.
struct Block {
    std::string_view rest;

    std::string_view take(std::size_t count) {
        if (count > rest.size()) throw BadBmFont{"it is cut short"};
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }

    template <class Number>
    Number read() {
        std::uint32_t value = 0;
        for (int shift = 0; const char byte : take(sizeof(Number))) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)}
                     << std::exchange(shift, shift + 8);
        }
        return static_cast<Number>(value);
    }

    template <class Number>
    glm::ivec2 readPair() {
        return {read<Number>(), read<Number>()};
    }
};

void readBinaryForm(Block file, BmFont& font) {
    enum Type : std::uint8_t { Info = 1, Common, Pages, Characters, Kerning };
    if (file.take(4) != "BMF\3") throw BadBmFont{"only version 3 of the binary form is read"};
    while (!file.rest.empty()) {
        const auto type = file.read<std::uint8_t>();
        Block block{file.take(file.read<std::uint32_t>())};
        if (type == Info) font.size = block.read<std::int16_t>();
        if (type == Common) {
            font.lineHeight = block.read<std::uint16_t>();
            font.base = block.read<std::uint16_t>();
            block.take(6);
            // The manual counts bits from the top, and the tool from the bottom.
            font.packed = (block.read<std::uint8_t>() & 0x81) != 0;
        }
        while (type == Pages && !block.rest.empty()) {
            font.pages.emplace(font.pages.size(), takeUntil(block.rest, {"\0", 1}));
        }
        while (type == Characters && !block.rest.empty()) {
            font.characters.push_back({block.read<std::int32_t>(), block.readPair<std::uint16_t>(),
                                       block.readPair<std::uint16_t>(),
                                       block.readPair<std::int16_t>(), block.read<std::int16_t>(),
                                       block.read<std::uint8_t>(), block.read<std::uint8_t>()});
        }
        while (type == Kerning && !block.rest.empty()) {
            const glm::ivec2 pair = block.readPair<std::int32_t>();
            font.kerning[{pair.x, pair.y}] = block.read<std::int16_t>();
        }
    }
}

/// Old versions of Hiero write one `base` for every font, which would misplace a fallback's glyphs.
void mendBase(BmFont& font) {
    constexpr int kHierosBase = 26;
    if (font.base != kHierosBase) return;
    for (const int standsOnIt : std::array<int, 3>{'H', 'x', '1'}) {
        const auto found = std::ranges::find(font.characters, standsOnIt, &BmFont::Character::id);
        if (found == font.characters.end()) continue;
        font.base = found->offset.y + found->size.y;
        return;
    }
}

}  // namespace

bool isBmFont(std::string_view bytes) {
    const std::string_view start = withoutLeadIn(bytes.substr(0, 256));
    return start.starts_with("BMF") || start.starts_with("info") || start.starts_with("common") ||
           (start.starts_with('<') && bytes.find("<font") != std::string_view::npos);
}

BmFont readBmFont(std::string_view bytes) {
    BmFont font;
    if (bytes.starts_with("BMF")) {
        readBinaryForm({bytes}, font);
    } else if (const std::string_view text = withoutLeadIn(bytes); text.starts_with('<')) {
        readXmlForm(text, font);
    } else {
        readTextForm(text, font);
    }
    if (font.lineHeight <= 0) throw BadBmFont{"it gives no 'lineHeight'"};
    if (font.characters.empty()) throw BadBmFont{"it has no characters"};
    mendBase(font);
    return font;
}

}  // namespace matc::text
