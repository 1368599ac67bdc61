#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/report.h"
#include "content/placing.h"
#include "levels/level_stage.h"
#include "material/dialects.h"
#include "material/engine_reader.h"
#include "scene_file/material_fit.h"
#include "scene_file/scene_library.h"
#include "scene_file/uniform_checks.h"
#include "scenes/scene_file.h"

namespace matc {
namespace {

void drawCommand(const DrawNode& node, const ShapeCommand& command) {
    using Kind = ShapeCommand::Kind;
    const std::vector<glm::vec2>& at = command.points;
    const glm::vec4& color = command.style.fill;
    switch (command.kind) {
        case Kind::Dot: return node.drawDot(at[0], command.radius, color);
        case Kind::Segment: return node.drawSegment(at[0], at[1], command.radius, color);
        case Kind::Polyline: return node.drawPolyline(at, command.radius, color, command.closed);
        case Kind::Bezier: return node.drawBezier(at, command.radius, color);
        case Kind::Rect: return node.drawRect({at[0].x, at[0].y, at[1].x, at[1].y}, command.style);
        case Kind::Circle: return node.drawCircle(at[0], command.radius, command.style);
        case Kind::Polygon: return node.drawPolygon(at, command.style);
    }
}

void place(const Node& node, const Placement& placement) {
    if (placement.contentSize) node.setContentSize(*placement.contentSize);
    if (placement.anchor) node.setAnchor(*placement.anchor);
    node.setIgnoreAnchorForPosition(placement.ignoreAnchor);
    node.setPosition3D(placement.position);
    if (placement.normalizedPosition) node.setNormalizedPosition(*placement.normalizedPosition);
    node.setRotation3D(placement.rotation);
    if (const auto turns = placement.rotationSkew) node.setRotationSkew(turns->x, turns->y);
    node.setScale(placement.scale.x, placement.scale.y, placement.scale.z);
    node.setSkew(placement.skew);
    if (placement.additionalTransform) node.setAdditionalTransform(*placement.additionalTransform);
}

void setCommonKeys(const Node& node, const NodeEntry& entry) {
    place(node, entry.placement);
    node.setLocalZ(entry.localZ);
    node.setChildrenOrderedByY(entry.orderChildrenByY);
    node.setGlobalZ(entry.globalZ);
    node.setVisible(entry.visible);
    node.setCameraMask(entry.cameraMask);
    node.setColor(glm::u8vec3(entry.color));
    node.setOpacity(entry.color.a);
    node.setCascadeColor(entry.cascadeColor);
    node.setCascadeOpacity(entry.cascadeOpacity);
}

/// The parts of a mesh look as its node would, whatever that node's children inherit.
void passOnKeys(const Node& part, const Node& whole, const NodeEntry& entry) {
    part.setGlobalZ(entry.globalZ);
    part.setCameraMask(entry.cameraMask);
    if (!entry.cascadeColor) part.setColor(glm::u8vec3(whole.displayedColor()));
    if (!entry.cascadeOpacity) part.setOpacity(whole.displayedColor().a);
}

/// Shapes, and sprites without a texture, are premultiplied.
std::optional<BlendFunc> blendOfLook(const AppearanceEntry& appearance,
                                     const Texture& texture = {}) {
    if (!appearance.additive) return appearance.blend;
    return !texture || texture.isPremultiplied() ? kBlendAdditivePremultiplied : kBlendAdditive;
}

class SceneBuilder {
public:
    SceneBuilder(Renderer& renderer, const Assets& assets, const SceneDesc& desc,
                 const SceneLoading& loading, Diagnostics& diagnostics)
        : renderer_(renderer),
          assets_(assets),
          desc_(desc),
          diagnostics_(diagnostics),
          loading_(loading),
          stage_(renderer, assets, desc, loading, ofLevels_),
          loadedScene_{
              .scene = Scene(desc.options),
              .view = desc.view,
              .materials = std::make_shared<const std::vector<MaterialUse>>(desc.materials)} {}

