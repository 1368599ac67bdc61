#pragma once

#include <map>
#include <string>
#include <vector>

#include "matc/content/model.h"
#include "preview/feeding.h"
#include "preview/shot.h"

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
    /// The file of a model's first colour image; empty if that lies inside the model.
    std::string imageFile{};
};

/// Makes models that have every attribute a technique reads, and keeps the recent ones.
class Geometries {
public:
    Geometries(Renderer& renderer, Assets assets);

    /// `name` is a shape, the screen or a model file. Its parts have their own images if
    /// `withImages`.
    Checked<Geometry> get(const std::string& name, Dialect dialect, const Needs& needs,
                          bool withImages, std::vector<StandIn>& standIns);

private:
    Renderer& renderer_;
    Assets assets_;
    std::map<std::string, Geometry> made_;
};

}  // namespace matc::tool
