#include "levels/level_stage.h"

#include <algorithm>
#include <tuple>

#include "content/placing.h"
#include "levels/declared.h"
#include "material/as_engine.h"
#include "material/builtins.h"
#include "material/engine_reader.h"
#include "material/values.h"
#include "scene_file/scene_library.h"

namespace matc {
namespace {

/// The steps of global z that put draws in order, between the values that a scene is likely to use.
constexpr float kOrderStep = 1e-9F;

/// Whether a file gives it a value: a word that the engine does not know is none.
bool isSetByFile(Dialect dialect, const Uniform& uniform) {
    return Suppliers{dialect}.sourceOf({}, &uniform.value).by != FedBy::Nothing;
}

}  // namespace

void LevelStage::keepFlaws(Diagnostics found, const Span& mention) {
    for (Diagnostic& flaw : found) {
        if (flaw.severity == Severity::Error) {
            if (flaw.endsGame) sayThatGameEnds(flaw);
            if (loading_.engine == nullptr || !flaw.endsGame) flaw.severity = Severity::Warning;
        }
        if (!flaw.span.file || flaw.span.end == 0) tieToMention(flaw, mention);
        out_.push_back(std::move(flaw));
    }
}

Checked<PlacedLevel> LevelStage::place(const NodeEntry& entry, Scene& scene, const Node& parent) {
    const auto& content = std::get<ModelContent>(entry.content);
    const Level& level = *content.level;
    const auto [model, isNew] = models_.try_emplace(&level);
    if (isNew) {
        keepFlaws(level.flaws, content.mention);
        keepFlaws(level.mistakes, content.mention);
        const bool asStored = loading_.engine != nullptr && level.isEngines;
        auto made = makeModel(renderer_, assets_, level.model, {.meshes = {.asStored = asStored}});
        if (!made) return {std::nullopt, std::move(made).diagnostics()};
        keepFlaws(made.diagnostics(), content.mention);
        model->second = std::move(made).value();
    }
    if (!model->second) return {std::nullopt, {}};

    PlacedLevel placed{.level = content.level,
                       .instance = model->second.addTo(scene, parent),
                       .clip = content.clip,
                       .clipSeconds = content.seconds};
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> inInstance;
    for (const PartIndex& index : level.model.parts())
        inInstance.try_emplace({index.node, index.part}, inInstance.size());
    // A bundle by itself, or a level that the game's code dresses, is worth seeing bare.
    const bool showsBare =
        !level.isEngines || (loading_.engine == nullptr &&
                             (isModelPath(level.model.file) ||
                              std::ranges::none_of(level.parts, [](const LevelPart& part) {
                                  return part.material.has_value();
                              })));
    placed.meshes.reserve(level.parts.size());
    for (const LevelPart& part : level.parts) {
        const std::size_t at = inInstance.at({part.index.node, part.index.part});
        const MeshNode& mesh = placed.meshes.emplace_back(placed.instance.parts()[at].mesh);
        mesh.setCameraMask(entry.cameraMask);
        mesh.setGlobalZ(entry.globalZ);
        const auto* use = part.material && level.materials[*part.material].use
                              ? &*level.materials[*part.material].use
                              : nullptr;
        if ((!part.material && !showsBare) || (!part.isWalked && loading_.engine != nullptr)) {
            mesh.setVisible(false);
            continue;
        }
        placed.showsOwnLooks |= use == nullptr;
        if (level.isEngines) {
            draws_.push_back({&entry, mesh, use, turnOf(part, use), placed.instance, at});
        } else {
            hasOtherMeshes_ = true;
        }
    }
    placed.lights.assign(placed.instance.lights().begin(), placed.instance.lights().end());
    if (level.model.ambientColor != glm::vec3(0)) {
        placed.lights.push_back({"ambient", scene.addLight({.kind = LightKind::Ambient,
                                                            .color = level.model.ambientColor},
                                                           parent)});
    }
    for (const ModelLight& light : placed.lights) light.node.setCameraMask(entry.cameraMask);
    if (!placed.clip.empty()) placed.instance.play(placed.clip);
    placed.pose(0);
    return placed;
}

const Engine* LevelStage::engineOf(const MaterialUse& use) const {
    const EngineReader* reader = loading_.level.reader;
    return reader != nullptr ? reader->engineFor(use.material) : nullptr;
}

bool LevelStage::takes(const AppearanceEntry& appearance) const {
    return appearance.material && engineOf(desc_.materials[*appearance.material]) != nullptr;
}

void LevelStage::addNode(const NodeEntry& entry, const Drawable& node, WornBy wornBy) {
    bool isInWalk = false;
    if (takes(entry.appearance)) {
        const MaterialUse& use = desc_.materials[*entry.appearance.material];
        isInWalk = wornBy == WornBy::Mesh && !engineOf(use)->meshOwnsMaterialLevel;
        draws_.push_back({.entry = &entry,
                          .node = node,
                          .use = &use,
                          .turn = isInWalk ? Turn::Opaque : Turn::Own,
                          .wornBy = wornBy});
    }
    hasOtherMeshes_ |= wornBy == WornBy::Mesh && !isInWalk;
}

/// Games that tag nothing draw what blends last by code of their own, so a preview does too.
LevelStage::Turn LevelStage::turnOf(const LevelPart& part, const MaterialUse* use) const {
    if (part.isTransparent) return Turn::Tagged;
    if (loading_.engine != nullptr || use == nullptr) return Turn::Opaque;
    const Technique& technique = techniqueOf(*use);
    const bool blends =
        !technique.passes.empty() &&
        cascade(use->material, technique, technique.passes.front()).state.blend == true;
    return blends ? Turn::Blended : Turn::Opaque;
}

void LevelStage::order() {
    std::ranges::stable_sort(draws_, {}, &Draw::turn);
    // What blends must follow the scene's other meshes, even at the price of following its sprites.
    const auto zero = hasOtherMeshes_ ? std::ranges::count(draws_, Turn::Opaque, &Draw::turn)
                                      : std::ssize(draws_);
    for (std::ptrdiff_t at = -zero; const Draw& draw : draws_) {
        if (draw.turn == Turn::Own) break;
        if (at == 0) ++at;
        draw.node.setGlobalZ(draw.entry->globalZ + static_cast<float>(at++) * kOrderStep);
    }
}

void LevelStage::supply(const UniformEntry& value, bool overrides, Dialect dialect,
                        Settings& pass) const {
    const ElementName key = splitElementName(value.key);
    const auto isIt = [&](const auto& setting) {
        return setting.name == key.name && setting.index.value_or(0) == key.index.value_or(0);
    };
    const bool isSet = std::ranges::any_of(pass.samplers, isIt) ||
                       std::ranges::any_of(pass.uniforms, [&](const Uniform& uniform) {
                           return isIt(uniform) && isSetByFile(dialect, uniform);
                       });
    if (isSet && !overrides) return;
    std::erase_if(pass.uniforms, isIt);
    std::erase_if(pass.samplers, isIt);
    if (value.texture) {
        const TextureEntry& texture = desc_.textures[*value.texture];
        pass.samplers.push_back({.name = std::string(key.name),
                                 .index = key.index,
                                 .path = Text{texture.file, texture.mention},
                                 .state = texture.options.sampler,
                                 .span = value.keySpan});
    } else {
        pass.uniforms.push_back({std::string(key.name),
                                 key.index,
                                 {.kind = value.isColor ? Value::Kind::Color : Value::Kind::Numbers,
                                  .numbers = value.numbers,
                                  .span = value.valueSpan}});
    }
}

bool LevelStage::isSupplied(const Draw& draw) const {
    return !draw.entry->appearance.uniforms.empty() && draw.turn != Turn::Own;
}

std::size_t LevelStage::addTo(EnginePrograms& programs, const Draw& draw) {
    MaterialUse use = *draw.use;
    const auto technique =
        static_cast<std::size_t>(&techniqueOf(use) - use.material.techniques.data());
    for (Pass& pass : use.material.techniques[technique].passes) {
        if (!isSupplied(draw)) break;
        for (const UniformEntry& value : draw.entry->appearance.uniforms)
            supply(value, !draw.instance, use.material.dialect, pass.settings);
    }
    Diagnostics found;
    const std::size_t known = programs.add(std::move(use), technique, draw.wornBy, found);
    keepFlaws(std::move(found), draw.use->mention);
    return known;
}

MaterialUse LevelStage::prepare(const Draw& draw) {
    const MaterialUse& use = *draw.use;
    const Material& material = use.material;
    const Technique& technique = techniqueOf(use);
    Technique joined{.id = technique.id, .span = technique.span};
    for (const Pass& pass : technique.passes) {
        Settings settings = cascade(material, technique, pass);
        for (const UniformEntry& value : draw.entry->appearance.uniforms)
            supply(value, !draw.instance, material.dialect, settings);
        keepFlaws(images_.dropUnreadable(material, settings, nullptr), use.mention);
        joined.passes.push_back({pass.id, std::move(settings), pass.span});
    }
    return {{.id = material.id,
             .dialect = material.dialect,
             .techniques = {joined},
             .span = material.span},
            {.defines = use.options.defines},
            use.mention};
}

/// Empty if it fails, which leaves a part as the model has it.
LoadedMaterial LevelStage::load(const MaterialUse& use) {
    if (loading_.beforeLoading) loading_.beforeLoading(use.material);
    const auto loaded = loading_.loadWorn ? loading_.loadWorn(use)
                                          : renderer_.loadMaterial(use.material, use.options);
    Diagnostics found = loaded.diagnostics();
    if (const Engine* engine = engineOf(use)) {
        for (Diagnostic& flaw : found) {
            if (cannotSurvive(*engine, flaw)) sayThatGameEnds(flaw);
            tieToMention(flaw, use.mention);
        }
        append(out_, found);
    } else {
        keepFlaws(std::move(found), use.mention);
    }
    return loaded ? loaded.value() : LoadedMaterial();
}

void LevelStage::finish() {
    order();
    std::map<const Engine*, EnginePrograms> engines;
    struct Worn {
        EnginePrograms* programs = nullptr;
        std::size_t inEngine = 0;
        LoadedMaterial loaded;
    };
    std::map<std::tuple<const MaterialUse*, const NodeEntry*, WornBy>, Worn> worn;
    std::vector<const Worn*> wornByDraw(draws_.size());
    // All are studied first, since an image has mipmaps if any material asks for them.
    for (std::size_t at = 0; at < draws_.size(); ++at) {
        const Draw& draw = draws_[at];
        if (draw.use == nullptr) continue;
        const auto [entry, isNew] =
            worn.try_emplace({draw.use, isSupplied(draw) ? draw.entry : nullptr, draw.wornBy});
        Worn& made = entry->second;
        wornByDraw[at] = &made;
        if (!isNew) continue;
        if (const Engine* engine = engineOf(*draw.use)) {
            made.programs =
                &engines.try_emplace(engine, renderer_, assets_, *engine, loading_.gameSets)
                     .first->second;
            made.inEngine = addTo(*made.programs, draw);
        } else {
            made.loaded = load(prepare(draw));
        }
    }
    std::map<const MaterialUse*, LoadedMaterial> filledMaterials;
    for (std::size_t at = 0; at < draws_.size(); ++at) {
        if (wornByDraw[at] == nullptr) continue;
        const Draw& draw = draws_[at];
        LoadedMaterial material = wornByDraw[at]->loaded;
        if (EnginePrograms* programs = wornByDraw[at]->programs) {
            const glm::mat4 world = draw.node.nodeToWorld();
            const MaterialUse& filled = programs->draw(wornByDraw[at]->inEngine, world);
            const auto [entry, isNew] = filledMaterials.try_emplace(&filled);
            if (isNew) entry->second = load(filled);
            material = entry->second;
        }
        draw.instance ? draw.instance.setMaterial(draw.part, material)
                      : draw.node.setMaterial(material);
    }
}

}  // namespace matc
