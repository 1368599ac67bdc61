#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "content/placing.h"
#include "models/readers.h"

namespace matc {
namespace {

constexpr auto kModelExtensions =
    std::to_array<std::string_view>({".obj", ".gltf", ".glb", ".c3t", ".c3b", ".gpb"});
constexpr std::array<ModelBuilder (*)(const ModelFile&), kModelExtensions.size()> kReaders{
    readObj, readGltf, readGltf, readC3t, readC3b, readGpb};

constexpr std::size_t kMaxModelImages = 4096;

std::size_t formatOf(std::string_view path) {
    return std::ranges::find(kModelExtensions, extensionOf(path)) - kModelExtensions.begin();
}

Diagnostic invalidModel(const std::string& path, std::string_view reason, std::string help = {}) {
    return makeDiagnostic(rules::kInvalidModel, spanOfFile(path),
                          "cannot load the model: " + std::string(reason), std::move(help));
}

void locateImages(const ModelFile& file, ModelDesc& model) {
    std::map<std::string, std::string> located;
    for (MaterialDesc& material : model.materials) {
        std::erase_if(material.images,
                      [](const ImageDesc& image) { return image.path.empty() && !image.embedded; });
        for (ImageDesc& image : material.images) {
            if (image.embedded) continue;
            const auto [entry, isNew] = located.try_emplace(image.path);
            if (located.size() > kMaxModelImages)
                throw BadModel(fmt::format("it names more than {} images", kMaxModelImages));
            if (isNew) {
                // Exporters often keep the folder that the image had on the artist's computer.
                auto found = file.find(image.path);
                if (!found)
                    found = file.find(image.path.substr(image.path.find_last_of("/\\") + 1));
                entry->second = found.value_or(resolvePath(file.files, file.folder, image.path));
            }
            image.path = entry->second;
        }
    }
}

}  // namespace

std::optional<std::string> ModelFile::find(std::string_view path) const {
    return findInAnyCase(files, folder, path);
}

std::span<const std::string_view> modelExtensions() { return kModelExtensions; }

bool isModelPath(std::string_view path) { return formatOf(path) < kReaders.size(); }

Diagnostics aboutModelTexture(Diagnostics errors, const Span& place) {
    for (Diagnostic& error : errors) {
        error.severity = Severity::Warning;
        error.span = place;
        error.message = "the model is drawn without its image: " + error.message;
    }
    return errors;
}

Checked<ModelDesc> readModel(const FileSystem& files, const std::string& path) {
    if (!isModelPath(path)) {
        return invalidModel(path, "its format is not known",
                            "export it as " + listOf(kModelExtensions));
    }
    const Checked<std::string> content = files.read(path, kMaxModelBytes);
    if (!content) return {std::nullopt, content.diagnostics()};
    std::string_view bytes = content.value();
    if (isLfsPointer(bytes)) {
        return invalidModel(path, "the file is a Git LFS pointer", "fetch it with 'git lfs pull'");
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return invalidModel(path, "the file is saved as UTF-16", "save it as UTF-8");
    }
    if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    try {
        const ModelFile file{bytes, files, folderOf(path)};
        ModelBuilder builder = kReaders[formatOf(path)](file);
        Diagnostics warnings = aboutModelTexture(builder.imageErrors, spanOfFile(path));
        ModelDesc model = std::move(builder).finish();
        model.file = path;
        locateImages(file, model);
        return {std::move(model), std::move(warnings)};
    } catch (const BadModel& error) {
        return invalidModel(path, error.what());
    }
}

Checked<ModelDesc> readVisibleModel(const FileSystem& files, const std::string& path) {
    Checked<ModelDesc> model = readModel(files, path);
    if (!model) return model;
    if (!std::isfinite(boundsOf(model.value(), poseOf(model.value())).radius))
        return invalidModel(path, "a vertex has no finite position");
    if (!model->parts().empty()) return model;
    return invalidModel(path, model->clips.empty() ? "it holds no triangles"
                                                   : "it holds animations, and no triangles");
}

}  // namespace matc
