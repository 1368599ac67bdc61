#pragma once

#include <glm/gtc/type_precision.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"

namespace matc::tool {

/// Writes text of one size on images. Any bytes will do: they go through printable().
class Lettering {
public:
    /// `height` is that of a line, in pixels.
    explicit Lettering(float height);
    ~Lettering();
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;

    [[nodiscard]] int widthOf(std::string_view text) const;

    /// `at` is the top left. Text wider than `width` loses its middle to an ellipsis.
    void write(Image& image, glm::ivec2 at, int width, std::string_view text,
               glm::u8vec3 color) const;

    /// Lines that break at spaces. The last of `maxLines` takes all the rest.
    [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int width,
                                                std::size_t maxLines) const;

private:
    struct Face;
    std::unique_ptr<Face> face_;
};

/// Mixes a colour into a rectangle, as far as that lies in the image.
void fillRect(Image& image, glm::ivec2 at, glm::ivec2 size, glm::u8vec3 color, int opacity = 255);

}  // namespace matc::tool
