#pragma once

#include <array>
#include <map>
#include <memory>

#include "scene/draw_list.h"
#include "scene/sheet_cache.h"

namespace matc::detail {

struct RendererData {
    RendererData(const Assets& assets, RendererOptions options)
        : resources(assets, std::move(options)), sheets(assets, resources.textures) {}

    /// Also forgets those of scenes that are gone.
    [[nodiscard]] DrawList& drawListOf(const std::shared_ptr<SceneData>& scene,
                                       const DrawOptions& options);

    Resources resources;
    SheetCache sheets;
    Executor executor{resources};
    /// One for each combination of `batching` and `depthTest2d`.
    std::map<std::weak_ptr<SceneData>, std::array<DrawList, 4>, std::owner_less<>> drawLists;
};

/// Throws UsageError for one that was moved from.
[[nodiscard]] RendererData& dataOf(Renderer& renderer);

}  // namespace matc::detail
