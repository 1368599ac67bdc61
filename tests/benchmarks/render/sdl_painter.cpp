#include "render/sdl_painter.h"

#include <stdexcept>

namespace matc::bench {
namespace {

template <class T>
T* madeBySdl(T* object) {
    if (object == nullptr) throw std::runtime_error(std::string("SDL: ") + SDL_GetError());
    return object;
}

/// A call of SDL_RenderCopyExF for each sprite.
class SdlCopyPainter final : public SdlPainter {
public:
    explicit SdlCopyPainter(const Crowd& crowd)
        : SdlPainter(crowd.textures()), crowd_(crowd), poses_(crowd.start()) {}

private:
    void draw(int frame) override {
        std::size_t kind = 0;
        const auto drawNext = [&](std::size_t /*index*/, const Pose& pose) {
            const SDL_FRect place{pose.x - kSpriteSide / 2, pose.y - kSpriteSide / 2, kSpriteSide,
                                  kSpriteSide};
            SDL_RenderCopyExF(renderer, textures[kind], nullptr, &place, pose.degrees, nullptr,
                              SDL_FLIP_NONE);
            if (++kind == textures.size()) kind = 0;
        };
        if (crowd_.workload().moving >= 1) {
            crowd_.move(frame, drawNext);
        } else {
            crowd_.move(frame, [&](std::size_t i, const Pose& pose) { poses_[i] = pose; });
            for (const Pose& pose : poses_) drawNext(0, pose);
        }
    }

    const Crowd& crowd_;
    std::vector<Pose> poses_;
};

}  // namespace

SdlPainter::SdlPainter(const std::vector<Image>& images) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_Init(SDL_INIT_VIDEO);
    window_ = madeBySdl(SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN));
    renderer = madeBySdl(SDL_CreateRenderer(window_, -1, SDL_RENDERER_TARGETTEXTURE));
    const auto makeTexture = [&](int access, int width, int height) {
        return madeBySdl(
            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, access, width, height));
    };
    SDL_SetRenderTarget(renderer, makeTexture(SDL_TEXTUREACCESS_TARGET, kViewWidth, kViewHeight));
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    textures.reserve(images.size());
    for (const Image& image : images) {
        textures.push_back(makeTexture(SDL_TEXTUREACCESS_STATIC, image.width, image.height));
        SDL_UpdateTexture(textures.back(), nullptr, image.pixels.data(), image.width * 4);
        SDL_SetTextureBlendMode(textures.back(), SDL_BLENDMODE_BLEND);
    }
}

SdlPainter::~SdlPainter() {
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

void SdlPainter::paint(int frame) {
    SDL_RenderClear(renderer);
    draw(frame);
    SDL_RenderFlush(renderer);
}

Image SdlPainter::picture() {
    Image image{kViewWidth, kViewHeight,
                std::vector<std::uint8_t>(std::size_t{4} * kViewWidth * kViewHeight)};
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(),
                         kViewWidth * 4);
    return image;
}

PainterPtr paintSdlCopies(const Crowd& crowd) { return std::make_unique<SdlCopyPainter>(crowd); }

}  // namespace matc::bench
