#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "preview/setup.h"
#include "scenes/level.h"

// The models and levels that a material can be shown on. Nothing here needs OpenGL.
namespace matc::tool {

/// `FILE[#NODE]`
struct MeshUrl {
    std::string file;
    std::string node;
};

/// Nothing unless FILE is named like a model or a level.
[[nodiscard]] std::optional<MeshUrl> splitMeshUrl(std::string_view url);

/// A level, or a model with only Level::model filled in. Either has the clips beside it. What is
/// wrong with the rest of a level is not reported.
[[nodiscard]] Checked<matc::Level> readMeshFile(const Assets& assets, const std::string& file,
                                                std::string_view clip, bool wholeTerrains = true);

/// The model with only the parts that `object` means, turned as it says. An unknown node or clip is
/// an error.
[[nodiscard]] Checked<ModelDesc> partsToShow(const matc::Level& level, const Prop& object);

/// The clip in which a skinned model stands about, or else its first; empty if none moves a joint.
[[nodiscard]] std::string usualClipOf(const ModelDesc& model);

}  // namespace matc::tool
