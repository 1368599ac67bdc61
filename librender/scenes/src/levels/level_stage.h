#pragma once

#include <map>
#include <vector>

#include "scene_file/scene_desc.h"
#include "scenes/engine_programs.h"

namespace matc {

/// Puts the levels and models of a scene in it. Once all nodes are placed, it gives those that
/// wear an engine's materials those materials, and their order.
class LevelStage {
public:
    LevelStage(Renderer& renderer, const Assets& assets, const SceneDesc& desc,
               const SceneLoading& loading, Diagnostics& diagnostics)
        : renderer_(renderer),
          assets_(assets),
          desc_(desc),
          loading_(loading),
          out_(diagnostics),
          images_(assets) {}

    Checked<PlacedLevel> place(const NodeEntry& entry, Scene& scene, const Node& parent);

    /// That which is imitated in drawing it, or null.
    [[nodiscard]] const Engine* engineOf(const MaterialUse& use) const;
    /// Whether a node of the scene's own is drawn as an engine would.
    [[nodiscard]] bool takes(const AppearanceEntry& appearance) const;
    void addNode(const NodeEntry& entry, const Drawable& node, WornBy wornBy);

    void finish();

private:
    /// The last is for what the renderer orders as its engine does anyway.
    enum class Turn : std::uint8_t { Opaque, Blended, Tagged, Own };

    struct Draw {
        const NodeEntry* entry = nullptr;
        Drawable node{};
        const MaterialUse* use = nullptr;  ///< Null for the model's own look.
        Turn turn = Turn::Opaque;
        ModelInstance instance{};  ///< Empty for a node of the scene's own.
        std::size_t part = 0;      ///< In that.
        WornBy wornBy = WornBy::Mesh;
    };

    [[nodiscard]] Turn turnOf(const LevelPart& part, const MaterialUse* use) const;
    void order();
    /// With one technique, whose passes hold all their settings and what the game supplies.
    [[nodiscard]] MaterialUse prepare(const Draw& draw);
    [[nodiscard]] std::size_t addTo(EnginePrograms& programs, const Draw& draw);
    /// Whether the values of its node go into its material, where they can be left over.
    [[nodiscard]] bool isSupplied(const Draw& draw) const;
    void supply(const UniformEntry& value, bool overrides, Dialect dialect, Settings& pass) const;
    [[nodiscard]] LoadedMaterial load(const MaterialUse& use);
    void keepFlaws(Diagnostics found, const Span& mention);

    Renderer& renderer_;
    const Assets& assets_;
    const SceneDesc& desc_;
    const SceneLoading& loading_;
    Diagnostics& out_;
    ImageProbes images_;
    std::map<const Level*, Model> models_;
    std::vector<Draw> draws_;
    bool hasOtherMeshes_ = false;
};

}  // namespace matc
