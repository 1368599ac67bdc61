#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "preview/catalog.h"
#include "preview/engine_view.h"
#include "preview/material_preview.h"
#include "preview/objects/finder.h"
#include "preview/options.h"
#include "preview/settings.h"
#include "window/editing/controls.h"
#include "window/editing/draft.h"
#include "window/editing/history.h"
#include "window/exhibit.h"

namespace matc::tool {

/// One material file, open for editing. The picture is always drawn from the text that saving would
/// write. Or one shader, of which only the stand-ins change. What the user asks for and cannot have
/// is a ToolError.
class Workbench final : public Exhibit {
public:
    /// `url` is `FILE[#PATH]`, as the project's assets find it. The path of ids leads to a
    /// material, or to a block inside one.
    Workbench(const std::string& url, const Project& project, PreviewOptions options,
              const RendererOptions& gl, Watchdog& watchdog);

    /// Carries on with the selection, the changes and the history of a workbench on the same file.
    void takeOver(const Workbench& earlier);

    bool finishChecks() override;
    [[nodiscard]] bool isAnimated() const override { return preview_->isAnimated(); }

    /// The selected material with its changes; null until the file has once been sound.
    [[nodiscard]] const Material* material() const { return entry_ ? &entry_->material : nullptr; }
    [[nodiscard]] bool isShader() const { return shader_.has_value(); }
    /// Of the file's materials, or of the shader's programs.
    [[nodiscard]] std::vector<std::string> materialLabels() const;
    /// Its place among those.
    [[nodiscard]] std::size_t materialIndex() const { return materialIndex_; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const MaterialPreview& preview() const { return *preview_; }
    /// Those of the preview, with their marks.
    [[nodiscard]] const std::vector<StandIn>& standIns() const { return standIns_; }
    void selectMaterial(std::size_t index);
    /// The material and technique of a pass that was drawn from this file, with its changes.
    void select(const PassOrigin& origin);
    void selectTechnique(std::size_t index);
    void showPass(std::size_t pass, bool shown);
    /// As in Choices. They are remembered for this material.
    void chooseMesh(const std::string& mesh);
    void chooseClip(const std::string& clip);
    void chooseImage(const std::string& path);

    /// One for each pass. Any change replaces them.
    [[nodiscard]] const std::vector<PassControls>& controls() const { return controls_; }
    /// Whether the material has a value from a parent or a shared variable.
    [[nodiscard]] bool isInherited(const Control& control) const;
    /// Until endGesture(), the changes of one control are one step to undo. An empty value gives a
    /// stand-in back to the preview.
    void set(const Control& control, const std::string& value);
    /// The value by which the game finds an image for a sampler: the alias that it has or another
    /// one, if that points at the file, and else a path. `path` is absolute.
    [[nodiscard]] std::string spellImage(const Control& control, const std::string& path) const;
    /// Gives the material a stand-in's value.
    void adopt(const Control& standIn);
    /// Takes back an unsaved change, in favour of the file's value.
    void revert(const ValueAddress& address);
    void keepMine(const ValueAddress& address);
    void endGesture();

    /// The calls by which the game would give the stand-ins.
    [[nodiscard]] std::string standInsAsCode() const;

    [[nodiscard]] const History& history() const { return history_; }
    void undo();
    void redo();

    [[nodiscard]] const Draft& draft() const { return draft_; }
    void save();

private:
    void reload(const std::vector<std::string>& changed) override;
    Statistics draw(const RenderTarget& target, const View& view) override;
    [[nodiscard]] std::optional<Subject> subject() override { return preview_->subject(); }
    Diagnostics showOn(PhoneTwin& phone) override;
    [[nodiscard]] Suspect suspect() const override;

    void reloadImages();
    [[nodiscard]] bool showsImage(const std::string& name) const;
    void findWanted();
    void findSelection();
    void findProgram();
    void reloadShader();
    /// Null unless a shader is open, and has one.
    [[nodiscard]] const GameProgram* program() const;
    void findSetup();
    [[nodiscard]] Diagnostics show(const Setup& setup);
    [[nodiscard]] bool isAsEngine() const;
    void findStandIns();
    void showAgain();
    void rebuildControls();
    void publishDiagnostics();
    void startAfresh();
    void take(const Step& step);
    void choose(std::string Choices::* choice, std::string PreviewOptions::* option,
                const std::string& value);
    [[nodiscard]] Diagnostics runChecker() const;

    PreviewOptions options_;
    std::string
        wantedId_;  // From the URL, until the file has such a material or another is picked.
    std::optional<Catalog> shader_;  // When it is one that is open. The draft is then empty.
    Draft draft_;
    History history_;
    PreviewSettings settings_;
    std::optional<ObjectFinder> finder_;  // Made at first need.
    std::shared_ptr<MemoryFiles> editedFiles_;
    Checker checker_;
    std::unique_ptr<MaterialPreview> preview_;
    GameScans scans_{options_.project};
    const bool asEngine_ = options_.asEngine;
    std::optional<EngineView> engine_;
    std::vector<StandIn> standIns_;

    std::optional<BlockName> materialName_;
    std::size_t materialIndex_ = 0;
    std::optional<BlockName> techniqueName_;
    std::optional<MaterialEntry> entry_;
    std::pair<BlockName, Choices> remembered_;
    Choices choices_;
    Setup setup_;
    std::optional<Hints> hints_;
    std::vector<PassControls> controls_;

    Diagnostics imageErrors_;
    Diagnostics previewDiagnostics_;
    Diagnostics checkDiagnostics_;
    bool hasPicture_ = false;
    bool checksDue_ = false;
    bool choicesUnsaved_ = false;
};

}  // namespace matc::tool
