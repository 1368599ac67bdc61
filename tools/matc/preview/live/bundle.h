#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "matc/material/dialect.h"
#include "preview/setup.h"
#include "preview/view.h"

// What a live gallery hands to the viewer in its page. Only a viewer of the same release reads it.
namespace matc::tool {

/// As in AssetsOptions. The last two have one element or none.
struct BundledProject {
    std::vector<std::string> roots{};
    std::vector<Dialect> dialect{};
    std::vector<Dialect> target{};
};

/// Shaders that no material file pairs.
struct BundledProgram {
    Dialect dialect = Dialect::Native;
    std::string vertex{};
    std::string fragment{};
    std::string defines{};
    std::string codeExtension{};  ///< Of the file of code that loads them, if that is known.
};

struct BundledTile {
    std::size_t project = 0;
    std::string label{};       ///< Its file, from the project's top folder.
    std::string file{};        ///< That of the material. Empty for a program.
    std::uint32_t offset = 0;  ///< Where the material starts in it.
    BundledProgram program{};
    Setup setup{};
};

struct Bundle {
    std::vector<BundledProject> projects{};
    std::vector<BundledTile> tiles{};
    /// Bytes by name. Those among `stock:` are generated partners.
    std::map<std::string, std::string> files{};
    std::map<std::string, std::string> links{};  ///< FileSystem::linkTarget().
    View view{};                                 ///< Of the still pictures.
    glm::ivec2 size{1};
    std::string viewName = "color";  ///< For chooseView(), of every picture.
};

[[nodiscard]] std::string encodeBundle(const Bundle& bundle);
/// Throws ToolError if the bytes are no bundle.
[[nodiscard]] Bundle decodeBundle(std::string_view bytes);

}  // namespace matc::tool
