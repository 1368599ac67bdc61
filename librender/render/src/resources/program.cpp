#include "resources/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/report.h"
#include "shader/stage.h"

namespace matc::detail {
namespace {

template <class Integer>
std::uint32_t integerWord(double number) {
    using Range = std::numeric_limits<Integer>;
    if (std::isnan(number)) return 0;
    return static_cast<std::uint32_t>(
        static_cast<Integer>(std::clamp<double>(number, Range::min(), Range::max())));
}

/// A desktop computes in 32 bits whatever the qualifiers say, unless it is given GLSL ES.
bool takesAsEs(const gl::Limits& limits, const ProgramSource& source) {
    return limits.es || (limits.glslEs > 0 && source.fragment.stage->flavor == GlslFlavor::Phone);
}

/// What the driver gets.
Checked<EsProgram> finishSource(const gl::Limits& limits, const ProgramSource& source) {
    if (takesAsEs(limits, source)) return lowerToEs(source, limits.glslEs);
    return EsProgram{source};
}

/// Tells stages apart, whose precision is no part of their text.
std::string identityOfStage(const StageSource& source) {
    std::string identity = source.text + static_cast<char>(source.stage->flavor);
    for (const glsl::Token& token : source.stage->code) {
        if (token.isName()) identity += static_cast<char>(token.precision);
    }
    return identity;
}

Diagnostics linkErrors(const gl::LinkResult& result, const ProgramSource& source,
                       const Span& place) {
    if (result.failedStage) {
        const bool inVertex = *result.failedStage == ShaderStage::Vertex;
        return diagnosticsFromLog(inVertex ? source.vertex : source.fragment, result.log);
    }
    std::string log = userNameOf(result.log);
    std::ranges::replace(log, '\n', ' ');
    log.erase(log.find_last_not_of(' ') + 1);
    if (log.starts_with("error: ")) log.erase(0, std::string_view{"error: "}.size());
    return {
        makeDiagnostic(rules::kShaderLink, place, fmt::format("the shaders do not link: {}", log))};
}

template <class Known>
void relocate(std::vector<Known>& variables, const std::vector<gl::Variable>& active) {
    for (Known& known : variables) {
        const auto found = std::ranges::find(active, known.variable.name, &gl::Variable::name);
        known.variable.location = found == active.end() ? -1 : found->location;
    }
}

}  // namespace

bool fillsElements(std::size_t count, const UniformType& type) {
    const auto components = static_cast<std::size_t>(type.components());
    return !type.isSampler() && type.base != BaseType::Other && count > 0 &&
           (type.arraySize > 0 ? count % components == 0 : count == components);
}

std::uint32_t wordOf(double number, BaseType base) {
    switch (base) {
        case BaseType::Float: return std::bit_cast<std::uint32_t>(static_cast<float>(number));
        case BaseType::Bool: return number != 0 ? 1 : 0;
        case BaseType::UInt: return integerWord<std::uint32_t>(number);
        default: return integerWord<std::int32_t>(number);
    }
}

void storeNumbers(const ProgramUniform& uniform, int element, std::span<const double> numbers,
                  std::span<std::uint32_t> words) {
    const std::size_t first = static_cast<std::size_t>(element) * uniform.type().components();
    if (first >= uniform.size()) return;
    const std::size_t count = std::min(numbers.size(), uniform.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
        words[uniform.offset + first + i] = wordOf(numbers[i], uniform.type().base);
    }
}

Checked<std::shared_ptr<Program>> Program::link(gl::Device& device, const ProgramSource& source,
                                                Dialect dialect, const Span& place) {
    const Checked<EsProgram> finished = finishSource(device.limits(), source);
    if (!finished) return {std::nullopt, finished.diagnostics()};
    const ProgramSource& given = finished->source;
    gl::LinkResult result =
        gl::linkProgram(device, given.vertex.text, given.fragment.text, infoOf(dialect).attributes);
    if (!result.program) return {std::nullopt, linkErrors(result, given, place)};

    auto program = std::make_shared<Program>();
    program->source_ = source;
    program->dialect_ = dialect;
    program->object_ = std::move(result.program);
    program->reflect(device, finished->initialValues);
    if (program->units_.size() > device.limits().textureUnits) {
        return makeDiagnostic(rules::kLimit, place,
                              fmt::format("the shaders read {} textures, and {} is the most",
                                          program->units_.size(), device.limits().textureUnits));
    }
    return program;
}

void Program::reflect(gl::Device& device, std::span<const InitialValue> values) {
    std::size_t words = 0;
    for (const gl::Variable& variable : gl::activeUniforms(device, object_)) {
        uniforms_.push_back({variable, userNameOf(variable.name), words});
        words += uniforms_.back().size();
    }
    for (const gl::Variable& variable : gl::activeAttributes(device, object_)) {
        attributes_.push_back(
            {variable, userNameOf(variable.name), findAttribute(dialect_, variable.name)});
    }
    uploadedWords_.resize(words);
    readWords(device);

    initialWords_ = uploadedWords_;
    for (ProgramUniform& uniform : uniforms_) {
        const auto value = std::ranges::find(values, uniform.variable.name, &InitialValue::name);
        if (value != values.end()) storeNumbers(uniform, 0, value->numbers, initialWords_);
        uniform.hasInitializer =
            !uniform.variable.takesTextureUnit &&
            std::ranges::any_of(std::span{initialWords_}.subspan(uniform.offset, uniform.size()),
                                [](std::uint32_t word) { return word != 0; });
        // Two kinds of sampler must never share a unit, even kinds that nothing here can feed.
        if (!uniform.variable.takesTextureUnit) continue;
        uniform.unit = static_cast<std::uint32_t>(units_.size());
        for (std::size_t element = 0; element < uniform.size(); ++element) {
            initialWords_[uniform.offset + element] = static_cast<std::uint32_t>(units_.size());
            units_.push_back(uniform.type().base);
        }
    }
}

void Program::readWords(gl::Device& device) {
    std::ranges::fill(uploadedWords_, 0);
    if (takesAsEs(device.limits(), source_)) return;
    for (const ProgramUniform& uniform : uniforms_) {
        gl::readUniform(device, object_, uniform.variable, &uploadedWords_[uniform.offset]);
    }
}

void Program::relink(gl::Device& device) {
    if (const Checked<EsProgram> finished = finishSource(device.limits(), source_)) {
        object_ = gl::linkProgram(device, finished->source.vertex.text,
                                  finished->source.fragment.text, infoOf(dialect_).attributes)
                      .program;
    }
    refused_ = !object_;
    if (refused_) return;
    relocate(uniforms_, gl::activeUniforms(device, object_));
    relocate(attributes_, gl::activeAttributes(device, object_));
    readWords(device);
}

const ProgramUniform* Program::findUniform(std::string_view name) const {
    const auto found = std::ranges::find(uniforms_, name, &ProgramUniform::name);
    return found == uniforms_.end() ? nullptr : &*found;
}

bool Program::reads(AttributeSlot slot) const {
    return std::ranges::find(attributes_, slot, &ProgramAttribute::slot) != attributes_.end();
}

bool Program::use(gl::Device& device, std::span<const std::uint32_t> words) {
    if (!object_ && !refused_) relink(device);
    if (refused_) return false;
    device.state().set(gl::Setting::Program, {object_.name()});
    for (const ProgramUniform& uniform : uniforms_) {
        const auto value = words.subspan(uniform.offset, uniform.size());
        std::uint32_t* uploaded = &uploadedWords_[uniform.offset];
        if (std::equal(value.begin(), value.end(), uploaded)) continue;
        std::ranges::copy(value, uploaded);
        gl::writeUniform(device, uniform.variable, uploaded);
    }
    return true;
}

Checked<std::shared_ptr<Program>> ProgramCache::get(gl::Device& device, const ProgramSource& source,
                                                    Dialect dialect, const Span& place) {
    std::tuple key{dialect, identityOfStage(source.vertex), identityOfStage(source.fragment)};
    if (auto known = programs_.find(key)) return known;
    auto linked = Program::link(device, source, dialect, place);
    if (linked) programs_.add(std::move(key), linked.value());
    return linked;
}

}  // namespace matc::detail
