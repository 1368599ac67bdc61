#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/mat4x4.hpp>

#include "matc/render/types.h"

// A node is one element of each of these arrays. They are split by who reads them, so that a frame
// walks no more memory than it needs.
namespace matc::detail {

using Slot = std::uint32_t;
/// The parent of the nodes at the top of a scene.
inline constexpr Slot kRoot = 0;

/// Names the children of one node.
using FamilyId = std::uint32_t;
/// The children of the root. As any other node's family, it means none.
inline constexpr FamilyId kTopFamily = 0;

/// Names one of a scene's styles.
using StyleId = std::uint32_t;

enum class NodeKind : std::uint8_t {
    Vacant,
    Plain,
    Light,
    Sprite,
    Shapes,
    Mesh,
    Callback,
    /// A node that is a group has these two as children, which the application never sees.
    BeginGroup,
    EndGroup,
};

/// Bits that say what about a node has changed.
using ChangeKinds = std::uint8_t;
/// Its matrix, colour or radius, and those of its descendants.
inline constexpr ChangeKinds kMoved = 1;
/// Its place in the order, and that of its descendants.
inline constexpr ChangeKinds kReordered = 2;
/// Its own shape, what it is drawn with, or which cameras see it.
inline constexpr ChangeKinds kRestyled = 4;
/// Its uniform values or its texture, and in no way that could move its vertices.
inline constexpr ChangeKinds kRevalued = 8;
/// Whether it and its descendants are hidden.
inline constexpr ChangeKinds kToggled = 16;
/// Its own vertices, which stay within its radius.
inline constexpr ChangeKinds kRepainted = 32;
inline constexpr ChangeKinds kRewritten = kMoved | kRepainted;
inline constexpr ChangeKinds kInherited = kMoved | kReordered | kToggled;
inline constexpr ChangeKinds kAddedOrRemoved = kMoved | kReordered | kRestyled;

inline constexpr int kSlotBits = 26;

/// An entry of a scene's log.
struct Change {
    Slot slot : kSlotBits;
    std::uint32_t kinds : 32 - kSlotBits;
};

/// What the application sets from frame to frame, and what nearly every change has to read. It is
/// one cache line, since a frame waits for memory more than it computes.
struct alignas(64) Pose {
    glm::vec3 position{0};
    glm::vec3 rotation{0};
    glm::vec3 scale{1};
    glm::vec2 pivot{0};  ///< The anchor times the content size.
    Color color{255};
    /// How far from the pivot it draws, in node space; infinite if that is unknown.
    float radius = 0;
    glm::vec2 size{0};
    NodeKind kind = NodeKind::Vacant;
    /// Of a sprite's texels.
    std::uint8_t orientation = 0;
    // While these two are false, its Links need not be read.
    bool hasExtras : 1 = false;
    bool hasOwnCameraMask : 1 = false;
    /// Its Extras take part in its transform.
    bool elaborate : 1 = false;
    bool hasFamily : 1 = false;
    /// Its parent orders its children by y.
    bool orderedByY : 1 = false;
    bool hidden : 1 = false;
    /// It, or an ancestor, is hidden.
    bool concealed : 1 = false;
    /// It, or an ancestor, is the shape of a clip.
    bool inClipShape : 1 = false;
    bool cascadeColor : 1 = false;
    bool cascadeOpacity : 1 = false;
    // These two and the radius are as of the last update.
    /// It has something to put in a queue.
    bool draws : 1 = false;
    /// It has a material or uniform values, which may put its vertices anywhere.
    bool customised : 1 = false;

    /// How far from its position it draws, unless it is elaborate.
    [[nodiscard]] float radiusInParent() const {
        const float flat = std::max(std::abs(scale.x), std::abs(scale.y));
        return radius * std::max(flat, std::abs(scale.z));
    }
};
static_assert(sizeof(Pose) == 64);

/// The columns of an affine matrix, and the displayed colour.
struct World {
    glm::vec3 x{1, 0, 0};
    glm::vec3 y{0, 1, 0};
    glm::vec3 z{0, 0, 1};
    glm::vec3 origin{0};
    Color color{255};

    [[nodiscard]] glm::vec3 turn(const glm::vec3& v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] glm::vec3 place(const glm::vec3& point) const { return origin + turn(point); }
};
static_assert(sizeof(World) == 52);

/// Bits that say which corner of a quad shows which corner of its texels.
inline constexpr std::uint8_t kFlippedX = 1;
inline constexpr std::uint8_t kFlippedY = 2;
inline constexpr std::uint8_t kStoredRotated = 4;

/// An index into (left, top, right, bottom) for each axis. Corners are in BatchVertex's order.
[[nodiscard]] constexpr glm::ivec2 texelSidesOf(int corner, int orientation) {
    const int shown = corner ^ (orientation & (kFlippedX | kFlippedY));
    const bool right = (shown & 1) != 0;
    const bool top = (shown & 2) != 0;
    if ((orientation & kStoredRotated) != 0) return {top ? 2 : 0, right ? 3 : 1};
    return {right ? 2 : 0, top ? 1 : 3};
}

struct alignas(32) Appearance {
    /// A sprite's quad as x, y, width and height, in fractions of its content size.
    glm::vec4 quad{0, 0, 1, 1};
    /// Left, top, right and bottom.
    glm::vec4 texels{0};
};

/// What decides a node's place in the order.
struct Rank {
    int localZ = 0;
    /// Follows its y if its parent orders by that, and is 0 otherwise.
    std::uint32_t height = 0;
    /// Counts up from 1 as nodes join a parent or change their local z.
    std::uint32_t arrival = 0;
    float globalZ = 0;
    /// Its own children.
    FamilyId family : 31 = kTopFamily;
    /// Its global z alone does not say which Band it is in.
    std::uint32_t hasOwnBand : 1 = 0;
};

/// What is seldom read.
struct Links {
    /// Where it is in its parent's Family::children.
    std::uint32_t childIndex = 0;
    std::uint32_t cameraMask = 1;
    /// 0 for none.
    std::uint32_t extras = 0;
    glm::vec2 anchor{0};
};

}  // namespace matc::detail
