#include <fmt/format.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <set>

#include "base/paths.h"
#include "base/text.h"
#include "levels/level_builder.h"
#include "scene_file/scene_desc.h"

namespace matc {
namespace {

/// Wildcards within wildcards multiply the work.
constexpr std::size_t kMaxSearchSteps = 50'000'000;
constexpr std::size_t kMaxNodeSuggestions = 50;

class SceneAssembly {
public:
    explicit SceneAssembly(LevelBuilder& builder)
        : builder_(builder), model_(builder.level.model) {}

    void run(const LevelScene& scene) {
        if (const ModelDesc* main = scene.bundle ? builder_.bundle(*scene.bundle) : nullptr) {
            model_ = *main;
            builder_.adoptNodes(main->file, scene.bundle->path.span);
        } else {
            lacksBundle_ = scene.bundle.has_value();
        }
        for (const LevelBlock& block : scene.blocks) match(block, std::nullopt);
        if (isPastLimit()) {
            report(builder_.level.mistakes, rules::kLimit, scene.blocks.front().id.span,
                   "the blocks of this scene match too many nodes");
            return;
        }
        for (const LevelBlock& block : scene.blocks) apply(block);
        for (const Text& needed : scene.neededNodes) {
            if (!find(needed.text, std::nullopt)) reportNoNode(needed, nodeNames());
        }
        if (scene.activeCamera) activate(*scene.activeCamera);
        model_.ambientColor = scene.ambientColor.value_or(model_.ambientColor);
    }

private:
    [[nodiscard]] bool isPastLimit() const {
        return steps_ > kMaxSearchSteps || model_.nodes.size() > kMaxSceneNodes;
    }

    /// In the engine's order, until `visit` gives true: a node's joints, its children, and then
    /// what lies under each of those.
    void search(ModelIndex under, const std::function<bool(std::size_t)>& visit) {
        struct Task {
            ModelIndex node;
            bool entersSkins = true;
            bool hasEntered = false;
        };
        std::vector<Task> tasks{{under}};
        while (!tasks.empty()) {
            const Task task = tasks.back();
            tasks.pop_back();
            const ModelIndex joints = task.node ? builder_.nodes[*task.node].joints : std::nullopt;
            if (joints && task.entersSkins && !task.hasEntered) {
                if (visit(*joints)) return;
                tasks.push_back({task.node, true, true});
                tasks.push_back({joints, false});
                continue;
            }
            const std::vector<std::size_t> children = builder_.childrenOf(task.node);
            steps_ += children.size() + 1;
            if (std::ranges::any_of(children, visit)) return;
            for (std::size_t left = children.size(); left > 0; --left)
                tasks.push_back({children[left - 1], task.entersSkins});
        }
    }

    ModelIndex find(std::string_view name, ModelIndex under) {
        ModelIndex found;
        search(under, [&](std::size_t node) {
            if (model_.nodes[node].name == name) found = node;
            return found.has_value();
        });
        return found;
    }

    std::vector<std::size_t> findStarting(std::string_view prefix, ModelIndex under) {
        std::vector<std::size_t> found;
        std::set<std::size_t> seen;
        search(under, [&](std::size_t node) {
            if (model_.nodes[node].name.starts_with(prefix) && seen.insert(node).second)
                found.push_back(node);
            return false;
        });
        return found;
    }

    void match(const LevelBlock& block, ModelIndex parent) {
        if (isPastLimit()) return;
        // The engine spends a `url` on the first of its parent's nodes.
        const bool isFirst = !matched_.contains(&block);
        std::vector<std::size_t>& nodes = matched_[&block];
        if (block.url && isFirst) {
            nodes = block.bundle ? loadFromBundle(block, parent) : findInScene(block, parent);
            const std::size_t kept = block.isPrefix ? block.url->text.size() : std::string::npos;
            for (const std::size_t node : nodes)
                model_.nodes[node].name.replace(0, kept, block.id.text);
        } else if (const ModelIndex found = find(block.id.text, parent)) {
            nodes.push_back(*found);
        } else {
            nodes.push_back(model_.addNode({.name = block.id.text}, parent));
            builder_.adoptNodes({}, {});
        }
        for (const std::size_t node : nodes) {
            for (const LevelBlock& child : block.children) match(child, node);
        }
    }

    std::vector<std::size_t> findInScene(const LevelBlock& block, ModelIndex parent) {
        std::vector<std::size_t> nodes;
        if (block.isPrefix) {
            nodes = findStarting(block.url->text, parent);
        } else if (const ModelIndex found = find(block.url->text, parent)) {
            nodes.push_back(*found);
        }
        if (!nodes.empty()) return nodes;
        Diagnostic* error = reportNoNode(*block.url, nodeNames(), block.isPrefix,
                                         parent ? quote(model_.nodes[*parent].name) : "the scene");
        if (error != nullptr && extensionOf(block.url->text) == ".gpb")
            error->help = "add '#' and the id of a node in that file";
        return nodes;
    }

