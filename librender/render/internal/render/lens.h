#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "matc/render/renderer.h"
#include "shader/views.h"

// How this project's tools look into a frame: they are told of each draw, and say how to make it.
namespace matc {

/// One pass of one node, about to be drawn.
struct DrawnPass {
    std::uint32_t node;  ///< For nodeOfDraw().
    std::size_t pass;    ///< Among those of the loaded technique.
    RenderState state;   ///< Every key is set.
    const ProgramSource& source;
};

/// One way to draw it. By default, as it is.
struct Coat {
    ShaderView shader{};
    glm::vec4 value{0};   ///< Of kViewValue.
    RenderState state{};  ///< Laid over the pass's.
    bool edgesOnly = false;
};

struct Lens {
    /// Each is drawn in turn, in place of the pass.
    std::function<std::vector<Coat>(const DrawnPass&)> coatsOf{};
    /// Each draw of a scene first fills its target with this.
    std::optional<glm::vec4> background{};
    /// Of `target`, only `region` needs to be drawn.
    RenderTarget target{};
    std::optional<PixelRect> region{};
};

/// While it lives, scenes are drawn unbatched through a lens, or with null through none. Nodes in a
/// group with a target of its own are drawn as ever.
class LensScope {
public:
    LensScope(Renderer& renderer, const Lens* lens);
    ~LensScope() { slot_ = outer_; }
    LensScope(const LensScope&) = delete;
    LensScope& operator=(const LensScope&) = delete;

    /// Whether there was a lens before.
    [[nodiscard]] bool interrupts() const { return outer_ != nullptr; }

private:
    const Lens*& slot_;
    const Lens* outer_;
};

/// `scene` is the one that was drawn, and still has the node.
[[nodiscard]] Node nodeOfDraw(const Scene& scene, std::uint32_t node);

}  // namespace matc
