#include "viewer/viewer.h"

#include <fmt/format.h>

#include <utility>

#include "base/paths.h"
#include "common/exit_code.h"
#include "preview/live/private_paths.h"
#include "preview/material_preview.h"

namespace matc::tool {

/// All that one project has in the context.
struct Viewer::Stage {
    Stage(std::size_t of, const Assets& assets, const RendererOptions& gl)
        : project(of),
          renderer(valueOrThrow(Renderer::create(assets, gl))),
          preview(renderer, assets) {}

    std::size_t project;
    Renderer renderer;
    MaterialPreview preview;
    RenderTarget picture;
};

Viewer::Viewer(Bundle bundle, RendererOptions gl)
    : fittings_(std::move(bundle)), gl_(std::move(gl)) {}

Viewer::~Viewer() = default;

Viewer::Stage& Viewer::stage() const {
    if (!stage_) throw ToolError("no material is open");
    return *stage_;
}

void Viewer::dropContext() {
    stage_.reset();
    hasPicture_ = false;
}

void Viewer::open(std::size_t tile) {
    const std::size_t project = fittings_.bundle().tiles.at(tile).project;
    tile_ = tile;
    hasPicture_ = false;
    if (!stage_ || stage_->project != project) {
        stage_.reset();
        stage_ = std::make_unique<Stage>(project, fittings_.assetsOf(tile), gl_);
    }
    show();
    if (hasPicture_) append(diagnostics_, stage_->preview.findNan(fittings_.bundle().view));
}

void Viewer::show() {
    MaterialPreview& preview = stage().preview;
    const Fittings::Fitting& fitting = fittings_.read(tile_);
    diagnostics_ = preview.show(fitting.material, fitting.setup);
    hasPicture_ = hasPicture_ || !hasErrors(diagnostics_);
    // Without a picture, the preview still describes the tile before this one.
    controls_ = fittings_.controlsOf(
        tile_, hasPicture_ ? std::span(preview.inputs()) : std::span<const ShaderInput>(),
        mesh() == kSpriteMesh || mesh() == kScreenMesh);
}

std::string Viewer::shortened(std::string text) const {
    const std::vector<std::string>& roots = fittings_.assetsOf(tile_).options().roots;
    return withoutFolders(std::move(text), {roots.begin(), roots.end()});
}

std::vector<std::string> Viewer::problems() const {
    std::vector<std::string> lines;
    for (const Diagnostic& found : diagnostics_) {
        if (found.severity == Severity::Note) continue;
        const Span& span = found.span;
        const std::string place =
            span.file ? fmt::format("{}:{}: ", fileNameOf(span.file->name()), span.position().line)
                      : "";
        lines.push_back(
            fmt::format("{}{}: {}", place, toString(found.severity), shortened(found.message)));
    }
    return lines;
}

std::string Viewer::mesh() const {
    return stage().preview.isOnOwnObject() ? std::string(kOwnObject) : stage().preview.mesh();
}

bool Viewer::isAnimated() const { return stage().preview.isAnimated(); }

bool Viewer::isChanged(const Control& control) const { return fittings_.isChanged(tile_, control); }

void Viewer::chooseMesh(const std::string& mesh) {
    fittings_.read(tile_).setup.choices.mesh = mesh == kOwnObject ? "" : mesh;
    show();
}

void Viewer::set(const Control& control, const std::string& value) {
    if (value == control.value) return;
    fittings_.set(tile_, control, value);
    show();
}

void Viewer::revert(const Control& control) {
    fittings_.revert(tile_, control);
    show();
}

void Viewer::revertAll() {
    for (const PassControls& pass : controls_) {
        for (const auto* group : {&pass.uniforms, &pass.standIns, &pass.state, &pass.shader}) {
            for (const Control& control : *group) {
                if (isChanged(control)) fittings_.revert(tile_, control);
            }
        }
    }
    show();
}

void Viewer::draw(const View& view, glm::ivec2 size) {
    RenderTarget& picture = stage().picture;
    if (!picture || size != glm::ivec2(picture.width(), picture.height())) {
        picture = valueOrThrow(
            stage_->renderer.makeTarget({.width = size.x, .height = size.y, .samples = 4}));
    }
    View seen = view;
    chooseView(seen, fittings_.bundle().viewName);
    stage_->preview.draw(picture, seen);
    append(diagnostics_, stage_->renderer.takeDiagnostics());
}

void Viewer::present() {
    const RenderTarget& picture = stage().picture;
    Scene scene;
    scene.addSprite({.texture = picture.texture()}).setAnchor({0, 0});
    stage_->renderer.draw(scene, Camera::pixels(picture.width(), picture.height()),
                          {.clear = Clear{.color = glm::vec4(0, 0, 0, 1)}, .batching = false});
}

Pixels Viewer::readPicture() { return stage().renderer.readPixels(stage().picture); }

}  // namespace matc::tool
