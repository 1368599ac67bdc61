#pragma once

#include <string>
#include <string_view>

#include "models/assembly.h"

// One reader per format. Each throws BadModel.
namespace matc::tool {

struct ModelFile {
    std::string_view bytes;
    const FileSystem& files;  ///< For the files that it names.
    std::string folder;
};

[[nodiscard]] Assembly readObj(const ModelFile& file);
/// Both `.gltf` and `.glb`.
[[nodiscard]] Assembly readGltf(const ModelFile& file);
[[nodiscard]] Assembly readC3t(const ModelFile& file);
[[nodiscard]] Assembly readC3b(const ModelFile& file);
[[nodiscard]] Assembly readGpb(const ModelFile& file);

}  // namespace matc::tool
