// SpriteBatch, with no scene. Hold the mouse button for more bunnies.

#include <matc/render/sprite_batch.h>

#include <random>
#include <string>

#include "app.h"

namespace {

struct Warren {
    std::vector<matc::BatchSprite> sprites;
    std::vector<glm::vec2> velocities;
    std::mt19937 random{1};

    void add(int count, glm::vec2 origin) {
        const auto share = [&] { return std::uniform_real_distribution<float>()(random); };
        for (int i = 0; i < count; ++i) {
            sprites.push_back(
                {.position = {share() * App::kWidth, share() * App::kHeight},
                 .color = {128 + 127 * share(), 128 + 127 * share(), 128 + 127 * share(), 255},
                 .origin = origin});
            velocities.emplace_back(400 * share() - 200, 0);
        }
    }

    void step(float seconds) {
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            glm::vec2& at = sprites[i].position;
            glm::vec2& velocity = velocities[i];
            at += velocity * seconds;
            if (at.y < App::kHeight) velocity.y += 900 * seconds;
            if (at.y >= App::kHeight && velocity.y > 0) velocity.y *= -1;
            if (velocity.x > 0 ? at.x > App::kWidth : at.x < 0) velocity.x *= -1;
            sprites[i].rotation = velocity.x / 500;
        }
    }
};

class Bunnymark {
public:
    explicit Bunnymark(App& app) : app_(app) { warren_.add(200, middle_); }

    void frame() {
        if (app_.isDown(GLFW_MOUSE_BUTTON_LEFT)) warren_.add(200, middle_);
        warren_.step(app_.elapsed());

        batch_.begin({.draw = {.clear = matc::Clear{.color = glm::vec4(0.2, 0.4, 0.2, 1)}},
                      .camera = matc::Camera::design({App::kWidth, App::kHeight}, app_.pixels())});
        batch_.draw(bunny_, warren_.sprites);
        batch_.end();

        const std::string title = std::to_string(warren_.sprites.size()) + " bunnies, " +
                                  std::to_string(app_.renderer().takeStatistics().drawCalls) +
                                  " draw calls, " +
                                  std::to_string(static_cast<int>(app_.elapsed() * 1000)) + " ms";
        glfwSetWindowTitle(app_.window(), title.c_str());
    }

private:
    App& app_;
    matc::Texture bunny_ = app_.renderer().loadTexture("bunny.png").value();
    glm::vec2 middle_ = glm::vec2(bunny_.width(), bunny_.height()) / 2.0F;
    matc::SpriteBatch batch_{app_.renderer()};
    Warren warren_;
};

}  // namespace

int main(int argc, char** argv) { return runExample<Bunnymark>("Bunnymark", argc, argv); }
