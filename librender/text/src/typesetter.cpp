#include "text/typesetter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.h"
#include "characters.h"

namespace matc::text {
namespace {

/// Of a font with outlines, when a style has none.
constexpr float kDefaultEm = 16;
constexpr std::size_t kSpacesInTab = 4;
constexpr std::size_t kMostLackingReported = 16;
/// So that a text fits the width that it was measured at.
constexpr float kWidthAllowance = 1.0001f;

struct LineEnd {
    std::size_t shown;
    /// Where the next line begins.
    std::size_t next;
};

/// As many words as fit. A word that is too long by itself is cut, but not within a letter.
LineEnd findLineEnd(std::u32string_view characters, std::span<const float> advances,
                    std::size_t begin, float room) {
    std::optional<LineEnd> best;
    std::size_t shown = begin;
    std::size_t letter = begin;
    float width = 0;
    for (std::size_t at = begin; at < characters.size(); ++at) {
        if (shown > begin && mayBreakBetween(characters[at - 1], characters[at]))
            best = {shown, at};
        if (advances[at] != 0 && !extendsPrevious(characters[at])) letter = at;
        width += advances[at];
        if (isBreakingSpace(characters[at])) continue;
        if (width > room && letter > begin)
            return best.value_or(LineEnd{std::min(shown, letter), letter});
        shown = at + 1;
    }
    return {width > room ? shown : characters.size(), characters.size()};
}

}  // namespace

void Typesetter::decode(std::string_view bytes) {
    std::string mended;
    if (!utf8::is_valid(bytes.begin(), bytes.end())) {
        if (!std::exchange(sawBadBytes_, true)) {
            report(warnings, rules::kMissingGlyph, spanOfFile(faces_.front()->name),
                   fmt::format("the text {} is not UTF-8", quote(bytes)),
                   "save the file that holds it as UTF-8");
        }
        bytes = mended = toValidUtf8(bytes);
    }
    characters_.clear();
    for (auto at = bytes.begin(); at != bytes.end();) {
        const char32_t character = utf8::unchecked::next(at);
        if (character == '\t') characters_.append(kSpacesInTab, ' ');
        if (character >= ' ' && (character < 0x7F || character >= 0xA0)) characters_ += character;
    }
}

Face* Typesetter::faceFor(char32_t character, Face* previous) const {
    if (previous != nullptr &&
        (isInvisible(character) || (extendsPrevious(character) && previous->has(character)))) {
        return previous;
    }
    const auto found =
        std::ranges::find_if(faces_, [&](const FacePtr& face) { return face->has(character); });
    return (found != faces_.end() ? *found : faces_.front()).get();
}

void Typesetter::itemize() {
    findBidiLevels(characters_, levels_);
    items_.resize(characters_.size());
    const auto lettered = std::ranges::find_if(characters_, scriptOf);
    Item item{faces_.size() == 1 ? faces_.front().get() : nullptr,
              lettered != characters_.end() ? scriptOf(*lettered) : kLatinScript};
    for (std::size_t at = 0; at < items_.size(); ++at) {
        if (faces_.size() > 1) item.face = faceFor(characters_[at], item.face);
        if (const std::uint32_t script = scriptOf(characters_[at])) item.script = script;
        item.level = levels_[at];
        items_[at] = item;
    }
}

float Typesetter::shape(std::size_t begin, std::size_t end) {
    const std::u32string_view line = std::u32string_view{characters_}.substr(begin, end - begin);
    const std::span<const Item> items = std::span{items_}.subspan(begin, line.size());
    runs_.clear();
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (at == 0 || items[at] != items[at - 1]) {
            runs_.push_back({line, at, at, items[at].script, items[at].level % 2 == 1});
        }
        ++runs_.back().end;
    }
    // Rule L2 of UAX #9.
    for (const int level : {2, 1}) {
        const auto isTurned = [&](const Run& run) { return items[run.begin].level >= level; };
        for (auto at = runs_.begin(); at != runs_.end();) {
            const auto first = std::find_if(at, runs_.end(), isTurned);
            at = std::find_if_not(first, runs_.end(), isTurned);
            std::reverse(first, at);
        }
    }

