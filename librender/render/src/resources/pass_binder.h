#pragma once

#include <utility>
#include <vector>

#include "render/imitation.h"
#include "resources/builtin_values.h"
#include "resources/diagnostic_log.h"
#include "resources/loaded_pass.h"
#include "resources/texture_set.h"
#include "resources/word_table.h"

namespace matc::detail {

/// What a node brings to each of its passes. A binding without a surface is absent.
struct NodeInputs {
    TextureBinding texture{};
    TextureBinding normalMap{};
    const Overrides* overrides = nullptr;
    /// Those of a whole SpriteBatch, over which `overrides` are laid.
    const Overrides* common = nullptr;
    /// In place of `texture`.
    const TextureSet* textures = nullptr;
    bool operator==(const NodeInputs&) const = default;
};

/// What differs within a draw call, for a program that reads it. See shader/batching.h.
struct InstanceTables {
    WordTable* tags = nullptr;
    std::size_t firstTag = 0;
    WordTable* rows = nullptr;
};

/// What clips and filters bring to a pass.
struct LayerInputs {
    /// These three are for a program that is clipped. See shader/views.h.
    Surface* mask = nullptr;
    glm::ivec2 corner{0};
    bool inverted = false;
    /// What the earlier passes of a filter drew.
    TextureBinding previous{};
};

/// What stands in for a texture that no one gave.
struct DefaultTextures {
    Texture white;
    Texture whiteCube;
    Texture flatNormal;
};

/// Gives every uniform and texture unit of a program its value for one draw call, so that nothing
/// leaks from the last. A node's value beats the file's, which beats a built-in.
class PassBinder {
public:
    PassBinder(gl::Device& device, DiagnosticLog& log, const DefaultTextures& defaults,
               Owner owner);

    struct Inputs {
        const LoadedPass& pass;
        const PassProgram& program;
        const FrameInputs& frame;
        const NodeInputs& node;
        const ObjectInputs& object;
        const InstanceTables& tables;
        std::uint32_t framebuffer;
        LayerInputs layer{};
    };

    /// Returns whether the program is ready to draw.
    [[nodiscard]] bool bind(const Inputs& inputs);

    Imitation imitation = Imitation::None;

private:
    void feed(const Inputs& inputs, const Feed& feed);
    void feedNodeTexture(const NodeInputs& node, const ProgramUniform& uniform);
    void store(const Inputs& inputs, const Overrides* overrides);
    void store(const Inputs& inputs, const ProgramUniform& uniform, int element,
               const UniformValue& value);
    /// Returns whether the unit is that of a table.
    bool bindTable(const Inputs& inputs, std::uint32_t unit);
    void bindUnit(const Inputs& inputs, std::uint32_t unit);
    [[nodiscard]] bool isBlackOnPhone(const Inputs& inputs, std::uint32_t unit,
                                      TextureBinding& binding);
    const gl::Object& samplerFor(const gl::Sampling& sampling);

    gl::Device& device_;
    DiagnosticLog& log_;
    const DefaultTextures& defaults_;
    Owner owner_;
    std::vector<std::pair<gl::Sampling, gl::Object>> samplers_;
    std::vector<std::uint32_t> words_;
    std::vector<TextureBinding> units_;
    /// Keeps what resolvers returned alive until it is bound.
    std::vector<Texture> resolvedTextures_;
};

}  // namespace matc::detail
