#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include "render/painter.h"

namespace matc::bench {

/// SDL's OpenGL renderer with its batching on, drawing to a texture.
class SdlPainter : public Painter {
public:
    explicit SdlPainter(const std::vector<Image>& images);
    ~SdlPainter() override;

    void paint(int frame) final;
    Image picture() final;

protected:
    virtual void draw(int frame) = 0;

    SDL_Renderer* renderer = nullptr;
    std::vector<SDL_Texture*> textures;

private:
    SDL_Window* window_ = nullptr;
};

}  // namespace matc::bench
