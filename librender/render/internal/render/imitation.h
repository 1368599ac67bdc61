#pragma once

#include <cstdint>

namespace matc {

class Renderer;

/// Another device's way to compile shaders and sample textures, for previews.
enum class Imitation : std::uint8_t {
    None,
    Desktop,  ///< Even on OpenGL ES: no GL_ES, and no precision.
    /// The engine's preamble, GLSL ES where the context compiles it, and OpenGL ES 2's rules for
    /// the images that materials name.
    Phone,
    PhoneWithNodes,  ///< Those rules hold for the textures of nodes too.
};

/// For what is loaded and drawn from now on; a material stays as it was loaded. Returns the last.
Imitation imitate(Renderer& renderer, Imitation imitation);

}  // namespace matc
