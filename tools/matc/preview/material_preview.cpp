#include "preview/material_preview.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <optional>
#include <span>

#include "base/report.h"
#include "material/material_file.h"
#include "preview/guess_bindings.h"
#include "preview/measures.h"
#include "preview/mesh_hints.h"
#include "preview/origin.h"
#include "preview/showing.h"
#include "render/lens.h"

namespace matc::tool {
namespace {

/// How many techniques keep their programs compiled once they are no longer shown.
constexpr std::size_t kKeptPrograms = 64;

/// A pass is looked for on a small picture first. The large one finds a thin outline, and has
/// another colour in case the pass draws just the first.
struct Trial {
    int side;
    glm::vec3 color;
};
constexpr std::array<Trial, 2> kTrials{{{32, {0.37F, 0.58F, 0.23F}}, {512, {0.62F, 0.29F, 0.71F}}}};

/// For a number at which a sprite's effect does not show: halfway, past 1, small and large.
constexpr std::array kOtherNumbers{"0.5", "1.25", "0.1", "8"};
constexpr std::size_t kMostNumbersTried = 4;

std::vector<std::string> madeUpNumbers(const std::vector<ShaderInput>& inputs) {
    std::vector<std::string> names;
    for (const ShaderInput& input : inputs) {
        if (input.source == InputSource::StandIn && input.type.base == BaseType::Float &&
            input.numbers.size() == 1 && names.size() < kMostNumbersTried) {
            names.push_back(input.name);
        }
    }
    return names;
}

/// Whether the engine could draw a shader with these needs on it.
bool suitsShader(const Showing& showing, const std::vector<std::string>& suitable) {
    if (showing.mesh() == kSpriteMesh) {
        return showing.prop().isGuess ? suitable.front() == kSpriteMesh
                                      : std::ranges::count(suitable, kSpriteMesh) != 0;
    }
    const Needs& needs = showing.feeding().needs;
    const Geometry& geometry = showing.geometry();
    if (needs.anyOf({Builtin::MatrixPalette}) && !geometry.isSkinned) return false;
    return !showing.prop().isGuess ||
           (suitable.front() != kScreenMesh && suitable.front() != kSpriteMesh &&
            (geometry.hasUvs || !needs.isTextured));
}

}  // namespace

struct MaterialPreview::State {
    State(Renderer& renderer, Assets assets)
        : painter(renderer),
          geometries(renderer, std::move(assets)),
          tools{renderer, painter, geometries, *shot} {}

    std::shared_ptr<Shot> shot = std::make_shared<Shot>();
    Painter painter;
    Geometries geometries;
    Showing::Tools tools;
    MeshHints hints;
    std::deque<LoadedMaterial> programs;
    std::array<RenderTarget, kTrials.size()> trialTargets;
    RenderTarget effectTarget;

    ShownPasses shownPasses;
    LoadedMaterial loaded;
    std::optional<Showing> showing;
    bool isAllNan = false;

    /// With the `tried` of feedPasses().
    Diagnostics show(const Material& material, const Setup& setup, const ValueTexts& tried);

    /// Empty if there is no pass.
    Checked<LoadedMaterial> load(const ShownPasses& passes) const {
        if (passes.passes().empty()) return LoadedMaterial();
        return tools.renderer.loadMaterial(passes.material, {.defines = passes.defines});
    }

    /// Images wait until it is known what each sampler is for.
    Checked<std::vector<PassInterface>> compile(ShownPasses bare) {
        for (Pass& pass : bare.passes()) pass.settings.samplers.clear();
        auto compiled = load(bare);
        if (!compiled) return {std::nullopt, std::move(compiled).diagnostics()};
        if (!compiled.value()) return std::vector<PassInterface>();
        if (programs.size() == kKeptPrograms) programs.pop_front();
        return inspectPasses(programs.emplace_back(compiled.value()));
    }

