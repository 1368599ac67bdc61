#include "validate/scene_check.h"

#include <algorithm>
#include <map>
#include <set>

#include "check/shader_checker.h"
#include "preview/origin.h"
#include "scenes/scene_file.h"

namespace matc::tool {
namespace {

/// The errors of the materials' files, with their shaders compiled as the scene will have them.
/// A file is checked once for all its materials, and again only while one has other defines left.
void checkMaterialFiles(const Assets& assets, const std::vector<MaterialUse>& uses,
                        Diagnostics& out) {
    struct FileUse {
        std::map<std::string, std::vector<std::vector<std::string>>> definesById;
        std::set<std::string> onSprites;
        std::vector<Span> mentionOfRound;
    };
    std::map<std::string, FileUse> files;
    for (const MaterialUse& use : uses) {
        FileUse& file = files[originOf(use.material)];
        if (use.isOnSprite) file.onSprites.insert(use.material.id);
        auto& variants = file.definesById[use.material.id];
        if (std::ranges::count(variants, use.options.defines) > 0) continue;
        variants.push_back(use.options.defines);
        if (variants.size() > file.mentionOfRound.size())
            file.mentionOfRound.push_back(use.mention);
    }
    const FileUse* current = nullptr;
    std::size_t round = 0;
    const auto supplied = [&](const std::string& /*file*/, const std::string& id) {
        const auto used = current->definesById.find(id);
        if (used == current->definesById.end()) return Supplied{};
        return Supplied{.defines = used->second[std::min(round, used->second.size() - 1)],
                        .isOnSprite = current->onSprites.contains(id)};
    };
    const Checker checker(assets, {.mobile = false, .supplied = supplied});
    for (const auto& [name, file] : files) {
        current = &file;
        for (round = 0; round < file.mentionOfRound.size(); ++round) {
            keepErrors(checker.check(name), file.mentionOfRound[round], out);
        }
    }
}

}  // namespace

Diagnostics checkSceneFile(const Assets& project, const std::string& name) {
    const Assets assets = assetsForScene(project, name);
    SceneFindings found = examineSceneFile(assets, name);
    checkMaterialFiles(assets, found.materials, found.diagnostics);
    sortAndMerge(found.diagnostics);
    return std::move(found.diagnostics);
}

LevelOptions levelOptionsOf(const CheckOptions& options) {
    if (!options.supplied) return {};
    return {.optionsOf = [supplied = options.supplied](const Material& material) {
        return MaterialOptions{.defines =
                                   supplied(material.span.file->name(), material.id).defines};
    }};
}

Diagnostics checkLevel(const Checker& checker, const Assets& assets, const CheckOptions& options,
                       const std::string& name) {
    const auto document = loadDocument(assets, name);
    if (!document) return document.diagnostics();
    LevelOptions reading = levelOptionsOf(options);
    reading.wholeTerrains = false;
    const Checked<matc::Level> level = readLevel(assets, name, reading);
    return CheckerAccess::checkLevel(checker, document.value(),
                                     level ? level->mistakes : Diagnostics());
}

}  // namespace matc::tool
