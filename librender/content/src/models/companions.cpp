// The files that add to a model: a bundle's materials, and clips.
#include <fmt/format.h>

#include <cmath>

#include "base/paths.h"
#include "base/text.h"
#include "content/model.h"
#include "material/values.h"

namespace matc {
namespace {

class ClipFileReader {
public:
    explicit ClipFileReader(ModelDesc& model) : model_(model) {}

    Diagnostics read(const Properties& block) && {
        const double frames = std::trunc(number(block, "frameCount", 0));
        if (frames <= 0) fail(block.span(), "it needs a 'frameCount' above 0");
        if (model_.animations.empty()) fail(block.span(), "the model has no animation");
        if (hasErrors(diagnostics_)) return std::move(diagnostics_);
        // The game's code pairs a file with an animation, which is usually the one of its id.
        const auto named = std::ranges::find(model_.animations, block.id(), &AnimationDesc::name);
        const std::size_t animation =
            named == model_.animations.end() ? 0 : named - model_.animations.begin();
        for (const Properties& clip : block.children()) {
            if (clip.type() != "clip") break;
            readClip(clip, animation, static_cast<float>(frames));
        }
        return std::move(diagnostics_);
    }

private:
    void readClip(const Properties& block, std::size_t animation, float frames) {
        const auto duration =
            static_cast<float>(std::round(model_.animations[animation].duration * 1000));
        // Whole milliseconds, by the engine's own steps: the last bit can decide the key.
        const auto secondsAt = [&](std::string_view key) {
            const auto frame = static_cast<float>(std::trunc(number(block, key, 0)));
            return std::clamp(std::trunc(frame / frames * duration), 0.0F, duration) / 1000.0;
        };
        ClipDesc clip{
            .name = std::string(block.id()),
            .animation = animation,
            .start = secondsAt("begin"),
            .end = secondsAt("end"),
            .speed = number(block, "speed", 1),
            .loopBlend = std::max(std::trunc(number(block, "loopBlendTime", 0)), 0.0) / 1000,
            .snapsToKeys = true};
        const auto repeats = block.find("repeatCount");
        if (!repeats || repeats->value != "INDEFINITE") {
            if (const double count = number(block, "repeatCount", 1); count > 0)
                clip.repeats = count;
        }
        if (clip.end < clip.start) return fail(block.span(), "this clip ends before it begins");
        model_.clips.push_back(std::move(clip));
    }

    double number(const Properties& block, std::string_view key, double absent) {
        constexpr double kLargest = 1e9;
        if (!block.find(key)) return absent;
        const Checked<double> value = block.number(key);
        append(diagnostics_, value.diagnostics());
        return value ? std::clamp(value.value(), -kLargest, kLargest) : absent;
    }

    void fail(const Span& place, std::string_view reason) {
        report(diagnostics_, rules::kInvalidModel, place,
               fmt::format("cannot load the clips: {}", reason));
    }

    ModelDesc& model_;
    Diagnostics diagnostics_;
};

/// Exporters give every animation one name, so a file that repeats one lends it its own.
Diagnostics borrowClips(const Assets& assets, const std::string& path, ModelDesc& model) {
    Checked<ModelDesc> other = readModel(assets.files(), path);
    if (!other) return std::move(other).diagnostics();
    const std::string_view file = fileNameOf(path);
    for (ClipDesc& clip : other->clips) {
        if (!model.findClip(clip.name)) continue;
        const std::string_view stem = file.substr(0, file.rfind('.'));
        clip.name =
            other->clips.size() == 1 ? std::string(stem) : fmt::format("{}/{}", stem, clip.name);
    }
    if (borrowAnimations(model, other.value()) > 0) return {};
    return {makeDiagnostic(rules::kInvalidModel, spanOfFile(path),
                           fmt::format("cannot load the clips: it animates no node of {}",
                                       quote(fileNameOf(model.file))))};
}

}  // namespace

Diagnostics readClips(const Assets& assets, const std::string& path, ModelDesc& model) {
    if (isModelPath(path)) return borrowClips(assets, path, model);
    const Checked<Properties> file = loadProperties(assets, path);
    Diagnostics diagnostics = file.diagnostics();
    if (!file) return diagnostics;
    const std::vector<Properties> blocks = file->children();
    const bool isWholeFile = file->type().empty() && !blocks.empty();
    append(diagnostics, ClipFileReader(model).read(isWholeFile ? blocks.front() : file.value()));
    return diagnostics;
}

Diagnostics readBundleMaterials(const Assets& assets, ModelDesc& model) {
    const std::string path = model.file.substr(0, model.file.rfind('.')) + ".material";
    if (extensionOf(model.file) != ".gpb" || !assets.files().revision(path)) return {};
    Diagnostics warnings;
    for (MaterialDesc& material : model.materials) {
        if (material.name.empty()) continue;
        Checked<Material> written = loadMaterial(assets, path + "#" + material.name);
        append(warnings, written.diagnostics());
        if (written)
            material.written = std::make_shared<const Material>(std::move(written).value());
    }
    for (Diagnostic& warning : warnings) {
        if (warning.severity == Severity::Error) warning.severity = Severity::Warning;
    }
    sortAndMerge(warnings);
    return warnings;
}

}  // namespace matc
