#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "base/reading.h"
#include "base/report.h"
#include "base/text.h"
#include "scene_file/node_census.h"
#include "scene_file/node_reader.h"
#include "yaml/yaml.h"

namespace matc {
namespace {

/// How many values aliases may add to those that the file could hold without them.
constexpr std::size_t kMaxAliasedValues = 1'000'000;
constexpr std::size_t kMaxAliasedDepth = 4000;
constexpr std::size_t kMaxCameras = 32;
/// The window of a game whose game.config names none.
constexpr glm::ivec2 kLevelSize{1280, 720};
constexpr std::array<std::string_view, 4> kProjections{"pixels", "orthographic", "perspective",
                                                       "model"};

/// Walks the document as its aliases expand, and gives up past the limits, as in a cycle.
bool expansionFits(const YAML::Node& root, std::size_t budget) {
    constexpr std::size_t kBytesPerValue = 16;
    struct Level {
        YAML::const_iterator next;
        YAML::const_iterator end;
        bool isMap;
    };
    std::vector<Level> levels{{root.begin(), root.end(), true}};
    std::size_t spent = 0;
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.next == level.end) {
            levels.pop_back();
            continue;
        }
        const auto entry = *level.next++;
        const YAML::Node& value = level.isMap ? entry.second : entry;
        spent += 1 + value.Scalar().size() / kBytesPerValue;
        if (level.isMap) spent += entry.first.Scalar().size() / kBytesPerValue;
        if (spent > budget || levels.size() > kMaxAliasedDepth) return false;
        if (value.IsMap() || value.IsSequence()) {
            levels.push_back({value.begin(), value.end(), value.IsMap()});
        }
    }
    return true;
}

void readLens(Fields& fields, SceneCamera& camera) {
    camera.position = {0, 0, 5};
    camera.target = {0, 0, 0};
    fields.readVector("position", camera.position);
    fields.readVector("target", camera.target);
    fields.readVector("up", camera.up);
    fields.read("near", camera.nearPlane);
    fields.read("far", camera.farPlane);
    const Field& whole = fields.whole();
    if (camera.projection == SceneCamera::Projection::Perspective) {
        fields.readPositive("fieldOfView", camera.fieldOfView);
        if (camera.fieldOfView >= 180) fields.find("fieldOfView")->reject("below 180");
        if (camera.nearPlane <= 0) fields.find("near")->reject("above 0");
    } else {
        fields.readPositive("height", camera.height);
    }
    if (camera.farPlane <= camera.nearPlane) whole.fail("the camera's 'far' must be beyond 'near'");
    const glm::vec3 ahead = camera.target - camera.position;
    if (glm::length(ahead) == 0) {
        whole.fail("the camera's 'position' is its 'target', so it looks nowhere");
    } else if (glm::length(glm::cross(ahead, camera.up)) == 0) {
        whole.fail("the camera looks along its own 'up'",
                   "give it another, such as up: [0, 0, -1]");
    }
}

void readDesign(Fields& fields, SceneCamera& camera) {
    constexpr std::array<std::string_view, 3> kScalings{"fit", "fill", "stretch"};
    fields.readVector("size", camera.designSize);
    if (camera.designSize && std::min(camera.designSize->x, camera.designSize->y) <= 0)
        fields.find("size")->reject("a width and a height above 0");
    if (fields.find("scaling") != nullptr || camera.designSize)
        fields.readChoice("scaling", kScalings, camera.scaling.emplace(Scaling::Fit));
}

SceneCamera readCamera(const Field& entry) {
    Fields fields(entry);
    SceneCamera camera{.projection = SceneCamera::Projection::Perspective};
    fields.readChoice("type", kProjections, camera.projection);
    if (camera.projection == SceneCamera::Projection::Pixels) {
        glm::vec2 corner{0};
        fields.readVector("position", corner);
        camera.position = {corner, 0};
        readDesign(fields, camera);
    } else if (camera.projection != SceneCamera::Projection::Model) {
        readLens(fields, camera);
    }
    fields.readWhole("mask", camera.mask);
    fields.readVector("viewport", camera.viewport);
    const glm::vec4 part = camera.viewport;
    constexpr float kSlack = 1.001F;
    if (part.x < 0 || part.y < 0 || part.z <= 0 || part.w <= 0 || part.x + part.z > kSlack ||
        part.y + part.w > kSlack) {
        fields.find("viewport")->reject("x, y, width and height, as fractions of the picture");
    }
    fields.warnOfOthers(fmt::format("a camera of type '{}'",
                                    kProjections[static_cast<std::size_t>(camera.projection)]));
    return camera;
}

