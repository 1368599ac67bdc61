#include "levels/engine_values.h"

#include <algorithm>
#include <bit>

#include "material/dialects.h"

namespace matc {
namespace {

/// Whether glUniform takes it, from an engine that sends floats by the shape of the value.
bool openGlTakes(Dialect dialect, const Value& value, const UniformType& type) {
    if (const BuiltinSpec* bound = bindingOf(dialect, value)) {
        return bound->type.base == type.base && bound->type.rows == type.rows &&
               bound->type.columns == type.columns;
    }
    if (type.base != BaseType::Float && type.base != BaseType::Bool) return false;
    const bool isMatrix = value.numbers.size() == 16;
    return std::ssize(value.numbers) == type.components() && isMatrix == (type.columns > 1);
}

/// As the bytes of its floats are read by a uniform of another type.
void reinterpretFloats(std::vector<double>& numbers, const UniformType& type, bool fillsArrays) {
    const int given = (static_cast<int>(numbers.size()) - 1) / type.components() + 1;
    numbers.resize(static_cast<std::size_t>(fillsArrays ? std::min(given, type.elements()) : 1) *
                   type.components());
    for (double& number : numbers) {
        const auto sent = static_cast<float>(number);
        if (type.base == BaseType::Int) number = std::bit_cast<std::int32_t>(sent);
        if (type.base == BaseType::UInt) number = std::bit_cast<std::uint32_t>(sent);
    }
}

/// False if it leaves the uniform as it was.
bool fitToType(const Engine& engine, const UniformType& type, Uniform& uniform) {
    if (uniform.index.value_or(0) >= type.elements()) return false;
    if (engine.typeMismatch == TypeMismatch::LeftToOpenGl)
        return openGlTakes(engine.dialect, uniform.value, type);
    if (type.isSampler() || type.base == BaseType::Other) return false;
    reinterpretFloats(uniform.value.numbers, type, engine.typeMismatch == TypeMismatch::CopiesBits);
    return true;
}

}  // namespace

const BuiltinSpec* bindingOf(Dialect dialect, const Value& value) {
    return isBinding(value) ? findBuiltin(autoBindings(dialect), value.word) : nullptr;
}

const BuiltinSpec* setByEngine(const Material& material, WornBy wornBy, std::string_view name) {
    using enum Builtin;
    const Suppliers suppliers{.dialect = material.dialect,
                              .hasFile = material.span.file != nullptr};
    const UniformSource source = suppliers.sourceOf(name);
    if (source.by != FedBy::Engine) return nullptr;
    const Builtin builtin = source.builtin->builtin;
    const bool isOfMeshes = builtin == NodeColor || builtin == MatrixPalette ||
                            builtin == NodeNormalMap || builtin >= AmbientColor;
    return isOfMeshes && wornBy != WornBy::Mesh ? nullptr : source.builtin;
}

bool isEnginesAlone(const Engine& engine, WornBy wornBy, std::string_view name) {
    if (!engine.reservedPrefix.empty() && name.starts_with(engine.reservedPrefix)) return true;
    // Lights, joints and normal maps are set only where the scene or the mesh has them.
    const BuiltinSpec* spec = findBuiltin(engineUniforms(engine.dialect), name);
    return spec != nullptr && (spec->type.columns > 1 || spec->builtin == Builtin::NodeTexture ||
                               (spec->builtin == Builtin::NodeColor && wornBy == WornBy::Mesh));
}

void fitValues(const Engine& engine, WornBy wornBy, const ProgramInterface& program,
               const std::function<bool(std::string_view)>& gameSets,
               std::vector<Uniform>& values) {
    const auto arrives = [&](Uniform& uniform) {
        const Declaration* declared = findDeclared(program.uniforms, engine.dialect, uniform.name);
        if (declared == nullptr) return false;
        // What has no key in a file is the game's, whose code may send any type.
        if (!uniform.span.file) return true;
        if (isEnginesAlone(engine, wornBy, uniform.name)) return false;
        const Value& value = uniform.value;
        if (isBinding(value) && bindingOf(engine.dialect, value) == nullptr)
            return gameSets(value.word) || std::ranges::count(engine.addedBindings, value.word) > 0;
        return fitToType(engine, declared->type, uniform);
    };
    std::vector<Uniform> kept;
    for (Uniform& uniform : values) {
        if (!arrives(uniform)) continue;
        std::erase_if(kept, [&](const Uniform& earlier) {
            return earlier.name == uniform.name &&
                   earlier.index.value_or(0) == uniform.index.value_or(0);
        });
        kept.push_back(std::move(uniform));
    }
    values = std::move(kept);
}

}  // namespace matc
