#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/report.h"
#include "matc/material/material.h"
#include "matc/render/statistics.h"
#include "preview/inputs.h"
#include "preview/setup.h"
#include "preview/views.h"

namespace matc {
struct ModelClip;
class Renderer;
class RenderTarget;
}  // namespace matc

namespace matc::tool {

/// Shows one technique of one material, with stand-ins for all that a game would supply.
class MaterialPreview {
public:
    /// `assets` are the renderer's, and the renderer outlives this.
    MaterialPreview(Renderer& renderer, Assets assets);
    ~MaterialPreview();
    MaterialPreview(const MaterialPreview&) = delete;
    MaterialPreview& operator=(const MaterialPreview&) = delete;

    /// Shows a material. If it cannot be drawn, the result has errors and the preview
    /// keeps what it had. Programs, images and models are cached until their files change, so this
    /// is cheap enough to call for each move of a slider.
    [[nodiscard]] Diagnostics show(const Material& material, const Setup& setup);

    /// Fills a target that has depth and stencil: the backdrop, then the material, if there is one.
    /// The figures are those of the material alone.
    Statistics draw(const RenderTarget& target, const View& view);
    /// It lasts as long as this does.
    [[nodiscard]] Subject subject() const;

    /// A warning for each pass that changes no pixel. It draws several frames of its own.
    [[nodiscard]] Diagnostics findIdlePasses(const View& view);

    /// A warning if the colour is NaN in some pixels. If it is in all, they are magenta from now
    /// on.
    [[nodiscard]] Diagnostics findNan(const View& view);

    // The rest describe what is shown, and are empty until something is.

    /// Choices::mesh, or else the one that was picked.
    [[nodiscard]] const std::string& mesh() const;
    /// Whether that is one of Setup::objects.
    [[nodiscard]] bool isOnOwnObject() const;
    /// Those of that mesh.
    [[nodiscard]] std::vector<ModelClip> clips() const;
    /// Of the passes shown, pass by pass.
    [[nodiscard]] const std::vector<ShaderInput>& inputs() const;
    [[nodiscard]] const std::vector<StandIn>& standIns() const;
    /// Whether the picture depends on View::seconds.
    [[nodiscard]] bool isAnimated() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace matc::tool
