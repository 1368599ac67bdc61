#include <algorithm>
#include <charconv>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "bmfont.h"
#include "text/typesetter.h"

namespace matc {
namespace text {
namespace {

/// Of the files that are most often given for a font.
std::string_view whyNoFont(std::string_view bytes) {
    if (bytes.empty()) return "the file is empty";
    if (isLfsPointer(bytes)) return "it is a Git LFS pointer; run `git lfs pull`";
    if (bytes.starts_with("wOF")) return "it is WOFF; convert it to TrueType or OpenType";
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return "it is UTF-16; save it as UTF-8";
    return {};
}

/// The file of `file.ttc#2`.
std::string_view fileOfFontPath(std::string_view path) {
    const std::size_t mark = path.rfind('#');
    const bool hasIndex = mark != std::string_view::npos && mark + 1 < path.size() &&
                          std::ranges::all_of(path.substr(mark + 1), isDigit);
    return hasIndex ? path.substr(0, mark) : path;
}

}  // namespace

Checked<FacePtr> loadFace(const Assets& assets, std::string_view path) {
    const std::string_view file = fileOfFontPath(path);
    unsigned index = file == path ? 0 : ~0U;
    if (file != path) std::from_chars(&path[file.size() + 1], path.data() + path.size(), index);
    auto name = findFile(assets, file);
    if (!name) {
        Diagnostic error = name.diagnostics().front();
        if (extensionOf(file).empty())
            error.help = "name a font's file; the system's fonts are not looked up";
        return error;
    }
    auto read = assets.files().read(name.value(), kMaxFontBytes);
    if (!read) return {std::nullopt, std::move(read).diagnostics()};
    const auto bytes = std::make_shared<const std::string>(std::move(read).value());
    if (const std::string_view fault = whyNoFont(*bytes); !fault.empty()) {
        return makeDiagnostic(rules::kBadFont, spanOfFile(name.value()),
                              "cannot read the font: " + std::string{fault});
    }
    return isBmFont(*bytes) ? openBitmapFace(assets, name.value(), *bytes)
                            : openOutlineFace(name.value(), *bytes, index, bytes);
}

std::optional<Diagnostic> whyNoDistanceField(const Face& face) {
    if (face.metrics.fixedEm == 0) return std::nullopt;
    return makeDiagnostic(rules::kBadFont, spanOfFile(face.name),
                          "a BMFont file cannot be drawn as a distance field",
                          "use the TrueType or OpenType file that it was made from");
}

}  // namespace text

Checked<Font> loadFont(Renderer& renderer, const Assets& assets, std::string_view path,
                       const FontOptions& options) {
    if (options.filter != Filter::Linear && options.filter != Filter::Nearest) {
        throw UsageError{"a font has no mipmaps: its filter is Linear or Nearest"};
    }
    std::vector<text::FacePtr> faces;
    Diagnostics errors;
    const auto add = [&](std::string_view each) {
        const Checked<text::FacePtr> face = text::loadFace(assets, each);
        append(errors, face.diagnostics());
        if (!face) return;
        faces.push_back(face.value());
        const auto fault = text::whyNoDistanceField(*faces.back());
        if (options.distanceField && fault) errors.push_back(*fault);
    };
    add(path);
    for (const std::string& fallback : options.fallbacks) add(fallback);
    if (hasErrors(errors)) return {std::nullopt, std::move(errors)};
    return text::makeFont(renderer, text::Typesetter{std::move(faces)}, options);
}

}  // namespace matc
