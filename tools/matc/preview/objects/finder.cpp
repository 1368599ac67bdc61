// The first of these that finds an object decides: a level that puts the material on a node or a
// terrain; the game's code; a model beside it with a material of its name; a model with its name or
// its file's; a base, or else an heir, that one of the first three finds.
#include "preview/objects/finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/paths.h"
#include "base/text.h"
#include "material/level_file.h"
#include "material/material_file.h"
#include "preview/objects/mesh_files.h"
#include "preview/origin.h"
#include "preview/words.h"

namespace matc::tool {
namespace {

using Props = std::vector<Prop>;

/// Its techniques may each suit another one.
constexpr std::size_t kMostProps = 4;
/// Of the levels that use a material, so many are compared.
constexpr std::size_t kMostLevelsCompared = 6;
/// For the names of their materials, so many models are searched, up to this size each.
constexpr std::size_t kMostModelsSearched = 64;
constexpr std::size_t kMostBytesSearched = std::size_t{16} << 20;

std::string lowerStemOf(std::string_view path) { return toLower(stemOf(path)); }

/// Where nothing marks a game, a root with a folder of resources in it does.
ShaderScope scopeOfObjects(const Projects& projects, const std::string& file) {
    ShaderScope scope = scopeOf(projects, file);
    if (!scope.isShallow) return scope;
    const ProjectPtr project = projects.of(file);
    const std::vector<std::string>& roots = project->assets.options().roots;
    for (const std::string& folder : ancestorsOf(scope.folder)) {
        if (!Words(fileNameOf(folder)).match("res|resources|assets|content|data")) continue;
        if (std::ranges::count(roots, folder) != 0) return {folder};
        if (std::ranges::count(roots, folderOf(folder)) != 0) return {folderOf(folder)};
    }
    return scope;
}

/// A material as levels, models and code refer to it.
struct Sought {
    const Assets& assets;
    std::string file;
    std::string id;
    bool isFirst = true;  ///< It is what its file means without an id.
    bool isOnly = true;
};

/// `parts` is not empty.
Prop propOf(const std::string& file, const matc::Level& level, std::vector<PartOfNode> parts,
            std::string reason) {
    const std::size_t node = parts.front()[0];
    const std::string& name = level.model.nodes[node].name;
    const bool isOneNode = node == parts.back()[0] && level.model.nodes.size() > 1 && !name.empty();
    return {.mesh = isOneNode ? fmt::format("{}#{}", file, name) : file,
            .parts = std::move(parts),
            .reason = std::move(reason)};
}

std::vector<PartOfNode> partsWhere(const ModelDesc& model,
                                   const std::function<bool(PartIndex)>& isMeant) {
    std::vector<PartOfNode> parts;
    for (const PartIndex index : model.parts()) {
        if (isMeant(index)) parts.push_back({index.node, index.part});
    }
    return parts;
}

/// Its patches are made only when it is drawn. Its layers are those of the first.
void becomeTerrain(const Assets& assets, const MaterialUse& use, Prop& prop) {
    prop.parts.clear();
    prop.defines = use.options.defines;
    for (const Technique& technique : use.material.techniques) {
        for (const Pass& pass : technique.passes) {
            for (const Sampler& sampler : cascade(use.material, technique, pass).samplers) {
                const auto image = sampler.path ? assets.find(sampler.path->text) : std::nullopt;
                if (image) prop.images.emplace(keyOf(sampler), *image);
            }
        }
    }
}

}  // namespace

class ObjectFinder::Game {
public:
    Game(Projects projects, ShaderScope scope)
        : projects_(std::move(projects)), scope_(std::move(scope)) {
        std::vector<std::string> extensions(modelExtensions().begin(), modelExtensions().end());
        extensions.insert(extensions.end(), {".scene", ".terrain"});
        walk_ = walkScope(projects_, scope_, std::move(extensions));
        for (const std::string& file : walk_.files) {
            if (isModelPath(file)) models_.push_back(file);
            if (!isLevelFile(file)) continue;
            if (const auto text = projects_.files().read(file, kMaxTextBytes))
                levelTexts_[file] = toLower(text.value());
        }
    }

    Props ofShader(const Assets& assets, const GameProgram& program) {
        Props found;
        if (program.call) {
            std::vector<CodeWearer> wearers = program.call->wearers;
            std::ranges::stable_sort(wearers, {}, &CodeWearer::isGuess);
            for (const CodeWearer& wearer : wearers) addWearer(assets, wearer, found);
        }
        return found.empty() ? namedAlike({assets, originOf(program.material), ""}) : found;
    }

