#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "preview/settings.h"
#include "project/project.h"
#include "scene_file/scene_desc.h"
#include "scenes/scene_file.h"
#include "support/fixtures.h"
#include "support/places.h"
#include "support/scratch.h"

namespace matc::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::IsSupersetOf;

/// Whether `now` has all that `released` has. Fields and items may have been added, and wording
/// changed.
bool keeps(const json& now, const json& released, bool withValues) {
    if (released.is_primitive())
        return withValues ? now == released
                          : std::string_view(now.type_name()) == released.type_name();
    if (now.type() != released.type()) return false;
    if (released.is_array()) {
        auto next = now.begin();
        for (const json& item : released) {
            while (next != now.end() && !keeps(*next, item, withValues)) ++next;
            if (next == now.end()) return false;
            ++next;
        }
        return true;
    }
    for (auto field = released.begin(); field != released.end(); ++field) {
        const std::string& key = field.key();
        const bool mayChange = key == "message" || key == "help" || key == "title" ||
                               key == "dialectReason" || key == "summary";
        if (!now.contains(key) || !keeps(now[key], *field, withValues && !mayChange)) return false;
    }
    return true;
}

class Released : public testing::Test {
protected:
    Released() {
        std::filesystem::copy(sourcePath("tests/released/frozen"), scratch.path(),
                              std::filesystem::copy_options::recursive);
    }

    /// `answer` is what the released program printed.
    void expectAnswer(const std::vector<std::string>& arguments, const std::string& answer,
                      bool withValues = true) const {
        const json now = json::parse(scratch.matc(arguments).out);
        const json released = json::parse(scratch.read("answers/" + answer + ".json"));
        EXPECT_TRUE(keeps(now, released, withValues))
            << answer << json::diff(released, now).dump(1);
    }

    Scratch scratch;
};

TEST_F(Released, FilesHaveNoErrorAndAreDrawn) {
    const RunResult checked = scratch.matc({"validate", "stock", "game", "examples"});
    EXPECT_EQ(checked.exitCode, 0) << checked.out;
    for (const char* input : {"stock", "game", "stock/pond.yaml", "scene/every_key.yaml",
                              "examples/res/still_life.yaml"}) {
        const RunResult drawn =
            scratch.matc({"preview", input, "--size", "32x32", "-o", "out.png"});
        EXPECT_EQ(drawn.exitCode, 0) << input << drawn.err;
    }
}

TEST_F(Released, MaterialsResolveToTheSameValues) {
    for (const std::string name :
         {"blur", "dissolve", "glass", "grey", "pbr", "stencil-mask", "toon"}) {
        expectAnswer({"inspect", "--format", "json", "stock/" + name + ".material"}, name);
    }
    expectAnswer({"inspect", "--format", "json", "game/res/lamp.material"}, "lamp");
}

TEST_F(Released, JsonKeepsItsFields) {
    expectAnswer({"validate", "--format", "json", "faulty"}, "validate");
    expectAnswer({"inspect", "--format", "json", "--properties", "game/res/lamp.material"},
                 "properties");
    expectAnswer({"inspect", "--format", "json", "--glsl", "faulty/typo.material"}, "glsl", false);
    expectAnswer({"preview", "stock/grey.material#grey", "--size", "32x32", "--stats", "-"},
                 "stats", false);
}

TEST_F(Released, FlagsAndRulesKeepTheirNames) {
    const auto wordsOf = [](std::string text) {
        std::ranges::replace(text, ',', ' ');
        std::istringstream in(text);
        std::vector<std::string> words;
        for (std::string word; in >> word;) words.push_back(word);
        return words;
    };
    std::istringstream commands(scratch.read("interface/flags.txt"));
    for (std::string line; std::getline(commands, line);) {
        const std::vector<std::string> words = wordsOf(line);
        EXPECT_THAT(wordsOf(scratch.matc({words.front(), "--help"}).out), IsSupersetOf(words));
    }
    EXPECT_THAT(wordsOf(scratch.matc({"explain"}).out),
                IsSupersetOf(wordsOf(scratch.read("interface/rules.txt"))));
}

