#include "preview/live/bundle.h"

#include <nlohmann/json.hpp>

#include "common/exit_code.h"
#include "preview/live/view_json.h"

namespace matc::tool {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Choices, mesh, image, standIns, clip)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Prop, mesh, parts, image, clip, degrees, defines, images, reason,
                                   isGuess)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, technique, hiddenPasses, choices, overrides,
                                   suppliedDefines, fromCode, objects)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BundledProject, roots, dialect, target)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BundledProgram, dialect, vertex, fragment, defines,
                                   codeExtension)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BundledTile, project, label, file, offset, program, setup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bundle, projects, tiles, files, links, view, size, viewName)

// MessagePack, because its strings hold any bytes: images, and names that are not UTF-8.
std::string encodeBundle(const Bundle& bundle) {
    std::string bytes;
    nlohmann::json::to_msgpack(bundle, bytes);
    return bytes;
}

Bundle decodeBundle(std::string_view bytes) {
    try {
        return nlohmann::json::from_msgpack(bytes).get<Bundle>();
    } catch (const nlohmann::json::exception&) {
        throw ToolError("the page is damaged, or its viewer is of another version of matc");
    }
}

}  // namespace matc::tool
