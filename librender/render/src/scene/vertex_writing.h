#pragma once

#include "queue/batch_vertex.h"
#include "scene/scene_data.h"

namespace matc::detail {

/// One quad by plain arithmetic: what expandQuads() does for many.
void writeQuad(const SceneData& scene, Slot slot, const World& world, const UvMap& map,
               BatchVertex* out);

// These two are for a node that has SceneData::ownIndices().
[[nodiscard]] std::size_t ownVertexCount(const SceneData& scene, Slot slot);
/// In world space, on the terms of SceneData::makeWorlds(). `uvMaps` is by style.
void writeOwnVertices(const SceneData& scene, Slot slot, const UvMap* uvMaps, BatchVertex* out);

/// Those of Extras::triangles.
void writeTriangleVertices(const SceneData& scene, Slot slot, const World& world, const UvMap& map,
                           BatchVertex* out);

/// Around the triangles of a sprite or a DrawNode, in node space.
[[nodiscard]] Box boundsOfTriangles(const SceneData& scene, Slot slot);

/// A DrawNode's vertices, moved and tinted by `world`. `builtin` marks them for the built-in look.
void writeShapeVertices(const ShapeMesh& shapes, const World& world, bool builtin,
                        BatchVertex* out);

}  // namespace matc::detail
