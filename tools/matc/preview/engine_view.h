#pragma once

#include <optional>

#include "material/engine_reader.h"
#include "preview/catalog.h"
#include "preview/game_values.h"
#include "preview/material_preview.h"

// --as-engine, for a material or a shader by itself.
namespace matc::tool {

/// The engine that would draw it: the project's, or else that of its dialect. Null for a stock
/// material, and for a native one in a project without an engine.
[[nodiscard]] const Engine* engineThatDraws(const Project& project, const Material& material);

/// Makes warnings of the syntax errors of a file that an engine reads, since it may get past them.
void leaveSyntaxToEngine(Catalog& catalog);

/// Makes of a material the one that its engine ends up drawing, and shows that.
class EngineView {
public:
    /// Both outlive it.
    EngineView(const Project& project, GameScans& scans);

    /// For one that engineThatDraws(). It needs no OpenGL. The errors say why nothing would be
    /// drawn, and the warnings why the picture may not be what the file means.
    [[nodiscard]] Diagnostics read(const MaterialEntry& entry, const GameProgram* program,
                                   std::size_t technique);

    /// After a read() without errors, with the setup of the ordinary preview. After errors,
    /// `preview` may hold the ordinary picture.
    [[nodiscard]] Diagnostics show(Renderer& renderer, MaterialPreview& preview, Setup setup);

    // What show() has given the preview.
    [[nodiscard]] const Material& material() const { return shown_; }
    [[nodiscard]] const Setup& setup() const { return setup_; }

    /// What it has made up besides the preview's own.
    [[nodiscard]] const std::vector<StandIn>& standIns() const { return standIns_; }

private:
    [[nodiscard]] Diagnostics check(const MaterialEntry& entry, const GameProgram* program);
    [[nodiscard]] Diagnostics findTechnique(const Technique& meant, bool withOtherPasses);
    /// Keeps the mesh of the ordinary preview, on which a black picture can be compared with it.
    /// Returns whether something says that the game uses that.
    bool keepMesh(MaterialPreview& preview);

    const Project& project_;
    GameScans& scans_;
    Checker checker_;
    std::optional<MaterialFile> checkedFile_;
    Diagnostics ofCheckedFile_;

    const Engine* engine_ = nullptr;
    Material meant_;
    Material read_;
    std::size_t technique_ = 0;  // In `read_`.
    GameValues game_;
    bool isGuess_ = false;  // The game may compile it otherwise.
    bool isKnownOnSprite_ = false;

    Material shown_;
    Setup setup_;
    std::vector<StandIn> standIns_;
};

}  // namespace matc::tool
