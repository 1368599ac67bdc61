#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/scene_bounds.h"
#include "scene/view_plan.h"

namespace matc::detail {

/// What the views of a scene have in common.
struct SharedByViews {
    SceneData& scene;
    NodeKeys& keys;
    SceneBounds& bounds;
    DrawOrder& order;
};

/// What one camera sees of a scene: those nodes, their vertices and order, and a queue of them.
/// From frame to frame, it brings up to date only what a change could have altered.
class CameraView {
public:
    explicit CameraView(const SharedByViews& shared);
    ~CameraView();
    CameraView(const CameraView&) = delete;
    CameraView& operator=(const CameraView&) = delete;

    /// `lights` are those that are not hidden, in order. Inside a Device::Scope.
    void update(gl::Device& device, const Camera& camera, bool culling,
                std::span<const Slot> lights);

    [[nodiscard]] ViewPlan& plan() { return plan_; }
    [[nodiscard]] SpriteVertices vertices();
    [[nodiscard]] const Lighting& lighting() const { return lighting_; }
    [[nodiscard]] std::size_t culled() const;

private:
    /// A node that is in view.
    struct Member {
        Place place;
        Look look;
    };
    /// What has changed about a family's owner and above, and how much of that its children have
    /// been given in this frame.
    struct Debt {
        ChangeKinds owed = 0;
        ChangeKinds paid = 0;
    };
    /// Not a plain byte, a store to which could alter anything for all that the compiler knows.
    enum class Found : std::uint8_t { No, Yes };
    static constexpr std::uint32_t kNoMember = 0;

    // The members: camera_view.cpp.

    void enter(Slot slot);
    void leave(Slot slot);
    void leaveAll();
    /// Applies changes to a member that stays.
    void revise(Slot slot, ChangeKinds kinds);
    void restyle(Slot slot, Member& member);
    void toggleSleep(Slot slot, Member& member);
    void revalue(Slot slot, Member& member);
    void retag(Slot slot, const Member& member);
    /// Notes that it has to be taken out of the order, and put in again if it is a member.
    void unsettle(Slot slot) {
        if (unsettled_.size() <= mostUnsettled_) unsettled_.push_back(slot);
    }
    void gatherVertices();
    /// Brings the order up to date.
    void settle();
    [[nodiscard]] bool insertUnsettled();
    void sortAll();
    void gatherLights(std::span<const Slot> lights);

    // Finding them: camera_view_culling.cpp.

    /// Looks at the changed nodes and their descendants. Gives up, with false, where those are far
    /// more than the nodes in view.
    [[nodiscard]] bool examineChanges(std::span<const Change> changes);
    /// At most a block of the nodes themselves.
    void examineBlock(std::span<const Change> changes);
    /// A member whose vertices are written anyway needs no test beforehand, which would read its
    /// pose twice: the writing looks out for it. This applies the changes of those among `nodes`,
    /// which are slots or Changes, and calls `keep` for the others. That must not alter the
    /// members.
    template <class Node, class KindsOf, class Keep>
    void leaveToWriting(std::span<const Node> nodes, KindsOf kindsOf, Keep keep);
    /// Looks at the members that the writing has found near or past the edge.
    void examineWritten();
    /// Looks at all that could be in view, from the top of the tree.
    void survey(std::span<const Change> changes);
    void surveyFamily(FamilyId family);
    /// Returns how many of these children of `family` are not surely in view, if `surveying`.
    std::size_t examineChildren(FamilyId family, std::span<const Slot> children, bool surveying);
    /// At most a block. It calls judge() for those that are not plain cases, and passes their
    /// changes on to their families.
    void judgeAll(std::span<const Slot> slots, const Sight* sights, const ChangeKinds* kinds,
                  bool surveying);
    /// Makes the node a member or not, and applies its changes if it stays one.
    void judge(Slot slot, Sight sight, ChangeKinds kinds);
    /// Whether it would be drawn without culling.
    [[nodiscard]] bool isShown(Slot slot) const;
    /// Whether a member that is not shown may stay, asleep.
    [[nodiscard]] bool maySleep(Slot slot, ChangeKinds kinds) const;
    [[nodiscard]] bool isInFrustum(Slot slot, Sight sight);
    /// Puts a node's family in `due_`.
    void passOn(Slot slot, ChangeKinds kinds);
    void forgiveDebts();

    SceneData& scene_;
    NodeKeys& keys_;
    SceneBounds& bounds_;
    DrawOrder& drawOrder_;
    SceneData::LogPosition logPosition_;
    Camera camera_;
    Frustum frustum_;

    /// These three are by member, in no order. The first is no one's.
    std::vector<Slot> slots_{kRoot};
    std::vector<Member> members_{1};
    /// Set for those that a survey has found, until it ends.
    std::vector<Found> found_{Found::No};
    /// By slot.
    std::vector<std::uint32_t> memberOf_;
    /// How many members are callbacks, or the ends of groups.
    std::size_t steps_ = 0;
    std::size_t sleepers_ = 0;

    VertexStore vertices_;
    ChunkedOrder order_;
    ViewPlan plan_{scene_, keys_, order_};
    Lighting lighting_;
    bool planIsCurrent_ = false;
    bool plannedSpritesInside_ = true;

    // For update() alone.
    std::vector<Slot> unsettled_;
    /// Past so many, sorting all costs less than placing each.
    std::size_t mostUnsettled_ = 0;
    Lookout lookout_;
    bool needsLookout_ = false;
    std::vector<Change> unsure_;
    std::vector<Debt> debts_;
    /// The families whose children are to be looked at.
    std::vector<FamilyId> due_;
    BoxForest::Found candidates_;
    std::array<World, kKernelBlock> worlds_;
};

}  // namespace matc::detail
