#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "matc/render/renderer.h"
#include "material/engine.h"
#include "material/uniform_type.h"
#include "scenes/level.h"

namespace matc {

/// Follows what an engine's programs and texture units hold from one draw of a frame to the next,
/// to give each draw the values that nothing sets for it.
class EnginePrograms {
public:
    /// The uniforms of which `gameSets` is true are left to the renderer.
    EnginePrograms(Renderer& renderer, const Assets& assets, const Engine& engine,
                   std::function<bool(std::string_view)> gameSets);

    /// A material of one technique whose passes hold all their settings. It loses the values that
    /// OpenGL refuses, and the result stands for it in draw().
    std::size_t add(MaterialUse use);

    struct Filled {
        std::size_t serial = 0;  ///< Equal for draws with the same values.
        const MaterialUse* use = nullptr;
    };
    /// The material for the next draw, with every uniform set.
    Filled draw(std::size_t material, const glm::mat4& world);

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
        Held* program = nullptr;
        Held own{};
        std::vector<Uniform> zeros{};
        std::vector<std::pair<Element, UniformType>> samplers{};  ///< In the order of their units.
    };
    struct Known {
        MaterialUse use;
        std::vector<KnownPass> passes{};
    };

    KnownPass study(const MaterialUse& use, Settings& settings);
    /// What the pass takes over from earlier draws. It then leaves its own behind.
    Held enter(const KnownPass& pass, const glm::mat4& world);
    void fill(const KnownPass& pass, const Held& inherited, Settings& settings);
    Value frozen(const Uniform& uniform, const Leftover& leftover);
    Value blackImage(BaseType type);

    Renderer& renderer_;
    const Assets& assets_;
    const Engine& engine_;
    std::function<bool(std::string_view)> gameSets_;
    std::vector<Known> materials_;
    std::map<std::string, Held> programs_;  // By shaders and defines.
    std::optional<Leftover> firstUnit_;
    std::set<std::string> mipmapped_;
    std::set<BaseType> blackImages_;
    std::size_t serial_ = 0;
    std::map<std::vector<std::size_t>, std::pair<std::size_t, MaterialUse>> filled_;
};

}  // namespace matc
