#include "resources/loaded_pass.h"

#include <algorithm>
#include <utility>

#include "shader/batching.h"
#include "shader/stage.h"

namespace matc::detail {
namespace {

bool isTransform(Builtin builtin) { return builtin <= Builtin::InverseTransposeWorldView; }

bool setsAny(const Overrides* overrides, std::span<const BoundUniform> bound, auto matters) {
    return overrides != nullptr &&
           std::ranges::any_of(overrides->entries(), [&](const Overrides::Entry& entry) {
               const auto found = std::ranges::find(bound, entry.name, &BoundUniform::name);
               return found != bound.end() && matters(found->builtin);
           });
}

}  // namespace

LoadedPass::LoadedPass(PassValues values, ProgramSource source, PassProgram plain,
                       const RenderState& written, Span place)
    : values_(std::move(values)),
      source_(std::move(source)),
      plain_(std::move(plain)),
      written_(written),
      place_(std::move(place)) {
    for (const Feed& feed : plain_.feeds) {
        if (feed.builtin) bound_.push_back({feed.uniform->name, *feed.builtin});
    }
    position_ = provePosition(source_, values_.dialect, bound_);

    choosesMipLevels_ = glsl::mentions(source_.fragment.stage->code, "textureLod");
    const Program& program = *plain_.program;
    spriteColorAsUniform_ =
        plain_.feedsOn(Builtin::NodeColor) && !program.reads(AttributeSlot::Color);
    const auto engine = engineUniforms(values_.dialect);
    ambientTintsColor_ =
        !program.reads(AttributeSlot::Normal) &&
        std::ranges::find(engine, Builtin::NodeColor, &BuiltinSpec::builtin) != engine.end();
}

const LoadedPass::Variant& LoadedPass::variant(gl::Device& device, ProgramCache& programs,
                                               const Instancing& instancing) {
    const auto known = std::ranges::find(variants_, instancing, &Variant::instancing);
    if (known != variants_.end()) return *known;
    Variant made = makeVariant(device, programs, instancing);
    if (!made.program && instancing.indexesSamplers) {
        Instancing byConstants = instancing;
        byConstants.indexesSamplers = false;
        made = makeVariant(device, programs, byConstants);
        made.instancing = instancing;
    }
    return variants_.emplace_back(std::move(made));
}

LoadedPass::Variant LoadedPass::makeVariant(gl::Device& device, ProgramCache& programs,
                                            const Instancing& instancing) const {
    const auto refusal = [&](std::string_view reason) {
        return Variant{.instancing = instancing, .whyNot = explain(reason)};
    };
    const auto failure = [&](const Diagnostics& diagnostics) {
        const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
        return refusal("the rewritten shaders are refused: " + error->message);
    };
    if (instancing.meshes && !values_.resolvers.empty()) {
        return refusal("a registered binding is given the world matrix, and may differ by node");
    }
    const InstancedProgram rewritten =
        instanceProgram(source_, values_.dialect, bound_, instancing);
    if (!rewritten.source) return refusal(rewritten.whyNot);
    auto resolved = link(device, programs, *rewritten.source);
    if (!resolved) return failure(resolved.diagnostics());
    return {instancing, std::move(resolved).value()};
}

Checked<PassProgram> LoadedPass::link(gl::Device& device, ProgramCache& programs,
                                      const ProgramSource& source) const {
    auto program = programs.get(device, source, values_.dialect, place_);
    if (!program) return {std::nullopt, program.diagnostics()};
    return resolvePass(std::move(program).value(), values_);
}

const Checked<PassProgram>& LoadedPass::viewed(gl::Device& device, ProgramCache& programs,
                                               const ShaderView& view) {
    for (const auto& [known, program] : views_) {
        if (known == view) return program;
    }
    return views_.emplace_back(view, link(device, programs, viewProgram(source_, view))).second;
}

const Checked<PassProgram>& LoadedPass::confined(gl::Device& device, ProgramCache& programs,
                                                 const PassProgram& program,
                                                 const Confinement& confinement) {
    const std::pair<const Program*, Confinement> key{program.program.get(), confinement};
    for (const auto& [known, twin] : confined_) {
        if (known == key) return twin;
    }
    const ProgramSource source = confineProgram(program.program->source(), confinement);
    return confined_.emplace_back(key, link(device, programs, source)).second;
}

std::optional<Builtin> LoadedPass::builtinOf(std::string_view name) const {
    const auto found = std::ranges::find(bound_, name, &BoundUniform::name);
    return found == bound_.end() ? std::nullopt : std::optional{found->builtin};
}

bool LoadedPass::takesTransform(std::string_view name) const {
    const std::optional<Builtin> builtin = builtinOf(name);
    return builtin && isTransform(*builtin);
}

bool LoadedPass::takesTransforms() const {
    return std::ranges::any_of(bound_, isTransform, &BoundUniform::builtin);
}

std::string LoadedPass::explain(std::string_view phrase) const {
    return (place_.file ? place_.file->name() + ": " : "").append(phrase);
}

bool LoadedPass::replacesPerObjectValue(const Overrides* overrides) const {
    return setsAny(overrides, bound_, [](Builtin builtin) {
        return isTransform(builtin) || builtin == Builtin::NodeColor ||
               builtin == Builtin::MatrixPalette;
    });
}

bool LoadedPass::hasStandardPosition(const DrawnAs& drawnAs, const Overrides* overrides) const {
    const bool proven = position_ == PositionTransform::WorldViewProjection ||
                        (position_ == PositionTransform::ViewProjection && drawnAs.isSprite());
    return proven && !setsAny(overrides, bound_, isTransform);
}

RenderState LoadedPass::state(const DrawnAs& drawnAs) {
    for (const auto& [known, state] : states_) {
        if (known == drawnAs) return state;
    }
    return states_.emplace_back(drawnAs, completeState(defaultsFor(drawnAs), written_)).second;
}

RenderState LoadedPass::defaultsFor(const DrawnAs& drawnAs) const {
    using Kind = DrawnAs::Kind;
    RenderState state = drawnAs.isSprite() ? initialState() : infoOf(values_.dialect).meshState;
    BlendFunc blend{*state.blendSrc, *state.blendDst};
    if (drawnAs.isSprite()) {
        blend = drawnAs.blend;
        state.blend = blend != kBlendOff || written_.blendSrc || written_.blendDst;
        state.depthTest = state.depthWrite = drawnAs.kind == Kind::DepthSprite;
        state.depthFunc = Comparison::LessEqual;
    } else if (drawnAs.kind != Kind::OpaqueMesh) {
        if (blend == kBlendOff && !written_.blendSrc && !written_.blendDst) blend = kBlendStraight;
        state.blend = true;
        if (drawnAs.kind == Kind::TranslucentMesh) state.depthWrite = false;
    }
    state.blendSrc = blend.source;
    state.blendDst = blend.destination;
    return state;
}

}  // namespace matc::detail
