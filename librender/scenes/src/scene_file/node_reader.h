#pragma once

#include "scene_file/scene_library.h"

namespace matc {

/// Everything of a node but its `children`.
[[nodiscard]] NodeEntry readNode(Fields& fields, SceneLibrary& library);

/// One entry of the scene's `lights`.
[[nodiscard]] NodeEntry readLightNode(Fields& fields);

[[nodiscard]] ShapesContent readShapes(Fields& fields);

/// A mesh that is written out in the scene, from its `positions` on.
[[nodiscard]] std::optional<ModelDesc> readGeometry(const Field& positions, Fields& fields);

/// For one who has asked for a clip that the model lacks.
[[nodiscard]] std::string adviceOnClips(const ModelDesc& model, std::string_view wanted);

}  // namespace matc
