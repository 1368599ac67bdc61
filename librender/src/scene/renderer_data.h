#pragma once

#include <map>
#include <memory>

#include "scene/draw_list.h"

namespace matc::detail {

struct RendererData {
    RendererData(const Assets& assets, RendererOptions options)
        : resources(assets, std::move(options)) {}

    /// Also forgets those of scenes that are gone.
    [[nodiscard]] DrawList& drawListOf(const std::shared_ptr<SceneData>& scene);

    Resources resources;
    Executor executor{resources};
    std::map<std::weak_ptr<SceneData>, DrawList, std::owner_less<>> drawLists;
};

/// Throws UsageError for one that was moved from.
[[nodiscard]] RendererData& dataOf(Renderer& renderer);

}  // namespace matc::detail
