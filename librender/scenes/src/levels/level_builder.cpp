#include "levels/level_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "material/engine_reader.h"
#include "scene_file/scene_library.h"

namespace matc {
namespace {

void keepFlaws(Diagnostics found, const Span& mention, bool endsGame, Diagnostics& out) {
    for (Diagnostic& diagnostic : found) {
        if (diagnostic.severity != Severity::Error) continue;
        tieToMention(diagnostic, mention);
        diagnostic.endsGame |= endsGame;
        out.push_back(std::move(diagnostic));
    }
}

}  // namespace

std::optional<std::string> LevelBuilder::locate(const LevelLink& link) {
    auto name = locateLink(assets, link);
    if (name) return std::move(name).value();
    // The engine goes on without a file that it has looked for in two places.
    keepFlaws(std::move(name).diagnostics(), link.path.span, !link.mayBeBeside, level.flaws);
    return std::nullopt;
}

const ModelDesc* LevelBuilder::bundle(const LevelLink& link) {
    const auto name = locate(link);
    if (!name) return nullptr;
    const auto [entry, isNew] = bundles.try_emplace(*name);
    if (isNew && extensionOf(*name) != ".gpb") {
        report(level.mistakes, rules::kInvalidModel, link.path.span,
               fmt::format("{} loads only .gpb files", levelDialect().engine),
               "convert it with gameplay-encoder");
    } else if (isNew) {
        auto model = readModel(assets.files(), *name);
        keepFlaws(model.diagnostics(), link.path.span, true, level.mistakes);
        if (model) {
            entry->second = std::move(model).value();
            // A scene may give other materials to the parts whose names that file lacks.
            for (Diagnostic& warning : readBundleMaterials(assets, *entry->second)) {
                if (warning.rule != rules::kMissingId.name)
                    level.flaws.push_back(std::move(warning));
            }
        }
    }
    return entry->second ? &*entry->second : nullptr;
}

void LevelBuilder::adoptNodes(const std::string& file, const Span& mention) {
    const ModelDesc& model = level.model;
    const std::size_t first = nodes.size();
    nodes.resize(model.nodes.size());
    for (std::size_t at = first; at < nodes.size(); ++at) {
        const NodeDesc& node = model.nodes[at];
        nodes[at].file = file;
        nodes[at].nameInFile = node.name;
        for (std::size_t part = 0; part < node.parts.size(); ++part) {
            const ModelIndex own = node.parts[part].material;
            if (own && model.materials[*own].written) {
                nodes[at].ofPart[part] = {
                    addWritten(*model.materials[*own].written, Fetch::ByUrl, mention), mention};
            }
        }
        const ModelIndex skin = node.parts.empty() ? std::nullopt : node.parts.front().skin;
        if (!skin || model.skins[*skin].joints.empty()) continue;
        std::size_t top = model.skins[*skin].joints.front();
        while (const ModelIndex parent = model.nodes[top].parent) top = *parent;
        // Joints that were copied along with the node stay in its tree.
        if (top < first) continue;
        nodes[at].joints = top;
        nodes[top].isListed = false;
    }
}

std::shared_ptr<const Material> LevelBuilder::readMaterial(const LevelLink& link) {
    const auto name = locate(link);
    if (!name) return nullptr;
    const std::string_view id = splitUrl(assets, link.path.text).fragment;
    const std::string url = id.empty() ? *name : fmt::format("{}#{}", *name, id);
    auto material = options.reader != nullptr
                        ? options.reader->load(assets, url, Fetch::WithItsFile)
                        : loadMaterial(assets, url);
    keepFlaws(material.diagnostics(), link.path.span, true, level.flaws);
    return material ? std::make_shared<const Material>(std::move(material).value()) : nullptr;
}

std::size_t LevelBuilder::wear(const LevelMaterial& material) {
    if (const auto* link = std::get_if<LevelLink>(&material.source)) {
        const auto read = readMaterial(*link);
        return read ? addMaterial(*read, {}, link->path.span) : addUnreadMaterial(link->path.text);
    }
    const auto written = makeMaterial(assets, std::get<Properties>(material.source));
    keepFlaws(written.diagnostics(), material.key, true, level.flaws);
    return written ? addWritten(written.value(), Fetch::WithItsFile, material.key)
                   : addUnreadMaterial(material.key.file->name());
}

std::size_t LevelBuilder::addWritten(const Material& material, Fetch fetch, const Span& mention) {
    const std::string& file = material.span.file->name();
    if (options.reader == nullptr || plainMaterials.contains({file, material.span.begin}))
        return addMaterial(material, {}, mention);
    const Checked<Material> read = options.reader->read(material, fetch);
    keepFlaws(read.diagnostics(), mention, true, level.flaws);
    return read ? addMaterial(read.value(), {}, mention) : addUnreadMaterial(file);
}

std::size_t LevelBuilder::addMaterial(const Material& material, std::vector<std::string> defines,
                                      const Span& mention) {
    const std::string& file = material.span.file->name();
    if (defines.empty()) {
        const auto [known, isNew] =
            plainMaterials.try_emplace({file, material.span.begin}, level.materials.size());
        if (!isNew) return known->second;
    }
    MaterialOptions chosen = options.optionsOf(material);
    chosen.defines.insert(chosen.defines.begin(), defines.begin(), defines.end());
    level.materials.push_back({material.id.empty() ? file : fmt::format("{}#{}", file, material.id),
                               MaterialUse{material, std::move(chosen), mention}});
    return level.materials.size() - 1;
}

std::size_t LevelBuilder::addUnreadMaterial(std::string url) {
    level.materials.push_back({std::move(url)});
    return level.materials.size() - 1;
}

std::vector<std::size_t> LevelBuilder::childrenOf(ModelIndex under) const {
    if (under) return level.model.nodes[*under].children;
    std::vector<std::size_t> listed = level.model.roots;
    std::erase_if(listed, [&](std::size_t root) { return !nodes[root].isListed; });
    return listed;
}

}  // namespace matc