    const std::size_t first = layout_.glyphs.size();
    for (const Run& run : runs_) items[run.begin].face->shape(run, layout_.glyphs);
    float width = 0;
    for (const ShapedGlyph& glyph : std::span{layout_.glyphs}.subspan(first)) {
        width += glyph.advance;
        if (glyph.id == kUnknownGlyph) noteLack(line.substr(glyph.character));
    }
    return width;
}

void Typesetter::noteLack(std::u32string_view from) {
    // A letter and its marks are one cluster, any of which may be what is lacking.
    const auto isLacking = [&](char32_t each) { return !faceFor(each, nullptr)->has(each); };
    const char32_t character =
        from.size() > 1 && extendsPrevious(from[1]) && !isLacking(from[0]) ? from[1] : from[0];
    if (lacking_.size() < kMostLackingReported && lacking_.find(character) == std::u32string::npos)
        lacking_ += character;
}

void Typesetter::warnOfLack(std::u32string_view characters) {
    std::vector<std::string> names;
    for (const char32_t character : characters) {
        std::string shown;
        utf8::unchecked::append(character, std::back_inserter(shown));
        names.push_back(fmt::format("{} (U+{:04X})", quote(shown), std::uint32_t{character}));
    }
    report(warnings, rules::kMissingGlyph, spanOfFile(faces_.front()->name),
           fmt::format("the font has no glyph for {}{}", fmt::join(names, ", "),
                       faces_.size() > 1 ? ", nor has any of its fallbacks" : ""),
           lacking_.size() < kMostLackingReported
               ? "add a fallback font"
               : "add a fallback font; any others that it lacks are not reported");
}

void Typesetter::addLine(float width) {
    layout_.lines.push_back({.width = width * layout_.em, .end = layout_.glyphs.size()});
}

void Typesetter::addParagraph(float room) {
    itemize();
    const std::size_t first = layout_.glyphs.size();
    const float whole = shape(0, characters_.size());
    if (room == 0 || whole <= room) return addLine(whole);

    advances_.assign(characters_.size(), 0);
    for (const ShapedGlyph& glyph : std::span{layout_.glyphs}.subspan(first)) {
        advances_[glyph.character] += glyph.advance;
    }
    layout_.glyphs.resize(first);
    // Each line is shaped again, since letters do not join or kern across its ends.
    for (std::size_t begin = 0; begin < characters_.size();) {
        const LineEnd end = findLineEnd(characters_, advances_, begin, room);
        addLine(shape(begin, end.shown));
        begin = end.next;
    }
}

const Layout& Typesetter::layOut(std::string_view text, const TextStyle& style) {
    const Face::Metrics& metrics = faces_.front()->metrics;
    const float ownEm = metrics.fixedEm > 0 ? metrics.fixedEm : kDefaultEm;
    const float em = layout_.em = style.size > 0 ? style.size : ownEm;
    layout_.glyphs.clear();
    layout_.lines.clear();
    const std::size_t lackedBefore = lacking_.size();
    for (std::size_t begin = 0; begin <= text.size();) {
        const auto end = static_cast<std::size_t>(
            std::find_if(text.begin() + static_cast<std::ptrdiff_t>(begin), text.end(), isLineEnd) -
            text.begin());
        decode(text.substr(begin, end - begin));
        addParagraph(style.width / em * kWidthAllowance);
        begin = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
    }
    if (lacking_.size() > lackedBefore) warnOfLack(lacking_.substr(lackedBefore));

    const float widest = std::ranges::max(layout_.lines, {}, &Layout::Line::width).width;
    const float step = metrics.lineHeight * em * style.lineSpacing;
    layout_.size = {style.width > 0 ? style.width : widest,
                    metrics.lineHeight * em + step * static_cast<float>(layout_.lines.size() - 1)};
    const float share = static_cast<float>(style.align) / 2;
    for (float index = 0; Layout::Line & line : layout_.lines) {
        line.start = {(layout_.size.x - line.width) * share, metrics.ascent * em + step * index++};
    }
    return layout_;
}

}  // namespace matc::text
