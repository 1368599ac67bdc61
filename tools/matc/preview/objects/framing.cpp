#include "preview/objects/framing.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <map>
#include <set>

#include "content/placing.h"
#include "preview/words.h"

namespace matc::tool {
namespace {

/// In squares of the radius. A ball has 12.6, and a lamp post about 0.6.
constexpr float kLeastArea = 0.3F;
constexpr int kMostNarrowings = 8;

struct Facet {
    std::array<glm::vec3, 3> corners;
    glm::vec3 middle;
    glm::vec3 facing;  ///< As long as its area is large.
    float area;
    std::size_t node;
};
using Facets = std::vector<Facet>;

void addFacets(const ModelDesc& model, std::optional<ClipTime> at, Facets& facets) {
    const std::vector<glm::mat4> pose = poseOf(model, at);
    for (const auto [node, index] : model.parts()) {
        const PartDesc& part = model.nodes[node].parts[index];
        if (part.geometry->primitive != Primitive::Triangles) continue;
        const std::vector<glm::vec3> points = cornersOf(model, {node, index}, pose);
        for (std::size_t first = 0; first + 2 < points.size(); first += 3) {
            const std::array corners{points[first], points[first + 1], points[first + 2]};
            const glm::vec3 facing =
                glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0F;
            if (const float area = glm::length(facing); area > 0 && std::isfinite(area)) {
                facets.push_back(
                    {corners, (corners[0] + corners[1] + corners[2]) / 3.0F, facing, area, node});
            }
        }
    }
}

Bounds boundsOfFacets(const Facets& facets) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const Facet& facet : facets) {
        for (const glm::vec3& corner : facet.corners) {
            low = glm::min(low, corner);
            high = glm::max(high, corner);
        }
    }
    Bounds bounds{.center = (low + high) / 2.0F, .radius = 0, .bottom = low.y};
    for (const Facet& facet : facets) {
        for (const glm::vec3& corner : facet.corners)
            bounds.radius = std::max(bounds.radius, glm::distance(corner, bounds.center));
    }
    return bounds;
}

float areaOf(const Facets& facets) {
    float area = 0;
    for (const Facet& facet : facets) area += facet.area;
    return area;
}

/// Keeps the largest node, and those whose middles lie about within it.
void keepOneGroup(Facets& facets) {
    std::map<std::size_t, Facets> byNode;
    for (const Facet& facet : facets) byNode[facet.node].push_back(facet);
    if (byNode.size() == 1) return;
    std::map<std::size_t, Bounds> bounds;
    Bounds largest{.radius = 0};
    for (const auto& [node, own] : byNode) {
        bounds[node] = boundsOfFacets(own);
        if (bounds[node].radius > largest.radius) largest = bounds[node];
    }
    if (boundsOfFacets(facets).radius < 3 * largest.radius) return;
    std::erase_if(facets, [&](const Facet& facet) {
        return glm::distance(bounds[facet.node].center, largest.center) > largest.radius;
    });
}

/// Closes in on the largest triangle until the triangles fill the picture.
void keepDensePart(Facets& facets) {
    const glm::vec3 focus = std::ranges::max(facets, {}, &Facet::area).middle;
    for (int step = 0; step < kMostNarrowings; ++step) {
        const float radius = boundsOfFacets(facets).radius;
        if (areaOf(facets) >= kLeastArea * radius * radius) return;
        std::erase_if(facets, [&](const Facet& facet) {
            return glm::distance(facet.middle, focus) > 0.6F * radius;
        });
    }
}

/// Whether it faces its own middle from all sides, as a sky does.
bool facesInwards(const Facets& facets, const Bounds& bounds) {
    const glm::vec3& center = bounds.center;
    if (center.y - bounds.bottom < 0.1F * bounds.radius) return false;
    float inwards = 0;
    for (const Facet& facet : facets) {
        if (const float distance = glm::distance(center, facet.middle); distance > 0)
            inwards += glm::dot(facet.facing, center - facet.middle) / distance;
    }
    return inwards > 0.85F * areaOf(facets);
}

void chooseSide(const Facets& facets, std::optional<glm::vec3> middle, Bounds& bounds) {
    glm::vec3 facing(0);
    for (const Facet& facet : facets) facing += facet.facing;
    facing /= areaOf(facets);
    bounds.isFlat = facing.y > 0.5F || bounds.center.y - bounds.bottom < 0.05F * bounds.radius;
    if (facing.y < -0.5F) {
        bounds.isFlat = false;
        bounds.turn.y = -60;
    } else if (glm::length(glm::vec2(facing.x, facing.z)) > 0.3F) {
        bounds.turn.x = glm::degrees(std::atan2(facing.x, facing.z));
    } else {
        // What has two sides, or is a slab, is seen across its breadth.
        glm::vec3 seen(0);
        for (const Facet& facet : facets) seen += glm::abs(facet.facing);
        const glm::vec3 away = middle ? *middle - bounds.center : glm::vec3(0);
        if (seen.x > 1.4F * seen.z && (middle || seen.x > 3 * seen.z))
            bounds.turn.x = away.x > bounds.radius ? 90 : -90;
        if (seen.z > 1.4F * seen.x && away.z < -bounds.radius) bounds.turn.x = 180;
    }
}

}  // namespace

Bounds frameParts(ModelDesc& model, ModelIndex clip, std::optional<glm::vec3> middle) {
    Facets facets;
    if (clip) {
        const double length = model.clips[*clip].end - model.clips[*clip].start;
        for (const double share : {0.0, 0.33, 0.67})
            addFacets(model, ClipTime{*clip, share * length}, facets);
    } else {
        addFacets(model, std::nullopt, facets);
    }
    if (facets.empty()) {
        const ModelBounds box = boundsOf(model, poseOf(model));
        return {(box.low + box.high) / 2.0F, box.radius > 0 ? box.radius : 1, box.low.y};
    }
    keepOneGroup(facets);
    Bounds bounds = boundsOfFacets(facets);
    bounds.isAround = facesInwards(facets, bounds) ||
                      Words(model.nodes[facets.front().node].name).match("sky|skydome|skybox");
    if (!bounds.isAround) {
        keepDensePart(facets);
        bounds = boundsOfFacets(facets);
        chooseSide(facets, clip ? std::nullopt : middle, bounds);
        // A strip of a few long triangles is as thin as before, and gets six times its breadth.
        const float breadth = areaOf(facets) / (2 * bounds.radius);
        if (4 * breadth < kLeastArea * bounds.radius) bounds.radius = 3 * breadth;
    }
    std::set<std::size_t> shown;
    for (const Facet& facet : facets) shown.insert(facet.node);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        if (!shown.contains(node)) model.nodes[node].parts.clear();
    }
    return bounds;
}

}  // namespace matc::tool
