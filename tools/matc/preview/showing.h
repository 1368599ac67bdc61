#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "matc/render/scene.h"
#include "preview/geometries.h"
#include "preview/painter.h"

namespace matc::tool {

/// A loaded technique on its mesh, sprite or screen, with lights.
class Showing {
public:
    /// What a Showing draws with. All outlive it.
    struct Tools {
        Renderer& renderer;
        Painter& painter;
        Geometries& geometries;
        Shot& shot;  ///< What the bindings of guessed uniforms read.
    };

    /// `loaded` is empty when every pass is hidden. Without an image, the prop has a test
    /// picture.
    static Checked<Showing> make(const Tools& tools, const ShownPasses& shownPasses,
                                 const LoadedMaterial& loaded, Feeding feeding, const Prop& prop);

    Statistics draw(const RenderTarget& target, const View& view);

    /// The picture of `material`, which has some of the passes, or none, on a plain colour.
    [[nodiscard]] Pixels drawOnColor(const RenderTarget& target, const View& view,
                                     const LoadedMaterial& material, const glm::vec3& color);

    /// As drawOnColor(), of the sprite without any material.
    [[nodiscard]] Pixels drawPlainSprite(const RenderTarget& target, const glm::vec3& color);

    /// Shaders differ on whether a light's direction points at it or away from it.
    void reverseGuessedLight() { reversed_ = !reversed_; }

    /// Scales the lights and light maps that stand in for the game's.
    void setExposure(float exposure);
    void list(StandIn standIn) { feeding_.standIns.push_back(std::move(standIn)); }

    /// Another build of the same passes, for draw().
    void replaceMaterial(LoadedMaterial loaded) { loaded_ = std::move(loaded); }

    [[nodiscard]] const std::string& mesh() const { return prop_.mesh; }
    [[nodiscard]] const Prop& prop() const { return prop_; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Feeding& feeding() const { return feeding_; }

private:
    Showing(const Tools& tools, const ShownPasses& shownPasses, LoadedMaterial loaded,
            Feeding feeding, Prop prop);

    [[nodiscard]] Diagnostics choosePicture();
    void addNodes();
    void dressModel() const;
    void pose(double seconds);
    /// On the parts that have no image of their own.
    void showPicture() const;
    void listSurroundings();
    void paintOnBlack(const RenderTarget& target, const Texture& picture, glm::vec2 size) const;
    [[nodiscard]] Pixels readOpaque(const RenderTarget& target) const;
    void frame(glm::vec2 size, const View& view);
    void drawMaterial(const RenderTarget& target, const View& view, const LoadedMaterial& material);

    const Tools* tools_;
    Dialect dialect_;
    int stencil_;
    glm::vec4 blendColor_;
    LoadedMaterial loaded_;
    Feeding feeding_;
    Prop prop_;

    Geometry geometry_;
    std::optional<double> posedSeconds_;
    float exposure_ = 1;
    Texture lightMap_;
    Texture picture_;
    Texture modelsPicture_;
    RenderTarget ownScreen_;  // Of Needs::screen. It is drawn first, and then scaled.
    bool paintsPhoto_ = false;
    bool reversed_ = false;
    Scene scene_;
    ModelInstance model_;  // One of these two is empty.
    Sprite sprite_;
    LightNode ambient_;
    std::vector<LightNode> lights_;
};

}  // namespace matc::tool
