#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace matc {

/// Why something could not join the draw call before it: the first of these that applies.
enum class BatchBreak : std::uint8_t {
    Unbatched,  ///< Batching is off, for the frame or for the node.
    Geometry,   ///< Another mesh, or a change between meshes and sprites.
    Shader,
    Pass,       ///< The same shader, with other state or values from its material.
    Blend,      ///< Another blend function, or a change between opaque and translucent.
    Texture,    ///< Another texture or sampler, which no atlas page or unit could hold.
    Uniforms,   ///< Other values on the node, which the shader cannot read from a table.
    PerObject,  ///< The mesh's pass cannot be instanced.
    Callback,
    Group,  ///< A node with a Group, a clip or filters began or ended.
};
inline constexpr std::size_t kBatchBreakCount = 10;

/// The enumerator's name as a camelCase word: "texture", "perObject".
[[nodiscard]] std::string_view toString(BatchBreak reason);

struct Statistics {
    std::size_t drawCalls = 0;
    std::size_t vertices = 0;  ///< Corners of the primitives drawn: six for each pass of a sprite.
    std::size_t culled = 0;    ///< Nodes left out because the camera cannot see them.
    std::size_t bytesUploaded = 0;   ///< To buffers and textures.
    std::size_t stateChanges = 0;    ///< OpenGL calls that bind an object or set render state.
    std::size_t uniformUploads = 0;  ///< OpenGL calls that set a uniform.
    std::array<std::size_t, kBatchBreakCount> batchBreaks{};
    /// Why the last break for a texture, values or a mesh was not avoided by rewriting a shader.
    /// Empty if there was none. The text lives as long as the Renderer.
    std::string_view fallbackReason{};

    [[nodiscard]] std::size_t breaks(BatchBreak reason) const {
        return batchBreaks.at(static_cast<std::size_t>(reason));
    }
};

}  // namespace matc
