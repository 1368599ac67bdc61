#pragma once

#include "headless/context.h"
#include "matc/render/renderer.h"
#include "render/painter.h"

namespace matc::bench {

/// A Renderer with its default options, the workload's textures, and the materials `sprite`,
/// `flash` and `cube`.
class MatcPainter : public Painter {
public:
    MatcPainter(const Crowd& crowd, bool depth);

    void paint(int frame) final;
    Image picture() final;
    std::map<std::string, double> counters() override;

protected:
    virtual void draw(int frame) = 0;

    tool::HeadlessContext context;
    Renderer renderer;
    DrawOptions options;
    std::vector<Texture> textures;

private:
    Statistics statistics_;
};

[[nodiscard]] inline glm::vec2 scaleToSprite(const Texture& texture) {
    return kSpriteSide / glm::vec2(texture.width(), texture.height());
}

}  // namespace matc::bench
