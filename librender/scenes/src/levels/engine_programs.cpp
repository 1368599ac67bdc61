#include "scenes/engine_programs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_inverse.hpp>

#include "levels/declared.h"
#include "levels/engine_values.h"
#include "material/as_engine.h"
#include "material/dialects.h"

namespace matc {
namespace {

/// Beyond the room of any driver, so that the program does not link anyway.
constexpr int kMaxZeroedElements = 4096;

/// What a mesh puts on the first texture units.
constexpr std::array kOnFirstUnits{Builtin::NodeTexture, Builtin::NodeNormalMap};

bool usesUniform(const ProgramInterface& program, Dialect dialect, std::string_view name) {
    const Declaration* declared = findDeclared(program.uniforms, dialect, name);
    return declared != nullptr && declared->used;
}

/// Gives the sampler `name` the image that the pass has on a texture unit. False if it has none.
bool shareUnit(std::span<const std::string> units, std::size_t unit, std::string_view name,
               Settings& pass) {
    if (unit >= units.size()) return false;
    const auto there = std::ranges::find(pass.samplers, units[unit], &Sampler::name);
    if (there == pass.samplers.end()) return false;
    Sampler copy = *there;
    copy.name = name;
    pass.samplers.push_back(std::move(copy));
    return true;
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
    : renderer_(renderer),
      assets_(assets),
      engine_(engine),
      gameSets_(std::move(gameSets)),
      images_(assets) {}

std::size_t EnginePrograms::add(MaterialUse use, std::size_t technique, WornBy wornBy,
                                Diagnostics& errors) {
    Known& known = materials_.emplace_back(Known{std::move(use), wornBy});
    noteImages(known);
    Material& material = known.use.material;
    material.techniques = {Technique(material.techniques.at(technique))};
    known.use.options.technique.clear();
    std::vector<Pass>& passes = material.techniques.front().passes;
    if (engine_.meshOwnsMaterialLevel && wornBy != WornBy::Mesh && !passes.empty()) {
        passes.resize(1);
        passes.front().settings.state = {};
    }
    for (Pass& pass : passes) {
        append(errors, images_.dropUnreadable(material, pass.settings, &engine_));
        known.passes.push_back(study(known, pass.settings));
    }
    return materials_.size() - 1;
}

/// The engine loads every technique, whichever it draws.
void EnginePrograms::noteImages(Known& known) {
    for (const Technique& technique : known.use.material.techniques) {
        for (const Pass& pass : technique.passes) {
            const auto program = engine_.numbersSamplersFromZero
                                     ? interfaceOfPass(assets_, known.use, pass.settings)
                                     : std::nullopt;
            for (const Sampler& sampler : pass.settings.samplers) {
                if (!sampler.path) continue;
                if (sampler.state.mipmap == true) mipmapped_.insert(sampler.path->text);
                lastStates_[sampler.path->text] = sampler.state;
                if (program && usesUniform(*program, engine_.dialect, sampler.name) &&
                    std::ranges::count(known.units, sampler.name) == 0) {
                    known.units.push_back(sampler.name);
                }
            }
        }
    }
}

EnginePrograms::KnownPass EnginePrograms::study(Known& known, Settings& settings) {
    KnownPass pass;
    const auto program = interfaceOfPass(assets_, known.use, settings);
    if (!program) return pass;
    // An engine that hands values straight to OpenGL leaves them in the program.
    if (engine_.typeMismatch == TypeMismatch::LeftToOpenGl) {
        const auto textOf = [](const std::optional<Text>& key) { return key ? key->text : ""; };
        pass.program = &programs_[fmt::format(
            "{};{};{};{}", textOf(settings.vertexShader), textOf(settings.fragmentShader),
            textOf(settings.defines), fmt::join(known.use.options.defines, ";"))];
    }
    fitValues(engine_, known.wornBy, *program, gameSets_, settings.uniforms);
    fitSamplers(known, *program, settings);
    for (const Uniform& uniform : settings.uniforms)
        pass.own[{uniform.name, uniform.index.value_or(0)}] = {++serial_, uniform};
    for (const Sampler& sampler : settings.samplers)
        pass.own[{sampler.name, sampler.index.value_or(0)}] = {++serial_, sampler};
    for (const Declaration& declared : program->uniforms)
        findUnset(known, declared, settings, pass);
    return pass;
}

void EnginePrograms::fitSamplers(const Known& known, const ProgramInterface& program,
                                 Settings& settings) {
    std::erase_if(settings.samplers, [&](const Sampler& sampler) {
        const Declaration* declared = findDeclared(program.uniforms, engine_.dialect, sampler.name);
        const bool isCube = images_.of(known.use.material, *sampler.path)->cube;
        return declared == nullptr || isEnginesAlone(engine_, known.wornBy, sampler.name) ||
               declared->type.base != (isCube ? BaseType::SamplerCube : BaseType::Sampler2D);
    });
    // Within a pass, every engine's samplers of one image have the state of the last.
    std::map<std::string, SamplerState> last;
    for (const Sampler& sampler : settings.samplers) last[sampler.path->text] = sampler.state;
    for (Sampler& sampler : settings.samplers) sampler.state = last[sampler.path->text];

    for (const BuiltinSpec& spec : engineUniforms(engine_.dialect)) {
        const auto unit = static_cast<std::size_t>(std::ranges::find(kOnFirstUnits, spec.builtin) -
                                                   kOnFirstUnits.begin());
        if (unit < kOnFirstUnits.size() && usesUniform(program, engine_.dialect, spec.name) &&
            std::ranges::count(settings.samplers, spec.name, &Sampler::name) == 0) {
            shareUnit(known.units, unit, spec.name, settings);
        }
    }
}

void EnginePrograms::findUnset(Known& known, const Declaration& declared, Settings& settings,
                               KnownPass& pass) {
    const Material& material = known.use.material;
    const UniformType& type = declared.type;
    const std::string_view name = engineNameOf(engine_.dialect, declared.name);
    if (const BuiltinSpec* spec = setByEngine(material, known.wornBy, name)) {
        const bool holdsWorld =
            spec->builtin == Builtin::World || spec->builtin == Builtin::WorldViewProjection;
        if (holdsWorld && declared.used && !spec->isArray && known.wornBy == WornBy::Sprite &&
            engine_.info().spritesComeInWorldSpace) {
            pass.movingAgain.push_back(spec);
        }
        return;
    }
    const auto isIt = [&](const auto& setting) {
        return namesUniform(engine_.dialect, setting.name, declared.name);
    };
    const auto value = std::ranges::find_if(settings.uniforms, isIt);
    const bool hasValue = value != settings.uniforms.end();
    if (type.base == BaseType::Other || declared.hasInitializer || gameSets_(name) ||
        (hasValue && isBinding(value->value))) {
        return;
    }
    const bool isUnset =
        declared.used && !hasValue && std::ranges::none_of(settings.samplers, isIt);
    // A sampler that was never set is 0, and so reads the first unit.
    const bool readsFirstUnit = isUnset && type == UniformType{BaseType::Sampler2D} &&
                                !isEnginesAlone(engine_, known.wornBy, name) &&
                                (engine_.meshOwnsMaterialLevel || !material.span.file);
    if (readsFirstUnit && !shareUnit(known.units, 0, name, settings)) {
        settings.uniforms.push_back(
            {.name = declared.name,
             .value = {.kind = Value::Kind::Word, .word = std::string(kNodeTextureWord)}});
    }
    if (isUnset) known.unset.push_back(declared);

    const int elements = std::min(type.elements(), kMaxZeroedElements);
    if (!type.isSampler()) {
        const auto count = static_cast<std::size_t>(elements) * type.components();
        pass.zeros.push_back(
            {.name = declared.name, .value = {.numbers = std::vector<double>(count)}});
    } else if (declared.used && !readsFirstUnit) {
        for (int at = 0; at < elements; ++at) pass.samplers.push_back({{declared.name, at}, type});
    }
}

EnginePrograms::Held EnginePrograms::enter(const KnownPass& pass, const glm::mat4& world) {
    Held inherited;
    if (pass.program == nullptr) return inherited;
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

bool EnginePrograms::movesAgain(std::size_t material) const {
    return std::ranges::any_of(materials_[material].passes,
                               [](const KnownPass& pass) { return !pass.movingAgain.empty(); });
}

const MaterialUse& EnginePrograms::draw(std::size_t material, const glm::mat4& world) {
    const Known& known = materials_[material];
    std::vector<Held> inherited;
    inherited.reserve(known.passes.size());
    std::vector<std::size_t> key{material};
    for (const KnownPass& pass : known.passes) {
        for (const auto& entry : inherited.emplace_back(enter(pass, world)))
            key.push_back(entry.second.serial);
        key.push_back(pass.movingAgain.empty() ? 0 : ++serial_);
    }
    if (const auto found = filled_.find(key); found != filled_.end()) return found->second;

    MaterialUse& use = filled_.emplace(std::move(key), known.use).first->second;
    for (std::size_t at = 0; at < known.passes.size(); ++at) {
        Settings& settings = use.material.techniques.front().passes[at].settings;
        fill(use.material, known.passes[at], inherited[at], settings);
        for (const BuiltinSpec* spec : known.passes[at].movingAgain) {
            settings.uniforms.push_back({.name = std::string(spec->name),
                                         .value = matrixOf(spec->builtin, world, ++serial_)});
        }
    }
    return use;
}

void EnginePrograms::fill(const Material& material, const KnownPass& pass, const Held& inherited,
                          Settings& settings) {
    // Of several values for a uniform, the last counts.
    std::vector<Uniform> uniforms = pass.zeros;
    for (const auto& [element, leftover] : inherited) {
        if (gameSets_(element.first)) continue;
        if (const auto* uniform = std::get_if<Uniform>(&leftover.value)) {
            // A matrix stays that of the node which set it.
            uniforms.push_back({uniform->name, uniform->index,
                                followsWorld(engine_.dialect, uniform->value)
                                    ? matrixOf(bindingOf(engine_.dialect, uniform->value)->builtin,
                                               leftover.world, leftover.serial)
                                    : uniform->value});
        } else if (const auto* left = std::get_if<Sampler>(&leftover.value)) {
            Sampler& sampler = settings.samplers.emplace_back(*left);
            std::tie(sampler.name, sampler.index) = element;
        }
    }
    std::vector<Sampler> complete;
    for (Sampler& sampler : settings.samplers) {
        if (settle(material, sampler)) {
            complete.push_back(std::move(sampler));
        } else {
            const bool isCube = images_.of(material, *sampler.path)->cube;
            uniforms.push_back({sampler.name, sampler.index,
                                blackImage(isCube ? BaseType::SamplerCube : BaseType::Sampler2D)});
        }
    }
    settings.samplers = std::move(complete);
    std::set<Element> bound;
    for (const Sampler& sampler : settings.samplers)
        bound.emplace(sampler.name, sampler.index.value_or(0));
    for (const auto& [element, type] : pass.samplers) {
        if (!bound.contains(element))
            uniforms.push_back({element.first, element.second, blackImage(type.base)});
    }
    settings.uniforms.insert(settings.uniforms.begin(), uniforms.begin(), uniforms.end());
}

bool EnginePrograms::settle(const Material& material, Sampler& sampler) {
    const auto image = images_.of(material, *sampler.path);
    if (!image) return true;
    const std::string& path = sampler.path->text;
    SamplerState& state = sampler.state;
    state = completeSampler(engine_.dialect,
                            engine_.samplerStateBelongsToImage ? lastStates_.at(path) : state);
    const bool isOdd = !std::has_single_bit(static_cast<unsigned>(image->width)) ||
                       !std::has_single_bit(static_cast<unsigned>(image->height));
    if (isOdd && engine_.oddSizeRepeat == OddSizeRepeat::ClampsBothAxes)
        state.wrapS = state.wrapT = Wrap::ClampToEdge;
    if (!engine_.nameWithoutMipmaps.empty() && usesMipmaps(*state.minFilter)) {
        state.minFilter =
            state.minFilter == Filter::NearestMipmapNearest ? Filter::Nearest : Filter::Linear;
    }
    state.mipmap =
        mipmapped_.contains(path) && (!engine_.mipmapsOnlyPngs || image->kind == ImageKind::Png);
    return !usesMipmaps(*state.minFilter) || *state.mipmap || image->mipLevels > 1 ||
           std::max(image->width, image->height) <= 1;
}

Value EnginePrograms::matrixOf(Builtin builtin, const glm::mat4& world, std::size_t serial) {
    Value value{.kind = Value::Kind::Word,
                .word = fmt::format("{}_matrix_{}", engine_.info().name, serial)};
    renderer_.registerBinding(value.word, [builtin, world](const BindingContext& context) {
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
