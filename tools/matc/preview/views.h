#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

#include "matc/material/material.h"
#include "matc/render/statistics.h"
#include "preview/view.h"

namespace matc {
class Renderer;
class RenderTarget;
}  // namespace matc

// The views that say why a picture is as it is. All of them look through a Lens.
namespace matc::tool {

/// Whose a drawn pass is.
struct PassOrigin {
    std::string description{};  ///< For people: the pass, its material and its node.
    Span place{};               ///< Of the pass.
    Span material{};            ///< Its header. Without a file if it has none.
    std::string materialId{};
    std::size_t technique = 0;
    bool isOnSprite = false;
};

[[nodiscard]] PassOrigin originOfPass(const Material& material, std::size_t technique,
                                      std::size_t pass);

/// A material on its mesh, a level or a scene.
struct Subject {
    Renderer& renderer;
    /// In colour, whatever the view's mode.
    std::function<Statistics(const RenderTarget&, const View&)> draw;
    /// Of a DrawnPass.
    std::function<PassOrigin(std::uint32_t node, std::size_t pass)> originOf;
};

/// In the view's mode.
Statistics drawInView(const Subject& subject, const RenderTarget& target, const View& view);

/// Those of the passes that the view draws. It spoils the target.
[[nodiscard]] std::set<std::string> listVaryings(const Subject& subject, const RenderTarget& target,
                                                 const View& view);

/// One of kViewModeNames, or else a varying.
void chooseView(View& view, std::string_view name);
[[nodiscard]] std::string nameOfView(const View& view);
/// Throws ToolError if the view is of a varying that is not among these.
void requireVarying(const View& view, const std::set<std::string>& varyings);

/// How to read its colours.
[[nodiscard]] std::string_view legendOf(ViewMode mode);

/// Writes red, green and blue as they are, or nothing for a pass that itself writes no colour.
[[nodiscard]] RenderState replacingState(const RenderState& own);

}  // namespace matc::tool