    Checked<LoadedScene> build() {
        for (const TextureEntry& entry : desc_.textures) {
            textures_.push_back(take(entry.embedded.empty()
                                         ? renderer_.loadTexture(entry.file, entry.options)
                                         : renderer_.decodeTexture(entry.embedded, entry.options),
                                     entry.mention));
        }
        for (const MaterialUse& use : desc_.materials) {
            if (loading_.beforeLoading) loading_.beforeLoading(use.material);
            materials_.push_back(
                stage_.engineOf(use) != nullptr
                    ? LoadedMaterial()
                    : take(renderer_.loadMaterial(use.material, use.options), use.mention));
        }
        for (const FontEntry& entry : desc_.fonts)
            fonts_.push_back(text::makeFont(renderer_, entry.typesetter, entry.options));
        if (!hasErrors(diagnostics_)) addNodes();
        const bool isLoaded = !hasErrors(diagnostics_);
        if (isLoaded) stage_.finish();
        append(diagnostics_, ofLevels_);
        sortAndMerge(diagnostics_);
        if (!isLoaded) return {std::nullopt, std::move(diagnostics_)};
        return {std::move(loadedScene_), std::move(diagnostics_)};
    }

private:
    template <class T>
    T take(Checked<T> checked, const Span& mention) {
        T value = checked ? checked.value() : T();
        for (Diagnostic& diagnostic : std::move(checked).diagnostics()) {
            tieToMention(diagnostic, mention);
            diagnostics_.push_back(std::move(diagnostic));
        }
        return value;
    }

    void addNodes() {
        std::vector<Node> nodes;
        nodes.reserve(desc_.nodes.size());
        for (const NodeEntry& entry : desc_.nodes) {
            const Node parent = entry.parent ? nodes[*entry.parent] : Node();
            entry_ = &entry;
            number_ = nodes.size();
            nodes.push_back(std::visit(
                [&](const auto& content) { return add(content, entry.appearance, parent); },
                entry.content));
            setCommonKeys(nodes.back(), entry);
            for (const MeshNode& part : std::exchange(meshParts_, {}))
                passOnKeys(part, nodes.back(), entry);
            if (entry.isClipShape)
                parent.setClip(nodes.back(), desc_.nodes[*entry.parent].clipInverted);
            addFilters(nodes.back(), entry.filters);
            if (!entry.name.empty()) loadedScene_.named.emplace(entry.name, nodes.back());
        }
    }

    void addFilters(const Node& node, std::span<const AppearanceEntry> filters) {
        std::vector<LoadedMaterial> materials;
        materials.reserve(filters.size());
        for (const AppearanceEntry& filter : filters) {
            // No engine has filters, so none is imitated.
            const MaterialUse& use = desc_.materials[*filter.material];
            LoadedMaterial material = materials_[*filter.material];
            if (!material)
                material = take(renderer_.loadMaterial(use.material, use.options), use.mention);
            if (!material) return;
            materials.push_back(std::move(material));
        }
        node.setFilters(materials);
        for (std::size_t at = 0; at < filters.size(); ++at) {
            for (const UniformEntry& uniform : filters[at].uniforms)
                node.setFilterUniform(at, uniform.key, valueOf(uniform));
            loadedScene_.filters.push_back(
                {node, at, &(*loadedScene_.materials)[*filters[at].material]});
        }
    }

    [[nodiscard]] UniformValue valueOf(const UniformEntry& uniform) const {
        if (uniform.texture) return texture(uniform.texture);
        return std::span<const double>(uniform.numbers);
    }

    [[nodiscard]] Texture texture(SceneIndex index) const {
        return index ? textures_[*index] : Texture();
    }

    /// Sprites and meshes sample flat pictures alone.
    Texture flatTexture(SceneIndex index) {
        if (!index || !textures_[*index].isCubeMap()) return texture(index);
        report(diagnostics_, rules::kInvalidScene, desc_.textures[*index].mention,
               "this is a cube map, which only a uniform can take");
        return {};
    }

    Node dress(const Drawable& node, const AppearanceEntry& appearance) {
        if (appearance.material) node.setMaterial(materials_[*appearance.material]);
        for (const UniformEntry& uniform : appearance.uniforms)
            node.setUniform(uniform.key, valueOf(uniform));
        node.setBatched(appearance.batched);
        loadedScene_.hasDrawables = true;
        loadedScene_.wearers.push_back(
            {node, entry_->name, number_,
             appearance.material ? &(*loadedScene_.materials)[*appearance.material] : nullptr});
        return node;
    }

    Node add(std::monostate /*plain*/, const AppearanceEntry& /*appearance*/, const Node& parent) {
        return loadedScene_.scene.addNode(parent);
    }

    Node add(const Light& light, const AppearanceEntry& /*appearance*/, const Node& parent) {
        return loadedScene_.scene.addLight(light, parent);
    }

    Node add(const SpriteContent& content, const AppearanceEntry& appearance, const Node& parent) {
        const Sprite sprite = loadedScene_.scene.addSprite(
            {.texture = flatTexture(appearance.texture), .frame = content.frame, .parent = parent});
        sprite.setFlip(content.flipX, content.flipY);
        sprite.setSlice(content.slice);
        sprite.setPadding(content.padding);
        sprite.setBlend(blendOfLook(appearance, sprite.texture()));
        if (!content.triangles.indices.empty()) {
            Triangles triangles = content.triangles;
            for (Vertex& vertex : triangles.vertices) vertex.position /= desc_.options.contentScale;
            sprite.setTriangles(triangles);
        }
        stage_.addNode(*entry_, sprite, WornBy::Sprite);
        return dress(sprite, appearance);
    }

