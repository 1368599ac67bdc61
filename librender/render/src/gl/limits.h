#pragma once

#include <cstdint>

namespace matc::gl {

/// What a context can do. Every difference between OpenGL, OpenGL ES and WebGL is read from here.
struct Limits {
    int textureSize = 0;
    int cubeMapSize = 0;
    int targetSize = 0;
    int samples = 0;
    /// For drawing. One more is kept for uploads.
    std::uint32_t textureUnits = 0;
    /// How many of them a fragment shader may read.
    int fragmentUnits = 0;
    /// The latest GLSL ES that it compiles, such as 300; 0 for none. Many desktops have one too.
    int glslEs = 0;
    bool es = false;  ///< OpenGL ES or WebGL.
    bool web = false;
    bool mapping = false;
    bool persistentMapping = false;
    /// WebGL cannot wait for a fence.
    bool streamsInRing = false;
    bool baseVertex = false;
    /// It runs every side of a branch that might differ between pixels, but takes an index into an
    /// array of samplers that is only constant over a triangle. A GPU does the opposite.
    bool indexesSamplers = false;
    /// With multisampling, llvmpipe 22 lets half a pixel through to the left of a scissor and
    /// below.
    bool scissorLeaks = false;
};

}  // namespace matc::gl
