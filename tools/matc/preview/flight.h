#pragma once

#include "matc/render/camera.h"
#include "preview/view.h"

namespace matc::tool {

[[nodiscard]] inline bool hasPerspective(const Camera& camera) {
    return camera.projection[3][3] == 0;
}

/// Where a camera stands and looks. Its roll is lost.
[[nodiscard]] Flight flightFrom(const Camera& camera);

/// `own` at the flight's place, with planes that leave room for what is about `reach` in radius.
[[nodiscard]] Camera flown(Camera own, const Flight& flight, float reach);

/// Its right, up and back.
[[nodiscard]] glm::mat3 axesOf(const Flight& flight);

}  // namespace matc::tool
