#include "files/image_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/paths.h"
#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "files/split_alpha.h"
#include "image/image.h"
#include "material/locate.h"

namespace matc {

/// What the rules need to know of an image, without its pixels.
struct ImageFacts {
    std::optional<ImageInfo> info;      ///< Empty if it cannot be read.
    std::optional<Diagnostic> problem;  ///< Why not; or a note that a stand-in is drawn.
    /// A visible share of its coloured pixels is neither clear nor solid.
    bool translucent = false;
};

namespace {

/// Black stays black however often alpha multiplies it, so a shadow does not count.
bool isTranslucent(const Image& image) {
    constexpr int kMargin = 16;
    constexpr std::size_t kOneIn = 100;
    std::size_t count = 0;
    const std::uint8_t* const end = image.pixels.data() + image.pixels.size();
    for (const std::uint8_t* pixel = image.pixels.data(); pixel != end; pixel += 4) {
        const bool partial = pixel[3] >= kMargin && pixel[3] <= 255 - kMargin;
        if (partial && (pixel[0] | pixel[1] | pixel[2]) >= kMargin) ++count;
    }
    return count * kOneIn >= image.pixels.size() / 4;
}

/// Decodes the whole file, since a header says nothing of damage.
ImageFacts examineImage(const Assets& assets, const std::string& name) {
    ImageFacts facts;
    const auto bytes = assets.files().read(name, kMaxImageFileBytes);
    if (!bytes) {
        facts.problem = bytes.diagnostics().front();
        return facts;
    }
    const auto image = decodeImage(bytes.value(), name);
    if (!image.diagnostics().empty()) facts.problem = image.diagnostics().front();
    if (!image) return facts;
    facts.info = image->info.decodable ? image->info : probeImage(bytes.value(), name).value();
    facts.translucent = image->info.content == ImageKind::Png && image->info.alpha &&
                        isTranslucent(image->surfaces.front());
    return facts;
}

bool isPowerOfTwo(int side) {
    return side == 0 || std::has_single_bit(static_cast<unsigned>(side));
}

/// Where a sampler sets a key, or else its header.
const Span& placeOfKey(const Sampler& sampler, std::string_view key) {
    const auto origin = sampler.stateOrigins.find(key);
    return origin == sampler.stateOrigins.end() ? sampler.span : origin->second;
}

void checkFormat(const Text& path, const std::string& name, const ImageInfo& info,
                 const Engine& engine, Reporter& out) {
    const std::string_view kind = toString(info.kind);
    if (std::ranges::find(engine.imageKinds, info.kind) == engine.imageKinds.end()) {
        out.add(rules::kImageFormat, path.span,
                fmt::format("{} is a {} image, which {} cannot load", quote(fileNameOf(name)), kind,
                            engine.name()),
                "convert it to PNG");
    } else if (const std::string extension = "." + toLower(kind);
               engine.picksDecoderByExtension && extensionOf(name) != extension) {
        out.add(rules::kImageFormat, path.span,
                fmt::format("{} holds a {} image, but {} goes by the extension, and cannot load it",
                            quote(fileNameOf(name)), kind, engine.name()),
                fmt::format("rename the file to end in {}", quote(extension)));
    } else if (info.kind == ImageKind::Dds &&
               std::ranges::count(engine.ddsEncodings, info.encoding) == 0) {
        out.add(rules::kImageFormat, path.span,
                fmt::format("{} is a DDS image of the kind {}, which {} cannot load",
                            quote(fileNameOf(name)), quote(info.encoding), engine.name()),
                "save it as DXT1, DXT3 or DXT5, without a DX10 header");
    } else if (info.cube && !engine.loadsCubeMaps) {
        out.add(rules::kImageFormat, path.span,
                fmt::format("{} is a cube map, and {} loads every sampler as a flat image",
                            quote(fileNameOf(name)), engine.name()),
                "set the cube map from the game's code");
    }
}

void checkSize(const Sampler& sampler, const ImageInfo& info, const Engine& engine,
               bool isForPhones, Reporter& out) {
    const bool oddWidth = !isPowerOfTwo(info.width);
    const bool oddHeight = !isPowerOfTwo(info.height);
    if (!oddWidth && !oddHeight) return;
    const auto reportAt = [&](const Rule& rule, const Span& place, std::string_view effect,
                              std::string_view cure) {
        out.add(rule, place,
                fmt::format("{} is {}x{}, which is not a power of two, so {} {}",
                            quote(fileNameOf(sampler.path->text)), info.width, info.height,
                            engine.name(), effect),
                fmt::format("resize it to {}x{}, or {}",
                            std::bit_ceil(static_cast<unsigned>(info.width)),
                            std::bit_ceil(static_cast<unsigned>(info.height)), cure))
            .related.push_back({sampler.path->span, "the image is named here"});
    };
    const SamplerState state = completeSampler(engine.dialect, sampler.state);
    if (*state.mipmap && !engine.mipmapsOddSizes) {
        return reportAt(rules::kImageSize, placeOfKey(sampler, "mipmap"),
                        "asserts when it makes mipmaps", "do without mipmaps");
    }
    const bool clamps = engine.oddSizeRepeat == OddSizeRepeat::ClampsBothAxes;
    const bool badS = state.wrapS == Wrap::Repeat && (oddWidth || clamps);
    const bool badT = state.wrapT == Wrap::Repeat && (oddHeight || clamps);
    const std::string clamp = fmt::format("write {}", engine.info().clampWord);
    if (engine.oddSizeRepeat != OddSizeRepeat::Works && (badS || badT)) {
        return reportAt(rules::kImageSize, placeOfKey(sampler, badS ? "wrapS" : "wrapT"),
                        clamps ? "clamps it instead of repeating it" : "asserts on REPEAT", clamp);
    }
    // OpenGL ES 2.0, section 3.8.2: either axis spoils both.
    const bool repeats = state.wrapS != Wrap::ClampToEdge || state.wrapT != Wrap::ClampToEdge;
    const bool readsLevels = usesMipmaps(*state.minFilter) && engine.nameWithoutMipmaps.empty();
    if (!isForPhones || (!repeats && !readsLevels)) return;
    const std::string_view linear = "use the filter LINEAR, without mipmaps";
    reportAt(rules::kPhoneTexture, sampler.span,
             fmt::format("draws it black on iOS and older Android phones: OpenGL ES 2 cannot {} it",
                         repeats ? "repeat" : "mipmap"),
             !repeats      ? std::string(linear)
             : readsLevels ? fmt::format("{} and {}", clamp, linear)
                           : clamp);
}

/// A PNG is premultiplied as it loads, and the source factor SRC_ALPHA multiplies it again.
void checkDoubleAlpha(const ExaminedMaterial& examined, const PassContext& pass,
                      const Sampler& sampler, Reporter& out) {
    const DialectInfo& dialect = infoOf(examined.material.dialect);
    const RenderState state = completeState(dialect.meshState, pass.settings.state);
    if (!dialect.premultipliesAlpha || !*state.blend || state.blendSrc != BlendFactor::SrcAlpha) {
        return;
    }
    // Among several images, this one may be a mask or other data.
    const auto uniform = examined.uniformOf(pass, sampler.name);
    if (pass.settings.samplers.size() > 1 || !uniform || !uniform->used ||
        examined.drawsSprites(pass)) {
        return;
    }
    const auto written = pass.settings.stateOrigins.find("blendSrc");
    const bool isWritten = written != pass.settings.stateOrigins.end();
    const Span& place = isWritten ? written->second : sampler.path->span;
    Diagnostic& diagnostic = out.add(
        rules::kDoubleAlpha, place,
        fmt::format("{} is premultiplied as it loads, and {}SRC_ALPHA multiplies it by alpha "
                    "again, which darkens its soft edges",
                    quote(fileNameOf(sampler.path->text)),
                    isWritten ? "" : "a mesh's source factor "),
        isWritten ? "write 'ONE'"
                  : "give the pass 'blendSrc = ONE' and 'blendDst = ONE_MINUS_SRC_ALPHA'");
    if (!isWritten) return;
    diagnostic.related.push_back({sampler.path->span, "this image is translucent"});
    diagnostic.fix = guessedFix("Write 'ONE'", place, "ONE");
}

}  // namespace

const ImageChecks::Found& ImageChecks::find(const ExaminedMaterial& examined, const Text& path,
                                            const Engine* engine, Reporter& out) {
    const auto [entry, isNew] = byOffset_.try_emplace(path.span.begin);
    Found& found = entry->second;
    if (!isNew) return found;
    const Assets& assets = examined.context.assets;
    const auto name = locateImage(assets, examined.material, path);
    if (!name) return found;
    found.name = name.value();
    found.facts = derivedFromFile<ImageFacts>(assets, found.name,
                                              [&] { return examineImage(assets, found.name); });
    if (!examined_.emplace(found.name, path.span).second) return found;

    if (found.facts->problem) {
        Diagnostic problem = *found.facts->problem;
        problem.span = path.span;
        problem.message = fmt::format("{}: {}", quote(fileNameOf(found.name)), problem.message);
        out.add(std::move(problem));
    }
    if (found.facts->info && engine)
        checkFormat(path, found.name, *found.facts->info, *engine, out);
    return found;
}

void ImageChecks::add(const ExaminedMaterial& examined, const Engine* engine, Reporter& out) {
    for (const Settings* level : examined.levels()) {
        for (const Sampler& sampler : level->samplers) {
            if (!sampler.path) continue;
            const Found& image = find(examined, *sampler.path, engine, out);
            if (image.facts && engine && engine->exitsOnBadInput) {
                endsGame(examined, rules::kImageFormat, examined_.at(image.name), out);
            }
        }
    }
    if (examined.context.entry.isBase || !examined.isWhollyRead()) return;
    for (const PassContext& pass : examined.passes) {
        FirstUses inThisPass;
        for (const Sampler& sampler : pass.settings.samplers) {
            if (!sampler.path) continue;
            const Found& image = find(examined, *sampler.path, engine, out);
            if (!image.facts || !image.facts->info) continue;
            if (engine) {
                const bool isForPhones = examined.context.options.mobile;
                checkSize(sampler, *image.facts->info, *engine, isForPhones, out);
                if (isForPhones && image.facts->info->kind == ImageKind::Pkm) {
                    checkSplitAlpha(examined, pass, sampler, image.name, out);
                }
                checkSharing(sampler, image.name, *engine,
                             engine->samplerStateBelongsToImage ? firstUses_ : inThisPass, out);
            }
            checkMipmaps(examined, sampler, image, engine, out);
            if (image.facts->translucent) checkDoubleAlpha(examined, pass, sampler, out);
        }
    }
}

void ImageChecks::checkMipmaps(const ExaminedMaterial& examined, const Sampler& sampler,
                               const Found& image, const Engine* engine, Reporter& out) {
    const SamplerState state = completeSampler(examined.material.dialect, sampler.state);
    const bool samplesLevels = usesMipmaps(*state.minFilter);
    if (*state.mipmap) mipmapped_.insert(image.name);
    const Span& filter = placeOfKey(sampler, "minFilter");
    const ImageInfo& info = *image.facts->info;
    const bool isEncrypted = info.kind == ImageKind::Ccz && !info.decodable;
    const bool mayHoldLevels = info.mipLevels > 1 || isEncrypted;
    const bool isContainer = info.kind == ImageKind::Dds || info.kind == ImageKind::Pvr;
    // This project's renderer makes the levels that a filter reads.
    if (engine && engine->mipmapsOnlyPngs && isContainer && samplesLevels && !mayHoldLevels) {
        out.add(rules::kMissingMipmaps, filter,
                fmt::format("this filter reads mipmaps, and {} makes none for a {} image, so it "
                            "draws the image black",
                            engine->name(), toString(info.kind)),
                "save the image with its mip levels, or use the filter LINEAR")
            .related.push_back({sampler.path->span, "this image has one level"});
    } else if (engine && samplesLevels && !*state.mipmap && !mayHoldLevels) {
        const bool black = engine->nameWithoutMipmaps.empty();
        Diagnostic diagnostic = makeDiagnostic(
            rules::kMissingMipmaps, filter,
            fmt::format("this filter reads mipmaps, and without 'mipmap = true' there are none{}",
                        black ? fmt::format(", so {} draws the image black", engine->name()) : ""),
            "write 'mipmap = true', or use the filter LINEAR");
        diagnostic.related.push_back({sampler.path->span, "this image has one level"});
        if (const auto off = sampler.stateOrigins.find("mipmap");
            off != sampler.stateOrigins.end()) {
            diagnostic.fix = guessedFix("Write 'mipmap = true'", off->second, "true");
        } else if (const NodeIndex pair = pairAt(examined.tree, filter); pair != kAbsent) {
            const std::uint32_t start = examined.tree.nodes[pair].name.begin;
            diagnostic.fix =
                Fix{.title = "Add 'mipmap = true'",
                    .edits = {insertLineBefore(examined.tree, start, "mipmap = true")}};
        }
        unlessMipmapped_.try_emplace({filter.begin, image.name}, std::move(diagnostic));
    } else if (*state.mipmap && !out.has(placeOfKey(sampler, "mipmap"))) {
        if (engine && !engine->nameWithoutMipmaps.empty()) {
            out.add(
                rules::kUnusedMipmaps, placeOfKey(sampler, "mipmap"),
                fmt::format("{} makes these mipmaps and never samples them: it drops the mipmap "
                            "part of every filter",
                            engine->nameWithoutMipmaps),
                "remove the key: the levels take a third more memory");
        } else if (!samplesLevels) {
            out.add(rules::kUnusedMipmaps, filter,
                    "'mipmap = true' asks for mipmaps, and this filter never reads them",
                    fmt::format("write '{}_MIPMAP_LINEAR' to use them, or 'mipmap = false'",
                                *state.minFilter == Filter::Nearest ? "NEAREST" : "LINEAR"))
                .related.push_back({placeOfKey(sampler, "mipmap"), "they are asked for here"});
        }
    }
}

void ImageChecks::checkSharing(const Sampler& sampler, const std::string& image,
                               const Engine& engine, FirstUses& uses, Reporter& out) {
    const SamplerState state = completeSampler(engine.dialect, sampler.state);
    const FirstUse& first = uses.try_emplace(image, FirstUse{sampler.span, state}).first->second;
    if (first.state == state) return;
    for (const KeySpec<SamplerState>& key : samplerKeys()) {
        if (key.name == "mipmap" || key.name == "wrapR" ||
            key.show(state) == key.show(first.state)) {
            continue;
        }
        out.add(
               rules::kSharedTexture, placeOfKey(sampler, key.name),
               fmt::format("two samplers of {} differ in {}; {} keeps that with the image, so both "
                           "get the one that comes last",
                           quote(fileNameOf(image)), quote(key.name), engine.name()),
               "give them the same settings, or use a copy of the image")
            .related.push_back({first.span, "the other sampler"});
        return;
    }
}

void ImageChecks::report(Reporter& out) const {
    for (const auto& [key, diagnostic] : unlessMipmapped_) {
        if (!mipmapped_.contains(key.second)) out.add(diagnostic);
    }
}

}  // namespace matc
