#pragma once

#include <glm/vec2.hpp>
#include <map>
#include <memory>
#include <optional>

#include "headless/context.h"
#include "matc/render/renderer.h"
#include "preview/engine_view.h"
#include "preview/material_preview.h"
#include "preview/options.h"
#include "preview/output/tiles.h"
#include "preview/phone.h"
#include "preview/probe.h"
#include "preview/settings.h"
#include "preview/watchdog.h"

namespace matc::tool {

/// A renderer on a context that needs no display. Throws ToolError when there is none to be had.
[[nodiscard]] Renderer makeRenderer(const HeadlessContext& context, const Assets& assets);

/// Throws ToolError when the driver cannot make it.
[[nodiscard]] RenderTarget makeCanvas(Renderer& renderer, glm::ivec2 size, int samples);

/// What a target holds, as a screen would show it: without transparency.
[[nodiscard]] Image readOpaque(Renderer& renderer, const RenderTarget& target);

/// What `canvas` holds. With a phone, that draws there next, and its picture goes beside the first.
[[nodiscard]] Image readWithPhone(Renderer& renderer, const RenderTarget& canvas,
                                  std::optional<PhoneTwin>& phone, const View& view);

/// Draws one tile after another, of any project, at one size. The context is made at first need.
/// A picture that passes the options' limits ends the process.
class Studio {
public:
    Studio(const PreviewOptions& options, glm::ivec2 size);

    /// From now on such a picture starts the call again, where its tile gets an error.
    void outliveRunaways() { outlivesRunaways_ = true; }

    /// Shows the tile's material, and draws it if it can.
    [[nodiscard]] Drawn draw(const Tile& tile, const View& view);

    /// Another picture of the tile that was last drawn.
    [[nodiscard]] Image redraw(const View& view);

    [[nodiscard]] PixelReport probe(const View& view, glm::ivec2 pixel);
    [[nodiscard]] std::set<std::string> varyings(const View& view);

    /// There is one once a tile has had a picture.
    [[nodiscard]] const MaterialPreview& preview() const { return set_->preview; }
    /// Of the last picture.
    [[nodiscard]] const Statistics& statistics() const { return statistics_; }

private:
    /// All that belongs to one project.
    struct Set {
        Set(const HeadlessContext& context, ProjectPtr of, glm::ivec2 size);

        ProjectPtr project;
        Renderer renderer;
        RenderTarget canvas;
        MaterialPreview preview;
        PreviewSettings settings;
        std::optional<PhoneTwin> phone;
    };

    /// The errors that only a phone has go to `drawn`, since they leave a picture.
    [[nodiscard]] Diagnostics show(const Tile& tile, Drawn& drawn);
    /// What is wrong with the tile's material, or under --as-engine what its engine makes of it.
    [[nodiscard]] Diagnostics read(const Tile& tile);
    void showAndDraw(const Tile& tile, const View& view, Drawn& drawn);
    [[nodiscard]] Image takePicture(const View& view);

    const PreviewOptions& options_;
    glm::ivec2 size_;
    GameScans scans_;
    std::map<ProjectPtr, EngineView> engineViews_;
    EngineView* engineView_ = nullptr;  // That of the tile, if an engine is to draw it.
    std::optional<HeadlessContext> context_;
    std::unique_ptr<Set> set_;
    Statistics statistics_;
    const Tile* tile_ = nullptr;
    bool outlivesRunaways_ = false;
    bool hasWarnedOfPrecision_ = false;
    Watchdog watchdog_;
};

}  // namespace matc::tool
