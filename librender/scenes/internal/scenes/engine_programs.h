#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "matc/render/renderer.h"
#include "material/builtins.h"
#include "material/engine.h"
#include "scenes/image_probes.h"
#include "scenes/level.h"
#include "shader/interface.h"

namespace matc {

enum class WornBy : std::uint8_t {
    Mesh,
    FlatNode,  ///< A 2D node whose vertices stay in its own space.
    Sprite,
};

/// Follows what an engine's programs and texture units hold from one draw of a frame to the next,
/// to give each draw the values that nothing sets for it.
class EnginePrograms {
public:
    /// The uniforms and bindings of which `gameSets` is true are left to the renderer.
    EnginePrograms(Renderer& renderer, const Assets& assets, const Engine& engine,
                   std::function<bool(std::string_view)> gameSets);

    /// One technique of a material from an EngineReader. The result stands for it in the other
    /// calls. The errors of its images go to `errors`, and it is drawn without those.
    std::size_t add(MaterialUse use, std::size_t technique, WornBy wornBy, Diagnostics& errors);

    /// The uniforms that its shaders use, and that neither it, the engine nor the game sets.
    [[nodiscard]] const std::vector<Declaration>& unsetIn(std::size_t material) const {
        return materials_[material].unset;
    }

    /// Whether it is on a sprite, whose vertices are in world space already, and takes its matrix.
    [[nodiscard]] bool movesAgain(std::size_t material) const;

    /// The technique for the next draw, with every uniform set. Equal draws get the same object.
    const MaterialUse& draw(std::size_t material, const glm::mat4& world);

private:
    using Element = std::pair<std::string, int>;

    /// A value or an image that a draw left behind.
    struct Leftover {
        std::size_t serial = 0;
        std::variant<Uniform, Sampler> value;
        glm::mat4 world{1};  ///< Of that draw.
    };
    using Held = std::map<Element, Leftover>;

    struct KnownPass {
        Held* program = nullptr;  ///< Null if each pass has storage of its own.
        Held own{};
        std::vector<Uniform> zeros{};
        std::vector<std::pair<Element, UniformType>> samplers{};  ///< In the order of their units.
        std::vector<const BuiltinSpec*> movingAgain{};  ///< The matrices that hold a sprite's.
    };
    struct Known {
        MaterialUse use;
        WornBy wornBy = WornBy::Mesh;
        std::vector<std::string> units{};  ///< The samplers of an engine that numbers them from 0.
        std::vector<KnownPass> passes{};
        std::vector<Declaration> unset{};
    };

    void noteImages(Known& known);
    KnownPass study(Known& known, Settings& settings);
    void fitSamplers(const Known& known, const ProgramInterface& program, Settings& settings);
    void findUnset(Known& known, const Declaration& declared, Settings& settings, KnownPass& pass);
    /// What the pass takes over from earlier draws. It then leaves its own behind.
    Held enter(const KnownPass& pass, const glm::mat4& world);
    void fill(const Material& material, const KnownPass& pass, const Held& inherited,
              Settings& settings);
    /// Gives it the state that it is sampled with. False if OpenGL then finds it incomplete.
    bool settle(const Material& material, Sampler& sampler);
    Value matrixOf(Builtin builtin, const glm::mat4& world, std::size_t serial);
    Value blackImage(BaseType type);

    Renderer& renderer_;
    const Assets& assets_;
    const Engine& engine_;
    std::function<bool(std::string_view)> gameSets_;
    ImageProbes images_;
    std::vector<Known> materials_;
    std::map<std::string, Held> programs_;  // By shaders and defines.
    std::optional<Leftover> firstUnit_;
    std::set<std::string> mipmapped_;
    std::map<std::string, SamplerState> lastStates_;  // By image.
    std::set<BaseType> blackImages_;
    std::size_t serial_ = 0;
    std::map<std::vector<std::size_t>, MaterialUse> filled_;
};

}  // namespace matc
