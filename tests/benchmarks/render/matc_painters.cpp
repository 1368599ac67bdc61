#include <fmt/format.h>
#include <malloc.h>

#include "headless/context.h"
#include "matc/render/sprite_batch.h"
#include "render/painter.h"

namespace matc::bench {
namespace {

Assets benchmarkAssets() {
    const auto files = std::make_shared<MemoryFiles>();
    const auto addMaterial = [&](const std::string& name, const char* vertex, const char* fragment,
                                 const char* state) {
        files->write(name + ".vert", vertex);
        files->write(name + ".frag", fragment);
        files->write(name + ".material", fmt::format(R"(material {0} {{
            u_matrix = WORLD_VIEW_PROJECTION_MATRIX
            {1}
            technique {{
                pass {{
                    vertexShader = {0}.vert
                    fragmentShader = {0}.frag
                }}
            }}
        }})",
                                                     name, state));
    };
    addMaterial("sprite", kSpriteVertexShader, kSpriteFragmentShader, "");
    addMaterial("cube", Cubes::kVertexShader, Cubes::kFragmentShader,
                "renderState {\ncullFace = true\ndepthTest = true\n}");
    return Assets({.files = files, .dialect = Dialect::Native});
}

double heapBytesBesidesGlBuffers() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) - glBufferBytes();
}

/// A Renderer with its default options, and the workload's textures.
class MatcPainter : public Painter {
public:
    MatcPainter(const std::vector<Image>& images, bool depth)
        : renderer(Renderer::create(benchmarkAssets(), {.loadGl = context.loader()}).value()) {
        options.target =
            renderer.makeTarget({.width = kViewWidth, .height = kViewHeight, .depthStencil = depth})
                .value();
        options.clear = Clear{.color = glm::vec4(0, 0, 0, 1)};
        for (const Image& image : images) {
            textures.push_back(
                renderer
                    .makeTexture({image.width, image.height, image.pixels}, {.premultiply = false})
                    .value());
        }
    }

    void paint(int frame) final {
        draw(frame);
        statistics_ = renderer.takeStatistics();
    }

    Image picture() final {
        return {kViewWidth, kViewHeight, renderer.readPixels(options.target).rgba};
    }

    std::map<std::string, double> counters() override {
        return {{"draws", statistics_.drawCalls}, {"uploaded", statistics_.bytesUploaded}};
    }

protected:
    virtual void draw(int frame) = 0;

    tool::HeadlessContext context;
    Renderer renderer;
    DrawOptions options;
    std::vector<Texture> textures;

private:
    Statistics statistics_;
};

glm::vec2 scaleToSprite(const Texture& texture) {
    return kSpriteSide / glm::vec2(texture.width(), texture.height());
}

class ScenePainter final : public MatcPainter {
public:
    ScenePainter(const Crowd& crowd, bool withMaterial)
        : MatcPainter(crowd.textures(), false), crowd_(crowd) {
        const LoadedMaterial material =
            withMaterial ? renderer.loadMaterial("sprite.material").value() : LoadedMaterial();
        // The driver's one-time allocations are no cost of a sprite.
        Scene first;
        first.addSprite({.texture = textures[0], .material = material});
        renderer.draw(first, camera_, options);
        heapBefore_ = heapBytesBesidesGlBuffers();

        sprites_.reserve(crowd.start().size());
        for (const Pose& pose : crowd.start()) {
            const Texture& texture = textures[sprites_.size() % textures.size()];
            sprites_.push_back(scene_.addSprite({.texture = texture, .material = material}));
            sprites_.back().setScale(scaleToSprite(texture).x, scaleToSprite(texture).y);
            place(sprites_.back(), pose);
        }
    }

    /// The bytes include the application's handle to each sprite.
    std::map<std::string, double> counters() override {
        auto counters = MatcPainter::counters();
        counters["bytesEach"] =
            (heapBytesBesidesGlBuffers() - heapBefore_) / static_cast<double>(sprites_.size());
        return counters;
    }

private:
    static void place(const Sprite& sprite, const Pose& pose) {
        sprite.setPosition({pose.x, kViewHeight - pose.y});
        sprite.setRotation(pose.degrees);
    }

    void draw(int frame) override {
        crowd_.move(frame, [&](std::size_t i, const Pose& pose) { place(sprites_[i], pose); });
        renderer.draw(scene_, camera_, options);
    }

    const Crowd& crowd_;
    Camera camera_ = Camera::pixels(kViewWidth, kViewHeight);
    Scene scene_;
    std::vector<Sprite> sprites_;
    double heapBefore_ = 0;
};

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
    explicit BatchCallPainter(const Crowd& crowd)
        : MatcPainter(crowd.textures(), false), crowd_(crowd) {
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
        : MatcPainter(crowd.textures(), false),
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

class SceneCubePainter final : public MatcPainter {
public:
    SceneCubePainter() : MatcPainter({}, true) {
        const auto corners = Cubes::corners();
        const auto indices = Cubes::indices();
        const MeshDesc mesh{.attributes = {{"a_position", 3, 0}, {"a_color", 3, sizeof(glm::vec3)}},
                            .stride = sizeof(Cubes::Corner),
                            .vertices = std::as_bytes(std::span(corners)),
                            .indices16 = indices};
        const MeshNodeDesc cube{.mesh = renderer.makeMesh(mesh).value(),
                                .material = renderer.loadMaterial("cube.material").value()};
        for (int i = 0; i < Cubes::kCount; ++i) cubes_.push_back(scene_.addMesh(cube));
    }

private:
    void draw(int frame) override {
        for (int i = 0; i < Cubes::kCount; ++i) {
            cubes_[i].setPosition3D(Cubes::position(i, frame));
            cubes_[i].setRotation3D({Cubes::kTilt, Cubes::turn(i, frame), 0});
        }
        renderer.draw(scene_, Camera{.projection = Cubes::projection()}, options);
    }

    Scene scene_;
    std::vector<MeshNode> cubes_;
};

}  // namespace

PainterPtr paintScene(const Crowd& crowd) { return std::make_unique<ScenePainter>(crowd, false); }
PainterPtr paintSceneWithMaterial(const Crowd& crowd) {
    return std::make_unique<ScenePainter>(crowd, true);
}
PainterPtr paintBatchCalls(const Crowd& crowd) { return std::make_unique<BatchCallPainter>(crowd); }
PainterPtr paintBatchSpan(const Crowd& crowd) { return std::make_unique<BatchSpanPainter>(crowd); }
PainterPtr paintSceneCubes(const Crowd& /*unused*/) { return std::make_unique<SceneCubePainter>(); }

}  // namespace matc::bench