TEST_F(Released, ConfigKeepsEverySetting) {
    const std::string file = scratch.path("game/res/lamp.material");
    const ProjectPtr project = Projects().of(file);
    const Config& config = project->config;
    EXPECT_EQ(describe(config.diagnostics), "");
    EXPECT_THAT(config.options.roots, ElementsAre(scratch.path("game"), scratch.path("game/res")));
    EXPECT_EQ(config.options.target, Dialect::GamePlay);
    EXPECT_EQ(config.options.dialect, Dialect::GamePlay);
    EXPECT_FALSE(project->checkOptions.mobile);
    EXPECT_THAT(config.sources, ElementsAre(scratch.path("game/code")));
    EXPECT_TRUE(config.excludes(scratch.path("game/res/a.old.material")));
    const Supplied supplied = config.suppliedTo(file, "lamp");
    EXPECT_THAT(supplied.defines, ElementsAre("MAX_JOINTS 60", "LIT"));
    EXPECT_THAT(supplied.uniforms, ElementsAre("u_time", "u_glow"));
    EXPECT_THAT(supplied.bindings, ElementsAre("TIDE", "WIND"));
    EXPECT_THAT(config.suppliedTo(file, "base").uniforms, ElementsAre("u_time"));
    EXPECT_EQ(config.severities, (decltype(config.severities){{"repeated-key", Severity::Error},
                                                              {"unused-mipmaps", Severity::Note},
                                                              {"path-case", Severity::Warning},
                                                              {"image-size", std::nullopt}}));
}

TEST_F(Released, PreviewSettingsKeepEveryChoice) {
    const std::string file = scratch.path("game/res/lamp.material");
    const ProjectPtr project = Projects().of(file);
    const tool::PreviewSettings settings(*project);
    EXPECT_EQ(describe(settings.diagnostics()), "");
    EXPECT_EQ(settings.choicesFor(loadMaterial(project->assets, file + "#lamp").value()),
              (tool::Choices{.mesh = "torus",
                             .image = scratch.path("game/res/bunny.png"),
                             .standIns = {{"u_glow", "0.25"}, {"u_time", "2"}}}));
}

class ReleasedScene : public Released {
protected:
    [[nodiscard]] const NodeEntry& node(std::string_view name) const {
        return scene.nodes.at(std::ranges::find(scene.nodes, name, &NodeEntry::name) -
                              scene.nodes.begin());
    }

    std::string file = scratch.path("scene/every_key.yaml");
    Diagnostics found;
    SceneDesc scene = readSceneDesc(assetsForScene(Assets(), file), file, found);
};

TEST_F(ReleasedScene, KeepsItsViewAndLights) {
    EXPECT_EQ(describe(found), "");
    EXPECT_TRUE(scene.view.size == glm::ivec2(96, 64) &&
                scene.view.clearColor == glm::vec4(0, 0, 1, 1));
    EXPECT_TRUE(scene.view.samples == 4 && scene.view.depthTest2d);
    EXPECT_TRUE(scene.options.contentScale == 2 && scene.options.halfTexelInset);
    const SceneCamera& camera = scene.view.cameras.at(1);
    EXPECT_TRUE(camera.position == glm::vec3(0, 1, 6) && camera.target == glm::vec3(0, 1, 0) &&
                camera.up == glm::vec3(1, 0, 0));
    EXPECT_TRUE(camera.fieldOfView == 30 && camera.nearPlane == 0.5F && camera.farPlane == 50);
    EXPECT_TRUE(camera.mask == 2 && camera.viewport == glm::vec4(0.5, 0, 0.5, 1));
    EXPECT_EQ(scene.view.cameras.at(2).height, 3);
    const auto& spot = std::get<Light>(node("").content);
    EXPECT_TRUE(spot.kind == LightKind::Spot && spot.color == glm::vec3(1, 0, 0) &&
                spot.intensity == 2 && spot.direction == glm::vec3(0, -1, 0));
    EXPECT_TRUE(spot.range == 7 && spot.innerAngle == 10 && spot.outerAngle == 15);
    EXPECT_EQ(std::get<Light>(node("bulb").content).kind, LightKind::Point);
}

