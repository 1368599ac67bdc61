#include "scenes/image_probes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "material/locate.h"
#include "scene_file/scene_library.h"

namespace matc {
namespace {

bool decodesImage(const Engine& engine, const ImageInfo& image) {
    return std::ranges::count(engine.imageKinds, image.kind) > 0 &&
           (image.kind != ImageKind::Dds ||
            std::ranges::count(engine.ddsEncodings, image.encoding) > 0);
}

}  // namespace

Checked<ImageInfo> ImageProbes::of(const Material& material, const Text& path) {
    const auto name = locateImage(assets_, material, path);
    if (!name) return {std::nullopt, name.diagnostics()};
    if (const auto found = known_.find(name.value()); found != known_.end()) return found->second;
    const auto bytes = assets_.files().read(name.value(), kMaxImageFileBytes);
    return known_
        .emplace(name.value(), bytes ? probeImage(bytes.value(), name.value())
                                     : Checked<ImageInfo>(std::nullopt, bytes.diagnostics()))
        .first->second;
}

Diagnostics ImageProbes::dropUnreadable(const Material& material, Settings& pass,
                                        const Engine* engine) {
    const bool endsGame = engine == nullptr || engine->exitsOnBadInput;
    Diagnostics errors;
    std::erase_if(pass.samplers, [&](const Sampler& sampler) {
        if (!sampler.path) return true;
        auto info = of(material, *sampler.path);
        if (info && engine != nullptr && !decodesImage(*engine, info.value())) {
            Diagnostic refusal =
                makeDiagnostic(rules::kImageFormat, sampler.path->span,
                               fmt::format("{} cannot load the image {}", engine->name(),
                                           quote(sampler.path->text)));
            refusal.severity = Severity::Error;
            info = std::move(refusal);
        }
        if (info) return false;
        for (Diagnostic error : info.diagnostics()) {
            error.endsGame = endsGame && error.rule != rules::kEngineNotFound.name;
            if (!error.span.file || error.span.end == 0) tieToMention(error, sampler.path->span);
            errors.push_back(std::move(error));
        }
        return true;
    });
    return errors;
}

}  // namespace matc
