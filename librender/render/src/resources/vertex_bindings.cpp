#include "resources/vertex_bindings.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "shader/batching.h"

namespace matc::detail {
namespace {

/// Bytes, which serve float and integer attributes alike.
using DefaultValue = std::array<std::uint8_t, 4>;
constexpr auto kDefaultValues = std::to_array<DefaultValue>(
    {{0, 0, 0, 1}, {1, 1, 1, 1}, {0, 0, 1, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 0}});

std::size_t defaultIndexOf(std::optional<AttributeSlot> slot) {
    switch (slot.value_or(AttributeSlot::Position)) {
        case AttributeSlot::Color: return 1;
        case AttributeSlot::Normal: return 2;
        case AttributeSlot::Tangent:
        case AttributeSlot::BlendWeights: return 3;
        case AttributeSlot::Binormal: return 4;
        case AttributeSlot::BlendIndices: return 5;
        default: return 0;
    }
}

bool takesIntegers(const ProgramAttribute& attribute) {
    return attribute.variable.type.base != BaseType::Float;
}

const VertexAttribute* findSource(const VertexLayout& layout, const ProgramAttribute& wanted) {
    const auto& given = layout.attributes;
    auto found = std::ranges::find(given, wanted.name, &VertexAttribute::name);
    if (const auto slot = slotOfAttribute(wanted.name); slot && found == given.end()) {
        found = std::ranges::find_if(given, [&](const VertexAttribute& other) {
            return slotOfAttribute(other.name) == slot;
        });
    }
    if (found == given.end() || wanted.variable.type.columns > 1) return nullptr;
    return takesIntegers(wanted) && found->type == ComponentType::Float ? nullptr : &*found;
}

void pointInstances(gl::Device& device, const gl::Buffer& instances, std::size_t first) {
    static_assert(kInstanceColorLocation == kInstanceWorldLocation + 3);
    for (int part = 0; part < 4; ++part) {
        gl::pointAttribute(device, instances,
                           {.location = kInstanceWorldLocation + part,
                            .stride = sizeof(Instance),
                            .offset = first * sizeof(Instance) + part * sizeof(glm::vec4),
                            .divisor = 1});
    }
}

}  // namespace

std::optional<AttributeSlot> slotOfAttribute(std::string_view name) {
    for (const DialectInfo& dialect : dialects()) {
        if (const auto slot = findAttribute(dialect.dialect, name)) return slot;
    }
    return std::nullopt;
}

void AttributeDefaults::point(gl::Device& device, const ProgramAttribute& attribute) {
    if (!buffer_) buffer_.assign(device, std::as_bytes(std::span{kDefaultValues}));
    const UniformType& type = attribute.variable.type;
    for (int column = 0; column < type.columns * type.elements(); ++column) {
        // With this divisor every vertex of every instance reads the first value. Unlike OpenGL's
        // current attribute values, it is part of the vertex array and not of the application's
        // state.
        gl::pointAttribute(
            device, buffer_,
            {.location = attribute.variable.location + column,
             // WebGL wants the sign that the shader declares.
             .type = type.base == BaseType::Int ? ComponentType::Byte : ComponentType::UnsignedByte,
             .integer = takesIntegers(attribute),
             .offset = defaultIndexOf(slotOfAttribute(attribute.name)) * sizeof(DefaultValue),
             .divisor = std::numeric_limits<std::int32_t>::max()});
    }
}

VertexBindings::Binding& VertexBindings::bindingFor(const std::shared_ptr<Program>& program) {
    for (Binding& binding : bindings_) {
        const bool same =
            !binding.program.owner_before(program) && !program.owner_before(binding.program);
        if (same && binding.array) return binding;
    }
    std::erase_if(bindings_, [](const Binding& binding) {
        return binding.program.expired() || !binding.array;
    });
    return bindings_.emplace_back(Binding{program});
}

std::vector<const ProgramAttribute*> VertexBindings::draw(gl::Device& device,
                                                          AttributeDefaults& defaults,
                                                          const std::shared_ptr<Program>& program,
                                                          const VertexInputs& inputs,
                                                          gl::DrawCall call) {
    Binding& binding = bindingFor(program);
    const bool isNew = !binding.array;
    if (isNew) binding.array = device.make(gl::ObjectKind::VertexArray);
    device.state().set(gl::Setting::VertexArray, {binding.array.name()});
    const auto changes = [](std::uint64_t& serial, const gl::Buffer& buffer) {
        return std::exchange(serial, buffer.object().serial()) != buffer.object().serial();
    };

    std::vector<const ProgramAttribute*> missing;
    if (changes(binding.vertices, inputs.vertices)) {
        binding.firstVertex = 0;
        binding.pointers.clear();
        for (const ProgramAttribute& wanted : program->attributes()) {
            const int location = wanted.variable.location;
            if (location < 0 || wanted.name.starts_with("matc_instance")) continue;
            if (const VertexAttribute* given = findSource(inputs.layout, wanted)) {
                binding.pointers.push_back({location, given->components, given->type,
                                            given->normalized, takesIntegers(wanted),
                                            inputs.layout.stride, given->offset});
                gl::pointAttribute(device, inputs.vertices, binding.pointers.back());
            } else if (isNew) {
                defaults.point(device, wanted);
                missing.push_back(&wanted);
            }
        }
    }
    const std::size_t firstVertex = device.limits().baseVertex && !inputs.countsFromBase
                                        ? 0
                                        : std::exchange(call.baseVertex, 0);
    if (std::exchange(binding.firstVertex, firstVertex) != firstVertex) {
        for (gl::AttributePointer pointer : binding.pointers) {
            pointer.offset += firstVertex * pointer.stride;
            gl::moveAttribute(device, inputs.vertices, pointer);
        }
    }
    if (inputs.indices != nullptr && changes(binding.indices, *inputs.indices)) {
        gl::bindIndices(device, *inputs.indices);
    }
    if (inputs.instances != nullptr && (changes(binding.instances, *inputs.instances) ||
                                        binding.firstInstance != inputs.firstInstance)) {
        binding.firstInstance = inputs.firstInstance;
        pointInstances(device, *inputs.instances, inputs.firstInstance);
    }
    gl::draw(device, call);
    return missing;
}

}  // namespace matc::detail
