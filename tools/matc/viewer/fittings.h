#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "preview/live/bundle.h"
#include "window/editing/controls.h"
#include "window/editing/draft.h"

namespace matc::tool {

/// Among the meshes, it stands for whichever of Setup::objects suits.
inline constexpr std::string_view kOwnObject = "its own object";

/// What a visitor has changed, in the two forms that can be copied.
struct ChangedLines {
    std::string lines{};  ///< The new lines and calls, under comments that say where they go.
    std::string patch{};  ///< For `git apply`. It lacks what the game's code supplies.
    std::size_t count = 0;
};

/// The tiles of a bundle, as a visitor has changed them. Nothing here draws, so it outlasts the
/// context.
class Fittings {
public:
    explicit Fittings(Bundle bundle);

    /// Without its files.
    [[nodiscard]] const Bundle& bundle() const { return bundle_; }
    [[nodiscard]] const Assets& assetsOf(std::size_t tile) const;
    /// The built-in meshes, then the models that any tile is shown on.
    [[nodiscard]] const std::vector<std::string>& meshes() const { return meshes_; }

    struct Fitting {
        Material material{};
        BlockName name{};
        Setup setup{};
        std::optional<Hints> hints{};
        std::string calls{};  ///< By which a game gives the stand-ins that were changed.
    };
    /// Its material is read from the text with all the changes. Throws ToolError.
    Fitting& read(std::size_t tile);
    /// One for each pass that is shown. `inputs` are what showing read() gave.
    [[nodiscard]] std::vector<PassControls> controlsOf(std::size_t tile,
                                                       std::span<const ShaderInput> inputs,
                                                       bool onSprite);

    [[nodiscard]] bool isChanged(std::size_t tile, const Control& control) const;
    /// Throws ToolError if the file cannot hold the value.
    void set(std::size_t tile, const Control& control, const std::string& value);
    void revert(std::size_t tile, const Control& control);

    [[nodiscard]] ChangedLines changes() const;

private:
    [[nodiscard]] bool isStandInChanged(std::size_t tile, const std::string& name) const;

    Bundle bundle_;
    std::vector<Assets> assets_;
    std::map<std::string, std::string> generated_;  // Texts by their names in the bundle.
    std::vector<std::string> meshes_;
    std::map<std::size_t, Fitting> fittings_;
    struct DraftedFile {
        std::string label;
        Draft draft;
    };
    std::map<std::string, DraftedFile> drafts_;
};

}  // namespace matc::tool
