#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/VertexArray.hpp>
#include <stdexcept>

#include "render/painter.h"

namespace matc::bench {
namespace {

/// A VertexArray whose positions alone are rewritten. With one texture it is one draw.
class SfmlPainter final : public Painter {
public:
    explicit SfmlPainter(const Crowd& crowd)
        : crowd_(crowd),
          textures_(crowd.textures().size()),
          vertices_(sf::Quads, 4 * crowd.start().size()) {
        if (!target_.create(kViewWidth, kViewHeight))
            throw std::runtime_error("SFML has no context");
        for (std::size_t i = 0; i < textures_.size(); ++i) {
            const Image& image = crowd.textures()[i];
            textures_[i].create(image.width, image.height);
            textures_[i].update(image.pixels.data());
            textures_[i].setSmooth(true);
        }
        for (std::size_t i = 0; i < vertices_.getVertexCount(); ++i) {
            const sf::Vector2f size(textures_[i / 4 % textures_.size()].getSize());
            vertices_[i].texCoords = {kCornerUvs[i % 4].x * size.x, kCornerUvs[i % 4].y * size.y};
        }
    }

    void paint(int frame) override {
        target_.clear();
        // VertexArray's own operator[] is a call into the library.
        sf::Vertex* const vertices = &vertices_[0];
        crowd_.move(frame, [&](std::size_t sprite, const Pose& pose) {
            const auto corners = cornersOf(pose);
            for (int i = 0; i < 4; ++i)
                vertices[4 * sprite + i].position = {corners[i].x, corners[i].y};
        });
        if (textures_.size() == 1) {
            target_.draw(vertices_, textures_.data());
        } else {
            for (std::size_t i = 0; i < crowd_.start().size(); ++i) {
                target_.draw(vertices + 4 * i, 4, sf::Quads, &textures_[i % textures_.size()]);
            }
        }
        target_.display();
    }

    Image picture() override {
        const sf::Image image = target_.getTexture().copyToImage();
        const std::uint8_t* pixels = image.getPixelsPtr();
        return {
            kViewWidth, kViewHeight, {pixels, pixels + std::size_t{4} * kViewWidth * kViewHeight}};
    }

private:
    const Crowd& crowd_;
    sf::RenderTexture target_;
    std::vector<sf::Texture> textures_;
    sf::VertexArray vertices_;
};

}  // namespace

PainterPtr paintSfmlVertices(const Crowd& crowd) { return std::make_unique<SfmlPainter>(crowd); }

}  // namespace matc::bench
