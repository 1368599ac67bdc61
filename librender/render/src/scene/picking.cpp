#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>
#include <map>

#include "resources/image_surface.h"
#include "scene/draw_order.h"
#include "scene/growth.h"
#include "scene/node_access.h"
#include "scene/node_outline.h"
#include "scene/vertex_writing.h"

namespace matc {
namespace detail {
namespace {

struct RayHit {
    double distance = 0;
    glm::vec2 uv{0};
    float opacity = 1;
};

/// From either side.
std::optional<RayHit> meetTriangle(const Ray& ray, const NodeOutline::Triangle& triangle) {
    const glm::dvec3 corner{triangle[0].position};
    const glm::dvec3 first = glm::dvec3{triangle[1].position} - corner;
    const glm::dvec3 second = glm::dvec3{triangle[2].position} - corner;
    const glm::dvec3 direction{ray.direction};
    const glm::dvec3 normal = glm::cross(first, second);
    const double facing = glm::dot(direction, normal);
    if (facing == 0) return std::nullopt;
    const glm::dvec3 toCorner = corner - glm::dvec3{ray.origin};
    const glm::dvec3 moment = glm::cross(toCorner, direction);
    const double u = glm::dot(second, moment) / facing;
    const double v = -glm::dot(first, moment) / facing;
    // So that no point falls between two triangles.
    constexpr double kSlack = 1e-9;
    const bool isInside = u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack;
    if (!isInside) return std::nullopt;
    const glm::vec3 weights{1 - u - v, u, v};
    const glm::vec3 alphas{triangle[0].color.a, triangle[1].color.a, triangle[2].color.a};
    return RayHit{glm::dot(toCorner, normal) / facing,
                  glm::mat3x2{triangle[0].uv, triangle[1].uv, triangle[2].uv} * weights,
                  glm::dot(alphas, weights) / 255};
}

/// Of the nearest texel; 1 where only the driver has them.
float opacityOfTexture(const Texture& texture, glm::vec2 uv) {
    const TextureView* view = viewOf(texture);
    const auto* image =
        view != nullptr ? dynamic_cast<const ImageSurface*>(view->surface.get()) : nullptr;
    if (image == nullptr || !std::isfinite(uv.x + uv.y)) return 1;
    const auto texelAlong = [](float at, Wrap wrap, int size) {
        const float within = wrap == Wrap::Repeat ? glm::fract(at) : glm::clamp(at, 0.0f, 1.0f);
        return static_cast<std::size_t>(
            std::min(static_cast<int>(within * static_cast<float>(size)), size - 1));
    };
    const std::size_t texel = texelAlong(uv.y, view->sampling.wrapT, image->height) * image->width +
                              texelAlong(uv.x, view->sampling.wrapS, image->width);
    return static_cast<float>(image->file().surfaces.front().pixels[4 * texel + 3]) / 255;
}

/// Finds what one camera draws at one point of the screen.
class Picker {
public:
    struct Found {
        Slot slot;
        double distance;
    };

    Picker(SceneData& scene, const Camera& camera, glm::vec2 point)
        : scene_(scene),
          camera_(camera),
          point_(point),
          ray_(camera.rayAt(point)),
          toClip_(camera.projection * camera.view) {}

    /// In no order.
    std::vector<Found> findAll() {
        std::vector<Found> found;
        if (!isOnScreen()) return found;
        for (Slot slot = 0; slot < scene_.poses.size(); ++slot) {
            const Pose& pose = scene_.poses[slot];
            if (!pose.draws || pose.concealed || pose.inClipShape || pose.kind > NodeKind::Mesh ||
                (scene_.cameraMaskOf(slot) & camera_.mask) == 0 || !comesNear(slot))
                continue;
            if (const auto hit = meet(slot, true); hit && showsWithin(slot, kRoot))
                found.push_back({slot, hit->distance});
        }
        return found;
    }

private:
    [[nodiscard]] bool isOnScreen() const {
        const bool isOnTarget = point_.x >= 0 && point_.x <= 1 && point_.y >= 0 && point_.y <= 1;
        const bool isMinimised =
            camera_.targetSize && std::min(camera_.targetSize->x, camera_.targetSize->y) <= 0;
        return isOnTarget && !isMinimised && (!camera_.viewport || isWithin(*camera_.viewport));
    }

    [[nodiscard]] bool isWithin(const PixelRect& rect) const {
        if (!camera_.targetSize)
            throw UsageError{"picking under a Group with a scissor needs the camera's targetSize"};
        const glm::vec2 pixel = glm::vec2{point_.x, 1 - point_.y} * glm::vec2{*camera_.targetSize} -
                                glm::vec2{rect.x, rect.y};
        return std::min(pixel.x, pixel.y) >= 0 && pixel.x <= static_cast<float>(rect.width) &&
               pixel.y <= static_cast<float>(rect.height);
    }

