#include "resources/pass_binder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/report.h"
#include "resources/phone_sampling.h"

namespace matc::detail {

PassBinder::PassBinder(gl::Device& device, DiagnosticLog& log, const DefaultTextures& defaults,
                       Owner owner)
    : device_(device), log_(log), defaults_(defaults), owner_(std::move(owner)) {}

bool PassBinder::bind(const Inputs& inputs) {
    const PassProgram& resolved = inputs.program;
    words_ = resolved.words;
    units_.clear();
    for (const std::optional<std::size_t>& index : resolved.images) {
        const PassImage* image = index ? &inputs.pass.values().images[*index] : nullptr;
        units_.push_back(image != nullptr ? bindingOf(image->texture, image->bottomRowFirst)
                                          : TextureBinding{});
    }
    for (const Feed& each : resolved.feeds) feed(inputs, each);
    store(inputs, inputs.node.common);
    store(inputs, inputs.node.overrides);
    if (resolved.firstTag != nullptr) {
        words_[resolved.firstTag->offset] = static_cast<std::uint32_t>(inputs.tables.firstTag);
    }
    const auto& [mask, corner, inverted, previous] = inputs.layer;
    if (resolved.previous != nullptr && previous.surface != nullptr &&
        resolved.previous->type().isSampler())
        units_[resolved.previous->unit] = previous;
    if (resolved.clipMask != nullptr && resolved.clipPlace != nullptr) {
        units_[resolved.clipMask->unit] = {mask, {Filter::Nearest, Filter::Nearest}, true};
        const glm::dvec3 place{corner, inverted ? 1 : 0};
        storeNumbers(*resolved.clipPlace, 0, std::array{place.x, place.y, place.z}, words_);
    }
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
        if (!bindTable(inputs, unit)) bindUnit(inputs, unit);
    }
    resolvedTextures_.clear();

    if (resolved.program->use(device_, words_)) return true;
    log_.addOnce(makeDiagnostic(rules::kGlContext, inputs.pass.place(),
                                "the new context refuses the shaders of this pass"));
    return false;
}

void PassBinder::feed(const Inputs& inputs, const Feed& feed) {
    const FrameInputs& frame = inputs.frame;
    if (feed.resolver) {
        const UniformValue value = (*feed.resolver)(
            {inputs.object.world, frame.camera.view, frame.camera.projection, frame.options.time});
        if (value.texture()) resolvedTextures_.push_back(value.texture());
        store(inputs, *feed.uniform, feed.element, value);
    } else if (feed.builtin == Builtin::NodeTexture) {
        feedNodeTexture(inputs.node, *feed.uniform);
    } else if (feed.builtin == Builtin::NodeNormalMap) {
        const bool given = inputs.node.normalMap.surface != nullptr;
        units_[feed.uniform->unit] =
            given ? inputs.node.normalMap : bindingOf(defaults_.flatNormal, false);
    } else {
        storeBuiltin(feed, inputs.pass.values().dialect, frame, inputs.object, words_);
    }
}

void PassBinder::feedNodeTexture(const NodeInputs& node, const ProgramUniform& uniform) {
    units_[uniform.unit] = node.texture;
    if (node.textures == nullptr) return;
    for (const auto& seat : node.textures->seats) {
        if (!TextureSet::isTaken(seat)) continue;
        // A program that does not choose is used only for a set with one texture.
        units_[uniform.unit + (seat->unit < uniform.size() ? seat->unit : 0)] = seat->binding;
    }
}

void PassBinder::store(const Inputs& inputs, const Overrides* overrides) {
    if (overrides == nullptr) return;
    for (const auto& [name, index, value] : overrides->entries()) {
        // Another pass may be the one that reads it.
        const ProgramUniform* uniform = inputs.program.program->findUniform(name);
        if (uniform != nullptr) store(inputs, *uniform, index, value);
    }
}

