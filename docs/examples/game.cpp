// A whole game. Slimes have scattered a dragon's hoard through the wood: find it, and come back.
// The arrow keys walk, Space swings the lantern, and a click in the list shows the way.

#include <matc/content/model.h>
#include <matc/text/font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <map>

#include "app.h"

namespace {
using namespace matc;

constexpr glm::vec2 kView{400, 250};
constexpr Rect kList{0, 0, 76, 72};
constexpr float kRowHeight = 16;
constexpr std::array kHoard{"key", "crown", "ruby", "goblet", "ring", "pearl", "potion", "star"};
constexpr glm::u8vec3 kPlain{58, 66, 96}, kSought{42, 120, 176}, kFound{39, 102, 79};

glm::vec2 at(const Node& node) { return node.position(); }
glm::vec2 unit(glm::vec2 way) { return way / std::max(glm::length(way), 0.001F); }
glm::vec2 outside(glm::vec2 middle, float radius, glm::vec2 place) {
    return glm::distance(place, middle) < radius ? middle + unit(place - middle) * radius : place;
}

struct Actor {
    Sprite sprite{};
    std::string clip{};  // Its frames are CLIP_0 to CLIP_3.
    int lives = 2;
    float hurt = 0;  // For so many more seconds it flashes, and slides by `recoil`.
    glm::vec2 recoil{0};

    bool hit(glm::vec2 away) {
        if (hurt > 0) return false;
        hurt = 0.4F;
        recoil = unit(away) * 350.0F;
        return true;
    }
};

class Game {
public:
    explicit Game(App& app) : app_(app) {
        ground_.setAnchor({0, 0});
        things_.setChildrenOrderedByY(true);
        layer_.setFilters({renderer_.loadMaterial("stock:bloom").value()});
        layer_.setFilterUniform(0, "u_threshold", 0.8);
        layer_.setFilterUniform(0, "u_strength", 4.0);
        world_.addLight({.color = {1, 0.9, 0.75}, .direction = {1, -1, -1}});
        dragon_.root().setRotation3D({20, 0, 0});
        dragon_.parts()[0].mesh.setDrawnWithSprites(true);  // So it is ordered by y as well.
        dragon_.play("idle");

        std::ifstream level(RES_FOLDER "/game/level.txt");
        std::string name;
        for (glm::vec2 place; level >> name >> place.x >> place.y;) add(name, place);
        hero_.sprite.setUniform("u_flashColor", glm::vec3{1, 0.2, 0.2});
        buildHud();
    }

    void frame() {
        const auto screen = Camera::design(kView, app_.pixels());
        walk();
        fight();
        gather();
        useList(screen);
        for (Actor& actor : scenery_) animate(actor);
        dragon_.advance(app_.elapsed());
        scoreLabel_.setText("Score " + std::to_string(score_));

        const glm::vec2 furthest = ground_.contentSize() - kView;
        const glm::vec2 scroll = glm::clamp(at(hero_.sprite) - kView / 2.0F, {0, 0}, furthest);
        layer_.setFilterUniform(0, "u_radius", screen.viewport.value_or(PixelRect{}).height / 10.0);
        renderer_.draw(world_, screen.scrolled(scroll), {.clear = Clear{glm::vec4{0, 0, 0, 1}}});
        renderer_.draw(hud_, screen);
    }

private:
    Sprite show(Scene& scene, const std::string& frame, glm::vec2 place, const Node& parent = {}) {
        Sprite sprite = scene.addSprite({.material = flash_, .position = place, .parent = parent});
        sprite.showFrame(sheet_, frame);
        return sprite;
    }

    Label write(const std::string& text, glm::vec2 left, const Node& in = {}) {
        Label line = hud_.addLabel({.font = font_, .text = text, .position = left, .parent = in});
        line.setAnchor({0, 0.5});
        return line;
    }

    void add(const std::string& name, glm::vec2 place) {
        if (name == "dragon") return dragon_.root().setPosition(place);
        const bool still = sheet_.sprites().contains(name);
        const Actor actor{show(world_, still ? name : name + "_0", place, things_), name};
        if (name == "hero") {
            hero_ = actor;
        } else if (name == "slime") {
            slimes_.push_back(actor);
        } else if (std::ranges::count(kHoard, name) > 0) {
            lost_[name] = actor;
        } else {
            obstacles_.push_back(place);
            if (!still) scenery_.push_back(actor);
        }
    }

    void buildHud() {
        const Sprite panel = show(hud_, "panel", {308, 150});
        panel.setSlice({6, 6, 6, 6});
        panel.setContentSize({88, 96});
        write("The hoard", {17, 86}, panel).setColor({255, 200, 69});

        const Node list = hud_.addNode(panel);
        const DrawNode window = hud_.addDrawNode();
        window.drawRect(kList, {});
        list.setPosition({6, 6});
        list.setClip(window);
        rows_ = hud_.addNode(list);
        for (float top = kList.height; const std::string name : kHoard) {
            const Sprite row = hud_.addSprite({.position = {0, top}, .parent = rows_});
            row.setAnchor({0, 1});
            row.setContentSize({kList.width, kRowHeight - 1});
            show(hud_, name + "_icon", {10, 8}, row);
            write(name, {22, 7}, row);
            treasureOf_[row] = name;
            top -= kRowHeight;
        }
    }

