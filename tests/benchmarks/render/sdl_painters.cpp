#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <stdexcept>

#include "render/painter.h"

namespace matc::bench {
namespace {

template <class T>
T* madeBySdl(T* object) {
    if (object == nullptr) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
    return object;
}

/// SDL's OpenGL renderer with its batching on, drawing to a texture.
class SdlPainter final : public Painter {
public:
    SdlPainter(const Crowd& crowd, bool asGeometry)
        : crowd_(crowd), asGeometry_(asGeometry), poses_(crowd.start()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        SDL_Init(SDL_INIT_VIDEO);
        window_ =
            madeBySdl(SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN));
        renderer_ = madeBySdl(SDL_CreateRenderer(window_, -1, SDL_RENDERER_TARGETTEXTURE));
        SDL_SetRenderTarget(renderer_,
                            makeTexture(SDL_TEXTUREACCESS_TARGET, kViewWidth, kViewHeight));
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        for (const Image& image : crowd.textures()) {
            textures_.push_back(makeTexture(SDL_TEXTUREACCESS_STATIC, image.width, image.height));
            SDL_UpdateTexture(textures_.back(), nullptr, image.pixels.data(), image.width * 4);
            SDL_SetTextureBlendMode(textures_.back(), SDL_BLENDMODE_BLEND);
        }
    }

    ~SdlPainter() override {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    void paint(int frame) override {
        SDL_RenderClear(renderer_);
        std::size_t kind = 0;
        const auto drawNext = [&](std::size_t /*index*/, const Pose& pose) {
            draw(textures_[kind], pose);
            if (++kind == textures_.size()) kind = 0;
        };
        if (crowd_.workload().motion == Motion::All) {
            crowd_.move(frame, drawNext);
        } else {
            crowd_.move(frame, [&](std::size_t i, const Pose& pose) { poses_[i] = pose; });
            for (const Pose& pose : poses_) drawNext(0, pose);
        }
        SDL_RenderFlush(renderer_);
    }

    Image picture() override {
        Image image{kViewWidth, kViewHeight,
                    std::vector<std::uint8_t>(std::size_t{4} * kViewWidth * kViewHeight)};
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                             kViewWidth * 4);
        return image;
    }

private:
    SDL_Texture* makeTexture(int access, int width, int height) {
        return madeBySdl(
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, access, width, height));
    }

    void draw(SDL_Texture* texture, const Pose& pose) {
        if (!asGeometry_) {
            const SDL_FRect place{pose.x - kSpriteSide / 2, pose.y - kSpriteSide / 2, kSpriteSide,
                                  kSpriteSide};
            SDL_RenderCopyExF(renderer_, texture, nullptr, &place, pose.degrees, nullptr,
                              SDL_FLIP_NONE);
            return;
        }
        constexpr SDL_Color kWhite{255, 255, 255, 255};
        const auto corners = cornersOf(pose);
        SDL_RenderGeometryRaw(renderer_, texture, &corners[0].x, sizeof(glm::vec2), &kWhite, 0,
                              &kCornerUvs[0].x, sizeof(glm::vec2), 4, kQuadIndices.data(), 6,
                              sizeof(int));
    }

    const Crowd& crowd_;
    bool asGeometry_;
    std::vector<Pose> poses_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::vector<SDL_Texture*> textures_;
};

}  // namespace

PainterPtr paintSdlCopies(const Crowd& crowd) { return std::make_unique<SdlPainter>(crowd, false); }
PainterPtr paintSdlGeometry(const Crowd& crowd) {
    return std::make_unique<SdlPainter>(crowd, true);
}

}  // namespace matc::bench
