#include "characters.h"

#include <hb.h>

#include <algorithm>

namespace matc::text {
namespace {

constexpr char32_t kZeroWidthSpace = 0x200B;
constexpr char32_t kZeroWidthJoiner = 0x200D;
constexpr char32_t kFirstMark = 0x300;
constexpr char32_t kFirstRightToLeft = 0x590;

constexpr std::u32string_view kNeverFirst =
    U"!%,./:;?-‐–‥…‼⁇⁈⁉℃、。〃々〜〻゛゜ゝゞ゠・ーヽヾ！％，．：；？～｡､･ｰﾞﾟ"
    U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ";
constexpr std::u32string_view kNeverLast = U"$£¥€＄￡￥";
constexpr std::u32string_view kGlue = U"\u00A0\u2007\u2011\u202F\u2060\uFEFF";

bool isWithin(char32_t character, char32_t first, char32_t last) {
    return character >= first && character <= last;
}

bool isAmong(char32_t character, std::u32string_view set) {
    return set.find(character) != std::u32string_view::npos;
}

hb_unicode_general_category_t categoryOf(char32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

bool isMark(char32_t character) {
    if (character < kFirstMark) return false;
    const hb_unicode_general_category_t category = categoryOf(character);
    return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
           category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

/// Written without spaces, and broken anywhere. Korean has spaces, and is broken at those.
bool isIdeographic(char32_t character) {
    return isWithin(character, 0x2E80, 0x312F) || isWithin(character, 0x3190, 0xA4CF) ||
           isWithin(character, 0xF900, 0xFAFF) || isWithin(character, 0xFE30, 0xFE4F) ||
           isWithin(character, 0xFF01, 0xFF9F) || isWithin(character, 0x1F300, 0x1FAFF) ||
           isWithin(character, 0x20000, 0x3FFFF);
}

bool opens(char32_t character) {
    return categoryOf(character) == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
}

bool closes(char32_t character) {
    return categoryOf(character) == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION;
}

/// The classes of UAX #9, with all neutrals as one.
enum class Bidi : std::uint8_t { L, R, AL, EN, AN, ES, ET, CS, NSM, Neutral };

Bidi bidiClassOf(char32_t character) {
    if (isWithin(character, '0', '9') || isWithin(character, 0x6F0, 0x6F9)) return Bidi::EN;
    if (isWithin(character, 0x660, 0x669) || isWithin(character, 0x66B, 0x66C)) return Bidi::AN;
    if (isAmong(character, U"+-−")) return Bidi::ES;
    if (isAmong(character, U"#$%¢£¥°€₪\u066A")) return Bidi::ET;
    if (isAmong(character, U",./:\u00A0\u060C")) return Bidi::CS;
    if (character == 0x200E) return Bidi::L;
    if (character == 0x200F) return Bidi::R;
    if (isMark(character) || isInvisible(character)) return Bidi::NSM;
    if (isWithin(character, 0x600, 0x7BF) || isWithin(character, 0x860, 0x8FF) ||
        isWithin(character, 0xFB50, 0xFDFF) || isWithin(character, 0xFE70, 0xFEFC)) {
        return Bidi::AL;
    }
    const auto script = static_cast<hb_script_t>(scriptOf(character));
    if (script == HB_SCRIPT_INVALID) return Bidi::Neutral;
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? Bidi::R : Bidi::L;
}

/// Rules W1 to W7, which leave L, R, EN, AN and Neutral.
void resolveWeakClasses(std::span<Bidi> classes, Bidi base) {
    using enum Bidi;
    Bidi strong = base;
    for (Bidi previous = base; Bidi & own : classes) {
        if (own == NSM) own = previous;
        previous = own;
        if (own <= AL) strong = own;
        if (own == EN && strong == AL) own = AN;
        if (own == AL) own = R;
    }
    for (std::size_t i = 1; i + 1 < classes.size(); ++i) {
        const Bidi around = classes[i - 1] == classes[i + 1] ? classes[i - 1] : Neutral;
        if (around == EN && classes[i] == ES) classes[i] = EN;
        if ((around == EN || around == AN) && classes[i] == CS) classes[i] = around;
    }
    for (std::size_t i = 1; i < classes.size(); ++i) {
        if (classes[i] == ET && classes[i - 1] == EN) classes[i] = EN;
    }
    for (std::size_t i = classes.size(); i-- > 1;) {
        if (classes[i - 1] == ET && classes[i] == EN) classes[i - 1] = EN;
    }
    strong = base;
    for (Bidi& own : classes) {
        if (own <= R) strong = own;
        if (own == EN && strong == L) own = L;
        if (own > AN) own = Neutral;
    }
}

Bidi directionOf(Bidi resolved) { return resolved == Bidi::L ? Bidi::L : Bidi::R; }

/// Rule N0: both of a pair of brackets go one way.
void resolveBrackets(std::u32string_view paragraph, std::span<Bidi> classes, Bidi base) {
    constexpr std::size_t kDeepest = 63;
    struct Open {
        std::size_t at;
        Bidi before;
    };
    std::vector<Open> open;
    Bidi last = base;
    // One past the last strong character, and past the last that goes as the paragraph does.
    std::size_t afterStrong = 0;
    std::size_t afterBase = 0;
    for (std::size_t i = 0; i < classes.size() && open.size() <= kDeepest; ++i) {
        if (opens(paragraph[i])) open.push_back({i, last});
        if (closes(paragraph[i]) && !open.empty()) {
            const auto [at, before] = open.back();
            open.pop_back();
            if (afterStrong > at) classes[at] = classes[i] = afterBase > at ? base : before;
        }
        if (classes[i] == Bidi::Neutral) continue;
        last = directionOf(classes[i]);
        afterStrong = i + 1;
        if (last == base) afterBase = i + 1;
    }
}

/// Rules N1 and N2.
void resolveNeutrals(std::span<Bidi> classes, Bidi base) {
    for (auto at = classes.begin();
         (at = std::find(at, classes.end(), Bidi::Neutral)) != classes.end();) {
        const auto end =
            std::find_if(at, classes.end(), [](Bidi own) { return own != Bidi::Neutral; });
        const Bidi before = at == classes.begin() ? base : directionOf(at[-1]);
        const Bidi after = end == classes.end() ? base : directionOf(*end);
        std::fill(at, end, before == after ? before : base);
    }
}

}  // namespace

std::uint32_t scriptOf(char32_t character) {
    if (character < 0x80) return isWithin(character | 0x20, 'a', 'z') ? kLatinScript : 0;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    const bool isShared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return isShared ? 0 : static_cast<std::uint32_t>(script);
}

bool extendsPrevious(char32_t character) {
    return character >= kFirstMark &&
           (isMark(character) || isWithin(character, 0x200C, kZeroWidthJoiner) ||
            isWithin(character, 0x1F3FB, 0x1F3FF));
}

bool isInvisible(char32_t character) {
    return character >= 0xAD &&
           (character == 0xAD || character == 0x61C ||
            isWithin(character, kZeroWidthSpace, 0x200F) || isWithin(character, 0x202A, 0x202E) ||
            isWithin(character, 0x2060, 0x206F) || isWithin(character, 0xFE00, 0xFE0F) ||
            character == 0xFEFF || isWithin(character, 0xE0000, 0xE0FFF));
}

bool isBreakingSpace(char32_t character) {
    return character == ' ' || character == 0x3000 ||
           (isWithin(character, 0x2000, kZeroWidthSpace) && character != 0x2007);
}

bool mayBreakBetween(char32_t before, char32_t after) {
    if (isBreakingSpace(after) || extendsPrevious(after) || before == kZeroWidthJoiner)
        return false;
    if (closes(after) || opens(before)) return false;
    // French has a space before these.
    if (isBreakingSpace(before)) return !isAmong(after, U"!?:;");
    if (isAmong(before, kGlue) || isAmong(after, kGlue) || isAmong(after, kNeverFirst) ||
        isAmong(before, kNeverLast) || isAmong(before, U"\"'“‘«") || isAmong(after, U"\"'”’»")) {
        return false;
    }
    if (isAmong(before, U"-‐–—")) return !isWithin(after, '0', '9') && after != before;
    return isIdeographic(before) || isIdeographic(after);
}

void findBidiLevels(std::u32string_view paragraph, std::vector<std::uint8_t>& levels) {
    levels.assign(paragraph.size(), 0);
    if (std::ranges::none_of(paragraph, [](char32_t character) {
            if (character < kFirstRightToLeft) return false;
            const Bidi own = bidiClassOf(character);
            return own == Bidi::R || own == Bidi::AL;
        })) {
        return;
    }
    std::vector<Bidi> classes(paragraph.size());
    std::ranges::transform(paragraph, classes.begin(), bidiClassOf);
    const Bidi base =
        directionOf(*std::ranges::find_if(classes, [](Bidi own) { return own <= Bidi::AL; }));
    resolveWeakClasses(classes, base);
    resolveBrackets(paragraph, classes, base);
    resolveNeutrals(classes, base);
    std::ranges::transform(classes, levels.begin(), [&](Bidi own) -> std::uint8_t {
        if (own == Bidi::R) return 1;
        return own == Bidi::L && base == Bidi::L ? 0 : 2;
    });
}

}  // namespace matc::text
