#include "gl/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>

#include "gl/api.h"

namespace matc::gl {
namespace {

constexpr int kMostTextureUnits = 48;

int integerLimit(const Api& api, GLenum name) {
    GLint value = 0;
    api.GetIntegerv(name, &value);
    return value;
}

GLADapiproc findFunction(void* options, const char* name) {
    return reinterpret_cast<GLADapiproc>(static_cast<RendererOptions*>(options)->loadGl(name));
}

/// Empty without a context.
std::string_view versionOfContext(const RendererOptions& options) {
    const auto getString = reinterpret_cast<PFNGLGETSTRINGPROC>(options.loadGl("glGetString"));
    const GLubyte* version = getString != nullptr ? getString(GL_VERSION) : nullptr;
    return version != nullptr ? reinterpret_cast<const char*>(version) : "";
}

int latestGlslEs(const Api& api) {
    if (api.ES_VERSION_3_2 != 0) return 320;
    if (api.ES_VERSION_3_1 != 0) return 310;
    return api.ES_VERSION_3_0 != 0 || api.ARB_ES3_compatibility != 0 ? 300 : 0;
}

Limits limitsOf(const Api& api, bool web, const RendererOptions& options) {
    const bool es = api.ES_VERSION_3_0 != 0;
    const bool isFullFeatured = !es || api.ES_VERSION_3_2 != 0;
    const std::string_view renderer = reinterpret_cast<const char*>(api.GetString(GL_RENDERER));
    const bool hasStorage = api.ARB_buffer_storage != 0 || api.EXT_buffer_storage != 0;
    const int units =
        std::clamp(integerLimit(api, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS), 2, kMostTextureUnits);
    const int textureSize = integerLimit(api, GL_MAX_TEXTURE_SIZE);
    return {
        .textureSize = textureSize,
        .cubeMapSize = integerLimit(api, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
        .targetSize = std::min(textureSize, integerLimit(api, GL_MAX_RENDERBUFFER_SIZE)),
        .samples = integerLimit(api, GL_MAX_SAMPLES),
        .textureUnits = static_cast<std::uint32_t>(units - 1),
        .fragmentUnits = integerLimit(api, GL_MAX_TEXTURE_IMAGE_UNITS),
        .glslEs = latestGlslEs(api),
        .es = es,
        .web = web,
        .mapping = !web,
        .persistentMapping = options.persistentMapping && hasStorage && !web,
        .streamsInRing = options.persistentMapping && !web,
        .baseVertex = isFullFeatured,
        .indexesSamplers = isFullFeatured && renderer.starts_with("llvmpipe"),
        .scissorLeaks = renderer.starts_with("llvmpipe"),
    };
}

}  // namespace

Device::Device(RendererOptions options)
    : options_(std::move(options)), api_(std::make_unique<Api>()) {}

Device::~Device() {
    if (registry_) registry_->deleteAll(*api_);
}

std::optional<std::string> Device::connect() {
    registry_.reset();
    hostSize_.reset();
    *api_ = {};
    const std::string_view name = versionOfContext(options_);
    const bool es = name.starts_with("OpenGL ES");
    const auto load = es ? gladLoadGLES2ContextUserPtr : gladLoadGLContextUserPtr;
    const int version = load(api_.get(), findFunction, &options_);
    if (version == 0) return "no OpenGL context is current on this thread";
    if (api_->VERSION_3_3 == 0 && api_->ES_VERSION_3_0 == 0) {
        return fmt::format("the context has OpenGL {}{}.{}, and {} is needed", es ? "ES " : "",
                           GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version),
                           es ? "3.0" : "3.3");
    }
    if (es) api_->BufferStorage = api_->BufferStorageEXT;

    limits_ = limitsOf(*api_, name.find("WebGL") != std::string_view::npos, options_);
    state_.emplace(*api_, limits_, options_.hostState, statistics_.stateChanges);
    registry_ = std::make_shared<Registry>();
    return std::nullopt;
}

Object Device::make(ObjectKind kind) {
    GLuint name = 0;
    switch (kind) {
        case ObjectKind::Buffer: api_->GenBuffers(1, &name); break;
        case ObjectKind::Framebuffer: api_->GenFramebuffers(1, &name); break;
        case ObjectKind::Renderbuffer: api_->GenRenderbuffers(1, &name); break;
        case ObjectKind::Sampler: api_->GenSamplers(1, &name); break;
        case ObjectKind::Texture: api_->GenTextures(1, &name); break;
        case ObjectKind::VertexArray: api_->GenVertexArrays(1, &name); break;
        case ObjectKind::Borrowed:
        case ObjectKind::Fence:
        case ObjectKind::Program: break;
    }
    return adopt(kind, name);
}

Object Device::adopt(ObjectKind kind, std::uintptr_t name) {
    return {registry_, kind, name, ++serial_};
}

void Device::bindSpareVertexArray() {
    if (!spareVertexArray_) spareVertexArray_ = make(ObjectKind::VertexArray);
    state_->set(Setting::VertexArray, {spareVertexArray_.name()});
}

PixelRect Device::hostArea() {
    const SettingValue viewport = state_->hostValue(Setting::Viewport);
    if (hostSize_ && hostSize_->framebuffer == state_->hostValue(Setting::DrawFramebuffer)) {
        if (hostSize_->viewport == viewport) return {0, 0, hostSize_->size.x, hostSize_->size.y};
        hostSize_.reset();
    }
    return std::bit_cast<PixelRect>(viewport);
}

void Device::setHostSize(glm::ivec2 size) {
    hostSize_ = {{std::max(size.x, 0), std::max(size.y, 0)},
                 state_->hostValue(Setting::DrawFramebuffer),
                 state_->hostValue(Setting::Viewport)};
}

void Device::requireIdle() const {
    if (busy_) throw UsageError{"a callback or a binding resolver must not use the Renderer"};
}

Device::Scope::Scope(Device& device) : device_(device) {
    device.requireIdle();
    if (!device.registry_) {
        throw UsageError{"the Renderer has no context until restoreContext() succeeds"};
    }
    device.state_->enter();
    // Deleting an object unbinds it, and frees its name for another.
    if (device.registry_->deleteAbandoned(*device.api_)) device.state_->forget();
    device.busy_ = true;
    ++device.calls_;
}

Device::Scope::~Scope() {
    device_.state_->leave();
    device_.busy_ = false;
}

}  // namespace matc::gl