    std::vector<std::size_t> loadFromBundle(const LevelBlock& block, ModelIndex parent) {
        const ModelDesc* bundle = builder_.bundle(*block.bundle);
        if (bundle == nullptr) return {};
        const Text& url = *block.url;
        if (const ModelIndex taken = block.isPrefix ? std::nullopt : find(url.text, std::nullopt)) {
            // One that is at the top already keeps its place there.
            if (parent || model_.nodes[*taken].parent) model_.moveNode(*taken, parent);
            builder_.nodes[*taken].isListed = true;
            return {*taken};
        }
        std::vector<std::size_t> nodes;
        std::vector<std::string_view> names;
        bool matchesAny = false;
        for (const ModelDesc::Object& object : bundle->objects) {
            if (object.isNode) names.emplace_back(object.id);
            if (block.isPrefix ? !object.id.starts_with(url.text) : object.id != url.text) continue;
            matchesAny = true;
            const ModelIndex node = object.isNode ? bundle->findNode(object.id) : std::nullopt;
            if (!node) {
                endOn(url.span,
                      fmt::format("this matches {}, which is not a node", quote(object.id)));
            } else if (!isPastLimit()) {
                nodes.push_back(graft(*bundle, *node, block, parent));
            }
            if (!block.isPrefix) break;
        }
        if (!matchesAny) reportNoNode(url, names, block.isPrefix, quote(block.bundle->path.text));
        return nodes;
    }

    std::size_t graft(const ModelDesc& bundle, std::size_t source, const LevelBlock& block,
                      ModelIndex parent) {
        std::map<std::string, std::size_t> present;
        if (!block.isPrefix && !bundle.nodes[source].children.empty()) {
            for (const std::size_t node : findStarting("", std::nullopt))
                present.emplace(model_.nodes[node].name, node);
        }
        const std::size_t node = model_.graft(bundle, source, parent);
        builder_.adoptNodes(bundle.file, block.bundle->path.span);
        builder_.nodes[node].isListed = true;
        takePresentChildren(node, present);
        if (!parent && !model_.activeCamera && model_.nodes[node].camera)
            model_.activeCamera = node;
        return node;
    }

    /// The engine loads no descendant whose id the scene has, and moves that node there instead.
    void takePresentChildren(std::size_t top, const std::map<std::string, std::size_t>& present) {
        for (std::vector<std::size_t> due{top}; !due.empty() && !present.empty();) {
            const std::size_t node = due.back();
            due.pop_back();
            for (const std::size_t child : std::vector(model_.nodes[node].children)) {
                const auto other = present.find(model_.nodes[child].name);
                if (other != present.end() && !model_.nodes[child].isJoint &&
                    model_.moveNode(other->second, node)) {
                    discard(child);
                } else {
                    model_.moveNode(child, node);
                    due.push_back(child);
                }
            }
        }
    }

    /// A model cannot lose a node, so it keeps an empty one that no search finds.
    void discard(std::size_t top) {
        model_.moveNode(top, std::nullopt);
        builder_.nodes[top].isListed = false;
        for (const std::size_t index : model_.walk(top)) {
            NodeDesc& node = model_.nodes[index];
            node = {.transform = node.transform, .parent = node.parent, .children = node.children};
        }
    }

    void apply(const LevelBlock& block) {
        const std::vector<std::size_t>& nodes = matched_[&block];
        for (const LevelStep& step : block.steps) {
            std::visit([&](const auto& each) { applyStep(each, block, nodes); }, step);
        }
        for (const std::size_t node : nodes)
            builder_.nodes[node].isTransparent |= block.isTransparent;
        for (const LevelBlock& child : block.children) apply(child);
    }

    using Nodes = std::span<const std::size_t>;

    void applyStep(const LevelMove& move, const LevelBlock& /*block*/, Nodes nodes) {
        const glm::vec3 by(move.by);
        for (const std::size_t node : nodes) {
            Transform& transform = model_.nodes[node].transform;
            if (move.kind == LevelMove::Kind::Translate) {
                transform.translation += by;
            } else if (move.kind == LevelMove::Kind::Scale) {
                transform.scale *= by;
            } else if (glm::length(by) > 0) {
                transform.rotation *= glm::angleAxis(glm::radians(move.by.w), glm::normalize(by));
            }
        }
    }

    void applyStep(const LevelMaterial& material, const LevelBlock& block, Nodes nodes) {
        if (nodes.empty()) return;
        const Wearing wearing{builder_.wear(material), material.key};
        for (const std::size_t node : nodes) {
            const std::size_t parts = model_.nodes[node].parts.size();
            if (parts == 0) {
                reportNoModel(node, block, material.key);
            } else if (!material.part) {
                builder_.nodes[node].fallback = wearing;
            } else if (std::cmp_less(*material.part, parts)) {
                builder_.nodes[node].ofPart[*material.part] = wearing;
            } else {
                report(builder_.level.mistakes, rules::kIgnoredLevelKey, material.key,
                       fmt::format("the mesh of {} has no such part; its last is {}",
                                   quote(model_.nodes[node].name), parts - 1),
                       "a debug build of the game ends here");
            }
        }
    }

