#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "preview/live/bundle.h"
#include "preview/live/image_budget.h"
#include "preview/options.h"
#include "preview/output/tiles.h"
#include "preview/settings.h"

namespace matc::tool {

class RecordedFiles;

/// Gathers tiles into a Bundle, with just the files that drawing them reads. It needs no OpenGL.
class Packer {
public:
    /// `size` is that of the still pictures.
    Packer(const PreviewOptions& options, glm::ivec2 size);

    struct Added {
        std::optional<std::size_t> place;  ///< In the bundle. Nothing if it cannot be drawn.
        Diagnostics diagnostics;
    };
    Added add(const Tile& tile);

    struct Packed {
        std::string bundle;
        ScaledImages scaled;
        std::set<std::string> outerFolders;  ///< Those of files that lie outside the projects.
    };
    /// Throws ToolError if it is too large for a page.
    [[nodiscard]] Packed finish() &&;

private:
    struct Source {
        std::size_t index;
        std::shared_ptr<RecordedFiles> files;
        Assets assets;  ///< The project's, over `files`.
        PreviewSettings settings;
    };

    Source& sourceOf(const ProjectPtr& project);
    void readOnce(const Assets& assets, const std::string& name);
    [[nodiscard]] Diagnostics readInputs(const Source& source, const Material& material,
                                         const Setup& setup);
    /// False if the page's meshes would then take more than `room` bytes.
    const Checked<bool>& readMesh(const Source& source, const std::string& mesh,
                                  const std::string& clip, std::size_t room);
    /// Those of the tile's objects that the page has room for.
    void addObjects(const Source& source, const Tile& tile, Setup& setup);

    const PreviewOptions& options_;
    Bundle bundle_;
    std::map<ProjectPtr, Source> sources_;
    std::set<std::string> tops_;
    std::set<std::string> read_;
    std::map<std::tuple<std::string, std::string, std::size_t>, Checked<bool>> meshes_;
    std::size_t bytesOfMeshes_ = 0;
};

}  // namespace matc::tool