TEST_F(ReleasedScene, KeepsItsPlacements) {
    const NodeEntry& group = node("group");
    const Placement& place = group.placement;
    EXPECT_TRUE(place.position == glm::vec3(4, 5, 6) && place.contentSize == glm::vec2(20, 10));
    EXPECT_TRUE(place.anchor == glm::vec2(0.25, 0.75) && place.ignoreAnchor &&
                place.rotation.z == 30);
    EXPECT_TRUE(place.scale == glm::vec3(2, 3, 4) && place.skew == glm::vec2(5, 6));
    EXPECT_TRUE(group.localZ == -1 && group.globalZ == 2 && group.color == Color(255, 128, 0, 64));
    EXPECT_TRUE(group.cascadeColor && group.cascadeOpacity);
    const NodeEntry& child = node("child");
    EXPECT_TRUE(&scene.nodes.at(child.parent.value()) == &group && !child.visible);
    EXPECT_TRUE(child.placement.normalizedPosition == glm::vec2(0.5, 1) &&
                child.placement.rotationSkew == glm::vec2(10, 20));
    EXPECT_TRUE(child.placement.additionalTransform.value()[3] == glm::vec4(7, 8, 9, 1));
    EXPECT_TRUE(node("ball").placement.rotation == glm::vec3(10, 20, 30) &&
                node("ball").cameraMask == 2);
    EXPECT_TRUE(node("cut").placement.scale == glm::vec3(0.5));
}

TEST_F(ReleasedScene, KeepsWhatItsNodesShow) {
    const NodeEntry& cut = node("cut");
    const auto& sprite = std::get<SpriteContent>(cut.content);
    EXPECT_TRUE(sprite.frame == (SpriteFrame{Rect{1, 2, 4, 8}, true, glm::vec2(6, 10), {1, -1}}));
    EXPECT_TRUE(sprite.flipX && sprite.flipY && !cut.appearance.batched);
    EXPECT_TRUE(cut.appearance.blend == (BlendFunc{BlendFactor::SrcAlpha, BlendFactor::One}));
    const TextureOptions& texture = scene.textures.at(cut.appearance.texture.value()).options;
    EXPECT_TRUE(!texture.premultiply && texture.sampler.mipmap == true &&
                texture.sampler.wrapS == Wrap::Repeat &&
                texture.sampler.magFilter == Filter::Nearest);

    const NodeEntry& framed = node("framed");
    EXPECT_TRUE(std::get<SpriteContent>(framed.content).frame.rect == (Rect{1, 2, 4, 6}));
    const MaterialUse& use = scene.materials.at(framed.appearance.material.value());
    EXPECT_TRUE(use.material.id == "sepia" && use.options.technique == "main");
    EXPECT_THAT(use.options.defines, ElementsAre("SPARE 1"));
    EXPECT_THAT(framed.appearance.uniforms.at(0).numbers, ElementsAre(0.5));

    const auto& shapes = std::get<ShapesContent>(node("shapes").content);
    ASSERT_EQ(shapes.commands.size(), 7U);
    EXPECT_TRUE(shapes.smooth && shapes.commands[1].radius == 3 && shapes.commands[2].closed);
    EXPECT_TRUE(shapes.commands[0].style.fill == glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(shapes.commands[4].style.borderWidth == 1 &&
                shapes.commands[4].style.borderColor == glm::vec4(0, 0, 1, 1));
    const auto& mesh = std::get<MeshContent>(node("triangle").content);
    EXPECT_TRUE(mesh.isWrittenOut && mesh.drawnWithSprites && mesh.normalMap);
}

}  // namespace
}  // namespace matc::test
