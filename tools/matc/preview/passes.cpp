#include "preview/passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/report.h"
#include "material/dialects.h"
#include "material/keys.h"
#include "material/values.h"
#include "preview/origin.h"
#include "preview/words.h"
#include "shader/program_source.h"

namespace matc::tool {
namespace {

void overrideState(Settings& settings, const ValueTexts& overrides, Diagnostics& out) {
    for (const auto& [key, text] : overrides) {
        const Span span = spanOfSetting(kOverridesName, key, text);
        if (key == "defines") settings.defines = Text{text, span};
        const auto* spec = findRenderStateKey(key);
        if (spec != nullptr && !spec->store(settings.state, text)) {
            out.push_back(invalidValue(span, span.text(), spec->expected));
        }
    }
}

bool passesStencil(const RenderState& state, std::uint32_t stored) {
    const std::uint32_t reference =
        std::clamp(*state.stencilFuncRef, 0, 255) & *state.stencilFuncMask;
    stored &= *state.stencilFuncMask;
    switch (*state.stencilFunc) {
        case Comparison::Never: return false;
        case Comparison::Less: return reference < stored;
        case Comparison::Equal: return reference == stored;
        case Comparison::LessEqual: return reference <= stored;
        case Comparison::Greater: return reference > stored;
        case Comparison::NotEqual: return reference != stored;
        case Comparison::GreaterEqual: return reference >= stored;
        case Comparison::Always: break;
    }
    return true;
}

bool writesStencil(const RenderState& state) {
    return (*state.stencilWrite & 0xFFU) != 0 &&
           (state.stencilOpSfail != StencilOp::Keep || state.stencilOpDpfail != StencilOp::Keep ||
            state.stencilOpDppass != StencilOp::Keep);
}

/// The least value that lets most passes through, up to the first that writes a stencil itself.
int stencilFor(const std::vector<RenderState>& states) {
    std::vector<RenderState> tests;
    for (const RenderState& state : states) {
        if (!*state.stencilTest) continue;
        tests.push_back(state);
        if (writesStencil(state)) break;
    }
    int best = 0;
    std::ptrdiff_t most = 0;
    for (int value = 0; value < 256; ++value) {
        const auto passing = std::ranges::count_if(
            tests, [&](const RenderState& state) { return passesStencil(state, value); });
        if (passing > most) std::tie(best, most) = std::pair(value, passing);
    }
    return best;
}

bool usesBlendColor(const RenderState& state) {
    const auto isConstant = [](std::optional<BlendFactor> factor) {
        return factor == BlendFactor::ConstantAlpha || factor == BlendFactor::OneMinusConstantAlpha;
    };
    return isConstant(state.blendSrc) || isConstant(state.blendDst) ||
           isConstant(state.blendSrcAlpha) || isConstant(state.blendDstAlpha);
}

/// A pass that shows only at or behind what was drawn before would find nothing in an empty
/// picture.
bool standInForDepth(std::vector<Pass>& passes, const std::vector<RenderState>& states) {
    bool changed = false;
    for (std::size_t index = 0; index < passes.size(); ++index) {
        const RenderState& state = states[index];
        if (!*state.depthTest) continue;
        if (state.depthFunc == Comparison::Equal || state.depthFunc == Comparison::Greater ||
            state.depthFunc == Comparison::GreaterEqual) {
            passes[index].settings.state.depthFunc = Comparison::LessEqual;
            changed = true;
        }
        if (*state.depthWrite) break;
    }
    return changed;
}

void standInForFrame(ShownPasses& shownPasses, bool asEngine, std::vector<StandIn>& standIns) {
    std::vector<RenderState> states;
    for (const Pass& pass : shownPasses.passes()) {
        states.push_back(
            completeState(infoOf(shownPasses.material.dialect).meshState, pass.settings.state));
    }
    shownPasses.stencil = stencilFor(states);
    if (shownPasses.stencil != 0) {
        standIns.push_back({"stencil buffer", fmt::format("{} everywhere", shownPasses.stencil)});
    }
    if (!asEngine && std::ranges::any_of(states, usesBlendColor)) {
        shownPasses.blendColor = {1, 1, 1, 0.6F};
        standIns.push_back({"blend colour", "an alpha of 0.6"});
    }
    if (standInForDepth(shownPasses.passes(), states)) {
        standIns.push_back({"depth buffer", "one that lets the pass through"});
    }
}

void standInForTerrain(ShownPasses& shownPasses, std::vector<StandIn>& standIns) {
    for (const Pass& pass : shownPasses.passes()) {
        const std::vector<std::string> defines = terrainDefines(pass.settings);
        if (defines.empty()) continue;
        shownPasses.defines.insert(shownPasses.defines.end(), defines.begin(), defines.end());
        standIns.push_back({"defines", fmt::format("a terrain's: {} and so on", defines[0])});
        return;
    }
}

}  // namespace

Span spanOfSetting(std::string_view source, std::string_view key, std::string_view value) {
    const auto file =
        std::make_shared<const SourceFile>(std::string(source), fmt::format("{}={}", key, value));
    return spanOf(file, std::string_view(file->text()).substr(key.size() + 1));
}

Checked<ShownPasses> choosePasses(const Material& material, const Setup& setup,
                                  std::vector<StandIn>& standIns) {
    if (setup.technique >= material.techniques.size()) {
        return makeDiagnostic(rules::kIncompleteMaterial, material.span,
                              "this material has no technique to draw");
    }
    const Technique& technique = material.techniques[setup.technique];
    if (technique.passes.empty()) {
        return makeDiagnostic(rules::kIncompleteMaterial, technique.span,
                              "this technique has no pass to draw");
    }
    ShownPasses shownPasses{
        .material = {.id = material.id,
                     .dialect = material.dialect,
                     .techniques = {{.id = technique.id, .span = technique.span}},
                     .span = material.span},
        .indices = {},
        .defines = setup.suppliedDefines};
    Diagnostics diagnostics;
    for (std::size_t index = 0; index < technique.passes.size(); ++index) {
        if (setup.hiddenPasses.contains(index)) continue;
        const Pass& pass = technique.passes[index];
        shownPasses.passes().push_back({pass.id, cascade(material, technique, pass), pass.span});
        shownPasses.indices.push_back(index);
        Settings& settings = shownPasses.passes().back().settings;
        // A shader without a material has no file to keep its defines in.
        if (const auto chosen = setup.choices.standIns.find("defines");
            chosen != setup.choices.standIns.end() && isLoose(material)) {
            settings.defines = Text{chosen->second};
            standIns.push_back({"defines", chosen->second, true});
        }
        overrideState(settings, setup.overrides, diagnostics);
    }
    if (setup.objects.empty() || setup.objects.front().defines.empty()) {
        standInForTerrain(shownPasses, standIns);
    } else {
        const std::vector<std::string>& layers = setup.objects.front().defines;
        shownPasses.defines.insert(shownPasses.defines.end(), layers.begin(), layers.end());
    }
    standInForFrame(shownPasses, setup.asEngine, standIns);
    return unlessErrors(std::move(shownPasses), std::move(diagnostics));
}

RenderState spriteStateOf(Dialect dialect) {
    return {
        .blend = true,
        .blendSrc = infoOf(dialect).premultipliesAlpha ? BlendFactor::One : BlendFactor::SrcAlpha,
        .blendDst = BlendFactor::OneMinusSrcAlpha,
        .depthWrite = false};
}

bool suitStateToMesh(ShownPasses& shownPasses, std::string_view mesh) {
    const Material& material = shownPasses.material;
    if (!isLoose(material) && mesh != kScreenMesh) return false;
    RenderState defaults{.depthWrite = false};
    if (mesh != kScreenMesh && mesh != kSpriteMesh) {
        defaults = {.depthTest = true, .depthWrite = true};
    } else if (isLoose(material)) {
        defaults = spriteStateOf(material.dialect);
        // A glyph is alpha alone, so it is never premultiplied.
        if (Words(fileNameOf(originOf(material))).match("label|font"))
            defaults.blendSrc = BlendFactor::SrcAlpha;
    }
    for (Pass& pass : shownPasses.passes())
        pass.settings.state = overlaid(defaults, pass.settings.state);
    return true;
}

bool writesColor(const RenderState& state) {
    const ColorMask mask = state.colorMask.value_or(ColorMask{});
    const bool keepsAll = state.blendSrc == BlendFactor::Zero && state.blendDst == BlendFactor::One;
    const bool fillsStencil = state.stencilTest == true && state.stencilFunc == Comparison::Never &&
                              state.stencilOpSfail.value_or(StencilOp::Keep) != StencilOp::Keep;
    return (mask.red || mask.green || mask.blue) && !keepsAll && !fillsStencil;
}

}  // namespace matc::tool