    void applyStep(const LevelCamera& camera, const LevelBlock& /*block*/, Nodes nodes) {
        for (const std::size_t node : nodes) {
            model_.nodes[node].camera = CameraDesc{.orthographic = camera.isOrthographic,
                                                   .fieldOfView = camera.fieldOfView,
                                                   .size = camera.zoom,
                                                   .nearPlane = camera.nearPlane,
                                                   .farPlane = camera.farPlane};
        }
    }

    void applyStep(const LevelLight& light, const LevelBlock& /*block*/, Nodes nodes) {
        constexpr std::array kKinds{LightKind::Directional, LightKind::Point, LightKind::Spot};
        for (const std::size_t node : nodes) {
            model_.nodes[node].light = Light{.kind = kKinds[static_cast<std::size_t>(light.kind)],
                                             .color = light.color,
                                             .range = std::abs(light.range),
                                             .innerAngle = glm::degrees(light.innerRadians),
                                             .outerAngle = glm::degrees(light.outerRadians)};
        }
    }

    void applyStep(const LevelTerrain& terrain, const LevelBlock& /*block*/, Nodes nodes) {
        for (const std::size_t node : nodes) replaceModel(node, &terrain);
    }

    void applyStep(const LevelFlatDrawable& flat, const LevelBlock& /*block*/, Nodes nodes) {
        for (const std::size_t node : nodes) replaceModel(node, nullptr);
        if (std::exchange(hasFlatDrawables_, true)) return;
        report(builder_.level.flaws, rules::kIgnoredLevelKey, flat.key,
               "matc does not draw a level's sprites, tile sets, texts and particles");
    }

    void replaceModel(std::size_t node, const LevelTerrain* terrain) {
        model_.nodes[node].parts.clear();
        LevelNode& known = builder_.nodes[node];
        known.terrain = terrain;
        known.joints.reset();
        known.fallback.reset();
        known.ofPart.clear();
    }

    void activate(const Text& camera) {
        const ModelIndex node = find(camera.text, std::nullopt);
        if (node && model_.nodes[*node].camera) {
            model_.activeCamera = node;
        } else if (!lacksBundle_) {
            suggestNearest(
                report(builder_.level.mistakes, rules::kIgnoredLevelKey, camera.span,
                       fmt::format("the scene has no node {} with a camera", quote(camera.text))),
                camera.span, nodeNames());
        }
    }

    [[nodiscard]] std::vector<std::string_view> nodeNames() const {
        std::vector<std::string_view> names;
        if (builder_.level.mistakes.size() > kMaxNodeSuggestions) return names;
        for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
            if (!builder_.nodes[node].file.empty()) names.emplace_back(model_.nodes[node].name);
        }
        return names;
    }

    Diagnostic& endOn(const Span& span, std::string message) {
        Diagnostic& error =
            report(builder_.level.mistakes, rules::kMissingNode, span, std::move(message));
        error.endsGame = true;
        return error;
    }

    /// Null where the absent bundle is mistake enough.
    Diagnostic* reportNoNode(const Text& name, const std::vector<std::string_view>& known,
                             bool isPrefix = false, const std::string& owner = "the scene") {
        if (lacksBundle_) return nullptr;
        Diagnostic& error = endOn(
            name.span, fmt::format("{} has no node {}{}", owner,
                                   isPrefix ? "whose id starts with " : "", quote(name.text)));
        if (std::ranges::count(known, name.text) == 0) suggestNearest(error, name.span, known);
        return &error;
    }

    void reportNoModel(std::size_t node, const LevelBlock& block, const Span& key) {
        const std::string& name = model_.nodes[node].name;
        if (!builder_.nodes[node].file.empty() || builder_.nodes[node].terrain != nullptr) {
            endOn(key, fmt::format("the node {} has no model to take a material", quote(name)))
                .help = "a node's children inherit nothing, and a terrain names its own material";
        } else if (!lacksBundle_) {
            Diagnostic& error = endOn(
                block.id.span,
                fmt::format("no node is called {}, so this block makes an empty one, which has no "
                            "model to take its material",
                            quote(name)));
            const auto meant = nearest(name, nodeNames());
            error.help = meant && *meant != name ? fmt::format("did you mean {}?", quote(*meant))
                         : name.ends_with('*')
                             ? "only a 'url' takes a wildcard"
                             : "a block finds only nodes below that of the block around it";
        }
    }

    LevelBuilder& builder_;
    ModelDesc& model_;
    std::map<const LevelBlock*, std::vector<std::size_t>> matched_;
    std::size_t steps_ = 0;
    bool lacksBundle_ = false;
    bool hasFlatDrawables_ = false;
};

}  // namespace

void assembleScene(const LevelScene& scene, LevelBuilder& builder) {
    SceneAssembly(builder).run(scene);
}

}  // namespace matc
