#include "matc/render/renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "access.h"
#include "base/report.h"
#include "render/lens.h"
#include "resources/target_data.h"
#include "scene/renderer_data.h"

namespace matc {
namespace detail {

DrawList& RendererData::drawListOf(const std::shared_ptr<SceneData>& scene,
                                   const DrawOptions& options) {
    if (!scene) throw UsageError{"the Scene was moved from"};
    std::erase_if(drawLists, [](const auto& entry) {
        const auto known = entry.first.lock();
        return !known || known->destroyed;
    });
    return drawLists[scene][(options.batching ? 1 : 0) + (options.depthTest2d ? 2 : 0)];
}

RendererData& dataOf(Renderer& renderer) {
    if (!Access::data(renderer)) throw UsageError{"the Renderer was moved from"};
    return *Access::data(renderer);
}

namespace {

Resources& resourcesOf(Renderer& renderer) { return dataOf(renderer).resources; }

}  // namespace
}  // namespace detail

using detail::Access;
using detail::dataOf;
using detail::resourcesOf;

Renderer::Renderer() = default;
Renderer::Renderer(Renderer&& from) noexcept = default;
Renderer& Renderer::operator=(Renderer&& from) noexcept = default;
Renderer::~Renderer() = default;

Checked<Renderer> Renderer::create(const Assets& assets, RendererOptions options) {
    if (!options.loadGl) throw UsageError{"RendererOptions::loadGl is empty"};
    Renderer renderer;
    renderer.data_ = std::make_shared<detail::RendererData>(assets, std::move(options));
    Diagnostics errors = renderer.restoreContext();
    return unlessErrors(std::move(renderer), std::move(errors));
}

std::vector<Diagnostic> Renderer::restoreContext() { return resourcesOf(*this).connect(); }

Checked<LoadedMaterial> Renderer::loadMaterial(std::string_view url,
                                               const MaterialOptions& options) {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    return data_->resources.materials.load({std::string{url}, options});
}

Checked<LoadedMaterial> Renderer::loadMaterial(const Material& material,
                                               const MaterialOptions& options) {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    return data_->resources.materials.load({material, options});
}

Checked<LoadedMaterial> Renderer::loadProgram(std::string_view name) {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    return data_->resources.materials.loadProgram(name);
}

void Renderer::registerProgram(std::string name, const ShaderPair& shaders) {
    resourcesOf(*this).materials.registerProgram(std::move(name), shaders);
}

void Renderer::registerBinding(std::string word, BindingResolver resolver) {
    resourcesOf(*this).materials.registerBinding(std::move(word), std::move(resolver));
}

Checked<Texture> Renderer::loadTexture(std::string_view path, const TextureOptions& options) {
    return resourcesOf(*this).textures.load(std::array{std::string{path}}, options);
}

PendingTexture Renderer::loadTextureAsync(std::string_view path, const TextureOptions& options) {
    PendingTexture pending;
    Access::request(pending) = resourcesOf(*this).textures.request(path, options);
    return pending;
}

Checked<Texture> Renderer::finish(const PendingTexture& pending) {
    if (!Access::request(pending)) throw UsageError{"the PendingTexture is empty"};
    return resourcesOf(*this).textures.finish(*Access::request(pending));
}

Checked<Texture> Renderer::decodeTexture(std::string_view bytes, const TextureOptions& options) {
    return resourcesOf(*this).textures.make(
        detail::imageFromBytes(bytes, detail::alphaHandlingOf(options)), options.sampler);
}

Checked<Texture> Renderer::makeTexture(Pixels pixels, const TextureOptions& options) {
    return resourcesOf(*this).textures.make(
        detail::imageFromPixels({&pixels, 1}, detail::alphaHandlingOf(options)), options.sampler);
}

Checked<Texture> Renderer::loadCubeMap(const std::array<std::string, 6>& paths,
                                       const TextureOptions& options) {
    return resourcesOf(*this).textures.load(paths, options);
}

Checked<Texture> Renderer::makeCubeMap(std::array<Pixels, 6> faces, const TextureOptions& options) {
    return resourcesOf(*this).textures.make(
        detail::imageFromPixels(faces, detail::alphaHandlingOf(options)), options.sampler);
}

Checked<LoadedSheet> Renderer::loadSheet(std::string_view path, const TextureOptions& options) {
    return dataOf(*this).sheets.load(path, options);
}

Checked<Mesh> Renderer::makeMesh(const MeshDesc& desc) {
    if (auto error = detail::checkMesh(desc)) return std::move(*error);
    auto mesh = std::make_shared<detail::MeshData>();
    mesh->owner = resourcesOf(*this).owner;
    mesh->assign(desc);
    return Access::wrap<Mesh>(std::move(mesh));
}

Checked<RenderTarget> Renderer::makeTarget(const TargetOptions& options) {
    gl::Device& device = resourcesOf(*this).device;
    const gl::Device::Scope scope{device};
    const int limit = device.limits().targetSize;
    if (std::min(options.width, options.height) < 1 ||
        std::max(options.width, options.height) > limit) {
        return makeDiagnostic(rules::kLimit, {},
                              fmt::format("a render target cannot be {}x{}: a side is from 1 to {}",
                                          options.width, options.height, limit));
    }
    TargetOptions granted = options;
    granted.samples = std::min(options.samples, device.limits().samples);
    auto target = std::make_shared<detail::TargetData>(data_->resources.owner, granted);
    if (!target->framebuffer(device)) {
        return makeDiagnostic(rules::kGlContext, {},
                              fmt::format("the graphics driver refuses a render target of {}x{}",
                                          options.width, options.height));
    }
    return Access::wrap<RenderTarget>(std::move(target));
}

void Renderer::clear(const RenderTarget& target, const Clear& values) {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    data_->executor.clear(target, values);
}

void Renderer::draw(const Scene& scene, const Camera& camera, const DrawOptions& options) {
    draw(scene, {&camera, 1}, options);
}

void Renderer::draw(const Scene& scene, std::span<const Camera> cameras,
                    const DrawOptions& options) {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    const auto& nodes = Access::data(scene);
    for (const Camera& camera : cameras) {
        if (camera.targetSize && !options.target)
            data_->resources.device.setHostSize(*camera.targetSize);
    }
    std::optional<DrawOptions> forLens;
    if (const Lens* lens = data_->executor.lens) {
        forLens.emplace(options).batching = false;
        forLens->clear = options.clear.value_or(Clear{std::nullopt, std::nullopt, std::nullopt});
        if (lens->background) forLens->clear->color = lens->background;
    }
    const DrawOptions& used = forLens ? *forLens : options;
    detail::DrawList& list = data_->drawListOf(nodes, used);
    list.draw(*nodes, data_->resources, data_->executor, cameras, used);
}

Pixels Renderer::readPixels(const RenderTarget& target) {
    gl::Device& device = resourcesOf(*this).device;
    const gl::Device::Scope scope{device};
    gl::Destination source = detail::destinationOf(device, target, data_->resources.owner);
    if (target) source.framebuffer = Access::data(target)->resolved(device).name();
    return gl::readPixels(device, source);
}

void Renderer::warmUp(const Scene& scene) {
    const RenderTarget nowhere = makeTarget({1, 1}).value();
    const gl::Device::Scope scope{data_->resources.device};
    const Statistics before = data_->resources.device.statistics();
    const auto& nodes = Access::data(scene);
    detail::DrawList& list = data_->drawListOf(nodes, {});
    const Camera everything{.mask = ~0U};
    list.draw(*nodes, data_->resources, data_->executor, {&everything, 1},
              {.target = nowhere, .culling = false}, detail::Steps::DrawCallsOnly);
    data_->resources.device.statistics() = before;
}

int Renderer::reloadChanged() {
    const gl::Device::Scope scope{resourcesOf(*this).device};
    const int reloaded = data_->resources.reloadChanged();
    return reloaded + data_->sheets.reloadChanged(data_->resources.log);
}

std::vector<Diagnostic> Renderer::takeDiagnostics() { return resourcesOf(*this).log.take(); }

Statistics Renderer::takeStatistics() {
    return std::exchange(resourcesOf(*this).device.statistics(), {});
}

}  // namespace matc
