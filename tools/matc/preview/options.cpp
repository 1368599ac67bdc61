#include "preview/options.h"

#include "base/paths.h"
#include "matc/material/file_system.h"
#include "material/values.h"
#include "preview/objects/mesh_files.h"
#include "preview/shader_catalog.h"

namespace matc::tool {
namespace {

/// A path from the working folder, or failing that under a root.
std::string findArgument(const Project& project, const std::string& path) {
    std::string here = absolutePath(path);
    if (project.assets.files().revision(here)) return here;
    return project.assets.find(path).value_or(here);
}

}  // namespace

Setup setupFor(const PreviewOptions& options, const Project& project, const Material& material,
               const GameProgram* program, Choices remembered) {
    Setup setup{.choices = std::move(remembered), .overrides = options.overrides};
    if (!options.mesh.empty() || !options.clip.empty()) setup.choices.clip = options.clip;
    if (const auto url = splitMeshUrl(options.mesh)) {
        setup.choices.mesh =
            findArgument(project, url->file) + options.mesh.substr(url->file.size());
    } else if (!options.mesh.empty()) {
        setup.choices.mesh = options.mesh;
    }
    if (!options.image.empty()) setup.choices.image = findArgument(project, options.image);
    for (auto& [key, text] : setup.overrides) {
        const bool mayBeImage = !extensionOf(text).empty() && !parseNumbers(text);
        if (mayBeImage && project.assets.files().revision(absolutePath(text)))
            text = absolutePath(text);
    }
    if (program != nullptr) {
        addGameValues(*program, setup);
    } else if (material.span.file) {
        setup.suppliedDefines =
            project.config.suppliedTo(material.span.file->name(), material.id).defines;
    }
    return setup;
}

}  // namespace matc::tool
