#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/assets.h"
#include "matc/material/checked.h"
#include "matc/material/dialect.h"
#include "matc/material/properties.h"
#include "matc/material/render_state.h"

namespace matc {

/// A uniform's value as written. It gets a type only when it meets the shader's declaration.
struct Value {
    enum class Kind : std::uint8_t {
        Numbers,  ///< `0.5` or `1, 2, 3`
        Color,    ///< `#rrggbb` or `#rrggbbaa`: three or four numbers from 0 to 1
        Word,     ///< `true`, `false`, or the name of an auto-binding
    };
    Kind kind = Kind::Numbers;
    std::vector<double> numbers{};
    std::string word{};
    Span span{};
};

/// `name = value`, or `name[index] = value`.
struct Uniform {
    std::string name{};
    std::optional<int> index{};
    Value value{};
    Span span{};  ///< Of the key.
};

/// A path or a list of defines, and where it is written.
struct Text {
    std::string text{};
    Span span{};
};

/// Where each key that a file sets has its value, by the key's name.
using Origins = std::map<std::string, Span, std::less<>>;

/// `sampler name { ... }`, or `sampler name[index] { ... }`.
struct Sampler {
    std::string name{};
    std::optional<int> index{};
    std::optional<Text> path{};
    SamplerState state{};
    Origins stateOrigins{};
    Span span{};  ///< Of the header.
};

/// What a material, a technique or a pass sets.
struct Settings {
    std::optional<Text> vertexShader{};
    std::optional<Text> fragmentShader{};
    std::optional<Text> defines{};  ///< `NAME;NAME VALUE`
    std::vector<Uniform> uniforms{};
    std::vector<Sampler> samplers{};
    RenderState state{};
    Origins stateOrigins{};
};

/// One draw.
struct Pass {
    std::string id{};
    Settings settings{};
    Span span{};  ///< Of the header.
};

/// One way to draw a material: its passes, in order.
struct Technique {
    std::string id{};
    Settings settings{};
    std::vector<Pass> passes{};
    Span span{};  ///< Of the header.
};

/// A plain value: a copy shares nothing that can change. The first technique is the default.
struct Material {
    std::string id{};
    Dialect dialect = Dialect::Native;
    Settings settings{};
    std::vector<Technique> techniques{};
    Span span{};  ///< Of the header.

    /// The first technique with this id, or null.
    [[nodiscard]] const Technique* findTechnique(std::string_view techniqueId) const;
    [[nodiscard]] Technique* findTechnique(std::string_view techniqueId);
};

/// What a pass draws with: the three levels joined key by key, the innermost winning.
[[nodiscard]] Settings cascade(const Material& material, const Technique& technique,
                               const Pass& pass);

/// Loads `file#id`, or the first material of `file`. Shaders and images are not loaded.
Checked<Material> loadMaterial(const Assets& assets, std::string_view url);

/// Loads every material of a file. A mistake in one of them spares the others.
Checked<std::vector<Checked<Material>>> loadMaterials(const Assets& assets, std::string_view path);

/// Reads a `material` block, or the first one of a whole file.
Checked<Material> makeMaterial(const Assets& assets, const Properties& properties);

struct ShaderPair {
    std::string vertexShader{};
    std::string fragmentShader{};
    std::string defines{};
};

/// A material of one technique with one pass.
[[nodiscard]] Material makeMaterial(const Assets& assets, const ShaderPair& shaders);

}  // namespace matc
