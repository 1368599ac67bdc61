#include "shaper.h"

#include <hb-ot.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "characters.h"

namespace matc::text {
namespace {

using GlyphSet = Handle<hb_set_t, hb_set_destroy>;

/// Finding the plain characters costs about as much as shaping this many runs.
constexpr std::size_t kRunsBeforeStudy = 200;
/// Of two that make a ligature, the later is left out.
constexpr std::u32string_view kAsciiByUse =
    U" 0123456789etaoinsrhldcumpgwybvkxjqzETAOINSRHLDCUMPGWYBVKXJQZF.,:-+/"
    U"%!?'()f\"#$&*;<=>@[\\]^_`{|}~";
/// HarfBuzz applies these only around a fraction slash, which is not ASCII.
constexpr std::array<hb_feature_t, 3> kWithoutFractions{{{HB_TAG('f', 'r', 'a', 'c'), 0, 0, ~0U},
                                                         {HB_TAG('n', 'u', 'm', 'r'), 0, 0, ~0U},
                                                         {HB_TAG('d', 'n', 'o', 'm'), 0, 0, ~0U}}};

bool hasAppleLayout(hb_face_t* tables) {
    const auto has = [&](hb_tag_t tag) {
        const Handle<hb_blob_t, hb_blob_destroy> table{hb_face_reference_table(tables, tag)};
        return hb_blob_get_length(table.get()) != 0;
    };
    return has(HB_TAG('m', 'o', 'r', 'x')) || has(HB_TAG('m', 'o', 'r', 't')) ||
           has(HB_TAG('k', 'e', 'r', 'x'));
}

/// Those that decide where another goes without being its pair.
GlyphSet glyphsOfContexts(hb_face_t* tables, const hb_segment_properties_t& properties) {
    const Handle<hb_shape_plan_t, hb_shape_plan_destroy> plan{
        hb_shape_plan_create_cached(tables, &properties, nullptr, 0, nullptr)};
    const GlyphSet lookups{hb_set_create()};
    hb_ot_shape_plan_collect_lookups(plan.get(), HB_OT_TAG_GPOS, lookups.get());
    GlyphSet glyphs{hb_set_create()};
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
        hb_ot_layout_lookup_collect_glyphs(tables, HB_OT_TAG_GPOS, lookup, glyphs.get(), nullptr,
                                           glyphs.get(), nullptr);
    }
    return glyphs;
}

}  // namespace

Shaper::Shaper(Face& face, hb_face_t* tables)
    : face_(face),
      font_(hb_font_create(tables)),
      emsPerUnit_(1.0f / static_cast<float>(hb_face_get_upem(tables))) {}

bool Shaper::has(char32_t character) const {
    if (character < kAscii && plain_[character].glyph != kUnknownGlyph) return true;
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

void Shaper::shape(const Run& run, std::vector<ShapedGlyph>& out) {
    if (run.script == kLatinScript && !run.rightToLeft) {
        if (pairs_.empty() && ++runsShaped_ > kRunsBeforeStudy) findPlainCharacters();
        if (shapePlainly(run, out)) return;
    }
    shapeFully(run, out);
}

void Shaper::fill(const Run& run) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(run.line.data()),
                             static_cast<int>(run.line.size()), static_cast<unsigned>(run.begin),
                             static_cast<int>(run.end - run.begin));
    // No language is set, so that the locale has no say.
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(run.script));
    hb_buffer_set_direction(buffer, run.rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
}

void Shaper::shapeFully(const Run& run, std::vector<ShapedGlyph>& out) {
    fill(run);
    hb_shape(font_.get(), buffer_.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
    for (unsigned i = 0; i < count; ++i) {
        out.push_back({&face_, glyphs[i].codepoint, glyphs[i].cluster,
                       static_cast<float>(places[i].x_advance) * emsPerUnit_,
                       glm::vec2{places[i].x_offset, -places[i].y_offset} * emsPerUnit_});
    }
}

void Shaper::findPlainCharacters() {
    pairs_.assign(std::size_t{kAscii} * kAscii, std::numeric_limits<float>::quiet_NaN());
    hb_face_t* tables = hb_font_get_face(font_.get());
    if (hasAppleLayout(tables)) return;
    hb_segment_properties_t latin{};
    latin.direction = HB_DIRECTION_LTR;
    latin.script = HB_SCRIPT_LATIN;
    const GlyphSet contexts = glyphsOfContexts(tables, latin);

    std::u32string accepted;
    std::vector<ShapedGlyph> alone;
    const GlyphSet given{hb_set_create()};
    for (const char32_t character : kAsciiByUse) {
        alone.clear();
        shapeFully({{&character, 1}, 0, 1, kLatinScript}, alone);
        if (alone.size() != 1 || alone[0].offset != glm::vec2{0} ||
            hb_set_has(contexts.get(), alone[0].id) != 0) {
            continue;
        }
        accepted += character;
        fill({accepted, 0, accepted.size(), kLatinScript});
        const GlyphSet reached{hb_set_create()};
        hb_ot_shape_glyphs_closure(font_.get(), buffer_.get(), kWithoutFractions.data(),
                                   kWithoutFractions.size(), reached.get());
        hb_set_subtract(reached.get(), given.get());
        hb_set_del(reached.get(), alone[0].id);
        if (hb_set_is_empty(reached.get()) == 0) {
            accepted.pop_back();
            continue;
        }
        hb_set_add(given.get(), alone[0].id);
        plain_[character] = {alone[0].id, alone[0].advance};
    }
}

float Shaper::measurePair(char32_t left, char32_t right) {
    const std::array pair{left, right};
    std::vector<ShapedGlyph> glyphs;
    shapeFully({{pair.data(), pair.size()}, 0, pair.size(), kLatinScript}, glyphs);
    // An old `kern` table gives half of the kerning to each.
    const bool isKerned =
        glyphs.size() == 2 && glyphs[0].id == plain_[left].glyph &&
        glyphs[1].id == plain_[right].glyph && glyphs[0].offset == glm::vec2{0} &&
        glyphs[1].offset.y == 0 &&
        std::abs(glyphs[1].advance - glyphs[1].offset.x - plain_[right].advance) < emsPerUnit_ / 2;
    return isKerned ? glyphs[0].advance + glyphs[1].offset.x
                    : std::numeric_limits<float>::infinity();
}

bool Shaper::shapePlainly(const Run& run, std::vector<ShapedGlyph>& out) {
    const std::u32string_view text = run.line.substr(run.begin, run.end - run.begin);
    if (std::ranges::any_of(text, [&](char32_t character) {
            return character >= kAscii || plain_[character].glyph == kUnknownGlyph;
        })) {
        return false;
    }
    const std::size_t first = out.size();
    out.resize(first + text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        float advance = plain_[text[at]].advance;
        if (at + 1 < text.size()) {
            float& known = pairs_[text[at] * kAscii + text[at + 1]];
            if (std::isnan(known)) known = measurePair(text[at], text[at + 1]);
            advance = known;
        }
        if (std::isinf(advance)) {
            out.resize(first);
            return false;
        }
        out[first + at] = {&face_, plain_[text[at]].glyph,
                           static_cast<std::uint32_t>(run.begin + at), advance};
    }
    return true;
}

}  // namespace matc::text
