#pragma once

#include <gtest/gtest.h>

#include <glm/vec3.hpp>
#include <string>
#include <vector>

// One rigged model in every format that has skins. The joint `hip` is at the origin, and its child
// `knee` at (1,0,0). The triangle's corner (0,0,0) follows the hip; (2,0,0) follows the knee; and
// (1,1,0) follows both equally. The animation `bend` lasts two seconds, in which the knee turns a
// quarter about z.
namespace matc::test {

/// Beside `bend` it has `lift`, which moves the hip to (0,4,0) in a second, and `hop`, which steps
/// it to (0,0,1) at one second of two. The mesh's node `body` is at (9,9,9), which a skin ignores.
/// The material `skin` is red and unlit. `eye` is a camera at (0,0,5), and `lamp` a point light.
std::string riggedGlb();
/// Versions 0.2 and later.
std::string riggedC3t(const std::string& version, bool animationAlone = false);
std::string riggedC3b(int minorVersion);
/// `bend` has keys at 0, 1 and 2 seconds. The hip's z runs from 0 to 4 in a channel of 1 second.
/// The mesh's node is at (0,0,10), and the bind shape doubles x, of vertices that have it halved.
std::string riggedGpb();

/// The corners when the knee has turned by so many degrees, moved by `offset`.
std::vector<glm::vec3> bentCorners(float degrees, const glm::vec3& offset = glm::vec3(0));

testing::AssertionResult areNear(const std::vector<glm::vec3>& actual,
                                 const std::vector<glm::vec3>& expected);

}  // namespace matc::test
