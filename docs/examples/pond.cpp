// A material, sprites and shapes. Edit res/ripples.material or its shader while it runs.

#include <array>
#include <cmath>

#include "app.h"

namespace {

void addBank(matc::Scene& scene) {
    const matc::DrawNode shapes = scene.addDrawNode();
    shapes.setSmooth(true);
    shapes.drawDot({660, 410}, 48, {1, 0.85, 0.3, 1});
    const auto hills = std::to_array<glm::vec2>(
        {{0, 200}, {800, 200}, {800, 290}, {620, 330}, {430, 260}, {190, 370}, {0, 280}});
    shapes.drawPolygon(hills, {.fill = {0.36, 0.6, 0.42, 1}});
    shapes.drawRect({0, 198, 800, 34}, {.fill = {0.45, 0.72, 0.35, 1}});
    for (const float x : {70.0F, 92.0F, 110.0F}) {
        const auto reed = std::to_array<glm::vec2>({{x, 170}, {x, 240}, {x + 18, 190 + x}});
        shapes.drawBezier(reed, 2, {0.16, 0.35, 0.18, 1});
        shapes.drawSegment(reed[2], reed[2] + glm::vec2(7, 18), 5, {0.45, 0.27, 0.12, 1});
    }
}

class Pond {
public:
    explicit Pond(App& app) : app_(app) {
        matc::Renderer& renderer = app.renderer();
        const matc::Texture bunny = renderer.loadTexture("bunny.png").value();

        const matc::Sprite water =
            scene_.addSprite({.material = renderer.loadMaterial("ripples.material").value()});
        water.setAnchor({0, 0});
        water.setContentSize({800, 200});
        water.setUniform("u_speed", 2.0);
        addBank(scene_);

        // The children follow their parent.
        family_ = scene_.addNode();
        for (const float x : {0.0F, 60.0F, 120.0F}) {
            scene_.addSprite({.texture = bunny, .position = {x, 0}, .parent = family_})
                .setAnchor({0.5, 0});
        }
    }

    void frame() {
        const double time = app_.seconds();
        family_.setPosition(
            {340 + 120 * std::sin(time / 2), 215 + 25 * std::abs(std::sin(time * 4))});
        app_.renderer().reloadChanged();
        app_.renderer().draw(
            scene_, matc::Camera::design({App::kWidth, App::kHeight}, app_.pixels()),
            {.clear = matc::Clear{.color = glm::vec4(0.6, 0.8, 1, 1)}, .time = time});
    }

private:
    App& app_;
    matc::Scene scene_;
    matc::Node family_;
};

}  // namespace

int main(int argc, char** argv) { return runExample<Pond>("Pond", argc, argv); }
