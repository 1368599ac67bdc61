#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/reading.h"

namespace matc {

struct CocosBone {
    std::string name;
    glm::mat4 inverseBind;
};

struct CocosPart {
    std::string mesh{};
    std::string material{};
    std::vector<CocosBone> bones{};
};

struct CocosNode {
    std::string id{};
    glm::mat4 transform{1};
    bool isBone = false;
    std::vector<CocosPart> parts{};
};

/// The keys of one node, by what they animate. Each key may leave any of the three out.
struct CocosCurves {
    std::string node{};
    std::array<ChannelKeys, 3> keys{};

    void add(Animated property, float time, const glm::vec4& value);
};

/// What the text (`.c3t`) and binary (`.c3b`) forms of a cocos2d-x model both describe. Meshes and
/// materials come first, then nodes, then animations.
class CocosModel {
public:
    /// `minorVersion` is the 7 of "0.7".
    CocosModel(int minorVersion, std::size_t fileSize)
        : builder(fileSize), minorVersion_(minorVersion) {}

    void addMeshPart(std::string_view id, PartGeometry geometry);
    [[nodiscard]] bool hasJointIndices() const;
    void addMaterial(MaterialDesc material);
    /// Comes before the nodes.
    void setRootCount(std::size_t count) { rootCount_ = count; }
    std::size_t addNode(const CocosNode& node, ModelIndex parent);
    /// Before 0.3 a file has one mesh, and nodes only for its bones. Without nodes, every part
    /// stands where it was modelled.
    void placeLooseParts(const std::vector<CocosBone>& bones = {});
    void addAnimation(std::string name, float seconds, std::vector<CocosCurves> curves);
    [[nodiscard]] ModelBuilder finish() &&;

    ModelBuilder builder;

private:
    void addPart(std::size_t node, std::string_view id,
                 std::shared_ptr<const PartGeometry> geometry, const CocosPart& use);
    /// The node that the curves of this name move. It is made if need be.
    [[nodiscard]] std::size_t animatedNode(const std::string& name);
    void findBones();

    int minorVersion_;
    std::size_t rootCount_ = 0;
    bool hasParts_ = false;
    std::multimap<std::string, std::shared_ptr<const PartGeometry>, std::less<>> meshParts_;
    std::map<std::string, std::size_t, std::less<>> materials_;
    std::map<std::string, std::size_t, std::less<>> nodes_;
    std::vector<std::vector<std::string>> bonesOfSkins_;
};

/// By a name such as `VERTEX_ATTRIB_NORMAL`.
[[nodiscard]] VertexTable::Attribute cocosAttribute(std::string_view name, std::uint32_t size);
/// `type` is such as `DIFFUSE`, and the others are `REPEAT` or `CLAMP`.
[[nodiscard]] ImageDesc cocosImage(std::string_view path, std::string_view type = "DIFFUSE",
                                   std::string_view wrapU = "", std::string_view wrapV = "");

}  // namespace matc
