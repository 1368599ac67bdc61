#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/material.h"
#include "matc/render/draw_options.h"
#include "matc/render/scene.h"
#include "matc/render/sprite_sheet.h"
#include "matc/render/statistics.h"

namespace matc {

namespace detail {
struct RendererData;
}

using GlFunction = void (*)();

/// What happens to OpenGL's state around each call. The framebuffer bindings and the viewport are
/// always left as they were found.
enum class HostState : std::uint8_t {
    Reset,      ///< Nothing is assumed before, and what was used is left at OpenGL's defaults.
    Restore,    ///< Nothing is assumed before, and everything is put back as it was found.
    Exclusive,  ///< The application changes no other state, so none is set twice.
};

struct RendererOptions {
    /// Finds OpenGL functions, as `glfwGetProcAddress` does.
    std::function<GlFunction(const char* name)> loadGl{};
    HostState hostState = HostState::Reset;
    /// False streams vertices by orphaning, even where the driver can keep a buffer mapped.
    bool persistentMapping = true;
};

/// Loads resources and draws, in the context that is current when it is created: OpenGL 3.3,
/// OpenGL ES 3.0, WebGL 2 or later. That context must be current on the same thread for every call,
/// and for the destructor, which frees every OpenGL object. Resources may outlive it, but serve no
/// other Renderer.
class Renderer {
public:
    static Checked<Renderer> create(const Assets& assets, RendererOptions options);
    Renderer(Renderer&& from) noexcept;
    Renderer& operator=(Renderer&& from) noexcept;
    ~Renderer();

    /// `file#id`, the first material of `file`, or `stock:NAME`. Cached while it is in use.
    Checked<LoadedMaterial> loadMaterial(std::string_view url, const MaterialOptions& options = {});
    Checked<LoadedMaterial> loadMaterial(const Material& material,
                                         const MaterialOptions& options = {});

    /// A material for sprites, by name: one that was registered, or the built-in `color`,
    /// `texture`, `alphaTest` (with `u_alphaThreshold`), `grey`, `separateAlpha` (with the sampler
    /// `u_alphaTexture`) or `shapes`. An unknown name is a UsageError.
    Checked<LoadedMaterial> loadProgram(std::string_view name);
    void registerProgram(std::string name, const ShaderPair& shaders);

    /// Gives `word` a meaning as a uniform's value, ahead of the built-in auto-bindings, in the
    /// materials that are loaded from now on.
    void registerBinding(std::string word, BindingResolver resolver);

    /// PNG, JPEG, WebP, TGA, BMP, or a file of GPU texels (DDS, PVR, KTX, PKM, ASTC), which may
    /// hold a cube map. Cached while it is in use.
    Checked<Texture> loadTexture(std::string_view path, const TextureOptions& options = {});
    [[nodiscard]] PendingTexture loadTextureAsync(std::string_view path,
                                                  const TextureOptions& options = {});
    /// Waits for the worker if need be.
    Checked<Texture> finish(const PendingTexture& pending);
    /// From the bytes of an image file.
    Checked<Texture> decodeTexture(std::string_view bytes, const TextureOptions& options = {});
    Checked<Texture> makeTexture(Pixels pixels, const TextureOptions& options = {});
    /// Squares of one size: +x, -x, +y, -y, +z, -z.
    Checked<Texture> loadCubeMap(const std::array<std::string, 6>& paths,
                                 const TextureOptions& options = {});
    Checked<Texture> makeCubeMap(std::array<Pixels, 6> faces, const TextureOptions& options = {});

    /// Replaces the texels from (x, y), counted from the top left, for all who share the picture.
    /// They are premultiplied if its options asked for that. One from a file parts from the file:
    /// it is not reloaded, and loading that again gives a new texture. A region that does not fit,
    /// a cube map, and a target's or a wrapped texture are each a UsageError.
    void updateTexture(const Texture& texture, int x, int y, const Pixels& pixels);
    /// For the application to sample, as with Dear ImGui. The name lasts while the texture does,
    /// until it is reloaded or the context is lost. Ask again after drawing to a multisampled
    /// target.
    [[nodiscard]] GlTexture glTexture(const Texture& texture);
    /// Draws with a texture that the application owns and may redraw, and that must outlive its
    /// use. It is never changed or deleted. After a lost context it is transparent, with a warning.
    Checked<Texture> wrapTexture(const GlTexture& texture, const SamplerState& sampler = {});

    /// What loadSpriteSheet reads, with its image, for Sprite::showFrame. Cached while it is in
    /// use.
    Checked<LoadedSheet> loadSheet(std::string_view path, const TextureOptions& options = {});

    Checked<Mesh> makeMesh(const MeshDesc& desc);
    /// Replaces whole vertices, from the one numbered `first`. Passing the last is a UsageError.
    void updateMesh(const Mesh& mesh, std::size_t first, std::span<const std::byte> vertices);
    Checked<RenderTarget> makeTarget(const TargetOptions& options);

    void clear(const RenderTarget& target, const Clear& values = {});
    void draw(const Scene& scene, const Camera& camera, const DrawOptions& options = {});
    /// One camera after another. Each after the first starts with its viewport's depth cleared.
    void draw(const Scene& scene, std::span<const Camera> cameras, const DrawOptions& options = {});
    [[nodiscard]] Pixels readPixels(const RenderTarget& target);

    /// Draws a scene where nothing shows, so that its first real frame need not wait for uploads,
    /// or for the driver to finish its shaders.
    void warmUp(const Scene& scene);

    /// Reloads the materials, textures and sheets whose files have changed, and returns how many.
    /// One that fails stays as it was, and its errors go to takeDiagnostics().
    int reloadChanged();

    /// Call when the context was lost and a new one is current. Resources come back as they are
    /// used, render targets cleared. It returns the errors of a context that will not do.
    [[nodiscard]] std::vector<Diagnostic> restoreContext();

    /// What went wrong in drawing or reloading since the last call. Each is given only once.
    [[nodiscard]] std::vector<Diagnostic> takeDiagnostics();
    /// The counts since the last call.
    Statistics takeStatistics();

private:
    friend struct detail::Access;
    Renderer();
    std::shared_ptr<detail::RendererData> data_;
};

}  // namespace matc