    Props ofMaterial(const Assets& assets, const Material& material) {
        const DocumentPtr document = Document::parse(material.span.file);
        const std::vector<BlockIndex> blocks = materialBlocks(*document);
        const auto soughtAt = [&](BlockIndex block) {
            return Sought{assets, material.span.file->name(), std::string(document->id(block)),
                          block == blocks.front(), blocks.size() == 1};
        };
        const auto own = std::ranges::find_if(
            blocks, [&](BlockIndex block) { return document->id(block) == material.id; });
        if (own == blocks.end()) return {};
        if (Props found = wearing(soughtAt(*own)); !found.empty()) return found;
        if (Props found = namedAlike(soughtAt(*own)); !found.empty()) return found;

        std::vector<BlockIndex> kin = document->lineage(*own);
        const std::size_t bases = kin.size();
        for (const BlockIndex block : blocks) {
            if (block != *own && std::ranges::count(document->lineage(block), *own) != 0)
                kin.push_back(block);
        }
        for (std::size_t at = 1; at < kin.size(); ++at) {
            Props found = wearing(soughtAt(kin[at]));
            for (Prop& prop : found) {
                prop.isGuess = true;
                prop.reason = fmt::format("its {} {} is there", at < bases ? "base" : "heir",
                                          quote(document->id(kin[at])));
            }
            if (!found.empty()) return found;
        }
        return {};
    }

private:
    /// Null if it cannot be read.
    const matc::Level* read(const Assets& assets, const std::string& file) {
        const auto [entry, isNew] = read_.try_emplace(file);
        if (isNew) {
            if (auto level = readMeshFile(assets, file, "", false))
                entry->second = std::move(level).value();
        }
        return entry->second ? &*entry->second : nullptr;
    }

    Props wearing(const Sought& sought) {
        Props found = inLevels(sought);
        if (found.empty()) found = inCode(sought);
        return found.empty() ? inModels(sought) : found;
    }

    /// A level names the file, or its bundle, or has an alias that may stand for either.
    [[nodiscard]] static bool mayUse(const std::string& text, const Sought& sought) {
        const std::string stem = lowerStemOf(sought.file);
        const bool isDefault = stem == "terrain" && text.find("heightmap") != std::string::npos;
        return isDefault || text.find('@') != std::string::npos ||
               text.find(stem + ".material") != std::string::npos ||
               text.find(stem + ".gpb") != std::string::npos;
    }

    /// That of the level in which it covers the most triangles.
    Props inLevels(const Sought& sought) {
        Props best;
        std::size_t most = 0;
        std::size_t compared = 0;
        for (const auto& [file, text] : levelTexts_) {
            if (compared == kMostLevelsCompared) break;
            const matc::Level* level = mayUse(text, sought) ? read(sought.assets, file) : nullptr;
            if (level == nullptr) continue;
            std::vector<PartOfNode> parts;
            std::size_t corners = 0;
            const MaterialUse* terrain = nullptr;
            for (const LevelPart& part : level->parts) {
                if (!part.material) continue;
                const std::optional<MaterialUse>& use = level->materials[*part.material].use;
                // By its id, since an edit that is not saved yet moves its header.
                if (!use || use->material.id != sought.id || originOf(use->material) != sought.file)
                    continue;
                const auto [node, index] = part.index;
                parts.push_back({node, index});
                corners += level->model.nodes[node].parts[index].geometry->indices.size();
                if (part.detail && terrain == nullptr) terrain = &*use;
            }
            compared += parts.empty() ? 0 : 1;
            if (corners <= most) continue;
            most = corners;
            best = {propOf(file, *level, std::move(parts), "the level puts it there")};
            if (terrain != nullptr) becomeTerrain(sought.assets, *terrain, best.front());
        }
        return best;
    }

    Props inCode(const Sought& sought) {
        if (!code_) code_ = scanScope(projects_, scope_, walk_).wearers;
        Props found;
        for (const auto& [url, wearer] : *code_) {
            if (url == sought.file + "#" + sought.id || (sought.isFirst && url == sought.file))
                addWearer(sought.assets, wearer, found);
        }
        return found;
    }

    void addWearer(const Assets& assets, const CodeWearer& wearer, Props& found) {
        if (found.size() == kMostProps) return;
        Prop prop{.mesh = std::string(kSpriteMesh), .image = wearer.file};
        if (isLevelPath(wearer.file)) {
            const matc::Level* level = read(assets, wearer.file);
            if (level == nullptr) return;
            std::vector<PartOfNode> parts = partsWhere(level->model, [&](PartIndex index) {
                return (wearer.node.empty() ||
                        level->model.nodes[index.node].name == wearer.node) &&
                       wearer.part.value_or(index.part) == index.part;
            });
            if (parts.empty()) return;
            prop = propOf(wearer.file, *level, std::move(parts), "");
            prop.image = wearer.image;
            for (std::size_t axis = 0; wearer.degrees.size() == 3 && axis < 3; ++axis)
                prop.degrees[axis] = static_cast<float>(std::fmod(wearer.degrees[axis], 360));
        }
        prop.isGuess = wearer.isGuess;
        prop.reason =
            fmt::format("the call at {}:{} {} it there", fileNameOf(wearer.call.file->name()),
                        wearer.call.position().line, wearer.isGuess ? "may put" : "puts");
        const auto isSame = [&](const Prop& other) { return other.mesh == prop.mesh; };
        if (std::ranges::none_of(found, isSame)) found.push_back(std::move(prop));
    }

