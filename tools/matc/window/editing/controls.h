#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "preview/inputs.h"
#include "preview/setup.h"
#include "shader/hints.h"
#include "window/editing/address.h"
#include "window/editing/define_boxes.h"

// What can be changed about a pass, and by what kind of widget. Nothing here draws.
namespace matc::tool {

enum class Widget : std::uint8_t {
    Numbers,
    Color,
    Toggle,    ///< Between `words[0]` for off and `words[1]` for on.
    Choice,    ///< Among `words`.
    Channels,  ///< A colour mask.
    Text,
    Image,
    Guessed,  ///< A stand-in that follows the preview; `words[0]` would make it a constant.
    Label,    ///< It cannot be changed.
};

struct Control {
    ValueAddress address{};
    std::string label{};
    Widget widget = Widget::Label;
    std::string value{};  ///< As Draft::set() takes it.
    std::vector<std::string> words{};
    UniformType type{};
    Hint hint{};
    Span origin{};           ///< Where the file gives the value; without a file for a default.
    bool unused = false;     ///< It has no effect as the pass stands.
    bool byteColor = false;  ///< It is written as `#rrggbb`.
    std::string image{};     ///< The name of an image in Assets::files(), if it is found.
    std::vector<Control> parts{};    ///< The other keys of a sampler.
    std::vector<DefineBox> boxes{};  ///< Of `defines`.

    /// Whether it names its image through the `aliases` of `game.config`.
    [[nodiscard]] bool hasAlias() const {
        return widget == Widget::Image && value.starts_with('@');
    }

    /// `value` as numbers, and back. A colour's channels that moved are rounded.
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] std::string textOf(std::span<const double> moved) const;
};

struct PassControls {
    std::string name{};
    std::vector<Control> uniforms{};
    std::vector<Control> textures{};
    std::vector<Control> standIns{};
    std::vector<Control> state{};
    std::vector<Control> shader{};
    std::vector<Control> automatic{};  ///< What the engine sets.
};

/// A technique as it is shown.
struct ControlSource {
    const Assets& assets;
    const Material& material;
    BlockName materialName;
    const Setup& setup;
    std::span<const ShaderInput> inputs;
    const Hints& hints;
    bool onSprite;
    bool onlyStandIns = false;  ///< There is no file to which other changes could be saved.
};

/// Each control's address is the level at which the target engine would take a new value.
[[nodiscard]] PassControls makeControls(const ControlSource& source, std::size_t pass);

/// `hints`, completed by those in the shaders of the setup's technique.
[[nodiscard]] Hints hintsOfShaders(const Assets& assets, const Material& material,
                                   const Setup& setup, Hints hints = {});

/// A slider's range for a value without a hint: round numbers, with room to either side.
[[nodiscard]] ValueRange guessRange(double value, bool whole);

/// The id of a material, technique or pass, with its type when the id is a number or absent.
[[nodiscard]] std::string labelOf(const std::string& id, std::string_view type, std::size_t index);

}  // namespace matc::tool
