// A bloom: the scene is drawn to a target, blurred in two steps, and added to itself.
// Each step is a material on a sprite that fills the next target.

#include <matc/render/sprite_batch.h>

#include <cmath>
#include <glm/trigonometric.hpp>

#include "app.h"

namespace {

matc::DrawNode addNeonSign(matc::Scene& scene) {
    matc::DrawNode sign = scene.addDrawNode();
    sign.setPosition({App::kWidth / 2, App::kHeight / 2});
    std::vector<glm::vec2> star;
    for (int i = 0; i < 10; ++i) {
        const float angle = glm::radians(36.0F * static_cast<float>(i));
        star.push_back(glm::vec2(std::sin(angle), std::cos(angle)) * (i % 2 == 0 ? 140.0F : 60.0F));
    }
    sign.drawPolyline(star, 4, {1, 0.3, 0.6, 1}, true);
    sign.drawCircle({0, 0}, 190,
                    {.fill = glm::vec4(0), .borderWidth = 4, .borderColor = {0.3, 0.8, 1, 1}});
    return sign;
}

class PostProcessing {
public:
    explicit PostProcessing(App& app) : app_(app) {
        matc::Renderer& renderer = app.renderer();
        sharp_ = renderer.makeTarget({.width = App::kWidth, .height = App::kHeight, .samples = 4})
                     .value();
        const matc::TargetOptions half{
            .width = App::kWidth / 2, .height = App::kHeight / 2, .depthStencil = false};
        streaked_ = renderer.makeTarget(half).value();
        blurred_ = renderer.makeTarget(half).value();
        across_ = renderer.loadMaterial("stock:blur", {.technique = "horizontal"}).value();
        down_ = renderer.loadMaterial("stock:blur", {.technique = "vertical"}).value();
        bloom_ = renderer.loadMaterial("bloom.material").value();
    }

    void frame() {
        sign_.setRotation(static_cast<float>(app_.seconds() * 20));
        app_.renderer().draw(
            scene_, matc::Camera::pixels(App::kWidth, App::kHeight),
            {.target = sharp_, .clear = matc::Clear{.color = glm::vec4(0, 0, 0, 1)}});
        blur(sharp_, across_, streaked_);
        blur(streaked_, down_, blurred_);

        batch_.begin({.material = bloom_});
        batch_.setUniform("u_glow", blurred_.texture());
        batch_.draw(sharp_.texture(), matc::BatchSprite{});
        batch_.end();
    }

private:
    void blur(const matc::RenderTarget& from, const matc::LoadedMaterial& material,
              const matc::RenderTarget& to) {
        const float scale = static_cast<float>(to.width()) / static_cast<float>(from.width());
        batch_.begin({.material = material, .blend = matc::kBlendOff, .draw = {.target = to}});
        batch_.setUniform("u_radius", 14 / scale);
        batch_.draw(from.texture(), {.scale = glm::vec2(scale)});
        batch_.end();
    }

    App& app_;
    matc::Scene scene_;
    matc::Node sign_ = addNeonSign(scene_);
    matc::SpriteBatch batch_{app_.renderer()};
    matc::RenderTarget sharp_, streaked_, blurred_;
    matc::LoadedMaterial across_, down_, bloom_;
};

}  // namespace

int main(int argc, char** argv) {
    return runExample<PostProcessing>("Post-processing", argc, argv);
}
