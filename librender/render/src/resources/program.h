#pragma once

#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "gl/programs.h"
#include "resources/weak_cache.h"
#include "shader/es_program.h"

namespace matc::detail {

struct ProgramUniform {
    gl::Variable variable;
    std::string name;             ///< As the user wrote it.
    std::size_t offset = 0;       ///< Of its value, among the program's words.
    std::uint32_t unit = 0;       ///< Of a sampler's first element.
    bool hasInitializer = false;  ///< The shader itself gives it a value other than zero.

    [[nodiscard]] const UniformType& type() const { return variable.type; }
    [[nodiscard]] std::size_t size() const {
        return static_cast<std::size_t>(type().components()) * type().elements();
    }
};

/// Whether so many numbers are one or more whole elements of `type`.
[[nodiscard]] bool fillsElements(std::size_t count, const UniformType& type);

/// The bits of a float, or an integer.
[[nodiscard]] std::uint32_t wordOf(double number, BaseType base);

/// As many of `numbers` as fit, from `element` on, in the uniform's own type.
void storeNumbers(const ProgramUniform& uniform, int element, std::span<const double> numbers,
                  std::span<std::uint32_t> words);

struct ProgramAttribute {
    gl::Variable variable;
    std::string name;
    std::optional<AttributeSlot> slot;
};

/// A linked program, which passes with the same shaders share. The values of all its uniforms are
/// one array of words.
class Program {
public:
    /// `source` is core GLSL. `place` is for an error that belongs to neither stage.
    static Checked<std::shared_ptr<Program>> link(gl::Device& device, const ProgramSource& source,
                                                  Dialect dialect, const Span& place);

    [[nodiscard]] const ProgramSource& source() const { return source_; }
    [[nodiscard]] const std::vector<ProgramUniform>& uniforms() const { return uniforms_; }
    [[nodiscard]] const std::vector<ProgramAttribute>& attributes() const { return attributes_; }
    [[nodiscard]] const ProgramUniform* findUniform(std::string_view name) const;
    [[nodiscard]] bool reads(AttributeSlot slot) const;
    /// The shader's own initialisers, and each sampler's unit.
    [[nodiscard]] const std::vector<std::uint32_t>& initialWords() const { return initialWords_; }
    /// The sampler type of each texture unit that it uses.
    [[nodiscard]] const std::vector<BaseType>& units() const { return units_; }

    /// Binds it, and uploads the uniforms that differ from last time. It fails only when a new
    /// context refuses the shaders.
    [[nodiscard]] bool use(gl::Device& device, std::span<const std::uint32_t> words);

private:
    void reflect(gl::Device& device, std::span<const InitialValue> values);
    void relink(gl::Device& device);
    void readWords(gl::Device& device);

    ProgramSource source_;
    Dialect dialect_ = Dialect::Native;
    gl::Object object_;
    bool refused_ = false;
    std::vector<ProgramUniform> uniforms_;
    std::vector<ProgramAttribute> attributes_;
    std::vector<BaseType> units_;
    std::vector<std::uint32_t> initialWords_;
    std::vector<std::uint32_t> uploadedWords_;
};

class ProgramCache {
public:
    Checked<std::shared_ptr<Program>> get(gl::Device& device, const ProgramSource& source,
                                          Dialect dialect, const Span& place);

private:
    WeakCache<std::tuple<Dialect, std::string, std::string>, Program> programs_;
};

}  // namespace matc::detail
