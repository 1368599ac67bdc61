#pragma once

#include <map>
#include <vector>

#include "scene_file/scene_desc.h"

namespace matc {

/// Puts the levels and models of a scene in it. Once all nodes are placed, it gives the meshes that
/// wear an engine's materials those materials, and their order.
class LevelStage {
public:
    LevelStage(Renderer& renderer, const Assets& assets, const SceneDesc& desc,
               const SceneLoading& loading, Diagnostics& diagnostics)
        : renderer_(renderer), assets_(assets), desc_(desc), loading_(loading), out_(diagnostics) {}

    Checked<PlacedLevel> place(const NodeEntry& entry, Scene& scene, const Node& parent);

    /// Whether a mesh of the scene's own is drawn as the engine would.
    [[nodiscard]] bool takes(const AppearanceEntry& appearance) const;
    void addMesh(const NodeEntry& entry, const MeshNode& mesh);

    void finish();

private:
    enum class Turn : std::uint8_t { Opaque, Blended, Tagged };

    struct Draw {
        const NodeEntry* entry = nullptr;
        MeshNode mesh{};
        const MaterialUse* use = nullptr;  ///< Null for the model's own look.
        Turn turn = Turn::Opaque;
        ModelInstance instance{};  ///< Empty for a mesh of the scene's own.
        std::size_t part = 0;      ///< In that.
    };

    [[nodiscard]] bool isEngines(const MaterialUse& use) const;
    [[nodiscard]] Turn turnOf(const LevelPart& part, const MaterialUse* use) const;
    void order();
    /// With one technique, whose passes hold all their settings and what the game supplies.
    [[nodiscard]] MaterialUse prepare(const Draw& draw);
    void supply(const UniformEntry& value, bool overrides, Dialect dialect, Settings& pass) const;
    void dropAbsentImages(const MaterialUse& use, Settings& pass);
    [[nodiscard]] LoadedMaterial load(const MaterialUse& use);
    void keepFlaws(Diagnostics found, const Span& mention);

    Renderer& renderer_;
    const Assets& assets_;
    const SceneDesc& desc_;
    const SceneLoading& loading_;
    Diagnostics& out_;
    std::map<const Level*, Model> models_;
    std::map<std::string, Diagnostics> images_;  // What is wrong with each.
    std::vector<Draw> draws_;
    bool hasOtherMeshes_ = false;
};

}  // namespace matc
