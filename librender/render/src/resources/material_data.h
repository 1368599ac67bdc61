#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "resources/file_stamps.h"
#include "resources/loaded_pass.h"
#include "resources/owned.h"
#include "resources/sprite_framing.h"

namespace matc::detail {

/// All that is needed to load a material again.
struct MaterialRecipe {
    /// A URL, or what was made in code.
    std::variant<std::string, Material> origin;
    MaterialOptions options{};
    /// Above 0, the room for joints that its shaders are asked to make.
    std::size_t joints = 0;
    GlslFlavor flavor = GlslFlavor::Core330;
};

struct MaterialData : Owned {
    MaterialRecipe recipe;
    /// Counts up with each material loaded, so that sorting by it is the same in every run.
    std::uint64_t serial = 0;
    std::vector<LoadedPass> passes{};
    /// The material file and shaders. Images are reloaded by the texture cache.
    FileStamps stamps{};
    std::vector<std::string> images{};
    Diagnostics warnings{};
    std::string reloadOutcome{};
    /// The last reload named a file that is not there, so no stamp will tell when it appears.
    bool awaitsFile = false;
    bool checkedForJoints = false;
    std::size_t techniqueIndex = 0;
    std::string technique{};
    /// The same material built for meshes with joints, by their number. Null where that is no use.
    std::map<std::size_t, std::shared_ptr<MaterialData>> skinning{};
    SpriteFraming framing{};

    [[nodiscard]] bool bottomRowFirst() const {
        return infoOf(passes.front().values().dialect).bottomRowFirst;
    }
    template <class Predicate>
    [[nodiscard]] bool anyPass(Predicate predicate) const {
        return std::ranges::any_of(passes, predicate);
    }
    [[nodiscard]] bool readsPalette() const {
        return anyPass(
            [](const LoadedPass& pass) { return pass.plain().feedsOn(Builtin::MatrixPalette); });
    }
};

}  // namespace matc::detail
