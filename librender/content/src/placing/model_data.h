#pragma once

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "animation/rig.h"
#include "content/placing.h"

namespace matc::detail {

/// A part's mesh with v = 0 at the bottom of the picture, and at its top.
using PartMeshes = std::array<Mesh, 2>;

[[nodiscard]] Checked<PartMeshes> makePartMeshes(Renderer& renderer, const PartGeometry& geometry,
                                                 const MeshRecipe& recipe);

/// A material of a model, loaded.
struct PartLook {
    LoadedMaterial material{};
    Texture texture{};
    Texture normalMap{};
    /// The other images, by the samplers of the stock shaders that read them.
    std::vector<std::pair<std::string_view, Texture>> maps{};
};

/// One for each of ModelDesc::parts().
[[nodiscard]] std::vector<PartLook> loadPartLooks(Renderer& renderer, const Assets& assets,
                                                  const ModelDesc& model, const ModelRecipe& recipe,
                                                  Diagnostics& diagnostics);

struct ModelData {
    explicit ModelData(ModelDesc described) : desc(std::move(described)), rig(desc) {}

    ModelDesc desc;
    Rig rig;
    // These three are in step.
    std::vector<PartIndex> parts;
    std::vector<PartMeshes> meshes;
    std::vector<PartLook> looks;
    bool placesLights = true;
    ModelBounds bounds;
};

struct ContentAccess {
    template <class Handle, class Data>
    static Handle wrap(std::shared_ptr<Data> data) {
        Handle handle;
        handle.data_ = std::move(data);
        return handle;
    }

    /// Throws UsageError for an empty handle.
    template <class Handle>
    static auto& dataOf(const Handle& handle) {
        if (!handle.data_) throw UsageError("the Model or ModelInstance is empty");
        return *handle.data_;
    }
};

}  // namespace matc::detail
