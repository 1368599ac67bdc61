#include <cstdlib>

#include "batching/random_scene.h"
#include "gl_support/drawing_test.h"
#include "matc/render/sprite_batch.h"

namespace matc::test {
namespace {

/// MATC_TEST_SEEDS asks for a longer search.
unsigned seedCount() {
    const char* asked = std::getenv("MATC_TEST_SEEDS");
    return asked != nullptr ? std::stoul(asked) : 24;
}

/// The parameter is RendererOptions::persistentMapping.
class Batching : public DrawingTest, public testing::WithParamInterface<bool> {
protected:
    Batching() : DrawingTest({.persistentMapping = GetParam()}) {}

    /// Each way of streaming gets seeds of its own.
    static unsigned seedOf(unsigned round) { return 2 * round + (GetParam() ? 1 : 0); }

    Image batchPicture(unsigned seed, bool batching) {
        Dice dice(seed);
        BatchOptions options{.sort = static_cast<SortMode>(dice.below(4)),
                             .draw = {.target = target, .clear = Clear{}, .batching = batching}};
        if (dice.oneIn(2)) options.material = dice.among(props.spriteMaterials);
        if (dice.oneIn(4)) options.wrap = Wrap::Repeat;
        if (dice.oneIn(4)) options.filter = Filter::Nearest;
        SpriteBatch batch(renderer);
        batch.begin(options);
        for (int run = 0; run < 20; ++run) {
            std::vector<BatchSprite> sprites(dice.oneIn(5) ? 19 : 1);
            for (BatchSprite& sprite : sprites) {
                sprite = {.position = dice.point(0, kRandomViewSide),
                          .rotation = dice.between(-7, 7),
                          .color = dice.color() * 255.0F,
                          .source = dice.oneIn(4) ? Rect{1, -1, 9, 7} : Rect{},
                          .origin = dice.point(0, 5),
                          .scale = dice.point(0.5, 3),
                          .order = static_cast<float>(dice.below(4)),
                          .flipX = dice.oneIn(3)};
            }
            if (dice.oneIn(3)) batch.setSpriteUniform("u_tint", dice.color());
            if (dice.oneIn(5)) batch.setSpriteUniform("u_tiles", dice.between(0.5, 2));
            if (dice.oneIn(4)) batch.resetSpriteUniform("u_tint");
            if (dice.oneIn(30)) batch.setUniform("u_tint", dice.color());
            batch.draw(dice.among(props.textures), sprites);
        }
        batch.end();
        return pictureOf(target);
    }

    Props props{renderer, *files};
    RenderTarget target = renderer.makeTarget({kRandomViewSide, kRandomViewSide}).value();
};

// The batched scene lives from frame to frame. The plain one is built anew each time, so that it
// owes nothing to a cache.
TEST_P(Batching, ChangesNoSceneFromFrameToFrame) {
    constexpr float kMiddle = kRandomViewSide / 2.0F;
    const Camera flat = Camera::pixels(kRandomViewSide, kRandomViewSide);
    const Camera tilted =
        Camera::perspective(50, 1, 20, 600).lookingAt({20, 30, 170}, {kMiddle, kMiddle, 0});
    const glm::ivec2 size{kRandomViewSide};
    std::size_t batchedDraws = 0;
    std::size_t plainDraws = 0;
    for (unsigned round = 0; round < seedCount(); ++round) {
        RandomScene living(props, seedOf(round));
        for (int frame = 0; frame < 4; ++frame, living.change()) {
            const Camera& camera = round % 4 == 3 && frame != 1 ? tilted : flat;
            const Image batched = pictureOf(living.scene, camera, size);
            batchedDraws += statistics.drawCalls;

            RandomScene fresh(props, seedOf(round));
            for (int past = 0; past < frame; ++past) fresh.change();
            const Image plain =
                pictureOf(fresh.scene, camera, size, {.batching = false, .culling = false});
            plainDraws += statistics.drawCalls;
            EXPECT_TRUE(looksLike(batched, plain))
                << "seed " << seedOf(round) << ", frame " << frame;
            EXPECT_FALSE(looksLike(plain, pictureOf(Scene(), size))) << "the scene shows nothing";
        }
    }
    EXPECT_LT(batchedDraws, plainDraws * 3 / 4);
}

TEST_P(Batching, ChangesNoSpriteBatch) {
    for (unsigned round = 0; round < seedCount(); ++round) {
        const Image batched = batchPicture(seedOf(round), true);
        EXPECT_TRUE(looksLike(batched, batchPicture(seedOf(round), false)))
            << "seed " << seedOf(round);
        EXPECT_FALSE(looksLike(batched, pictureOf(Scene(), glm::ivec2(kRandomViewSide))));
    }
}

INSTANTIATE_TEST_SUITE_P(Streams, Batching, testing::Bool(),
                         [](const auto& mapped) { return mapped.param ? "Mapped" : "Orphaned"; });

}  // namespace
}  // namespace matc::test
