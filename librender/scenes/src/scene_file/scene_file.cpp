#include "scenes/scene_file.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "image/image.h"
#include "scene_file/material_fit.h"
#include "scene_file/scene_library.h"
#include "scene_file/uniform_checks.h"

namespace matc {
namespace {

/// Whether `key: value` or `"key": "value"` stands anywhere, with a value that starts so.
bool hasKey(std::string_view text, std::string_view key, std::string_view value = "") {
    const auto skip = [](std::string_view rest) {
        return rest.substr(std::min(rest.find_first_not_of(" \t\"'"), rest.size()));
    };
    for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        if (at > 0 && isWordCharacter(text[at - 1])) continue;
        const std::string_view after = skip(text.substr(at + key.size()));
        if (after.starts_with(':') && skip(after.substr(1)).starts_with(value)) return true;
    }
    return false;
}

void checkImages(const Assets& assets, const SceneDesc& scene, Diagnostics& out) {
    std::set<std::string_view> seen;
    for (const TextureEntry& texture : scene.textures) {
        if (texture.file.empty() || !seen.insert(texture.file).second) continue;
        auto bytes = assets.files().read(texture.file, kMaxImageFileBytes);
        keepErrors(bytes ? probeImage(bytes.value(), texture.file).diagnostics()
                         : std::move(bytes).diagnostics(),
                   texture.mention, out);
    }
}

void examineLevel(const ModelContent& model, std::vector<MaterialUse>& materials,
                  Diagnostics& out) {
    keepErrors(model.level->flaws, model.mention, out);
    keepErrors(model.level->mistakes, model.mention, out);
    for (const WornMaterial& worn : model.level->materials) {
        if (worn.use) materials.emplace_back(*worn.use).mention = model.mention;
    }
}

}  // namespace

bool isScenePath(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

bool looksLikeScene(const Assets& assets, const std::string& name) {
    if (!isScenePath(name)) return false;
    if (extensionOf(withoutExtension(name)) == ".scene") return true;
    const auto text = assets.files().read(name, kMaxTextBytes);
    if (!text || !hasKey(text.value(), "nodes")) return false;
    // Models and graphs have nodes too.
    return hasKey(text.value(), "clearColor") ||
           std::ranges::any_of(
               std::array{"sprite", "draw", "mesh", "model", "label"},
               [&](const char* type) { return hasKey(text.value(), "type", type); });
}

Assets assetsForScene(const Assets& project, const std::string& name) {
    AssetsOptions options = project.options();
    const std::string folder = folderOf(name);
    std::erase(options.roots, folder);
    options.roots.insert(options.roots.begin(), folder);
    return Assets(std::move(options));
}

void keepErrors(Diagnostics found, const Span& mention, Diagnostics& out) {
    for (Diagnostic& diagnostic : found) {
        if (diagnostic.severity != Severity::Error &&
            diagnostic.rule != rules::kSpriteMovedTwice.name)
            continue;
        tieToMention(diagnostic, mention);
        out.push_back(std::move(diagnostic));
    }
}

SceneFindings examineSceneFile(const Assets& assets, const std::string& name) {
    Diagnostics diagnostics;
    SceneDesc scene = readSceneDesc(assets, name, diagnostics, {.wholeTerrains = false});
    checkImages(assets, scene, diagnostics);
    fitSceneUniforms(assets, scene, diagnostics);
    checkMaterialFit(assets, scene, diagnostics);
    std::set<const Level*> levels;
    for (const NodeEntry& node : scene.nodes) {
        if (const auto* model = std::get_if<ModelContent>(&node.content);
            model != nullptr && model->level && levels.insert(model->level.get()).second) {
            examineLevel(*model, scene.materials, diagnostics);
        }
        if (node.appearance.material && std::holds_alternative<SpriteContent>(node.content)) {
            scene.materials[*node.appearance.material].isOnSprite = true;
        }
        for (const AppearanceEntry& filter : node.filters) {
            if (filter.material) scene.materials[*filter.material].isOnSprite = true;
        }
    }
    return {std::move(diagnostics), std::move(scene.materials)};
}

}  // namespace matc
