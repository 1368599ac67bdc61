#include "gl/framebuffer.h"

#include <algorithm>
#include <bit>

#include "gl/api.h"
#include "gl/textures.h"
#include "image/image.h"

namespace matc::gl {
namespace {

Object attachRenderbuffer(Device& device, const TargetOptions& options, GLenum format,
                          GLenum attachment) {
    Object buffer = device.make(ObjectKind::Renderbuffer);
    device.state().set(Setting::Renderbuffer, {buffer.name()});
    device.api().RenderbufferStorageMultisample(GL_RENDERBUFFER,
                                                options.samples > 1 ? options.samples : 0, format,
                                                options.width, options.height);
    device.api().FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER,
                                         buffer.name());
    return buffer;
}

SettingValue boxOf(const PixelRect& rect) {
    return std::bit_cast<SettingValue>(
        PixelRect{rect.x, rect.y, std::max(rect.width, 0), std::max(rect.height, 0)});
}

}  // namespace

Framebuffer::Framebuffer(Device& device, const TargetOptions& options)
    : framebuffer_(device.make(ObjectKind::Framebuffer)),
      width_(options.width),
      height_(options.height) {
    const Api& api = device.api();
    device.state().set(Setting::DrawFramebuffer, {name()});
    if (options.samples > 1) {
        color_ = attachRenderbuffer(device, options, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    } else {
        color_ = device.make(ObjectKind::Texture);
        defineLevel(device, color_, {.width = width_, .height = height_}, nullptr);
        api.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 color_.name(), 0);
    }
    if (options.depthStencil) {
        depthStencil_ =
            attachRenderbuffer(device, options, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    }
    if (api.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        clear(device, {name(), {0, 0, width_, height_}}, {});
    } else {
        *this = {};
    }
}

Framebuffer::Framebuffer(Device& device, const Object& texture)
    : framebuffer_(device.make(ObjectKind::Framebuffer)) {
    const Api& api = device.api();
    device.state().set(Setting::ReadFramebuffer, {name()});
    api.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             texture.name(), 0);
    if (api.CheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) *this = {};
}

void Framebuffer::copyColorsFrom(Device& device, const Framebuffer& source, bool flip) const {
    StateCache& state = device.state();
    state.set(Setting::ReadFramebuffer, {source.name()});
    state.set(Setting::DrawFramebuffer, {name()});
    state.set(Setting::ScissorTest, {0});
    state.set(Setting::RasterizerDiscard, {0});
    device.api().BlitFramebuffer(0, 0, width_, height_, 0, flip ? height_ : 0, width_,
                                 flip ? 0 : height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Destination hostDestination(Device& device) {
    return {device.state().hostValue(Setting::DrawFramebuffer)[0], device.hostArea()};
}

void bindDestination(Device& device, const Destination& destination) {
    StateCache& state = device.state();
    state.set(Setting::DrawFramebuffer, {destination.framebuffer});
    state.set(Setting::Viewport, boxOf(destination.viewport));
    state.set(Setting::ScissorTest, {destination.scissor.has_value()});
    if (destination.scissor) state.set(Setting::Scissor, boxOf(*destination.scissor));
}

int samplesOf(Device& device, std::uint32_t framebuffer) {
    device.state().set(Setting::DrawFramebuffer, {framebuffer});
    GLint samples = 0;
    device.api().GetIntegerv(GL_SAMPLES, &samples);
    return std::max(std::min(samples, device.limits().samples), 1);
}

void clear(Device& device, const Destination& destination, const Clear& values) {
    const Api& api = device.api();
    StateCache& state = device.state();
    const auto setInitial = [&](Setting setting) { state.set(setting, initialValue(setting)); };
    bindDestination(device, destination);
    setInitial(Setting::RasterizerDiscard);
    if (values.color) {
        setInitial(Setting::ColorMask);
        api.ClearBufferfv(GL_COLOR, 0, &values.color->x);
    }
    if (values.depth) setInitial(Setting::DepthMask);
    if (values.stencil) setInitial(Setting::StencilMaskFront);
    if (values.depth && values.stencil) {
        api.ClearBufferfi(GL_DEPTH_STENCIL, 0, *values.depth, *values.stencil);
    } else if (values.depth) {
        api.ClearBufferfv(GL_DEPTH, 0, &*values.depth);
    } else if (values.stencil) {
        api.ClearBufferiv(GL_STENCIL, 0, &*values.stencil);
    }
}

Pixels readPixels(Device& device, const Destination& source) {
    const auto [x, y, width, height] = source.viewport;
    Image image{width, height};
    image.pixels.resize(static_cast<std::size_t>(width) * height * 4);
    StateCache& state = device.state();
    state.set(Setting::ReadFramebuffer, {source.framebuffer});
    state.set(Setting::PackBuffer, {0});
    state.set(Setting::PackLayout, initialValue(Setting::PackLayout));
    device.api().ReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    flipRows(image);
    return {width, height, std::move(image.pixels)};
}

}  // namespace matc::gl
