// The files that add to a model: a bundle's materials, and clips.
#include <fmt/format.h>

#include <cmath>

#include "base/paths.h"
#include "base/text.h"
#include "content/model.h"
#include "material/level_file.h"

namespace matc {
namespace {

ClipDesc clipOf(const LevelClip& written, int frameCount, std::size_t animation, double seconds) {
    const auto duration = static_cast<float>(std::round(seconds * 1000));
    // Whole milliseconds, by the engine's own steps: the last bit can decide the key.
    const auto secondsAt = [&](int frame) {
        return std::trunc(static_cast<float>(frame) / static_cast<float>(frameCount) * duration) /
               1000.0;
    };
    ClipDesc clip{.name = written.id.text,
                  .animation = animation,
                  .start = secondsAt(written.begin),
                  .end = secondsAt(written.end),
                  .speed = written.speed,
                  .loopBlend = std::max(std::trunc(written.loopBlendMilliseconds), 0.0F) / 1000.0,
                  .snapsToKeys = true};
    if (written.repeatCount > 0) clip.repeats = *written.repeatCount;
    return clip;
}

/// Exporters give every animation one name, so a file that repeats one lends it its own.
Diagnostics borrowClips(const Assets& assets, const std::string& path, ModelDesc& model) {
    Checked<ModelDesc> other = readModel(assets.files(), path);
    if (!other) return std::move(other).diagnostics();
    const std::string_view file = fileNameOf(path);
    for (ClipDesc& clip : other->clips) {
        if (!model.findClip(clip.name)) continue;
        const std::string_view stem = withoutExtension(file);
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
    const Checked<DocumentPtr> document = loadDocument(assets, path);
    Diagnostics diagnostics = document.diagnostics();
    if (!document) return diagnostics;
    const LevelFile file = readLevelFile(assets, *document.value());
    append(diagnostics, document.value()->diagnostics());
    append(diagnostics, file.diagnostics);
    if (file.animations.empty() || model.animations.empty()) {
        report(diagnostics, rules::kInvalidModel,
               spanOfFile(document.value()->syntax().file->name()),
               fmt::format("cannot load the clips: the {} has no animation",
                           file.animations.empty() ? "file" : "model"));
    }
    if (hasErrors(diagnostics)) return diagnostics;
    // The game's code pairs a file with an animation, which is usually the one of its id.
    const LevelAnimation& written = file.animations.front();
    const auto named = std::ranges::find(model.animations, written.id, &AnimationDesc::name);
    const std::size_t index =
        named == model.animations.end() ? 0 : named - model.animations.begin();
    for (const LevelClip& clip : written.clips) {
        model.clips.push_back(
            clipOf(clip, written.frameCount, index, model.animations[index].duration));
    }
    return diagnostics;
}

Diagnostics readBundleMaterials(const Assets& assets, ModelDesc& model) {
    const std::string path = std::string(withoutExtension(model.file)) + ".material";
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