    Node add(const LabelContent& content, const AppearanceEntry& appearance, const Node& parent) {
        const Label label = loadedScene_.scene.addLabel({.font = fonts_[*content.font],
                                                         .text = content.text,
                                                         .style = content.style,
                                                         .parent = parent});
        stage_.addNode(*entry_, label, WornBy::FlatNode);
        return dress(label, appearance);
    }

    Node add(const ShapesContent& content, const AppearanceEntry& appearance, const Node& parent) {
        const DrawNode node = loadedScene_.scene.addDrawNode(parent);
        node.setSmooth(content.smooth);
        if (const auto blend = blendOfLook(appearance)) node.setBlend(*blend);
        for (const ShapeCommand& command : content.commands) drawCommand(node, command);
        stage_.addNode(*entry_, node, WornBy::FlatNode);
        return dress(node, appearance);
    }

    Node add(const ModelContent& /*content*/, const AppearanceEntry& /*appearance*/,
             const Node& parent) {
        const Node node = loadedScene_.scene.addNode(parent);
        Checked<PlacedLevel> placed = stage_.place(*entry_, loadedScene_.scene, node);
        append(diagnostics_, placed.diagnostics());
        if (!placed) return node;
        loadedScene_.hasDrawables |= std::ranges::any_of(placed->meshes, &Node::visible);
        const Level& level = *placed->level;
        for (std::size_t at = 0; at < level.parts.size(); ++at) {
            const LevelPart& part = level.parts[at];
            const WornMaterial* worn = part.material ? &level.materials[*part.material] : nullptr;
            loadedScene_.wearers.push_back({placed->meshes[at], level.nodeOf(part), number_,
                                            worn != nullptr && worn->use ? &*worn->use : nullptr});
        }
        loadedScene_.levels.push_back(std::move(placed).value());
        return node;
    }

    Node add(const MeshContent& content, const AppearanceEntry& appearance, const Node& parent) {
        const Dialect dialect = appearance.material
                                    ? desc_.materials[*appearance.material].material.dialect
                                    : Dialect::Native;
        const bool startsAtTop = content.isWrittenOut ? !infoOf(dialect).bottomRowFirst
                                                      : infoOf(dialect).modelsStartAtTop;
        const ModelDesc& desc = desc_.models[*content.model];
        const bool asStored = stage_.takes(appearance);
        Model& model = meshes_[{*content.model, startsAtTop, asStored}];
        if (!model) {
            model = makeModel(renderer_, assets_, desc,
                              {.meshes = {.asStored = asStored, .startsAtTop = startsAtTop},
                               .material = LoadedMaterial(),
                               .images = false,
                               .lights = false})
                        .value();
        }
        const ModelInstance instance = model.addTo(loadedScene_.scene, parent);
        const std::vector<PartIndex> parts = desc.parts();
        for (std::size_t at = 0; at < parts.size(); ++at) {
            const ModelIndex material = desc.nodes[parts[at].node].parts[parts[at].part].material;
            const bool hasOwn = material && !content.ownTextures.empty();
            const MeshNode& node = instance.parts()[at].mesh;
            node.setTexture(
                flatTexture(hasOwn ? content.ownTextures[*material] : appearance.texture));
            node.setNormalMap(flatTexture(content.normalMap));
            node.setDrawnWithSprites(content.drawnWithSprites);
            stage_.addNode(*entry_, node, WornBy::Mesh);
            if (dress(node, appearance) != instance.root()) meshParts_.push_back(node);
        }
        return instance.root();
    }

