#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "content/placing.h"
#include "preview/feeding.h"
#include "preview/shot.h"
#include "scenes/level.h"

// What a material is shown on.
namespace matc::tool {

/// The built-in meshes that suit a technique, the best first.
[[nodiscard]] std::vector<std::string> suitableMeshes(const Material& material, const Needs& needs);

/// Whether this is a built-in shape, the sprite or the screen.
[[nodiscard]] bool isBuiltInMesh(std::string_view name);

struct Geometry {
    Model model;
    Bounds bounds;
    bool isSkinned = false;
    bool hasUvs = true;
    std::string clip{};  ///< The one that plays, if any.
    /// For a shader that cannot skin: the model with the clip's pose, at a time, in its vertices.
    std::function<Model(double seconds)> posedAt{};
    /// The file of a model's first colour image; empty if that lies inside the model.
    std::string imageFile{};
};

/// Makes models that have every attribute a technique reads, and keeps the recent ones.
class Geometries {
public:
    Geometries(Renderer& renderer, Assets assets);

    /// Of anything but the sprite. Its parts have their own images if `withImages`.
    Checked<Geometry> get(const Prop& prop, Dialect dialect, const Needs& needs, bool withImages,
                          std::vector<StandIn>& standIns);

private:
    struct MeshFile {
        Checked<matc::Level> level;
        std::map<std::string, std::optional<std::uint64_t>> revisions;
        std::optional<glm::vec3> middle{};  ///< Of a level.
    };

    /// Read anew if it has changed, or a bundle of it has.
    const MeshFile& read(const std::string& file, const std::string& clip);
    Checked<Geometry> make(ModelDesc desc, const Prop& prop, const ModelRecipe& recipe, bool skins,
                           std::optional<glm::vec3> middle);

    Renderer& renderer_;
    Assets assets_;
    std::map<std::pair<std::string, std::string>, MeshFile> files_;
    std::map<std::string, Geometry> made_;
};

}  // namespace matc::tool