void readView(Fields& fields, SceneView& view) {
    const Field* size = fields.find("size");
    if (size != nullptr && size->numbers(2, 2)) {
        for (int axis = 0; const Field& side : size->items()) {
            view.size[axis++] = static_cast<int>(side.whole(1, kMaxSceneSide).value_or(1));
        }
    }
    fields.readColor("clearColor", view.clearColor);
    fields.readWhole("samples", view.samples, 1, 16);
    fields.read("depthTest2d", view.depthTest2d);
    if (const Field* camera = fields.find("camera")) view.cameras.push_back(readCamera(*camera));
    if (const Field* cameras = fields.find("cameras")) {
        for (const Field& camera : cameras->items()) view.cameras.push_back(readCamera(camera));
        if (view.cameras.size() > kMaxCameras) {
            cameras->fail(fmt::format("a scene has at most {} cameras", kMaxCameras));
        }
    }
    if (view.cameras.empty()) view.cameras.emplace_back();
}

/// Depth first, so that the nodes arrive as they are written. False when there are too many.
bool readNodes(const Field& top, SceneLibrary& library, std::deque<NodeEntry>& nodes) {
    struct Siblings {
        std::vector<Field> items;
        SceneIndex parent;
        bool isClipShape = false;
        std::size_t next = 0;
    };
    std::vector<Siblings> levels;
    levels.push_back({top.items(), std::nullopt});
    while (!levels.empty()) {
        Siblings& level = levels.back();
        if (level.next == level.items.size()) {
            levels.pop_back();
            continue;
        }
        if (nodes.size() >= kMaxSceneNodes) return false;
        Fields fields(level.items[level.next++]);
        const Field* children = fields.find("children");
        const Field* shape = fields.find("clipTo");
        nodes.push_back(readNode(fields, library));
        nodes.back().parent = level.parent;
        nodes.back().isClipShape = level.isClipShape;
        const auto& content = nodes.back().content;
        const bool isBare = std::holds_alternative<std::monostate>(content) ||
                            std::holds_alternative<Light>(content);
        if (level.isClipShape && children == nullptr && isBare) {
            fields.whole().warn("this shape draws nothing, so it is opaque nowhere",
                                "for a rectangle, add type: sprite");
        }
        if (children != nullptr) levels.push_back({children->items(), nodes.size() - 1});
        if (shape != nullptr && shape->isMap()) {
            levels.push_back({{*shape}, nodes.size() - 1, true});
        } else if (shape != nullptr) {
            shape->reject("a node, such as {type: sprite, contentSize: [200, 100]}");
        }
    }
    return true;
}

Diagnostic tooManyNodes(Span place) {
    return makeDiagnostic(rules::kLimit, std::move(place),
                          fmt::format("the scene has more than {} nodes", kMaxSceneNodes));
}

void readContents(Fields& fields, const Assets& assets, const LevelOptions& options,
                  SceneDesc& scene, Diagnostics& out) {
    SceneLibrary library(assets, options, scene, out);
    if (const Field* textures = fields.find("textures")) {
        const Fields entries(*textures);
        for (const Field& entry : entries.all()) library.declareTexture(entry);
    }
    if (const Field* sheets = fields.find("sheets")) {
        for (const Field& entry : sheets->items()) library.declareSheet(entry);
    }
    if (const Field* lights = fields.find("lights")) {
        for (const Field& entry : lights->items()) {
            if (scene.nodes.size() >= kMaxSceneNodes) break;
            Fields light(entry);
            scene.nodes.push_back(readLightNode(light));
        }
    }
    const Field* nodes = fields.require("nodes", "a scene");
    if (nodes != nullptr && !readNodes(*nodes, library, scene.nodes)) {
        out.push_back(tooManyNodes(nodes->keySpan()));
    }
}