    Pixels drawTrial(std::size_t trial, Showing& on, const LoadedMaterial& material,
                     const View& view) {
        const auto [side, color] = kTrials.at(trial);
        RenderTarget& target = trialTargets.at(trial);
        if (!target) {
            target =
                tools.renderer.makeTarget({.width = side, .height = side, .samples = 4}).value();
        }
        return on.drawOnColor(target, view, material, color);
    }

    /// On the first of its own objects, or else of the meshes that suit it, where something shows.
    Checked<Showing> place(const ShownPasses& passes, const LoadedMaterial& material,
                           const Feeding& feeding, const Setup& setup) {
        const auto onProp = [&](Prop prop) {
            if (!setup.choices.image.empty()) prop.image = setup.choices.image;
            if (!isBuiltInMesh(prop.mesh)) prop.clip = setup.choices.clip;
            return Showing::make(tools, passes, material, feeding, prop);
        };
        const auto on = [&](const std::string& mesh) { return onProp({.mesh = mesh}); };
        const auto showsAnything = [&](Showing& placed) {
            return !isPlainColor(drawTrial(0, placed, material, {}).rgba, kTrials[0].color);
        };
        if (!setup.choices.mesh.empty()) return on(setup.choices.mesh);
        if (const auto hint = hints.of(passes.material)) return on(*hint);
        if (!material && showing) return onProp(showing->prop());
        const std::vector<std::string> meshes = suitableMeshes(passes.material, feeding.needs);
        const bool isOfScreen = meshes.size() == 1 && meshes.front() == kScreenMesh;
        Diagnostics ofClip;
        for (const Prop& object : setup.objects) {
            if (isOfScreen) break;
            auto placed = onProp(object);
            // What is wrong with a model that nobody asked for is not the material's fault.
            if (placed && suitsShader(placed.value(), meshes) &&
                (setup.asEngine || showsAnything(placed.value())))
                return std::move(placed).value();
            if (!placed && !setup.choices.clip.empty()) ofClip = placed.diagnostics();
        }
        if (!ofClip.empty()) return {std::nullopt, std::move(ofClip)};
        for (const std::string& mesh : meshes) {
            auto placed = on(mesh);
            if (!placed || meshes.size() == 1 || showsAnything(placed.value())) return placed;
        }
        return on(meshes.front());
    }

    /// Only for a sprite. With multisampling the built-in look would differ along the diagonal.
    bool showsEffect() {
        if (!effectTarget)
            effectTarget = tools.renderer.makeTarget({.width = 128, .height = 128}).value();
        const glm::vec3 color = kTrials[0].color;
        const Pixels plain = showing->drawPlainSprite(effectTarget, color);
        return isEffect(showing->drawOnColor(effectTarget, {}, loaded, color), plain, color);
    }

    /// Keeps the sense of a guessed light direction that lights the side which faces the camera.
    void aimGuessedLight() {
        const auto brightness = [&] {
            const Pixels pixels = drawTrial(0, *showing, loaded, {});
            return std::accumulate(pixels.rgba.begin(), pixels.rgba.end(), 0);
        };
        const int usual = brightness();
        showing->reverseGuessedLight();
        if (brightness() <= usual) showing->reverseGuessedLight();
    }

    /// Dims the stand-in lights if they burn much of the picture, whatever the shader adds up.
    void expose() {
        constexpr float kBurnt = 0.2F;
        constexpr float kHighlights = 0.03F;
        const auto burntAt = [&](float exposure) {
            showing->setExposure(exposure);
            return burntShareOf(drawTrial(0, *showing, loaded, {}), kTrials[0].color);
        };
        float burnt = burntAt(1);
        if (burnt <= kBurnt) return;
        const float unlit = burntAt(0);
        float exposure = 1;
        if (burnt - unlit > kBurnt) {
            while (burnt - unlit > kHighlights && exposure > 0.02F)
                burnt = burntAt(exposure *= 0.8F);
            showing->list({"exposure", fmt::format("lights at {:.0f}%, so that they do not burn it",
                                                   100 * exposure)});
        }
        showing->setExposure(exposure);
    }

