// Labels whose texts are all new in every frame.
#include <fmt/format.h>

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Text.hpp>
#include <stdexcept>

#include "matc/text/font.h"
#include "render/matc_painter.h"

namespace matc::bench {
namespace {

constexpr unsigned kLabelSize = 12;

glm::vec2 cornerOfLabel(std::size_t label) {
    constexpr std::size_t kRows = 72;
    return {label / kRows * 90, label % kRows * 10};
}

/// A word and a number of up to seven digits, which comes again after about 10,000 frames.
void writeLabel(std::size_t label, std::size_t count, int frame, std::string& out) {
    constexpr std::array kWords{"Score ", "Gold: ", "HP ", "Wave ", "Time left ", "Level ", "+"};
    const std::size_t serial = static_cast<std::size_t>(frame) * count + label;
    out = kWords[serial % kWords.size()];
    out += fmt::format_int(serial * 7919 % 9'999'991).c_str();
}

class LabelPainter final : public MatcPainter {
public:
    explicit LabelPainter(const Crowd& crowd) : MatcPainter(crowd, false) {
        const Font font = loadFont(renderer, Assets(), MATC_FONT_FILE).value();
        labels_.reserve(crowd.workload().count);
        for (std::size_t i = 0; i < crowd.workload().count; ++i) {
            const glm::vec2 corner = cornerOfLabel(i);
            labels_.push_back(scene_.addLabel({.font = font,
                                               .style = {.size = kLabelSize},
                                               .position = {corner.x, kViewHeight - corner.y}}));
            labels_.back().setAnchor({0, 1});
        }
    }

private:
    void draw(int frame) override {
        for (std::size_t i = 0; i < labels_.size(); ++i) {
            writeLabel(i, labels_.size(), frame, text_);
            labels_[i].setText(text_);
        }
        renderer.draw(scene_, Camera::pixels(kViewWidth, kViewHeight), options);
    }

    Scene scene_;
    std::vector<Label> labels_;
    std::string text_;
};

class SfmlTextPainter final : public Painter {
public:
    explicit SfmlTextPainter(const Crowd& crowd) {
        if (!target_.create(kViewWidth, kViewHeight) || !font_.loadFromFile(MATC_FONT_FILE))
            throw std::runtime_error("SFML has no context, or no font");
        labels_.assign(crowd.workload().count, sf::Text("", font_, kLabelSize));
        for (std::size_t i = 0; i < labels_.size(); ++i)
            labels_[i].setPosition(cornerOfLabel(i).x, cornerOfLabel(i).y);
    }

    void paint(int frame) override {
        target_.clear();
        for (std::size_t i = 0; i < labels_.size(); ++i) {
            writeLabel(i, labels_.size(), frame, text_);
            labels_[i].setString(sf::String::fromUtf8(text_.begin(), text_.end()));
            target_.draw(labels_[i]);
        }
        target_.display();
    }

    Image picture() override {
        const sf::Image image = target_.getTexture().copyToImage();
        const std::span pixels{image.getPixelsPtr(), std::size_t{4} * kViewWidth * kViewHeight};
        return {kViewWidth, kViewHeight, {pixels.begin(), pixels.end()}};
    }

private:
    sf::RenderTexture target_;
    sf::Font font_;
    std::vector<sf::Text> labels_;
    std::string text_;
};

}  // namespace

PainterPtr paintLabels(const Crowd& crowd) { return std::make_unique<LabelPainter>(crowd); }

PainterPtr paintSfmlTexts(const Crowd& crowd) { return std::make_unique<SfmlTextPainter>(crowd); }

}  // namespace matc::bench
