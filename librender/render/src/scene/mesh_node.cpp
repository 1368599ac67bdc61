#include "matc/render/mesh_node.h"

#include "scene/node_access.h"

namespace matc {

void MeshNode::setMesh(const Mesh& mesh) const {
    detail::refer(*this).setStyle(&detail::Style::mesh, mesh);
}

void MeshNode::setTexture(const Texture& texture) const {
    detail::refer(*this).setStyle(&detail::Style::texture, texture);
}

void MeshNode::setNormalMap(const Texture& texture) const {
    detail::refer(*this).setStyle(&detail::Style::normalMap, texture);
}

void MeshNode::setJoints(std::span<const glm::mat4> joints) const {
    const detail::NodeRef node = detail::refer(*this);
    node.scene.requireIdle();
    std::vector<glm::mat4>& stored = node.extras().joints;
    // The matrices are read as the mesh is drawn.
    if (stored.empty() != joints.empty()) node.touch(detail::kRestyled);
    stored.assign(joints.begin(), joints.end());
}

void MeshNode::setDrawnWithSprites(bool withSprites) const {
    detail::refer(*this).setStyle(&detail::Style::withSprites, withSprites);
}

void LightNode::setLight(const Light& light) const { detail::refer(*this).extras().light = light; }

Light LightNode::light() const { return detail::refer(*this).extras().light; }

}  // namespace matc