    void animate(Actor& actor, glm::vec2 velocity = {0, 0}) {
        actor.hurt = std::max(actor.hurt - app_.elapsed(), 0.0F);
        actor.sprite.setUniform("u_flash", std::min(actor.hurt * 4, 1.0F));
        const int frame = static_cast<int>(app_.seconds() * 7) % 4;
        actor.sprite.showFrame(sheet_, actor.clip + "_" + std::to_string(frame));
        if (velocity == glm::vec2{0} && actor.hurt == 0) return;

        if (velocity.x != 0) actor.sprite.setFlip(velocity.x < 0, false);
        velocity += actor.recoil * actor.hurt;
        glm::vec2 place = at(actor.sprite) + velocity * app_.elapsed();
        place = outside(at(dragon_.root()), 22, place);
        for (const glm::vec2 obstacle : obstacles_) place = outside(obstacle, 7, place);
        actor.sprite.setPosition(glm::clamp(place, {30, 30}, ground_.contentSize() - 40.0F));
    }

    void walk() {
        const glm::vec2 way{app_.isDown(GLFW_KEY_RIGHT) - app_.isDown(GLFW_KEY_LEFT),
                            app_.isDown(GLFW_KEY_UP) - app_.isDown(GLFW_KEY_DOWN)};
        hero_.clip = way == glm::vec2{0} ? "hero" : "walk";
        animate(hero_, unit(way) * 80.0F);
    }

    void fight() {
        sinceSwing_ += app_.elapsed();
        if (sinceSwing_ > 0.45 && app_.isDown(GLFW_KEY_SPACE)) sinceSwing_ = 0;
        const int turn = static_cast<int>(sinceSwing_ * 16);
        swish_.setVisible(turn < 4);
        swish_.showFrame(sheet_, "swish_" + std::to_string(turn % 4));
        swish_.setPosition(at(hero_.sprite));

        for (Actor& slime : slimes_) {
            const glm::vec2 toHero = at(hero_.sprite) - at(slime.sprite);
            const float gap = glm::length(toHero);
            if (turn < 4 && gap < 34 && slime.hit(-toHero) && --slime.lives == 0) score_ += 25;
            if (slime.hurt == 0 && gap < 10 && hero_.hit(toHero)) score_ -= std::min(score_, 20);
            animate(slime, unit(toHero) * (gap < 70 && slime.hurt == 0 ? 40.0F : 0.0F));
            if (slime.lives == 0 && slime.hurt == 0) slime.sprite.remove();
        }
        std::erase_if(slimes_, [](const Actor& slime) { return !slime.sprite; });
    }

    void gather() {
        for (auto& [name, treasure] : lost_) {
            animate(treasure);
            if (glm::distance(at(treasure.sprite), at(hero_.sprite)) > 12) continue;
            treasure.sprite.remove();
            score_ += 100;
            message_.setText("You found the " + name + "!");
        }
        std::erase_if(lost_, [](const auto& entry) { return !entry.second.sprite; });

        // The arrow points at what was picked in the list, and in the end at the dragon.
        const glm::vec2 goal = at(lost_.contains(sought_) ? lost_[sought_].sprite : dragon_.root());
        const glm::vec2 way = goal - at(hero_.sprite);
        arrow_.setVisible(lost_.empty() ? !won_ : lost_.contains(sought_));
        arrow_.setPosition(at(hero_.sprite) + glm::vec2{0, 8});
        arrow_.setRotation(-glm::degrees(std::atan2(way.y, way.x)));
        if (!lost_.empty() || won_) return;
        won_ = glm::length(way) < 50;
        if (won_) dragon_.play("cheer", {.fade = 0.3});
        message_.setText(won_ ? "The hoard is home. You win!" : "That is all: back to the dragon!");
    }

    void useList(const Camera& screen) {
        const auto isRow = [&](const Node& node) { return treasureOf_.contains(node); };
        const Node picked = hud_.pick(screen, app_.cursor(), isRow);
        if (picked && app_.isDown(GLFW_MOUSE_BUTTON_LEFT)) sought_ = treasureOf_[picked];
        const float overflow = kRowHeight * kHoard.size() - kList.height;
        rows_.setPosition({0, std::clamp(at(rows_).y - app_.wheel() * kRowHeight, 0.0F, overflow)});
        for (const auto& [row, name] : treasureOf_)
            row.setColor(!lost_.contains(name) ? kFound : name == sought_ ? kSought : kPlain);
    }

    App& app_;
    Renderer& renderer_ = app_.renderer();
    const Assets& assets_ = app_.assets();
    const TextureOptions crisp_{.sampler = {.magFilter = Filter::Nearest}};
    LoadedSheet sheet_ = renderer_.loadSheet("game/sheet.json", crisp_).value();
    LoadedMaterial flash_ = renderer_.loadMaterial("stock:flash").value();
    Font font_ = loadFont(renderer_, assets_, "game/font.fnt", {.filter = Filter::Nearest}).value();
    Texture grass_ = renderer_.loadTexture("game/ground.png", crisp_).value();
    Model model_ = loadModel(renderer_, assets_, "game/dragon.glb").value();

    Scene world_, hud_;
    Node layer_ = world_.addNode();
    Sprite ground_ = world_.addSprite({.texture = grass_, .parent = layer_});
    Sprite swish_ = show(world_, "swish_0", {0, 0}, layer_);
    Node things_ = world_.addNode(layer_);
    Sprite arrow_ = show(world_, "arrow", {0, 0}, layer_);
    ModelInstance dragon_ = model_.addTo(world_, things_);
    Label scoreLabel_ = write("", {8, 239});
    Label message_ = write("Arrows walk. Space swings. Click the list for the way.", {8, 10});
    Node rows_;

    Actor hero_;
    std::vector<Actor> slimes_, scenery_;
    std::map<std::string, Actor> lost_;
    std::map<Node, std::string> treasureOf_;
    std::vector<glm::vec2> obstacles_;
    std::string sought_;
    float sinceSwing_ = 1;
    int score_ = 0;
    bool won_ = false;
};

}  // namespace

int main(int argc, char** argv) { return runExample<Game>("The Hoard", argc, argv); }