    /// False only if the ray surely misses it.
    [[nodiscard]] bool comesNear(Slot slot) const {
        const Pose& pose = scene_.poses[slot];
        const World& parent = scene_.worldOfFamily(scene_.parents[slot]);
        glm::vec3 middle = parent.place(pose.position);
        float radius = pose.radiusInParent();
        World around = parent;
        // A mesh may have been updated since it was measured.
        if (pose.elaborate || pose.kind == NodeKind::Mesh) {
            const std::optional<Box> box = scene_.boxOf(slot);
            if (!box) return true;
            around = scene_.worldOf(slot);
            middle = around.place((box->low + box->high) / 2.0f);
            radius = glm::distance(box->low, box->high) / 2;
        }
        const float stretch = glm::dot(around.x, around.x) + glm::dot(around.y, around.y) +
                              glm::dot(around.z, around.z);
        const glm::vec3 aside = glm::cross(middle - ray_.origin, ray_.direction);
        return glm::dot(aside, aside) <= radius * radius * stretch;
    }

    /// The nearest, between the camera's near and far planes. `wholeLabel` counts the gaps in a
    /// text.
    std::optional<RayHit> meet(Slot slot, bool wholeLabel) {
        std::optional<RayHit> nearest;
        const bool isShapes = scene_.poses[slot].kind == NodeKind::Shapes;
        const auto visit = [&](const NodeOutline::Triangle& triangle) {
            const std::optional<RayHit> hit = meetTriangle(ray_, triangle);
            if (!hit || hit->distance < 0 || (isShapes && glm::length(hit->uv) > 1.0001f)) return;
            const glm::vec4 clip =
                toClip_ *
                glm::vec4{ray_.origin + ray_.direction * static_cast<float>(hit->distance), 1};
            if (clip.z <= clip.w && (!nearest || hit->distance < nearest->distance)) nearest = hit;
        };
        const World world = scene_.worldOf(slot);
        if (wholeLabel && scene_.readExtras(slot).label) {
            std::array<BatchVertex, kQuadVertices> box{};
            writeQuad(scene_, slot, world, {}, box.data());
            visit({box[0], box[1], box[2]});
            visit({box[1], box[2], box[3]});
        } else {
            outline_.forEachTriangle(slot, world, visit);
        }
        return nearest;
    }

    /// Whether the scissors and clips from `slot` up to below `top` let the point through.
    [[nodiscard]] bool showsWithin(Slot slot, Slot top) {
        for (Slot at = slot; at != top; at = scene_.parentOf(at)) {
            const Extras& extras = scene_.readExtras(at);
            const std::optional<Group>& group = extras.group;
            if (group && (group->target || (group->scissor && !isWithin(*group->scissor))))
                return false;
            if (extras.clip != kRoot && shapeCovers(extras.clip) == extras.clipInverted)
                return false;
        }
        return true;
    }

    /// Whether a clip's shape is more than half opaque there. Materials are not consulted.
    [[nodiscard]] bool shapeCovers(Slot shape) {
        if (const auto known = shapes_.find(shape); known != shapes_.end()) return known->second;
        float clear = 1;
        for (std::vector<Slot> waiting{shape}; !waiting.empty();) {
            const Slot slot = takeLast(waiting);
            if (scene_.poses[slot].concealed) continue;
            for (const Slot child : scene_.childrenOf(slot)) {
                if (!scene_.isClipShape(child)) waiting.push_back(child);
            }
            const std::optional<RayHit> hit = meet(slot, false);
            if (!hit || !showsWithin(slot, scene_.parentOf(shape))) continue;
            const bool isSprite = scene_.poses[slot].kind == NodeKind::Sprite;
            clear *=
                1 - hit->opacity *
                        (isSprite ? opacityOfTexture(scene_.styleOf(slot).texture, hit->uv) : 1);
        }
        return shapes_[shape] = clear < 0.5f;
    }

    SceneData& scene_;
    const Camera& camera_;
    glm::vec2 point_;
    Ray ray_;
    glm::mat4 toClip_;
    NodeOutline outline_{scene_};
    /// The answers of shapeCovers().
    std::map<Slot, bool> shapes_;
};

}  // namespace
}  // namespace detail

Node Scene::pick(const Camera& camera, glm::vec2 point,
                 const std::function<bool(const Node&)>& accept) const {
    if (!data_) throw UsageError{"the Scene was moved from"};
    detail::SceneData& scene = *data_;
    if (scene.beingDrawn)
        throw UsageError{"a callback must not pick from the scene that is being drawn"};
    scene.update();
    auto found = detail::Picker{scene, camera, point}.findAll();
    detail::DrawOrder order;
    std::ranges::sort(
        found, [&](const auto& a, const auto& b) { return order.precedes(scene, a.slot, b.slot); });

    // Handles first, since `accept` may change the scene.
    std::vector<std::pair<Node, std::optional<double>>> drawn;
    drawn.reserve(found.size());
    for (const auto& [slot, distance] : found) {
        const bool testsDepth =
            scene.poses[slot].kind == detail::NodeKind::Mesh && !scene.styleOf(slot).withSprites;
        drawn.emplace_back(detail::handleOf(data_, slot),
                           testsDepth ? std::optional{distance} : std::nullopt);
    }
    Node top;
    double depth = std::numeric_limits<double>::infinity();
    for (const auto& [node, distance] : drawn) {
        if (distance.value_or(0) > depth || !node || (accept && !accept(node))) continue;
        top = node;
        depth = distance.value_or(depth);
    }
    return top;
}

}  // namespace matc
