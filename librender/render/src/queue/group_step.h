#pragma once

#include <optional>
#include <vector>

#include "matc/render/node.h"
#include "queue/overlap_grid.h"
#include "resources/overrides.h"

namespace matc::detail {

struct NodeFilter {
    LoadedMaterial material;
    Overrides values{};
};

/// What is done with the batches between the ends of a group. What it points to is read as it is
/// drawn.
struct GroupStep {
    const Group* group = nullptr;
    /// Whether the group's target is cleared, if it asks for that.
    bool clears = false;
    /// They show only on the pixels whose middles are in this.
    std::optional<ScreenBox> cut{};
    /// Not empty, unless null.
    const std::vector<NodeFilter>* filters = nullptr;

    /// They are not seen, but are the shape to which the rest of the enclosing group is clipped.
    bool isShape = false;
    bool inverted = false;
    /// All that the shape can cover, if that is known.
    std::optional<ScreenBox> reach{};
};

}  // namespace matc::detail