    /// A model beside its file that has a material of its name. One of the file's name comes first.
    Props inModels(const Sought& sought) {
        if (sought.id.empty()) return {};
        const auto isTwin = [&](const std::string& file) {
            return lowerStemOf(file) == lowerStemOf(sought.file);
        };
        const bool isCommon =
            Words(sought.id).match("lambert|phong|blinn|default|material|mat|standard|none");
        std::vector<std::string> beside;
        for (const std::string& file : models_) {
            if (folderOf(file) == folderOf(sought.file) && (isTwin(file) || !isCommon))
                beside.push_back(file);
        }
        std::ranges::stable_partition(beside, isTwin);
        beside.resize(std::min(beside.size(), kMostModelsSearched));
        for (const std::string& file : beside) {
            if (!isTwin(file) && !read_.contains(file)) {
                const auto bytes = sought.assets.files().read(file, kMostBytesSearched);
                if (!bytes || bytes->find(sought.id) == std::string::npos) continue;
            }
            const matc::Level* level = read(sought.assets, file);
            if (level == nullptr) continue;
            const ModelDesc& model = level->model;
            std::vector<PartOfNode> parts = partsWhere(model, [&](PartIndex index) {
                const ModelIndex material = model.nodes[index.node].parts[index.part].material;
                return material && model.materials[*material].name == sought.id;
            });
            if (!parts.empty())
                return {propOf(file, *level, std::move(parts), "the model names it")};
        }
        return {};
    }

    /// A model with its name, or its node in a model with the name of its file.
    Props namedAlike(const Sought& sought) {
        std::vector<std::string> files = models_;
        std::ranges::stable_partition(files, [&](const std::string& file) {
            return folderOf(file) == folderOf(sought.file);
        });
        const std::string id = toLower(sought.id);
        for (const std::string& file : files) {
            const std::string stem = lowerStemOf(file);
            if (stem != id && stem != lowerStemOf(sought.file)) continue;
            const matc::Level* level = read(sought.assets, file);
            if (level == nullptr) continue;
            std::vector<PartOfNode> parts = partsWhere(level->model, [&](PartIndex index) {
                return stem == id || sought.isOnly ||
                       (!id.empty() && toLower(level->model.nodes[index.node].name) == id);
            });
            if (parts.empty()) continue;
            Props found{propOf(file, *level, std::move(parts), "it has the same name")};
            found.front().isGuess = true;
            return found;
        }
        return {};
    }

    Projects projects_;
    ShaderScope scope_;
    Walk walk_;
    std::vector<std::string> models_;
    std::map<std::string, std::string> levelTexts_;  // In lower case.
    std::map<std::string, std::optional<matc::Level>> read_;
    std::optional<std::multimap<std::string, CodeWearer>> code_;
};

ObjectFinder::ObjectFinder(Projects projects) : projects_(std::move(projects)) {}
ObjectFinder::ObjectFinder(ObjectFinder&&) noexcept = default;
ObjectFinder& ObjectFinder::operator=(ObjectFinder&&) noexcept = default;
ObjectFinder::~ObjectFinder() = default;

const std::vector<Prop>& ObjectFinder::find(const Material& material, const GameProgram* program) {
    const std::string origin = originOf(material);
    const bool isShader = isLoose(material) && program != nullptr;
    std::string key = origin + "#" + material.id;
    if (isShader) {
        const Settings& pass = program->pass().settings;
        key += pass.vertexShader->text + "\n" + pass.defines.value_or(Text{}).text;
    }
    const auto [entry, isNew] = found_.try_emplace(key);
    if (!isNew || isStockPath(origin) || (!isShader && !material.span.file)) return entry->second;

    const ShaderScope scope = scopeOfObjects(projects_, origin);
    std::unique_ptr<Game>& game = games_[scope];
    if (!game) game = std::make_unique<Game>(projects_, scope);
    const ProjectPtr project = projects_.of(origin);
    return entry->second = isShader ? game->ofShader(project->assets, *program)
                                    : game->ofMaterial(project->assets, material);
}

}  // namespace matc::tool
