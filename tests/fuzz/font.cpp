// BMFont files. Each input is a font whose page is page.png, and also the text that is set in it.

#include <cmath>

#include "fuzzing.h"
#include "text/typesetter.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace matc;
    constexpr int kSide = 8;
    static const std::string page =
        encodePng({kSide, kSide, std::vector<std::uint8_t>(std::size_t{4} * kSide * kSide, 128)});
    const std::string_view bytes = fuzz::bytesOf(data, size);
    const auto files = std::make_shared<MemoryFiles>();
    files->write("page.png", page);
    files->write("font.fnt", std::string(bytes));
    const auto face = text::loadFace(Assets({.files = files}), "font.fnt");
    if (!fuzz::requireExplained(face)) return 0;

    text::Typesetter typesetter({face.value()});
    const text::Layout& layout = typesetter.layOut(bytes, {.width = 40});
    fuzz::requireShowable(typesetter.warnings);
    fuzz::require(std::isfinite(layout.size.y), "a text has a size");
    fuzz::require(layout.lines.back().end == layout.glyphs.size(), "every glyph is on a line");
    for (const text::ShapedGlyph& glyph : layout.glyphs) {
        const Image image = glyph.face->draw(glyph.id, {.pixelsPerEm = layout.em}).image;
        fuzz::require(image.pixels.size() == std::size_t{4} * image.width * image.height,
                      "a glyph has four bytes for each pixel");
    }
    return 0;
}
