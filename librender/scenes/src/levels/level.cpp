#include "scenes/level.h"

#include <algorithm>
#include <set>

#include "base/paths.h"
#include "base/reading.h"
#include "base/text.h"
#include "levels/level_builder.h"

namespace matc {
namespace {

void listPartsOf(std::size_t node, bool isWalked, LevelBuilder& builder) {
    const LevelNode& known = builder.nodes[node];
    for (std::size_t at = 0; at < builder.level.model.nodes[node].parts.size(); ++at) {
        LevelPart part{.index = {node, at},
                       .file = known.file,
                       .nodeInFile = known.nameInFile,
                       .isTransparent = known.isTransparent,
                       .isWalked = isWalked};
        const auto own = known.ofPart.find(at);
        if (const auto wearing = own != known.ofPart.end() ? own->second : known.fallback) {
            part.material = wearing->material;
            part.place = wearing->place;
        }
        if (!known.details.empty()) part.detail = known.details[at];
        builder.level.parts.push_back(std::move(part));
    }
}

/// Depth first: a node, the tree of its joints, its children.
void listParts(LevelBuilder& builder) {
    const ModelDesc& model = builder.level.model;
    std::vector<bool> isSeen(model.nodes.size());
    for (const bool isWalked : {true, false}) {
        std::vector<std::size_t> due = isWalked ? builder.childrenOf(std::nullopt) : model.roots;
        std::ranges::reverse(due);
        while (!due.empty()) {
            const std::size_t node = due.back();
            due.pop_back();
            if (isSeen[node]) continue;
            isSeen[node] = true;
            listPartsOf(node, isWalked, builder);
            due.insert(due.end(), model.nodes[node].children.rbegin(),
                       model.nodes[node].children.rend());
            if (const ModelIndex joints = builder.nodes[node].joints) due.push_back(*joints);
        }
    }
}

Level finishLevel(const LevelScene& scene, LevelBuilder builder) {
    assembleScene(scene, builder);
    ModelDesc& model = builder.level.model;
    for (const std::size_t node : model.walk()) {
        if (builder.nodes[node].terrain != nullptr) buildTerrain(node, builder);
        // Where a level names no camera, the game's code takes the one that it has.
        if (!model.activeCamera && model.nodes[node].camera) model.activeCamera = node;
    }
    for (MaterialDesc& material : model.materials) material.written.reset();
    listParts(builder);
    builder.level.isEngines = true;
    if (builder.options.checksMeshes) checkMeshFit(builder.assets, builder.level);
    return std::move(builder.level);
}

Checked<Level> readModelAsLevel(const Assets& assets, const std::string& name,
                                const LevelOptions& options) {
    auto model = readModel(assets.files(), name);
    if (!model) return {std::nullopt, std::move(model).diagnostics()};
    if (extensionOf(name) == ".gpb") {
        LevelBuilder builder{assets, options};
        builder.level.flaws = readBundleMaterials(assets, model.value());
        builder.bundles[name] = std::move(model).value();
        return finishLevel({.bundle = LevelLink{{name, spanOfFile(name)}}}, std::move(builder));
    }
    Level level{.flaws = model.diagnostics()};
    level.model = std::move(model).value();
    for (const PartIndex& index : level.model.parts())
        level.parts.push_back({index, name, level.model.nodes[index.node].name});
    return level;
}

}  // namespace

std::vector<const LevelPart*> Level::wearersOf(const Span& header) const {
    std::vector<const LevelPart*> wearers;
    for (const LevelPart& part : parts) {
        if (!part.material || !header.file) continue;
        const std::optional<MaterialUse>& use = materials[*part.material].use;
        if (use && use->material.span.begin == header.begin &&
            use->material.span.file->name() == header.file->name()) {
            wearers.push_back(&part);
        }
    }
    return wearers;
}

bool isLevelPath(std::string_view path) {
    return isModelPath(path) || (isLevelFile(path) && extensionOf(path) != ".animation");
}

Checked<Level> readLevel(const Assets& assets, const std::string& name,
                         const LevelOptions& options) {
    if (!isLevelFile(name)) return readModelAsLevel(assets, name, options);
    const auto document = loadDocument(assets, name);
    if (!document) return {std::nullopt, document.diagnostics()};
    const LevelFile file = readLevelFile(assets, *document.value());
    Diagnostics flaws = document.value()->diagnostics();
    append(flaws, file.diagnostics);
    if (file.scenes.empty()) {
        if (!hasErrors(flaws)) {
            report(flaws, rules::kInvalidLevel, spanOfFile(name),
                   "this file has no 'scene' or 'terrain' block");
        }
        return {std::nullopt, std::move(flaws)};
    }
    append(flaws, file.unread);
    Level level = finishLevel(file.scenes.front(), {assets, options, {.flaws = std::move(flaws)}});
    level.model.file = name;
    // After a syntax error, what seems to be absent is likely to be its result.
    if (hasErrors(document.value()->syntax().diagnostics)) level.mistakes.clear();
    return level;
}

void addClipsBeside(const Assets& assets, const std::string& name, std::string_view wanted,
                    Level& level) {
    if (!level.isEngines || level.model.animations.empty()) return;
    std::set<std::string> folders{folderOf(name)};
    std::set<std::string> stems{toLower(stemOf(name))};
    for (const LevelPart& part : level.parts) {
        folders.insert(folderOf(part.file));
        stems.insert(toLower(stemOf(part.file)));
    }
    const auto isMeant = [&](const LevelAnimation& animation) {
        return std::ranges::count(level.model.animations, animation.id, &AnimationDesc::name) > 0;
    };
    const auto hasWanted = [&](const LevelAnimation& animation) {
        return !level.model.findClip(wanted) &&
               std::ranges::any_of(animation.clips,
                                   [&](const LevelClip& clip) { return clip.id.text == wanted; });
    };
    // Of two clips with one name, that of the file which is most surely the level's counts.
    std::array<std::vector<std::pair<std::string, LevelAnimation>>, 3> ranked;
    for (const std::string& folder : folders) {
        for (const std::string& file : assets.files().list(folder)) {
            if (extensionOf(file) != ".animation") continue;
            const std::string path = joinPath(folder, file);
            const auto document = loadDocument(assets, path);
            const LevelFile read =
                document ? readLevelFile(assets, *document.value()) : LevelFile();
            if (read.animations.empty()) continue;
            const LevelAnimation& first = read.animations.front();
            const bool isNamedAlike = stems.contains(toLower(stemOf(file)));
            ranked[isNamedAlike ? 0 : isMeant(first) ? 1 : 2].emplace_back(path, first);
        }
    }
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        const bool isSure = rank == 0 || (rank == 1 && ranked[0].empty());
        for (const auto& [path, animation] : ranked[rank]) {
            if (isSure || hasWanted(animation))
                append(level.flaws, readClips(assets, path, level.model));
        }
    }
}

}  // namespace matc