void requireModelCamera(Fields& fields, const SceneDesc& scene) {
    const auto hasCamera = [](const NodeEntry& node) {
        const auto* content = std::get_if<ModelContent>(&node.content);
        return content != nullptr && content->level &&
               std::ranges::any_of(content->level->model.nodes,
                                   [](const NodeDesc& own) { return own.camera.has_value(); });
    };
    if (std::ranges::count(scene.view.cameras, SceneCamera::Projection::Model,
                           &SceneCamera::projection) == 0 ||
        std::ranges::any_of(scene.nodes, hasCamera)) {
        return;
    }
    const Field* camera = fields.find("camera");
    (camera != nullptr ? camera : fields.find("cameras"))
        ->fail("no model of this scene has a camera",
               "give the camera a 'position' and a 'target'");
}

}  // namespace

SceneDesc readSceneDesc(const Assets& assets, const std::string& name, Diagnostics& diagnostics,
                        const LevelOptions& options) {
    SceneDesc scene;
    const auto file = readSource(assets, name);
    append(diagnostics, file.diagnostics());
    if (!file) return scene;
    if (file.value()->text().size() > kMaxSceneBytes) {
        diagnostics.push_back(fileTooLarge(name, kMaxSceneBytes));
        return scene;
    }
    if (const auto key = keyPastNodeLimit(file.value()->text(), kMaxSceneNodes)) {
        diagnostics.push_back(tooManyNodes(spanOf(file.value(), *key)));
        return scene;
    }
    const auto root = parseYaml(file.value(), rules::kInvalidScene);
    append(diagnostics, root.diagnostics());
    if (!root) return scene;

    const Span start{.file = file.value()};
    if (!root->IsMap()) {
        report(diagnostics, rules::kInvalidScene, start, "this is not a scene",
               "a scene is made of `key: value` pairs, with its sprites and meshes under 'nodes'");
    } else if (!expansionFits(root.value(), file.value()->text().size() / 2 + kMaxAliasedValues)) {
        report(diagnostics, rules::kLimit, start,
               fmt::format("its aliases stand for more than {} values, or for themselves",
                           kMaxAliasedValues));
    } else {
        const SceneSource source{file.value(), diagnostics};
        Fields fields(Field(source, YAML::Node("scene"), root.value()));
        readView(fields, scene.view);
        fields.readPositive("contentScale", scene.options.contentScale);
        fields.read("halfTexelInset", scene.options.halfTexelInset);
        readContents(fields, assets, options, scene, diagnostics);
        if (!hasErrors(diagnostics)) requireModelCamera(fields, scene);
        // A place for anchors, and the record of a picture that another engine drew.
        for (const char* key : {"templates", "engine", "image", "drawCalls"}) fields.find(key);
        fields.warnOfOthers("a scene");
    }
    return scene;
}

SceneDesc sceneOfLevel(const Assets& assets, const std::string& name, const SceneLoading& loading,
                       Diagnostics& diagnostics) {
    SceneDesc scene{
        .view = {.size = kLevelSize, .cameras = {{.projection = SceneCamera::Projection::Model}}}};
    Checked<Level> level = readLevel(assets, name, loading.level);
    append(diagnostics, level.diagnostics());
    if (!level) return scene;
    addClipsBeside(assets, name, loading.clip, level.value());
    if (!loading.clip.empty() && !level->model.findClip(loading.clip)) {
        report(diagnostics, rules::kInvalidScene, spanOfFile(name),
               "there is no clip " + quote(loading.clip),
               adviceOnClips(level->model, loading.clip));
    }
    scene.nodes.emplace_back().content = ModelContent{
        std::make_shared<const Level>(std::move(level).value()), loading.clip, 0, spanOfFile(name)};
    return scene;
}

}  // namespace matc