    /// The passes before `end`, and if `rest` those after it too.
    LoadedMaterial loadWithout(std::size_t end, bool rest) const {
        ShownPasses some = shownPasses;
        auto& passes = some.passes();
        const auto first =
            passes.begin() + static_cast<std::ptrdiff_t>(std::min(end, passes.size()));
        passes.erase(first, rest ? first + 1 : passes.end());
        const auto material = load(some);
        return material ? material.value() : LoadedMaterial();
    }

    /// Whether a pass changes what is under it or, through depth and stencil, what follows.
    bool changesPixels(std::size_t pass, const View& view) {
        const auto differ = [&](const LoadedMaterial& one, const LoadedMaterial& other) {
            for (std::size_t trial = 0; trial < kTrials.size(); ++trial) {
                if (drawTrial(trial, *showing, one, view) !=
                    drawTrial(trial, *showing, other, view)) {
                    return true;
                }
            }
            return false;
        };
        const bool isLast = pass + 1 == shownPasses.passes().size();
        if (differ(loadWithout(pass, false), isLast ? loaded : loadWithout(pass + 1, false)))
            return true;
        return !isLast && differ(loadWithout(pass, true), loaded);
    }
};

MaterialPreview::MaterialPreview(Renderer& renderer, Assets assets)
    : state_(std::make_unique<State>(renderer, std::move(assets))) {}

MaterialPreview::~MaterialPreview() = default;

Diagnostics MaterialPreview::State::show(const Material& material, const Setup& setup,
                                         const ValueTexts& tried) {
    Feeding feeding;
    auto passes = choosePasses(material, setup, feeding.standIns);
    if (!passes) return passes.diagnostics();
    const auto interfaces = compile(passes.value());
    if (!interfaces) return interfaces.diagnostics();

    feedPasses(
        passes.value(), interfaces.value(), setup, tried,
        [&](const Guess& guess, const UniformType& type) {
            return bindGuess(tools.renderer, painter, shot, guess, type);
        },
        feeding);
    Diagnostics diagnostics = std::move(feeding.diagnostics);
    auto built = load(passes.value());
    append(diagnostics, built.diagnostics());
    sortAndMerge(diagnostics);
    if (hasErrors(diagnostics)) return diagnostics;

    auto placed = place(passes.value(), built.value(), feeding, setup);
    append(diagnostics, placed.diagnostics());
    if (!placed) return diagnostics;
    if (suitStateToMesh(passes.value(), placed->mesh())) {
        built = load(passes.value());
        if (!built) return built.diagnostics();
        placed.value().replaceMaterial(built.value());
    }

    shownPasses = std::move(passes).value();
    loaded = built.value();
    isAllNan = false;
    showing = std::move(placed).value();
    if (feeding.needs.guessesLightDirection) aimGuessedLight();
    using enum Builtin;
    if (feeding.needs.guessesLightMap ||
        feeding.needs.anyOf({AmbientColor, DirectionalLightColor, PointLightColor, SpotLightColor}))
        expose();
    return diagnostics;
}

Diagnostics MaterialPreview::show(const Material& material, const Setup& setup) {
    Diagnostics diagnostics = state_->show(material, setup, {});
    // A terrain's layers must not cost the picture.
    if (hasErrors(diagnostics) && !setup.objects.empty() &&
        !setup.objects.front().defines.empty()) {
        Setup plain = setup;
        plain.objects.front().defines.clear();
        plain.objects.front().images.clear();
        return show(material, plain);
    }
    if (hasErrors(diagnostics) || !isLoose(material) || mesh() != kSpriteMesh) return diagnostics;
    const std::vector<std::string> numbers = madeUpNumbers(inputs());
    if (numbers.empty() || state_->showsEffect()) return diagnostics;
    for (const char* value : kOtherNumbers) {
        for (const std::string& name : numbers) {
            if (!hasErrors(state_->show(material, setup, {{name, value}})) && state_->showsEffect())
                return diagnostics;
        }
    }
    return state_->show(material, setup, {});
}

Statistics MaterialPreview::draw(const RenderTarget& target, const View& view) {
    View seen = view;
    if (state_->isAllNan && view.mode == ViewMode::Color) seen.mode = ViewMode::Nan;
    return drawInView(subject(), target, seen);
}

Subject MaterialPreview::subject() const {
    State& state = *state_;
    const auto drawInColor = [&state](const RenderTarget& target, const View& view) {
        if (state.showing) return state.showing->draw(target, view);
        state.tools.renderer.clear(target);
        const Shot shot = frameModel({}, view.orbit, {target.width(), target.height()});
        state.painter.paintBackdrop(target, view.backdrop, shot, false);
        return Statistics();
    };
    return {state.tools.renderer, drawInColor, [&state](std::uint32_t /*node*/, std::size_t pass) {
                return originOfPass(state.shownPasses.material, 0, pass);
            }};
}

Diagnostics MaterialPreview::findIdlePasses(const View& view) {
    Diagnostics found;
    if (!state_->showing) return found;
    const Material& material = state_->shownPasses.material;
    const std::vector<Pass>& passes = state_->shownPasses.passes();
    const bool anyWritesColor = std::ranges::any_of(
        passes, [](const Pass& pass) { return writesColor(pass.settings.state); });
    for (std::size_t index = 0; index < passes.size(); ++index) {
        const Pass& pass = passes[index];
        const bool colors = writesColor(pass.settings.state);
        if ((!colors && anyWritesColor) || state_->changesPixels(index, view)) continue;
        report(found, rules::kIdlePass, pass.span,
               (isLoose(material) ? "the shader"
                                  : describePass(material, material.techniques[0], pass)) +
                   " changes no pixel",
               colors ? "look for an opacity, a width or a scale of 0, a discard, and culling; "
                        "--set tries another value, and --mesh another shape"
                      : "its render state lets it write only depth or stencil");
    }
    return found;
}

Diagnostics MaterialPreview::findNan(const View& view) {
    if (!state_->showing || !state_->loaded) return {};
    const auto trial = [&] { return state_->drawTrial(0, *state_->showing, state_->loaded, view); };
    const Pixels plain = trial();
    const Lens marking{.coatsOf = [](const DrawnPass& /*pass*/) {
        return std::vector<Coat>{{.shader = {ShaderView::Kind::Faults}}};
    }};
    const LensScope looking(state_->tools.renderer, &marking);
    const auto [nan, sound] = countNan(plain, trial(), kTrials[0].color);
    if (nan == 0) return {};
    state_->isAllNan = sound == 0;

    Diagnostics found;
    report(found, rules::kNanColor, spanOfOrigin(state_->shownPasses.material),
           sound == 0
               ? "the colour is NaN in every pixel, so it is shown as magenta"
               : fmt::format("the colour is NaN in {}% of the pixels; --view nan shows which",
                             std::max<std::size_t>(100 * nan / (nan + sound), 1)),
           "most GPUs draw it black, and some white; look for normalize() of zero, 0 / 0, and "
           "sqrt(), log() or pow() of a negative number");
    return found;
}

const std::string& MaterialPreview::mesh() const {
    static const std::string none;
    return state_->showing ? state_->showing->mesh() : none;
}

bool MaterialPreview::isOnOwnObject() const {
    return state_->showing && !state_->showing->prop().reason.empty();
}

std::vector<ModelClip> MaterialPreview::clips() const {
    const Model model = state_->showing ? state_->showing->geometry().model : Model();
    return model ? model.clips() : std::vector<ModelClip>();
}

const std::vector<ShaderInput>& MaterialPreview::inputs() const {
    static const std::vector<ShaderInput> none;
    return state_->showing ? state_->showing->feeding().inputs : none;
}

const std::vector<StandIn>& MaterialPreview::standIns() const {
    static const std::vector<StandIn> none;
    return state_->showing ? state_->showing->feeding().standIns : none;
}

bool MaterialPreview::isAnimated() const {
    using enum Builtin;
    if (state_->showing && !state_->showing->geometry().clip.empty()) return true;
    return state_->showing && state_->showing->feeding().needs.anyOf(
                                  {Seconds, CocosTime, CocosSinTime, CocosCosTime, Random01});
}

}  // namespace matc::tool
