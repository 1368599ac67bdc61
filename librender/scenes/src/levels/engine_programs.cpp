#include "levels/engine_programs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>

#include "base/paths.h"
#include "levels/declared.h"
#include "material/builtins.h"
#include "material/material_file.h"

namespace matc {
namespace {

/// Beyond the room of any driver, so that the program does not link anyway.
constexpr int kMaxZeroedElements = 4096;

const BuiltinSpec* bindingOf(Dialect dialect, const Value& value) {
    return isBinding(value) ? findBuiltin(autoBindings(dialect), value.word) : nullptr;
}

/// Whether glUniform takes it, from an engine that sends floats by the shape of the value.
bool openGlTakes(Dialect dialect, const Value& value, const UniformType& type) {
    if (type.base != BaseType::Float && type.base != BaseType::Bool) return false;
    if (const BuiltinSpec* bound = bindingOf(dialect, value)) {
        return bound->type.rows == type.rows && bound->type.columns == type.columns;
    }
    const bool isMatrix = value.numbers.size() == 16;
    return std::ssize(value.numbers) == type.components() && isMatrix == (type.columns > 1);
}

bool followsWorld(Dialect dialect, const Value& value) {
    using enum Builtin;
    const BuiltinSpec* bound = bindingOf(dialect, value);
    return bound != nullptr &&
           std::ranges::count(std::array{World, WorldView, WorldViewProjection,
                                         InverseTransposeWorld, InverseTransposeWorldView},
                              bound->builtin) > 0;
}

glm::mat4 matrixFor(Builtin builtin, const glm::mat4& world, const BindingContext& context) {
    switch (builtin) {
        case Builtin::WorldView: return context.view * world;
        case Builtin::WorldViewProjection: return context.projection * context.view * world;
        case Builtin::InverseTransposeWorld: return glm::inverseTranspose(world);
        case Builtin::InverseTransposeWorldView: return glm::inverseTranspose(context.view * world);
        default: return world;
    }
}

}  // namespace

EnginePrograms::EnginePrograms(Renderer& renderer, const Assets& assets, const Engine& engine,
                               std::function<bool(std::string_view)> gameSets)
    : renderer_(renderer), assets_(assets), engine_(engine), gameSets_(std::move(gameSets)) {}

std::size_t EnginePrograms::add(MaterialUse use) {
    Known& known = materials_.emplace_back(Known{std::move(use)});
    for (Pass& pass : known.use.material.techniques.front().passes)
        known.passes.push_back(study(known.use, pass.settings));
    return materials_.size() - 1;
}

EnginePrograms::KnownPass EnginePrograms::study(const MaterialUse& use, Settings& settings) {
    const auto textOf = [](const std::optional<Text>& key) { return key ? key->text : ""; };
    KnownPass pass{&programs_[fmt::format("{};{};{};{}", textOf(settings.vertexShader),
                                          textOf(settings.fragmentShader), textOf(settings.defines),
                                          fmt::join(use.options.defines, ";"))]};
    const auto program = interfaceOfPass(assets_, use, settings);
    if (!program) return pass;

    std::erase_if(settings.uniforms, [&](const Uniform& uniform) {
        const Declaration* declared =
            findDeclared(program->uniforms, engine_.dialect, uniform.name);
        // What has no key in a file is the game's, whose code may send any type.
        return declared == nullptr ||
               (engine_.typeMismatch == TypeMismatch::LeftToOpenGl && uniform.span.file &&
                !openGlTakes(engine_.dialect, uniform.value, declared->type));
    });
    for (const Uniform& uniform : settings.uniforms)
        pass.own[{uniform.name, uniform.index.value_or(0)}] = {++serial_, uniform};
    for (const Sampler& sampler : settings.samplers) {
        pass.own[{sampler.name, sampler.index.value_or(0)}] = {++serial_, sampler};
        if (sampler.path && sampler.state.mipmap == true) mipmapped_.insert(sampler.path->text);
    }
    for (const Declaration& declared : program->uniforms) {
        const UniformType& type = declared.type;
        if (type.base == BaseType::Other || declared.hasInitializer || gameSets_(declared.name))
            continue;
        const int elements = std::min(type.elements(), kMaxZeroedElements);
        if (!type.isSampler()) {
            const auto count = static_cast<std::size_t>(elements) * type.components();
            pass.zeros.push_back(
                {.name = declared.name, .value = {.numbers = std::vector<double>(count)}});
        } else if (declared.used) {
            for (int at = 0; at < elements; ++at)
                pass.samplers.push_back({{declared.name, at}, type});
        }
    }
    return pass;
}

EnginePrograms::Held EnginePrograms::enter(const KnownPass& pass, const glm::mat4& world) {
    Held inherited;
    for (const auto& [element, leftover] : *pass.program) {
        if (!pass.own.contains(element)) inherited.emplace(element, leftover);
    }
    for (const auto& [element, own] : pass.own) {
        Leftover& kept = pass.program->insert_or_assign(element, own).first->second;
        const auto* uniform = std::get_if<Uniform>(&own.value);
        if (uniform != nullptr && followsWorld(engine_.dialect, uniform->value)) {
            kept.serial = ++serial_;
            kept.world = world;
        }
    }
    if (pass.samplers.empty()) return inherited;

    // A sampler that was never set is 0, and so reads the first unit.
    const auto& [first, firstType] = pass.samplers.front();
    if (firstType.base == BaseType::Sampler2D) {
        if (pass.own.contains(first)) firstUnit_ = pass.own.at(first);
        inherited.erase(first);
    }
    for (const auto& [element, type] : pass.samplers) {
        if (firstUnit_ && type.base == BaseType::Sampler2D && !pass.own.contains(element))
            inherited.emplace(element, *firstUnit_);
    }
    return inherited;
}

EnginePrograms::Filled EnginePrograms::draw(std::size_t material, const glm::mat4& world) {
    const Known& known = materials_[material];
    std::vector<Held> inherited;
    inherited.reserve(known.passes.size());
    std::vector<std::size_t> key{material};
    for (const KnownPass& pass : known.passes) {
        for (const auto& entry : inherited.emplace_back(enter(pass, world)))
            key.push_back(entry.second.serial);
        key.push_back(0);
    }
    auto found = filled_.find(key);
    if (found == filled_.end()) {
        MaterialUse use = known.use;
        std::vector<Pass>& passes = use.material.techniques.front().passes;
        for (std::size_t at = 0; at < passes.size(); ++at)
            fill(known.passes[at], inherited[at], passes[at].settings);
        found = filled_.try_emplace(std::move(key), filled_.size(), std::move(use)).first;
    }
    return {found->second.first, &found->second.second};
}

void EnginePrograms::fill(const KnownPass& pass, const Held& inherited, Settings& settings) {
    // Of several values for a uniform, the last counts.
    std::vector<Uniform> uniforms = pass.zeros;
    for (const auto& [element, leftover] : inherited) {
        if (gameSets_(element.first)) continue;
        if (const auto* uniform = std::get_if<Uniform>(&leftover.value)) {
            uniforms.push_back({uniform->name, uniform->index, frozen(*uniform, leftover)});
        } else {
            Sampler& sampler = settings.samplers.emplace_back(std::get<Sampler>(leftover.value));
            std::tie(sampler.name, sampler.index) = element;
        }
    }
    std::erase_if(settings.samplers, [&](const Sampler& sampler) {
        return !sampler.path || (usesMipmaps(sampler.state.minFilter.value_or(Filter::Linear)) &&
                                 extensionOf(sampler.path->text) == ".png" &&
                                 !mipmapped_.contains(sampler.path->text));
    });
    std::set<Element> bound;
    for (const Sampler& sampler : settings.samplers)
        bound.emplace(sampler.name, sampler.index.value_or(0));
    for (const auto& [element, type] : pass.samplers) {
        if (!bound.contains(element))
            uniforms.push_back({element.first, element.second, blackImage(type.base)});
    }
    settings.uniforms.insert(settings.uniforms.begin(), uniforms.begin(), uniforms.end());
}

/// A matrix stays that of the node which set it.
Value EnginePrograms::frozen(const Uniform& uniform, const Leftover& leftover) {
    if (!followsWorld(engine_.dialect, uniform.value)) return uniform.value;
    Value value{.kind = Value::Kind::Word, .word = fmt::format("LEFT_OVER_{}", leftover.serial)};
    renderer_.registerBinding(value.word,
                              [builtin = bindingOf(engine_.dialect, uniform.value)->builtin,
                               world = leftover.world](const BindingContext& context) {
                                  return UniformValue(matrixFor(builtin, world, context));
                              });
    return value;
}

/// What OpenGL reads from no texture, or from one that lacks its mipmaps.
Value EnginePrograms::blackImage(BaseType type) {
    const bool isCube = type == BaseType::SamplerCube;
    Value value{.kind = Value::Kind::Word, .word = isCube ? "NO_CUBE_MAP" : "NO_TEXTURE"};
    if (blackImages_.insert(type).second) {
        const Pixels black{1, 1, {0, 0, 0, 255}};
        const Texture texture =
            (isCube ? renderer_.makeCubeMap({black, black, black, black, black, black})
                    : renderer_.makeTexture(black))
                .value();
        renderer_.registerBinding(
            value.word, [texture](const BindingContext&) { return UniformValue(texture); });
    }
    return value;
}

}  // namespace matc
