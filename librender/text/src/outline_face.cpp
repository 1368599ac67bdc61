// TrueType and OpenType fonts: HarfBuzz chooses and places their glyphs, and FreeType draws them.
#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/report.h"
#include "distance_field.h"
#include "shaper.h"

namespace matc::text {
namespace {

/// FreeType's lengths are in these parts of a pixel.
constexpr float kPartsOfPixel = 64;
/// No real glyph reaches so many ems from its pen, and a damaged one could take any time to draw.
constexpr float kWidestGlyph = 12;

GlyphImage imageOfSlot(const FT_GlyphSlotRec& slot) {
    const FT_Bitmap& bitmap = slot.bitmap;
    GlyphImage glyph{{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)},
                     {slot.bitmap_left, -slot.bitmap_top}};
    glyph.image.pixels.reserve(std::size_t{4} * bitmap.width * bitmap.rows);
    for (std::ptrdiff_t y = 0; y < glyph.image.height; ++y) {
        for (const unsigned char value :
             std::span{bitmap.buffer + y * bitmap.pitch, bitmap.width}) {
            glyph.image.pixels.insert(glyph.image.pixels.end(), 4, value);
        }
    }
    return glyph;
}

GlyphImage fieldOfOutline(FT_Outline& outline) {
    static constexpr auto kPoint = [](const FT_Vector* point) {
        return glm::vec2{point->x, -point->y} / kPartsOfPixel;
    };
    FT_Outline_Funcs steps{};
    steps.move_to = [](const FT_Vector* to, void* maker) {
        static_cast<FieldMaker*>(maker)->moveTo(kPoint(to));
        return 0;
    };
    steps.line_to = [](const FT_Vector* to, void* maker) {
        static_cast<FieldMaker*>(maker)->lineTo(kPoint(to));
        return 0;
    };
    steps.conic_to = [](const FT_Vector* control, const FT_Vector* to, void* maker) {
        static_cast<FieldMaker*>(maker)->curveTo(kPoint(control), kPoint(to));
        return 0;
    };
    steps.cubic_to = [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to,
                        void* maker) {
        static_cast<FieldMaker*>(maker)->curveTo(kPoint(first), kPoint(second), kPoint(to));
        return 0;
    };
    FieldMaker maker;
    return FT_Outline_Decompose(&outline, &steps, &maker) == 0 ? maker.finish() : GlyphImage{};
}

class OutlineFace final : public Face {
public:
    explicit OutlineFace(std::shared_ptr<const void> keeper) : keeper_(std::move(keeper)) {}

    /// Returns why it cannot.
    [[nodiscard]] std::string open(std::string_view bytes, unsigned index) {
        const Handle<hb_blob_t, hb_blob_destroy> blob{
            hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                           HB_MEMORY_MODE_READONLY, nullptr, nullptr)};
        const unsigned count = hb_face_count(blob.get());
        if (count == 0) return "it is not a TrueType, OpenType or BMFont file, or is cut short";
        if (index >= count) return fmt::format("its fonts are numbered from 0 to {}", count - 1);

        FT_Library library = nullptr;
        if (FT_Init_FreeType(&library) != 0) return "FreeType does not start";
        library_.reset(library);
        if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                               static_cast<FT_Long>(bytes.size()), static_cast<FT_Long>(index),
                               &face_) != 0) {
            return "it is damaged, or cut short";
        }
        if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0) return "it has no outlines";

        const Handle<hb_face_t, hb_face_destroy> tables{hb_face_create(blob.get(), index)};
        shaper_.emplace(*this, tables.get());
        const auto inEms = [&](int units) {
            return static_cast<float>(units) / static_cast<float>(face_->units_per_EM);
        };
        // Half of the gap between lines goes above, so that one line sits in the middle of its box.
        const int gap = face_->height - face_->ascender + face_->descender;
        metrics = {inEms(face_->ascender + gap / 2), inEms(face_->height)};
        if (metrics.lineHeight <= 0) metrics = {1, 1.25f};
        return {};
    }

    [[nodiscard]] bool has(char32_t character) const override { return shaper_->has(character); }

    void shape(const Run& run, std::vector<ShapedGlyph>& out) override { shaper_->shape(run, out); }

    /// Empty for a glyph that is damaged.
    [[nodiscard]] GlyphImage draw(std::uint32_t glyph, const Raster& raster) override {
        const FT_F26Dot6 size = std::lround(raster.pixelsPerEm * kPartsOfPixel);
        if (std::exchange(size_, size) != size) FT_Set_Char_Size(face_, 0, size, 0, 0);
        // Light hinting moves only heights to whole pixels, so the advances hold at every size.
        const FT_Int32 hinting = raster.distanceField ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT;
        if (FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | hinting) != 0) return {};
        FT_GlyphSlotRec& slot = *face_->glyph;
        FT_BBox box{};
        FT_Outline_Get_CBox(&slot.outline, &box);
        if (static_cast<float>(std::max({-box.xMin, -box.yMin, box.xMax, box.yMax})) >
            kWidestGlyph * static_cast<float>(size)) {
            return {};
        }
        if (raster.distanceField) return fieldOfOutline(slot.outline);
        FT_Outline_Translate(&slot.outline, std::lround(raster.phase * kPartsOfPixel), 0);
        return FT_Render_Glyph(&slot, FT_RENDER_MODE_NORMAL) == 0 ? imageOfSlot(slot)
                                                                  : GlyphImage{};
    }

private:
    std::shared_ptr<const void> keeper_;
    /// Each face has its own, so that two threads can each use one. It frees `face_`.
    Handle<FT_LibraryRec_, FT_Done_FreeType> library_;
    FT_Face face_ = nullptr;
    FT_F26Dot6 size_ = 0;
    std::optional<Shaper> shaper_;
};

}  // namespace

Checked<FacePtr> openOutlineFace(const std::string& name, std::string_view bytes, unsigned index,
                                 std::shared_ptr<const void> keeper) {
    auto face = std::make_shared<OutlineFace>(std::move(keeper));
    face->name = name;
    const std::string fault = face->open(bytes, index);
    if (fault.empty()) return FacePtr{std::move(face)};
    return makeDiagnostic(rules::kBadFont, spanOfFile(name), "cannot read the font: " + fault);
}

}  // namespace matc::text