void PassBinder::store(const Inputs& inputs, const ProgramUniform& uniform, int element,
                       const UniformValue& value) {
    const UniformType& type = uniform.type();
    if (element >= type.elements()) return;
    const std::span<const double> numbers = value.numbers();
    const std::size_t count = numbers.size();
    if (type.isSampler() && numbers.empty()) {
        const bool bottomRowFirst = infoOf(inputs.pass.values().dialect).bottomRowFirst;
        units_[uniform.unit + element] = bindingOf(value.texture(), bottomRowFirst);
    } else if (fillsElements(count, type)) {
        storeNumbers(uniform, element, numbers, words_);
    } else {
        const std::string given = value.texture() ? "a texture"
                                  : count == 1    ? "one number"
                                                  : fmt::format("{} numbers", count);
        log_.addOnce(makeDiagnostic(
            rules::kIgnoredValue, inputs.pass.place(),
            fmt::format("`{}` is a {}, but was given {}", uniform.name, toString(type), given)));
    }
}

bool PassBinder::bindTable(const Inputs& inputs, std::uint32_t unit) {
    const auto isOn = [&](const ProgramUniform* table) { return table && table->unit == unit; };
    WordTable* table = isOn(inputs.program.tags)   ? inputs.tables.tags
                       : isOn(inputs.program.rows) ? inputs.tables.rows
                                                   : nullptr;
    if (table == nullptr) return false;
    const gl::Object& texture = table->texture(device_);
    gl::bindTexture(device_, unit, gl::TextureKind::Flat, texture,
                    samplerFor({Filter::Nearest, Filter::Nearest}));
    return true;
}

void PassBinder::bindUnit(const Inputs& inputs, std::uint32_t unit) {
    const Program& program = *inputs.program.program;
    const BaseType declared = program.units()[unit];
    if (declared == BaseType::Other) {
        // A shadow or integer sampler would read what the last draw left there, which is undefined.
        for (const gl::TextureKind kind : {gl::TextureKind::Flat, gl::TextureKind::Cube}) {
            gl::bindTexture(device_, unit, kind, {}, {});
        }
        return;
    }
    const bool wantsCube = declared == BaseType::SamplerCube;
    const gl::TextureKind kind = wantsCube ? gl::TextureKind::Cube : gl::TextureKind::Flat;

    TextureBinding binding = units_[unit];
    if (binding.surface != nullptr && binding.surface->kind != kind) {
        const auto uniform = std::ranges::find_if(program.uniforms(), [&](const auto& candidate) {
            return candidate.type().isSampler() && unit - candidate.unit < candidate.size();
        });
        log_.addOnce(makeDiagnostic(
            rules::kIgnoredValue, inputs.pass.place(),
            fmt::format("`{}` is a {}, but was given {}", uniform->name, toString(uniform->type()),
                        wantsCube ? "a flat image" : "a cube map")));
        binding = {};
    }
    if (binding.surface == nullptr) {
        binding = bindingOf(wantsCube ? defaults_.whiteCube : defaults_.white, false);
    }
    binding.surface->requireOwner(owner_);
    if (imitation >= Imitation::Phone && isBlackOnPhone(inputs, unit, binding)) {
        return gl::bindTexture(device_, unit, kind, {}, {});  // As incomplete as it would be there.
    }
    const gl::Object& texture = binding.surface->texture(
        device_,
        {binding.bottomRowFirst, usesMipmaps(binding.sampling.minFilter), inputs.framebuffer});
    gl::bindTexture(device_, unit, kind, texture, samplerFor(binding.sampling));
}

bool PassBinder::isBlackOnPhone(const Inputs& inputs, std::uint32_t unit, TextureBinding& binding) {
    const PassValues& values = inputs.pass.values();
    const std::optional<std::size_t>& index = inputs.program.images[unit];
    const bool isOfFile =
        index && viewOf(values.images[*index].texture)->surface.get() == binding.surface;
    if (!isOfFile && imitation != Imitation::PhoneWithNodes) return false;
    const std::optional<Diagnostic> warning = sampleAsPhone(
        binding, values.dialect, isOfFile ? values.images[*index].span : inputs.pass.place());
    if (warning) log_.addOnce(*warning);
    return warning.has_value();
}

const gl::Object& PassBinder::samplerFor(const gl::Sampling& sampling) {
    auto found = std::ranges::find(samplers_, sampling, &decltype(samplers_)::value_type::first);
    if (found == samplers_.end()) found = samplers_.emplace(found, sampling, gl::Object{});
    if (!found->second) found->second = gl::makeSampler(device_, sampling);
    return found->second;
}

}  // namespace matc::detail
