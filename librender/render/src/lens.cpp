#include "render/lens.h"

#include <utility>

#include "scene/node_access.h"
#include "scene/renderer_data.h"

namespace matc {

LensScope::LensScope(Renderer& renderer, const Lens* lens)
    : slot_(detail::dataOf(renderer).executor.lens), outer_(std::exchange(slot_, lens)) {}

Node nodeOfDraw(const Scene& scene, std::uint32_t node) {
    return detail::handleOf(detail::Access::data(scene), node);
}

}  // namespace matc
