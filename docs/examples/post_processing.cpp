// A bloom: a filter on a node, whose strength changes as the sign turns.

#include <cmath>
#include <glm/trigonometric.hpp>

#include "app.h"

namespace {

matc::DrawNode addNeonSign(matc::Scene& scene) {
    matc::DrawNode sign = scene.addDrawNode();
    sign.setSmooth(true);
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
        sign_.setFilters({app.renderer().loadMaterial("stock:bloom").value()});
        sign_.setFilterUniform(0, "u_threshold", 0.0);
    }

    void frame() {
        sign_.setRotation(static_cast<float>(app_.seconds() * 20));
        sign_.setFilterUniform(0, "u_strength", 3 + std::sin(app_.seconds() * 2));
        app_.renderer().draw(scene_, matc::Camera::pixels(App::kWidth, App::kHeight),
                             {.clear = matc::Clear{.color = glm::vec4(0, 0, 0, 1)}});
    }

private:
    App& app_;
    matc::Scene scene_;
    matc::Node sign_ = addNeonSign(scene_);
};

}  // namespace

int main(int argc, char** argv) {
    return runExample<PostProcessing>("Post-processing", argc, argv);
}
