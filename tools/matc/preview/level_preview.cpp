#include "preview/level_preview.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "material/material_file.h"
#include "preview/flight.h"
#include "preview/guess_bindings.h"
#include "preview/measures.h"
#include "preview/settings.h"

namespace matc::tool {
namespace {

constexpr std::size_t kAmbientLamp = 3;
constexpr std::array kKindOfLamp{LightKind::Directional, LightKind::Point, LightKind::Spot,
                                 LightKind::Ambient};
/// A shader normalises the directions of all the lights that it has room for.
constexpr int kSpareLights = 3;

float brightestOf(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }

Lamp lampOf(const LightNode& node) {
    const Light light = node.light();
    const glm::mat4 world = node.nodeToWorld();
    return {light.color * light.intensity, world[3],
            glm::normalize(glm::mat3(world) * light.direction), light.range};
}

Bounds boundsOfLevel(const ModelBounds& box) {
    const float radius = box.radius > 0 ? box.radius : 1;
    const bool isFlat = box.high.y - box.low.y < radius / 2;
    // Seen from above at a slant, what lies flat needs less room than its sphere.
    return {(box.low + box.high) / 2.0F, isFlat ? 0.85F * radius : radius, box.low.y, isFlat};
}

/// The inverse of what frameModel() finds, for a camera that is given.
Shot shotThrough(const Camera& camera, const Bounds& bounds) {
    const glm::mat4 world = glm::inverse(camera.view);
    const bool isFlat = camera.projection[3][3] != 0;
    const glm::vec2 spread = glm::vec2(1 / camera.projection[0][0], 1 / camera.projection[1][1]) *
                             (isFlat ? 0.4F * camera.projection[1][1] : 1);
    const auto axis = [&](int index) { return glm::normalize(glm::vec3(world[index])); };
    return {.camera = camera,
            .eye = world[3],
            .rays = {axis(0) * spread.x, axis(1) * spread.y, -axis(2)},
            .bounds = bounds};
}

}  // namespace

LevelPreview::LevelPreview(Renderer& renderer, const Project& project, PreviewOptions options,
                           GameValues game)
    : renderer_(renderer),
      project_(project),
      options_(std::move(options)),
      game_(std::move(game)),
      painter_(renderer) {}

Diagnostics LevelPreview::prepare(SceneLoading& loading) {
    const PreviewSettings settings(project_);
    loading.level.optionsOf = [this, supplied = loading.level.optionsOf](const Material& material) {
        MaterialOptions chosen = supplied(material);
        chosen.technique = techniqueFor(material);
        return chosen;
    };
    loading.gameSets = [this](std::string_view name) { return game_.sets(name); };
    loading.loadWorn = [this, settings](const MaterialUse& use) {
        return load(use, settings.choicesFor(use.material));
    };
    return settings.diagnostics();
}

/// A game that draws its level several times over may have the technique for its shadow map first.
std::string LevelPreview::techniqueFor(const Material& material) {
    if (options_.technique && material.findTechnique(*options_.technique) != nullptr)
        return *options_.technique;
    const auto shown = std::ranges::find_if(material.techniques, [&](const Technique& technique) {
        if (technique.passes.empty()) return false;
        const auto shader = cascade(material, technique, technique.passes.front()).fragmentShader;
        const Words words(
            fmt::format("{} {}", technique.id, shader ? fileNameOf(shader->text) : ""));
        return !words.match("depth|depthmap|shadowmap|caster|pick|picking|prepass");
    });
    if (options_.asEngine || shown == material.techniques.begin() ||
        shown == material.techniques.end())
        return {};
    listStandIn(feeding_.standIns,
                {"technique", quote(shown->id) + ", the first that is for the eye"});
    return shown->id;
}

Checked<LoadedMaterial> LevelPreview::load(const MaterialUse& use, const Choices& remembered) {
    const Setup setup{
        .choices = remembered,
        .overrides = setupFor(options_, project_, use.material, nullptr, {}).overrides,
        .suppliedDefines = use.options.defines,
        .fromCode = game_.literals};
    std::vector<StandIn> ofFrame;
    auto chosen = choosePasses(use.material, setup, ofFrame);
    if (!chosen) return {std::nullopt, std::move(chosen).diagnostics()};
    ShownPasses& shown = chosen.value();
    ShownPasses bare = shown;
    for (std::size_t at = 0; at < shown.passes().size(); ++at) {
        // A level has a depth buffer of its own to test against.
        if (!setup.overrides.contains("depthFunc")) {
            shown.passes()[at].settings.state.depthFunc =
                use.material.techniques.front().passes[at].settings.state.depthFunc;
        }
        bare.passes()[at].settings.samplers.clear();
    }
    auto compiled = renderer_.loadMaterial(bare.material, {.defines = bare.defines});
    if (!compiled) return compiled;

    feeding_.inputs.clear();
    const bool isTerrain = std::ranges::any_of(shown.defines, [](const std::string& define) {
        return define.starts_with("LAYER_COUNT ");
    });
    const auto bind = [&](Guess guess, const UniformType& type) {
        if (auto* picture = std::get_if<TestPicture>(&guess);
            picture != nullptr && *picture == TestPicture::Own)
            *picture = isTerrain ? TestPicture::Ground : TestPicture::Tiles;
        return bindGuess(renderer_, painter_, shot_, guess, type);
    };
    feedPasses(shown, inspectPasses(compiled.value()), setup, {}, bind, feeding_);
    unsupplied_.merge(findUnsupplied(use.material, feeding_.inputs, game_));
    for (const ShaderInput& input : feeding_.inputs) {
        if (input.numbers.size() >= 3 && Words(input.name).match("ambient*")) {
            writtenAmbient_ =
                std::max(writtenAmbient_,
                         brightestOf({input.numbers[0], input.numbers[1], input.numbers[2]}));
        }
    }
    Diagnostics found = std::exchange(feeding_.diagnostics, {});
    if (hasErrors(found)) return {std::nullopt, std::move(found)};
    return renderer_.loadMaterial(shown.material, {.defines = shown.defines});
}

void LevelPreview::adopt(LoadedScene& scene) {
    const PlacedLevel& placed = scene.levels.front();
    const auto hasTechnique = [this](const WornMaterial& worn) {
        return worn.use && worn.use->options.technique == options_.technique;
    };
    if (options_.technique && std::ranges::none_of(placed.level->materials, hasTechnique))
        feeding_.standIns.push_back({"technique", "no material has " + quote(*options_.technique)});
    for (StandIn& standIn : feeding_.standIns) {
        if (standIn.value == describe(TestPicture::Own)) standIn.value = "a test picture";
    }
    markUnsupplied(unsupplied_, feeding_.standIns);
    placed.pose(options_.view.seconds);
    bounds_ = boundsOfLevel(placed.instance.bounds());
    addLights(scene);
    isFramed_ = options_.turntable || !placed.camera(1, scene.view.size) ||
                (!options_.asEngine && !showsAnything(scene));
    if (isFramed_) listStandIn(feeding_.standIns, {"camera", "one that shows all of it"});

    std::set<std::size_t> bare;
    for (std::size_t at = 0; at < placed.meshes.size(); ++at) {
        const LevelPart& part = placed.level->parts[at];
        if (!part.material && !placed.meshes[at].visible()) bare.insert(part.index.node);
    }
    if (!bare.empty()) {
        feeding_.standIns.push_back(
            {"parts without a material",
             fmt::format("left out of {}{}", quote(placed.level->model.nodes[*bare.begin()].name),
                         bare.size() > 1 ? fmt::format(" and {} more", bare.size() - 1) : "")});
    }
}

void LevelPreview::addLights(LoadedScene& scene) {
    using enum Builtin;
    const PlacedLevel& placed = scene.levels.front();
    const Needs& needs = feeding_.needs;
    for (const ModelLight& own : placed.lights) {
        const Light light = own.node.light();
        LightNode& first =
            lights_[std::ranges::find(kKindOfLamp, light.kind) - kKindOfLamp.begin()];
        if (!first && brightestOf(light.color) > 0) first = own.node;
    }
    const bool hasOwnLook = placed.showsOwnLooks;
    const bool hasLamp = lights_[kSun] || lights_[kBulb] || lights_[kSpot];
    const std::array isRead{needs.anyOf({DirectionalLightDirection}) || (hasOwnLook && !hasLamp),
                            needs.anyOf({PointLightPosition}), needs.anyOf({SpotLightPosition}),
                            !options_.asEngine && (needs.anyOf({AmbientColor}) || hasOwnLook)};
    constexpr std::array kNames{"directional light", "point light", "spot light", "ambient light"};
    for (std::size_t kind = 0; kind < lights_.size(); ++kind) {
        if (!isRead[kind]) continue;
        isStandIn_[kind] = !lights_[kind];
        if (isStandIn_[kind]) {
            lights_[kind] = scene.scene.addLight({.kind = kKindOfLamp[kind]});
            feeding_.standIns.push_back({kNames[kind], "the level has none"});
        }
        if (kind == kAmbientLamp) continue;
        read_[kind] = true;
        for (int spare = 0; spare < kSpareLights; ++spare)
            scene.scene.addLight({.kind = kKindOfLamp[kind], .color = glm::vec3(0)});
    }
}

/// Many a camera is put in its place only by the game's code.
bool LevelPreview::showsAnything(const LoadedScene& scene) {
    constexpr glm::vec3 kUnlikely{0.37F, 0.58F, 0.23F};
    const RenderTarget target = renderer_.makeTarget({.width = 96, .height = 54}).value();
    aim(scene, {target.width(), target.height()}, {});
    scene.draw(renderer_, {.target = target, .clear = Clear{.color = glm::vec4(kUnlikely, 1)}});
    return !isPlainColor(renderer_.readPixels(target).rgba, kUnlikely);
}

void LevelPreview::aim(const LoadedScene& scene, glm::vec2 size, const View& view) {
    const PlacedLevel& placed = scene.levels.front();
    placed.pose(view.seconds);
    const auto own = isFramed_ || view.orbit != Orbit{}
                         ? std::nullopt
                         : placed.camera(size.x / size.y, scene.view.size);
    *shot_ = own ? shotThrough(*own, bounds_) : frameModel(bounds_, view.orbit, size);
    if (view.flight)
        *shot_ = shotThrough(flown(shot_->camera, *view.flight, bounds_.radius), bounds_);
    shot_->resolution = size;
    shot_->seconds = view.seconds;
    light(view);
}

/// A stand-in takes only the room below white that the level's own light leaves.
void LevelPreview::light(const View& view) {
    Shot& shot = *shot_;
    Lighting lighting = view.lighting;
    const LightNode& ambient = lights_[kAmbientLamp];
    if (isStandIn_[kAmbientLamp]) {
        ambient.setLight({.kind = LightKind::Ambient, .color = lighting.ambient});
    } else {
        lighting.ambient = ambient ? ambient.light().color : glm::vec3(0);
    }
    const float room = 1 - std::max(brightestOf(lighting.ambient), writtenAmbient_);
    lighting.intensity *= std::clamp(room / Lighting().intensity, 0.0F, 1.0F);
    placeLamps(shot, lighting, read_);
    for (std::size_t kind = 0; kind < shot.lamps.size(); ++kind) {
        Lamp& lamp = shot.lamps[kind];
        if (isStandIn_[kind]) {
            lights_[kind].setPosition3D(lamp.position);
            lights_[kind].setLight({.kind = kKindOfLamp[kind],
                                    .color = lamp.color,
                                    .direction = lamp.direction,
                                    .range = lamp.range,
                                    .innerAngle = kSpotInnerDegrees,
                                    .outerAngle = kSpotOuterDegrees});
        } else if (lights_[kind]) {
            lamp = lampOf(lights_[kind]);
        }
    }
}

Camera LevelPreview::cameraFor(const LoadedScene& scene, glm::vec2 size, const View& view) {
    aim(scene, size, view);
    return shot_->camera;
}

void LevelPreview::draw(const LoadedScene& scene, const RenderTarget& target, const View& view) {
    aim(scene, {target.width(), target.height()}, view);
    DrawOptions options{.target = target, .time = view.seconds, .batching = view.batching};
    if (!options_.asEngine || view.backdrop != View{}.backdrop) {
        painter_.paintBackdrop(target, view.backdrop, *shot_, false);
        (void)renderer_.takeStatistics();
        options.clear = Clear{.color = {}};
    }
    scene.draw(renderer_, options, shot_->camera);
}

}  // namespace matc::tool
