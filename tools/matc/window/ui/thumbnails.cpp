#include "window/ui/thumbnails.h"

#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <chrono>

#include "window/ui/desktop.h"

namespace matc::tool {
namespace {

constexpr int kThumbnailSide = 128;
/// A folder may hold hundreds of large images.
constexpr int kMostDecodedAtOnce = 4;

const GladGLContext& windowGl() {
    static const GladGLContext functions = [] {
        GladGLContext loaded{};
        gladLoadGLContext(&loaded, Desktop::loadGl);
        return loaded;
    }();
    return functions;
}

Image decodeThumbnail(const Assets& assets, const std::string& name) {
    const auto bytes = assets.files().read(name, kMaxImageFileBytes);
    if (!bytes) return {};
    const auto file = decodeImage(bytes.value(), name);
    if (!file) return {};
    const Image& whole = file->surfaces.front();
    Image shrunk{kThumbnailSide, kThumbnailSide,
                 std::vector<std::uint8_t>(kThumbnailSide * kThumbnailSide * 4)};
    // Each byte is the mean of its share of the image.
    const auto share = [](int at, std::size_t length) {
        const std::size_t first = at * length / kThumbnailSide;
        return std::pair(first, std::max(first + 1, (at + 1) * length / kThumbnailSide));
    };
    for (int i = 0; i < std::ssize(shrunk.pixels); ++i) {
        const auto [left, right] = share(i / 4 % kThumbnailSide, whole.width);
        const auto [top, bottom] = share(i / 4 / kThumbnailSide, whole.height);
        std::size_t sum = 0;
        for (std::size_t y = top; y < bottom; ++y) {
            for (std::size_t x = left; x < right; ++x)
                sum += whole.pixels[4 * (y * whole.width + x) + i % 4];
        }
        shrunk.pixels[i] = static_cast<std::uint8_t>(sum / ((right - left) * (bottom - top)));
    }
    return shrunk;
}

}  // namespace

Thumbnails::~Thumbnails() {
    for (const auto& [name, thumbnail] : thumbnails_)
        windowGl().DeleteTextures(1, &thumbnail.texture);
}

ImTextureID Thumbnails::of(const Assets& assets, const std::string& name) {
    Thumbnail& thumbnail = thumbnails_[name];
    const auto revision = assets.files().revision(name);
    if (revision != thumbnail.revision && !thumbnail.decoding.valid() &&
        decoding_ < kMostDecodedAtOnce) {
        ++decoding_;
        thumbnail.revision = revision;
        thumbnail.decoding = std::async(std::launch::async, decodeThumbnail, assets, name);
    }
    // A pointer in some releases of ImGui, and a number in others.
    using Bits = std::conditional_t<sizeof(ImTextureID) == 8, std::uint64_t, std::uint32_t>;
    return std::bit_cast<ImTextureID>(Bits{thumbnail.texture});
}

bool Thumbnails::finishDecoded() {
    bool any = false;
    for (auto& [name, thumbnail] : thumbnails_) {
        if (!thumbnail.decoding.valid() ||
            thumbnail.decoding.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            continue;
        }
        any = true;
        --decoding_;
        const Image image = thumbnail.decoding.get();
        if (image.pixels.empty()) continue;
        const GladGLContext& gl = windowGl();
        if (thumbnail.texture == 0) gl.GenTextures(1, &thumbnail.texture);
        gl.BindTexture(GL_TEXTURE_2D, thumbnail.texture);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, image.pixels.data());
        gl.GenerateMipmap(GL_TEXTURE_2D);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl.BindTexture(GL_TEXTURE_2D, 0);
    }
    return any;
}

}  // namespace matc::tool
