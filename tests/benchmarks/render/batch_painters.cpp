#include "matc/render/sprite_batch.h"
#include "render/matc_painter.h"

namespace matc::bench {
namespace {

BatchSprite centredSprite(const Texture& texture) {
    return {.origin = glm::vec2(texture.width(), texture.height()) / 2.0F,
            .scale = scaleToSprite(texture)};
}

void placeBatchSprite(BatchSprite& sprite, const Pose& pose) {
    sprite.position = {pose.x, pose.y};
    sprite.rotation = glm::radians(pose.degrees);
}

class BatchCallPainter final : public MatcPainter {
public:
    explicit BatchCallPainter(const Crowd& crowd) : MatcPainter(crowd, false), crowd_(crowd) {
        for (const Texture& texture : textures) kinds_.push_back(centredSprite(texture));
    }

private:
    void draw(int frame) override {
        batch_.begin({.draw = options});
        std::size_t kind = 0;
        crowd_.move(frame, [&](std::size_t /*index*/, const Pose& pose) {
            BatchSprite sprite = kinds_[kind];
            placeBatchSprite(sprite, pose);
            batch_.draw(textures[kind], sprite);
            if (++kind == kinds_.size()) kind = 0;
        });
        batch_.end();
    }

    const Crowd& crowd_;
    SpriteBatch batch_{renderer};
    std::vector<BatchSprite> kinds_;
};

class BatchSpanPainter final : public MatcPainter {
public:
    explicit BatchSpanPainter(const Crowd& crowd)
        : MatcPainter(crowd, false),
          crowd_(crowd),
          sprites_(crowd.start().size(), centredSprite(textures[0])) {}

private:
    void draw(int frame) override {
        crowd_.move(frame,
                    [&](std::size_t i, const Pose& pose) { placeBatchSprite(sprites_[i], pose); });
        batch_.begin({.draw = options});
        batch_.draw(textures[0], sprites_);
        batch_.end();
    }

    const Crowd& crowd_;
    SpriteBatch batch_{renderer};
    std::vector<BatchSprite> sprites_;
};

}  // namespace

PainterPtr paintBatchCalls(const Crowd& crowd) { return std::make_unique<BatchCallPainter>(crowd); }
PainterPtr paintBatchSpan(const Crowd& crowd) { return std::make_unique<BatchSpanPainter>(crowd); }

}  // namespace matc::bench
