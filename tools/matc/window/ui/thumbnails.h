#pragma once

#include <imgui.h>

#include <cstdint>
#include <future>
#include <map>
#include <optional>
#include <string>

#include "image/image.h"
#include "matc/material/assets.h"

namespace matc::tool {

/// Small pictures of image files, for ImGui. They are decoded on other threads, so that a large
/// texture never delays a frame. The window's context must be current, and outlive this.
class Thumbnails {
public:
    Thumbnails() = default;
    ~Thumbnails();
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;

    /// Null until it is ready, and for a file that is no image.
    [[nodiscard]] ImTextureID of(const Assets& assets, const std::string& name);
    /// Uploads those that have been decoded. True if there were any.
    bool finishDecoded();

private:
    struct Thumbnail {
        std::optional<std::uint64_t> revision;
        std::future<Image> decoding;
        unsigned texture = 0;
    };
    std::map<std::string, Thumbnail> thumbnails_;
    int decoding_ = 0;
};

}  // namespace matc::tool
