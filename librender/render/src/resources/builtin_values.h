#pragma once

#include <span>
#include <vector>

#include "matc/render/camera.h"
#include "matc/render/draw_options.h"
#include "matc/render/mesh_node.h"
#include "resources/pass_program.h"

namespace matc::detail {

/// In world space.
struct PlacedLight {
    Light light;
    glm::vec3 position{0};
    glm::vec3 direction{0};  ///< Of unit length.
};

struct Lighting {
    std::vector<PlacedLight> lights{};
    /// The sum of the ambient lights, if there are any.
    std::optional<glm::vec3> ambient{};
};

/// What is the same for everything that one camera draws.
struct FrameInputs {
    const Camera& camera;
    const DrawOptions& options;
    const Lighting& lighting;
    glm::mat4 viewProjection = camera.projection * camera.view;
    glm::vec2 resolution{0};
};

struct ObjectInputs {
    glm::mat4 world{1};
    glm::vec4 color{1};
    std::span<const glm::mat4> joints{};
};

/// Stores the built-ins that follow from the lights and the camera's place alone, in the program's
/// own words, where they serve every draw of a frame.
void storeFrameValues(const PassProgram& program, Dialect dialect, const FrameInputs& frame);

/// `words` are those of one uniform of this type.
void storePalette(const UniformType& type, std::span<const glm::mat4> joints,
                  std::span<std::uint32_t> words);

/// Stores the value of any other built-in that is no texture.
void storeBuiltin(const Feed& feed, Dialect dialect, const FrameInputs& frame,
                  const ObjectInputs& object, std::span<std::uint32_t> words);

}  // namespace matc::detail
