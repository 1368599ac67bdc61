#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "support/fixtures.h"

namespace matc::test {

/// A node of a bundle. Its model is the square from (-1, -1) to (1, 1), which faces +z and has
/// normals and one UV set. Part 0 is the left half, and part 1 the right.
struct BundleNode {
    std::string id{};
    glm::vec3 position{0};
    bool hasModel = true;
    std::vector<BundleNode> children{};
    std::vector<std::string> materials{};
    std::vector<std::string> joints{};  ///< All of the square follows the first.
    float scale = 1;
};

/// Its animation `all` takes the node `moved`, if one is named, from x = 0 to 4 in as many seconds,
/// with a key at each.
std::string bundleOfNodes(const std::vector<BundleNode>& nodes, const std::string& moved = "");

/// `header`, and then `lines` between braces.
std::string levelBlock(const std::string& header, const std::string& lines = "");

/// A material of `flat.vert` and `flat.frag`, whose defines choose what they read.
std::string flatMaterial(const std::string& id, const std::string& lines,
                         const std::string& defines = "");

/// Those shaders, and `paint.material` with `red`, `green` and `blue`, which test no depth.
FileMap levelFiles();

}  // namespace matc::test
