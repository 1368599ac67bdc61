#pragma once

#include <memory>
#include <set>
#include <string>

#include "matc/render/sprite_sheet.h"
#include "resources/file_stamps.h"
#include "resources/texture_cache.h"

namespace matc::detail {

class SceneData;

struct SheetData {
    std::string path;
    TextureOptions options;
    Texture texture{};
    /// When the sprites last took their frames.
    glm::ivec2 textureSize{0};
    /// Sprites point at these, so none is ever erased.
    decltype(SpriteSheet::sprites) sprites{};
    /// Those that have shown one of its frames.
    std::set<std::weak_ptr<SceneData>, std::owner_less<>> scenes{};
    FileStamps stamps{};
    std::string reloadOutcome{};
    /// The last reload failed over another file than the sheet, which no stamp watches.
    bool awaitsImage = false;
};

/// Loads sprite sheets with their images, shares them, and reloads them.
class SheetCache {
public:
    SheetCache(Assets assets, TextureCache& textures);

    Checked<LoadedSheet> load(std::string_view path, const TextureOptions& options);
    /// Comes after the textures' own reload. Returns how many were reloaded.
    int reloadChanged(DiagnosticLog& log);

private:
    /// Fills `into` from its path and options.
    [[nodiscard]] Diagnostics read(SheetData& into);
    /// False if it stays as it was.
    bool reload(SheetData& sheet, DiagnosticLog& log);

    Assets assets_;
    TextureCache& textures_;
    WeakCache<std::string, SheetData> sheets_;
};

/// A name that it never had is a UsageError.
[[nodiscard]] const decltype(SheetData::sprites)::value_type& entryOf(const LoadedSheet& sheet,
                                                                      std::string_view name);

/// Gives the sprites that show `sheet` its present frames; `before` has the ones that they took.
void followSheet(const SheetData& sheet, const decltype(SheetData::sprites)& before);

}  // namespace matc::detail
