#include "render/imitation.h"

#include <utility>

#include "access.h"
#include "scene/renderer_data.h"

namespace matc {

Imitation imitate(Renderer& renderer, Imitation imitation) {
    detail::Resources& resources = detail::Access::data(renderer)->resources;
    resources.materials.imitation = imitation;
    return std::exchange(resources.binder.imitation, imitation);
}

}  // namespace matc
