#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "models/reading.h"

// One reader per format. Each throws BadModel, and gives images' paths from the model's folder.
namespace matc {

struct ModelFile {
    std::string_view bytes;
    const FileSystem& files;  ///< For the files that it names.
    std::string folder;

    /// The name in `files` of a path from `folder`, in any letter case.
    [[nodiscard]] std::optional<std::string> find(std::string_view path) const;
};

[[nodiscard]] ModelBuilder readObj(const ModelFile& file);
/// Adds the materials of an OBJ's `.mtl` files, or else why those could not be read.
void readObjMaterials(const ModelFile& file, ModelBuilder& builder);
/// Both `.gltf` and `.glb`.
[[nodiscard]] ModelBuilder readGltf(const ModelFile& file);
[[nodiscard]] ModelBuilder readC3t(const ModelFile& file);
[[nodiscard]] ModelBuilder readC3b(const ModelFile& file);
[[nodiscard]] ModelBuilder readGpb(const ModelFile& file);

}  // namespace matc
