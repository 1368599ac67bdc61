#include <cstdlib>
#include <new>

#include "batching/random_scene.h"
#include "gl_support/drawing_test.h"
#include "matc/content/model.h"
#include "matc/render/sprite_batch.h"
#include "support/places.h"

namespace {

/// The driver is C, and its shader compiler is idle in a steady frame, so these are the library's.
thread_local std::size_t allocationCount = 0;

[[gnu::noinline]] void* countedAllocation(std::size_t size,
                                          std::align_val_t alignment = {}) noexcept {
    ++allocationCount;
    void* block = nullptr;
    const std::size_t step =
        std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
#ifdef _WIN32
    block = _aligned_malloc(std::max<std::size_t>(size, 1), step);
#else
    if (posix_memalign(&block, step, std::max<std::size_t>(size, 1)) != 0) std::abort();
#endif
    return block;
}

[[gnu::noinline]] void releaseCounted(void* block) noexcept {
#ifdef _WIN32
    _aligned_free(block);
#else
    std::free(block);
#endif
}

}  // namespace

// Every form, since a sanitizer would otherwise pair its own with these.
// clang-format off
void* operator new(std::size_t size) { return countedAllocation(size); }
void* operator new[](std::size_t size) { return countedAllocation(size); }
void* operator new(std::size_t size, std::align_val_t to) { return countedAllocation(size, to); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return countedAllocation(size); }
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept { return countedAllocation(size); }
void* operator new(std::size_t size, std::align_val_t to, const std::nothrow_t&) noexcept { return countedAllocation(size, to); }
void operator delete(void* block) noexcept { releaseCounted(block); }
void operator delete[](void* block) noexcept { releaseCounted(block); }
void operator delete(void* block, std::size_t) noexcept { releaseCounted(block); }
void operator delete[](void* block, std::size_t) noexcept { releaseCounted(block); }
void operator delete(void* block, std::align_val_t) noexcept { releaseCounted(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { releaseCounted(block); }
// clang-format on

namespace matc::test {
namespace {

class SteadyFrame : public DrawingTest {
protected:
    /// `frame` repeats itself every four frames. The first three rounds fill the buffers.
    template <class Frame>
    std::size_t allocationsOf(Frame frame) {
        const std::size_t atFirst = allocationCount;
        for (int i = 0; i < 12; ++i) frame(i % 4);
        const std::size_t warm = allocationCount;
        for (int i = 0; i < 8; ++i) frame(i % 4);
        const std::size_t steady = allocationCount - warm;
        EXPECT_GT(warm, atFirst) << "allocations are not being counted";
        return steady;
    }

    Props props{renderer, *files};
    DrawOptions options{.target = renderer.makeTarget({32, 32}).value(), .clear = Clear{}};
    Camera camera = Camera::pixels(kRandomViewSide, kRandomViewSide);
};

TEST_F(SteadyFrame, OfBlendingModelsAllocatesNothing) {
    const std::string file = sourcePath("tests/fuzz/corpus/model/glb_skinned");
    files->write("/leg.glb", files->read(file, 1 << 20).value());
    Scene scene;
    const ModelInstance leg = loadModel(renderer, assets, "/leg.glb")->addTo(scene);
    scene.addSprite({.parent = leg.node(scene, "knee")});
    leg.play("bend");
    const auto frame = [&](int step) {
        leg.blend("lift", static_cast<float>(step) / 4);
        leg.advance(0.1);
        renderer.draw(scene, camera, options);
    };
    EXPECT_EQ(allocationsOf(frame), 0U);
}

TEST_F(SteadyFrame, OfAMovingSceneAllocatesNothing) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        RandomScene random(props, seed);
        Scene& scene = random.scene;
        scene.addLight({});
        const Node parent = scene.addNode();
        std::vector<Drawable> movers;
        for (int i = 0; i < 100; ++i) {
            movers.push_back(
                scene.addSprite({.texture = props.textures[1 + i % 3], .parent = parent}));
            movers.push_back(
                scene.addMesh({.mesh = props.meshes[0], .material = props.meshMaterials[0]}));
        }
        const Sprite pulsing =
            scene.addSprite({.material = props.spriteMaterials[0], .position = {9, 9}});
        const auto frame = [&](int number) {
            const auto step = static_cast<float>(number);
            parent.setPosition({step, 0});
            for (float x = 0; const Drawable& mover : movers) {
                mover.setPosition({x++, 10 * step});
                mover.setRotation(step);
                mover.setColor(glm::u8vec3(number * 50));
            }
            pulsing.setUniform("u_tint", glm::vec4(step / 4));
            options.time = number;
            renderer.draw(scene, camera, options);
            renderer.takeStatistics();
        };
        EXPECT_EQ(allocationsOf(frame), 0U) << "seed " << seed;
    }
}

TEST_F(SteadyFrame, OfClipsAndFiltersAllocatesNothing) {
    Scene scene;
    const Node panel = scene.addNode();
    const Sprite shape = scene.addSprite({.texture = props.textures[1], .position = {9, 9}});
    const Sprite item = scene.addSprite({.position = {9, 9}, .parent = panel});
    scene.addMesh({.mesh = props.meshes[0], .parent = panel});
    panel.setClip(shape);
    item.setClip(scene.addSprite(), true);
    panel.setFilters({props.spriteMaterials[0], renderer.loadMaterial("stock:bloom").value()});
    const auto frame = [&](int step) {
        shape.setRotation(static_cast<float>(step));
        panel.setFilterUniform(1, "u_strength", step);
        renderer.draw(scene, camera, options);
    };
    EXPECT_EQ(allocationsOf(frame), 0U);
}

TEST_F(SteadyFrame, OfChangingLabelsAllocatesNothing) {
    Scene scene;
    SpriteBatch batch(renderer);
    const Label label = scene.addLabel({.font = props.fonts[0], .style = {.width = 40}});
    const auto frame = [&](int step) {
        const std::string_view text = std::string_view{"A score of 1,234,567"}.substr(step);
        label.setText(text);
        renderer.draw(scene, camera, options);
        batch.begin({.draw = options});
        batch.drawText(props.fonts[1], text, {});
        batch.end();
    };
    EXPECT_EQ(allocationsOf(frame), 0U);
}

TEST_F(SteadyFrame, OfShapesDrawnAgainAllocatesNothing) {
    Scene scene;
    const DrawNode shapes = scene.addDrawNode();
    EXPECT_EQ(allocationsOf([&](int number) {
                  shapes.clear();
                  shapes.drawDot({20, 20 + number}, 9, glm::vec4(1));
                  shapes.drawSegment({0, 0}, {50, number}, 2, glm::vec4(1));
                  shapes.drawRect({5, 5, 30, 30}, {.borderWidth = 1});
                  shapes.drawCircle({70, 70}, 20, {});
                  shapes.drawBezier(std::to_array<glm::vec2>({{0, 0}, {40, 90}, {90, 0}}), 1,
                                    glm::vec4(1));
                  shapes.drawPolygon(std::to_array<glm::vec2>({{0, 0}, {9, 4}, {20, 0}, {9, 20}}),
                                     {});
                  renderer.draw(scene, camera, options);
              }),
              0U);
}

TEST_F(SteadyFrame, OfASpriteBatchAllocatesNothing) {
    for (const SortMode sort : {SortMode::Deferred, SortMode::Texture, SortMode::BackToFront}) {
        SpriteBatch batch(renderer);
        const auto frame = [&](int number) {
            batch.begin({.sort = sort, .draw = options});
            for (int i = 0; i < 500; ++i) {
                batch.draw(props.textures[i % props.textures.size()],
                           {.position = {i % 32, number}, .order = static_cast<float>(i % 7)});
            }
            batch.end();
        };
        EXPECT_EQ(allocationsOf(frame), 0U) << "sort mode " << static_cast<int>(sort);
    }
}

TEST_F(SteadyFrame, OfASpriteBatchWithValuesAllocatesNothing) {
    SpriteBatch batch(renderer);
    const auto frame = [&](int number) {
        batch.begin({.material = props.spriteMaterials[5], .draw = options});
        for (int i = 0; i < 200; ++i) {
            batch.setSpriteUniform("u_tint", glm::vec4(static_cast<float>(i + number) / 200));
            batch.setSpriteUniform("u_aNameThatNoPassReads", i);
            batch.draw(props.textures[i % props.textures.size()], {.position = {i % 32, number}});
        }
        batch.end();
    };
    EXPECT_EQ(allocationsOf(frame), 0U);
}

}  // namespace
}  // namespace matc::test