    Renderer& renderer_;
    const Assets& assets_;
    const SceneDesc& desc_;
    Diagnostics& diagnostics_;
    const SceneLoading& loading_;
    Diagnostics ofLevels_;  // None of these keeps the scene from being drawn.
    LevelStage stage_;
    const NodeEntry* entry_ = nullptr;  // That which is being added.
    std::size_t number_ = 0;
    LoadedScene loadedScene_;
    std::vector<Texture> textures_;
    std::vector<LoadedMaterial> materials_;
    std::vector<Font> fonts_;
    std::map<std::tuple<std::size_t, bool, bool>, Model> meshes_;
    /// Of the mesh that was added last, unless it is a single node.
    std::vector<MeshNode> meshParts_;
};

/// Shows all of `size`, in the middle of a view of any shape.
Camera pixelCamera(glm::vec2 corner, glm::vec2 size, float aspect) {
    const glm::vec2 shown = glm::max(size, glm::vec2(size.y * aspect, size.x / aspect));
    Camera camera = Camera::pixels(shown.x, shown.y);
    camera.view = glm::translate(glm::mat4(1), glm::vec3((shown - size) / 2.0F - corner, 0));
    return camera;
}

Camera cameraOfModels(const LoadedScene& scene, float aspect) {
    for (const PlacedLevel& level : scene.levels) {
        if (const auto camera = level.camera(aspect, scene.view.size)) return *camera;
    }
    return {};
}

Camera cameraOf(const SceneCamera& from, const LoadedScene& scene, glm::vec2 pictureSize) {
    const glm::vec2 start{from.viewport.x, from.viewport.y};
    const glm::vec2 extent{from.viewport.z, from.viewport.w};
    const glm::vec2 low = glm::round(start * pictureSize);
    const glm::vec2 size = glm::max(glm::round((start + extent) * pictureSize) - low, 1.0F);
    const float aspect = size.x / size.y;

    Camera camera;
    if (from.scaling) {
        camera = Camera::design(from.designSize.value_or(glm::vec2(scene.view.size) * extent), size,
                                *from.scaling)
                     .scrolled(from.position);
    } else if (from.projection == SceneCamera::Projection::Pixels) {
        camera = pixelCamera(from.position, glm::vec2(scene.view.size) * extent, aspect);
    } else if (from.projection == SceneCamera::Projection::Model) {
        camera = cameraOfModels(scene, aspect);
    } else {
        camera = from.projection == SceneCamera::Projection::Perspective
                     ? Camera::perspective(from.fieldOfView, aspect, from.nearPlane, from.farPlane)
                     : Camera::orthographic(from.height * aspect, from.height, from.nearPlane,
                                            from.farPlane);
        camera = camera.lookingAt(from.position, from.target, from.up);
    }
    camera.mask = from.mask;
    PixelRect area = camera.viewport.value_or(
        PixelRect{0, 0, static_cast<int>(size.x), static_cast<int>(size.y)});
    area.x += static_cast<int>(low.x);
    area.y += static_cast<int>(low.y);
    camera.viewport = area;
    camera.targetSize = pictureSize;
    return camera;
}

std::size_t mainCameraOf(const SceneView& view) {
    const auto found = std::ranges::find_if(view.cameras, [](const SceneCamera& camera) {
        return camera.projection != SceneCamera::Projection::Pixels;
    });
    return found == view.cameras.end() ? 0 : found - view.cameras.begin();
}

}  // namespace

Camera LoadedScene::mainCamera(glm::vec2 picture, double seconds) const {
    for (const PlacedLevel& level : levels) level.pose(seconds);
    return cameraOf(view.cameras[mainCameraOf(view)], *this, picture);
}

void LoadedScene::draw(Renderer& renderer, DrawOptions options,
                       const std::optional<Camera>& instead) const {
    for (const PlacedLevel& level : levels) level.pose(options.time);
    const glm::vec2 picture{options.target.width(), options.target.height()};
    std::vector<Camera> cameras;
    cameras.reserve(view.cameras.size());
    for (const SceneCamera& camera : view.cameras)
        cameras.push_back(cameraOf(camera, *this, picture));
    if (instead) cameras[mainCameraOf(view)] = *instead;
    for (const PlacedLevel& level : levels) level.chooseDetail(cameras[mainCameraOf(view)]);
    const glm::vec4& color = view.clearColor;
    if (!options.clear)
        options.clear = Clear{.color = glm::vec4(glm::vec3(color) * color.a, color.a)};
    options.depthTest2d = view.depthTest2d;
    renderer.draw(scene, cameras, options);
}

Checked<LoadedScene> loadSceneFile(Renderer& renderer, const Assets& assets,
                                   const std::string& name, const SceneLoading& asked) {
    EngineReader reader(asked.engine, asked.engineIsTarget);
    SceneLoading loading = asked;
    if (loading.engine != nullptr) loading.level.reader = &reader;
    Diagnostics diagnostics;
    SceneDesc desc = isLevelPath(name) ? sceneOfLevel(assets, name, loading, diagnostics)
                                       : readSceneDesc(assets, name, diagnostics, loading.level);
    fitSceneUniforms(assets, desc, diagnostics);
    checkMaterialFit(assets, desc, diagnostics);
    if (!hasErrors(diagnostics))
        return SceneBuilder(renderer, assets, desc, loading, diagnostics).build();
    sortAndMerge(diagnostics);
    return {std::nullopt, std::move(diagnostics)};
}

}  // namespace matc
