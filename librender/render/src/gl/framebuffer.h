#pragma once

#include <optional>

#include "gl/device.h"

namespace matc::gl {

/// A framebuffer with its attachments. Without multisampling, its colours are a texture.
class Framebuffer {
public:
    Framebuffer() = default;
    /// Cleared. It stays empty if the driver refuses it.
    Framebuffer(Device& device, const TargetOptions& options);
    /// To read another's texture from. It stays empty if that cannot be attached.
    Framebuffer(Device& device, const Object& texture);

    explicit operator bool() const noexcept { return static_cast<bool>(framebuffer_); }
    [[nodiscard]] std::uint32_t name() const { return framebuffer_.name(); }
    [[nodiscard]] const Object& texture() const { return color_; }

    /// Both have one size. A multisampled source cannot be flipped.
    void copyColorsFrom(Device& device, const Framebuffer& source, bool flip) const;

private:
    Object framebuffer_;
    Object color_;
    Object depthStencil_;
    int width_ = 0;
    int height_ = 0;
};

/// Where drawing goes.
struct Destination {
    std::uint32_t framebuffer = 0;
    PixelRect viewport{};
    std::optional<PixelRect> scissor{};
};

/// What the application had bound.
[[nodiscard]] Destination hostDestination(Device& device);

void bindDestination(Device& device, const Destination& destination);

/// How many a Framebuffer needs to look as this one does: 1 without multisampling.
[[nodiscard]] int samplesOf(Device& device, std::uint32_t framebuffer);

/// Within the scissor.
void clear(Device& device, const Destination& destination, const Clear& values);

/// The viewport, top row first. The framebuffer is the application's, or has no multisampling.
[[nodiscard]] Pixels readPixels(Device& device, const Destination& source);

}  // namespace matc::gl
