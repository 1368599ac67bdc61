#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "matc/render/sprite_sheet.h"
#include "scene_file/fields.h"
#include "scene_file/scene_desc.h"

namespace matc {

inline constexpr std::array<std::string_view, 2> kFilterWords{"nearest", "linear"};

/// Finds what nodes name, and puts each texture, material and model into the scene once.
/// What cannot be had is reported once, and gives nothing.
class SceneLibrary {
public:
    SceneLibrary(const Assets& assets, const LevelOptions& options, SceneDesc& scene,
                 Diagnostics& diagnostics)
        : assets_(assets), levelOptions_(options), scene_(scene), diagnostics_(diagnostics) {}

    /// One entry of `textures`, or of `sheets`.
    void declareTexture(const Field& entry);
    void declareSheet(const Field& entry);

    /// By its key, or by the path of an image.
    [[nodiscard]] SceneIndex texture(const Field& reference);

    struct Frame {
        SceneIndex texture;
        PackedSprite sprite;
    };
    /// From the first sheet that has a frame of this name.
    [[nodiscard]] std::optional<Frame> frame(const Field& name) const;

    /// Of a material file, or of a shader by itself.
    [[nodiscard]] SceneIndex material(const Field& url, const Field* technique,
                                      std::vector<std::string> defines);

    /// `paths` are the font and its fallbacks.
    [[nodiscard]] SceneIndex font(const std::vector<Field>& paths, const FontOptions& options);
    /// Warns at `mention` of what the font lacks for this label.
    void checkGlyphs(const LabelContent& label, const Span& mention);

    /// A built-in shape, or a model file.
    [[nodiscard]] SceneIndex model(const Field& reference);
    [[nodiscard]] SceneIndex addModel(ModelDesc model);
    /// The colour image of each of a model's materials, where it exists.
    [[nodiscard]] std::vector<SceneIndex> texturesOfModel(std::size_t model, const Span& mention);

    /// A level or a model, with the clips of another file if `clips` names one. Null if it cannot
    /// be had.
    [[nodiscard]] std::shared_ptr<const Level> level(const Field& file, const Field* clips);

private:
    /// Takes the diagnostics, and ties those that lie in other files to `mention`.
    template <class T>
    std::optional<T> take(Checked<T> checked, const Span& mention);
    [[nodiscard]] std::optional<std::string> fileOf(const Field& path);
    /// Null if it cannot be had.
    [[nodiscard]] text::FacePtr face(const Field& path);
    [[nodiscard]] SceneIndex addTexture(TextureEntry entry);
    [[nodiscard]] SceneIndex addModelImage(const ImageDesc& image, const Span& mention);

    const Assets& assets_;
    const LevelOptions& levelOptions_;
    SceneDesc& scene_;
    Diagnostics& diagnostics_;
    std::map<std::string, SceneIndex> textures_;
    std::map<std::string, Frame> frames_;
    bool sheetFailed_ = false;
    std::map<std::tuple<std::string, std::string, std::vector<std::string>>, SceneIndex> materials_;
    std::map<std::string, text::FacePtr> faces_;
    std::map<std::tuple<std::vector<text::FacePtr>, bool, Filter>, SceneIndex> fonts_;
    std::map<std::string, SceneIndex> models_;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Level>> levels_;
    std::size_t levelParts_ = 0;
    std::map<std::size_t, std::vector<SceneIndex>> modelTextures_;
};

/// Moves a diagnostic about a file as a whole to `mention`. One with a place in another file gets
/// `mention` as a related place.
void tieToMention(Diagnostic& diagnostic, const Span& mention);

}  // namespace matc
